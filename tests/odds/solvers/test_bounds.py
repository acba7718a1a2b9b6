"""Long jobs against repairs: what is exact, and what is said when the work runs out."""

import numpy as np
import pytest

from sunderkit import LimitError, assess, compare, game, time_to_break, tune
from sunderkit.effort import Budget
from sunderkit.odds import wording
from sunderkit.odds.result import Bounds
from sunderkit.odds.solvers import mixed
from sunderkit.scenes import Add, Deadline, SetAttacker, outlook
from sunderkit.views.odds import odds_view

FIFTH = game("5e")
EVEN = ("1d6", "repair 1d6")


def odds(phrase, *acts, **options):
    return assess(FIFTH.target(phrase), map(FIFTH.act, acts), **options)


def said(found):
    return " ".join([wording.headline(found), *wording.details(found)])


def plain_chance(sections, points, rounds):
    """Of 2d6 against repairs of 2d6, with a row for each section and a column for each point."""
    dice = np.convolve(np.ones(6), np.ones(6)) / 36
    damage, repair = np.zeros((2, points + 1, points + 1))
    for left in range(1, points + 1):
        for total, chance in enumerate(dice, 2):
            damage[left, max(0, left - total)] += chance
            repair[left, min(points, left + total)] += chance
    standing = np.zeros((sections, points + 1))
    standing[0, points] = 1
    for _ in range(rounds):
        standing = standing @ damage
        standing[1:, points] += standing[:-1, 0]
        standing = standing @ repair
    return 1 - standing.sum()


def test_a_wall_of_many_sections_has_its_chance():
    found = odds("stone wall, 6 sections", "2d6", "repair 2d6", within="1d")
    assert found.chance == pytest.approx(plain_chance(6, 180, 14_400), abs=1e-9)
    for sections, within in ((6, "3d"), (40, "30d")):
        found = odds(f"stone wall, {sections} sections", "2d6", "repair 2d6", within=within)
        assert (found.verdict, found.time.over_budget) == ("roll", False)
        assert found.chance > 0.98
        assert "luck" not in said(found)


def test_one_large_layer_has_its_chance():
    found = odds("door, hp 999", *EVEN, within=100_000)
    assert (found.verdict, found.chance) == ("roll", pytest.approx(0.38268, abs=1e-5))


@pytest.mark.parametrize("units", [0, 1e6, 3e6, 5e6, 1e7])
@pytest.mark.parametrize("acts", [EVEN, ("1d6, every 71 rounds", "repair 1d6, every 73 rounds")])
def test_running_out_of_work_gives_true_bounds_and_never_a_failure(acts, units):
    exact = odds("door, hp 120", *acts, within=200_000)
    found = odds("door, hp 120", *acts, within=200_000, budget=Budget(units))
    assert (found.verdict, found.time.outrun) == ("roll", False)
    assert found.bounds.least - 1e-12 <= exact.chance <= found.bounds.most + 1e-12
    with_no_limit = odds("door, hp 120", *acts, budget=Budget(units))
    assert with_no_limit.verdict == odds("door, hp 120", *acts).verdict


def test_the_bound_that_was_reached_is_given():
    found = odds("door, hp 1400", *EVEN, within=10**7, remaining=10, budget=Budget(1e8))
    view = odds_view(found)
    assert (view.chance, view.settled, view.over_budget) == (None, True, True)
    assert 0.9 < view.chance_at_least < view.chance_at_most
    assert view.summary.startswith("Roll it: at least 9")


def test_a_verdict_that_no_bound_settles_says_so():
    found = odds("door, hp 5000", *EVEN, within=10**6, budget=Budget(1e7))
    assert (found.verdict, found.is_settled) == ("roll", False)
    assert "could not be worked out" in said(found)
    assert "luck" not in said(found)


def test_repairs_that_plainly_win_need_no_solver():
    found = odds("door, hp 5000", "1d6", "repair 1d8", within=10**6, budget=Budget(0))
    assert (found.reasons, found.is_settled, found.chance) == (("outrun",), True, None)
    assert "<0.1%" in wording.headline(found)


def test_an_object_that_is_all_but_through_is_not_said_to_need_luck():
    found = odds("door, hp 90", "1d6", "repair 1d8", remaining=2)
    assert (found.verdict, found.time.outrun, found.median) == ("roll", True, 1)
    assert "luck" not in said(found)


@pytest.mark.parametrize(
    ("least", "most", "words"),
    [
        (0.9899, 1, "at least 98%"),
        (0.0567, 1, "at least 5.6%"),
        (0.9995, 1, ">99.9%"),
        (0, 0.031, "at most 4%"),
        (0, 1e-9, "<0.1%"),
        (0.0001, 1, ""),
    ],
)
def test_bounds_are_rounded_outwards(least, most, words):
    assert wording.known_chance(Bounds(least, most)) == words


@pytest.fixture
def little_work(monkeypatch):
    monkeypatch.setattr(mixed, "_MOST_WORK", 3e7)


def test_a_comparison_does_not_rank_what_it_has_not_worked_out(little_work):
    party = [*map(FIFTH.act, EVEN)]
    routes = compare(map(FIFTH.target, ("door, hp 4000", "door, hp 20")), party)
    assert wording.quickest(routes, routes[0]).startswith("Quickest of those worked out")
    assert "could not be worked out" in wording.quickest(routes[1:], routes[1])
    assert wording.verdict_word(routes[1]) == "roll (unsure)"


def test_tuning_refuses_rather_than_guess(little_work):
    with pytest.raises(LimitError, match="shorter time limit"):
        tune(FIFTH.target("door"), map(FIFTH.act, EVEN), within=10**7, chance=50)


def test_a_card_agrees_with_itself(store):
    crew = [SetAttacker("Bron", "2d6", on="W"), SetAttacker("Mason", "repair 2d6", on="W")]
    actions = [Add("stone wall, 6 sections", "W"), *crew, Deadline("2d")]
    scene = store.new("Siege", "5e", actions=actions)
    card = outlook(scene, scene.object("W"))
    assert card.summary.startswith("98% to fall by the deadline. Even odds within")
    assert (card.outrun, card.chance_at_least) == (False, card.chance)


def test_a_way_that_repairs_will_shut_has_no_mean():
    pathfinder = game("pf1")
    door = pathfinder.target("strong wooden door, break dc 21")
    time = time_to_break(door, map(pathfinder.act, ("force +0", "repair 5")), remaining=5)
    assert (time.mean, time.over_budget) == (None, False)
    assert time.within(50) == pytest.approx(1 - 0.9**2)
