"""A place, a substance, a reinforcement or a lock that is named beside a thing."""

import pytest

import sunderkit
from sunderkit.parsing.everyday import things
from sunderkit.parsing.everyday.substances import family_of
from sunderkit.vocabulary.names import words

every_game = pytest.mark.parametrize(
    "game", [*map(sunderkit.game, sunderkit.RULES)], ids=sunderkit.RULES
)


def figures(game, phrase):
    target = game.target(phrase)
    return target.kind, target.stats, target.layers


@every_game
@pytest.mark.parametrize(
    ("phrase", "noun"),
    [
        ("shield hanging on the wall", "shield"),
        ("sword leaning against the wall", "sword"),
        ("sword lying on the floor", "sword"),
        ("sword lodged in the door", "sword"),
        ("ladder against the wall", "ladder"),
        ("wall hanging in the hall", "wall hanging"),
        ("door the guard holds", "door"),
        ("door set with iron bands", "door with iron bands"),
    ],
)
def test_a_trailing_place_leaves_the_noun_alone(game, phrase, noun):
    assert figures(game, phrase) == figures(game, noun)


@pytest.mark.parametrize(
    ("phrase", "in_front"),
    [
        ("chain made of glass", "glass chain"),
        ("thick wall made of wood", "thick wooden wall"),
        ("small chest made of iron", "small iron chest"),
        ("manacles made of rope", "rope manacles"),
        ("reinforced door made of steel", "reinforced steel door"),
    ],
)
def test_in_alacrity_made_of_is_the_substance_in_front(phrase, in_front):
    game = sunderkit.game("alacrity")
    assert figures(game, phrase) == figures(game, in_front)


def test_in_alacrity_made_of_keeps_the_figures_of_a_row_under_its_own_name():
    game = sunderkit.game("alacrity")
    assert figures(game, "iron chain made of glass") == figures(game, "iron chain")


@every_game
def test_an_iron_reinforced_door_is_not_solid_metal(game):
    assert family_of(game.target("iron-reinforced door").substance) != "metal"


def test_no_pathfinder_weapon_is_weaker_in_a_harder_metal():
    game = sunderkit.game("pf1")
    weapons = [name for name in things.names() if things.thing_named(words(name)).kind == "weapon"]
    weaker = []
    for name in weapons:
        try:
            steel = game.target(f"{name}, made of steel")
        except sunderkit.SunderError:
            continue
        for metal in ("adamantine", "mithral", "cold iron"):
            special = game.target(f"{name}, made of {metal}")
            if special.points < steel.points or special.hardness < steel.hardness:
                weaker.append((name, metal))
    assert not weaker


@every_game
@pytest.mark.parametrize("phrase", ["desk", "locked desk", "locked bookcase", "clock with a lock"])
def test_a_desk_and_whatever_is_said_to_be_locked_can_be_picked(game, phrase):
    target = game.target(phrase)
    assert target.can_be_picked
    assert "changed nothing" not in target.assumed


@every_game
@pytest.mark.parametrize(
    "phrase", ["bookcase", "doll with a lock of hair", "sword stuck in the door"]
)
def test_other_things_have_no_lock(game, phrase):
    assert not game.target(phrase).can_be_picked


@every_game
@pytest.mark.parametrize(
    ("phrase", "alone", "kept"),
    [
        ("iron and elm cart", "iron-bound elm cart", "elm"),
        ("pine and iron door", "iron-bound pine door", "pine"),
        ("steel and glass cabinet", "glass cabinet", "glass"),
        ("bridge of stone and timber", "timber bridge", "timber"),
        ("stone door with a wooden handle", "stone door", "stone"),
    ],
)
def test_of_two_substances_the_one_that_must_be_broken_counts(game, phrase, alone, kept):
    assert figures(game, phrase) == figures(game, alone)
    assert f"The {kept} is what must be broken" in game.target(phrase).assumed


@every_game
def test_a_magic_thing_has_its_ordinary_figures_and_a_line_on_magic(game):
    assert figures(game, "bewitched loom") == figures(game, "loom")
    assert "These are its ordinary figures" in game.target("bewitched loom").assumed


@every_game
@pytest.mark.parametrize("phrase", ["stone puddle", "stale crate", "stole chest"])
def test_a_real_word_is_no_misspelling(game, phrase):
    assert game.target(phrase).points
