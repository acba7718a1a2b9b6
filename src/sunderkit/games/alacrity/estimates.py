"""Alacrity's figures for an everyday thing, in line with its 11 rows."""

import math
from fractions import Fraction
from typing import TYPE_CHECKING

from sunderkit.games.alacrity.tables import ObjectRow, Tables

if TYPE_CHECKING:
    from sunderkit.parsing.everyday.description import Description

STURDY_WOOD_SOAK = 5
STONE_WALL_SI = 50  # For a section, for each foot of thickness.
MOST_WINDOW_SI = 10
WOODEN_SI = {"tiny": 4, "small": 10, "medium": 15, "large": 25, "huge": 40, "gargantuan": 70}
# What a build multiplies SI by, in sixths. The rules' three wooden doors have SI 15, 25 and 35.
BUILD_SIXTHS = {"flimsy": 3, "plain": 6, "sturdy": 10, "reinforced": 14, "iron-bound": 14}


def estimate(thing: "Description", tables: Tables) -> ObjectRow:
    """Soak goes by substance. SI goes by size, build and substance, or in a wall by thickness."""
    substance = tables.substances[thing.made_of(tables.substances)]
    is_sturdy = BUILD_SIXTHS[thing.build] > BUILD_SIXTHS["plain"]
    soak = STURDY_WOOD_SOAK if substance.name == "wood" and is_sturdy else substance.soak
    wooden = WOODEN_SI[thing.size_among(WOODEN_SI)] * Fraction(BUILD_SIXTHS[thing.build], 6)
    si = wooden * substance.strength * thing.thicker
    if thing.kind == "wall":
        as_stone = substance.strength / tables.substances["stone"].strength
        si = max(si, STONE_WALL_SI * thing.inches / 12 * as_stone * thing.sturdier)
    if thing.kind == "window" and substance.name == "glass":
        si = min(si, MOST_WINDOW_SI * thing.thicker)
    # A large figure is rounded up to a multiple of 5, unless it comes from a typed measure.
    return ObjectRow(
        name="",
        substance=substance.name,
        soak=soak,
        si=math.ceil(si) if si < 20 or thing.is_measured else 5 * math.ceil(si / 5),
        inches=thing.inches if thing.kind == "wall" else None,
    )
