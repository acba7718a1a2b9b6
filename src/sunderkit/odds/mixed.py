"""The time to break with unlike paces, ways in or repairs."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from sunderkit.effort import Budget
from sunderkit.model.acts import Repair
from sunderkit.model.ways import Check, Way
from sunderkit.odds import by_act, by_period
from sunderkit.odds.by_act import ByAct
from sunderkit.odds.by_period import ByPeriod
from sunderkit.odds.extremes import Extreme, extreme
from sunderkit.odds.harm import Harm
from sunderkit.odds.job import Job, Trying
from sunderkit.odds.lazy import lazy
from sunderkit.odds.result import TimeToBreak

N = TypeVar("N")

_MOST_WORK = 2.5e9  # For one target, so that a job past it is given up soon.


class Mixed(TimeToBreak):
    def __init__(
        self,
        job: Job,
        swings: Sequence[Harm],
        ways: Sequence[tuple[Way, Check]],
        repairs: Sequence[Repair],
        budget: Budget | None,
    ) -> None:
        super().__init__(swings, budget)
        self.ways = tuple(ways)
        self.repairs = tuple(repairs)
        self.is_paced = job.period > 1
        self._can_harm = any(harm.counts for harm in swings)
        self.repairs_keep_up = self._can_harm and job.repairs_keep_up
        lowest = 1 if self._can_harm else job.remaining
        self.has_way_in = any(isinstance(m, Trying) and m.chance(lowest) for m in job.moves)
        self._job = job
        self._own_budget = Budget(_MOST_WORK)

    @lazy
    def _best(self) -> Extreme:
        if not self._can_harm and not self.has_way_in:
            return Extreme(None, math.inf)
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

    @lazy
    def outrun(self) -> bool:
        if self.fastest is None:
            return self.repairs_keep_up or (self._can_harm and not self.possible)
        if not self.repairs_keep_up or self.slowest is not None:
            return False
        return self._solve(lambda solver: solver.is_endless(), 0) is not False

    def _mean(self) -> float | None:
        return self._solve(lambda solver: solver.mean(), self._lasts)

    def _rounds_for(self, chance: float) -> int | None:
        if self.outrun or self.may_stick:
            return self._solve(lambda solver: solver.rounds_for(chance, solver.horizon), 0)
        return self._solve(lambda solver: solver.rounds_for(chance, math.inf), self._lasts)

    def _chance(self, rounds: int) -> float | None:
        needed = rounds if self.outrun or self.may_stick else min(rounds, self._lasts)
        return self._solve(lambda solver: solver.chance(rounds), needed)

    @property
    def _lasts(self) -> float:
        return self._job.rough_rounds(with_repairs=False)

    def _solve(self, question: Callable[[ByAct | ByPeriod], N], rounds: float) -> N | None:
        """The answer, if the budget allows it. It needs at least about so many rounds."""
        stepping = by_act.effort(self._job, rounds)
        if self.fastest is not None and min(stepping, by_period.effort(self._job)) <= _MOST_WORK:
            with self._budget.attempt(), self._own_budget.attempt():
                return question(self._solver)
        self.over_budget = True
        return None

    @lazy
    def _solver(self) -> ByAct | ByPeriod:
        job = self._job
        # The mean needs the long tail too, which is longest for a job that one roll can end.
        tail = 30 if self.has_way_in else 2 + 30 / job.remaining
        rounds = tail * job.rough_rounds(with_repairs=True)
        if by_period.effort(job) <= min(by_act.effort(job, rounds), _MOST_WORK):
            return ByPeriod(job)
        return ByAct(job)
