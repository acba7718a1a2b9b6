"""Fifth edition's figures for an everyday thing."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from sunderkit.games.fifth_edition.tables import ObjectRow, Tables

if TYPE_CHECKING:
    from sunderkit.parsing.everyday.description import Description

WALL_HP_AN_INCH = 30
SECTIONS = {"huge": 2, "gargantuan": 4}
REINFORCED = {"reinforced": Fraction(3, 2), "iron-bound": Fraction(3, 2)}


def estimate(thing: "Description", tables: Tables) -> ObjectRow:
    """AC goes by substance, and hit points by size and build.

    Flimsy things are fragile, as are plain ones of cloth, paper or rope. A wall of stone or
    metal has hit points by the inch.
    """
    substance, size = thing.made_of(tables.ac), thing.size_among(tables.sizes)
    row = ObjectRow(name="", substance=substance, ac=tables.ac[substance])
    is_soft = substance in ("cloth", "paper", "rope") and thing.build == "plain"
    listed = tables.hp(size, "fragile" if is_soft or thing.build == "flimsy" else "resilient")
    hp, sections = listed * thing.thicker * REINFORCED.get(thing.build, 1), SECTIONS.get(size, 1)
    if thing.kind == "wall" and thing.substance.family in ("stone", "metal"):
        hp = max(hp * sections, WALL_HP_AN_INCH * thing.inches * thing.sturdier)
        return replace(row, hp=math.ceil(hp), inches=thing.inches)
    return replace(row, hp=math.ceil(hp), sections=sections)
