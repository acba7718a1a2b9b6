"""What is known of the rounds that a target stands, however it is worked out."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from sunderkit import limits
from sunderkit.effort import Budget
from sunderkit.errors import InvalidInputError
from sunderkit.model.acts import RepairWork
from sunderkit.model.target import Target
from sunderkit.model.ways import Check, Way
from sunderkit.odds.harm import Harm, why_never
from sunderkit.odds.lazy import lazy
from sunderkit.text import quote, whole

TOLERANCE = 1e-12
OVER_BUDGET = "Too many layers, for too many rounds, to work out the chance by round in good time."
TOO_LONG = "This job is too long, or its paces too unlike, to work out in full in good time."

_BUDGET = 6e9
# A chance stays between these, so that rounding never passes for impossibility or certainty.
_ALMOST_ZERO, _ALMOST_ONE = 1e-300, 1 - 2**-53


def work_budget() -> Budget:
    """The work that one command may put into several layers, unlike paces, ways and repairs."""
    return Budget(_BUDGET)


class Bounds(NamedTuple):
    """What is known of a chance. The two are the same if it is known exactly."""

    least: float
    most: float


class TimeToBreak(ABC):
    """The distribution of the rounds that a target stands. Get one from `time_to_break`.

    Each figure is worked out when it is first asked for. One that would pass the work budget is
    None.

    Attributes:
        harms: What each swing can do to the target.
        ways: Each way in, with its check against the target as it stands.
        repairs: The repairs that work against the party.
        over_budget: Whether a figure has been left out because of the work budget.
    """

    # Each way in, with its check against the target as it now stands.
    ways: tuple[tuple[Way, Check], ...] = ()
    repairs: tuple[RepairWork, ...] = ()
    is_paced = False  # Somebody acts less often than each round.
    # Whether repairs undo all the damage on average, and no way in gets round that.
    repairs_keep_up = False
    has_way_in = False  # A way can succeed, now or after damage that can be dealt.

    def __init__(self, swings: Sequence[Harm], budget: Budget | None) -> None:
        self.harms = tuple(swings)
        self.over_budget = False  # Set once a figure has been left out for that reason.
        self._budget = budget or work_budget()

    @property
    @abstractmethod
    def possible(self) -> bool:
        """Whether any rolls at all can get through."""

    @property
    @abstractmethod
    def fastest(self) -> int | None:
        """The rounds that the best rolls take."""

    @property
    @abstractmethod
    def slowest(self) -> int | None:
        """The rounds that the worst rolls take, or None if they never get there."""

    @property
    def outrun(self) -> bool:
        """Whether repairs are known to outrun the damage, so that it has no mean worth giving."""
        return False

    @property
    def may_be_outrun(self) -> bool:
        """Whether the work ran out before it was known if repairs outrun the damage."""
        return False

    @property
    def may_stick(self) -> bool:
        """Whether a critical failure can leave nobody able to get through. It then has no mean."""
        return False

    @lazy
    def mean(self) -> float | None:
        """The rounds that it takes on average, or None if there is no mean or it is not known."""
        if not self.possible or self.outrun or self.may_stick:
            return None
        if self.fastest is not None and self.fastest == self.slowest:
            return float(self.fastest)
        return self._mean()

    def percentile(self, percent: float) -> int | None:
        """Find the fewest rounds by which the chance of being through reaches a percentage.

        Args:
            percent: Above 0 and up to 100. The median is 50.

        Returns:
            The rounds, or None if that chance is never reached or is past the work budget.

        Raises:
            InvalidInputError: If `percent` is not a number in that range.
        """
        if not isinstance(percent, int | float) or not 0 < percent <= 100:
            raise InvalidInputError(f"A percentile is above 0 and up to 100, not {quote(percent)}.")
        if self.fastest is None or self.fastest == self.slowest or percent == 100:
            return self.slowest
        rounds = self._rounds_for(percent / 100 - TOLERANCE)
        if rounds is None:
            return None
        rounds = max(self.fastest, rounds)
        return min(rounds, self.slowest or rounds)

    def within(self, rounds: int) -> float | None:
        """Find the chance of being through within some rounds.

        Args:
            rounds: The time limit, counting this round.

        Returns:
            The chance, or None past the work budget. Only a certainty is 1, and only an
            impossibility is 0.

        Raises:
            InvalidInputError: If `rounds` is not a whole number of 0 or more.
            LimitError: If `rounds` is past the limit.
        """
        return self.chance_by(whole(rounds, "The number of rounds", 0, limits.ROUNDS))

    def chance_by(self, rounds: int) -> float | None:
        """Do as `within` does, without checking the rounds against the limit."""
        if rounds <= self._surely_stands:
            return 0.0
        if self.slowest is not None and rounds >= self.slowest:
            return 1.0
        chance = self._chance(rounds)
        return None if chance is None else min(max(chance, _ALMOST_ZERO), _ALMOST_ONE)

    def bounds(self, rounds: int) -> Bounds:
        """Say what is known of the chance within some rounds, even past the work budget.

        Args:
            rounds: The time limit, counting this round.

        Returns:
            The least and the most that the chance can be. They are equal if it is known.
        """
        if (chance := self.chance_by(rounds)) is not None:
            return Bounds(chance, chance)
        least, most = self._bounds(rounds)
        return Bounds(min(least, _ALMOST_ONE), max(most, least, _ALMOST_ZERO))

    def _bounds(self, rounds: int) -> Bounds:
        """Bound the chance of being through within some rounds, from the mean alone.

        By Markov's inequality, the chance that a job lasts n times its mean is at most 1/n.
        """
        return Bounds(0 if self.mean is None else max(0, 1 - self.mean / (rounds + 1)), 1)

    @property
    def typical_rounds(self) -> float:
        """The median, or else the mean, or else rounds that the median is known to reach."""
        return self.percentile(50) or self.mean or self._least_median

    @property
    def _least_median(self) -> float:
        """A number of rounds that the median is known to reach."""
        return self.fastest or 0

    def why_never(self, target: Target) -> str:
        """Say why each attack fails, and what would work, when it is not `possible`."""
        return " ".join(dict.fromkeys(self.obstacles(target)))

    def obstacles(self, target: Target) -> list[str]:
        """Return the sentences of `why_never` as a list, with one for each act."""
        ways = dict.fromkeys(f"{check.reading}: it cannot succeed." for _, check in self.ways)
        if self.outrun:
            return ["Repairs outrun the damage, even on the best rolls.", *ways]
        return [*why_never(target, self.harms), *ways]

    @property
    def _surely_stands(self) -> float:
        """The rounds that it stands through, even on the best rolls."""
        return math.inf if self.fastest is None else self.fastest - 1

    @abstractmethod
    def _mean(self) -> float | None:
        """Solve for the mean rounds, or return None past the work budget."""

    @abstractmethod
    def _rounds_for(self, chance: float) -> int | None:
        """Solve for the fewest rounds that reach a chance, or return None past the budget."""

    @abstractmethod
    def _chance(self, rounds: int) -> float | None:
        """Solve for the chance within some rounds, or return None past the work budget."""
