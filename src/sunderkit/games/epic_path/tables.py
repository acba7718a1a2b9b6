"""Epic Path's tables of objects, materials and sizes."""

from dataclasses import dataclass

from sunderkit.reading.catalogue import Catalogue, Row, read_table
from sunderkit.text import one_of, plain


@dataclass(frozen=True, kw_only=True)
class ObjectRow(Row):
    dc: int
    durability: int
    needs_sunder: bool
    ironwood_as: str


@dataclass(frozen=True)
class Bonus:
    dc: int
    durability: int


@dataclass(frozen=True)
class Material:
    name: str
    applies_to: str  # A substance, or "inlay".
    bonus: Bonus
    note: str = ""


CATALOGUE = Catalogue(
    (
        ObjectRow(
            name=row["name"],
            kind=row["kind"],
            substance=row["substance"],
            aliases=(row["printed_as"], *row["aliases"].split("|")),
            figures=f"DC {row['dc']}, Durability {row['durability']}",
            dc=int(row["dc"]),
            durability=int(row["durability"]),
            needs_sunder=row["needs_sunder"] == "yes",
            ironwood_as=row["ironwood_as"],
        )
        for row in read_table(__file__, "objects.csv")
    ),
    custom_needs='"dc N" and "durability N", or "defense N"',
)


def _bonus(row: dict[str, str]) -> Bonus:
    return Bonus(int(row["dc"] or 0), int(row["durability"] or 0))


_MATERIAL_ROWS = [
    Material(row["name"], row["applies_to"], _bonus(row), row["note"])
    for row in read_table(__file__, "materials.csv")
]
INLAYS = tuple(row.name for row in _MATERIAL_ROWS if row.applies_to == "inlay")
SOLIDS = {row.name: row for row in _MATERIAL_ROWS if row.applies_to != "inlay"}
# Gold, mithral and silver have both rows. An object "made of" them means the solid one.
SPECIAL_MATERIALS = {row.name: row for row in _MATERIAL_ROWS} | SOLIDS
MATERIALS = SPECIAL_MATERIALS | {
    name: Material(name, substance, Bonus(0, 0))
    for name, substance in {
        "iron": "metal",
        "steel": "metal",
        "metal": "metal",
        "stone": "stone",
        "wood": "wood",
        "glass": "glass",
    }.items()
}
REINFORCEMENTS = tuple(
    name for name, material in MATERIALS.items() if material.applies_to in ("metal", "stone")
)

_SIZE_ROWS = {row["size"]: _bonus(row) for row in read_table(__file__, "sizes.csv")}
SIZES = dict.fromkeys(("fine", "diminutive", "tiny"), _SIZE_ROWS["small"]) | _SIZE_ROWS

SHUTTERS = Bonus(0, -2)
BUTTRESSES = Bonus(5, 5)
RAMPARTS = Bonus(10, 20)


def find_material(name: str) -> Material:
    typed = plain(name, "material").lower().replace("-", " ").replace("wooden", "wood")
    spelt = {each.replace("-", " "): each for each in MATERIALS}
    return MATERIALS[one_of(spelt.get(typed, typed), MATERIALS, "material")]
