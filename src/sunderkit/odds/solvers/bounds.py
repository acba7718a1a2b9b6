"""What can be proved of a job without working it out, for when that would take too long."""

import math
from typing import NamedTuple

import numpy as np

from sunderkit.dice.convolution import Weights
from sunderkit.effort import spend
from sunderkit.odds.solvers.job import Harming, Job, Trying

# The values of t that are tried in Chernoff's bound, P(X >= a) <= E[exp(t * X)] / exp(t * a). Each
# gives a true bound, and the least of those is kept.
_TILTS = np.geomspace(1e-4, 30, 120)


class _Climb(NamedTuple):
    """The damage, less repairs, that it takes to get past one layer."""

    from_here: int
    from_whole: int


def most_chance(job: Job, rounds: int) -> float:
    """Return an upper bound on the chance of being through within some rounds.

    A layer falls only if the damage exceeds the repairs by the layer's points, counting from the
    start or from some time when the layer was whole. Chernoff's bound holds for each such starting
    time, whatever came before it. So the bounds are added over the starting times, and multiplied
    over the layers.
    """
    if not (climbs := _climbs(job)):
        return 1.0
    growth = _most_growth(job, rounds)
    swings = sum(
        1 + (rounds / span if span else 0) for m, _, span in job.turns if isinstance(m, Harming)
    )
    log_chance = 0.0
    for from_here, from_whole in climbs:
        starts = np.logaddexp(-_TILTS * from_here, math.log(1 + swings) - _TILTS * from_whole)
        log_chance += min(0.0, float((growth + starts).min()))
    return math.exp(log_chance)


def _climbs(job: Job) -> list[_Climb]:
    """List each layer's `_Climb`. Stop at the points left at which a way in may succeed."""
    ways = [move for move in job.moves if isinstance(move, Trying)]
    open_at = max(
        (mark for way in ways for mark, c in zip(way.marks, way.chances, strict=True) if c),
        default=0,
    )
    climbs = []
    for floor, top in reversed([*zip(job.tops, job.tops[1:], strict=False)]):
        goal = max(floor, open_at)
        if goal < (start := min(top, job.remaining)):
            climbs.append(_Climb(start - goal, top - goal))
    # When points carry over, one swing may take points from two layers. It must not be counted for
    # both, so only the largest climb is used.
    if len(job.floors) < len(job.tops):
        return sorted(climbs)[-1:]
    return climbs


def _most_growth(job: Job, rounds: int) -> Weights:
    """For each tilt t, bound log E[exp(t * (damage - repairs))] over any run of acts."""
    a_round, uneven = np.zeros(len(_TILTS)), np.zeros(len(_TILTS))
    for move, first, span in job.turns:
        if isinstance(move, Trying):
            continue
        is_damage, held = isinstance(move, Harming), np.flatnonzero(move.points.weights)
        spend(50_000 + 20 * len(_TILTS) * len(held))
        terms = np.outer(_TILTS, move.points.totals[held] * (1 if is_damage else -1))
        an_act = np.logaddexp.reduce(terms + np.log(move.points.weights[held]), axis=1)
        # A run of acts need not line up with the paces. At worst it has one extra swing from each
        # attacker, and misses the repairs that have not yet come due.
        if is_damage:
            uneven += an_act
        elif span:
            uneven -= an_act * max(1, first / span)
        if span:
            a_round += an_act / span
    growth: Weights = uneven + rounds * a_round.clip(0)
    return growth


def least_median(job: Job) -> float:
    """Return a lower bound on the median rounds, by Markov's inequality with no repairs."""
    at_once = a_round = 0.0
    for move, _, span in job.turns:
        if isinstance(move, Trying):
            share = max(move.chances)
        else:
            share = move.points.mean / job.remaining if isinstance(move, Harming) else 0
        at_once += share
        a_round += share / span if span else 0
    return max(0, 0.5 - at_once) / a_round if a_round else 0
