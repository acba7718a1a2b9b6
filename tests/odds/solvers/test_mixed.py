"""Odds with unlike paces, ways in and repairs, against plain stepping."""

import math
from collections import defaultdict
from itertools import accumulate
from random import Random

import pytest

import sunderkit
from sunderkit import SunderError, time_to_break
from sunderkit.dice import Expression, parse
from sunderkit.dice.distribution import distribution
from sunderkit.odds.solvers import by_act
from sunderkit.odds.solvers.bounds import least_median, most_chance
from sunderkit.odds.solvers.by_act import ByAct
from sunderkit.odds.solvers.by_layer import ByLayer
from sunderkit.odds.solvers.by_period import ByPeriod
from sunderkit.odds.solvers.extremes import extreme
from sunderkit.odds.solvers.job import Harming, Job, Mending, Trying, Turn

ALACRITY = sunderkit.game("alacrity")
EPIC_PATH = sunderkit.game("epic-path")
PF1 = sunderkit.game("pf1")
WALL = "castle curtain wall with buttresses, 20 ft thick"
ROUNDS = 60


def stepped(job, successes, rounds):
    """After each round: the chance that it is through, and whether it can still stand."""
    states, through = {(successes, job.remaining): 1.0}, 0.0
    for now in range(1, rounds + 1):
        for move, first, span in job.turns:
            if now != first and not (span and now > first and (now - first) % span == 0):
                continue
            after = defaultdict(float)
            for (won, left), chance in states.items():
                for state, likelihood in results(job, move, won, left):
                    if likelihood and state[1]:
                        after[state] += chance * likelihood
                    else:
                        through += chance * likelihood
            states = after
        yield through, bool(states)


def results(job, move, won, left):
    if isinstance(move, Trying):
        chance = next(c for mark, c in zip(move.marks, move.chances, strict=True) if left <= mark)
        return [((won, left), 1 - chance), ((won + 1, left * (won + 1 < move.needed)), chance)]
    rolls = zip(move.points.totals.tolist(), move.points.weights.tolist(), strict=True)
    if isinstance(move, Harming):
        floor = max(each for each in job.floors if each < left)
        return [((won, max(left - points, floor)), chance) for points, chance in rolls]
    top = min(each for each in job.tops if each >= left)
    return [((won, min(left + points, top)), chance) for points, chance in rolls]


