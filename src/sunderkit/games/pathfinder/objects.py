"""Pathfinder's objects: hardness, hit points, and what magic and locks add."""

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Annotated, Any

from sunderkit import limits
from sunderkit.damage.forcing import BreakableTarget
from sunderkit.damage.target import Traits
from sunderkit.games.pathfinder.estimates import estimate, fit_gear, left_to_estimate
from sunderkit.games.pathfinder.phrase import PathfinderPhrase
from sunderkit.games.pathfinder.tables import ObjectRow, Tables, rulings, say
from sunderkit.model.target import Stat
from sunderkit.parsing.everyday.things import thing_named
from sunderkit.parsing.working import Working
from sunderkit.text import whole
from sunderkit.vocabulary.names import noun_of, words
from sunderkit.vocabulary.units import distance, read_feet
from sunderkit.wording import Line

MEDIUM_AC = 3
BROKEN_DC_DROP = 2
ARCANE_LOCK_ALONE = 20  # The pick DC where there is no other lock.
SPELLS = {"arcane_lock": 10, "hold_portal": 5}  # What each adds to the break DC, the larger first.

Sum = Working[PathfinderPhrase]


@dataclass(frozen=True, kw_only=True)
class PathfinderTarget(BreakableTarget):
    rules = "pf1"
    wrong_tool_ruling = rulings["wrong-tool"]
    usual_traits = Traits(immune=("nonlethal",))

    hardness: Annotated[int, Stat("Hardness")]
    ac: Annotated[int | None, Stat("AC", least=-limits.VALUE)] = None
    cmd: Annotated[int | None, Stat("CMD")] = None  # Its bearer's, if it is worn or held.
    lift_dc: int | None = None
    bend_dc: int | None = None
    unhalved: tuple[str, ...] = ()  # Energy that it takes in full.
    broken_effect: str = field(default="", compare=False)  # On gear.
    is_barred: bool = field(default=False, compare=False)

    @property
    def armor(self) -> tuple[str, int]:
        """What an attack roll must meet, with its name."""
        if self.cmd is not None:
            return "CMD", self.cmd
        return "AC", MEDIUM_AC if self.ac is None else self.ac

    def wrong_tool(self, attack: Any) -> Line | None:
        """The attack decides, since the ruling turns on its weapon and its words."""
        reason: Line | None = attack.why_wrong_tool(self)
        return reason

    def advice(self, attack: Any) -> tuple[Line, ...]:
        return super().advice(attack) or attack.advice_on_unnamed_tool(self)

    def is_broken(self, remaining: int) -> bool:
        """Whether the section under attack still stands with half or more of its points gone."""
        return remaining > 0 and 2 * self.standing(remaining)[0] <= self.layers[0]

    def condition(self, remaining: int) -> str:
        return "broken" if self.is_broken(remaining) else super().condition(remaining)

    def changes_at(self, remaining: int) -> tuple[str, ...]:
        dc, why = self.dc_to("force", remaining)
        effect = self.broken_effect if self.is_broken(remaining) else ""
        return tuple(filter(None, (f"break DC now {dc}" if why else "", effect)))

    def dc_to(self, goal: str, remaining: int) -> tuple[int | None, str]:
        if goal in ("lift", "bend"):
            return self.lift_dc if goal == "lift" else self.bend_dc, ""
        if goal == "pick" and self.is_barred:
            return self.pick_dc, str(say.bar_slipped())
        if goal != "force" or self.break_dc is None or not self.is_broken(remaining):
            return super().dc_to(goal, remaining)
        return self.break_dc - BROKEN_DC_DROP, f"{BROKEN_DC_DROP} lower as it is broken"


