"""Fists, runes, precision damage, disintegrate, and critical totals that are called out."""

from dataclasses import replace

import msgspec
import pytest

import sunderkit
from sunderkit import SunderError
from sunderkit.scenes.storage.upgrade import Reader

PF2 = sunderkit.game("pf2")
TRAP = "trap, hardness 10, hp 400"
PASTED = "Melee [one-action] {}, Damage 15 bludgeoning"


def strike(target, attack):
    attack = PF2.attack(attack) if isinstance(attack, str) else attack
    return sunderkit.hit(PF2.target(target), [attack])[0]


def as_stored(value, *new_fields):
    """The value as it is read from data that has none of those fields."""
    data = {key: each for key, each in msgspec.to_builtins(value).items() if key not in new_fields}
    return Reader(type(value)).from_data(data)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("15 fist", 0),
        ("punch 15", 0),
        ("15 kick, non-lethal", 0),
        ("15 fist, lethal", 5),
        (PASTED.format("fist +9"), 5),
        (PASTED.format("punch +9 (agile)"), 5),
        (PASTED.format("unarmed strike +9"), 5),
        (PASTED.format("sap +9"), 5),
        (PASTED.format("fist +9 (agile, nonlethal)"), 0),
    ],
)
def test_a_typed_fist_is_nonlethal_and_a_pasted_one_is_as_printed(text, points):
    attack = PF2.attack(text)
    assert strike(TRAP, attack).points == points
    assert PF2.attack(attack.phrase) == attack


def test_a_pasted_weapon_has_no_trait_that_is_not_printed():
    attack = PF2.attack("Melee rapier +9 (finesse), Damage 1d6+3 piercing")
    assert (attack.weapon, attack.deadly) == ("rapier", "")
    assert PF2.attack(attack.phrase) == attack


@pytest.mark.parametrize(
    ("usual", "call", "points"),
    [
        ("1d4+3 fist", "15", 0),
        ("1d4+3 fist", "15, lethal", 5),
        ("1d4+3 fist, lethal", "15 fist", 5),
        ("1d4+3 fist, lethal", "15 fist, nonlethal", 0),
        (PASTED.format("fist +9"), "15 fist", 5),
        ("longsword", "15 fist", 0),
    ],
)
def test_a_called_fist_is_as_lethal_as_the_attackers_own(usual, call, points):
    assert strike(TRAP, PF2.attack(usual).called_out(PF2.attack(call), None)).points == points


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("+1 longsword", "1d8 longsword"),
        ("+1 cold iron longsword + 1d6 fire", "1d8 longsword + 1d6 fire"),
        ("+1 striking longsword, +4 damage", "2d8+4 longsword"),
        ("+2 silver greater striking katana, two-handed", "3d10 katana"),
        ("rapier (+3 major striking)", "4d6 rapier"),
        ("+15 to hit, +1 striking longsword 2d8+4", "+15 to hit, 2d8+4 longsword"),
        ("+1 striking 2d8+4 slashing", "2d8+4 slashing"),
        ("2d8+4 +1 longsword", "2d8+4 longsword"),
        ("14 with my +1 longsword", "14 longsword"),
    ],
)
def test_runes_add_only_to_the_games_own_dice(text, meaning):
    attack = PF2.attack(text)
    assert attack == PF2.attack(meaning)
    assert any("rune" in remark for remark in attack.remarks)


def test_a_modifier_before_a_name_is_no_rune():
    assert PF2.attack("1d8 +1 longsword") == PF2.attack("1d8+1 longsword")


@pytest.mark.parametrize("text", ["striking greater striking maul", "striking disintegrate"])
def test_runes_that_cannot_be_are_refused(text):
    with pytest.raises(SunderError, match="rune"):
        PF2.attack(text)


@pytest.mark.parametrize(("immunity", "points"), [("slashing", 2), ("piercing", 37), ("fire", 25)])
def test_precision_shares_an_immunity_to_the_weapons_type(immunity, points):
    attack = "20 slashing + 15 precision + 12 fire"
    assert strike(f"{TRAP}, immune to {immunity}", attack).points == points


