"""Fifth edition's tables: AC by substance, hit points by size and build, and named objects."""

from dataclasses import dataclass
from typing import final

from sunderkit.damage.target import Traits
from sunderkit.damage.types import PHYSICAL, DamageTypes
from sunderkit.reading.catalogue import Catalogue, Row, optional, read_table

TYPES = DamageTypes(
    (
        *PHYSICAL,
        *("acid", "cold", "fire", "force", "lightning", "necrotic"),
        *("poison", "psychic", "radiant", "thunder"),
    )
)
BUILDS = ("fragile", "resilient")
SECTIONED_SIZES = ("huge", "gargantuan")

AC = {row["substance"]: int(row["ac"]) for row in read_table(__file__, "substances.csv")}
HIT_POINTS = {
    row["size"]: {build: int(row[build]) for build in BUILDS}
    for row in read_table(__file__, "sizes.csv")
}


@final
@dataclass(frozen=True, kw_only=True)
class ObjectRow(Row):
    size: str | None
    build: str | None
    ac: int
    hp: int
    threshold: int
    break_dc: int | None
    traits: Traits
    is_ours: bool  # Its size, build and substance are a ruling.


def _row(row: dict[str, str]) -> ObjectRow:
    ac = int(row["ac"] or AC[row["substance"]])
    hp = int(row["hp"] or HIT_POINTS[row["size"]][row["build"]])
    return ObjectRow(
        name=row["name"],
        kind=row["kind"],
        substance=row["substance"] or "other",
        figures=f"AC {ac}, HP {hp}",
        size=row["size"] or None,
        build=row["build"] or None,
        ac=ac,
        hp=hp,
        threshold=int(row["threshold"] or 0),
        break_dc=optional(row["break_dc"]),
        traits=Traits(vulnerable=(*row["vulnerable"].split(),), immune=(*row["immune"].split(),)),
        is_ours=row["source"] == "ruling",
    )


CATALOGUE = Catalogue(
    map(_row, read_table(__file__, "objects.csv")),
    custom_needs='both "ac N" and "hp N"; or write it like "large resilient stone"',
)
