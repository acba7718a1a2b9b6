"""Pathfinder's objects: hardness, hit points, and what magic and locks add."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar

from sunderkit.damage import target as shared
from sunderkit.damage.forcing import BREAK_DC, BREAK_DC_MODIFIER, HIT_POINTS, BreakableTarget
from sunderkit.damage.target import Traits, TypeNames
from sunderkit.errors import InvalidInputError
from sunderkit.games.pathfinder.tables import CATALOGUE, SUBSTANCES, TYPES, ObjectRow
from sunderkit.model.building import custom_note, replaced, typed_figures
from sunderkit.model.target import Stats
from sunderkit.reading.clauses import (
    MADE_OF,
    THICKNESS,
    Clause,
    Values,
    figure,
    kind_clause,
    read_phrase,
)
from sunderkit.reading.modifiers import Modifier
from sunderkit.reading.names import read_kind, read_substance, substance_in, words
from sunderkit.reading.units import Length, distance, read_feet
from sunderkit.text import listing, quote, whole

KINDS = ("door", "container", "wall", "weapon", "shield", "object")
BROKEN_DC_DROP = 2

_TRAITS = ("vulnerable", "immune")
_ALL_OBJECTS = Traits(immune=("nonlethal",))
_SUBSTANCE_WORDS = {name: name for name in (*SUBSTANCES, "metal")}

MODIFIERS = (
    Modifier("Door", "{}", "the door table's break DC", ("stuck", "locked"), leads=True),
    Modifier(
        "Enhancement", "{}", "weapons and shields", ("+1", "+2", "+3", "+4", "+5"), leads=True
    ),
    Modifier("Thickness", "{} thick", "scales its hit points", example="4 in"),
    Modifier("Hardness", "hardness {}", "replaces the figure", example="8"),
    Modifier("Hit points", "hp {}", "replaces the figure", example="40"),
    BREAK_DC_MODIFIER,
    shared.SECTIONS_MODIFIER,
    *shared.trait_modifiers(TYPES, *_TRAITS),
    Modifier("Kind", "{}", "what gives way when it is destroyed", KINDS),
    Modifier(
        "Magically treated", "magically treated", "walls: tougher, and +20 break DC", leads=True
    ),
    Modifier("Hold portal", "hold portal", "+5 break DC"),
    Modifier("Arcane lock", "arcane lock", "+10 break DC"),
)
_CLAUSES = (
    figure("hardness", "hardness"),
    HIT_POINTS,
    BREAK_DC,
    shared.SECTIONS,
    THICKNESS,
    MADE_OF,
    Clause("enhancement", r"\+([0-9]+)(?![./0-9])", int, may_lead=True),
    Clause("stuck", "stuck", may_lead=True),
    Clause("locked", "(?<!arcane )locked", may_lead=True),
    Clause("magically_treated", "magically treated", may_lead=True),
    Clause("hold_portal", "hold portal"),
    Clause("arcane_lock", "arcane lock(?:ed)?", may_lead=True),
    *shared.trait_clauses(TYPES, *_TRAITS),
    kind_clause(KINDS),
)


@dataclass(frozen=True, kw_only=True)
class PathfinderTarget(BreakableTarget):
    rules: ClassVar[str] = "pf1"

    hardness: int

    def __post_init__(self) -> None:
        super().__post_init__()
        whole(self.hardness, "Hardness")

    @property
    def stats(self) -> Stats:
        return {"hardness": self.hardness, "hp": self.layers[0], "break_dc": self.break_dc}

    @property
    def figures(self) -> tuple[str, ...]:
        own = self.traits.beyond(_ALL_OBJECTS)
        return (f"Hardness {self.hardness}", self.points_figure, *self.break_figure, *own.clauses)

    def is_broken(self, remaining: int) -> bool:
        """Whether the section under attack still stands with half or more of its points gone."""
        return remaining > 0 and 2 * self.standing(remaining)[0] <= self.layers[0]

    def condition(self, remaining: int) -> str:
        return "broken" if self.is_broken(remaining) else super().condition(remaining)

    def changes_at(self, remaining: int) -> tuple[str, ...]:
        dc, why = self.break_dc_now(remaining)
        return (f"break DC now {dc}",) if why else ()

    def break_dc_now(self, remaining: int) -> tuple[int | None, str]:
        if self.break_dc is None or not self.is_broken(remaining):
            return self.break_dc, ""
        return self.break_dc - BROKEN_DC_DROP, f"{BROKEN_DC_DROP} lower as it is broken"


@dataclass
class _Sum:
    """The figures so far, with the pencil work that led to them."""

    hardness: int = 0
    hp: int = 1
    break_dc: int | None = None
    working: list[str] = field(default_factory=list)
    rulings: list[str] = field(default_factory=list)

    def raise_dc(self, why: str, bonus: int) -> None:
        if self.break_dc is not None:
            self.break_dc += bonus
            self.working.append(f"{why}: break DC +{bonus} = {self.break_dc}.")


def read_object(text: str) -> tuple[str, Values]:
    return read_phrase(text, _CLAUSES, MODIFIERS)


def build(
    name: str,
    *,
    thickness: Length | None = None,
    enhancement: int = 0,
    stuck: bool = False,
    locked: bool = False,
    magically_treated: bool = False,
    hold_portal: bool = False,
    arcane_lock: bool = False,
    hardness: int | None = None,
    hp: int | None = None,
    break_dc: int | None = None,
    sections: int = 1,
    made_of: str | None = None,
    kind: str | None = None,
    vulnerable: TypeNames = (),
    immune: TypeNames = (),
) -> PathfinderTarget:
    """A catalogue object, a substance with a thickness, or a custom one with both figures."""
    feet = None if thickness is None else read_feet(thickness)
    row = _find(name, has_thickness=bool(feet), has_every_figure=None not in (hardness, hp))
    kind = read_kind(kind, name, KINDS, row and row.kind)
    substance = _substance(name, row, made_of)
    figures = {"hardness": hardness, "hp": hp, "break dc": break_dc}
    door = [word for word, given in {"stuck": stuck, "locked": locked}.items() if given]
    spells = {"arcane lock": 10 * arcane_lock, "hold portal": 5 * hold_portal}
    cast = [spell for spell, bonus in spells.items() if bonus]
    _check_kind(kind, enhancement=enhancement, magically_treated=magically_treated)

    if row:
        total = _from_row(row, feet, door, has_break_dc=break_dc is not None)
        _add_magic(total, enhancement, magically_treated=magically_treated)
        if cast:
            only = " (only the larger counts)" * (len(cast) > 1)
            total.raise_dc(cast[0].capitalize() + only, spells[cast[0]])
        total.working += typed_figures(figures)
    else:
        total = _Sum(
            working=[
                custom_note(substance, "so there is no advice on tools", CATALOGUE.matches(name))
            ]
        )
    if (cast or door) and total.break_dc is None and break_dc is None:
        raise InvalidInputError(
            f'It has no break DC for {listing(door + cast)} to change. Add "break dc N".'
        )
    leads = [*door, f"+{enhancement}" * bool(enhancement), "magically treated" * magically_treated]
    thick = f"{distance(feet)} thick" if feet else ""
    if (any(leads) or thick or cast) and any(value is not None for value in figures.values()):
        total.rulings.append("A typed figure replaces the result of every other word.")

    typed = Traits.typed(TYPES, vulnerable=vulnerable, immune=immune)
    name = row.name if row else name
    title = " ".join(filter(None, [*leads, name]))
    return PathfinderTarget(
        name=name,
        title=shared.titled(title, figures if row else {}, sections, thick, *cast, *typed.clauses),
        kind=kind,
        custom=row is None,
        layers=shared.in_sections(replaced(hp, total.hp), sections),
        when_broken=shared.what_gives_way(kind, PathfinderTarget.fallen),
        working=(
            *total.working,
            "With half its hit points gone it is broken: its break DC is 2 lower.",
        ),
        rulings=(*total.rulings, *shared.section_rulings(sections)),
        substance=substance,
        traits=typed.over(_ALL_OBJECTS),
        hardness=replaced(hardness, total.hardness),
        break_dc=total.break_dc if break_dc is None else break_dc,
    )


def _find(name: str, *, has_thickness: bool, has_every_figure: bool) -> ObjectRow | None:
    substance = SUBSTANCES.get(" ".join(words(name)))
    if not substance or CATALOGUE.exact(name):
        return CATALOGUE.row_or_custom(name, has_every_figure=has_every_figure)
    if not has_thickness and not has_every_figure:
        rows = [quote(row.name) for row in CATALOGUE.matches(name)][:3]
        raise InvalidInputError(
            f"{quote(name)} is a substance. Add a thickness: {quote(name + ', 4 in thick')}"
            + (f", or name an object such as {listing(rows, 'or')}." if rows else ".")
        )
    return substance if has_thickness else None


def _substance(name: str, row: ObjectRow | None, made_of: str | None) -> str:
    if row and made_of is not None:
        raise InvalidInputError(
            f'"made of" is for custom objects. For {made_of}, write "{made_of}, 2 in thick".'
        )
    if made_of is not None:
        return read_substance(made_of, _SUBSTANCE_WORDS)
    return row.substance if row else substance_in(name, _SUBSTANCE_WORDS) or "other"


def _check_kind(kind: str, *, enhancement: int, magically_treated: bool) -> None:
    if whole(enhancement, "The enhancement") and kind not in ("weapon", "shield"):
        raise InvalidInputError(
            'Only a weapon or a shield has an enhancement. Is it one? Add ", weapon".'
        )
    if magically_treated and kind != "wall":
        raise InvalidInputError('Only a wall can be magically treated. If it is one, add ", wall".')


def _from_row(
    row: ObjectRow, feet: Fraction | None, door: list[str], *, has_break_dc: bool
) -> _Sum:
    dc = f", break DC {row.break_dc}" if row.break_dc else ""
    per = f" for {distance(row.inches / 12)}" if row.inches else ""
    total = _Sum(
        row.hardness, row.hp, row.break_dc, [f"Table, {row.name}: {row.figures}{per}{dc}."]
    )
    if feet:
        if not row.inches:
            raise InvalidInputError(
                f'The table gives {row.name} no thickness to scale. Set "hp N".'
            )
        total.hp = math.ceil(row.hp * feet * 12 / row.inches)
        scale = f"{distance(feet)} / {distance(row.inches / 12)}"
        total.working.append(f"{distance(feet)} thick: {row.hp} × {scale} = HP {total.hp:,}.")
        if row.break_dc:
            total.rulings.append("Thickness scales hit points, rounding up, and not the break DC.")
    if len(door) > 1:
        raise InvalidInputError("Stuck and locked each have their own break DC. Keep one.")
    if door and (listed := row.stuck_dc if door == ["stuck"] else row.locked_dc):
        total.break_dc = listed
        total.working.append(f"{door[0].title()}, from the door table: break DC {listed}.")
    elif door and not has_break_dc:
        raise InvalidInputError(f'The door table has no {door[0]} {row.name}. Set "break dc N".')
    elif row.locked_dc and not has_break_dc:
        total.working.append(
            'A plain door has the object table\'s DC. Add "stuck" or "locked" for others.'
        )
    return total


def _add_magic(total: _Sum, enhancement: int, *, magically_treated: bool) -> None:
    if enhancement:
        total.hardness += 2 * enhancement
        total.hp += 10 * enhancement
        total.working.append(
            f"+{enhancement}: hardness +{2 * enhancement} = {total.hardness}, "
            f"HP +{10 * enhancement} = {total.hp:,}."
        )
    if magically_treated:
        total.hardness, total.hp = 2 * total.hardness, max(2 * total.hp, total.hp + 50)
        total.working.append(
            f"Magically treated: hardness doubled = {total.hardness}, "
            f"HP doubled or +50, whichever is more = {total.hp:,}."
        )
        total.raise_dc("Magically treated", 20)
