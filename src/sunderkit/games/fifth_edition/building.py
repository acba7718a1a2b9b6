"""Working out a fifth edition object's figures from its phrase."""

import math
from dataclasses import replace

from sunderkit.damage.phrase import ALL
from sunderkit.damage.target import Traits
from sunderkit.games.fifth_edition.estimates import estimate
from sunderkit.games.fifth_edition.objects import (
    ARCANE_LOCK_2014,
    ORDINARY_LOCK_DC,
    FifthEditionTarget,
)
from sunderkit.games.fifth_edition.phrase import SPLIT_SIZES, FifthEditionPhrase
from sunderkit.games.fifth_edition.tables import ObjectRow, Tables, rulings, say
from sunderkit.parsing.everyday.implied import is_load
from sunderkit.parsing.everyday.things import thing_named
from sunderkit.parsing.working import Working
from sunderkit.vocabulary.names import words
from sunderkit.vocabulary.units import distance, read_feet


def build_target(working: Working[FifthEditionPhrase], tables: Tables) -> FifthEditionTarget:
    """Take AC from the substance and hit points from size and build, then apply other words.

    The phrase may name a row or a custom object, or be only words like "large resilient stone".
    """
    _set_bonus_apart(working)
    phrase = working.phrase
    is_nameless = not phrase.name and phrase.has_size_build_and_substance
    row = None if is_nameless else _find_row(working, tables)
    if row:
        _start_from_row(row, working)
    elif not is_nameless:
        working.start_custom(tables, say.no_change())
    name = f"{phrase.size} {phrase.build} {phrase.made_of}" if is_nameless else working.name
    if not working.is_custom and not working.described:
        _set_ac_by_substance(row, working, tables)
        _set_hp_by_size_and_build(row, working, tables)
    _set_hp_by_thickness(row, working)
    working.apply_typed()
    if phrase.bonus and not phrase.has_required_figures and ALL not in phrase.resistant:
        working.add_line(say.magic_bonus(bonus=phrase.bonus))
    is_sealed = phrase.arcane_lock and _add_arcane_lock(working)
    is_invulnerable = bool(row and row.is_invulnerable and phrase.hp is None)
    traits = _traits(row, working, is_invulnerable=is_invulnerable)
    excepted = () if is_invulnerable else (*phrase.except_adamantine,)
    if excepted:
        working.add_line(say.except_adamantine(types=excepted))
    return FifthEditionTarget.from_working(
        working,
        traits,
        name=name,
        is_sealed=is_sealed,
        has_arcane_lock=phrase.arcane_lock,
        is_invulnerable=is_invulnerable,
        except_adamantine=excepted,
        yields_to_siege=bool(row and row.yields_to_siege),
        brief_forms=working.brief_forms(say),
    )


def _set_bonus_apart(working: Working[FifthEditionPhrase]) -> None:
    """Take a "+1" out of the name that is looked up. A custom object's name keeps it."""
    phrase = working.phrase
    if phrase.bonus and phrase.name and not phrase.has_required_figures:
        lead = tuple(pair for pair in phrase.lead if pair[0] != "bonus")
        working.phrase = replace(phrase, lead=lead)


def _find_row(working: Working[FifthEditionPhrase], tables: Tables) -> ObjectRow | None:
    """The printed or estimated row that the phrase means, or None for a custom object."""
    phrase = working.phrase = _with_load_in_name(working.phrase)
    # In "ice wall" the substance is what tells one wall from the other.
    alike = tables.objects.matches(f"{phrase.made_of} {phrase.name}") if phrase.made_of else []
    if (
        phrase.name
        and len(alike) == 1
        and not phrase.has_required_figures
        and phrase.fits(alike[0])
    ):
        working.phrase = replace(phrase, name=alike[0].name)
    return working.find(tables, estimate)


def _with_load_in_name(phrase: FifthEditionPhrase) -> FifthEditionPhrase:
    """Put a leading substance back in the name if it is what the thing holds: "ice chest"."""
    lead, thing = dict(phrase.lead), thing_named(words(phrase.name))
    if phrase.has_required_figures or not thing or "made_of" not in lead:
        return phrase
    if not is_load(lead["made_of"].strip(), thing, phrase.name):
        return phrase
    return replace(phrase.changed(made_of=None), name=lead["made_of"] + phrase.name)


