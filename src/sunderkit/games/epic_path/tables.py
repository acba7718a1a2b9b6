"""Epic Path's objects, materials and sizes."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from sunderkit.model.rulings import rulings_in
from sunderkit.parsing.catalogue import Catalogue, Row
from sunderkit.vocabulary.tables import read_table
from sunderkit.wording import Wording

say = Wording(__file__)
rulings = rulings_in(say)


@dataclass(frozen=True, kw_only=True)
class ObjectRow(Row):
    brief = "DC {dc}, Durability {durability}"
    main_figures = ("dc", "durability")
    scales = False

    dc: int
    durability: int
    needs_sunder: bool
    printed_as: str  # Its name in the game's own table. For a row that has none, repeat `name`.
    ironwood_as: str = ""  # The row whose figures it has when it is made of ironwood.
    curtain: bool = False  # It can have buttresses and ramparts.
    shutters: bool = False  # Shutters that name no door are figured as this one.
    oddity: str = ""  # What looks wrong in its printed figures, which are kept as they are.

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.printed_as, *self.aliases)


@dataclass(frozen=True, kw_only=True)
class SizeOrMaterial:
    """A size or a material, with what it adds to an object's DC and Durability."""

    name: str
    dc: int = 0
    durability: int = 0
    counts_as: str = ""  # The size whose bonuses this size uses.
    applies_to: str = ""  # A substance, or "inlay".
    as_iron: bool = False  # It gives the figures of an iron row, and no bonus.
    is_ordinary: bool = False  # It is an ordinary material, and not a special one.
    note: str = ""


@dataclass(frozen=True)
class NearestRows:
    """Our choice of rows for estimates: one for each build. The last serves sturdier builds too."""

    substance: str
    # What the rows are for: kinds of thing, "mass", or sizes for things of any other kind.
    things: tuple[str, ...]
    rows: tuple[str, ...]
    inches: Fraction | None = None  # The thickness that we take the rows' Durability to be for.


class Ladder(NamedTuple):
    """The rows that a line of nearest.csv names, flimsiest first, and the line's thickness."""

    rows: list[ObjectRow]
    inches: Fraction | None


@dataclass(frozen=True)
class EverydayRow:
    """Our reading of which everyday things a row is for, such as a "dune" for sand."""

    row: str
    things: tuple[str, ...]


class Tables:
    def __init__(self, beside: str) -> None:
        rows = read_table(beside, "objects.csv", ObjectRow)
        needs = '"dc N" and "durability N", or "defense N"'
        self.objects = Catalogue(rows, needs, more=self._everyday_rows)
        self.sizes = {row.name: row for row in read_table(beside, "sizes.csv", SizeOrMaterial)}
        materials = read_table(beside, "materials.csv", SizeOrMaterial)
        # Gold, mithral and silver have two rows. An object "made of" them means the solid one.
        self.inlays = [row.name for row in materials if row.applies_to == "inlay"]
        self.solids = {row.name: row for row in materials if row.applies_to != "inlay"}
        self.made_of = {name: row.applies_to for name, row in self.solids.items()}
        self.materials = [*self.solids, *self.inlays]
        self.special = [row.name for row in self.solids.values() if not row.is_ordinary]
        self.hard = [
            row.name for row in self.solids.values() if row.applies_to in ("metal", "stone")
        ]

    def _everyday_rows(self) -> dict[str, ObjectRow]:
        rows = {row.name: row for row in self.objects.rows}
        everyday = read_table(__file__, "everyday_rows.csv", EverydayRow)
        return {thing: rows[each.row] for each in everyday for thing in each.things}

    @cached_property
    def nearest(self) -> dict[str, dict[str, Ladder]]:
        """The rows for estimates, by substance and then by kind or size."""
        rows = {row.name: row for row in self.objects.rows}
        found: dict[str, dict[str, Ladder]] = {}
        for each in read_table(__file__, "nearest.csv", NearestRows):
            ladder = Ladder([rows[name] for name in each.rows], each.inches)
            found.setdefault(each.substance, {}).update(dict.fromkeys(each.things, ladder))
        return found
