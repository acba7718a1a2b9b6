"""A thing in terms that every game can put figures to."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from sunderkit.parsing.catalogue import Row
from sunderkit.parsing.everyday.substances import Substance
from sunderkit.parsing.everyday.things import Thing
from sunderkit.parsing.everyday.words import BUILDS, SIZES

# The strength of each build, beside a plain one.
_STRENGTH = dict(zip(BUILDS, map(Fraction, ("1/2", "1", "3/2", "2", "5/2")), strict=True))
_THICKNESS_PER_SIZE = Fraction(3, 2)  # Each step up in size multiplies the thickness by this.


@dataclass(frozen=True)
class Description:
    """A thing's substance, size, build and thickness, from which a game estimates its figures."""

    usual: Thing  # The thing as it would be with no describing word typed.
    substance: Substance
    size: str
    build: str
    thicker: Fraction = Fraction(1)  # The typed thickness, as a multiple of the usual one.
    is_measured: bool = False  # Its thickness was typed as a length.
    row: Row | None = None  # The catalogue's row for the same thing, if it has one.

    @property
    def kind(self) -> str:
        return self.usual.kind

    @property
    def inches(self) -> Fraction:
        """Its thickness: the length that was typed, or else one in keeping with its size."""
        bigger = 0 if self.is_measured else SIZES.index(self.size) - SIZES.index(self.usual.size)
        return self.usual.inches * self.thicker * _THICKNESS_PER_SIZE**bigger

    @property
    def sturdier(self) -> Fraction:
        """How many times as strong as usual its build is."""
        return _STRENGTH[self.build] / _STRENGTH[self.usual.build]

    def size_among(self, known: Collection[str]) -> str:
        """The size, of those that a game knows, that is nearest to the thing's."""
        return min(known, key=lambda size: abs(SIZES.index(size) - SIZES.index(self.size)))

    def made_of(self, known: Collection[str]) -> str:
        """The substance, of those that a game knows, that is nearest to the thing's."""
        found = self.substance.among(known)
        assert found, self.substance.name
        return found

    def is_no_tougher_than(self, other: "Description") -> bool:
        """Whether it is no harder, no larger and no better built than the other."""
        return (
            self.substance.is_no_harder_than(other.substance)
            and SIZES.index(self.size) <= SIZES.index(other.size)
            and BUILDS.index(self.build) <= BUILDS.index(other.build)
        )
