"""Rounds to break a stack of layers.

Excess is lost swing by swing, so when a layer falls the next attacker starts on the next one.
Each layer therefore maps "whose turn it is when we reach it" to "how many swings it takes",
and the layers are chained on that turn.

A *series* is an array of chances: item n is the chance that a layer has taken n points and still
stands. `FRESH` is the series of an undamaged layer.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from sunderkit.dice.convolution import Weights, fast_length
from sunderkit.dice.distribution import Distribution
from sunderkit.effort import spend
from sunderkit.odds.lazy import lazy
from sunderkit.odds.solvers.series import FRESH, Round, combined, felling, padded, surviving

Spectrum = NDArray[np.complex128]

_SURELY_FALLEN = 1e-16
_MOST_FLOATS = 70_000_000  # 560 MB, the most that one table may take.


class TooLargeError(Exception):
    """The chance by round would take too much memory."""


class ManyLayers:
    """A solver for a stack of layers, where every round has the same swings."""

    def __init__(
        self, swings: Sequence[Distribution], layers: Sequence[int], taken: Mapping[int, Weights]
    ) -> None:
        """`taken` has a series for each layer that may be on top as the first round begins."""
        self._swings = swings
        self._layers = layers
        self._taken = taken
        self._round = Round(swings, max(layers))
        self._turns = len(swings)

    def mean(self) -> float:
        visits = self._round.visits()
        fresh: dict[tuple[int, int], Weights] = {}
        arriving = np.zeros(self._turns)
        rounds = 0.0
        for index, points in enumerate(self._layers):
            result = np.zeros(self._turns + 1)
            for turn in map(int, np.flatnonzero(arriving)):
                if (points, turn) not in fresh:
                    fresh[points, turn] = self._cross(visits[:points], turn)
                result += arriving[turn] * fresh[points, turn]
            if index in self._taken:
                result += self._cross(combined(visits[:points], self._taken[index], points), 0)
            arriving, rounds = result[:-1], rounds + result[-1]
        return float(rounds)

    def _cross(self, visits: Weights, first: int) -> Weights:
        """Work through one layer, on which the attacker `first` starts.

        The result has each attacker's chance of starting on the next layer, and then the mean
        number of rounds begun. `visits` is as in `Round.visits`.
        """
        points = len(visits)
        result = np.zeros(self._turns + 1)
        for turn in self._in_turn(first, self._turns):
            if turn == 0:
                result[-1] = visits.sum()
            result[(turn + 1) % self._turns] = visits @ felling(self._swings[turn], points)
            visits = combined(visits, self._round.swings[turn][:points], points)
        return result

    def _in_turn(self, first: int, swings: int) -> Iterator[int]:
        """Yield whose turn it is for each of some swings, beginning with `first`."""
        return ((first + swing) % self._turns for swing in range(swings))

    def chance(self, rounds: int) -> float:
        return float(self._by_round[min(rounds, len(self._by_round) - 1)])

    def rounds_for(self, chance: float) -> int:
        return int(np.searchsorted(self._by_round, chance))

    @lazy
    def _by_round(self) -> Weights:
        """The chance that all has fallen after 0, 1, 2... rounds, until it is all but certain."""
        length = fast_length(self._horizon())
        _check_room(length * self._turns * 8)
        # By turn and frequency: the Fourier transform of the round in which we reach a layer.
        arriving: Spectrum = np.zeros((self._turns, length // 2 + 1), complex)
        kept: dict[int, Spectrum] = {}
        for index, points in enumerate(self._layers):
            leaving = np.zeros_like(arriving)
            width = arriving.shape[1]
            repeats = index > 0 and points in self._layers[index + 1 : index + 2]
            if repeats:
                _check_room(2 * width * self._turns**2)
            for turn in map(int, np.flatnonzero(arriving[:, 0])):
                if turn in kept:
                    falls = kept[turn]
                else:
                    falls = self._falls(points, turn, FRESH, length)[:, :width].copy()
                    kept |= {turn: falls} if repeats else {}
                spend(4_000 + 4 * leaving.size)
                leaving += arriving[turn] * falls[:, :width]
            kept = kept if repeats else {}
            if index in self._taken:
                leaving += self._falls(points, 0, self._taken[index], length)
            arriving = leaving if index < max(self._taken) else _without_dead_frequencies(leaving)
        by_swing = np.fft.irfft(arriving, length).T.ravel()
        already = 1 - sum(float(taken.sum()) for taken in self._taken.values())
        return np.maximum.accumulate(already + by_swing.cumsum()[:: self._turns])

    def _falls(self, points: int, first: int, taken: Weights, length: int) -> Spectrum:
        """Return the Fourier transform of the round in which a layer gives way to the next.

        The result has a row for each attacker who may start on the next layer.

        Args:
            points: The points of this layer.
            first: The attacker who starts on it.
            taken: Its series when they do.
            length: The number of rounds that the transform covers.
        """
        stride, strides = self._strides
        swings = stride * self._turns
        _check_room(4 * swings * points)
        # Charge the work budget for the convolutions, the matrix product and the transform.
        spend(swings * points * (8 + 0.15 * len(strides)) + 30 * length * self._turns)
        # Row n: the chance of standing through n more swings, for each amount already taken.
        survives = np.empty((swings, points))
        for row, turn in zip(survives, self._in_turn(first, swings), strict=True):
            row[:] = surviving(taken, points)
            taken = combined(taken, self._round.swings[turn][:points], points)
        standing = (strides[:, :points] @ survives.T).ravel()
        # Swings are counted from the start of the round, and none up to `first` can fell the layer.
        falls = np.concatenate((np.zeros(first + 1), standing[:-1] - standing[1:]))
        by_turn = padded(falls, length * self._turns).reshape(length, self._turns).T
        return np.fft.rfft(np.ascontiguousarray(by_turn))

    @lazy
    def _strides(self) -> tuple[int, Weights]:
        """A stride, which is a number of rounds, and the series after 0, 1, 2... strides.

        Long strides and single swings, multiplied as matrices, reach swing n in about the
        square root of n convolutions.
        """
        doublings = 0
        while self._round.doubled(doublings).sum() > _SURELY_FALLEN:
            doublings += 1
        # The stride is about the square root of the longest job, and shorter with many attackers,
        # since each round of a stride costs a convolution for each of them.
        exponent = max(0, doublings // 2 - self._turns.bit_length() + 1)
        points = self._round.points
        _check_room(2 ** (doublings - exponent) * points * 2)
        rows = [padded(FRESH, points)]
        while rows[-1].sum() > _SURELY_FALLEN:
            rows.append(combined(rows[-1], self._round.doubled(exponent), points))
        return 2**exponent, np.array(rows)

    def _horizon(self) -> int:
        """Return the rounds by which all layers fall, except for a chance of 1e-14.

        The figure comes from a Chernoff bound.
        """
        stride, strides = self._strides
        rounds = stride * np.arange(1, len(strides))
        tilts = np.geomspace(0.1, 600, 30) / rounds[-1]
        growth = np.exp(np.outer(tilts, rounds))
        log_moments = np.zeros(len(tilts))
        for points, count in Counter(self._layers).items():
            falls = -np.diff(strides[:, :points].sum(axis=1))
            log_moments += count * np.log(growth @ falls.clip(0))
        return int(min(((log_moments + 33) / tilts).min(), rounds[-1] * len(self._layers))) + 2


def _without_dead_frequencies(spectrum: Spectrum) -> Spectrum:
    """Drop the high frequencies that have died out. No later layer can revive them."""
    alive = np.flatnonzero(np.abs(spectrum).sum(axis=0) > 1e-18)
    return spectrum[:, : alive.max(initial=0) + 1]


def _check_room(floats: int) -> None:
    if floats > _MOST_FLOATS:
        raise TooLargeError