def build_target(working: Sum, tables: Tables) -> PathfinderTarget:
    """A catalogue object, a substance with a thickness, or a custom one with both figures."""
    phrase = working.phrase
    if row := _find(working, tables):
        _start_from(row, working)
        fit_gear(working, tables)
        _add_magic(working)
    else:
        working.start_custom(tables, say.no_advice())
        _size_custom(working, tables)
    if phrase.caster_level is not None and not (row and row.is_spell):
        raise say.only_spells.refusal("caster_level")
    if isinstance(phrase.ac, int) and phrase.cmd is not None:
        raise say.ac_and_cmd.refusal("cmd")
    if phrase.enhancement and working.kind not in ("weapon", "armor", "shield"):
        raise say.only_gear.refusal("enhancement")
    if phrase.magically_treated and working.kind != "wall":
        raise say.only_walls.refusal("magically_treated")
    _add_fittings(working, tables)
    # A typed DC replaces a listed one with its spell. With none listed, the spell adds to it.
    has_own_dc = working.figures.get("break_dc") is not None
    has_spell = has_own_dc and _add_spell(working)
    has_own_lock = working.figures.get("pick_dc") is not None
    if has_own_lock:
        _raise_pick_dc(working)
    working.apply_typed()
    if not has_own_lock:
        _raise_pick_dc(working)
    if not has_own_dc:
        _add_spell(working)
    is_changed = has_spell or phrase.bar or phrase.stuck or phrase.locked or phrase.enhancement
    is_replaced = any(
        isinstance(each, int) for each in (phrase.hardness, phrase.hp, phrase.break_dc)
    )
    if is_replaced and (is_changed or phrase.magically_treated or phrase.thickness):
        working.follow(rulings["typed-figure"])
    effect = _broken_effect(working)
    working.say(say.broken_gear(effect=effect) if effect else say.broken())
    traits = Traits.typed(phrase).over(PathfinderTarget.usual_traits)
    is_barred = working.kind == "door" and bool(phrase.bar or phrase.barred)
    others = {key: getattr(row, key) for key in ("lift_dc", "bend_dc", "unhalved") if row}
    return PathfinderTarget.from_working(
        working, traits, is_barred=is_barred, broken_effect=effect, **others
    )


def _broken_effect(working: Sum) -> str:
    effects, noun = say.tables["broken"], noun_of(working.name)
    by_noun = noun if working.kind == "magic item" else "tool" if noun in ("tool", "kit") else ""
    return str(effects.get(by_noun) or effects.get(working.kind, ""))


def _find(working: Sum, tables: Tables) -> ObjectRow | None:
    phrase = working.phrase
    if phrase.barred and noun_of(phrase.name) == "window":  # Those bars are no door's bar.
        *before, noun = phrase.name.split()
        phrase = working.phrase = replace(
            phrase, name=" ".join([*before, "barred", noun]), barred=False
        )
    name, row = phrase.name, tables.substances.get(" ".join(words(phrase.name)))
    if not row or tables.objects.exact(name) or (phrase.thickness and not phrase.fits(row)):
        return working.find(tables, estimate, left_to_estimate)
    if not phrase.thickness and not phrase.has_every_figure and not thing_named(words(name)):
        objects = [each.name for each in tables.objects.matches(name)[:2]]
        offers = [phrase.changed(thickness=Fraction(1, 3)), *objects]
        raise say.substance_alone.refusal("thickness", offers, name=name)
    return row if phrase.thickness else working.find(tables, estimate)


def _size_custom(working: Sum, tables: Tables) -> None:
    named = working.said.saying("size") if working.said else []
    if named and (size := tables.sizes.get(named[0].value)):
        working.say(say.size_ac(size=size.name, ac=size.ac), ac=size.ac)


def _by_thickness(row: ObjectRow, feet: Fraction, working: Sum) -> None:
    if not row.inches:
        working.pass_over_thickness(say.no_thickness, name=row.name)
        return
    unit = row.inches / 12
    hp = math.ceil(row.hp * feet / unit)
    working.say(say.thickness(feet=distance(feet), listed=row.hp, per=distance(unit), hp=hp), hp=hp)
    if row.break_dc and not row.dc_per_inch:
        working.follow(rulings["thickness"])


def _by_caster_level(row: ObjectRow, working: Sum) -> None:
    """A spell's wall has its thickness, or else its hit points, from its caster level."""
    phrase = working.phrase
    level = row.caster_level if phrase.caster_level is None else phrase.caster_level
    assert level is not None
    whole(level, "A caster level", 1, 100, word="caster_level")
    inches = row.inches
    if phrase.thickness:
        inches = read_feet(phrase.thickness) * 12
    elif phrase.caster_level is None:
        working.say(say.least_level(level=level))
    elif row.inches_per_level:
        inches = Fraction(max(1, math.floor(level * row.inches_per_level)))
        _by_thickness(row, inches / 12, working)
    else:
        working.say(say.by_level(level=level, each=row.hp_per_level), hp=level * row.hp_per_level)
    if row.inches and inches and working.figures["break_dc"] is not None:
        # Ice goes by its caster level, which is also its inches.
        steps = level if row.inches_per_level == 1 and phrase.caster_level else math.floor(inches)
        if steps != row.inches:
            working.add(say.spell_wall(), break_dc=row.dc_per_inch * int(steps - row.inches))


