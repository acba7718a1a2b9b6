"""A thing in terms that every game can put figures to."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from sunderkit.parsing.catalogue import Row
from sunderkit.parsing.everyday.substances import Substance
from sunderkit.parsing.everyday.things import Thing
from sunderkit.parsing.everyday.words import BUILDS, SIZES

_STRENGTH = dict(zip(BUILDS, map(Fraction, ("1/2", "1", "3/2", "2", "5/2")), strict=True))
_A_SIZE_THICKER = Fraction(3, 2)


@dataclass(frozen=True)
class Description:
    usual: Thing  # As it would be with no word typed.
    substance: Substance
    size: str
    build: str
    thicker: Fraction = Fraction(1)  # Than usual, as it was typed.
    is_measured: bool = False  # Its thickness was typed as a length.
    row: Row | None = None  # The catalogue's, for the same thing.

    @property
    def kind(self) -> str:
        return self.usual.kind

    @property
    def inches(self) -> Fraction:
        """As typed, or else in keeping with its size."""
        bigger = 0 if self.is_measured else SIZES.index(self.size) - SIZES.index(self.usual.size)
        return self.usual.inches * self.thicker * _A_SIZE_THICKER**bigger

    @property
    def sturdier(self) -> Fraction:
        """How many times as strong as usual its build is."""
        return _STRENGTH[self.build] / _STRENGTH[self.usual.build]

    def size_among(self, known: Collection[str]) -> str:
        """The nearest to it of a game's own sizes."""
        return min(known, key=lambda size: abs(SIZES.index(size) - SIZES.index(self.size)))

    def made_of(self, known: Collection[str]) -> str:
        """The nearest to it of a game's own substances."""
        found = self.substance.among(known)
        assert found, self.substance.name
        return found

    def is_no_tougher_than(self, other: "Description") -> bool:
        return (
            self.substance.is_no_harder_than(other.substance)
            and SIZES.index(self.size) <= SIZES.index(other.size)
            and BUILDS.index(self.build) <= BUILDS.index(other.build)
        )
