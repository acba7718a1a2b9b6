"""Second edition's figures for an everyday thing: a row of its table of materials."""

from typing import TYPE_CHECKING

from sunderkit.games.pathfinder_2.tables import ObjectRow, Tables

if TYPE_CHECKING:
    from sunderkit.parsing.everyday.description import Description

FORMS = ("thin item", "item", "structure")
# Size, build and thickness each add steps. Every two steps move one place along `FORMS`.
_SIZE_STEPS = {"tiny": 0, "small": 1, "medium": 2, "large": 2, "huge": 4}
_BUILD_STEPS = {"flimsy": -2, "plain": 0, "sturdy": 1, "reinforced": 2, "iron-bound": 2}


def estimate(thing: "Description", tables: Tables) -> ObjectRow:
    """Its substance's row in the nearest form, by size, build and thickness."""
    is_built_in = thing.kind in ("door", "wall")
    steps = _SIZE_STEPS["huge" if is_built_in else thing.size_among(_SIZE_STEPS)]
    steps += _BUILD_STEPS[thing.build] + 2 * ((thing.thicker >= 2) - (thing.thicker <= 0.5))
    substance = thing.made_of({row.substance for row in tables.materials})
    rows = (row for row in tables.materials if row.substance == substance)
    return min(rows, key=lambda row: abs(FORMS.index(row.form) - steps // 2))
