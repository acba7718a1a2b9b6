"""The time that it takes to break a target."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from sunderkit import limits
from sunderkit.dice.convolution import Weights
from sunderkit.dice.distribution import Distribution
from sunderkit.effort import Budget
from sunderkit.errors import InvalidInputError
from sunderkit.model.attack import AnyAttack, each_swing, one_round
from sunderkit.model.target import Target
from sunderkit.odds.harm import Harm, harms, why_never
from sunderkit.odds.lazy import lazy
from sunderkit.odds.many_layers import ManyLayers, TooLargeError
from sunderkit.odds.one_layer import OneLayer
from sunderkit.odds.series import FRESH, combined, felling, of_swing, padded
from sunderkit.text import quote, whole

N = TypeVar("N")

TOLERANCE = 1e-12
OVER_BUDGET = "Too many layers, for too many rounds, to work out the chance by round in good time."

_BUDGET = 6e9


def work_budget() -> Budget:
    """The work that one command may put into the chances of targets with several layers."""
    return Budget(_BUDGET)


class TimeToBreak:
    """The distribution of the rounds that a target stands. Figures are worked out on demand."""

    def __init__(
        self,
        layers: tuple[int, ...],
        swings: Sequence[Harm],
        first_round: Sequence[Harm] | None = None,
        budget: Budget | None = None,
    ) -> None:
        self.harms = tuple(swings)
        self.possible = not layers or any(harm.counts for harm in swings)
        self.over_budget = False  # Set once a figure has been left out for that reason.
        self._layers = layers
        self._swings = [harm.points for harm in swings if harm.points.most]
        self._opening = None if first_round is None else [harm.points for harm in first_round]
        self._lead = int(first_round is not None)
        self._budget = budget or work_budget()

    @lazy
    def fastest(self) -> int | None:
        """The rounds that the best rolls take."""
        return self._rounds_at(lambda swing: swing.most)

    @lazy
    def slowest(self) -> int | None:
        """The rounds that the worst rolls take, or None if they never get there."""
        return self._rounds_at(lambda swing: swing.least)

    @lazy
    def mean(self) -> float | None:
        if self.fastest is None:
            return None
        if self.fastest == self.slowest:
            return float(self.fastest)
        return self._lead + self._solver.mean()

    def percentile(self, percent: float) -> int | None:
        """The least rounds by which the chance reaches so many percent."""
        if not isinstance(percent, int | float) or not 0 < percent <= 100:
            raise InvalidInputError(f"A percentile is above 0 and up to 100, not {quote(percent)}.")
        if self.fastest is None or self.fastest == self.slowest or percent == 100:
            return self.slowest
        rounds = self._solve(lambda: self._solver.rounds_for(percent / 100 - TOLERANCE))
        if rounds is None:
            return None
        rounds = max(self.fastest, self._lead + rounds)
        return min(rounds, self.slowest or rounds)

    def within(self, rounds: int) -> float | None:
        """The chance of falling in so many rounds. Only a certainty is 1, or impossibility 0."""
        return self.chance_by(whole(rounds, "The number of rounds", 0, limits.ROUNDS))

    def chance_by(self, rounds: int) -> float | None:
        """As `within`, for any round at all."""
        if self.fastest is None or rounds < self.fastest:
            return 0.0
        if self.slowest is not None and rounds >= self.slowest:
            return 1.0
        chance = self._solve(lambda: self._solver.chance(rounds - self._lead))
        return None if chance is None else min(max(chance, 1e-300), 1 - 2**-53)

    def why_never(self, target: Target) -> str:
        """If it is not possible: why each attack fails, and what would work."""
        return " ".join(dict.fromkeys(why_never(target, self.harms)))

    def _solve(self, question: Callable[[], N]) -> N | None:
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
        return self._lead + -(-swings // len(each))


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


def time_to_break(
    target: Target,
    attacks: Iterable[AnyAttack],
    *,
    remaining: int | None = None,
    still_to_swing: Iterable[AnyAttack] | None = None,
    budget: Budget | None = None,
) -> TimeToBreak:
    """How long the target stands when each attack swings once a round, in order.

    For a job under way, give the points `remaining`, and who is `still_to_swing` in this
    round, which then counts as the first.
    """
    swings = one_round(target, attacks)
    left = target.points if remaining is None else whole(remaining, "remaining", 0, target.points)
    waiting = swings
    if still_to_swing is not None:
        waiting = each_swing(target, still_to_swing, may_be_none=True)
    every = harms(target, swings + waiting)
    first_round = None if waiting == swings else every[len(swings) :]
    barriers = target.barriers(target.standing(left))
    return TimeToBreak(barriers, every[: len(swings)], first_round, budget)
