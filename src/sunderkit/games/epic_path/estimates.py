"""Epic Path's figures for an everyday thing: those of the nearest row."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from sunderkit.games.epic_path.tables import ObjectRow, Tables
from sunderkit.parsing.everyday.words import BUILDS
from sunderkit.vocabulary.names import noun_of

if TYPE_CHECKING:
    from sunderkit.parsing.everyday.description import Description
    from sunderkit.parsing.everyday.naming import Name

LAYERED = ("wall", "ground")
_INTERIOR = ("interior", "internal", "indoor", "inside", "partition", "dividing")


def estimate(thing: "Description", tables: Tables) -> ObjectRow:
    """The nearest row of the same substance, by kind or else by size, and by build.

    The table has few rows of stone or glass, so those are kept in line with wood and metal.
    """

    def nearest(substance: str) -> ObjectRow:
        by_kind_or_size = tables.nearest[substance]
        size = thing.size_among(("small", "medium", "large", "huge"))
        rows = by_kind_or_size.get(thing.kind) or by_kind_or_size[size]
        return rows[min(BUILDS.index(thing.build), len(rows) - 1)]

    substance = thing.made_of(tables.nearest)
    row = nearest(substance)
    if substance == "stone":
        row = row.bounded(max, nearest("wood")).bounded(min, nearest("metal"))
    elif substance not in ("wood", "metal"):
        row = row.bounded(min, nearest("wood"))
    if thing.kind in LAYERED:  # Their thickness makes layers.
        return replace(row, substance=substance)
    durability = math.ceil(row.durability * thing.thicker)
    return replace(row, substance=substance, durability=durability, inches=None)


def left_to_estimate(name: "Name", tables: Tables) -> "Name":
    """The name without the words that the rules deal with, so that none counts twice.

    A size and a special material add their own bonuses, and "interior" gives a thickness.
    """
    if is_interior_wall(name):
        name = replace(name, parts=tuple(e for e in name.parts if e.text.lower() not in _INTERIOR))
    return name.without("size", "bigger").as_plain(tables.special, tables.made_of)


def is_interior_wall(name: "Name") -> bool:
    is_wall = name.thing is not None and noun_of(name.thing.name) == "wall"
    return is_wall and any(each.text.lower() in _INTERIOR for each in name.parts_about("other"))
