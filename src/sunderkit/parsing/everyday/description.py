"""A thing in terms that every game can put figures to."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from sunderkit.parsing.catalogue import Row
from sunderkit.parsing.everyday.structures import structure_of
from sunderkit.parsing.everyday.substances import Substance, family_of
from sunderkit.parsing.everyday.things import Thing
from sunderkit.parsing.everyday.words import BUILDS, SIZES

# The strength of each build, beside a plain one.
_STRENGTH = dict(zip(BUILDS, map(Fraction, ("1/2", "1", "3/2", "2", "5/2")), strict=True))
_THICKNESS_PER_SIZE = Fraction(3, 2)  # Each step up in size multiplies the thickness by this.
_MOST_MINIATURE_INCHES = Fraction(1)
# The inches of a middling thing in each family of substances, such as a table, a statue or a stove.
_MIDDLING_INCHES = {"wood": 1.5, "stone": 12, "metal": 0.5, "ice": 6, "earth": 12, "straw": 4}
_MIDDLING_INCHES |= {"rope": 1, "paper": 1, "wax": 1, "clay": 0.5, "bone": 0.5}
_MIDDLING_SHEET_INCHES = 0.25  # For the other families: glass, cloth and leather.
_MIDDLING_DOOR_INCHES = {"stone": 4, "metal": 1.5}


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
        bigger = 0 if self.is_measured else self._sizes_up
        inches = self.usual.inches * _THICKNESS_PER_SIZE**bigger
        if self.is_miniature and not self.is_measured:
            inches = min(inches, _MOST_MINIATURE_INCHES)
        return inches * self.thicker

    @property
    def _sizes_up(self) -> int:
        return SIZES.index(self.size) - SIZES.index(self.usual.size)

    @property
    def is_smaller(self) -> bool:
        """Whether it is smaller than such a thing usually is."""
        return self._sizes_up < 0

    @property
    def is_miniature(self) -> bool:
        """Whether it is a little copy of a big thing, such as a toy castle."""
        return self._sizes_up <= -3 and SIZES.index(self.size) <= SIZES.index("small")

    @property
    def is_section(self) -> bool:
        """Whether its figures are for one section, as with a wall, a building or a ship."""
        if self.kind == "wall":
            return True
        is_big = SIZES.index(self.usual.size) >= SIZES.index("large")  # A pepper mill is no mill.
        return is_big and not self.is_miniature and bool(structure_of(self.usual.name).section)

    @property
    def stoutness(self) -> Fraction:
        """How its usual thickness bears on its points, beside a middling thing of its substance.

        It is the cube root of the ratio of their thicknesses, to the nearest tenth, from 1/2 to 2.
        Games that go by size alone use it to tell an anvil from a kettle. A sound little thing
        loses nothing for being thin, since its size already says so.
        """
        family = family_of(self.usual.substance)
        middling = _MIDDLING_INCHES.get(family, _MIDDLING_SHEET_INCHES)
        if self.kind == "door":
            middling = _MIDDLING_DOOR_INCHES.get(family, middling)
        inches = self.usual.inches
        if self.is_miniature:
            inches = min(inches, _MOST_MINIATURE_INCHES)
        tenths = round(10 * math.cbrt(inches / middling))
        is_slight = self.usual.build == "flimsy" or self.usual.size not in ("tiny", "small")
        return Fraction(max(5 if is_slight else 10, min(20, tenths)), 10)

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
