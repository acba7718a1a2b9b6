"""Second edition's rules, one at a time, and its Strikes against plain enumeration."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

import sunderkit
from sunderkit import AmbiguousNameError, SunderError
from sunderkit.scenes import Add, Hit, NextRound, SetAttacker

PF2 = sunderkit.game("pf2")


def points(target, attack):
    return sunderkit.hit(PF2.target(target), [PF2.attack(attack)])[0].points


def figures(phrase):
    target = PF2.target(phrase)
    return target.hardness, target.points, target.bt


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("paper", (0, 1, None)),
        ("stone structure", (14, 56, 28)),
        ("chair", (3, 12, 6)),
        ("wall of force", (30, 60, None)),
        ("adamantine thin item", (10, 40, 20)),
        ("high-grade adamantine thin item", (13, 52, 26)),
        ("wooden door, hp 25", (10, 25, 12)),
        ("wooden door, hp 25, bt 5", (10, 25, 5)),
        ("idol, hardness 2, hp 30", (2, 30, None)),
    ],
)
def test_figures(phrase, expected):
    assert figures(phrase) == expected


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [
        ("wooden door, bt 40", "must be under"),
        ("wall of force, until broken", "no Broken Threshold"),
        ("high-grade wooden door", "precious"),
        ("idol, hardness 2, hp 9, weakness fire", "fire 5"),
    ],
)
def test_a_refusal_names_its_cause(phrase, cause):
    with pytest.raises(SunderError, match=cause):
        PF2.target(phrase)


@pytest.mark.parametrize(
    ("traits", "attack", "expected"),
    [
        ("weakness fire 5", "6 slashing + 1 fire", 10),
        ("weakness fire 5, immune to fire", "6 slashing + 1 fire", 4),
        ("weakness physical 2, weakness slashing 5", "6 slashing", 9),
        ("resistance physical 3, resistance all 1", "6 slashing + 4 fire", 4),
        ("weakness fire 5, resistance all 3", "1 fire", 1),
        ("resistance slashing 8", "6 slashing + 6 precision", 2),
        ("immune to precision", "6 slashing + 6 precision", 4),
        ("ac 10", "6 slashing + 9 negative + 9 mental", 4),
        ("ac 10", "6 slashing, critical, before doubling", 10),
        ("immune to critical hits", "6 slashing, critical, before doubling", 4),
        ("ac 10", "60 bludgeoning, nonlethal", 0),
    ],
)
def test_what_a_hit_deals(traits, attack, expected):
    assert points(f"idol, hardness 2, hp 99, {traits}", attack) == expected


@pytest.mark.parametrize(
    ("hardness", "words", "expected"),
    [(9, "", 16), (10, "", 15), (11, "", 9), (13, ", high-grade", 14), (14, ", high-grade", 6)],
)
def test_adamantine_halves_what_is_no_harder(hardness, words, expected):
    assert (
        points(f"slab, hardness {hardness}, hp 99", f"20 slashing, adamantine{words}") == expected
    )


def rolls(*sides):
    totals = Counter(map(sum, product(*(range(1, each + 1) for each in sides))))
    return [(total, Fraction(count, totals.total())) for total, count in totals.items()]


def enumerated(bonus, ac, dice, plus, critical_dice, extra, times):
    """The mean of one Strike against Hardness 4."""
    mean = Fraction(0)
    for natural in range(1, 21):
        margin = natural + bonus - ac
        degree = (margin > -10) + (margin >= 0) + (margin >= 10) + (natural == 20) - (natural == 1)
        if degree == 2:
            mean += sum(max(0, max(1, n + plus) - 4) * p for n, p in rolls(*dice))
        elif degree > 2:
            pairs = product(rolls(*critical_dice), rolls(*extra))
            mean += sum(
                max(0, max(1, n + plus) * times + m - 4) * p * q for (n, p), (m, q) in pairs
            )
    return float(mean / 20)


@pytest.mark.parametrize("bonus", [-12, -1, 9, 19, 30])
@pytest.mark.parametrize("times", [1, 2])
@pytest.mark.parametrize(
    ("text", "dice", "plus", "critical_dice", "extra"),
    [
        ("2d6+3 slashing", (6, 6), 3, (6, 6), ()),
        ("1d8-3 piercing, deadly d10", (8,), -3, (8,), (10,)),
        ("3d4+1 piercing, deadly d6", (4, 4, 4), 1, (4, 4, 4), (6, 6)),
        ("2d6+1 piercing, fatal d10", (6, 6), 1, (10, 10), (10,)),
    ],
)
def test_a_strike_has_the_mean_of_every_roll(bonus, times, text, dice, plus, critical_dice, extra):
    target = "trap, hardness 4, hp 500, ac 19" + (", immune to critical hits" if times == 1 else "")
    attack = PF2.attack(f"{bonus:+} to hit, {text}")
    (strikes,) = sunderkit.time_to_break(PF2.target(target), [attack]).harms
    expected = enumerated(bonus, 19, dice, plus, critical_dice, extra, times)
    assert strikes.points.mean == pytest.approx(expected)


@pytest.mark.parametrize(("words", "penalties"), [("", (5, 10, 10)), (", agile", (4, 8, 8))])
def test_later_strikes_in_a_scene_take_their_penalty(store, words, penalties):
    actions = [
        Add("trap, hardness 5, hp 900, ac 20", "Trap"),
        SetAttacker("Bron", f"4x +15 to hit, 2d12+7 slashing{words}", on="Trap"),
    ]
    scene = store.new("Crypt", "pf2", actions=actions)

    def strike():
        done = store.do(scene.id, Hit("Trap", None, "Bron", swings=1), rng=Random(1))
        return done.entry.blows[0].strike.attack

    first, *later = (strike() for _ in range(4))
    assert "later Strike" not in first
    for said, penalty in zip(later, penalties, strict=True):
        assert f"-{penalty} for a later Strike" in said
    store.do(scene.id, NextRound())
    assert strike() == first


@pytest.mark.parametrize("action", ["", "[one-action] ", "◆ ", "⬻ ", "1 ", "Single Action "])
def test_a_strike_pastes_with_any_action_symbol(action):
    roll = "+12 [+8/+4] (agile, reach 10 feet)"
    attack = PF2.attack(f"Melee {action}mandibles {roll}, Damage 2d6+4 piercing plus Grab")
    assert (str(attack.to_hit), attack.agile, attack.called) == ("12", True, "mandibles")
    assert "Grab" in " ".join(attack.set_aside)


def test_a_shield_line_pastes():
    assert figures("Bark Shield (Hardness 4, HP 16, BT 8)") == (4, 16, 8)


@pytest.mark.parametrize("between", ["; ", "\n"])
@pytest.mark.parametrize("after_saves", ["; ", ". ", "\n"])
def test_a_hazard_with_several_parts_offers_each(after_saves, between):
    names = ("Nozzle", "Hatch", "Oil Tank", "Flint")
    parts = (f"{name} Hardness {n}; {name} HP 32 (BT 16)" for n, name in enumerate(names))
    text = f"AC 21; Fort +12, Ref +8{after_saves}{between.join(parts)}; Immunities critical hits"
    with pytest.raises(AmbiguousNameError) as refusal:
        PF2.target(text)
    assert refusal.value.matches == tuple(
        f"{name}, hardness {n}, hp 32, bt 16, ac 21, immune to critical hits"
        for n, name in enumerate(names)
    )


def test_things_in_a_list_share_nothing():
    text = "Gate Hardness 5, HP 20\nBin Hardness 3, HP 8\nUrn Hardness 2, HP 4; Immunities fire"
    found = PF2.objects_in(text).found
    assert ["fire" in each.target.traits.immune for each in found] == [False, False, True]


def test_parts_need_no_stop_between_them_and_the_saves():
    text = "AC 21; Ref +12 Post Hardness 9, Post HP 48; Lid Hardness 5, Lid HP 20; Immunities fire"
    found = [each.target for each in PF2.objects_in(text).found]
    assert [(each.ac, "fire" in each.traits.immune) for each in found] == [(21, True)] * 2


@pytest.mark.parametrize(
    "lock",
    [
        "It takes three successful DC 25 Thievery checks to pick.",
        "Picking the lock requires three successful DC 25 Thievery checks.",
        "It needs three DC 25 Thievery checks to open.",
        "Succeed at a DC 25 Thievery check three times to unlock it.",
        "Its lock needs a DC 25 Thievery check (3 successes).",
    ],
)
def test_a_pasted_lock_keeps_its_successes(lock):
    target = PF2.target(f"The gate (Hardness 18, HP 72, BT 36) is locked. {lock}")
    assert (target.pick_dc, target.successes) == (25, 3)


@pytest.mark.parametrize("group", ["physical", "all"])
def test_a_pasted_resistance_spares_its_exception(group):
    text = f"Hardness 5; HP 30 (BT 15); Resistances {group} 5 (except bludgeoning)"
    assert (points(text, "15 bludgeoning"), points(text, "15 slashing")) == (10, 5)


def test_a_row_does_not_take_half_of_a_materials_name():
    assert figures("high-grade cold iron door") == figures("high-grade cold iron structure")


@pytest.mark.parametrize("rules", ["5e", "pf2"])
@pytest.mark.parametrize("bonus", ["+12", "+12/+7/+2"])
def test_a_bonus_after_a_weapon_never_passes_for_damage(rules, bonus):
    with pytest.raises(SunderError, match=r"\+12 to hit"):
        sunderkit.game(rules).attack(f"2d12+4 greataxe {bonus}")


@pytest.mark.parametrize(("way", "is_told"), [("force +9", True), ("force +9, crowbar", False)])
def test_prying_is_mentioned_only_without_a_crowbar(sunder, way, is_told):
    assert ("prying" in sunder(["odds", "-r", "pf2", "stuck wooden door", way])) == is_told


def test_a_hazards_whole_block_is_named_by_its_title():
    lines = ["Needle Latch Hazard 1", "Stealth DC 17", "Disable Thievery DC 17 on the spring"]
    target = PF2.target("\n".join([*lines, "AC 15; Fort +8", "Hardness 6, HP 24 (BT 12)"]))
    assert (target.name, target.ac, target.pick_dc) == ("Needle Latch", 15, None)
