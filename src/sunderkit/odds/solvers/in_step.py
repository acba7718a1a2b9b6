"""The time to break when everyone attacks, and all at one pace."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from sunderkit import limits
from sunderkit.dice.convolution import Weights
from sunderkit.dice.distribution import Distribution
from sunderkit.effort import Budget
from sunderkit.odds.harm import Harm
from sunderkit.odds.lazy import lazy
from sunderkit.odds.result import TimeToBreak
from sunderkit.odds.solvers.many_layers import ManyLayers, TooLargeError
from sunderkit.odds.solvers.one_layer import OneLayer
from sunderkit.odds.solvers.series import FRESH, combined, felling, of_swing, padded

N = TypeVar("N")


class InStep(TimeToBreak):
    """The time to break when everyone swings in round `due`, and then once in each `span`.

    `OneLayer` and `ManyLayers` count each of those times as a round. `first_round` has the swings
    that are left of a round that has begun.
    """

    def __init__(
        self,
        layers: tuple[int, ...],
        swings: Sequence[Harm],
        first_round: Sequence[Harm] | None = None,
        budget: Budget | None = None,
        *,
        due: int = 1,
        span: int = 1,
    ) -> None:
        super().__init__(swings, budget)
        self.is_paced = span > 1
        self._is_possible = not layers or any(harm.counts for harm in swings)
        self._layers = layers
        self._swings = [harm.points for harm in swings if harm.points.most]
        self._opening = None if first_round is None else [harm.points for harm in first_round]
        self._lead = int(first_round is not None)
        self._span = span
        # What the solvers call round n is the game's round `_shift + n * span`.
        self._shift = due + (self._lead - 1) * span

    @property
    def possible(self) -> bool:
        return self._is_possible

    @lazy
    def fastest(self) -> int | None:
        return self._rounds_at(lambda swing: swing.most)

    @lazy
    def slowest(self) -> int | None:
        return self._rounds_at(lambda swing: swing.least)

    def _mean(self) -> float:
        return self._shift + self._span * self._solver.mean()

    def _rounds_for(self, chance: float) -> int | None:
        rounds = self._solve(lambda: self._solver.rounds_for(chance))
        return None if rounds is None else self._shift + self._span * rounds

    def _chance(self, rounds: int) -> float | None:
        return self._solve(lambda: self._solver.chance((rounds - self._shift) // self._span))

    def _solve(self, question: Callable[[], N]) -> N | None:
        """Ask the solver a question, or return None if it passes the work budget."""
        if len(self._layers) == 1 and self._layers[0] <= limits.POINTS:
            return question()
        if not self.over_budget:
            with suppress(TooLargeError), self._budget.attempt():
                return question()
            self.over_budget = True
        return None

    @lazy
    def _solver(self) -> OneLayer | ManyLayers:
        taken = {0: FRESH}
        for swing in self._opening or ():
            taken = _after_swing(taken, swing, self._layers)
        if len(self._layers) == 1:
            return OneLayer(self._swings, self._layers[0], taken[0])
        return ManyLayers(self._swings, self._layers, taken)

    def _rounds_at(self, points_of: Callable[[Distribution], int]) -> int | None:
        """Count the rounds exactly when each swing always takes the same points."""
        if not self._layers or not self.possible:
            return 0 if self.possible else None
        layers = list(reversed(self._layers))
        for swing in self._opening or ():
            if layers and (left := layers.pop() - points_of(swing)) > 0:
                layers.append(left)
        each = [points_of(swing) for swing in self._swings]
        if layers and not any(each):
            return None
        swings = 0
        for points in reversed(layers):
            full_rounds, left = divmod(points - 1, sum(each))
            swings += full_rounds * len(each)
            while left >= 0:
                left -= each[swings % len(each)]
                swings += 1
        return self._shift + self._span * -(-swings // len(each))


def _after_swing(
    taken: dict[int, Weights], swing: Distribution, layers: tuple[int, ...]
) -> dict[int, Weights]:
    """Step the series of each layer that may be on top through one swing."""
    after = {
        index: combined(series, of_swing(swing, layers[index]), layers[index])
        for index, series in taken.items()
    }
    for index, series in taken.items():
        fell = padded(series, layers[index]) @ felling(swing, layers[index])
        if fell and index + 1 < len(layers):
            after.setdefault(index + 1, FRESH * 0)[0] += fell
    return after
