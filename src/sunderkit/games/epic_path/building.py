"""Working out an Epic Path object's figures from its phrase."""

import math
from fractions import Fraction

from sunderkit.games.epic_path.bearers import is_borne_gear
from sunderkit.games.epic_path.bonuses import add_bonuses
from sunderkit.games.epic_path.checking import check_words
from sunderkit.games.epic_path.estimates import (
    is_interior_wall,
)
from sunderkit.games.epic_path.finding import find_row
from sunderkit.games.epic_path.layers import (
    INTERIOR_WALL_FEET,
    LAYER_FEET,
    layer_depths,
    plank_feet,
)
from sunderkit.games.epic_path.objects import EpicPathTarget, broken_means
from sunderkit.games.epic_path.phrase import EpicPathPhrase
from sunderkit.games.epic_path.tables import ObjectRow, Tables, rulings, say
from sunderkit.parsing.working import Working
from sunderkit.text import whole
from sunderkit.vocabulary.units import distance


def build_target(working: Working[EpicPathPhrase], tables: Tables) -> EpicPathTarget:
    """Find the row, add its bonuses, apply a bearer and typed figures, then make the layers."""
    row = find_row(working, tables)
    check_words(row, working, tables)
    if row:
        _start_from_row(row, working)
        add_bonuses(row, working, tables)
    else:
        _start_custom(working, tables)
    _apply_bearer(working)
    working.apply_typed()
    if working.phrase.inlaid_with:
        working.add_line(say.inlaid(inlays=working.phrase.inlaid_with))
    if needs_sunder := _needs_sunder(row, working):
        working.add_line(say.needs_sunder())
    return _target_in_layers(row, working, needs_sunder=needs_sunder)


def _start_from_row(row: ObjectRow, working: Working[EpicPathPhrase]) -> None:
    """Take the row's figures, and say what they are for and what was assumed."""
    per = {"wall": " for each 5 ft", "ground": " for each 5-ft cube"}.get(row.kind, "")
    if per and row.inches:
        per = f" for each {distance(row.inches / 12)}"
    _state_assumptions(row, working)
    working.start_from(row, say.catalogue, per=per)
    if per and working.phrase.thickness is None and not working.is_estimate:
        # The catalogue's line is needed because it states the thickness that was assumed.
        working.needs_starting_line = True
    if row.oddity and not working.phrase.has_required_figures and not working.is_estimate:
        # This ruling only keeps the printed figures, so it never changes the result.
        working.follow(rulings["as-printed"], is_decisive=False, name=row.name, oddity=row.oddity)


def _state_assumptions(row: ObjectRow, working: Working[EpicPathPhrase]) -> None:
    """Say that described gear is taken to be unattended, or how thick an interior wall is."""
    phrase, name = working.phrase, working.parsed_name
    if not name:
        return
    is_settled = phrase.unattended or isinstance(phrase.dc, int)
    if is_borne_gear(name.thing, phrase.kind or row.kind) and not is_settled:
        working.assume(say.taken_unattended())
    if is_interior_wall(name) and phrase.thickness is None:
        working.assume(say.interior(feet=distance(INTERIOR_WALL_FEET * name.thicker)))


def _start_custom(working: Working[EpicPathPhrase], tables: Tables) -> None:
    """Start an object whose typed figures are final: a size or a material adds nothing."""
    phrase = working.phrase
    working.start_custom(tables, say.any_weapon())
    working.substance = tables.made_of.get(working.substance, working.substance)
    if phrase.size or phrase.material or phrase.reinforced_with:
        working.add_line(say.nothing_added())


def _apply_bearer(working: Working[EpicPathPhrase]) -> None:
    """What someone wears or wields has their Maneuver Defense as its DC, and Durability 1."""
    phrase = working.phrase
    durability_clause = ", Durability 1" if phrase.durability is None else ""
    if phrase.defense is not None:
        attended = say.attended(defense=phrase.defense, durability=durability_clause)
        working.add_line(attended, dc=phrase.defense, durability=1)
    elif phrase.is_attended_at_dc and not isinstance(phrase.durability, int):
        attended = say.attended_at_dc(said=phrase.bearer_word, durability=durability_clause)
        working.add_line(attended, durability=1)
        working.assumed = str(attended)


def _needs_sunder(row: ObjectRow | None, working: Working[EpicPathPhrase]) -> bool:
    """Whether only a weapon with the Sunder quality can harm the object."""
    if working.phrase.needs_sunder or working.phrase.reinforced_with:
        return True
    if working.parsed_name and any(
        each.value == "iron-bound" for each in working.parsed_name.parts_about("build")
    ):
        return True
    return row.needs_sunder if row else working.substance in ("metal", "stone")


def _target_in_layers(
    row: ObjectRow | None, working: Working[EpicPathPhrase], *, needs_sunder: bool
) -> EpicPathTarget:
    """The finished object. Each layer has the full Durability, but the last has only its share."""
    phrase = working.phrase
    kind = phrase.kind or ("door" if phrase.shutters else working.kind)
    plank = plank_feet(row)
    depths = layer_depths(working, kind, plank)
    last_share = Fraction(depths[-1]) / (plank or LAYER_FEET) if depths else Fraction(1)
    durability = whole(working["durability"], "Durability", 1, word="durability")
    name = _name(row, working)
    title = working.title(name)
    return working.target(
        EpicPathTarget,
        name=name,
        title=title.replace(" thick", " deep") if kind == "ground" and not plank else title,
        kind=kind,
        layers=(*[durability] * (len(depths) - 1), math.ceil(durability * last_share)),
        feet=tuple(map(float, depths)),
        last_share=last_share.as_integer_ratio(),
        when_broken=str(say.planks_broken()) if plank else broken_means(kind),
        needs_sunder=needs_sunder,
        brief_forms=working.brief_forms(say),
    )


def _name(row: ObjectRow | None, working: Working[EpicPathPhrase]) -> str:
    """The object's name. Shutters are named after the door that they are figured as."""
    if not row or not working.phrase.shutters:
        return working.name
    door = working.name if working.is_estimate else row.name
    return f"{door.removesuffix(' door')} shutters"
