"""Fifth edition's objects: AC by substance, and hit points by size and build."""

import math
from dataclasses import dataclass
from typing import ClassVar

from sunderkit.damage import target as shared
from sunderkit.damage.forcing import BREAK_DC, BREAK_DC_MODIFIER, HIT_POINTS, BreakableTarget
from sunderkit.damage.target import Traits, TypeNames
from sunderkit.errors import InvalidInputError
from sunderkit.games.fifth_edition import tables
from sunderkit.games.fifth_edition.tables import AC, BUILDS, CATALOGUE, TYPES, ObjectRow
from sunderkit.model.building import custom_note, replaced, typed_figures
from sunderkit.model.target import Stats
from sunderkit.reading.clauses import MADE_OF, THICKNESS, Values, figure, kind_clause, read_phrase
from sunderkit.reading.modifiers import Modifier
from sunderkit.reading.names import Leads, only_one, read_kind, read_substance, substance_in
from sunderkit.reading.units import Length, distance, read_feet
from sunderkit.text import listing, one_of, quote, whole

KINDS = ("door", "window", "container", "wall", "vehicle", "object")
WALL_OF_STONE = "wall of stone"
HIT_POINTS_AN_INCH = 30

_SIZES = (*tables.HIT_POINTS, *tables.SECTIONED_SIZES)
_SUBSTANCES = {name: name for name in AC}
_ALL_OBJECTS = Traits(immune=("poison", "psychic"))
_LEADS = Leads(
    {
        word: (sort, word)
        for sort, known in {"size": _SIZES, "build": BUILDS, "substance": AC}.items()
        for word in known
    }
)

MODIFIERS = (
    Modifier("Substance", "{}", "sets its AC", tuple(AC), leads=True),
    Modifier("Build", "{}", "with its size, sets its hit points", BUILDS, leads=True),
    Modifier(
        "Size", "{}", "a larger one is split into sections", tuple(tables.HIT_POINTS), leads=True
    ),
    Modifier("AC", "ac {}", "replaces the figure", example="17"),
    Modifier("Hit points", "hp {}", "replaces the figure", example="40"),
    Modifier("Threshold", "threshold {}", "a smaller hit does nothing", example="10"),
    BREAK_DC_MODIFIER,
    shared.SECTIONS_MODIFIER,
    Modifier("Thickness", "{} thick", "wall of stone: 30 hit points an inch", example="3 in"),
    *shared.trait_modifiers(TYPES),
    Modifier("Kind", "{}", "what gives way when it is destroyed", KINDS),
)
_CLAUSES = (
    figure("ac", "ac|armou?r class"),
    HIT_POINTS,
    figure("threshold", "(?:damage )?threshold"),
    BREAK_DC,
    shared.SECTIONS,
    THICKNESS,
    MADE_OF,
    *shared.trait_clauses(TYPES),
    kind_clause(KINDS),
)


@dataclass(frozen=True, kw_only=True)
class FifthEditionTarget(BreakableTarget):
    rules: ClassVar[str] = "5e"

    ac: int
    threshold: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        whole(self.ac, "AC")
        whole(self.threshold, "The threshold")

    @property
    def stats(self) -> Stats:
        return {
            "ac": self.ac,
            "hp": self.layers[0],
            "threshold": self.threshold,
            "break_dc": self.break_dc,
        }

    @property
    def figures(self) -> tuple[str, ...]:
        threshold = (f"threshold {self.threshold}",) if self.threshold else ()
        own = self.traits.beyond(_ALL_OBJECTS)
        return (f"AC {self.ac}", self.points_figure, *threshold, *self.break_figure, *own.clauses)


@dataclass(frozen=True)
class _Named:
    row: ObjectRow | None
    size: str | None
    build: str | None
    substance: str | None
    is_custom: bool


def read_object(text: str) -> tuple[str, Values]:
    return read_phrase(text, _CLAUSES, MODIFIERS)


