"""Degrees of success, for the games whose checks have four."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from sunderkit.dice import Expression

JAMMED = -2  # To force an object, after any critical failure at that.

_MARGIN = 10


class Degree(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


class Chances(NamedTuple):
    """Of one try at a way in."""

    success: float
    twice: float = 0.0  # The part of that which counts as two successes.
    jams: float = 0.0  # Of a failure that makes later tries harder.


def degree(total: int, dc: int, natural: int | None = None) -> Degree:
    by_total = (total > dc - _MARGIN) + (total >= dc) + (total >= dc + _MARGIN)
    return Degree(min(max(by_total + _step(natural), 0), 3))


@lru_cache(maxsize=256)
def chance_of(wanted: Degree, d20: Expression, rest: Expression, dc: int) -> float:
    """Of that degree or a better one. A number that is taken is no natural roll."""
    from sunderkit.dice.distribution import distribution  # Keeps numpy out of start-up.

    least_totals = {1: dc - _MARGIN + 1, 2: dc, 3: dc + _MARGIN}
    naturals, added = distribution(d20), distribution(rest)
    chance = 0.0
    for natural, weight in zip(naturals.totals.tolist(), naturals.weights.tolist(), strict=True):
        needed = wanted - _step(natural if d20.terms else None)
        if needed in least_totals:
            chance += weight * added.chance_of_at_least(least_totals[needed] - natural)
        elif needed <= 0:
            chance += weight
    return round(chance, 12)


def _step(natural: int | None) -> int:
    return (natural == 20) - (natural == 1)
