"""Choosing the printed row for a gate or a building by its size and material."""

from dataclasses import replace
from typing import TYPE_CHECKING

from sunderkit.games.pathfinder.tables import Tables
from sunderkit.parsing.everyday.substances import family_of
from sunderkit.vocabulary.names import words

if TYPE_CHECKING:
    from sunderkit.parsing.everyday.naming import Name


def with_structure_row(name: "Name", tables: Tables) -> "Name":
    """The name with a gate's or a building's row as its noun, if one has its size and material.

    The size is then the row's own, so it is taken out of the name. Any other name is unchanged.
    """
    if not name.thing or not (noun := _structure_noun(name)):
        return name
    typed = name.parts_about("substance")
    substance = tables.made_of.get(typed[-1].value, typed[-1].value) if typed else ""
    material = substance if substance == "adamantine" else family_of(substance or "wood")
    row = tables.objects.exact(
        f"{name.size_from(name.usual_size)} {'iron' if material == 'metal' else material} {noun}"
    )
    return replace(name.without("size", "bigger"), noun=row.name, is_row=True) if row else name


def _structure_noun(name: "Name") -> str:
    """What the table calls the thing, or "" if it is no gate or building of the table's.

    The table's gates are those of fortifications. A plain gate may be a farm's, so it counts as one
    only when its size is given.
    """
    if name.is_row or not name.thing:
        return ""
    if words(name.noun) == ("building",):
        return "building"
    is_sized_gate = name.thing.name == "gate" and name.parts_about("size")
    return "castle gate" if is_sized_gate or name.thing.name == "castle gate" else ""
