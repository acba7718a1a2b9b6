import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

import sunderkit
from sunderkit import SunderError, hit, time_to_break

GAME = sunderkit.game("alacrity")
PILLAR = "stone pillar, soak {}, si 500, vulnerable to fire, immune to acid, resistant to lightning"
TYPES = ["slashing", "piercing", "cold", "fire", "acid", "magic lightning", "force", "magic fire"]


def points(phrase, attack):
    return hit(GAME.target(phrase), [GAME.attack(attack)])[0].points


def by_the_book(soak, *totals):
    slashing, piercing, cold, fire, _, lightning, force, magic_fire = (max(0, n) for n in totals)
    through = []
    for damage in (slashing + piercing, cold, fire):
        through.append(max(0, damage - soak))
        soak = max(0, soak - damage)
    return (through[0] + lightning) // 2 + through[1] + force + 2 * (through[2] + magic_fire)


@given(st.integers(0, 30), st.lists(st.integers(-5, 15), min_size=8, max_size=8), st.randoms())
def test_mixed_damage_follows_the_ruling_in_any_order(soak, totals, rng):
    parts = [f"{total} {type_}" for total, type_ in zip(totals, TYPES, strict=True)]
    rng.shuffle(parts)
    assert points(PILLAR.format(soak), " + ".join(parts)) == by_the_book(soak, *totals)


@pytest.mark.parametrize("soak", [0, 2, 5, 9, 13])
def test_the_distribution_of_mixed_damage_matches_exact_fractions(soak):
    attack = " + ".join(f"1d4-{n % 3} {type_}" for n, type_ in enumerate(TYPES[:3]))
    attack += " + 1d4-2 fire + 1d3 magic lightning + 1d2 force + 1d2-1 magic fire"
    dice = (d(4), d(4) - 1, d(4) - 2, d(4) - 2, 0, d(3), d(2), d(2) - 1)
    exact = icepool.map(by_the_book, soak, *dice)
    found = time_to_break(GAME.target(PILLAR.format(soak)), [GAME.attack(attack)]).harms[0].points
    assert (found.least, found.most) == (exact.min_outcome(), exact.max_outcome())
    assert list(found.weights) == pytest.approx([float(exact.probability(n)) for n in found.totals])


@pytest.mark.parametrize(
    ("phrase", "attack", "expected"),
    [
        ("iron chain, warded", "7 force", 0),
        ("iron chain, warded", "7 force, ignore soak", 7),
        ("iron chain", "7 magical lightning", 7),
        ("iron chain, warded", "7 magic acid", 7),
        ("iron chain", "12 magic slashing", 2),
        ("iron chain, warded against cold and force", "7 force + 7 magic fire", 7),
        ("strong wooden door, immune to fire", "9 magic fire + 7 slashing", 2),
        ("strong wooden door, made of stone", "9 fire + 9 slashing", 11),
        ("thin stone wall, vulnerable to slashing", "10 with a sword", 4),
        ("thin stone wall, vulnerable to bludgeoning", "10 blunt", 4),
        ("thin stone wall", "20 siege", 12),
        ("strong wooden door, si 1,000", "8 slashing, 4 fire", 11),
        ("glass jar, soak 9, si 20", "7 sonic", 7),
    ],
)
def test_what_skips_soak_and_what_traits_do(phrase, attack, expected):
    assert points(phrase, attack) == expected


@pytest.mark.parametrize(
    "phrase",
    [
        "The STRONG  wood doors, SI 30, Warded",
        "strong-wooden-door si 30 warded",
        "a warded strong wooden door with si: 30",
        "strong door (30 si); warded.",
    ],
)
def test_a_phrase_reads_the_same_however_it_is_typed(phrase):
    assert GAME.target(phrase) == GAME.build("strong wooden door", si=30, warded=True)


@pytest.mark.parametrize(
    ("phrase", "mention"),
    [
        ("rope, vulnerable to fire, resists fire", "Keep one"),
        ("rope, si 3, si 4", "second value"),
        ("rope, vulnerable to fier", '"fire"'),
        ("gate vulnerable to fier, soak 2, si 9", '"fire"'),
        ("rope, warded against acid", "Wards stop"),
        ("rope, si 0", "from 1"),
        ("rope, si 2.5", "whole number"),
        ("rope, soak -1", "from 0"),
        ("rope, 101 sections", "100"),
        ("rope, made of cheese", "wood"),
        ("iron and glass case, soak 2, si 9", "made of"),
        ("soak 2, si 9", "names no object"),
        ("rope, +2 sections", "plain whole number"),
        ("gate vulnerble to fire, soak 2, si 9", '"vulnerable"'),
        ("gate not warded, soak 2, si 9", "negative"),
    ],
)
def test_a_bad_phrase_is_refused_with_the_cause(phrase, mention):
    with pytest.raises(SunderError, match=mention):
        GAME.target(phrase)


def test_arguments_are_checked_as_clauses_are():
    for arguments in ({"si": "30"}, {"si": True}, {"colour": "red"}, {"vulnerable": 3}):
        with pytest.raises(SunderError):
            GAME.build("rope", **arguments)


def test_a_ruling_is_named_only_when_it_changed_the_answer(sunder):
    assert "Halves round down" in sunder('hit -r alacrity "thin stone wall" "13 piercing"')
    assert "Ruling" not in sunder('hit -r alacrity "thin stone wall" "14 piercing"')


def test_the_working_says_what_would_change_the_result(sunder):
    assert '"magic fire" would skip it' in sunder.prose('hit -r alacrity "iron chain" "8 fire"')
    assert "A type could change" in sunder.prose('hit -r alacrity "strong wooden door" 8')
    assert "takes 11 damage" in sunder.prose('odds -r alacrity "iron chain" 1d10')
    assert "Assumed" in sunder('hit -r alacrity "gate, soak 2, si 9" 4')


def test_words_in_just_one_name_win_over_another_entrys_substance():
    assert GAME.target("wooden chest").name == "small wooden chest"
    assert GAME.target("wooden reinforced chest").name == "large reinforced chest"
