"""The time to break with unlike paces, ways in or repairs."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from sunderkit import limits
from sunderkit.effort import Budget
from sunderkit.model.acts import RepairWork
from sunderkit.model.ways import Check, Way
from sunderkit.odds.harm import Harm
from sunderkit.odds.lazy import lazy
from sunderkit.odds.result import Bounds, TimeToBreak
from sunderkit.odds.solvers import by_act, by_layer, by_period
from sunderkit.odds.solvers.bounds import least_median, most_chance
from sunderkit.odds.solvers.by_act import ByAct
from sunderkit.odds.solvers.by_layer import ByLayer
from sunderkit.odds.solvers.by_period import ByPeriod
from sunderkit.odds.solvers.extremes import extreme
from sunderkit.odds.solvers.job import Job, Trying
from sunderkit.odds.solvers.many_layers import TooLargeError
from sunderkit.odds.solvers.reachable import NEVER, Extreme

N = TypeVar("N")
Solver = ByAct | ByLayer | ByPeriod

_MOST_WORK = 2.5e9  # For one target, so that a job past it is given up soon.
_REMOTE = 1e-4  # A chance under this is next to nothing.


class Mixed(TimeToBreak):
    """The time to get through a `Job`, from whichever solver is expected to be least work."""

    def __init__(
        self,
        job: Job,
        swings: Sequence[Harm],
        ways: Sequence[tuple[Way, Check]],
        repairs: Sequence[RepairWork],
        budget: Budget | None,
    ) -> None:
        super().__init__(swings, budget)
        self.ways = tuple(ways)
        self.repairs = tuple(repairs)
        self.is_paced = job.period > 1
        self._can_harm = any(harm.counts for harm in swings)
        self.has_way_in = any(
            max(move.chances) if self._can_harm else move.chance(job.remaining)
            for move in job.moves
            if isinstance(move, Trying)
        )
        self.repairs_keep_up = (self._can_harm or self.has_way_in) and job.repairs_keep_up
        self._job = job
        self._own_budget = Budget(_MOST_WORK)
        self._solver: Solver | None = None

    @lazy
    def _best(self) -> Extreme:
        """How the job ends on the best rolls."""
        if not self._can_harm and not self.has_way_in:
            return NEVER
        best = extreme(self._job, best=True)
        self.over_budget |= best.falls is None and best.stands < math.inf
        return best

    @property
    def possible(self) -> bool:
        return self._best.stands < math.inf

    @property
    def fastest(self) -> int | None:
        return self._best.falls

    @lazy
    def slowest(self) -> int | None:
        return None if self.fastest is None else extreme(self._job, best=False).falls

    @property
    def _surely_stands(self) -> float:
        return self._best.stands

    @lazy
    def may_stick(self) -> bool:
        job = self._job
        if not job.can_jam or self._can_harm or job.has_sure_way:
            return False
        return self.possible and self.slowest is None

    @property
    def outrun(self) -> bool:
        return self._is_outrun is True

    @property
    def may_be_outrun(self) -> bool:
        return self._is_outrun is None

    @lazy
    def _is_outrun(self) -> bool | None:
        """Whether repairs keep up and the mean is past the limit. None if that is not known."""
        if not self.possible:
            return self.repairs_keep_up or self._can_harm
        if not self.repairs_keep_up or self.slowest is not None:
            return False
        if self._is_hopeless:
            return True
        return self._solve(lambda solver: solver.has_mean_over(limits.ROUNDS), self._rough_rounds)

    @lazy
    def _is_hopeless(self) -> bool:
        """Whether it is plain, with no solver, that repairs put the mean past the limit."""
        if not self.repairs_keep_up:
            return False
        if self._surely_stands >= limits.ROUNDS:
            return True
        return most_chance(self._job, 2 * limits.ROUNDS) < 0.5

    def _mean(self) -> float | None:
        return self._solve(lambda solver: solver.mean(), self._rough_rounds)

    def _rounds_for(self, chance: float) -> int | None:
        if not self.outrun and not self.may_stick:
            return self._solve(
                lambda solver: solver.rounds_for(chance, math.inf), self._rough_rounds
            )
        if self.outrun and most_chance(self._job, limits.ROUNDS) < chance:
            return None
        return self._solve(lambda solver: solver.rounds_for(chance, self._horizon(solver)), 0)

    def _horizon(self, solver: Solver) -> int:
        """Return the most rounds to search for a percentile that may never be reached."""
        return by_act.horizon(self._job) if isinstance(solver, ByAct) else limits.ROUNDS

    def _chance(self, rounds: int) -> float | None:
        # If the work runs out part of the way, the solver still gives a lower bound. That is of no
        # use when the chance is next to nothing, so such a job is begun only if it can be finished.
        is_remote = self.repairs_keep_up and most_chance(self._job, rounds) < _REMOTE
        needed = rounds if is_remote else min(rounds, self._rough_rounds)
        return self._solve(lambda solver: solver.chance(rounds), needed)

    def _bounds(self, rounds: int) -> Bounds:
        """Bound a chance below by where the solver had got to, and above by Chernoff."""
        least = self._solver.reached(rounds) if self._solver else 0.0
        return Bounds(least, most_chance(self._job, rounds))

    @property
    def _least_median(self) -> float:
        return max(self.fastest or 0, least_median(self._job))

    @property
    def _rough_rounds(self) -> float:
        return self._job.rough_rounds(with_repairs=False)

    def _solve(self, question: Callable[[Solver], N], rounds: float) -> N | None:
        """Ask a solver a question that covers about `rounds`. None if past the budget."""
        stepping = by_act.effort(self._job, rounds)
        is_in_reach = min(stepping, by_period.effort(self._job)) <= _MOST_WORK
        if self.fastest is not None and (is_in_reach or self._goes_by_layer):
            with self._budget.attempt(), self._own_budget.attempt():
                self._solver = self._solver or self._quicker_solver()
                return question(self._solver)
        self.over_budget = True
        return None

    def _quicker_solver(self) -> Solver:
        job = self._job
        # The mean depends on rare long jobs too, so allow for a multiple of the typical length.
        # That tail is longest when a single roll can end the job.
        tail = 30 if self.has_way_in else 2 + 30 / job.remaining
        rounds = tail * job.rough_rounds(with_repairs=True)
        squaring, stepping = by_period.effort(job), by_act.effort(job, rounds)
        if self._goes_by_layer and by_layer.effort(job) < min(squaring, stepping):
            with suppress(TooLargeError):
                return ByLayer(job)
        return ByPeriod(job) if squaring <= min(stepping, _MOST_WORK) else ByAct(job)

    @lazy
    def _goes_by_layer(self) -> bool:
        """Whether `ByLayer` can be used for this job."""
        return by_layer.suits(self._job) and not self._is_hopeless
