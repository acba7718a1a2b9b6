"""Second edition's shields, vehicles, hazards, manacles and spells."""

from random import Random

import pytest

import sunderkit
from sunderkit import SunderError

PF2 = sunderkit.game("pf2")


def strike(target, attack):
    return sunderkit.hit(PF2.target(target), [PF2.attack(attack)], Random(1))[0]


@pytest.mark.parametrize(
    ("phrase", "figures"),
    [
        ("major sturdy shield", (17, 136, 68)),
        ("sturdy shield", (8, 64, 32)),
        ("silver buckler", (1, 4, 2)),
        ("high-grade dragonhide shield", (7, 28, 14)),
        ("buckler, made of adamantine", (8, 32, 16)),
        ("lesser reinforcing buckler", (6, 58, 29)),
        ("wooden shield with a supreme reinforcing rune", (10, 120, 60)),
        ("minor reinforcing lion's shield", (8, 64, 32)),  # At the rune's limits.
        ("minor reinforcing greater sturdy shield", (15, 120, 60)),  # Already past them.
        ("glider", (0, 16, 8)),
        ("ship", (15, 150, 75)),
        ("warship", (15, 170, 85)),
        ("lava flume tube's floor", (18, 72, 36)),
        ("wall of thorns, rank 10", (10, 55, None)),
        ("6th-rank wall of ice", (10, 40, None)),
        ("wall of force at rank 8", (30, 80, None)),
        ("+3 steel shield", (5, 20, 10)),
    ],
)
def test_printed_figures(phrase, figures):
    target = PF2.target(phrase)
    assert (target.hardness, target.points, target.bt) == figures
    assert not target.estimated


def test_a_hazard_with_only_parts_is_its_main_part():
    whole = PF2.target("spinning blade pillar")
    assert whole.stats == PF2.target("spinning blade pillar's pillar").stats
    assert "Taken as its pillar" in str(whole)


def test_every_part_belongs_to_a_row():
    wholes = {row.part_of for row in PF2.catalogue_rows if row.part_of}
    assert "drowning pit" in wholes
    assert all(map(PF2.catalogue_rows.has, wholes))


@pytest.mark.parametrize("name", ["trapdoor", "pillar", "mirror", "hammer", "boat", "manacles"])
def test_an_everyday_name_is_not_taken_for_a_printed_thing(name):
    assert PF2.target(name).estimated


def test_manacles_have_the_lock_of_their_grade():
    target = PF2.target("superior manacles")
    assert (target.pick_dc, target.successes) == (42, 6)
    assert "thin iron" in target.rulings[0]


@pytest.mark.parametrize(
    ("phrase", "plain", "said"),
    [
        ("+1 greater striking mace", "mace", "+1 and greater striking changes none"),
        ("minor reinforcing iron door", "iron door", "Only a shield"),
        ("iron door, rank 4", "iron door", "no spell"),
    ],
)
def test_a_word_that_changes_nothing_says_so(phrase, plain, said):
    assert PF2.target(phrase).stats == PF2.target(plain).stats
    assert said in str(PF2.target(phrase))


def test_a_custom_object_keeps_its_runes_in_its_name():
    assert PF2.target("+1 Oathkeeper, hardness 9, hp 30").name == "+1 Oathkeeper"


def test_a_rank_that_the_spell_lacks_is_refused():
    with pytest.raises(SunderError, match="from 6 to 10"):
        PF2.target("wall of force, rank 5")
    with pytest.raises(SunderError, match="from 2 to 10"):
        PF2.attack("shatter rank 11")


@pytest.mark.parametrize(
    ("target", "attack", "points"),
    [
        ("leather", "9 shatter", 9),
        ("wood", "9 shatter", 4),
        ("wood", "9 shatter, rank 3", 9),
        ("stone", "9 shatter at 3rd level", 2),
        ("leather", "9 sonic", 5),
    ],
)
def test_shatter_ignores_hardness_of_up_to_twice_its_rank(target, attack, points):
    assert strike(target, attack).points == points


def test_shatters_rank_and_dice_give_each_other():
    by_rank = PF2.attack("shatter rank 5")
    assert by_rank == PF2.attack("5d10 shatter") == PF2.attack(by_rank.phrase)
    assert by_rank.phrase == "5d10 shatter, rank 5"


@pytest.mark.parametrize(
    ("target", "attack", "shield", "bearer"),
    [
        ("wooden shield", "shield block 10", 7, 7),
        ("wooden shield", "2 piercing, shield block", 0, 0),
        ("wooden shield", "shield block 40", 37, 37),
        ("wooden shield, weakness slashing 5", "10 slashing, shield block", 12, 7),
    ],
)
def test_shield_block_says_what_the_bearer_takes(target, attack, shield, bearer):
    blocked = strike(target, attack)
    assert blocked.points == shield
    assert f"its bearer takes {bearer}," in str(blocked)


def test_only_disintegrate_harms_the_indestructible_shield():
    assert strike("indestructible shield", "200 slashing").points == 0
    assert strike("indestructible shield", "60 disintegrate").points == 47
    assert "12d10" in strike("indestructible shield", "disintegrate").working[0]
