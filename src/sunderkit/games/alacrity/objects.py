"""Alacrity's objects: Soak, SI, substances and wards."""

from dataclasses import dataclass
from typing import ClassVar, NoReturn, final

from sunderkit.damage.target import (
    SECTIONS,
    SECTIONS_MODIFIER,
    DamageTarget,
    Traits,
    TypeNames,
    in_sections,
    section_rulings,
    titled,
    trait_clauses,
    trait_modifiers,
    what_gives_way,
)
from sunderkit.damage.types import PHYSICAL, DamageTypes
from sunderkit.errors import InvalidInputError
from sunderkit.model.building import custom_note, replaced, typed_figures
from sunderkit.model.target import Stats
from sunderkit.reading.catalogue import Catalogue, Row, read_table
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
from sunderkit.reading.names import read_kind, read_substance, substance_in
from sunderkit.text import listing, whole

TYPES = DamageTypes((*PHYSICAL, "siege", "acid", "sonic", "force", "fire", "cold", "lightning"))
WARDS = ("force", "fire", "cold", "lightning")
KINDS = ("door", "container", "wall", "object")
SECTION_FEET = 5.0

_SUBSTANCE_TRAITS = {
    "wood": Traits(vulnerable=("fire",)),
    "stone": Traits(resistant=("slashing", "piercing")),
}


@dataclass(frozen=True, kw_only=True)
class AlacrityTarget(DamageTarget):
    rules: ClassVar[str] = "alacrity"
    round_seconds: ClassVar[int] = 10
    points_name: ClassVar[str] = "SI"

    soak: int
    wards: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        whole(self.soak, "Soak")

    @property
    def stats(self) -> Stats:
        return {"soak": self.soak, "si": self.layers[0]}

    @property
    def figures(self) -> tuple[str, ...]:
        return (f"Soak {self.soak}", self.points_figure, *self.traits.clauses, *_warded(self.wards))

    @property
    def other_ways(self) -> tuple[str, ...]:
        return ("force, strength 10, difficulty 12", "pick 60%")

    @property
    def wrong_tool_ruling(self) -> str | None:
        if self.substance != "stone":
            return None
        return "Common sense stops poor tools at stone. The odds are here in case you allow it."


@final
@dataclass(frozen=True, kw_only=True)
class _Row(Row):
    soak: int
    si: int
    note: str


CATALOGUE = Catalogue(
    (
        _Row(
            name=row["name"],
            kind=row["kind"],
            substance=row["substance"],
            aliases=tuple(row["aliases"].split("|")),
            figures=f"Soak {row['soak']}, SI {row['si']}",
            soak=int(row["soak"]),
            si=int(row["si"]),
            note=row["note"],
        )
        for row in read_table(__file__, "objects.csv")
    ),
    custom_needs='both "soak N" and "si N"',
)

MODIFIERS = (
    Modifier("Soak", "soak {}", "replaces the figure", example="5"),
    Modifier("SI", "si {}", "replaces the figure", example="30"),
    SECTIONS_MODIFIER,
    Modifier("Made of", "made of {}", "brings its traits", ("wood", "stone", "metal", "glass")),
    *trait_modifiers(TYPES),
    Modifier("Warded", "warded", "force and magic fire, cold and lightning meet Soak"),
    Modifier("Warded against", "warded against {}", "that type meets Soak", WARDS),
    Modifier("Kind", "{}", "what gives way when it breaks", KINDS),
)


def _no_thickness(_: str) -> NoReturn:
    raise InvalidInputError('Alacrity objects have no thickness. Set "si N" or "N sections".')


_CLAUSES = (
    figure("soak", "(?:material )?soak"),
    figure("si", "si|structural integrity"),
    SECTIONS,
    MADE_OF,
    *trait_clauses(TYPES),
    TYPES.clause("warded", "warded against(?: magic(?:al)?)?"),
    Clause("warded", "warded(?! against)", lambda _: WARDS, repeats=True, may_lead=True),
    kind_clause(KINDS),
    Clause("thickness", THICKNESS.pattern, _no_thickness),
)


def read_object(text: str) -> tuple[str, Values]:
    return read_phrase(text, _CLAUSES, MODIFIERS)


def build(
    name: str,
    *,
    soak: int | None = None,
    si: int | None = None,
    sections: int = 1,
    made_of: str | None = None,
    kind: str | None = None,
    vulnerable: TypeNames = (),
    resistant: TypeNames = (),
    immune: TypeNames = (),
    warded: TypeNames | bool = False,
) -> AlacrityTarget:
    """A catalogue object with changes, or a custom one if both `soak` and `si` are given."""
    row = CATALOGUE.row_or_custom(name, has_every_figure=soak is not None and si is not None)
    if made_of is not None:
        substance = read_substance(made_of)
    else:
        substance = row.substance if row else substance_in(name) or "other"
    kind = read_kind(kind, name, KINDS, row and row.kind)
    typed = Traits.typed(TYPES, vulnerable=vulnerable, resistant=resistant, immune=immune)
    own = _SUBSTANCE_TRAITS.get(substance, Traits())
    wards = _read_wards(warded)
    figures = {"soak": soak, "si": si}

    working = (
        _origin(row, figures)
        if row
        else [custom_note(substance, "so it has no traits", CATALOGUE.matches(name))]
    )
    if own.clauses:
        working.append(f"{substance.title()} is {listing(own.clauses)}.")
    working += [f"Typed, in place of any other trait: {clause}." for clause in typed.clauses]
    if wards:
        working.append(f"Warded: {listing(wards)} damage meets Soak, magic or not.")

    layers = in_sections(replaced(si, row and row.si), sections)
    name = row.name if row else name
    made = f"made of {substance}" if made_of else ""
    return AlacrityTarget(
        name=name,
        title=titled(name, figures if row else {}, sections, made, *typed.clauses, *_warded(wards)),
        kind=kind,
        custom=row is None,
        layers=layers,
        feet=(SECTION_FEET,) * sections if kind == "wall" else (),
        when_broken=what_gives_way(kind, "broken", "a 5-foot gap"),
        working=tuple(working),
        rulings=tuple(section_rulings(sections)),
        substance=substance,
        traits=typed.over(own),
        soak=replaced(soak, row and row.soak),
        wards=wards,
    )


def _origin(row: _Row, figures: dict[str, int | None]) -> list[str]:
    note = f" ({row.note})" if row.note else ""
    return [
        f"Catalogue: {row.figures}{note}.",
        *typed_figures(figures),
        'These are starting points. Fit them to the object at hand with "soak N" and "si N".',
    ]


def _read_wards(warded: TypeNames | bool) -> tuple[str, ...]:
    if isinstance(warded, bool):
        return WARDS if warded else ()
    wards = TYPES.each(warded)
    if other := [type_ for type_ in wards if type_ not in WARDS]:
        raise InvalidInputError(
            f'Wards stop {listing(WARDS)}, not {other[0]}. Try "resistant to {other[0]}".'
        )
    return tuple(type_ for type_ in WARDS if type_ in wards)


def _warded(wards: tuple[str, ...]) -> tuple[str, ...]:
    if not wards:
        return ()
    return ("warded" if wards == WARDS else f"warded against {listing(wards)}",)
