"""Rounds to get through many layers against repairs, by working out one layer at a time.

A fallen layer is never rebuilt. So the next layer depends on it only through the time at which it
fell, and which swing of the period felled it. Each size of layer is worked out once, and the layers
are chained by FFT.

The FFT leaves an absolute error of about 1e-13, so a chance smaller than that is unreliable.
"""

import math
from collections import Counter
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray

from sunderkit.dice.convolution import Weights, fast_length
from sunderkit.effort import spend
from sunderkit.odds.solvers.by_act import SURELY_THROUGH
from sunderkit.odds.solvers.job import Harming, Job, Move, Trying
from sunderkit.odds.solvers.many_layers import Spectrum, TooLargeError
from sunderkit.odds.solvers.series import VANISHING
from sunderkit.odds.solvers.states import StateTable, StateWindow
from sunderkit.odds.solvers.tiles import MULTIPLYING, SIDE, Tiled

_MOST_POINTS = 700  # In a layer.
_MOST_ACTS = 64  # In a period.
_MOST_FLOATS = 8_000_000  # In the table of one layer's falls.


def suits(job: Job) -> bool:
    """Whether a job's layers depend on each other only through time, and are small enough."""
    has_ways = any(isinstance(move, Trying) for move in job.moves)
    if has_ways or len(job.tops) < 3 or len(job.floors) < len(job.tops):
        return False
    is_small = max(np.diff(job.tops)) <= _MOST_POINTS
    return bool(is_small and job.damage_rate and job.period * job.acts_a_round <= _MOST_ACTS)


def effort(job: Job) -> float:
    """Estimate the work of solving a job: some dozens of squarings for each size of layer."""
    return 2e8 + 4 * sum(float(points) ** 3 for points in set(np.diff(job.tops)))


class _Layer:
    """What a period does to one layer, from its start or from just after any of its swings."""

    def __init__(self, job: Job, points: int, moves: list[Move], most_periods: int) -> None:
        table = StateTable(Job(job.turns, [0, points], [0, points], points, 0))
        matrices = {move: table.matrix(move) for move in dict.fromkeys(moves)}
        swings = sum(isinstance(move, Harming) for move in moves)
        # A row for each number of points at the start, then one for a whole layer after each swing.
        standing = np.eye(points + swings, points)
        falls = np.zeros((points + swings, swings))
        swing = 0
        for move in moves:
            spend(MULTIPLYING * standing.size * points)
            after = standing @ matrices[move][1:]
            standing = after[:, 1:]
            if isinstance(move, Harming):
                falls[:, swing], standing[points + swing, -1] = after[:, 0], 1
                swing += 1
        self._falls, self._falls_at_once = falls[:points], falls[points:]
        self._entered = standing[points:]
        self._doubled = [standing[:points]]
        while self._stands(-1) > SURELY_THROUGH:
            if 2 ** len(self._doubled) > 2 * most_periods:
                raise TooLargeError
            self._doubled.append(_squared(self._doubled[-1]))

    def _stands(self, doublings: int) -> float:
        """The highest chance, from any start, that the layer stands 2 ** doublings periods."""
        return float(self._doubled[doublings].sum(axis=1).max())

    def periods_for(self, layers: int) -> int:
        """Return a number of periods by which `layers` such layers have all but surely fallen."""

        def spells(stands: float) -> int:
            return next(
                layers + failed
                for failed in count()
                if math.comb(layers + failed, failed + 1) * stands ** (failed + 1) < SURELY_THROUGH
            )

        chances = enumerate(map(self._stands, range(len(self._doubled))))
        return min(((1 << times) + 1) * spells(stands) for times, stands in chances if stands < 0.5)

    def falls_from(self, starts: Weights) -> Weights:
        """Return the chance that the layer falls, by start, swing and period.

        Each row of `starts` is a distribution of the points left.
        """
        doublings = len(self._doubled) - 1
        short = doublings // 2
        near, far = [self._falls], [starts]
        spend(2 ** (short + 2) * (5_000 + self._doubled[0].size * len(self._entered)))
        while len(near) < 2**short:
            near.append(self._doubled[0] @ near[-1])
        while len(far) < 2 ** (doublings - short):
            far.append(far[-1] @ self._doubled[short])
        spend(MULTIPLYING * 2**doublings * self._falls.size * len(starts))
        falls = np.tensordot(np.array(far), np.array(near), axes=(2, 1))
        return falls.transpose(1, 3, 0, 2).reshape(len(starts), len(self._entered), -1)

    def falls_from_whole(self) -> Weights:
        """Like `falls_from`, for a whole layer. Each start is the swing that felled the last."""
        later = self.falls_from(self._entered)
        return np.concatenate((self._falls_at_once[:, :, None], later), axis=2)