@pytest.mark.parametrize(
    ("target", "left", "rounds"),
    [
        ("adamantine structure", 0, 1),
        ("masonry wall, 3 sections", 112, 3),
        ("wall of force", 0, 1),
        ("wall of force, 3 sections", 120, 3),
    ],
)
def test_disintegrate_destroys_an_object_or_a_section(target, left, rounds):
    assert strike(target, "disintegrate").remaining == left
    time = sunderkit.time_to_break(PF2.target(target), [PF2.attack("disintegrate")])
    assert time.mean == pytest.approx(rounds)


@pytest.mark.parametrize(("target", "mean"), [(f"{TRAP}, ac 21", 2), ("wall of force", 1)])
def test_disintegrate_must_hit_anything_but_force(target, mean):
    attack = PF2.attack("+10 to hit, disintegrate")
    assert sunderkit.time_to_break(PF2.target(target), [attack]).mean == pytest.approx(mean)


@pytest.mark.parametrize(
    ("target", "way", "dc"),
    [
        ("wooden portcullis", "lift", 20),
        ("iron portcullis", "lift", 30),
        ("iron portcullis", "bend", 30),
        ("wooden portcullis, good lock", "lift", 35),
        ("iron portcullis, break dc 24", "lift", 24),
        ("wooden portcullis", "bend", None),
        ("iron door, stuck", "lift", None),
    ],
)
def test_a_portcullis_has_its_lift_dc(target, way, dc):
    fresh = PF2.target(target)
    for each in (fresh, as_stored(fresh, "is_portcullis", "is_force")):
        assert each.dc_to(way, each.points)[0] == dc


@pytest.mark.parametrize(
    "text",
    [
        "crit 38 slashing",
        "38 rapier, critical hit",
        "2x 20 slashing + 6 precision, critical",
        "38 slashing + 1d6 fire, crit",
    ],
)
def test_a_critical_total_is_asked_about(text):
    with pytest.raises(SunderError, match="doubled already") as raised:
        PF2.act(f"1d6 then {text}, every 2 rounds")
    doubled, before = (each.text for each in raised.value.offers)
    assert doubled == f"1d6 then {text}, doubled, every 2 rounds"
    assert before == f"1d6 then {text}, before doubling, every 2 rounds"
    assert raised.value.former_reading == before


@pytest.mark.parametrize(
    ("text", "usual", "if_immune"),
    [
        ("45 slashing, critical, doubled", 35, 12),
        ("45 slashing, already doubled", 35, 12),
        ("19 slashing, critical, before doubling", 28, 9),
        ("19 slashing, crit, not doubled", 28, 9),
        ("38 rapier, critical, doubled", 28, 9),
        ("30 slashing + 10 precision + 7 fire, critical, doubled", 37, 13),
        ("30 slashing + 4d1 fire, critical, doubled", 28, 9),
        ("12d1 slashing, critical", 14, 2),
    ],
)
def test_a_critical_total_is_doubled_once(text, usual, if_immune):
    attack = PF2.attack(text)
    assert strike(TRAP, attack).points == usual
    assert strike(f"{TRAP}, immune to critical hits", attack).points == if_immune
    assert PF2.attack(attack.phrase) == attack


def test_dice_cannot_be_doubled_already():
    with pytest.raises(SunderError, match="Only a total"):
        PF2.attack("2d8+4, critical, doubled")


def test_an_attackers_own_critical_hit_is_not_lent_to_a_call():
    usual = PF2.attack("38 slashing, critical, doubled")
    assert (
        strike(f"{TRAP}, immune to critical hits", usual.called_out(PF2.attack("30"), None)).points
        == 20
    )


@pytest.mark.parametrize(
    ("text", "changes", "points"),
    [
        ("19 slashing", {"critical": True}, 28),
        ("15 fist", {"nonlethal": False, "agile": False}, 5),
    ],
)
def test_a_stored_attack_keeps_its_meaning(text, changes, points):
    stored = as_stored(replace(PF2.attack(text), **changes), "doubling", "says_if_lethal")
    assert strike(TRAP, stored).points == points
    assert PF2.attack(stored.phrase) == stored
