"""Degrees of success, for the games whose checks have four."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from sunderkit.dice import Expression

JAMMED = -2  # The penalty to force an object, once a critical failure has jammed it.

_MARGIN = 10  # A total this far from the DC is critical.


class Degree(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


class Chances(NamedTuple):
    """The chances of what one try at a way in can do."""

    success: float
    twice: float = 0.0  # The part of `success` that counts as two successes.
    jams: float = 0.0  # The chance of a failure that makes later tries harder.


def degree(total: int, dc: int, natural: int | None = None) -> Degree:
    """Grade a total against a DC. A natural 20 raises the degree, and a natural 1 lowers it."""
    by_total = (total > dc - _MARGIN) + (total >= dc) + (total >= dc + _MARGIN)
    return Degree(min(max(by_total + _natural_shift(natural), 0), 3))


@lru_cache(maxsize=256)
def chance_of(wanted: Degree, d20: Expression, rest: Expression, dc: int) -> float:
    """Return the chance that `d20` plus `rest` reaches the wanted degree, or a better one.

    A number that stands in for the d20, as in "take 10", is not a natural roll.
    """
    from sunderkit.dice.distribution import distribution  # Keeps numpy out of start-up.

    least_totals = {1: dc - _MARGIN + 1, 2: dc, 3: dc + _MARGIN}
    naturals, added = distribution(d20), distribution(rest)
    chance = 0.0
    for natural, weight in zip(naturals.totals.tolist(), naturals.weights.tolist(), strict=True):
        needed = wanted - _natural_shift(natural if d20.terms else None)
        if needed in least_totals:
            chance += weight * added.chance_of_at_least(least_totals[needed] - natural)
        elif needed <= 0:
            chance += weight
    return round(chance, 12)


def _natural_shift(natural: int | None) -> int:
    return (natural == 20) - (natural == 1)
