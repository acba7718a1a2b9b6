"""Fifth edition's figures for an everyday thing."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from sunderkit.games.fifth_edition.tables import ObjectRow, Tables

if TYPE_CHECKING:
    from sunderkit.parsing.everyday.description import Description

# A section's hit points for each inch. Those of stone and ice are from the spells' walls.
HP_AN_INCH = {"stone": Fraction(30), "metal": Fraction(30), "wood": Fraction(9, 2)}
HP_AN_INCH |= dict.fromkeys(("ice", "earth"), Fraction(5, 2))
# However thin a section is, it has at least the hit points of its size. Any larger size counts as
# the last of these.
SECTION_SIZES = ("tiny", "small", "medium")
SECTIONS = {"huge": 2, "gargantuan": 4}
REINFORCED = {"reinforced": Fraction(3, 2), "iron-bound": Fraction(3, 2)}


def estimate(thing: "Description", tables: Tables) -> ObjectRow:
    """AC goes by substance, and hit points by size and build.

    Flimsy things are fragile, as are plain ones of cloth, paper or rope. A section of a wall, a
    building, a ship, a floor or a roof has hit points by the inch.
    """
    substance, size = thing.made_of(tables.ac), thing.size_among(tables.sizes)
    row = ObjectRow(name="", substance=substance, ac=tables.ac[substance])
    is_soft = substance in ("cloth", "paper", "rope") and thing.build == "plain"
    column = "fragile" if is_soft or thing.build == "flimsy" else "resilient"
    times = thing.thicker * REINFORCED.get(thing.build, 1)
    if not thing.is_section and thing.kind not in ("ground", "roof"):
        hp = tables.hp(size, column) * times
        return replace(row, hp=math.ceil(hp), sections=SECTIONS.get(size, 1))
    family, inches = thing.substance.family, thing.inches
    by_the_inch = HP_AN_INCH.get(family, 0) * inches * thing.sturdier
    hp = max(by_the_inch, tables.hp(thing.size_among(SECTION_SIZES), column) * times)
    return replace(row, hp=math.ceil(hp), inches=inches if family in ("stone", "metal") else None)
