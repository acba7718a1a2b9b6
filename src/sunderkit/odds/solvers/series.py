"""Damage taken by one layer.

A series holds the chance that the layer has taken 0, 1, 2... points. It stops short of the
layer's own points, so what is missing from its sum is the chance that the layer has fallen.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from sunderkit.dice.convolution import Weights, convolve
from sunderkit.dice.distribution import Distribution

FRESH: Weights = np.ones(1)

# Smaller terms are dropped before their products turn denormal, which is many times slower.
VANISHING = 1e-100


def of_swing(swing: Distribution, points: int) -> Weights:
    """Return the series of one swing at a layer with these points."""
    series = np.zeros(min(points, swing.start + len(swing.weights)))
    series[swing.start :] = swing.weights[: max(0, points - swing.start)]
    return series


def combined(taken: Weights, more: Weights, points: int) -> Weights:
    """Return the series after one lot of damage and then another."""
    if taken is FRESH:
        return more[:points].copy()
    series = convolve(taken, more)[:points]
    if len(series) > 8:
        series[series < VANISHING] = 0
    return series


def padded(series: Weights, points: int) -> Weights:
    """Return the series at a length of `points`, filled out with zeros."""
    full = np.zeros(points)
    full[: len(series)] = series[:points]
    return full


def surviving(more: Weights, points: int) -> Weights:
    """The chance that the layer stands through more damage, for each amount that it has taken."""
    return (more if len(more) == points else padded(more, points)).cumsum()[::-1]


def felling(swing: Distribution, points: int) -> Weights:
    """The chance that the swing fells the layer, for each amount that it has taken."""
    at_least = np.append(np.cumsum(swing.weights[::-1])[::-1], 0)
    return at_least[np.clip(np.arange(points, 0, -1) - swing.start, 0, len(swing.weights))]


class Round:
    """A full round of swings at a layer. It is the same whoever swings first."""

    def __init__(self, swings: Sequence[Distribution], points: int) -> None:
        self.points = points
        self.swings = [of_swing(swing, points) for swing in swings]
        self._log_unharmed = sum(map(_log_unharmed, swings))
        series = self.swings[0]
        for swing in self.swings[1:]:
            series = combined(series, swing, points)
        self._doubled = [series]

    def doubled(self, times: int) -> Weights:
        """The series of 2 ** times rounds."""
        while len(self._doubled) <= times:
            series = combined(self._doubled[-1], self._doubled[-1], self.points)
            # When hits are rare, squaring would double this term's rounding error each time.
            series[0] = math.exp(2 ** len(self._doubled) * self._log_unharmed)
            self._doubled.append(series)
        return self._doubled[times]

    def after(self, rounds: int, taken: Weights) -> Weights:
        """Return the series after some more rounds, starting from `taken`."""
        for times in _bits(rounds):
            taken = combined(taken, self.doubled(times), self.points)
        return taken

    def visits(self) -> Weights:
        """The mean number of rounds that begin with each amount taken.

        This is the series 1 / (1 - round), found by doubling its length. Nothing is
        subtracted, so it stays accurate however rare hits are.
        """
        harmed = -math.expm1(self._log_unharmed)
        step = padded(self._doubled[0], len(self._doubled[0]) + 1) / harmed
        step[0] = 0
        visits = FRESH
        while (known := len(visits)) < self.points:
            wanted = min(known, self.points - known)
            carried = convolve(visits, step[: known + wanted])[known : known + wanted]
            more = convolve(visits[:wanted], carried)[:wanted]
            visits = np.concatenate((visits, more))
        return visits / harmed


def _log_unharmed(swing: Distribution) -> float:
    """Return the log of the chance that a swing does nothing, accurate at both extremes."""
    harmed = swing.chance_of_at_least(1)
    if harmed < 0.5:
        return math.log1p(-harmed)
    unharmed = float(swing.weights[0]) if swing.start == 0 else 0
    return math.log(unharmed) if unharmed else -math.inf


def _bits(number: int) -> Iterator[int]:
    return (bit for bit in range(number.bit_length()) if number >> bit & 1)
