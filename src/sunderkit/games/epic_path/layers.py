"""Dividing an Epic Path wall or stretch of ground into layers, which break one at a time."""

import math
from fractions import Fraction

from sunderkit import limits
from sunderkit.errors import LimitError
from sunderkit.games.epic_path.estimates import (
    LAYERED,
    is_interior_wall,
)
from sunderkit.games.epic_path.phrase import EpicPathPhrase
from sunderkit.games.epic_path.tables import ObjectRow, rulings, say
from sunderkit.parsing.working import Working
from sunderkit.text import counted
from sunderkit.vocabulary.units import distance, read_feet

LAYER_FEET = 5
INTERIOR_WALL_FEET = 1


def plank_feet(row: ObjectRow | None) -> Fraction | None:
    """The thickness that a plank floor's figures are for. Any other row gives None."""
    return row.inches / 12 if row and row.inches and row.kind == "ground" else None


def layer_depths(
    working: Working[EpicPathPhrase], kind: str, plank: Fraction | None
) -> list[Fraction | int]:
    """The feet in each layer, which is an empty list for anything but a wall or ground.

    `plank` is from `plank_feet`. Planks are one layer, however thick.
    """
    is_typed = working.phrase.thickness is not None
    if kind not in LAYERED:
        if is_typed and not working.described:
            working.pass_over_thickness(say.no_thickness, kind=kind)
        return []
    full_depth = Fraction(plank or LAYER_FEET)
    feet = _thickness_in_feet(working, kind, full_depth)
    if not is_typed and feet == full_depth:
        return [feet]
    full_layers, feet_over = (0, feet) if plank else divmod(feet, LAYER_FEET)
    depths: list[Fraction | int] = []
    _check_layer_count(full_layers + bool(feet_over), feet)
    if full_layers:
        layers, durability = counted(full_layers, "layer"), working["durability"]
        working.add_line(
            say.layers(feet=distance(feet - feet_over), layers=layers, durability=durability)
        )
        depths += [LAYER_FEET] * full_layers
    if feet_over:
        _explain_part_layer(working, feet_over, plank or LAYER_FEET, is_alone=not full_layers)
        depths.append(feet_over)
    return depths


def _thickness_in_feet(
    working: Working[EpicPathPhrase], kind: str, full_depth: Fraction
) -> Fraction:
    """The thickness that was typed, else the described thing's, else that of one full layer."""
    if working.phrase.thickness is not None:
        return read_feet(working.phrase.thickness)
    if not working.described:
        return full_depth
    thing = working.described.description
    if working.parsed_name and is_interior_wall(working.parsed_name):
        feet = INTERIOR_WALL_FEET * thing.thicker
    elif kind == "wall" and not thing.row:
        feet = thing.inches / 12
    else:
        feet = full_depth * thing.thicker
    working.assumed_values["thickness"] = feet
    return feet


def _check_layer_count(layers: int, feet: Fraction) -> None:
    if layers > (most := limits.LAYERS):
        cause = say.too_thick(
            feet=distance(feet), layers=layers, most=most, most_feet=most * LAYER_FEET
        )
        raise LimitError(cause, word="thickness")


def _explain_part_layer(
    working: Working[EpicPathPhrase], feet: Fraction, full_depth: Fraction | int, *, is_alone: bool
) -> None:
    """Add the line that gives a part of a layer its share of the Durability, rounded up."""
    share = working["durability"] * feet / full_depth
    working.add_line(
        say.part_layer(
            feet=distance(feet),
            more="" if is_alone else " more",
            durability=working["durability"],
            per=distance(full_depth),
            result=math.ceil(share),
        )
    )
    if share.denominator > 1:
        working.follow(rulings["part-layer"])
