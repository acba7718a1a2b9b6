"""Working out a Pathfinder object's figures from its phrase."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Any

from sunderkit.damage.target import Traits
from sunderkit.games.pathfinder import locks
from sunderkit.games.pathfinder.estimates import estimate, fit_gear, left_to_estimate
from sunderkit.games.pathfinder.objects import PathfinderTarget
from sunderkit.games.pathfinder.phrase import PathfinderPhrase
from sunderkit.games.pathfinder.tables import ObjectRow, Tables, rulings, say
from sunderkit.parsing.everyday.things import thing_named
from sunderkit.parsing.working import Working
from sunderkit.text import whole
from sunderkit.vocabulary.names import noun_of, words
from sunderkit.vocabulary.units import distance, read_feet

_GEAR_KINDS = ("weapon", "armor", "shield")  # An enhancement bonus toughens only these.
# The rulings on printed rows that the short answer names, because they explain a figure that may
# surprise a GM.
_RULINGS_IN_BRIEF = ("structure-sizes", "two-sections", "iron-gate", "vehicle-misprint")


def build_target(working: Working[PathfinderPhrase], tables: Tables) -> PathfinderTarget:
    """Start from a row or a custom object, then add magic, locks, spells and typed figures."""
    if row := _find_row(working, tables):
        _start_from_row(row, working)
        locks.apply_stuck_or_locked(row, working)
        fit_gear(working, tables)
        _add_magic(working)
    else:
        working.start_custom(tables, say.no_advice())
        _set_ac_by_size(working, tables)
    _check_words(row, working)
    if working.phrase.enhancement and working.kind not in _GEAR_KINDS:
        working.add_line(say.only_gear(plus=working.phrase.enhancement))
    locks.add_lock_and_bar(working, tables)
    _apply_spells_and_typed_figures(working)
    effect = _broken_effect(working)
    if effect:
        working.add_line(say.broken_gear(effect=effect))
    else:
        has_break_dc = working.figures.get("break_dc") is not None
        working.add_line(say.broken() if has_break_dc else say.broken_without_dc())

    phrase = working.phrase
    own_traits = replace(PathfinderTarget.usual_traits, vulnerable=row.vulnerable if row else ())
    return PathfinderTarget.from_working(
        working,
        Traits.typed(phrase).over(own_traits),
        is_barred=working.kind == "door" and bool(phrase.bar or phrase.barred),
        held_by=next(iter(locks.spells_on(phrase)), ""),
        broken_effect=effect,
        brief_forms=working.brief_forms(say),
        **(_fields_from_row(row, tables) if row else {}),
    )


def _fields_from_row(row: ObjectRow, tables: Tables) -> dict[str, Any]:
    """The target's fields that no word changes."""
    fields = {
        key: getattr(row, key) for key in ("lift_dc", "bend_dc", "unhalved", "damage_reduction")
    }
    has_unusual_ac = row.size and row.ac != tables.sizes[row.size].ac
    return fields | {"size": row.size if has_unusual_ac else ""}


def _find_row(working: Working[PathfinderPhrase], tables: Tables) -> ObjectRow | None:
    """The row of an object, or of a substance with a thickness. None means a custom object."""
    phrase = working.phrase
    # In "barred window", the word is part of the name, and is not the bar that holds a door.
    if phrase.barred and noun_of(phrase.name) == "window":
        *before, noun = phrase.name.split()
        phrase = working.phrase = replace(
            phrase, name=" ".join([*before, "barred", noun]), barred=False
        )
    name, row = phrase.name, tables.substances.get(" ".join(words(phrase.name)))
    if not row or tables.objects.exact(name) or (phrase.thickness and not phrase.fits(row)):
        return working.find(tables, estimate, left_to_estimate)
    if not phrase.thickness and not phrase.has_required_figures and not thing_named(words(name)):
        objects = [each.name for each in tables.objects.matches(name)[:2]]
        offers = [phrase.changed(thickness=Fraction(1, 3)), *objects]
        raise say.substance_alone.refusal("thickness", offers, name=name)
    return row if phrase.thickness else working.find(tables, estimate)


def _start_from_row(row: ObjectRow, working: Working[PathfinderPhrase]) -> None:
    """Take the row's figures, scaled to a typed thickness or to a spell's caster level."""
    thickness = working.phrase.thickness
    dc = f", break DC {row.break_dc}" if row.break_dc else ""
    per = f" for {distance(row.inches / 12)}" if row.inches else ""
    working.start_from(row, say.table, per=per, dc=dc)
    for id_ in row.rulings:
        working.follow(rulings[id_], is_decisive=id_ in _RULINGS_IN_BRIEF)
    if row.damage_reduction:
        working.add_line(say.damage_reduction(dr=row.damage_reduction))
    if thickness and not working.described:
        _scale_to_thickness(row, read_feet(thickness), working)
    if row.is_spell:
        _scale_to_caster_level(row, working)


def _scale_to_thickness(row: ObjectRow, feet: Fraction, working: Working[PathfinderPhrase]) -> None:
    """Scale the row's hit points from its own thickness to this one, rounding up."""
    if not row.inches:
        working.pass_over_thickness(say.no_thickness, name=row.name)
        return
    unit = row.inches / 12
    hp = math.ceil(row.hp * feet / unit)
    working.add_line(
        say.thickness(feet=distance(feet), listed=row.hp, per=distance(unit), hp=hp), hp=hp
    )
    if row.break_dc and not row.dc_per_inch:
        working.follow(rulings["thickness"], is_decisive=feet != unit)


