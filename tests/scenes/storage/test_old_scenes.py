"""Every stored sample opens whole, and takes every action, undo and redo."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pytest

from sunderkit import StaleError, scenes
from sunderkit.database.file import FILE_NAME
from sunderkit.scenes.actions.party import PartyHit
from sunderkit.scenes.storage.history import Entry
from sunderkit.scenes.storage.slots import plain_data, slot_reader, slots_of
from sunderkit.scenes.storage.upgrade import Reader

FIXTURES = Path(__file__).parents[2] / "fixtures"
# Fields that an upgrade reads and no class has. Any other that goes unread is lost data.
RETIRED = {"edge", "is_arrow"}


def rows(database, query, *values):
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute(query, values).fetchall()


DATABASES = sorted(FIXTURES.glob(f"version-*/**/{FILE_NAME}"))
SAMPLES = [
    *((path, None) for path in sorted(FIXTURES.glob("version-*/**/*.json"))),
    *((path, id_) for path in DATABASES for (id_,) in rows(path, "SELECT id FROM scenes")),
]


@dataclass
class Sample:
    id: int
    history: list  # Of entries and their edits, read without the product's help.


@pytest.fixture(params=SAMPLES, ids=lambda each: f"{each[0].relative_to(FIXTURES)}-{each[1]}")
def sample(request, store, home):
    path, id_ = request.param
    if id_ is None:
        steps = json.loads(path.read_bytes())["history"]
        history = [(step["entry"], step["edits"]) for step in steps]
        return Sample(store.restore(path.read_bytes()).id, history)
    home.mkdir()
    shutil.copy(path, home)
    stored = rows(path, "SELECT entry, edits FROM history WHERE scene = ? ORDER BY revision", id_)
    return Sample(id_, [tuple(map(json.loads, row)) for row in stored])


def states(history):
    """The slots at the start and after each change that can be reached, and which is current."""
    found, at = [{"clock": {"round": 1, "last_round": None, "label": ""}}], 0
    for entry, edits in history:
        if entry["kind"] in ("start", "change"):
            state = dict(found[at])
            for edit in edits:
                old = state.pop(edit["slot"], {})
                if edit["after"] is not None:
                    state[edit["slot"]] = old | edit["after"]
            at -= entry["kind"] == "start"  # A start replaces the blank state, for good.
            found[at + 1 :] = [state]
        at += -1 if entry["kind"] == "undo" else 1
    return found, at


def like(stored, read):
    """What was read, without the fields that are newer than what was stored."""
    if isinstance(stored, dict) and isinstance(read, dict):
        read = {key: stored[key] for key in RETIRED & stored.keys()} | read
        return {key: like(stored[key], read[key]) for key in stored if key in read}
    if isinstance(stored, list) and isinstance(read, list) and len(stored) == len(read):
        return [like(*pair) for pair in zip(stored, read, strict=True)]
    return read


def assert_holds(scene, state):
    scene = scene.as_stored or scene  # test_migrating.py checks the texts that were rewritten.
    stored = {slot: slot_reader(scene.rules, slot).upgraded(data) for slot, data in state.items()}
    assert like(stored, plain_data(slots_of(scene))) == stored
    assert len(scene.objects) + len(scene.attackers) == sum(":" in slot for slot in state)


def test_undo_to_the_start_and_redo_to_the_end_lose_nothing(store, sample):
    expected, at = states(sample.history)
    assert_holds(store.scene(sample.id), expected[at])
    for state in reversed(expected[:at]):
        assert_holds(store.undo(sample.id).scene, state)
    assert store.scene(sample.id).undoable is None
    for state in expected[1:]:
        assert_holds(store.redo(sample.id).scene, state)
    assert store.scene(sample.id).redoable is None


def test_the_log_loses_nothing(store, sample):
    log = store.log(sample.id)
    stored = [Reader(Entry).upgraded(sample.history[each.revision - 1][0]) for each in log]
    assert len(log) == states(sample.history)[1]
    assert like(stored, plain_data(log)) == stored
    for entry in log:
        original = sample.history[entry.revision - 1][0]
        steps = [step for blow in original["blows"] for step in blow["strike"]["steps"]]
        shown = " ".join(" ".join(entry.working).split())
        assert all(" ".join(step.split()) in shown for step in steps if isinstance(step, str))


def every_action(scene):
    """Each of them changes an object, an attacker or the clock that the scene has already."""
    thing = max(scene.objects, key=lambda each: each.target.points).id
    first, *_, last = scene.attackers
    examples = scene.game.examples
    door = scene.game.target(examples.objects[0])
    return [
        scenes.Edit(thing, notes="Looked at"),
        scenes.SetRemaining(thing, 1),
        scenes.Repair(thing),
        # The DC in a stored way is for the object that they are on, so they try it there.
        *(scenes.Hit((each.way and each.on) or thing, by=each.id) for each in scene.attackers),
        scenes.Repair(thing),
        PartyHit(thing, by=first.id),
        scenes.Repair(thing),
        scenes.TakeTurn(thing, examples.total, otherwise="next"),
        scenes.Repair(thing),
        scenes.SetUp(thing, hits=("0",), attacks=(examples.attacks[0],), within="3"),
        scenes.Open(thing),
        scenes.Close(thing),
        scenes.Hide(thing),
        scenes.Reveal(thing),
        scenes.Edit(thing, examples.objects[0]),
        scenes.SetRemaining(thing, door.through_at + 2),
        scenes.Try(thing, "lift +0 dc 40", by=first.id),
        scenes.Paste(examples.objects[0]),
        scenes.Deadline(9, "Dawn"),
        scenes.NextRound(),
        *(scenes.Dismiss(each.id) for each in scene.attackers[1:-1]),
        scenes.SetAttacker(first.name, examples.attacks[0], on=""),
        scenes.Dismiss(last.id),
        scenes.Gather(thing),
        scenes.NextShot(),
        scenes.Work(thing, 2),
        scenes.Wait("1h"),
        scenes.SetAttacker(first.name, "repair 1, every 3 rounds", on=thing),
        scenes.SetAttacker("Porter", "lift +0 dc 40", on=thing),
        scenes.Work(thing, "1h", "10min"),
        scenes.Add(examples.objects[1], "Added"),
        scenes.ImportSheet(f"object\n{examples.objects[1]}\n".encode(), "more.csv"),
        scenes.Remove(thing),
    ]


def kinds_of(base):
    below = {kind for each in base.__subclasses__() for kind in (each, *kinds_of(each))}
    return {each for each in below if each.__module__.startswith("sunderkit.")}


def test_every_action_works_and_can_be_undone_and_exported(store, sample):
    start = store.scene(sample.id)
    outcomes = [
        (type(action), store.do(sample.id, action, rng=Random(1))) for action in every_action(start)
    ]
    changes = [kind for kind, outcome in outcomes if outcome.changed]
    wanted = {kind for kind in kinds_of(scenes.Action) if not kind.__abstractmethods__}
    assert {*changes, scenes.AdoptRulings} == wanted, "Add each new action to every_action."

    copy = store.restore(store.export(sample.id), "Copy")
    assert slots_of(copy) == slots_of(store.scene(sample.id))
    for _ in changes:
        copy = store.undo(copy.id).scene
    assert slots_of(copy) == slots_of(start)


def test_a_stored_request_gets_its_first_answer_again(store, home):
    home.mkdir()
    shutil.copy(database := FIXTURES / "version-1" / "full" / FILE_NAME, home)
    sent = rows(database, "SELECT scene, revision, request FROM history WHERE request NOT NULL")
    before = store.scenes()
    for scene, revision, request in sent:
        if request == "undo":
            outcome = store.undo(scene, request=request)
        else:
            outcome = store.do(scene, eval(request, dict(vars(scenes))), request=request)
        assert outcome.entry.revision == revision
    assert len({request.partition("(")[0] for *_, request in sent}) == 19
    assert store.scenes() == before
    with pytest.raises(StaleError, match="another change"):
        store.do(1, scenes.Deadline(2), request="NextRound()")


def test_retired_fields_keep_their_meaning(store):
    def attacks(rules):
        export = FIXTURES / "version-1" / "full" / f"{rules}.json"
        return [each.attack for each in store.restore(export.read_bytes()).attackers]

    edges = [(each.advantage, each.disadvantage) for each in attacks("5e")]
    assert [each for each in edges if any(each)] == [(True, False), (False, True)]
    assert [each.weapon for each in attacks("pf1") if each.weapon] == ["arrow"]
