"""Pathfinder's objects, substances and sizes."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from sunderkit.damage.types import DamageTypes
from sunderkit.model.rulings import rulings_in
from sunderkit.parsing.catalogue import Catalogue, Row
from sunderkit.vocabulary.tables import read_table
from sunderkit.wording import Wording

say = Wording(__file__)
rulings = rulings_in(say)

ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
TYPES = DamageTypes(("nonlethal", "force", *ENERGIES), traits=("vulnerable", "immune"))

OBJECT_TABLES = ("objects.csv", "items.csv", "vehicles.csv", "structures.csv", "siege_engines.csv")
HP_FOR_ARMOR_BONUS = 5
SPECIAL_HARDNESS = {
    "adamantine": 20,
    "mithral": 15,
    "cold iron": 10,
    "dragonhide": 10,
    "silver": 8,
    "darkwood": 5,
}


@dataclass(frozen=True, kw_only=True)
class ObjectRow(Row):
    brief = "hardness {hardness}, HP {hp}"
    main_figures = ("hardness", "hp")
    build_dependent_figures = ("break_dc", "stuck_dc", "locked_dc", "lift_dc", "bend_dc")

    hardness: int
    hp: int
    break_dc: int | None = None
    ac: int | None = None
    stuck_dc: int | None = None
    locked_dc: int | None = None
    lift_dc: int | None = None
    bend_dc: int | None = None
    # For a spell's wall, the lowest caster level. The row's figures are for that level.
    caster_level: int | None = None
    inches_per_level: Fraction | None = None
    hp_per_level: int = 0
    dc_per_inch: int = 0
    unhalved: tuple[str, ...] = ()  # The energy types whose damage is not halved.
    vulnerable: tuple[str, ...] = ()  # The types that it takes double damage from.
    damage_reduction: int = 0  # Taken off bludgeoning and piercing damage.
    size: str = ""
    rulings: tuple[str, ...] = ()  # The ids of the rulings that its figures rest on.


@dataclass(frozen=True)
class Size:
    name: str
    forcing: int  # What a creature's size adds when it forces a door.
    ac: int  # The AC of an object of this size.


@dataclass(frozen=True)
class Armor:
    name: str
    armor_bonus: int
    substance: str


@dataclass(frozen=True)
class Gear:
    """Our reading of which weapons a row is for."""

    row: str
    weapons: tuple[str, ...]


@dataclass(frozen=True)
class Likeness:
    """Our reading of which everyday things a row stands for."""

    row: str
    things: tuple[str, ...]


@dataclass(frozen=True)
class HeadedWeapons:
    """Weapons that have a metal head on a wooden haft."""

    sort: str
    names: tuple[str, ...]


class Tables:
    def __init__(self, beside: str) -> None:
        # What a refusal tells the GM to type for a custom object.
        needs = 'both "hardness N" and "hp N"'
        rows = (row for table in OBJECT_TABLES for row in read_table(beside, table, ObjectRow))
        self.objects = Catalogue(rows, needs, more=lambda: self._gear(beside) | self._alike())
        self.substances = {row.name: row for row in read_table(beside, "substances.csv", ObjectRow)}
        self.made_of = {name: name for name in (*self.substances, *SPECIAL_HARDNESS)}
        self.made_of |= {"metal": "iron"}
        self.sizes = {row.name: row for row in read_table(beside, "sizes.csv", Size)}
        # The pick DC of each grade of lock, from rows named like "simple lock".
        self.locks = {row.name.split()[0]: row.pick_dc for row in self.objects.rows if row.pick_dc}
        self.bars = {"wooden": 25, "iron": 30}  # The break DC of a door with one.
        self.types = TYPES
        self._beside = beside

    @cached_property
    def headed_weapons(self) -> frozenset[str]:
        rows = read_table(self._beside, "headed_weapons.csv", HeadedWeapons)
        return frozenset(name for row in rows for name in row.names)

    def _alike(self) -> dict[str, ObjectRow]:
        """The row for each everyday thing that is like a listed one, as a barge is a keelboat."""
        rows = {row.name: row for row in self.objects.rows}
        likenesses = read_table(self._beside, "likenesses.csv", Likeness)
        return {name: rows[each.row] for each in likenesses for name in each.things}

    def _gear(self, beside: str) -> dict[str, ObjectRow]:
        """The row for each named weapon, and a row worked out for each suit of armor."""
        rows = {row.name: row for row in self.objects.rows}
        weapons = read_table(beside, "gear.csv", Gear)
        return {name: rows[each.row] for each in weapons for name in each.weapons} | {
            armor.name: ObjectRow(
                name=armor.name,
                kind="armor",
                substance=armor.substance,
                hardness=self.substances[armor.substance].hardness,
                hp=HP_FOR_ARMOR_BONUS * armor.armor_bonus,
            )
            for armor in read_table(beside, "armor.csv", Armor)
        }
