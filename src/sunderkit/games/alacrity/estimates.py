"""Alacrity's figures for an everyday thing, in line with its 11 rows."""

import math
from fractions import Fraction
from typing import TYPE_CHECKING

from sunderkit.games.alacrity.tables import ObjectRow, Tables

if TYPE_CHECKING:
    from sunderkit.parsing.everyday.description import Description

STURDY_WOOD_SOAK = 5
STONE_WALL_SI = 50  # The SI of one section, for each foot of its thickness.
MOST_WINDOW_SI = 10
WOODEN_SI = {"tiny": 4, "small": 10, "medium": 15, "large": 25, "huge": 40, "gargantuan": 70}
SECTION_SIZES = ("tiny", "small", "medium")  # No section is more than 5 feet across.
# The most that thickness multiplies SI by. The SI of the larger sizes already allows for it.
MOST_STOUTNESS = dict.fromkeys(("tiny", "small", "medium", "large"), Fraction(3, 2))
# What a build multiplies SI by, in sixths. The rules' three wooden doors have SI 15, 25 and 35.
BUILD_SIXTHS = {"flimsy": 3, "plain": 6, "sturdy": 10, "reinforced": 14, "iron-bound": 14}


def estimate(thing: "Description", tables: Tables) -> ObjectRow:
    """Soak goes by substance. SI goes by size, build, substance and thickness.

    A section of a wall, a building or a ship goes by the foot, as the stone walls do. So does
    a floor, a roof or the ground.
    """
    substance = tables.substances[thing.made_of(tables.substances)]
    is_sturdy = BUILD_SIXTHS[thing.build] > BUILD_SIXTHS["plain"]
    soak = STURDY_WOOD_SOAK if substance.name == "wood" and is_sturdy else substance.soak
    by_build = Fraction(BUILD_SIXTHS[thing.build], 6) * substance.strength * thing.thicker
    if thing.is_section or thing.kind in ("ground", "roof"):
        as_stone = substance.strength / tables.substances["stone"].strength
        by_the_foot = STONE_WALL_SI * thing.inches / 12 * as_stone * thing.sturdier
        by_size = WOODEN_SI[thing.size_among(SECTION_SIZES)] * by_build * thing.stoutness
        si = max(by_the_foot, by_size)
    else:
        most = MOST_STOUTNESS.get(thing.usual.size, 1)
        si = WOODEN_SI[thing.size_among(WOODEN_SI)] * by_build * min(thing.stoutness, most)
    if thing.kind == "window" and substance.name == "glass":
        si = min(si, MOST_WINDOW_SI * thing.thicker)
    # A large figure is rounded up to a multiple of 5, unless it comes from a typed measure.
    return ObjectRow(
        name="",
        substance=substance.name,
        soak=soak,
        si=math.ceil(si) if si < 20 or thing.is_measured else 5 * math.ceil(si / 5),
        inches=thing.inches if thing.is_section else None,
    )
