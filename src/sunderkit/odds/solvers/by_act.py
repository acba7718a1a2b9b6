"""Rounds to get through, by stepping from each act to the next. It suits any paces."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Any

import numpy as np

from sunderkit.odds.solvers.job import Job
from sunderkit.odds.solvers.states import StateTable, StateWindow, outcomes

# Once the chance of still standing is below this, the job is treated as over.
SURELY_THROUGH = 1e-15

# The most pairs of a state and an outcome, in one act, for which `StateTable` is used. Beyond that,
# `StateWindow` is quicker.
_TABLE_CELLS = 25_000
_PATIENCE = 1.5e8  # The effort given to finding a percentile that may never be reached.


def _sort_of_states(job: Job) -> type[StateTable] | type[StateWindow]:
    cells = job.rows * job.points * max(map(outcomes, job.moves))
    return StateTable if cells <= _TABLE_CELLS else StateWindow


def effort(job: Job, rounds: float) -> float:
    """Estimate the work of stepping through some rounds of a job."""
    if rounds == math.inf:
        return math.inf
    each = _sort_of_states(job).effort
    return rounds * sum(each(job, move, rounds) / span for move, _, span in job.regular)


def horizon(job: Job) -> int:
    """Return the most rounds that are worth stepping through, for a job that may never end."""
    return bisect_left(range(2**50), _PATIENCE, key=lambda rounds: effort(job, rounds))


class ByAct:
    """A solver that steps the chance of every state from one act to the next."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._states = _sort_of_states(job)(job)
        self._now: Any = self._states.start
        self._reached = 0
        self._rounds = [0]  # The round of each act so far.
        self._through = [0.0]  # The chance of being through after each of those acts.

    def mean(self) -> float:
        self._step_until(lambda: False)
        return float((np.diff(self._through) * self._rounds[1:]).sum())

    def has_mean_over(self, rounds: int) -> bool:
        self._step_until(lambda: self._reached * self._states.standing(self._now) > rounds)
        return not self._is_over() or self.mean() > rounds

    def reached(self, rounds: int) -> float:
        """Return the chance within `rounds`, or as far as it has stepped if that is less."""
        return self._through[bisect_right(self._rounds, rounds) - 1]

    def chance(self, rounds: int) -> float:
        self._step_until(lambda: self._reached >= rounds)
        return self.reached(rounds)

    def rounds_for(self, chance: float, most: float) -> int | None:
        """Return the fewest rounds that reach a chance, or None if that is over `most`."""
        self._step_until(lambda: self._through[-1] >= chance or self._reached >= most)
        if self._through[-1] < chance and not self._is_over():
            return None
        rounds = self._rounds[bisect_left(self._through, min(chance, self._through[-1]))]
        return rounds if rounds <= most else None

    def _is_over(self) -> bool:
        """Whether the chance of still standing is too small to count."""
        return self._states.standing(self._now) < SURELY_THROUGH

    def _step_until(self, is_enough: Callable[[], bool]) -> None:
        batches = self._job.batches(self._reached)
        while not is_enough() and not self._is_over():
            batch = next(batches)
            self._now, through = self._states.after(self._now, batch.moves)
            self._rounds += batch.rounds
            self._through += through
            self._reached = batch.end
