"""How an Epic Path object's figures add up."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated

from sunderkit import limits
from sunderkit.errors import LimitError
from sunderkit.games.epic_path.bearers import is_borne_gear
from sunderkit.games.epic_path.estimates import (
    LAYERED,
    estimate,
    is_interior_wall,
    left_to_estimate,
)
from sunderkit.games.epic_path.phrase import EpicPathPhrase
from sunderkit.games.epic_path.tables import ObjectRow, Tables, rulings, say
from sunderkit.model.target import Stat, Target
from sunderkit.parsing.working import Working
from sunderkit.text import counted, whole
from sunderkit.vocabulary.names import split, words
from sunderkit.vocabulary.units import distance, read_feet
from sunderkit.vocabulary.word_types import Flag
from sunderkit.wording import worded

LAYER_FEET = 5
INTERIOR_FEET = 1
BOUND_ROWS = {"door": "iron-bound wood door", "container": "reinforced chest"}
WORKS = {"buttresses": (5, 5), "ramparts": (10, 20)}  # What each adds to DC and Durability.

Sum = Working[EpicPathPhrase]


@dataclass(frozen=True, kw_only=True)
class EpicPathTarget(Target):
    rules = "epic-path"
    round_seconds = 6
    points_name = "Durability"

    dc: Annotated[int, Stat("DC", least=-limits.VALUE)]
    needs_sunder: Annotated[bool, Flag("Needs Sunder", form="needs Sunder")] = False


def build_target(working: Sum, tables: Tables) -> EpicPathTarget:
    row = _find(tables, working)
    phrase = working.phrase
    _check_words(row, tables, working)
    if row:
        _add_up(row, tables, working)
    else:
        working.start_custom(tables, say.any_weapon())
        working.substance = tables.made_of.get(working.substance, working.substance)
        if phrase.size or phrase.material or phrase.reinforced_with:
            working.say(say.nothing_added())
    _attend(working)
    working.apply_typed()
    if phrase.inlaid_with:
        working.say(say.inlaid(inlays=phrase.inlaid_with))
    is_bound = bool(
        working.said and any(e.value == "iron-bound" for e in working.said.saying("build"))
    )
    is_hard = is_bound or (row.needs_sunder if row else working.substance in ("metal", "stone"))
    if needs_sunder := bool(phrase.needs_sunder or is_hard or phrase.reinforced_with):
        working.say(say.needs_sunder())

    kind = phrase.kind or ("door" if phrase.shutters else working.kind)
    plank = row.inches / 12 if row and row.inches and row.kind == "ground" else None
    feet = _layer_depths(working, kind, plank)
    last_share = Fraction(feet[-1]) / (plank or LAYER_FEET) if feet else Fraction(1)
    full = whole(working["durability"], "Durability", 1, word="durability")
    name = (
        f"{row.name.removesuffix(' door')} shutters"
        if row and phrase.shutters and not working.is_estimate
        else working.name
    )
    title = working.title(name)
    return working.target(
        EpicPathTarget,
        name=name,
        title=title.replace(" thick", " deep") if kind == "ground" and not plank else title,
        kind=kind,
        layers=(*[full] * (len(feet) - 1), math.ceil(full * last_share)),
        feet=tuple(map(float, feet)),
        last_share=last_share.as_integer_ratio(),
        when_broken=str(say.planks_broken()) if plank else broken_means(kind),
        needs_sunder=needs_sunder,
    )


def broken_means(kind: str, breaker: str = "a creature of the breaker's size") -> str:
    return worded(say.tables["broken"][kind], {"breaker": breaker})


def _attend(working: Sum) -> None:
    """What someone wears or wields has their Maneuver Defense as its DC, and Durability 1."""
    phrase = working.phrase
    normally = ", Durability 1" if phrase.durability is None else ""
    if phrase.defense is not None:
        attended = say.attended(defense=phrase.defense, durability=normally)
        working.say(attended, dc=phrase.defense, durability=1)
    elif phrase.is_attended_at_dc and not isinstance(phrase.durability, int):
        attended = say.attended_at_dc(said=phrase.bearer_word, durability=normally)
        working.say(attended, durability=1)
        working.assumed = str(attended)


def _say_what_is_assumed(row: ObjectRow, working: Sum) -> None:
    """For a described thing: that gear lies unattended, or how thick an interior wall is."""
    phrase, name = working.phrase, working.said
    if not name:
        return
    is_settled = phrase.unattended or isinstance(phrase.dc, int)
    if is_borne_gear(name.thing, phrase.kind or row.kind) and not is_settled:
        working.assume(say.taken_unattended())
    if is_interior_wall(name) and phrase.thickness is None:
        working.assume(say.interior(feet=distance(INTERIOR_FEET * name.thicker)))


def _find(tables: Tables, working: Sum) -> ObjectRow | None:
    """The row that the name means. The working's phrase then says the rest in its own words."""
    phrase, objects = working.phrase, tables.objects
    name, is_whole = phrase.name, phrase.has_every_figure
    if phrase.material in tables.inlays and phrase.material not in tables.solids:
        phrase = phrase.changed(material=None, inlaid_with=(*phrase.inlaid_with, phrase.material))
    if words(name)[-1:] == ("shutter",):
        phrase, name = phrase.changed(shutters=True), " ".join(split(name)[:-1])
        if words(name) in ((), ("wood",)):
            name = next(row.name for row in objects.rows if row.shutters)
        name = name if objects.exact(name) or "door" in words(name) else f"{name} door"
    if phrase.interior:
        phrase, name = phrase.changed(interior=False), f"interior {name}"
    working.phrase = phrase if name == phrase.name else replace(phrase, name=name)
    if not is_whole and phrase.material and not _suits(phrase.material, name, tables):
        working.phrase = _in_its_name(working.phrase)
    row = working.find(tables, estimate, left_to_estimate)
    phrase = working.phrase
    if row and row.inches and row.kind == "object" and phrase.thickness == row.inches / 12:
        working.phrase = phrase.changed(thickness=None)
    if not phrase.reinforced_with and (metal := _special_bands(tables, working)):
        working.phrase = working.phrase.changed(reinforced_with=metal)
    return _as_bound(row, tables, working) if row else None


