"""What the players call each object, and which hits they are told of."""

import shutil
from random import Random

import pytest

from sunderkit import RULES, game
from sunderkit.scenes import (
    Add,
    Edit,
    Hide,
    Hit,
    Remove,
    Reveal,
    SetAttacker,
    players_hits,
    players_names,
)


@pytest.fixture
def play(store):
    store.new("Vault", "alacrity")

    def do(*actions):
        for action in actions:
            store.do("Vault", action)
        return players_names(store.scene("Vault"))

    return do


def test_a_name_lasts_through_reveals_hides_removals_edits_undo_and_export(store, play):
    store.set_table("Vault")
    assert play(Add("strong wooden door", hidden=True), Add("strong wooden door")) == {2: "Door 1"}
    assert play(Reveal(1)) == {1: "Door 2", 2: "Door 1"}
    assert play(Hide(2), Edit(1, "rope")) == {1: "Door 2"}
    assert play(Reveal(2), Remove(1), Add("strong wooden door")) == {2: "Door 1", 3: "Door 3"}
    store.undo("Vault")
    store.undo("Vault")
    assert play() == {1: "Door 2", 2: "Door 1"}
    assert players_names(store.restore(store.export("Vault"), "Copy")) == play()


def test_hiding_in_preparation_leaves_no_gap(store, play):
    play(Add("strong wooden door", count=3), Hide(2))
    store.set_table("Vault")
    assert play() == {1: "Door 1", 3: "Door 2"}
    assert play(Reveal(2)) == {1: "Door 1", 2: "Door 3", 3: "Door 2"}


@pytest.mark.parametrize(
    ("hidden", "expected"),
    [
        ([], {1: "Chest 1", 2: "Chest 2", 3: "Chest 3"}),
        ([2], {1: "Chest 1", 3: "Chest 2"}),
        ([1, 3], {2: "Chest"}),
        ([2, 3], {1: "Chest"}),
    ],
)
def test_named_copies_betray_no_hidden_one(store, play, hidden, expected):
    assert play(Add("rope", "Chest", count=3), *map(Hide, hidden)) == expected
    store.set_table("Vault")
    assert play() == expected


def test_a_revealed_copy_takes_the_next_number(store, play):
    play(Add("rope", "Chest", count=3), Hide(2))
    store.set_table("Vault")
    assert [*play(Reveal(2)).items()] == [(1, "Chest 1"), (3, "Chest 2"), (2, "Chest 3")]


@pytest.mark.parametrize("seed", range(8))
def test_copies_keep_their_names_and_are_numbered_and_listed_as_met(store, play, seed):
    rng, met = Random(seed), {}
    play(Add("rope", "Chest", count=6), *map(Hide, rng.sample(range(1, 7), 2 + seed % 5)))
    store.set_table("Vault")
    for _ in range(25):
        names = play()
        for id_, name in names.items():
            assert met.setdefault(id_, name) == name
        assert [*names] == [id_ for id_ in met if id_ in names]
        scene = store.scene("Vault")
        thing = rng.choice(scene.objects)
        if thing.id in met and len(scene.objects) > 1 and rng.random() < 0.2:
            play(Remove(thing.id))
        else:
            play((Reveal if thing.hidden else Hide)(thing.id))
    first, *others = met.values()
    assert first in ("Chest", "Chest 1")
    assert others == [f"Chest {number}" for number in range(2, len(met) + 1)]
    assert players_names(store.restore(store.export("Vault"), "Copy")) == play()


def test_a_rename_reaches_them_and_its_undo_brings_back_the_name_that_they_knew(store, play):
    play(Add("rope", "Chest", count=3), Hide(2))
    store.set_table("Vault")
    for name in ("Mimic", "Chest 9"):
        assert play(Edit(3, new_name=name)) == {1: "Chest 1", 3: name}
        store.undo("Vault")
        assert play() == {1: "Chest 1", 3: "Chest 2"}


def test_a_name_that_the_gm_uses_again_is_free(store, play):
    store.set_table("Vault")
    play(Add("rope", "Gate"), Add("rope", "Chest", count=2), *map(Remove, (1, 2, 3)))
    again = play(Add("rope", "Gate"), Add("rope", "Chest", count=2))
    assert [*again.values()] == ["Gate", "Chest 1", "Chest 2"]


def test_other_numbers_are_part_of_a_name(play):
    rooms = Add("rope", "Room 101"), Add("rope", "Room 102", hidden=True), Add("rope", "Cell 1")
    assert play(*rooms) == {1: "Room 101", 3: "Cell 1"}


def test_a_name_that_the_players_use_is_not_taken_over(store, play):
    store.set_table("Vault")
    assert play(Add("strong wooden door"), Add("rope", "Door 1")) == {1: "Door 1", 2: "Door 1 (2)"}


def test_a_version_1_scene_starts_off_the_table_and_gets_lasting_names(store, home, fixtures):
    home.mkdir()
    shutil.copy(fixtures / "version-1" / "scenes.sqlite3", home)
    assert store.table() is None
    for listing in store.scenes():
        assert listing.changed_at >= store.log(listing.id)[-1].at
        store.set_table(listing.id)
        scene = store.scene(listing.id)
        first = {}
        while scene.undoable:
            scene = store.undo(scene.id).scene
            for id_, name in players_names(scene).items():
                if not scene.object(id_).named:
                    assert first.setdefault(id_, name) == name
        assert len(set(first.values())) == len(first) > 0


def test_the_gm_sees_what_the_players_call_it(sunder, play):
    play(Add("strong wooden door"), Add("rope", hidden=True))
    assert "The players call it Door 1." in sunder("scene show --scene vault")
    objects = sunder.json("scene show --scene vault")["objects"]
    assert [each["seen_as"] for each in objects] == ["Door 1", None]


@pytest.mark.parametrize("rules", RULES)
def test_only_a_new_hit_that_landed_counts(store, rules):
    examples = game(rules).examples
    actions = Add(examples.objects[2], "Wall"), SetAttacker("Bron", examples.attacks[0])
    store.new("Siege", rules, actions=actions)

    def hits(outcome):
        return players_hits(outcome.scene, outcome.scene.object("Wall"))

    assert hits(store.do(1, Hit("Wall", "0", by="Bron"))) == 0
    assert hits(store.do(1, Hit("Wall", "0"))) == 0
    assert hits(store.do(1, Hit("Wall", "60", by="Bron"))) == 1
    assert [hits(step(1)) for step in (store.undo, store.redo, store.undo)] == [1, 1, 1]
    assert hits(store.do(1, Hit("Wall", "60", by="Bron"))) == 2


@pytest.mark.parametrize(
    ("rules", "thing", "attack", "hits"),
    [
        ("5e", "wall, ac 10, hp 50", "0 slashing", 0),
        ("5e", "wall, ac 10, hp 50", "5 poison", 1),
        ("5e", "wall, ac 10, hp 50", '0 slashing, named "claw 2"', 0),
        ("epic-path", "wooden door", "0", 0),
        ("epic-path", "wooden door", "0 siege damage", 0),
    ],
)
def test_only_a_total_of_zero_is_taken_for_a_miss(store, rules, thing, attack, hits):
    store.new("Hall", rules, actions=[Add(thing, name="It")])
    outcome = store.do("Hall", Hit("It", attack))
    assert outcome.scene.object("It").damage == 0
    assert players_hits(outcome.scene, outcome.scene.object("It")) == hits
