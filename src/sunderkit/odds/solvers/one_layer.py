"""Rounds to break a single layer, by repeated squaring."""

from collections.abc import Sequence

from sunderkit.dice.convolution import Weights
from sunderkit.dice.distribution import Distribution
from sunderkit.odds.solvers.series import Round, combined, padded, surviving


class OneLayer:
    """A solver for one layer, where every round has the same swings.

    `taken` is the series of the damage that the layer has taken so far: see `series.py`.
    """

    def __init__(self, swings: Sequence[Distribution], points: int, taken: Weights) -> None:
        self._round = Round(swings, points)
        self._taken = taken
        self._survival: dict[int, Weights] = {}  # The results of `_survives`.

    def mean(self) -> float:
        rounds_to_go = self._round.visits().cumsum()[::-1]
        return float(padded(self._taken, self._round.points) @ rounds_to_go)

    def chance(self, rounds: int) -> float:
        return 1 - float(self._round.after(rounds, self._taken).sum())

    def rounds_for(self, chance: float) -> int:
        """Return the fewest rounds that reach the chance.

        A binary search finds the most rounds that fall short of it, and the answer is one more.
        """
        standing = 1 - chance
        if self._taken.sum() <= standing:
            return 0
        top = 0
        while self._survives(top)[0] > standing:
            top += 1
        rounds, taken = 0, self._taken
        for times in reversed(range(top)):
            if taken @ self._survives(times)[: len(taken)] > standing:
                rounds += 2**times
                if times:  # The last step's series would never be used.
                    taken = combined(taken, self._round.doubled(times), self._round.points)
        return rounds + 1

    def _survives(self, times: int) -> Weights:
        """Return the chance of standing 2 ** times more rounds, by the points taken."""
        if times not in self._survival:
            self._survival[times] = surviving(self._round.doubled(times), self._round.points)
        return self._survival[times]