def _special_bands(tables: Tables, working: Sum) -> str | None:
    """The special metal in words such as "adamantine-bound", which reinforce the object with it."""
    builds = working.said.saying("build") if working.said else []
    bands = (word for each in builds if each.value == "iron-bound" for word in split(each.text))
    return next((word for word in bands if word in tables.special and word in tables.hard), None)


def _as_bound(row: ObjectRow, tables: Tables, working: Sum) -> ObjectRow:
    """A wooden door or container that is reinforced with metal starts from the row for one.

    A row that is called by its own name keeps its figures, as the rules add to those.
    """
    phrase = working.phrase
    if not phrase.reinforced_with or row.substance != "wood" or row.kind not in BOUND_ROWS:
        return row
    metal = tables.solids.get(_substance(phrase.reinforced_with, working))
    is_as_named = not working.described and (
        phrase.material or words(phrase.name) == words(row.name)
    )
    if is_as_named or phrase.has_every_figure or not metal or metal.applies_to != "metal":
        return row
    bound = tables.objects.matches(BOUND_ROWS[row.kind])[0]
    if not working.described:
        working.assumed, working.others = "", ()
    working.assume(say.as_bound(name=bound.name))
    return row.bounded(max, bound) if working.is_estimate else bound


def _suits(material: str, name: str, tables: Tables) -> bool:
    """Whether it is for the row to take or refuse. An "adamantine table" is an estimate."""
    rows = tables.objects.matches(name)
    if len(rows) != 1 or tables.made_of.get(material) == rows[0].substance:
        return True
    return words(name) == words(rows[0].name) or not {*words(name)}.isdisjoint(tables.solids)


def _in_its_name(phrase: EpicPathPhrase) -> EpicPathPhrase:
    return replace(phrase.changed(material=None), name=f"{phrase.material} {phrase.name}")


def _substance(material: str, working: Sum) -> str:
    return working.materials[material].substance if material in working.materials else material


def _check_words(row: ObjectRow | None, tables: Tables, working: Sum) -> None:
    phrase = working.phrase
    if (
        row
        and not working.described
        and (material := phrase.material)
        and tables.solids[material].applies_to != row.substance
    ):
        bare, suits = phrase.changed(material=None), tables.solids[material].applies_to
        offers = [bare.changed(reinforced_with=material), bare.changed(inlaid_with=(material,))]
        raise say.wrong_substance.refusal(
            "material", offers, suits=suits, material=material, name=row.name
        )
    if phrase.shutters and row and row.kind != "door":
        raise say.only_doors.refusal("shutters", name=row.name)
    if (works := [work for work in WORKS if getattr(phrase, work)]) and not (row and row.curtain):
        walls = [phrase.changed(name=each.name) for each in tables.objects.rows if each.curtain]
        raise say.only_curtains.refusal(works[0], walls, works=works)
    if (material := phrase.reinforced_with) and _substance(material, working) not in tables.hard:
        iron = phrase.changed(reinforced_with="iron")
        raise say.no_reinforcement.refusal("reinforced_with", [iron], material=material)
    if phrase.defense is not None and isinstance(phrase.dc, int):
        raise say.dc_and_defense.refusal("dc")
    if phrase.defense is not None and phrase.unattended:
        attended = str(phrase.changed(unattended=False))
        readings = [attended, phrase.changed(defense=None)]
        raise say.unattended_and_defense.refusal("unattended", readings, former_reading=attended)


