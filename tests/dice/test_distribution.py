from collections import Counter
from random import Random

import icepool
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

from sunderkit import LimitError, SunderError, game
from sunderkit.dice import parse, roll
from sunderkit.dice.convolution import convolve
from sunderkit.dice.distribution import distribution

ORACLE = {
    "3d6": 3 @ d(6),
    "d%": d(100),
    "7 - 2d4": 7 - 2 @ d(4),
    "1d6 plus -1": d(6) - 1,
    "1d8 \u2013 2": d(8) - 2,
    "4d6kh3": d(6).highest(4, 3),
    "5d8kl2": d(8).lowest(5, 2),
    "4d6dh1": d(6).lowest(4, 3),
    "6d10dl2": d(10).highest(6, 4),
    "20d6kh10": d(6).highest(20, 10),
    "4d6rr1kh3": d(6).reroll([1], depth="inf").highest(4, 3),
    "3d6ro<=2min2kl2": d(6).reroll([1, 2], depth=1).clip(2).lowest(3, 2),
    "2d6ro>=5": 2 @ d(6).reroll([5, 6], depth=1),
    "2d6rr6": 2 @ d(5),
    "2d6rr3": 2 @ icepool.Die([1, 2, 4, 5, 6]),
    "2d6mi3": 2 @ d(6).clip(3),
    "2d4!": 2 @ d(4).explode(depth=20),
    "1d1!": icepool.Die([21]),
    "1d6!ro1min2": d(6).reroll([1], depth=1).clip(2).explode(depth=20),
    "(2d6+3)×2": (2 @ d(6) + 3) * 2,
    "2*1d6": d(6) * 2,
    "(1d6-4)/2": (d(6) - 4) // 2,
    "10-1d6/2": 10 - d(6) // 2,
    "-(1d6/2)": -(d(6) // 2),
    "1d6/2*3": d(6) // 2 * 3,
    "1d6*-2": d(6) * -2,
    "1d6*1000+1d8*999": d(6) * 1000 + d(8) * 999,
    "/roll [[2d6 + 3]]": 2 @ d(6) + 3,
}


def chances(text):
    found = distribution(parse(text))
    return {int(n): weight for n, weight in zip(found.totals, found.weights, strict=True) if weight}


@pytest.mark.parametrize("text", ORACLE)
def test_distribution_matches_exact_fractions(text):
    exact = ORACLE[text]
    expected = {n: float(exact.probability(n)) for n in exact.outcomes()}
    assert chances(text) == pytest.approx(expected, rel=1e-11, abs=0)
    ends = (exact.min_outcome(), exact.max_outcome())
    assert parse(text).bounds() == ends
    assert (distribution(parse(text)).least, distribution(parse(text)).most) == ends


@pytest.mark.parametrize("text", ORACLE)
def test_rolls_follow_the_distribution(text):
    rng, expression, expected = Random(1), parse(text), chances(text)
    seen = Counter(roll(expression, rng).total for _ in range(2000))
    assert set(seen) <= set(expected)
    gaps = np.cumsum([seen[n] / 2000 - chance for n, chance in expected.items()])
    assert abs(gaps).max() < 0.045


@pytest.mark.parametrize("text", ORACLE)
def test_the_reading_means_what_was_typed(text):
    assert chances(str(parse(text))) == pytest.approx(chances(text))


def test_the_far_tail_of_many_dice_is_accurate():
    exact = (30 @ d(20) >= 560).probability(True)
    assert distribution(parse("30d20")).chance_of_at_least(560) == pytest.approx(
        float(exact), rel=1e-6, abs=0
    )


def test_the_fft_keeps_rare_terms_beside_a_near_certain_one():
    rare = np.full(3000, 1e-16)
    rare[0] = 1
    assert convolve(rare, rare) == pytest.approx(np.convolve(rare, rare), rel=1e-9, abs=0)


def test_a_roll_shows_its_dice():
    assert roll(parse("4d6kh3+2"), Random(1)).shown == "4d6kh3 [2, 5, (1), 3] + 2"


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("2d6r1", "ro1"),
        ("2d6rr>5", ">=6"),
        ("4d6kh3!", "explode"),
        ("4d6kh5", "kept"),
        ("4d6kh3kl2", "two modifiers"),
        ("1d6*1d6", "not by dice"),
        ("10/1d6", "not by dice"),
        ("2(1d6)", "2*(1d6)"),
        ("1d6 1d8", "+ or -"),
        ("1,000", '"1000"'),
        ("1.5", "whole"),
        ("(1d6", "not closed"),
        ("1d6)", "no opening"),
        ("1d6[cold] + 3 + 1d6 fire", "could be"),
        ("(1d6 cold + 1d6 fire)/2", "on its own"),
    ],
)
def test_unclear_notation_is_refused_with_the_cause(text, mention):
    with pytest.raises(SunderError) as refusal:
        game("alacrity").attack(text)
    assert mention in str(refusal.value)


@pytest.mark.parametrize(
    ("inside", "past"),
    [
        ("100d6+100d6", "100d6+101d6"),
        ("1d100", "1d101"),
        ("10d6kh1+10d6kh1", "10d6kh1+11d6kh1"),
        ("20d6!", "21d6!"),
        ("1d100!*1000", "1d100!*1001"),
        ("1d10*10000/10", "1d10*10001/10"),
        ("-100000", "-100000-1"),
        ("(" * 20 + "1" + ")" * 20, "(" * 21 + "1" + ")" * 21),
        ("1" + "+1" * 249, "1" + "+1" * 250),
    ],
)
def test_limits_fall_exactly_where_stated(inside, past):
    parse(inside)
    with pytest.raises(LimitError):
        parse(past)


PIECES = ["1", "2", "6", "20", "0", "d", "d6", "+", "-", "*", "/", "(", ")", "kh", "!", "ro", "<="]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_notation_rolls_within_its_bounds_or_is_refused(text):
    try:
        expression = parse(text)
    except SunderError:
        return
    least, most = expression.bounds()
    assert least <= roll(expression, Random(0)).total <= most
    assert distribution(expression).weights.sum() == pytest.approx(1)