def _start_from(row: ObjectRow, working: Sum) -> None:
    phrase = working.phrase
    dc = f", break DC {row.break_dc}" if row.break_dc else ""
    per = f" for {distance(row.inches / 12)}" if row.inches else ""
    working.start_from(row, say.table, per=per, dc=dc)
    if phrase.thickness and not working.described:
        _by_thickness(row, read_feet(phrase.thickness), working)
    if row.is_spell:
        _by_caster_level(row, working)
    if phrase.stuck and phrase.locked:
        raise say.stuck_and_locked.refusal("locked")
    state, door_dc = ("stuck", row.stuck_dc) if phrase.stuck else ("locked", row.locked_dc)
    is_shut, is_typed = phrase.stuck or phrase.locked, isinstance(phrase.break_dc, int)
    if is_shut and door_dc:
        working.say(say.door_table(state=state, dc=door_dc), break_dc=door_dc)
    elif is_shut and not is_typed and (working.described or row.kind == "container"):
        working.say(say.shut_as_it_is(state=state))
    elif is_shut and not is_typed and not (phrase.locked and _has_pick_dc(working)):
        raise say.not_in_door_table.refusal(state, state=state, name=row.name)
    elif door_dc and not is_typed:
        working.say(say.plain_door())


def _add_magic(working: Sum) -> None:
    if plus := working.phrase.enhancement:
        working.add(f"+{plus}", hardness=2 * plus, hp=10 * plus)
    if working.phrase.magically_treated:
        hardness, hp = 2 * working["hardness"], max(2 * working["hp"], working["hp"] + 50)
        working.say(say.treated(hardness=hardness, hp=hp), hardness=hardness, hp=hp)
        if working.figures["break_dc"] is not None:
            working.add("magically treated", break_dc=20)


def _has_pick_dc(working: Sum) -> bool:
    phrase, row = working.phrase, working.row
    return phrase.pick_dc is not None or bool(phrase.lock or (row and row.pick_dc))


def _add_fittings(working: Sum, tables: Tables) -> None:
    phrase = working.phrase
    if phrase.lock:
        dc = tables.locks[phrase.lock]
        working.say(say.lock(quality=phrase.lock, dc=dc), pick_dc=dc)
    if working.kind == "door" and (phrase.bar or phrase.barred):
        bar = phrase.bar or "wooden"
        line = say.bar if phrase.bar else say.bar_assumed
        working.say(line(bar=bar, dc=tables.bars[bar]), break_dc=tables.bars[bar])
    elif phrase.bar or (phrase.barred and working.row):  # A custom "barred window" is just a name.
        raise say.only_doors.refusal("bar" if phrase.bar else "barred")


def _raise_pick_dc(working: Sum) -> None:
    if not working.phrase.arcane_lock:
        return
    if working.figures.get("pick_dc") is not None:
        working.add("arcane lock", pick_dc=SPELLS["arcane_lock"])
    elif working.phrase.locked or (working.row and working.row.has_lock):
        working.say(say.lock_unknown())
    elif working.kind in ("door", "container"):
        working.say(say.arcane_lock_alone(dc=ARCANE_LOCK_ALONE), pick_dc=ARCANE_LOCK_ALONE)


def _add_spell(working: Sum) -> bool:
    """Whether there was one to add."""
    states = () if working.described else ("stuck", "locked")
    needing_dc = [key for key in (*states, *SPELLS) if getattr(working.phrase, key)]
    said = {key: key.replace("_", " ") for key in needing_dc}
    if said and working.figures.get("break_dc") is None:
        if {*needing_dc} <= {"arcane_lock", "locked"} and _has_pick_dc(working):
            return False
        raise say.no_break_dc.refusal("break_dc", words=said.values())
    if cast := [key for key in SPELLS if key in said]:
        why = say.larger_spell(spell=said[cast[0]]) if cast[1:] else said[cast[0]]
        working.add(why, break_dc=SPELLS[cast[0]])
    return bool(cast)