def _add_up(row: ObjectRow, tables: Tables, working: Sum) -> None:
    phrase = working.phrase
    per = {"wall": " for each 5 ft", "ground": " for each 5-ft cube"}.get(row.kind, "")
    per = f" for each {distance(row.inches / 12)}" if per and row.inches else per
    _say_what_is_assumed(row, working)
    working.start_from(row, say.catalogue, per=per)
    if row.oddity and not phrase.has_every_figure and not working.is_estimate:
        working.follow(rulings["as-printed"], name=row.name, oddity=row.oddity)
    named, size_name = phrase.material, phrase.size
    if said := working.said:
        named = said.special_of(tables.special)
        size_name = said.size_from("medium") if said.saying("size", "bigger") else None
    material = tables.solids[named] if named else None
    if material and material.as_iron:
        iron = tables.objects.matches(row.ironwood_as)[0]
        as_iron = say.as_iron(material=material.name, name=iron.name, figures=iron.figures)
        working.say(as_iron, dc=iron.dc, durability=iron.durability)
        working.follow(rulings["ironwood"], name=iron.name)
    if phrase.shutters:
        working.add("Shutters", dc=0, durability=-2)
    for work, (dc, durability) in WORKS.items():
        if getattr(phrase, work):
            working.add(work, dc=dc, durability=durability)
    if phrase.buttresses and phrase.ramparts:
        working.follow(rulings["works-stack"])
    if material and not material.as_iron:
        note = f" ({material.note})" if material.note else ""
        working.add(material.name + note, dc=material.dc, durability=material.durability)
    if name := phrase.reinforced_with:
        full, house = tables.solids[_substance(name, working)], working.materials.get(name)
        dc = full.dc + (house.adds("dc") if house else 0)
        durability = full.durability + (house.adds("durability") if house else 0)
        why = say.reinforced(material=name)
        working.add(why, dc=max(0, dc) // 2, durability=max(0, durability) // 2)
        if house:
            working.rulings.append(house.said)
        working.follow(rulings["reinforcing"])
    if size_name:
        size = tables.sizes[size_name]
        why = (say.sized_as if size.counts_as else say.sized)(
            size=size.name, counts_as=size.counts_as
        )
        working.add(why, dc=size.dc, durability=size.durability)
    if working["durability"] < 1:
        working.say(say.raised(), durability=1)
        working.follow(rulings["least-durability"])


def _layer_depths(working: Sum, kind: str, plank: Fraction | None) -> list[Fraction | int]:
    """The feet in each layer of a wall or of ground. Planks are one layer, however thick."""
    typed, thing = working.phrase.thickness, working.described and working.described.description
    if kind not in LAYERED:
        if typed is not None and not thing:
            working.pass_over_thickness(say.no_thickness, kind=kind)
        return []
    feet, full = Fraction(plank or LAYER_FEET), working["durability"]
    if typed is not None:
        feet = read_feet(typed)
    elif thing:
        if working.said and is_interior_wall(working.said):
            feet = INTERIOR_FEET * thing.thicker
        else:
            feet = thing.inches / 12 if kind == "wall" and not thing.row else feet * thing.thicker
        working.if_custom["thickness"] = feet
    if typed is None and feet == (plank or LAYER_FEET):
        return [feet]
    count, rest = (0, feet) if plank else divmod(feet, LAYER_FEET)
    if (layers := count + bool(rest)) > (most := limits.LAYERS):
        cause = say.too_thick(
            feet=distance(feet), layers=layers, most=most, most_feet=most * LAYER_FEET
        )
        raise LimitError(cause, word="thickness")
    if count:
        working.say(
            say.layers(feet=distance(feet - rest), layers=counted(count, "layer"), durability=full)
        )
    if rest:
        exact = full * rest / (plank or LAYER_FEET)
        more, per = " more" if count else "", distance(plank or LAYER_FEET)
        working.say(
            say.part_layer(
                feet=distance(rest), more=more, durability=full, per=per, result=math.ceil(exact)
            )
        )
        if exact.denominator > 1:
            working.follow(rulings["part-layer"])
    return [*[LAYER_FEET] * count, *([rest] if rest else [])]