def _start_from_row(row: ObjectRow, working: Working[FifthEditionPhrase]) -> None:
    """Take the row's figures, and name the rulings that they rest on."""
    working.start_from(row)
    phrase = working.phrase
    if row.note and not working.is_estimate:
        working.add_line(say.own_rule(text=row.note))
    if row.yields_to_siege:
        working.follow(rulings["siege-equipment"])
    if working.is_estimate and row.sections > 1 and phrase.sections is None:
        working.follow(rulings["sections"])
    name_has_substance = not working.described and phrase.made_of in row.name.split()
    if name_has_substance and not (phrase.size and phrase.build):
        working.phrase = phrase.changed(made_of=None)
    is_retyped = phrase.has_required_figures or phrase.has_size_build_and_substance
    if row.size and not working.is_estimate and not is_retyped:
        working.follow(
            rulings["ordinary-objects"],
            name=row.name,
            size=row.size,
            build=row.build,
            substance=row.substance,
        )
    if row.break_dc_2014 and not isinstance(phrase.break_dc, int):
        is_2014 = working.option(rulings["edition"]) == "2014"
        # In a 2024 game the answer always names the ruling, because the object's hit points are
        # borrowed from the 2014 edition.
        is_decisive = not is_2014 or row.break_dc_2014 != working.figures["break_dc"]
        working.follow(rulings["edition"], is_decisive=is_decisive, name=row.name)
        if is_2014:
            working.figures["break_dc"] = row.break_dc_2014


def _set_ac_by_substance(
    row: ObjectRow | None, working: Working[FifthEditionPhrase], tables: Tables
) -> None:
    """A typed substance gives the AC.

    Naming only a row's own substance changes nothing: a wall of stone has an AC of its own.
    """
    phrase = working.phrase
    if not phrase.made_of:
        return
    if not row or phrase.made_of != row.substance or phrase.has_size_build_and_substance:
        ac, working.substance = tables.ac[phrase.made_of], phrase.made_of
        working.add_line(say.substance(substance=phrase.made_of, ac=ac), ac=ac)


def _set_hp_by_size_and_build(
    row: ObjectRow | None, working: Working[FifthEditionPhrase], tables: Tables
) -> None:
    """A typed size or build gives the hit points. The row supplies whichever was not typed."""
    phrase = working.phrase
    if not (phrase.size or phrase.build):
        return
    size, build = phrase.size or (row and row.size), phrase.build or (row and row.build)
    is_split = size in SPLIT_SIZES
    if isinstance(phrase.hp, int) and (is_split or not size or not build):
        return
    if is_split and phrase.sections is None:
        raise say.how_many_sections.refusal("sections", size=size)
    assert size
    assert build
    if is_split:
        working.add_line(say.in_sections(size=size))
    hp = tables.hp(size, build)
    working.add_line(
        say.size_and_build(size="large" if is_split else size, build=build, hp=hp), hp=hp
    )


def _set_hp_by_thickness(row: ObjectRow | None, working: Working[FifthEditionPhrase]) -> None:
    """A typed thickness gives the hit points of a row that has them by the inch."""
    if not working.phrase.thickness or working.described:
        return
    if not row or not row.hp_per_inch:
        working.pass_over_thickness(say.no_thickness)
        return
    feet = read_feet(working.phrase.thickness)
    hp = math.ceil(row.hp_per_inch * feet * 12)
    working.add_line(say.thickness(feet=distance(feet), per_inch=row.hp_per_inch, hp=hp), hp=hp)


def _add_arcane_lock(working: Working[FifthEditionPhrase]) -> bool:
    """Apply arcane lock as the edition has it, and say whether it rules out picking the lock."""
    if working.option(rulings["edition"]) == "2024":
        working.add_line(say.arcane_lock_2024())
        return True
    if working.figures.get("pick_dc") is None:
        working.add_line(say.has_ordinary_lock(dc=ORDINARY_LOCK_DC), pick_dc=ORDINARY_LOCK_DC)
    known = [key for key in ("break_dc", "pick_dc") if working.figures.get(key) is not None]
    working.add_bonus(say.arcane_lock_2014(), **dict.fromkeys(known, ARCANE_LOCK_2014))
    if "break_dc" not in known and not working.is_lockable:
        working.add_line(say.no_break_dc())
    return False


def _traits(
    row: ObjectRow | None, working: Working[FifthEditionPhrase], *, is_invulnerable: bool
) -> Traits:
    """The traits of every object and of this row, with any typed ones laid over them."""
    own = FifthEditionTarget.usual_traits
    if is_invulnerable:
        own = Traits(immune=(ALL,))
        if working.phrase.ac is not None:
            working.add_line(say.ac_unused())
    elif row and not row.is_invulnerable:
        own = Traits(row.vulnerable, row.resistant, row.immune).over(own)
    traits = Traits.typed(working.phrase, can_stack=True).over(own, can_stack=True)
    working.add_line(
        say.only_disintegrate() if is_invulnerable else say.traits(traits=traits.clauses)
    )
    return traits
