"""Pathfinder's objects, substances and sizes."""

from dataclasses import dataclass
from fractions import Fraction

from sunderkit.damage.types import DamageTypes
from sunderkit.model.rulings import rulings_in
from sunderkit.reading.catalogue import Catalogue, Row
from sunderkit.reading.tables import read_table
from sunderkit.wording import Wording

say = Wording(__file__)
rulings = rulings_in(say)

ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
TYPES = DamageTypes(("nonlethal", "force", *ENERGIES), traits=("vulnerable", "immune"))


@dataclass(frozen=True, kw_only=True)
class ObjectRow(Row):
    brief = "hardness {hardness}, HP {hp}"

    hardness: int
    hp: int
    inches: Fraction | None = None  # The thickness that its hit points are for.
    break_dc: int | None = None
    ac: int | None = None
    stuck_dc: int | None = None
    locked_dc: int | None = None
    lift_dc: int | None = None
    bend_dc: int | None = None


@dataclass(frozen=True)
class Size:
    name: str
    forcing: int  # What a creature's size adds when it forces a door.


class Tables:
    def __init__(self, beside: str) -> None:
        needs = 'both "hardness N" and "hp N"; or give a substance, as in "stone, 4 in thick"'
        self.objects = Catalogue(read_table(beside, "objects.csv", ObjectRow), custom_needs=needs)
        self.substances = {row.name: row for row in read_table(beside, "substances.csv", ObjectRow)}
        self.substance_words = {name: name for name in (*self.substances, "metal")}
        self.sizes = {row.name: row.forcing for row in read_table(beside, "sizes.csv", Size)}
        self.locks = {row.name.split()[0]: row.pick_dc for row in self.objects.rows if row.pick_dc}
        self.bars = {"wooden": 25, "iron": 30}  # The break DC of a door with one.
        self.types = TYPES
