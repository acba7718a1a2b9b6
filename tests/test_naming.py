"""A name is found whole, by its beginning, or by its words."""

from types import SimpleNamespace

import pytest

from sunderkit.errors import AmbiguousNameError, InvalidInputError, UnknownNameError
from sunderkit.naming import NameIndex, pick, pick_whole

NAMES = ("Iron grate over the drain", "Cell door", "Back door", "Cellar", "Old rope", "Ropes 19")


def named(names):
    return [SimpleNamespace(id=id_, name=name) for id_, name in enumerate(names)]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("GRATE", NAMES[0]),
        ("drain grate", NAMES[0]),
        ("cell", "Cell door"),
        ("cellar", "Cellar"),
        ("rope", "Ropes 19"),
    ],
)
def test_found(typed, name):
    assert pick(typed, named(NAMES), "object").name == name


def test_a_shared_word_lists_its_names():
    with pytest.raises(AmbiguousNameError) as refusal:
        pick("door", named(NAMES), "object")
    assert refusal.value.matches == ("Cell door", "Back door")


@pytest.mark.parametrize("typed", ["19", "rate", "grate door", "?"])
def test_not_found(typed):
    with pytest.raises(UnknownNameError):
        pick(typed, named(NAMES), "object")


def test_deleting_needs_the_whole_name():
    with pytest.raises(InvalidInputError, match="Type all of"):
        pick_whole("grate", named(NAMES), "scene")


def test_many_picks_go_through_the_names_once(count_calls):
    index = NameIndex(named(f"Iron door d{number}" for number in range(5000)), "object")
    index.pick("d0")
    assert count_calls(lambda: index.pick("door d4999")) < 200


def test_a_hit_by_a_word(sunder):
    sunder("scene new S -r alacrity")
    sunder('scene add "iron grate" --name "Iron grate over the drain"')
    sunder.expect("scene hit grate 19", {"objects": [{"condition": "damaged"}]})
