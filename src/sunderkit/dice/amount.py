"""The numbers that rules are written in: one rolled total, or every total at once."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

# A function that uses only operators, so that it works on an int and on a numpy array alike.
Arithmetic = Callable[[Any], Any]
Branch = Callable[["Amount"], "Amount"]


class Amount(ABC):
    """A whole number that dice may decide.

    A rule that is written with amounts serves both for one rolled hit, where they are `Known`,
    and for the odds, where they are distributions. Two amounts that are added count as separate
    rolls, so a rule must use each amount only once.
    """

    @abstractmethod
    def __add__(self, other: Amount | int) -> Amount: ...

    @abstractmethod
    def map(self, step: Arithmetic) -> Amount:
        """Apply a step that only rises, or only falls, with its input."""

    @abstractmethod
    def split(self, mark: int, *, below: Branch, reached: Branch) -> Amount:
        """Apply `below` to totals under the mark and `reached` to the rest, and merge the two."""

    @abstractmethod
    def can(self, test: Arithmetic) -> bool:
        """Whether any total that it might be passes the test."""

    def __sub__(self, number: int) -> Amount:
        return self + -number

    def __mul__(self, number: int) -> Amount:
        return self.map(lambda total: total * number)

    def __floordiv__(self, number: int) -> Amount:
        return self.map(lambda total: total // number)

    def at_least_zero(self) -> Amount:
        """The amount with each negative total raised to 0."""
        return self.map(lambda total: total * (total > 0))


@dataclass(frozen=True)
class Known(Amount):
    """An amount that is fixed, or already rolled.

    Args:
        value: The number.
    """

    value: int

    def __add__(self, other: Amount | int) -> Amount:
        return Known(self.value + other) if isinstance(other, int) else other + self.value

    def map(self, step: Arithmetic) -> Amount:
        """Apply the step to the number."""
        return Known(step(self.value))

    def split(self, mark: int, *, below: Branch, reached: Branch) -> Amount:
        """Apply `below` if the number is under the mark, and otherwise `reached`."""
        return below(self) if self.value < mark else reached(self)

    def can(self, test: Arithmetic) -> bool:
        """Whether the number passes the test."""
        return bool(test(self.value))

    def __str__(self) -> str:
        return str(self.value)


ZERO = Known(0)
