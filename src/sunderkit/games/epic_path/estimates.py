"""Epic Path's figures for an everyday thing: those of the nearest row."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from sunderkit.games.epic_path.tables import ObjectRow, Tables
from sunderkit.parsing.everyday.substances import family_of
from sunderkit.parsing.everyday.words import BUILDS
from sunderkit.vocabulary.names import noun_of

if TYPE_CHECKING:
    from sunderkit.parsing.everyday.description import Description
    from sunderkit.parsing.everyday.naming import Name

LAYERED = ("wall", "ground")
PRINTED_INCHES = 60  # The thickness that a wall's or the ground's printed Durability is for.
# From this thickness a thing is a solid mass, such as a log or a boulder, and unlike furniture.
MASS_INCHES = {"wood": 6, "stone": 24}
LEAST_STONE_INCHES = Fraction(4)  # A table or a bench in stone is thicker than one in wood.
_SIZES = ("tiny", "small", "medium", "large", "huge")
_INTERIOR = ("interior", "internal", "indoor", "inside", "partition", "dividing")


def estimate(thing: "Description", tables: Tables) -> ObjectRow:
    """The nearest row of a like substance, kind and bulk, with Durability for its thickness.

    The table has few rows of stone or glass, so each substance is kept in line with the next:
    softer things are no tougher than wood, stone is no weaker, and metal is no weaker than stone.
    """
    substance = thing.made_of(tables.nearest)
    row, wood = (_in_substance(thing, each, tables) for each in (substance, "wood"))
    if substance == "metal":
        row = row.bounded(max, _in_substance(thing, "stone", tables))
    row = row.bounded(max if substance in ("stone", "metal") else min, wood)
    if thing.kind in LAYERED:  # A thicker wall or ground has more layers instead.
        return replace(row, substance=substance)
    durability = math.ceil(row.durability * thing.thicker)
    return replace(row, substance=substance, durability=durability, inches=None)


def _in_substance(thing: "Description", substance: str, tables: Tables) -> ObjectRow:
    """The figures that the thing would have in that substance, at its usual thickness."""
    ladders, inches = tables.nearest[substance], thing.inches / thing.thicker
    size, usually = thing.size_among(_SIZES), family_of(thing.usual.substance)
    if substance == "stone" and usually == "wood" and size not in ("tiny", "small"):
        inches = max(inches, LEAST_STONE_INCHES)

    def nearest(sort: str) -> ObjectRow:
        """The row of this sort for the thing's build, scaled to the thing's thickness.

        Durability goes by the square root of the thickness.
        """
        rows, rows_inches = ladders[sort]
        row = rows[min(BUILDS.index(thing.build), len(rows) - 1)]
        times = math.sqrt(inches / rows_inches) if rows_inches else 1
        return replace(row, durability=max(1, round(row.durability * times)))

    def share_of(row: ObjectRow) -> ObjectRow:
        """A row that is printed for each 5 feet, cut to the thing's thickness."""
        return replace(row, durability=math.ceil(row.durability * inches / PRINTED_INCHES))

    if thing.kind in LAYERED:
        return nearest(thing.kind)
    if thing.is_section:
        wall = share_of(nearest("wall"))
        # Planking is printed for its own thickness, and is stouter than that share of a wall.
        floor = nearest("ground")
        planking = round(floor.durability * inches / floor.inches) if floor.inches else 1
        return replace(wall, durability=max(wall.durability, planking))
    # A tiny container, such as a snuffbox, goes by its size and not by the rows for chests.
    is_trinket = thing.kind == "container" and size == "tiny"
    row = nearest(thing.kind if thing.kind in ladders and not is_trinket else size)
    is_mass = inches >= MASS_INCHES.get(usually, math.inf)
    if is_mass and "mass" in ladders and thing.kind not in ("door", "roof"):
        return share_of(nearest("mass")).bounded(max, row)
    return row


def left_to_estimate(name: "Name", tables: Tables) -> "Name":
    """The name without the words that the rules deal with, so that none counts twice.

    A size and a special material add their own bonuses, and "interior" gives a thickness.
    """
    if is_interior_wall(name):
        name = replace(name, parts=tuple(e for e in name.parts if e.text.lower() not in _INTERIOR))
    if has_size_of_users(name):
        name = name.without("size", "bigger")
    return name.as_plain(tables.special, tables.made_of)


def has_size_of_users(name: "Name") -> bool:
    """Whether a word gives the size that it was built for. A natural thing's size is its own."""
    is_natural = name.thing is not None and name.thing.is_natural
    return bool(name.parts_about("size", "bigger")) and not is_natural


def is_interior_wall(name: "Name") -> bool:
    is_wall = name.thing is not None and noun_of(name.thing.name) == "wall"
    return is_wall and any(each.text.lower() in _INTERIOR for each in name.parts_about("other"))
