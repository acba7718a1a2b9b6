"""A stored object keeps its stored figures unless the GM changes them."""

import itertools
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from sunderkit.database.file import FILE_NAME
from sunderkit.games import RULES, game
from sunderkit.parsing.stored_figures import edited_phrase, has_same_figures, phrase_with_figures
from sunderkit.scenes import Add, Edit, ImportSheet, write_sheet
from sunderkit.web.pages.question import Question, question_for

DATABASES = sorted((Path(__file__).parents[2] / "fixtures").glob(f"version-*/**/{FILE_NAME}"))


def assert_figures_stay(store, id_):
    scene = store.scene(id_)
    rules = scene.campaign.name if scene.campaign else scene.rules
    copy = store.new(f"Copy {id_}", rules, actions=[ImportSheet(write_sheet(scene), "sheet.csv")])
    for thing, imported in zip(scene.objects, copy.objects, strict=True):
        assert has_same_figures(imported.target, thing.target), thing.phrase
        shared = question_for(scene, thing, Question()).object
        assert has_same_figures(scene.game.target(shared), thing.target), thing.phrase
        for phrase in (shared, thing.phrase):
            edited = store.do(id_, Edit(thing.id, phrase, notes="Seen")).scene.object(thing.id)
            assert edited == replace(thing, notes="Seen")


@pytest.mark.parametrize("database", DATABASES, ids=lambda path: path.parent.name)
def test_scenes_from_earlier_releases(store, home, database):
    home.mkdir()
    shutil.copy(database, home)
    for each in store.scenes():
        if store.scene(each.id).objects:
            assert_figures_stay(store, each.id)


@pytest.fixture
def gate(store):
    """A scene whose gate has 50 of 90 left, and a function that changes the gate's entry."""
    store.campaigns.new("K", "alacrity")
    store.campaigns.set("K", "objects", "sun gate", "gate, door, soak 4, si 90")
    store.new("S", "K", actions=[Add("sun gate", damage=40)])
    return lambda text: store.campaigns.set("K", "objects", "sun gate", text)


CHANGES = [
    "gate, door, soak 9, si 30",
    "gate, door, soak 4, si 30, 3 sections, immune to fire, warded",
    "thin stone wall",
    None,
]


@pytest.mark.parametrize("entry", CHANGES)
def test_a_changed_or_removed_house_entry(store, gate, entry):
    gate(entry) if entry else store.campaigns.unset("K", "objects", "sun gate")
    assert_figures_stay(store, store.scene("S").id)
    (thing,) = store.do("S", Edit("sun gate", "sun gate, si +10")).scene.objects
    assert (thing.name, thing.remaining) == ("sun gate", 60)
    assert (thing.target.figures, thing.target.kind) == (("Soak 4", "SI 100"), "door")


def test_the_gm_can_take_the_new_figures(sunder, gate):
    gate(CHANGES[0])
    assert "now gives Soak 9, SI 30" in sunder.prose('scene edit sun --object "sun gate" --scene S')
    assert "Soak 9, SI 30" in sunder.prose("scene edit sun --reread --scene S")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("stone wall, pick dc 15", {"ac": 15, "pick_dc": 15}),
        ("stone wall, ac +1", {"ac": 16}),
        ("stone wall, ac 20", {"ac": 20}),
        ("stone wall, immune to fire", {"ac": 15}),
        ("iron door", {"ac": 19}),
    ],
)
def test_an_edit_of_a_name_that_once_found_another_row(typed, expected):
    fifth = game("5e")
    text = edited_phrase(fifth, "stone wall", fifth.target("wall of stone"), typed)
    assert expected.items() <= fifth.target(text).stats.items()


@pytest.mark.parametrize("rules", RULES)
def test_any_row_can_be_given_the_figures_of_another(rules):
    rules = game(rules)
    rows = rules.catalogue()
    for stored, today in itertools.pairwise(rows):
        text = phrase_with_figures(rules, today.name, replace(stored, house=True, name=today.name))
        if stored.stats.get("hp", 1) is not None:  # No clause makes a thing invulnerable.
            assert has_same_figures(rules.target(text), stored), (stored.name, text)
