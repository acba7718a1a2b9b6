"""Time to break, against plain stepping in icepool's exact fractions."""

import math
from collections import defaultdict
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

import sunderkit
from sunderkit import LimitError, SunderError, assess, time_to_break, tune
from sunderkit.odds import comparing

ALACRITY = sunderkit.game("alacrity")
EPIC_PATH = sunderkit.game("epic-path")


def check(bonus, dc):
    def points(natural):
        total = natural + bonus + (5 if natural == 20 else 0)
        return 0 if natural == 1 or total < dc else 1 + (total - dc) // 5

    return d(20).map(points)


def stepped(layers, swings, first_round, number=Fraction):
    """The chance that all has fallen after round 1, 2, 3..."""
    states = {tuple(layers): number(1)}
    this_round = first_round
    while True:
        for swing in this_round:
            after = defaultdict(number)
            outcomes = [(points, number(swing.probability(points))) for points in swing.outcomes()]
            for (top, *under), chance in states.items():
                for points, likelihood in outcomes:
                    left = (top - points, *under) if points < top else tuple(under)
                    if left:
                        after[left] += chance * likelihood
            states = after
        yield 1 - sum(states.values())
        this_round = swings


def assert_agrees(time, chances):
    by_round = []
    for chance in chances:
        by_round.append(chance)
        if 1 - chance < 1e-13:
            break
    for rounds, chance in enumerate(by_round, 1):
        assert time.within(rounds) == pytest.approx(float(chance), abs=1e-12)
        assert (time.within(rounds) == 0) == (rounds < time.fastest)
    assert time.mean == pytest.approx(1 + float(sum(1 - chance for chance in by_round)), rel=1e-10)
    for percent in (5, 50, 95):
        least = next(n for n, c in enumerate(by_round, 1) if c >= percent / 100 - 1e-12)
        assert time.percentile(percent) == least


def test_one_layer_matches_icepools_mean_time_to_sum():
    time = time_to_break(EPIC_PATH.target("palisade"), [EPIC_PATH.attack("+18")])
    assert time.mean == pytest.approx(float(check(18, 30).mean_time_to_sum(40)), rel=1e-12)


def test_layers_and_unlike_attackers_match_exact_fractions():
    wall = EPIC_PATH.target("wall, dc 20, durability 4, 12 ft thick")
    swings = [check(25, 20), check(9, 20)]
    time = time_to_break(wall, [EPIC_PATH.attack("+25"), EPIC_PATH.attack("+9")])
    assert_agrees(time, stepped((4, 4, 2), swings, swings))


@settings(max_examples=60)
@given(
    durability=st.integers(1, 8),
    feet=st.integers(1, 22),
    party=st.lists(st.tuples(st.integers(8, 40), st.booleans()), min_size=1, max_size=4),
    data=st.data(),
)
def test_any_job_under_way_matches_plain_stepping(durability, feet, party, data):
    wall = EPIC_PATH.build("wall", dc=20, durability=durability, thickness=feet)
    remaining = data.draw(st.integers(1, wall.points))
    waiting = [bonus for bonus, still_to_swing in party if still_to_swing]
    time = time_to_break(
        wall,
        [EPIC_PATH.attack(f"+{bonus}") for bonus, _ in party],
        remaining=remaining,
        still_to_swing=[EPIC_PATH.attack(f"+{bonus}") for bonus in waiting],
    )
    swings = [check(bonus, 20) for bonus, _ in party]
    first_round = [check(bonus, 20) for bonus in waiting]
    assert_agrees(time, stepped(wall.standing(remaining), swings, first_round, float))


@pytest.mark.parametrize("dice", [4, 8, 12])
def test_rare_hits_do_not_drift(dice):
    vault = ALACRITY.build("vault", soak=dice * 10 - 1, si=1)
    time = time_to_break(vault, [ALACRITY.attack(f"{dice}d10")])
    log_miss = math.log1p(-(10.0**-dice))
    assert time.mean == pytest.approx(10.0**dice, rel=1e-12)
    assert time.percentile(50) == pytest.approx(math.log(0.5) / log_miss, abs=2)
    assert time.within(10**7) == pytest.approx(-math.expm1(10**7 * log_miss), abs=1e-13)


def test_rarer_than_once_in_a_million_million_is_never():
    vault = ALACRITY.build("vault", soak=129, si=1)
    assert assess(vault, [ALACRITY.attack("13d10")]).reasons == ("never",)


