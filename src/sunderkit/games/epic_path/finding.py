"""Finding the row of Epic Path's table that a phrase means."""

from dataclasses import replace

from sunderkit.games.epic_path.estimates import (
    estimate,
    left_to_estimate,
)
from sunderkit.games.epic_path.phrase import EpicPathPhrase
from sunderkit.games.epic_path.tables import ObjectRow, Tables, say
from sunderkit.parsing.working import Working
from sunderkit.vocabulary.names import split, words

# The row that a wooden thing of each kind starts from when it is reinforced with metal.
IRON_BOUND_ROWS = {"door": "iron-bound wood door", "container": "reinforced chest"}


def find_row(working: Working[EpicPathPhrase], tables: Tables) -> ObjectRow | None:
    """The printed or estimated row that the phrase means, or None for a custom object.

    What the name says beyond the row, such as "shutters", moves to the phrase's own words.
    """
    working.phrase = _prepared_for_search(working.phrase, tables)
    row = working.find(tables, estimate, left_to_estimate)
    if row and row.inches and row.kind == "object" and working.phrase.thickness == row.inches / 12:
        # The typed thickness is the row's own, so it changes nothing.
        working.phrase = working.phrase.changed(thickness=None)
    if not working.phrase.reinforced_with and (metal := _metal_of_bands(working, tables)):
        working.phrase = working.phrase.changed(reinforced_with=metal)
    return _iron_bound_if_reinforced(row, working, tables) if row else None


def listed_material(material: str, working: Working[EpicPathPhrase]) -> str:
    """The material's name in the game's table. A campaign's own is based on one of those."""
    return working.materials[material].substance if material in working.materials else material


def _prepared_for_search(typed: EpicPathPhrase, tables: Tables) -> EpicPathPhrase:
    """Rewrite a phrase so that its name is the one to look up in the table.

    A material that exists only as an inlay becomes an inlay, and shutters become their door.
    "interior" moves into the name, and so does a material that calls for an estimate.
    """
    phrase, name = typed, typed.name
    if phrase.material in tables.inlays and phrase.material not in tables.solids:
        phrase = phrase.changed(material=None, inlaid_with=(*phrase.inlaid_with, phrase.material))
    if words(name)[-1:] == ("shutter",):
        phrase, name = phrase.changed(shutters=True), _door_for_shutters(name, tables)
    if phrase.interior:
        phrase, name = phrase.changed(interior=False), f"interior {name}"
    if name != phrase.name:
        phrase = replace(phrase, name=name)
    material = phrase.material
    if material and not typed.has_required_figures and _calls_for_estimate(material, name, tables):
        return replace(phrase.changed(material=None), name=f"{material} {name}")
    return phrase


def _door_for_shutters(name: str, tables: Tables) -> str:
    """The name of the door that shutters are figured as: "iron door" for "iron shutters"."""
    door = " ".join(split(name)[:-1])
    if words(door) in ((), ("wood",)):
        door = next(row.name for row in tables.objects.rows if row.shutters)
    return door if tables.objects.exact(door) or "door" in words(door) else f"{door} door"


def _calls_for_estimate(material: str, name: str, tables: Tables) -> bool:
    """Whether the material makes the object too unlike its row, so that it must be estimated.

    An "adamantine table" is estimated, since the row is for a wooden table. A name that is the
    row's own, or that has a material in it, keeps its row, which may then refuse the material.
    """
    rows = tables.objects.matches(name)
    if len(rows) != 1 or tables.made_of.get(material) == rows[0].substance:
        return False
    return words(name) != words(rows[0].name) and {*words(name)}.isdisjoint(tables.solids)


def _metal_of_bands(working: Working[EpicPathPhrase], tables: Tables) -> str | None:
    """The special metal in words such as "adamantine-bound", which reinforce the object with it."""
    builds = working.parsed_name.parts_about("build") if working.parsed_name else []
    bands = (word for each in builds if each.value == "iron-bound" for word in split(each.text))
    return next((word for word in bands if word in tables.special and word in tables.hard), None)


def _iron_bound_if_reinforced(
    row: ObjectRow, working: Working[EpicPathPhrase], tables: Tables
) -> ObjectRow:
    """The iron-bound row for a wooden door or container reinforced with metal, or else `row`.

    A row that is called by its own name keeps its figures, as the rules add to those.
    """
    phrase = working.phrase
    if not phrase.reinforced_with or row.substance != "wood" or row.kind not in IRON_BOUND_ROWS:
        return row
    metal = tables.solids.get(listed_material(phrase.reinforced_with, working))
    is_as_named = not working.described and (
        phrase.material or words(phrase.name) == words(row.name)
    )
    if is_as_named or phrase.has_required_figures or not metal or metal.applies_to != "metal":
        return row
    bound = tables.objects.matches(IRON_BOUND_ROWS[row.kind])[0]
    if not working.described:
        working.assumed, working.others = "", ()
    working.assume(say.as_bound(name=bound.name))
    return row.bounded(max, bound) if working.is_estimate else bound