def build(
    name: str,
    *,
    size: str | None = None,
    build: str | None = None,
    made_of: str | None = None,
    ac: int | None = None,
    hp: int | None = None,
    threshold: int | None = None,
    break_dc: int | None = None,
    sections: int = 1,
    thickness: Length | None = None,
    kind: str | None = None,
    vulnerable: TypeNames = (),
    resistant: TypeNames = (),
    immune: TypeNames = (),
) -> FifthEditionTarget:
    """A catalogue object, a size, build and substance, or a custom one with `ac` and `hp`."""
    named = _read_name(name, size, build, made_of, has_every_figure=None not in (ac, hp))
    row = named.row
    substance = named.substance or (row.substance if row else "other")
    described = " ".join(filter(None, [named.size, named.build, named.substance]))
    figures = {"ac": ac, "hp": hp, "threshold": threshold, "break dc": break_dc}

    working, rulings = [], shared.section_rulings(sections)
    listed_ac = listed_hp = None
    if named.is_custom:
        working.append(custom_note(substance, "which changes no figure", CATALOGUE.matches(name)))
    else:
        listed_ac = _armor_class(named, working)
        listed_hp = _hit_points(named, working, is_split=sections != 1, is_typed=hp is not None)
        if row and row.is_ours:
            rulings.append(
                f"An ordinary {row.name} is {row.size}, {row.build} and of {row.substance}."
            )
    thick = ""
    if thickness is not None:
        if not row or row.name != WALL_OF_STONE:
            raise InvalidInputError('Only a wall of stone has a thickness. Set "hp N" for this.')
        feet = read_feet(thickness)
        listed_hp, thick = math.ceil(HIT_POINTS_AN_INCH * feet * 12), f"{distance(feet)} thick"
        working.append(f"{thick}, at {HIT_POINTS_AN_INCH} an inch: HP {listed_hp:,}.")
    working += [] if named.is_custom else typed_figures(figures)

    typed = Traits.typed(
        TYPES, can_stack=True, vulnerable=vulnerable, resistant=resistant, immune=immune
    )
    own = row.traits.over(_ALL_OBJECTS) if row else _ALL_OBJECTS
    traits = typed.over(own, can_stack=True)
    working += [f"It is {listing(traits.clauses)}."] if traits.clauses else []
    name = row.name if row else name if named.is_custom else described
    kind = read_kind(kind, name, KINDS, row and row.kind)
    changes = [word for word in described.split() if word not in name.split()]
    title = " ".join([*changes, name]) if row else name
    return FifthEditionTarget(
        name=name,
        title=shared.titled(
            title, {} if named.is_custom else figures, sections, thick, *typed.clauses
        ),
        kind=kind,
        custom=named.is_custom,
        layers=shared.in_sections(replaced(hp, listed_hp), sections),
        when_broken=shared.what_gives_way(kind, FifthEditionTarget.fallen),
        working=tuple(working),
        rulings=tuple(rulings),
        substance=substance,
        traits=traits,
        ac=replaced(ac, listed_ac),
        threshold=replaced(threshold, row.threshold if row else 0),
        break_dc=(row and row.break_dc) if break_dc is None else break_dc,
    )


def _read_name(
    name: str, size: str | None, build: str | None, made_of: str | None, *, has_every_figure: bool
) -> _Named:
    leads, bare = _LEADS.take(name)
    if not bare and leads["substance"][-1:] == ["rope"]:
        bare = leads["substance"].pop()  # Rope is an object as well as a substance.
    leads["size"] += [] if size is None else [one_of(size, _SIZES, "size")]
    leads["build"] += [] if build is None else [one_of(build, BUILDS, "build")]
    size, build = only_one(leads["size"], "size"), only_one(leads["build"], "build")
    typed_substance = None if made_of is None else read_substance(made_of, _SUBSTANCES)

    row = None
    if bare:
        # In "stone wall" the substance is what tells one wall from the other.
        with_substance = " ".join([*leads["substance"], bare])
        is_enough = not has_every_figure and len(CATALOGUE.matches(with_substance)) == 1
        wanted = with_substance if is_enough else bare
        row = CATALOGUE.row_or_custom(wanted, has_every_figure=has_every_figure)
    if not row and has_every_figure and (bare or not (size and build and leads["substance"])):
        return _Named(None, size, build, typed_substance or substance_in(name, _SUBSTANCES), True)
    substance = only_one([*leads["substance"], *filter(None, [typed_substance])], "substance")
    if not row and not (size and build and substance):
        raise InvalidInputError(
            f"{quote(name)} needs a size, fragile or resilient, and a substance, "
            'as in "large resilient stone". Or name an object, as in "iron door".'
        )
    return _Named(row, size, build, substance, False)


def _armor_class(named: _Named, working: list[str]) -> int:
    if named.row:
        working.append(f"Catalogue, {named.row.name}: {named.row.figures}.")
        # Naming its own substance changes nothing: a wall of stone has an AC of its own.
        is_rebuilt = named.size and named.build
        if not named.substance or (named.substance == named.row.substance and not is_rebuilt):
            return named.row.ac
    assert named.substance
    working.append(f"{named.substance.title()}: AC {AC[named.substance]}.")
    return AC[named.substance]


def _hit_points(named: _Named, working: list[str], *, is_split: bool, is_typed: bool) -> int | None:
    row = named.row
    if row and not named.size and not named.build:
        return row.hp
    size, build = named.size or (row and row.size), named.build or (row and row.build)
    if is_typed and (not size or not build or size in tables.SECTIONED_SIZES):
        return None
    if size in tables.SECTIONED_SIZES:
        if not is_split:
            raise InvalidInputError(
                f'A {size} object is broken as Large sections. Say how many: add "4 sections".'
            )
        working.append(f"A {size} object is broken as Large sections.")
        size = "large"
    if not size or not build:
        missing = "fragile or resilient" if size else "a size"
        raise InvalidInputError(f"Its hit points go by size and build together. Add {missing}.")
    working.append(f"{size.title()} and {build}: HP {tables.HIT_POINTS[size][build]}.")
    return tables.HIT_POINTS[size][build]