def test_single_points_take_as_long_in_layers_as_in_one():
    swing = [ALACRITY.attack("1, 3% to hit")]
    layered = time_to_break(ALACRITY.build("post", soak=0, si=150, sections=20), swing)
    single = time_to_break(ALACRITY.build("post", soak=0, si=3000), swing)
    assert layered.mean == pytest.approx(100_000, rel=1e-12)
    assert layered.percentile(95) == single.percentile(95)
    assert layered.within(101_000) == pytest.approx(single.within(101_000), abs=1e-11)


def test_a_chance_of_exactly_half_is_the_median():
    post = ALACRITY.build("post", soak=0, si=1, sections=2)
    assert time_to_break(post, [ALACRITY.attack("1, 50% to hit")]).percentile(50) == 3


def test_only_a_certainty_is_one_and_only_an_impossibility_zero():
    time = time_to_break(ALACRITY.build("post", soak=0, si=10_000), [ALACRITY.attack("1d100")])
    assert time.within(99) == 0
    assert 0 < time.within(100) < 1e-12
    assert 1 - 1e-12 < time.within(9_999) < 1
    assert time.within(10_000) == 1


@given(st.integers(1, 30), st.integers(0, 12), st.integers(1, 3), st.integers(1, 12))
def test_a_tougher_object_never_falls_sooner(si, soak, sections, rounds):
    figures = {"si": si, "soak": soak, "sections": sections}
    party = [ALACRITY.attack("2d10"), ALACRITY.attack("1d8+6, 70% to hit")]
    weaker = time_to_break(ALACRITY.build("post", **figures), party)
    for key, value in figures.items():
        tougher = time_to_break(ALACRITY.build("post", **figures | {key: value + 1}), party)
        assert tougher.mean >= weaker.mean - 1e-9
        assert tougher.within(rounds) <= weaker.within(rounds) + 1e-12


def test_work_past_the_budget_leaves_the_mean_and_gives_the_reason(sunder):
    job = '-r alacrity "vault, soak 79, si 100, 100 sections" 8d10 --within 1000000'
    sunder.expect(f"odds {job}", {"mean": 1e12, "median": None, "p95": None, "chance": None})
    assert "Too many layers" in sunder(f"odds {job}")
    assert "Too many layers" in sunder.refusal(f"tune {job} --chance 50")


def test_the_thickest_catalogue_wall_is_inside_the_budget():
    wall = EPIC_PATH.target("titanic natural stone, 500 ft thick")
    party = [EPIC_PATH.attack(f"+{57 + n % 8} sunder") for n in range(20)]
    odds = assess(wall, party, within=10_000_000)
    assert odds.mean > 8_000
    assert odds.median == pytest.approx(odds.mean, abs=2)
    assert odds.chance == pytest.approx(1)


@given(st.integers(1, 3), st.integers(1, 30), st.integers(1, 100))
def test_tune_gives_the_most_points_that_meet_the_chance(sections, rounds, percent):
    party = [ALACRITY.attack("2d6+3")]

    def chance(si):
        post = ALACRITY.build("post", soak=4, si=si, sections=sections)
        return time_to_break(post, party).within(rounds)

    post = ALACRITY.build("post", soak=4, si=1, sections=sections)
    points = tune(post, party, within=rounds, chance=percent).points or 0
    assert chance(points + 1) < percent / 100
    assert points == 0 or chance(points) >= percent / 100 - 1e-12


def test_the_library_refuses_what_the_command_line_would():
    door, swing = ALACRITY.target("strong wooden door"), ALACRITY.attack("11x 2d10")
    with pytest.raises(LimitError, match="22 swings"):
        time_to_break(door, [swing, swing])
    with pytest.raises(SunderError, match="one game"):
        time_to_break(door, [EPIC_PATH.attack("+15")])
    with pytest.raises(SunderError, match="no attack"):
        time_to_break(door, [])
    with pytest.raises(SunderError, match="percentile"):
        time_to_break(door, [swing]).percentile(0)


def test_a_comparison_past_its_budget_is_refused(monkeypatch):
    monkeypatch.setattr(comparing, "_BUDGET", 1e7)
    assert comparing.compare(ALACRITY.catalogue(), [ALACRITY.attack("2d10")])
    with pytest.raises(LimitError, match="Name fewer"):
        comparing.compare(ALACRITY.catalogue(), [ALACRITY.attack("99d100 fire + 99d100 cold")])