def _squared(matrix: Weights) -> Weights:
    square = Tiled(matrix, SIDE).times(matrix)
    return np.where(square < VANISHING, 0, square)


class ByLayer:
    """A solver that works out each size of layer once, and chains the layers.

    Raises:
        TooLargeError: If the layers stand too long for their times to be tabulated.
    """

    def __init__(self, job: Job) -> None:
        window = StateWindow(job)
        stretch, rounds, through = window.start, [0], [0.0]
        for batch in job.batches(0, job.lead):
            stretch, after_each = window.after(stretch, batch.moves)
            rounds, through = rounds + batch.rounds, through + after_each
        left = np.zeros(job.points + 1)
        left[stretch.least : stretch.least + stretch.chances.shape[1]] = stretch.chances[0]

        period = list(job.batches(job.lead, job.lead + job.period))
        moves = [move for batch in period for move in batch.moves]
        due = [round_ for batch in period for round_ in batch.rounds]
        swings_due = [at for at, move in zip(due, moves, strict=True) if isinstance(move, Harming)]
        falls = _last_fall(job, moves, len(swings_due), left)
        later = np.add.outer(job.period * np.arange(len(falls)), swings_due)
        # `_rounds` has the round of each act that may end the job, and `_through` the chance of
        # being through after that act.
        self._rounds: NDArray[np.int64] = np.concatenate((rounds, later.ravel()))
        in_all = np.concatenate((through, through[-1] + falls.cumsum()))
        self._through = np.maximum.accumulate(in_all) / in_all.max()

    def mean(self) -> float:
        return float(np.diff(self._through) @ self._rounds[1:])

    def has_mean_over(self, rounds: int) -> bool:
        return self.mean() > rounds

    def chance(self, rounds: int) -> float:
        return float(self._through[np.searchsorted(self._rounds, rounds, side="right") - 1])

    def reached(self, rounds: int) -> float:
        return self.chance(rounds)

    def rounds_for(self, chance: float, most: float) -> int | None:
        rounds = int(self._rounds[np.searchsorted(self._through, chance)])
        return rounds if rounds <= most else None


def _last_fall(job: Job, moves: list[Move], swings: int, left: Weights) -> Weights:
    """Return the chance that the last layer falls at each swing of each period.

    `left[n]` is the chance that n points are left when the first period begins.
    """
    sizes = Counter(top - floor for floor, top in pairwise(job.tops))
    most_periods = _MOST_FLOATS // swings**2
    layers = {points: _Layer(job, points, moves, most_periods) for points in sizes}
    length = fast_length(sum(layers[points].periods_for(many) for points, many in sizes.items()))
    if length > most_periods:
        raise TooLargeError

    def spectrum(falls: Weights) -> Spectrum:
        spend(40 * length * len(falls) * swings)
        return np.fft.rfft(falls, length)

    from_whole = {points: spectrum(layer.falls_from_whole()) for points, layer in layers.items()}
    falls: Spectrum = np.zeros((swings, length // 2 + 1), complex)
    for floor, top in reversed([*pairwise(job.tops)]):
        spend(4 * from_whole[top - floor].size)
        falls = np.einsum("af,abf->bf", falls, from_whole[top - floor])
        if (start := left[None, floor + 1 : top + 1]).any():
            falls += spectrum(layers[top - floor].falls_from(start))[0]
    return np.fft.irfft(falls, length).T
