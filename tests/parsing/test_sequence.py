"""`A then B`: unlike swings by one attacker."""

from dataclasses import replace
from random import Random

import pytest

import sunderkit
from sunderkit import limits
from sunderkit.errors import SunderError

PAIRS = {
    "alacrity": ("2d6+6 slashing, 60% to hit", "1d4+9 fire"),
    "epic-path": ("+22, sunder", "+17, heavy pick"),
    "5e": ("+7 to hit, 1d10+4 slashing", "+7 to hit, 1d4+4 bludgeoning"),
    "pf1": ("2d6+9 slashing, adamantine", "1d6+8 bludgeoning"),
}
FIFTH = sunderkit.game("5e")


@pytest.fixture(params=PAIRS)
def pair(request):
    return sunderkit.game(request.param), *PAIRS[request.param]


def refusal(read, text):
    with pytest.raises(SunderError) as caught:
        read(text)
    return caught.value


@pytest.mark.parametrize("joint", [" then ", ", then ", " and then ", "; THEN, ", ", and then "])
def test_it_is_one_attack_with_each_swing_in_order(pair, joint):
    game, a, b = pair
    assert game.act(f"2x {a}{joint}{b}").swings == tuple(map(game.attack, [a, a, b]))


@pytest.mark.parametrize("form", ["{} then {}", "2x {0} then 3x {1} then {0}, every 3 rounds"])
def test_its_phrase_reads_back(pair, form):
    game, a, b = pair
    attack = game.attack(form.format(a, b))
    assert game.attack(attack.phrase) == attack


@pytest.mark.parametrize("span", ["2 rounds", "other round"])
@pytest.mark.parametrize("form", ["5 then 7, every {}", "5, every {} then 7"])
def test_every_is_for_the_whole(form, span):
    attack = FIFTH.attack(form.format(span))
    assert [swing.every for swing in attack.swings] == [2, 2]
    assert str(attack).count("every") == 1


def test_it_rolls_and_has_the_odds_of_its_swings_given_apart(pair):
    game, a, b = pair
    door = game.target(game.examples.objects[0])
    one, two = [game.attack(f"{a} then {b}")], [game.attack(a), game.attack(b)]
    assert sunderkit.hit(door, one, Random(3)) == sunderkit.hit(door, two, Random(3))
    assert sunderkit.time_to_break(door, one).mean == sunderkit.time_to_break(door, two).mean
    tuned = [sunderkit.tune(door, each, within=5, chance=50).points for each in (one, two)]
    assert tuned[0] == tuned[1]


def test_a_polearms_two_ends_against_a_door():
    attack = FIFTH.attack(" then ".join(PAIRS["5e"]))
    odds = sunderkit.assess(FIFTH.target("wooden door"), [attack], within=2)
    assert (odds.chance, odds.mean) == pytest.approx((0.670907288828, 2.268296247))


def test_an_attack_that_has_later_swings_repeats_and_joins_as_a_whole():
    both, last = FIFTH.attack("2x 5 then 7"), FIFTH.attack("9")
    assert both.repeated(2) == FIFTH.attack("2x 5 then 7 then 2x 5 then 7")
    assert last.followed_by([both, last]) == FIFTH.attack("9 then 2x 5 then 7 then 9")


def test_the_limit_on_swings_holds_over_the_whole():
    assert len(FIFTH.attack(f"{limits.SWINGS - 1}x 5 then 7").swings) == limits.SWINGS
    assert "number of swings" in str(refusal(FIFTH.attack, f"{limits.SWINGS}x 5 then 7"))
    assert "number of swings" in str(refusal(FIFTH.attack("5 then 7").repeated, 10**12))


@pytest.mark.parametrize("later", ["5 then 7", "5, every 2 rounds"])
def test_a_later_swing_has_no_then_or_span(later):
    with pytest.raises(SunderError, match="later swing"):
        replace(FIFTH.attack("5"), then=(FIFTH.attack(later),))


@pytest.mark.parametrize(
    "text",
    [
        "8d6+2d6 fire then 5",
        "5 then 2x 8d6+2d6 fire then 7, every 2 rounds",
        "8d6+2d6 fire then 20 + 4 cold",
        "5 then 3× 2d10",
        "5 then",
        "then 5 then then 7",
    ],
)
def test_a_refusal_in_any_piece_has_whole_offers_that_work(text):
    offers = refusal(FIFTH.act, text).offers
    assert offers
    for offer in offers:
        assert (
            len(FIFTH.attack(offer.text).then) == len([*filter(str.strip, text.split("then"))]) - 1
        )


@pytest.mark.parametrize("text", ["pick +7 then 2d6", "2d6 then force +5", "2d6 then repair 5"])
@pytest.mark.parametrize("read", [FIFTH.act, FIFTH.attack, FIFTH.way])
def test_a_way_in_or_a_repair_is_no_swing(read, text):
    assert "is no swing" in str(refusal(read, text))
