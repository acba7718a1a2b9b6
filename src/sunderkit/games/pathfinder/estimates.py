"""Pathfinder's figures for an everyday thing, and for gear of another size or material."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from sunderkit.games.pathfinder.phrase import PathfinderPhrase
from sunderkit.games.pathfinder.structures import with_structure_row
from sunderkit.games.pathfinder.tables import SPECIAL_HARDNESS, ObjectRow, Tables, say
from sunderkit.parsing.everyday.substances import PLAIN_HEADS, family_of
from sunderkit.parsing.working import Working

if TYPE_CHECKING:
    from sunderkit.parsing.everyday.description import Description
    from sunderkit.parsing.everyday.naming import Name


def estimate(thing: "Description", tables: Tables) -> ObjectRow:
    """Hardness and hit points an inch go by substance, and AC by size."""
    listed = tables.substances[thing.made_of(tables.substances)]
    special = thing.substance.among(SPECIAL_HARDNESS)
    size = None if thing.usual.is_gear else tables.sizes[thing.size_among(tables.sizes)]
    return ObjectRow(
        name="",
        substance=listed.name,
        hardness=SPECIAL_HARDNESS[special] if special else listed.hardness,
        hp=math.ceil(listed.hp * thing.inches * thing.sturdier),
        inches=thing.inches,
        ac=size.ac if size else None,
        size=size.name if size else "",
    )


def left_to_estimate(name: "Name", tables: Tables) -> "Name":
    """The name without the words that the game has rules for.

    Those are the size and special material of gear, which `fit_gear` applies, and the size of a
    gate or a building, which chooses its row.
    """
    if not _is_gear(name, tables):
        return with_structure_row(name, tables)
    parts = [
        each for each in name.without("size", "bigger").parts if each.value not in SPECIAL_HARDNESS
    ]
    special = name.special_of(SPECIAL_HARDNESS)
    left = replace(name, parts=tuple(parts))
    if name.thing and name.thing.kind == "shield" and special and not name.is_row:
        return left.given("substance", "wood" if special == "darkwood" else "steel")
    return _with_weapon_substance(left, special, tables)


def _with_weapon_substance(name: "Name", special: str | None, tables: Tables) -> "Name":
    """The name of a weapon, with the substance that decides its row.

    The wooden rows allow for a metal head, so a headed weapon's plain metal is dropped. Any other
    weapon of a special metal counts as steel.
    """
    thing = name.thing
    if not thing or thing.kind != "weapon" or name.is_row:
        return name
    if not tables.headed_weapons.isdisjoint(thing.names):
        kept = (e for e in name.parts if e.category != "substance" or e.value not in PLAIN_HEADS)
        return replace(name, parts=tuple(kept))
    is_metal = special and family_of(special) == "metal"
    return (
        name.given("substance", "steel") if is_metal and not name.parts_about("substance") else name
    )


def fit_gear(working: Working[PathfinderPhrase], tables: Tables) -> None:
    """Apply a size and a special material to gear. Each size step doubles or halves its HP."""
    name = working.parsed_name
    if not name or not _is_gear(name, tables):
        return
    sizes, named_size = [*tables.sizes], name.size_from("medium")
    size = named_size if named_size in sizes else sizes[-1]
    if steps := sizes.index(size) - sizes.index("medium"):
        hp = max(1, math.floor(working["hp"] * Fraction(2) ** steps))
        working.add_line(say.gear_size(size=size, hp=hp), hp=hp, ac=tables.sizes[size].ac)
    if special := name.special_of(SPECIAL_HARDNESS):
        hardness = SPECIAL_HARDNESS[special]
        working.add_line(say.special(material=special, hardness=hardness), hardness=hardness)
        if special == "adamantine" and working.substance in ("metal", "steel", "iron"):
            working.add_bonus(say.a_third_more(), hp=working["hp"] // 3)
        working.substance = special


def _is_gear(name: "Name", tables: Tables) -> bool:
    row = tables.objects.exact(name.noun) if name.is_row else None
    return row.kind in ("weapon", "shield") if row else bool(name.thing and name.thing.is_gear)
