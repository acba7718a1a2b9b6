"""The quickest and slowest end of a job in which a way gets harder as a layer falls.

A way may work on a broken section and not on the whole one behind it. A high roll can then be the
worse one, so every state that some rolls can reach is followed. A set of points left is held in
the bits of an integer.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sunderkit.dice.distribution import Distribution
from sunderkit.effort import spend
from sunderkit.odds.solvers.job import Harming, Job, Mending, Move, Trying

_MOST_WORK = 3e8
_STEP = 1_500  # The effort of moving a small set by one run of totals.


class Extreme(NamedTuple):
    """How a job ends on the best rolls, or on the worst."""

    falls: int | None  # The round in which the target falls, if that was found.
    stands: float  # The rounds that the target is known to stand.


NEVER = Extreme(None, math.inf)

# For each count of successes, and whether the target is jammed: the set of possible points left.
States = dict[tuple[int, bool], int]


class Reachable:
    """Follows every state that rolls can reach, until one is through (`best`) or all are."""

    def __init__(self, job: Job, *, best: bool) -> None:
        self._job = job
        self._best = best
        self._runs = {m: _runs(m.points) for m in job.moves if not isinstance(m, Trying)}
        self._states: States = {(job.successes, False): 1 << job.remaining}
        self._work = 0.0

    def finish(self) -> Extreme:
        job = self._job
        after, until = 0, job.lead
        seen = set()
        while not (ended := self._follow(after, until)):
            if (states := frozenset(self._states.items())) in seen:
                return NEVER
            seen.add(states)
            after, until = until, until + job.period
        return ended

    def _follow(self, after: int, until: int) -> Extreme | None:
        """Make the acts of some rounds, and return how the job ends if that is settled."""
        for batch in self._job.batches(after, until):
            for round_, move in zip(batch.rounds, batch.moves, strict=True):
                if self._work > _MOST_WORK:
                    return Extreme(None, round_ - 1)
                can_end = self._act(move)
                if can_end and (self._best or not self._states):
                    return Extreme(round_, round_ - 1)
        return None

    def _act(self, move: Move) -> bool:
        """Make one act, keep the states that still stand, and say if any got through."""
        after: States = defaultdict(int)
        for tally, points in self._states.items():
            if isinstance(move, Trying):
                for next_tally, left in self._tried(move, *tally, points):
                    after[next_tally] |= left
            else:
                after[tally] |= self._moved(move, points)
        self._states = {tally: left & ~1 for tally, left in after.items() if left > 1}
        return any(left & 1 for left in after.values())

    def _moved(self, move: Harming | Mending, points: int) -> int:
        """Return the set of points left after a swing or repair, which stays in its layer."""
        is_damage, runs = isinstance(move, Harming), self._runs[move]
        after = 0
        for floor, top, part in _parts(self._job.floors if is_damage else self._job.tops, points):
            self._spend(len(runs), points)
            size, moved = top - floor, 0
            for least, most in runs:
                spread = _spread(part >> floor, min(most, size) - min(least, size))
                # Damage would shift the bits down and lose those below 0. So it is worked out
                # `size` bits too high, and shifted back below.
                moved |= spread << (size - min(most, size) if is_damage else min(least, size))
            if is_damage:
                moved = moved >> size | bool(moved & _up_to(size))
            else:
                moved = moved & _up_to(size) | bool(moved >> size) << size
            after |= moved << floor
        return after

    def _tried(
        self, way: Trying, successes: int, jammed: bool, points: int
    ) -> Iterator[tuple[tuple[int, bool], int]]:
        """Yield each (successes, jammed) that a try can lead to, with its set of points."""
        for _, top, part in _parts((0, *way.marks), points):
            self._spend(2, points)
            success, twice, jams = way.at(top, jammed=jammed)
            for won, can_happen in ((1, success > twice), (2, twice > 0)):
                if can_happen:
                    yield (successes + won, jammed), 1 if successes + won >= way.needed else part
            if jams:
                yield (successes, True), part
            if success + jams < 1:
                yield (successes, jammed), part

    def _spend(self, steps: int, points: int) -> None:
        work = (steps + 2) * (_STEP + points.bit_length() / 8)
        self._work += work
        spend(work)


def _runs(points: Distribution) -> list[tuple[int, int]]:
    """The least and the most of each unbroken run of totals that can be rolled."""
    totals = np.union1d(points.totals[points.weights > 0], [points.least, points.most])
    runs = np.split(totals, np.flatnonzero(np.diff(totals) > 1) + 1)
    return [(int(run[0]), int(run[-1])) for run in runs]


def _up_to(highest: int) -> int:
    """Return the set of every number from 0 to `highest`, as bits."""
    return (2 << highest) - 1


def _spread(numbers: int, most: int) -> int:
    """The set of each of the numbers plus anything from 0 to `most`."""
    covered = 0
    while covered < most:
        step = min(covered + 1, most - covered)
        numbers |= numbers << step
        covered += step
    return numbers


def _parts(edges: Sequence[int], points: int) -> Iterator[tuple[int, int, int]]:
    """Split a set of points at the edges, and yield each part's floor, top and points."""
    while points:
        at = bisect_left(edges, points.bit_length() - 1)
        lower = points & _up_to(edges[at - 1])
        yield edges[at - 1], edges[at], points ^ lower
        points = lower
