"""The DCs that are estimated where a game prints none."""

from dataclasses import replace

import pytest

import sunderkit
from sunderkit import SunderError


def check_on(rules, phrase, way):
    game = sunderkit.game(rules)
    target = game.target(phrase)
    return game.way(way).check(target, target.points)


@pytest.mark.parametrize(
    ("rules", "phrase", "way", "dc"),
    [
        ("5e", "door", "force +5", 15),
        ("5e", "reinforced door", "force +5", 20),
        ("5e", "stone door", "force +5", 20),
        ("5e", "window", "force +5", 8),
        ("5e", "padlock", "force +5", 23),
        ("5e", "vault door, ac 19, hp 90, made of iron", "force +5", 30),
        ("5e", "door, arcane lock", "force +5", 15),
        ("pf1", "good wooden door", "pick +5", 20),
        ("pf1", "safe", "pick +5", 40),
        ("pf1", "huge sturdy oak hatch, hardness 5, hp 80", "force +5", 28),
        ("pf1", "oak hatch, hardness 5, hp 9, hold portal", "force +5", 23),
        ("pf1", "oak hatch, hardness 5, hp 9, hold portal", "pick +5", 20),
        ("pf1", "locked iron door, arcane lock", "pick +5", 35),
        ("pf2", "reinforced wooden door", "force +5", 25),
        ("pf2", "locked wooden door", "force +5", 25),
        ("pf2", "iron door", "pick +5", 25),
        ("epic-path", "steel chest", "lockpick +5", 25),
    ],
)
def test_a_missing_dc_is_estimated_and_marked(rules, phrase, way, dc):
    check = check_on(rules, phrase, way)
    assert (check.mark, check.is_estimate) == (dc, True)
    assert 'an estimate: add "dc N"' in check.reading
    key = "break_dc" if "force" in way else "pick_dc"
    assert sunderkit.game(rules).target(phrase).stats[key] is None


@pytest.mark.parametrize(
    ("rules", "phrase", "way", "dc"),
    [
        ("pf1", "door, made of iron", "force +5", 28),
        ("pf1", "iron door, pick dc 12", "pick +5", 12),
        ("pf2", "iron door", "force +5, dc 11", 11),
        ("5e", "Gate: AC 15, 30 hp. A DC 17 Strength check forces it open.", "force +5", 17),
    ],
)
def test_a_printed_or_typed_dc_wins(rules, phrase, way, dc):
    check = check_on(rules, phrase, way)
    assert (check.mark, check.is_estimate) == (dc, False)
    assert "estimate" not in check.reading


@pytest.mark.parametrize(
    ("rules", "phrase", "way", "cause"),
    [
        ("pf1", "statue", "pick +5", "no lock"),
        ("pf1", "rope", "pick +5", "no lock"),
        ("pf2", "stone wall", "pick +5", "no lock"),
        ("pf2", "iron portcullis", "pick +5", "no pick DC"),
        ("5e", "statue", "force +5", "no break DC"),
        ("5e", "door, arcane lock", "pick +5", "locked by magic"),
        ("pf1", "iron door, no lock", "pick +5", "cannot be picked"),
        ("pf1", "iron door, cannot be forced", "force +5", "cannot be forced"),
        ("5e", "The door has AC 15 and 30 hp. Its lock can't be picked.", "pick +5", "cannot be"),
        ("5e", "Gate: AC 15, 30 hp. It cannot be picked or forced.", "force +5", "cannot be"),
    ],
)
def test_what_does_not_open_that_way_gets_no_estimate(rules, phrase, way, cause):
    with pytest.raises(SunderError, match=cause):
        check_on(rules, phrase, way)


@pytest.mark.parametrize(
    "sentence", ["It cannot be picked up.", "It cannot be picked without thieves' tools."]
)
def test_a_pasted_condition_does_not_rule_picking_out(sentence):
    assert check_on("pf1", f"The chest has hardness 5 and 9 hp. {sentence}", "pick +5").mark == 20


def test_an_estimated_lock_takes_a_printed_locks_successes():
    assert check_on("pf2", "wooden door", "pick +9").needed == 3
    assert check_on("pf2", "wooden door, 2 successes", "pick +9").needed == 2
    assert check_on("pf2", "wooden door", "pick +9, dc 20").needed == 1


def test_being_broken_lowers_an_estimate():
    game = sunderkit.game("pf1")
    hatch = game.target("oak hatch, hardness 5, hp 10")
    assert [game.way("force +5").check(hatch, left).mark for left in (10, 5)] == [18, 16]


def test_the_2014_arcane_lock_adds_to_an_estimate():
    game = replace(sunderkit.game("5e"), switches=(("edition", "2014"),))
    door = game.target("door, arcane lock")
    assert game.way("force +5").check(door, door.points).mark == 25


def test_a_comparison_says_which_dcs_are_estimates(sunder):
    said = sunder.prose('compare -r 5e door "chest, break dc 12" --by "force +5"')
    assert said.count("is an estimate") == 1
    assert "door: DC 15 for force is an estimate" in said
    assert "a DC is an estimate" in sunder.prose('compare -r 5e --by "force +5"')


def test_a_scene_says_that_a_dc_is_an_estimate(sunder):
    sunder("scene new Vault -r 5e")
    sunder('scene add "iron door" --name Door')
    assert "DC 25, an estimate" in sunder.prose('scene try Door "force 3"')
    sunder('scene attacker Bram "force +6" --on Door')
    assert "DC 25, an estimate" in sunder.prose("scene show")
    assert "DC 25, an estimate" in sunder.prose("scene work Door")


def test_forcing_in_epic_path_is_the_sunder_check(sunder):
    game = sunderkit.game("epic-path")
    assert game.act("force +12") == game.attack("+12")
    assert game.act("force +12, dc 20") == game.way("force +12, dc 20")
    for door in ("basic wood door", "cage door"):
        assert "is the Sunder check" in sunder.prose(f'odds -r epic-path "{door}" "force +12"')
    sunder("scene new Keep -r epic-path")
    sunder('scene add "basic wood door" --name Door')
    said = sunder.prose('scene try Door "force 24"')
    assert "is the Sunder check" in said
    assert "4 → 2" in said
