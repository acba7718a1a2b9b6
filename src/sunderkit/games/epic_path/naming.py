"""Finding the row behind a name such as "large gold-inlaid sturdy wood shutters"."""

from dataclasses import dataclass

from sunderkit.errors import InvalidInputError, UnknownNameError
from sunderkit.games.epic_path.tables import (
    CATALOGUE,
    INLAYS,
    MATERIALS,
    SIZES,
    SOLIDS,
    SPECIAL_MATERIALS,
    ObjectRow,
    find_material,
)
from sunderkit.reading.names import Leads, only_one, split, words
from sunderkit.text import close_matches, offer, one_of, quote

_LEADS = Leads(
    {f"{name} inlaid": ("inlay", name) for name in MATERIALS}
    | {name: ("material", name) for name in SPECIAL_MATERIALS}
    | {name: ("size", name) for name in SIZES}
)


@dataclass(frozen=True)
class Named:
    """What a name and the arguments beside it say, once they are known to agree."""

    row: ObjectRow | None  # None for a custom object.
    bare_name: str
    size: str | None
    material: str | None
    inlays: tuple[str, ...]
    shutters: bool


def read_name(
    name: str,
    *,
    size: str | None,
    material: str | None,
    inlays: tuple[str, ...],
    shutters: bool,
    has_every_figure: bool,
) -> Named:
    leads, bare = _LEADS.take(name)
    sizes = leads["size"] + ([] if size is None else [one_of(size, SIZES, "size")])
    materials = leads["material"] + ([] if material is None else [find_material(material).name])
    # A material that exists only as an inlay is one, however it was written.
    only_inlays = [each for each in materials if each in INLAYS and each not in SOLIDS]
    every_inlay = [*leads["inlay"], *only_inlays, *(find_material(each).name for each in inlays)]

    if words(bare)[-1:] == ("shutter",):
        row = _door(" ".join(split(bare)[:-1]), has_every_figure=has_every_figure)
        shutters = True
    elif bare:
        _check_spelling(bare, has_every_figure=has_every_figure)
        row = CATALOGUE.row_or_custom(bare, has_every_figure=has_every_figure)
    elif has_every_figure:
        row = None
    else:
        raise InvalidInputError(
            f"{quote(name)} names no object. Add one, as in {quote(name + ' chain')}."
        )
    if shutters and row and row.kind != "door":
        raise InvalidInputError(
            f'Only a door can be shutters, and {row.name} is none. Try "sturdy wood shutters".'
        )
    return Named(
        row,
        bare,
        only_one(sizes, "size"),
        only_one([each for each in materials if each not in only_inlays], "material"),
        tuple(dict.fromkeys(every_inlay)),
        shutters,
    )


def _check_spelling(name: str, *, has_every_figure: bool) -> None:
    """Offer a size or a material for a misspelt one, which the catalogue knows nothing of."""
    first, *rest = split(name) or [""]
    if rest and not has_every_figure and not CATALOGUE.matches(first):
        close = close_matches(first, [*SPECIAL_MATERIALS, *SIZES], 0.75)
        if close and CATALOGUE.matches(" ".join(rest)):
            raise UnknownNameError(f"{quote(first)} is no size or material.{offer(close[:1])}")


def _door(name: str, *, has_every_figure: bool) -> ObjectRow | None:
    """The door that some shutters are figured as."""
    if words(name) in ((), ("wood",)):
        name = "basic wood door"
    return CATALOGUE.exact(name) or CATALOGUE.row_or_custom(
        name if "door" in words(name) else f"{name} door", has_every_figure=has_every_figure
    )
