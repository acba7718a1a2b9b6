"""Epic Path's objects, materials and sizes."""

from dataclasses import dataclass
from fractions import Fraction

from sunderkit.model.rulings import rulings_in
from sunderkit.reading.catalogue import Catalogue, Row
from sunderkit.reading.tables import read_table
from sunderkit.wording import Wording

say = Wording(__file__)
rulings = rulings_in(say)


@dataclass(frozen=True, kw_only=True)
class ObjectRow(Row):
    brief = "DC {dc}, Durability {durability}"

    dc: int
    durability: int
    needs_sunder: bool
    printed_as: str
    ironwood_as: str = ""
    inches: Fraction | None = None  # The thickness that it is listed for, if not a 5-foot layer.
    curtain: bool = False  # It can have buttresses and ramparts.
    shutters: bool = False  # Shutters that name no door are figured as this one.
    oddity: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.printed_as, *self.aliases)


@dataclass(frozen=True, kw_only=True)
class Bonus:
    """What a size or a material adds."""

    name: str
    dc: int = 0
    durability: int = 0
    counts_as: str = ""
    applies_to: str = ""  # A substance, or "inlay".
    as_iron: bool = False
    plain: bool = False
    note: str = ""


class Tables:
    def __init__(self, beside: str) -> None:
        rows = read_table(beside, "objects.csv", ObjectRow)
        self.objects = Catalogue(rows, custom_needs='"dc N" and "durability N", or "defense N"')
        self.sizes = {row.name: row for row in read_table(beside, "sizes.csv", Bonus)}
        materials = read_table(beside, "materials.csv", Bonus)
        # Gold, mithral and silver have two rows. An object "made of" them means the solid one.
        self.inlays = [row.name for row in materials if row.applies_to == "inlay"]
        self.solids = {row.name: row for row in materials if row.applies_to != "inlay"}
        self.materials = [*self.solids, *self.inlays]
        self.special = [row.name for row in self.solids.values() if not row.plain]
        self.hard = [
            row.name for row in self.solids.values() if row.applies_to in ("metal", "stone")
        ]
