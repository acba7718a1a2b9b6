"""The figures that `assess` and `tune` find, apart from their wording.

The modules that word an answer take these classes. The public `Odds` and `Tuning` extend them
with a `__str__` that calls those modules, so the imports run one way.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from sunderkit import limits
from sunderkit.model.acts import Act, RepairWork
from sunderkit.model.target import Target
from sunderkit.odds.alternatives import Alternative
from sunderkit.odds.harm import Harm
from sunderkit.odds.result import Bounds, TimeToBreak

Verdict = Literal["fails", "roll", "narrate"]


@dataclass(frozen=True)
class OddsFigures:
    """A verdict and the odds behind it. `Odds` describes the fields."""

    target: Target
    party: tuple[Act, ...]
    time: TimeToBreak
    within: int | None  # In rounds.
    round_seconds: Fraction
    verdict: Verdict = "roll"
    reasons: tuple[str, ...] = ()  # There are none until the verdict has been reached.
    is_grind: bool = False
    is_wrong_tool: bool = False
    mean: float | None = None
    median: int | None = None
    p95: int | None = None
    chance: float | None = None
    alternatives: tuple[Alternative, ...] = ()
    left_out: tuple[str, ...] = ()  # In a comparison: each way that cannot be tried here, and why.
    bounds: Bounds | None = None  # On `chance`, even where that is past the work budget.
    is_settled: bool = True  # If not, figures past the budget might have made the verdict "fails".

    @property
    def possible(self) -> bool:
        return self.time.possible

    @property
    def has_verdict(self) -> bool:
        """Whether the verdict has been reached. Only an early stage of the odds has none."""
        return bool(self.reasons)

    @property
    def lacks_mean(self) -> bool:
        """Whether its mean is missing only because the work ran out."""
        has_none = not self.possible or self.time.outrun or self.time.may_stick
        return self.mean is None and not has_none

    @property
    def mean_seconds(self) -> float | None:
        return None if self.mean is None else self.mean * float(self.round_seconds)


@dataclass(frozen=True)
class TuningFigures:
    """The result of tuning a target. `Tuning` describes the fields."""

    target: Target
    harms: tuple[Harm, ...]
    within: int  # In rounds.
    round_seconds: Fraction
    wanted: float  # From 0 to 1.
    points: int | None  # The highest figure to type that meets the chance; None if none does.
    chance: float | None
    repairs: tuple[RepairWork, ...] = ()
    is_paced: bool = False
    least: int = 1  # The lowest figure that it can have, if even that is too tough.

    @property
    def phrase(self) -> str | None:
        """The object with that figure."""
        return None if self.points is None else self.target.phrase_with(self.points)

    @property
    def is_at_limit(self) -> bool:
        return self.points == highest_figure(self.target)


def highest_figure(target: Target) -> int:
    """Return the highest figure that can be typed for the target's points.

    A layer may have more points than the typed figure, as planks do when they are thicker than the
    figure is for. The figure must then be lower, to keep the layer within the limit.
    """
    parts, whole = target.last_share
    return min(limits.POINTS, limits.POINTS * whole // parts)
