"""Working out an Alacrity object's figures from its phrase."""

import math

from sunderkit.damage.target import Traits
from sunderkit.games.alacrity.estimates import estimate
from sunderkit.games.alacrity.objects import AlacrityTarget
from sunderkit.games.alacrity.phrase import AlacrityPhrase
from sunderkit.games.alacrity.tables import WARDS, ObjectRow, Tables, say
from sunderkit.parsing.working import Working
from sunderkit.text import counted
from sunderkit.vocabulary.units import distance, read_feet

ROWS_IN_SECTIONS = ("iron gate bars",)  # Every wall is in sections too.


def build_target(working: Working[AlacrityPhrase], tables: Tables) -> AlacrityTarget:
    """Start from a row or a custom object, apply typed figures, then add traits and wards."""
    phrase = working.phrase
    if phrase.pick_dc is not None:
        raise say.no_pick_dc.refusal("pick_dc")
    if row := working.find(tables, estimate):
        _start_from_row(row, working)
    else:
        working.start_custom(tables, say.no_traits())
    if phrase.thickness and not working.described:
        working.pass_over_thickness(say.no_thickness)
    working.apply_typed()
    if row and not working.is_estimate:
        working.add_line(say.starting_points(note=_note_on(row)))
    traits = _traits(working, tables)
    if wards := _wards(phrase):
        working.add_line(say.warded(wards=wards))
    return AlacrityTarget.from_working(
        working,
        traits,
        sections=_sections_across(working),
        wards=wards,
        brief_forms=working.brief_forms(say),
        read_as=working.title(working.name),
    )


def _start_from_row(row: ObjectRow, working: Working[AlacrityPhrase]) -> None:
    """Take the row's figures. A typed substance replaces the row's, and changes no figure."""
    working.start_from(row, say.catalogue, note=_note_on(row))
    if not working.described:
        working.substance = working.phrase.made_of or row.substance


def _note_on(row: ObjectRow) -> str:
    """The catalogue's note on a row, in brackets, or "" if it has none."""
    return f" ({row.note})" if row.note else ""


def _traits(working: Working[AlacrityPhrase], tables: Tables) -> Traits:
    """The substance's vulnerabilities and resistances, with any typed ones laid over them."""
    substance, typed = tables.substances.get(working.substance), Traits.typed(working.phrase)
    own = Traits(substance.vulnerable, substance.resistant) if substance else Traits()
    if own.clauses:
        working.add_line(say.substance(substance=working.substance, traits=own.clauses))
    for trait in typed.clauses:
        working.add_line(say.typed_trait(trait=trait))
    return typed.over(own)


def _sections_across(working: Working[AlacrityPhrase]) -> int | None:
    """The sections in a typed width or length of wall, rounding up."""
    phrase = working.phrase
    if (across := phrase.width or phrase.length) is None:
        return None
    feet = read_feet(across)
    said = f"{distance(feet)} {'wide' if phrase.width else 'long'}"
    if working.kind != "wall" and working.name not in ROWS_IN_SECTIONS:
        line = say.width_passed_over(said=said)
        working.add_line(line)
        working.assumed = f"{working.assumed} {line.sentence}".lstrip()
        return None
    if phrase.width and phrase.length:
        raise say.wide_and_long.refusal("width")
    sections = math.ceil(feet / AlacrityTarget.section_feet)
    in_sections = counted(sections, "section")
    if phrase.sections not in (None, sections):
        raise say.width_or_sections.refusal("sections", said=said, sections=in_sections)
    working.add_line(say.width(said=said, sections=in_sections))
    return sections


def _wards(phrase: AlacrityPhrase) -> tuple[str, ...]:
    """The damage types that it is warded against, in the rules' order. Others are refused."""
    assert isinstance(phrase.warded, tuple)
    if other := [type_ for type_ in phrase.warded if type_ not in WARDS]:
        raise say.no_such_ward.refusal("warded", wards=WARDS, type=other[0])
    return tuple(type_ for type_ in WARDS if type_ in phrase.warded)
