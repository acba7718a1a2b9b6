import pytest

import sunderkit
from sunderkit import SunderError, hit

GAME = sunderkit.game("pf1")


@pytest.mark.parametrize(
    ("phrase", "hardness", "hp", "ac"),
    [
        ("longship", 5, 675, 2),
        ("wagon", 5, 90, 9),
        ("light wagon", 5, 60, 9),
        ("medium chariot", 5, 60, 9),
        ("airship's dirigible", 0, 450, None),
        ("keelboat rudder", 5, 25, 10),
        ("trebuchet", 5, 100, 3),
        ("fiend's mouth cannon", 10, 140, 3),
        ("siege tower", 5, 640, 1),
        ("colossal battering ram", 5, 625, -3),
        ("castle gate", 5, 135, 3),
        ("large oak gate", 5, 60, 4),
        ("gargantuan steel gate", 10, 800, 0),
        ("adamantine city gate", 20, 630, 3),
        ("huge stone building", 8, 450, 3),
        ("apparatus of the crab", 15, 200, 20),
        ("forcecage, cl 15", 30, 300, None),
    ],
)
def test_a_printed_row_gives_its_figures(phrase, hardness, hp, ac):
    target = GAME.target(phrase)
    assert (target.hardness, target.points, target.ac) == (hardness, hp, ac)
    assert not target.estimated


@pytest.mark.parametrize("name", ["ballista", "light catapult", "heavy catapult", "ram"])
def test_the_core_rulebooks_engines_keep_their_figures(name):
    assert GAME.target(name).points == 80


@pytest.mark.parametrize(
    ("thing", "row"), [("trireme", "galley"), ("schooner", "sailing ship"), ("barge", "keelboat")]
)
def test_an_everyday_vehicle_follows_the_row_of_its_kind(thing, row):
    assert GAME.target(thing).points == GAME.target(row).points


@pytest.mark.parametrize(
    ("name", "substance"),
    [("tower", "stone"), ("standard", "cloth"), ("sails", "cloth"), ("mirror", "glass")],
)
def test_a_bare_noun_finds_no_row_that_only_has_it_in_its_name(name, substance):
    target = GAME.target(name)
    assert (target.name, target.substance, target.estimated) == (name, substance, True)


def test_a_large_door_is_no_castle_gate():
    assert GAME.target("large wooden door").break_dc == 13
    assert GAME.target("large wooden gate").break_dc == 35


def test_each_part_is_named_for_a_listed_whole():
    parts = [row for row in GAME.catalogue_rows if row.part_of]
    assert parts
    for row in parts:
        assert row.name.startswith(f"{GAME.target(row.part_of).name}'s ")


def test_a_building_past_the_limit_keeps_its_total_in_two_sections():
    assert GAME.target("colossal iron building").layers == (5400, 5400)


def test_a_doubtful_figure_cites_its_ruling():
    assert any("swapped" in each for each in GAME.target("colossal stone gate").rulings)
    assert not GAME.target("large stone gate").rulings


@pytest.mark.parametrize(
    ("phrase", "attack", "points"),
    [
        ("galley's sails", "12 fire", 24),
        ("galley's sails", "12 cold", 6),
        ("galley's sails, immune to fire", "12 fire", 0),
        ("rope of entanglement", "18 slashing", 8),
        ("rope of entanglement", "18 piercing", 3),
        ("galley", "disintegrate", 195),
        ("gargantuan gallery", "disintegrate", 80),
    ],
)
def test_a_hit_follows_what_the_row_prints(phrase, attack, points):
    assert hit(GAME.target(phrase), [GAME.attack(attack)])[0].points == points


@pytest.mark.parametrize(
    ("name", "dice", "every"),
    [
        ("ballista", "3d8", 3),
        ("heavy catapult", "6d6", 1),
        ("heavy ballista", "4d8", 4),
        ("cannon", "6d6", 4),
        ("heavy bombard", "9d6", 6),
        ("gargantuan ram", "6d6", 1),
    ],
)
def test_a_siege_engine_attacks_by_name(name, dice, every):
    attack = GAME.attack(name)
    assert (str(attack.parts[0].dice), attack.every, attack.siege) == (dice, every, True)


def test_a_trebuchet_of_no_size_offers_each():
    with pytest.raises(SunderError, match="light trebuchet"):
        GAME.attack("trebuchet")


@pytest.mark.parametrize("name", ["iron door", "cloak of resistance", "idol, hardness 8, hp 30"])
def test_an_enhancement_changes_no_figure_of_what_is_not_gear(name):
    target = GAME.target(f"+2 {name}")
    assert target.stats == GAME.target(name).stats
    assert sum("+2 changes no figure" in line for line in target.working) == 1