def random_job(rng):
    tops = [0, *accumulate(rng.randint(1, 9) for _ in range(rng.randint(1, 3)))]

    def dice():
        return distribution(parse(rng.choice(["1", "3", "1d2-1", "1d3", "1d4-1", "2*1d3", "1d8"])))

    def way():
        chances = sorted(rng.choices([0, 0.1, 0.5, 1], k=2), reverse=True)
        return Trying((tops[-1] // 2, tops[-1]), tuple(chances), rng.choice([1, 2, 3]))

    moves = [Harming(dice()) for _ in range(rng.randint(1, 2))]
    moves += [Mending(dice()) for _ in range(rng.choice([0, 1, 1, 2]))]
    moves += [way() for _ in range(rng.choice([0, 0, 1, 2]))]
    turns = [Turn(move, rng.randint(1, 5), rng.randint(1, 4)) for move in moves]
    turns += [Turn(moves[0], 1, 0)] * rng.randint(0, 1) + turns[:1] * rng.randint(0, 2)
    rng.shuffle(turns)
    floors = rng.choice([tops, tops, [0, tops[-1]]])
    successes = rng.randint(0, 1)
    return Job(turns, tops, floors, rng.randint(1, tops[-1]), successes), successes


def job_that_gets_harder(rng):
    """Its way is easier on the lower half of each layer than on the whole of the next."""
    size = rng.randint(2, 9)
    tops = [size * layer for layer in range(rng.randint(3, 5))]
    marks = tuple(mark for top in tops[1:] for mark in (top - size + size // 2, top))
    chances = rng.choice([(0.1, 0), (1, 0), (1, 0.5), (0.5, 0.1)]) * (len(tops) - 1)
    damage = rng.choice(["3", "1d3", "1d8", "4*1d2", "1d4+4", "9*1d2-9"])
    moves = [Trying(marks, chances, rng.choice([1, 1, 2])), Harming(distribution(parse(damage)))]
    moves += [Mending(distribution(parse(rng.choice(["1", "1d4-1", "9"]))))] * rng.randint(0, 1)
    turns = [Turn(move, rng.randint(1, 3), rng.randint(1, 3)) for move in moves]
    rng.shuffle(turns)
    floors = rng.choice([tops, tops, [0, tops[-1]]])
    return Job(turns, tops, floors, rng.randint(1, tops[-1]), 0), 0


def job_against_repairs(rng):
    """Its repairs about keep up with the damage, through several layers."""
    tops = [0, *accumulate(rng.randint(1, 9) for _ in range(rng.randint(2, 4)))]
    dice = [distribution(parse(rng.choice(["1d4", "1d6-1", "2*1d3", "1d8"]))) for _ in range(2)]
    moves = [
        Harming(dice[0]),
        Mending(distribution(parse("1d4"))),
        *[Harming(dice[1])] * rng.randint(0, 1),
    ]
    turns = [Turn(move, rng.randint(1, 4), rng.randint(1, 2)) for move in moves]
    turns += [Turn(moves[0], 1, 0)] * rng.randint(0, 1)
    rng.shuffle(turns)
    return Job(turns, tops, tops, rng.randint(tops[1] + 1, tops[-1]), 0), 0


@pytest.mark.parametrize("make_job", [random_job, job_that_gets_harder, job_against_repairs])
@pytest.mark.parametrize("seed", range(80))
def test_each_solver_agrees_with_plain_stepping(seed, make_job, monkeypatch):
    job, successes = make_job(Random(seed))
    chances, stands = zip(*stepped(job, successes, ROUNDS), strict=True)
    solvers = [ByPeriod(job), ByAct(job)]
    if make_job is job_against_repairs:
        solvers.append(ByLayer(job))
        assert solvers[-1].mean() == pytest.approx(solvers[0].mean(), rel=1e-9)
    monkeypatch.setattr(by_act, "_TABLE_CELLS", 0)
    for solver in (*solvers, ByAct(job)):
        found = [solver.chance(rounds) for rounds in range(1, ROUNDS + 1)]
        assert found == pytest.approx(chances, abs=1e-13)
        for wanted in (0.051, 0.501, 0.951):
            least = next((n for n, chance in enumerate(chances, 1) if chance >= wanted), None)
            assert solver.rounds_for(wanted, ROUNDS) == least
        if chances[-1] > 1 - 1e-13:
            assert solver.mean() == pytest.approx(1 + sum(1 - c for c in chances), rel=1e-10)
    for best, reached in ((True, [c > 0 for c in chances]), (False, [not s for s in stands])):
        falls = extreme(job, best=best).falls or math.inf
        assert reached == [rounds >= falls for rounds in range(1, ROUNDS + 1)]
    for rounds in (1, 2, 7, ROUNDS):
        least = ByPeriod(job).reached(rounds)
        assert least - 1e-12 <= chances[rounds - 1] <= most_chance(job, rounds) + 1e-12
    assert all(chance < 0.5 for n, chance in enumerate(chances, 1) if n < least_median(job))


@pytest.mark.parametrize("seed", range(40))
def test_the_best_rolls_skip_ahead_to_the_right_round(seed):
    rng = Random(seed)

    def turn(sort, most):
        points = distribution(Expression(constant=rng.randint(1, most)))
        return Turn(sort(points), rng.randint(1, 4), rng.randint(1, 4))

    way = Turn(Trying((rng.randint(1, 60), 160), (1, 0), 2), 1, 5)
    turns = [turn(Harming, 6), turn(Mending, 7), turn(Harming, 3), *[way] * rng.randint(0, 1)]
    job = Job(turns, [0, 70, 160], rng.choice([[0, 70, 160], [0, 160]]), rng.randint(1, 160), 0)
    falls = next((n for n, (through, _) in enumerate(stepped(job, 0, 2500), 1) if through), None)
    assert extreme(job, best=True).falls == falls


def test_squaring_agrees_with_stepping_over_many_tiles():
    turns = [
        Turn(Harming(distribution(parse("1d90-1"))), 2, 3),
        Turn(Mending(distribution(parse("2d6"))), 1, 2),
    ]
    job = Job([*turns, Turn(Trying((100, 200), (0.2, 0), 2), 1, 5)], [0, 200], [0, 200], 190, 0)
    squared, stepwise = ByPeriod(job), ByAct(job)
    assert squared.mean() == pytest.approx(stepwise.mean(), rel=1e-11)
    assert squared.chance(19) == pytest.approx(stepwise.chance(19), rel=1e-11)


def odds_of(game, phrase, *acts, **options):
    return time_to_break(game.target(phrase), map(game.act, acts), **options)


def test_one_pace_for_all_is_the_same_job_on_a_slower_clock():
    plain = odds_of(EPIC_PATH, WALL, "3x +60 siege")
    paced = odds_of(EPIC_PATH, WALL, "3x +60 siege, every 30min", due=[7])
    stepwise = odds_of(
        EPIC_PATH, WALL, "3x +60 siege, every 30min", "repair 1, every 600d", due=[7, 10**7]
    )
    for time in (paced, stepwise):
        assert time.mean == pytest.approx(7 + 300 * (plain.mean - 1))
        assert time.fastest == 7 + 300 * (plain.fastest - 1)
        assert time.percentile(95) == 7 + 300 * (plain.percentile(95) - 1)
        assert time.within(7 + 300 * 110 - 1) == pytest.approx(plain.within(110))


def test_those_still_to_swing_keep_their_place_among_those_who_are_due():
    acts = ["9", "repair 5, every 2 rounds", "8"]  # Less Soak 5, these take 4 and 3.
    ask = {"remaining": 3, "due": [1, 1, 1]}
    door = "strong wooden door"
    assert odds_of(ALACRITY, door, *acts, **ask).fastest == 1
    assert odds_of(ALACRITY, door, *acts, **ask, still_to_swing=[ALACRITY.act("8")]).fastest == 2
    assert odds_of(ALACRITY, door, *acts, **ask, still_to_swing=[]).fastest == 3


def test_successes_are_shared_and_those_so_far_count():
    lock = sunderkit.game("5e"), "chest, pick dc 15, 3 successes"
    assert odds_of(*lock, "pick +4", "pick +4").within(2) == pytest.approx(5 / 16)
    assert odds_of(*lock, "pick +4", successes=2).mean == pytest.approx(2)


def test_a_way_that_works_only_on_a_broken_door_needs_the_damage():
    door = "strong wooden door, break dc 21"
    assert not odds_of(PF1, door, "force +0").possible
    assert odds_of(PF1, door, "force +0", remaining=5).mean == pytest.approx(10)
    both = odds_of(PF1, door, "11 slashing", "force +0")
    assert (both.within(1), both.within(2), both.within(4)) == (0, pytest.approx(0.1), 1)


def test_repairs_stop_at_the_standing_layer_even_when_points_carry_over():
    wall = EPIC_PATH.target("natural stone, durability 10, 15 ft thick")
    carrying = wall.under((("carry-over", True),))
    party = [*map(EPIC_PATH.act, ("12 points, every 2 rounds", "repair 9, every 3 rounds"))]
    assert time_to_break(wall, party, remaining=22).mean == 6  # 22, 20, 20, 10, 0.
    assert time_to_break(carrying, party, remaining=22).mean == 4  # 22, 10, 10 (not 19), 0.


def test_rare_hits_keep_an_accurate_mean():
    wall = "wall, soak 79, si 3"
    time = odds_of(ALACRITY, wall, "8d10, every 2 rounds", "8d10, every 3 rounds")
    assert time.mean == pytest.approx(3e8 * 6 / 5, rel=1e-7)


@pytest.mark.parametrize("wall", [WALL, "natural stone, dc 70, 100 ft thick"])
@pytest.mark.parametrize("spans", [(100, 300, 600), (71, 113, 599)])
def test_a_hopeless_siege_has_a_chance_and_no_mean(wall, spans):
    acts = zip(("+60 siege", "+60 siege", "repair 20"), spans, strict=True)
    time = odds_of(EPIC_PATH, wall, *(f"{act}, every {span} rounds" for act, span in acts))
    assert (time.possible, time.outrun, time.mean, time.percentile(50)) == (True, True, None, None)
    assert 0 < time.within(30 * 14_400) < 1e-9
    assert not time.over_budget


def test_repairs_that_beat_the_best_rolls_make_it_impossible_whatever_the_period():
    acts = [f"+60 siege, every {rounds} rounds" for rounds in (1009, 1013, 1019, 1021)]
    time = odds_of(EPIC_PATH, WALL, *acts, "repair 20, every 997 rounds")
    assert (time.possible, time.outrun, time.within(10**7)) == (False, True, 0)


def test_a_million_points_at_unlike_paces_are_past_the_budget(sunder):
    wall = "natural stone, durability 10000, 500 ft thick"
    asked = f'odds -r epic-path "{wall}" "+35 sunder" "+35 sunder, every 2 rounds" --within 9000000'
    sunder.expect(asked, {"possible": True, "outrun": False, "mean": None, "chance": None})
    assert "too long" in sunder.prose(asked)


@pytest.mark.parametrize("bad", [{"due": [1]}, {"due": [0, 1]}, {"successes": -1}])
def test_a_job_under_way_is_checked(bad):
    with pytest.raises(SunderError):
        odds_of(ALACRITY, "strong wooden door", "2d10", "pick 30%", **bad)
