"""Pathfinder's tables of objects and substances."""

from dataclasses import dataclass
from fractions import Fraction
from typing import final

from sunderkit.damage.types import PHYSICAL, DamageTypes
from sunderkit.reading.catalogue import Catalogue, Row, optional, read_table

ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
TYPES = DamageTypes((*PHYSICAL, "nonlethal", "force", *ENERGIES))

# What a creature's size adds when it forces a door.
SIZE_BONUS = {
    "fine": -16,
    "diminutive": -12,
    "tiny": -8,
    "small": -4,
    "medium": 0,
    "large": 4,
    "huge": 8,
    "gargantuan": 12,
    "colossal": 16,
}


@final
@dataclass(frozen=True, kw_only=True)
class ObjectRow(Row):
    inches: Fraction | None  # The thickness that its hit points are for.
    hardness: int
    hp: int
    break_dc: int | None = None
    stuck_dc: int | None = None
    locked_dc: int | None = None


CATALOGUE = Catalogue(
    (
        ObjectRow(
            name=row["name"],
            kind=row["kind"],
            substance=row["substance"],
            figures=f"hardness {row['hardness']}, HP {row['hp']}",
            inches=Fraction(row["inches"]) if row["inches"] else None,
            hardness=int(row["hardness"]),
            hp=int(row["hp"]),
            break_dc=optional(row["break_dc"]),
            stuck_dc=optional(row["stuck_dc"]),
            locked_dc=optional(row["locked_dc"]),
        )
        for row in read_table(__file__, "objects.csv")
    ),
    custom_needs='both "hardness N" and "hp N"; or give a substance, as in "stone, 4 in thick"',
)

# Each is an inch of its substance.
SUBSTANCES = {
    row["substance"]: ObjectRow(
        name=row["substance"],
        kind="object",
        substance=row["substance"],
        figures=f"hardness {row['hardness']}, HP {row['hp_per_inch']}",
        inches=Fraction(1),
        hardness=int(row["hardness"]),
        hp=int(row["hp_per_inch"]),
    )
    for row in read_table(__file__, "substances.csv")
}
