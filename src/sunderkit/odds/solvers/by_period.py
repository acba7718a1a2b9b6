"""Rounds to get through, by squaring the matrix of one period. It suits a job of any length."""

import math
from collections.abc import Iterator
from itertools import count, groupby

import numpy as np

from sunderkit import limits
from sunderkit.dice.convolution import Weights
from sunderkit.odds.solvers.by_act import SURELY_THROUGH
from sunderkit.odds.solvers.job import Job, Move
from sunderkit.odds.solvers.series import VANISHING
from sunderkit.odds.solvers.states import StateTable, outcomes
from sunderkit.odds.solvers.tiles import MULTIPLYING, SIDE, Tiled

_MOST_STATES = 1_300  # A matrix is then 14 MB, and one is kept for each doubling.
# The most products with a vector that `reached` makes for one matrix. Together they cost about as
# much as one squaring.
_MOST_STRIDES = 100
_STRIP = 12  # The rows in a strip of one act's matrix.
# The squarings that `effort` allows for when repairs keep up with the damage. The true number is
# then unknown, but stepping act by act would never end either. The estimate can be low, because the
# first few squarings are cheap while the matrix is still a narrow band.
_FEWEST_SQUARINGS = 12


def effort(job: Job) -> float:
    """Estimate the work of solving a job by squaring. It is infinite if that cannot be done."""
    size = job.rows * job.points
    if size > _MOST_STATES or job.period > limits.ROUNDS * 1000:
        return math.inf
    # Identical swings that are made in the same rounds share one matrix product.
    turns = dict.fromkeys(job.regular)
    period = sum(
        job.period / span * (60_000 + size**2 * (1 + MULTIPLYING * (_STRIP + outcomes(move))))
        for move, _, span in turns
    )
    rounds = min(job.rough_rounds(with_repairs=True), limits.ROUNDS * 1000)
    squarings = _FEWEST_SQUARINGS if job.repairs_keep_up else math.log2(1 + rounds / job.period) + 2
    # A fallen layer is never rebuilt, so with many layers the matrix is nearly triangular, and
    # squaring it takes only a share of the full work.
    layers = len(job.tops) - 1
    share = (layers + 1) * (layers + 2) / (6 * layers**2)
    return period + squarings * (100_000 + MULTIPLYING * share * size**3)


class ByPeriod:
    """A solver that squares the matrix of one period, after which the acts repeat."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._table = StateTable(job)
        self._start = self._table.start
        # The mean number of rounds that the target stands during `job.lead`, the opening rounds.
        self._lead_rounds = 0.0
        counted = 0
        for batch in job.batches(0, job.lead):
            before = self._start[0]
            self._start, through = self._table.after(self._start, batch.moves)
            self._lead_rounds += float(np.diff([before, *through]) @ batch.rounds)
            counted = batch.end
        self._lead_rounds += counted * self._table.standing(self._start)
        self._doubled = [self._one_period()]

    def _one_period(self) -> Weights:
        """Build a period's matrix of states, with a last column of mean rounds stood."""
        job, table = self._job, self._table
        end = job.lead + job.period
        acts = [
            act
            for batch in job.batches(job.lead, end)
            for act in zip(batch.rounds, batch.moves, strict=True)
        ]
        matrices: dict[tuple[Move, int], Tiled] = {}
        period = np.eye(table.size, table.size + 1)
        for index, ((round_, move), alike) in enumerate(groupby(reversed(acts))):
            if (run := (move, len(list(alike)))) not in matrices:
                matrix = table.matrix(move)
                once = Tiled(matrix, _STRIP)
                for _ in range(run[1] - 1):
                    matrix = once.times(matrix)
                matrices[run] = once if run[1] == 1 else Tiled(matrix, _STRIP)
            period[1:, -1] += end - round_
            period, end = matrices[run].times(period), round_
            if index % 8 == 7:
                period[period < VANISHING] = 0
        period[1:, -1] += end - job.lead
        return _normalized(period)

    def _periods(self, times: int) -> Weights:
        """Return the matrix of 2 ** times periods, laid out as in `_one_period`."""
        while len(self._doubled) <= times:
            half = self._doubled[-1]
            leads, stands = half[:, :-1], half[:, -1]
            twice = Tiled(leads, SIDE).times(leads, is_sparse=len(leads) > 2 * SIDE)
            stands = stands + np.einsum("ij,j->i", leads, stands)
            self._doubled.append(_normalized(np.column_stack((twice, stands))))
        return self._doubled[times]

    def _means(self) -> Iterator[float]:
        """Yield estimates that rise to the mean, each over twice as many periods."""
        for times in count():
            reached = _vector_times(self._start, self._periods(times))
            yield self._lead_rounds + float(reached[-1])
            if self._table.standing(reached[:-1]) < SURELY_THROUGH:
                return

    def mean(self) -> float:
        return max(self._means())

    def has_mean_over(self, rounds: int) -> bool:
        return any(mean > rounds for mean in self._means())

    def reached(self, rounds: int) -> float:
        """Return a lower bound on the chance within `rounds`, with no more squaring."""
        job, vector = self._job, self._start
        if rounds < job.lead:
            return 0.0
        periods = (rounds - job.lead) // job.period
        for times, doubled in reversed([*enumerate(self._doubled)]):
            for _ in range(min(periods >> times, _MOST_STRIDES)):
                vector, periods = _vector_times(vector, doubled)[:-1], periods - (1 << times)
            if periods >> times:
                break
        return float(vector[0])

    def chance(self, rounds: int) -> float:
        job = self._job
        vector, now = self._table.start, 0
        if rounds >= job.lead:
            periods = (rounds - job.lead) // job.period
            vector, now = self._start, job.lead + periods * job.period
            for times in range(periods.bit_length()):
                if (through := self._start @ self._periods(times)[:, 0]) > 1 - SURELY_THROUGH:
                    return float(through)
                if periods >> times & 1:
                    vector = _vector_times(vector, self._periods(times))[:-1]
        for batch in job.batches(now, rounds):
            vector, _ = self._table.after(vector, batch.moves)
        return float(vector[0])

    def rounds_for(self, chance: float, most: float) -> int | None:
        """Return the fewest rounds that reach a chance, or None if that is over `most`."""
        job = self._job
        vector, now = self._table.start, 0
        if self._start[0] < chance:
            vector, now = self._start, job.lead
            top = 0
            while vector @ self._periods(top)[:, 0] < chance:
                if job.period << top > most:
                    return None
                top += 1
            for times in reversed(range(top)):
                if (further := _vector_times(vector, self._periods(times))[:-1])[0] < chance:
                    vector, now = further, now + (job.period << times)
        # The chance is reached within the next period. If rounding error keeps every act just short
        # of it, the answer is that period's last round.
        last = now + max(job.lead, job.period)
        for batch in job.batches(now, last):
            vector, through = self._table.after(vector, batch.moves)
            if vector[0] >= chance:
                last = next(r for r, c in zip(batch.rounds, through, strict=True) if c >= chance)
                break
        return last if last <= most else None


def _vector_times(vector: Weights, matrix: Weights) -> Weights:
    product: Weights = np.einsum("i,ij->j", vector, matrix)
    return product


def _normalized(periods: Weights) -> Weights:
    """Make each row's chances add up to 1 again, since squaring doubles their error."""
    periods[periods < VANISHING] = 0
    periods[:, :-1] /= periods[:, :-1].sum(axis=1, keepdims=True)
    return periods
