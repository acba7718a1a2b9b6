"""Names whose first word is a load, an owner or a whole, and things that are no structures."""

import pytest

from sunderkit import RULES, game


def stats(rules, name):
    return game(rules).target(name).stats


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("name", ["hay wagon", "sand bucket", "water barrel"])
def test_a_load_is_not_the_substance(rules, name):
    load, noun = name.split()
    assert stats(rules, name) == stats(rules, noun)
    assert f'"{load}" is taken as what it holds.' in game(rules).target(name).assumed


@pytest.mark.parametrize("name", ["straw basket", "cart made of hay", "ice statue"])
def test_a_substance_is_not_always_a_load(name):
    assert "what it holds" not in game("5e").target(name).assumed


@pytest.mark.parametrize(
    ("name", "taken_as"),
    [
        ("dragon egg", "Medium, sturdy"),
        ("troll skull", "Small, sturdy"),
        ("roc nest", "Large, plain wood"),
        ("lighthouse lens", "Medium, sturdy glass"),
        ("sarcophagus lid", "Large, sturdy stone"),
        ("coffin lid", "Medium, plain wood"),
    ],
)
def test_an_owner_or_a_whole_gives_the_size(name, taken_as):
    assert taken_as in game("pf1").target(name).assumed


def test_an_owner_does_not_make_a_structure():
    assert stats("pf2", "dragon tooth")["hardness"] < stats("pf2", "wooden wall")["hardness"]


def test_a_natural_thing_is_built_for_nobody():
    assert "Medium, flimsy" in game("epic-path").target("giant mushroom").assumed
    assert stats("epic-path", "giant mushroom")["dc"] < stats("epic-path", "table")["dc"]
    assert "built for Huge" in game("epic-path").target("giant ladder").assumed


def test_estimated_shutters_keep_their_name():
    assert game("epic-path").target("flimsy shutters").name == "flimsy shutters"


def test_a_fence_or_a_hedge_is_no_wall():
    assert stats("epic-path", "garden fence")["dc"] < stats("epic-path", "stone throne")["dc"]
    assert stats("pf2", "thorn hedge")["hardness"] < stats("pf2", "table")["hardness"]


def test_an_iron_chest_is_harder_than_a_wooden_one():
    assert stats("pf2", "iron chest")["hardness"] > stats("pf2", "chest")["hardness"]


@pytest.mark.parametrize(("name", "has_dc"), [("strong wooden door", True), ("statue", False)])
def test_only_a_break_dc_that_is_shown_is_lowered(sunder, name, has_dc):
    output = " ".join(sunder.run(f'show -r pf1 "{name}"').output.split())
    assert ("break DC is 2 lower" in output) is has_dc
