"""Estimates that make sense side by side. The pairs are model-labelled."""

import math

import pytest

import sunderkit
from sunderkit import game, hit, time_to_break

# For each game, an attack that can harm nearly anything.
WRECKERS = {
    "alacrity": "1d4, ignore soak",
    "epic-path": "+35 siege",
    "5e": "+8 to hit, 4d10 force",
    "pf1": "4d10+4 bludgeoning",
    "pf2": "2d12+6 bludgeoning",
}
TOUGHER_AND_WEAKER = [
    ("castle gate", "reinforced door"),
    ("castle gate", "barn door"),
    ("drawbridge", "gangplank"),
    ("vault door", "cage door"),
    ("tomb door", "screen door"),
    ("portcullis", "cauldron"),
    ("postern", "wicket"),
    ("sluice gate", "shutter"),
    ("castle wall", "garden wall"),
    ("city wall", "brick wall"),
    ("seawall", "palisade"),
    ("palisade", "fence"),
    ("palisade", "post"),
    ("dam", "beaver dam"),
    ("cliff", "garden wall"),
    ("earthwork", "molehill"),
    ("glacier", "cobweb"),
    ("glacier", "igloo"),
    ("glacier", "wooden door"),
    ("mountain", "boulder"),
    ("tower", "house"),
    ("gatehouse", "guardhouse"),
    ("lighthouse", "boathouse"),
    ("pyramid", "mausoleum"),
    ("temple", "barn"),
    ("house", "hut"),
    ("house", "tent"),
    ("log cabin", "shed"),
    ("barn", "greenhouse"),
    ("aqueduct", "footbridge"),
    ("footbridge", "rope bridge"),
    ("quay", "dock"),
    ("galleon", "wooden door"),
    ("warship", "canoe"),
    ("hull", "rudder"),
    ("hull", "deck"),
    ("mast", "oar"),
    ("mast", "sail"),
    ("anchor", "fish hook"),
    ("redwood", "apple tree"),
    ("apple tree", "sapling"),
    ("beam", "pole"),
    ("obelisk", "milestone"),
    ("colossus", "statue"),
    ("statue", "statuette"),
    ("boulder", "pebble"),
    ("pillar", "railing"),
    ("sarcophagus", "urn"),
    ("safe", "strongbox"),
    ("anvil", "kettle"),
    ("cauldron", "teapot"),
    ("church bell", "cowbell"),
    ("cannon", "pistol"),
    ("diamond", "wineglass"),
    ("banquet table", "easel"),
    ("millstone", "whetstone"),
    ("gallows", "ladder"),
    ("winch", "pulley"),
    ("bedrock", "lawn"),
    ("statue", "toy castle"),
    ("raft", "model ship"),
    ("packed earth", "sandcastle"),
]
PARTS = (
    *("mast", "sail", "rigging", "rudder", "hull", "deck", "oar", "wheel", "axle", "door bar"),
    *("hinge", "lock", "lid", "roof", "door", "window", "shutter", "chain", "winch", "rope"),
    *("railing", "pillar", "sluice gate"),
)

every_game = pytest.mark.parametrize("rules", sunderkit.RULES)


def rounds(rules, name):
    """The mean rounds that the game's wrecker takes to break the thing."""
    wrecker = game(rules).attack(WRECKERS[rules])
    return time_to_break(game(rules).target(name), [wrecker]).mean or math.inf


@every_game
def test_the_tougher_thing_lasts_longer(rules):
    def lasting(name):
        """Points tell apart two things that one hit breaks."""
        return rounds(rules, name), game(rules).target(name).points

    assert not [pair for pair in TOUGHER_AND_WEAKER if lasting(pair[0]) <= lasting(pair[1])]


@every_game
def test_no_part_of_a_ship_far_outlasts_its_hull(rules):
    for part in ("mast", "sail", "rigging", "rudder", "deck", "oar"):
        assert rounds(rules, part) <= 1.25 * rounds(rules, "hull"), part


@every_game
def test_no_part_outlasts_a_castle_wall(rules):
    wall = rounds(rules, "castle wall")
    assert [part for part in PARTS if rounds(rules, part) >= wall] == []


@every_game
def test_a_tower_is_one_section_of_a_wall_as_thick(rules):
    tower, wall = map(game(rules).target, ("lighthouse", "stone wall, 3 ft thick"))
    assert len(tower.layers) == 1
    assert wall.points <= tower.points <= 2 * wall.points


@pytest.mark.parametrize(
    ("name", "row"),
    [("cauldron", "steel chest"), ("post", "standard furniture"), ("mast", "untreated logs")],
)
def test_epic_paths_nearest_row_is_of_a_like_kind(name, row):
    assert f"nearest row, {row}" in game("epic-path").target(name).assumed


@pytest.mark.parametrize(
    ("name", "points", "is_by_ruling"),
    [
        *((name, 8, True) for name in ("scroll", "haystack", "tapestry", "cobweb")),
        ("ice wall", 4, True),
        ("crate", 2, False),
        ("hempen rope", 4, False),
    ],
)
def test_what_burns_in_alacrity(name, points, is_by_ruling):
    alacrity = game("alacrity")
    target = alacrity.target(f"{name}, si 50")
    burnt, cut = (hit(target, [alacrity.attack(f"4 {each}")])[0] for each in ("fire", "slashing"))
    assert burnt.points == points
    assert any("vulnerable to fire" in each for each in burnt.rulings) == is_by_ruling
    assert not cut.rulings


def test_the_short_answer_cites_the_ruling_on_fire_only_if_it_told(sunder):
    assert "webs and ice are vulnerable" in sunder("hit -r alacrity tapestry '3 fire'")
    assert "webs and ice" not in sunder("hit -r alacrity tapestry '3 slashing'")
