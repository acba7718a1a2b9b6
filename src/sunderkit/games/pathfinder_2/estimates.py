"""Second edition's figures for an everyday thing: a row of its table of materials, by bulk."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from sunderkit.games.pathfinder_2.tables import ObjectRow, Tables
from sunderkit.parsing.everyday.substances import family_of

if TYPE_CHECKING:
    from sunderkit.parsing.everyday.description import Description

FORMS = ("thin item", "item", "structure")
# Size, build and thickness each add steps. Every two steps move one place along `FORMS`.
_SIZE_STEPS = {"tiny": 0, "small": 1, "medium": 2, "large": 2, "huge": 4}
_BUILD_STEPS = {"flimsy": -2, "plain": 0, "sturdy": 1, "reinforced": 2, "iron-bound": 2}
# What a size and a build multiply a row's Hit Points by, beyond choosing the row.
_BY_SIZE = {"tiny": 0.75, "small": 1, "medium": 1, "large": 1.25, "huge": 1.25, "gargantuan": 1.5}
_BY_BUILD = {"flimsy": 1, "plain": 1, "sturdy": 1.25, "reinforced": 1.5, "iron-bound": 1.5}
REINFORCED_HARDNESS = 5  # What reinforcing adds to a structure, as it does to the wooden door.
# The most that a row's Hit Points are multiplied by. It is low because the game's table counts even
# a tree trunk and an anvil as plain items.
MOST_TIMES, MOST_TIMES_FOR_A_DOOR = 1.5, 2
WALL_INCHES = {"wood": 6}  # The thickness that a structure's row is taken to be for, if not a foot.
SOLID_INCHES = 4  # Ice or earth this thick is a mass, and does not shatter as glass does.


def estimate(thing: "Description", tables: Tables) -> ObjectRow:
    """Its substance's row in the nearest form, with Hit Points in keeping with its bulk."""
    form = _form_of(thing)
    row = _material(thing.made_of({row.substance for row in tables.materials}), form, tables)
    if thing.substance.family in ("ice", "earth") and thing.usual.inches >= SOLID_INCHES:
        row = _as_mass(row, thing, tables)
    hardness = row.hardness
    if form == "structure" and thing.build in ("reinforced", "iron-bound"):
        hardness += min(REINFORCED_HARDNESS, hardness // 2)
    times = _hit_points_times(thing)
    # Hit Points stay even, so that the Broken Threshold is exactly half.
    hp = 2 * max(1, round(row.hp * times / 2)) if row.bt else row.hp
    return replace(row, hardness=hardness, hp=hp, bt=row.bt and hp // 2)


def _is_by_thickness(thing: "Description") -> bool:
    """Whether its figures are for one stretch of it, so that its overall size does not count."""
    return thing.is_section or thing.kind in ("ground", "roof")


def _form_of(thing: "Description") -> str:
    """The form in the table of materials, by size, build and thickness."""
    is_built_in = thing.kind == "door" or _is_by_thickness(thing)
    steps = _SIZE_STEPS["huge" if is_built_in else thing.size_among(_SIZE_STEPS)]
    if thing.stoutness > 1.5:  # A solid lump, such as a crystal ball, is no thin item.
        steps = max(steps, _SIZE_STEPS["medium"])
    if isinstance(thing.row, ObjectRow) and thing.row.form == "item" and not thing.is_smaller:
        # The game's table lists a wooden chest as an item, so an iron chest is at least an item.
        steps = max(steps, _SIZE_STEPS["medium"])
    steps += _BUILD_STEPS[thing.build] + 2 * ((thing.thicker >= 2) - (thing.thicker <= 0.5))
    return FORMS[max(0, min(len(FORMS) - 1, steps // 2))]


def _material(substance: str, form: str, tables: Tables) -> ObjectRow:
    """The substance's row in that form, or else in the nearest that it has."""
    rows = (row for row in tables.materials if row.substance == substance)
    return min(rows, key=lambda row: abs(FORMS.index(row.form) - FORMS.index(form)))


def _as_mass(row: ObjectRow, thing: "Description", tables: Tables) -> ObjectRow:
    """Thick ice or earth has the Hit Points of wood, as the wall of ice does.

    A structure of ice has that wall's Hardness too.
    """
    wood = _material("wood", row.form, tables)
    if thing.substance.family == "ice" and row.form == "structure":
        return replace(wood, name="wall of ice", substance="ice")
    return replace(row, hp=wood.hp, bt=wood.bt)


def _hit_points_times(thing: "Description") -> float:
    """What its size, build and thickness multiply its row's Hit Points by.

    The printed walls differ little with thickness, so that counts by its square root.
    """
    times = _BY_BUILD[thing.build]
    if _is_by_thickness(thing):
        usual = WALL_INCHES.get(family_of(thing.usual.substance), 12)
        return times * max(0.5, math.sqrt(thing.inches / usual))
    # The rules give gear its figures whatever its size, so it is scaled only if it is flimsy.
    if not thing.usual.is_gear or thing.usual.build == "flimsy":
        times *= _BY_SIZE[thing.size_among(_BY_SIZE)] * thing.stoutness
    most = MOST_TIMES_FOR_A_DOOR if thing.kind == "door" else MOST_TIMES
    return min(times, most) * math.sqrt(thing.thicker)