def _scale_to_caster_level(row: ObjectRow, working: Working[PathfinderPhrase]) -> None:
    """A spell's wall has its thickness, or else its hit points, from its caster level."""
    phrase = working.phrase
    level = row.caster_level if phrase.caster_level is None else phrase.caster_level
    assert level is not None
    whole(level, "A caster level", 1, 100, word="caster_level")
    inches = row.inches
    if phrase.thickness:
        inches = read_feet(phrase.thickness) * 12
    elif phrase.caster_level is None:
        working.add_line(say.least_level(level=level))
    elif row.inches_per_level:
        inches = Fraction(max(1, math.floor(level * row.inches_per_level)))
        _scale_to_thickness(row, inches / 12, working)
    else:
        working.add_line(
            say.by_level(level=level, each=row.hp_per_level), hp=level * row.hp_per_level
        )
    if row.inches and inches and working.figures["break_dc"] is not None:
        # The DC rises with each inch. A wall of ice goes by caster level, at an inch a level.
        steps = level if row.inches_per_level == 1 and phrase.caster_level else math.floor(inches)
        if steps != row.inches:
            working.add_bonus(say.spell_wall(), break_dc=row.dc_per_inch * int(steps - row.inches))


def _add_magic(working: Working[PathfinderPhrase]) -> None:
    """Add an enhancement bonus to gear, or magical treatment to a wall."""
    if (plus := working.phrase.enhancement) and working.kind in _GEAR_KINDS:
        working.add_bonus(f"+{plus}", hardness=2 * plus, hp=10 * plus)
    if working.phrase.magically_treated:
        hardness, hp = 2 * working["hardness"], max(2 * working["hp"], working["hp"] + 50)
        working.add_line(say.treated(hardness=hardness, hp=hp), hardness=hardness, hp=hp)
        if working.figures["break_dc"] is not None:
            working.add_bonus("magically treated", break_dc=20)


def _set_ac_by_size(working: Working[PathfinderPhrase], tables: Tables) -> None:
    """Give a custom object the AC of the size in its name, if there is one."""
    named = working.parsed_name.parts_about("size") if working.parsed_name else []
    if named and (size := tables.sizes.get(named[0].value)):
        working.add_line(say.size_ac(size=size.name, ac=size.ac), ac=size.ac)


def _check_words(row: ObjectRow | None, working: Working[PathfinderPhrase]) -> None:
    """Refuse a word that does not apply to this kind of object, and an AC beside a CMD."""
    phrase = working.phrase
    if phrase.caster_level is not None and not (row and row.is_spell):
        raise say.only_spells.refusal("caster_level")
    if isinstance(phrase.ac, int) and phrase.cmd is not None:
        raise say.ac_and_cmd.refusal("cmd")
    if phrase.magically_treated and working.kind != "wall":
        raise say.only_walls.refusal("magically_treated")


def _apply_spells_and_typed_figures(working: Working[PathfinderPhrase]) -> None:
    """Apply arcane lock, hold portal and the typed figures, in the order that each DC needs.

    If the tables list a DC, a typed one replaces it together with the spell's bonus. If they list
    none, the spell adds to the typed DC.
    """
    has_listed_break_dc = working.figures.get("break_dc") is not None
    has_listed_pick_dc = working.figures.get("pick_dc") is not None
    spell_came_first = has_listed_break_dc and locks.add_spell_to_break_dc(working)
    if has_listed_pick_dc:
        locks.add_arcane_lock_to_pick_dc(working)
    working.apply_typed()
    if not has_listed_pick_dc:
        locks.add_arcane_lock_to_pick_dc(working)
    if not has_listed_break_dc:
        locks.add_spell_to_break_dc(working)

    phrase = working.phrase
    typed = {key for key in ("hardness", "hp", "break_dc") if isinstance(getattr(phrase, key), int)}
    changed = _figures_changed_by_words(phrase, working.kind)
    changed |= {"break_dc"} if spell_came_first else set()
    if typed and changed:
        working.follow(rulings["typed-figure"], is_decisive=bool(typed & changed))


def _figures_changed_by_words(phrase: PathfinderPhrase, kind: str) -> set[str]:
    """The keys of the figures that its words, such as "stuck" or "+1", would change."""
    keys = set()
    if phrase.bar or phrase.stuck or phrase.locked or phrase.magically_treated:
        keys.add("break_dc")
    if (phrase.enhancement and kind in _GEAR_KINDS) or phrase.magically_treated:
        keys |= {"hardness", "hp"}
    if phrase.thickness:
        keys.add("hp")
    return keys


def _broken_effect(working: Working[PathfinderPhrase]) -> str:
    """What the broken condition does to this sort of gear. It is empty for other objects."""
    effects, noun = say.tables["broken"], noun_of(working.name)
    tool = "tool" if noun in ("tool", "kit") else ""
    sort = noun if working.kind == "magic item" else tool
    return str(effects.get(sort) or effects.get(working.kind, ""))
