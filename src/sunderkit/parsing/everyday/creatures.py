"""Sizes that are given by a creature, as in "ogre-sized door"."""

import re
from dataclasses import dataclass, replace
from functools import cache

from sunderkit.parsing.everyday.naming import Name, NamePart
from sunderkit.vocabulary.names import words
from sunderkit.vocabulary.tables import read_table

_SIZED = re.compile(r"[- ]sized?\b", re.IGNORECASE)
_BUILT = re.compile(r"\bbuilt $", re.IGNORECASE)
_FOR = ("for", "a", "an")
# "Halfling door" is a door for halflings, but "halfling statue" may be a statue of one.
_KINDS_BUILT_FOR_USE = (
    *("door", "window", "wall", "roof", "container", "furniture", "lock", "fetters"),
    *("weapon", "armor", "shield", "vehicle", "siege weapon"),
)


@dataclass(frozen=True)
class _Creatures:
    """A row of creatures.csv: the creatures of one size."""

    size: str
    peoples: tuple[str, ...] = ()  # Their name alone says whom a thing was built for.
    others: tuple[str, ...] = ()  # These need "-sized" or "for".


@cache
def _by_name() -> dict[str, _Creatures]:
    rows = read_table(__file__, "creatures.csv", _Creatures)
    return {words(name)[0]: row for row in rows for name in (*row.peoples, *row.others)}


def with_creature_size(name: Name, *, is_built_for: bool) -> Name:
    """The name, with a creature in it read as a size unless it has a size already.

    `is_built_for` is true where a size is that of a thing's users, so that a bare "halfling" or
    "for halflings" gives one too.
    """
    if name.parts_about("size"):
        return name
    for part in name.parts_about("other"):
        if size := _size_in(part, name, is_built_for):
            sized = _SIZED.match(name.text, part.span[1])
            start, end = part.span[0], sized.end() if sized else part.span[1]
            if built := _BUILT.search(name.text, 0, start):
                start = built.start()
            rest = (each for each in name.parts if not start <= each.span[0] < end)
            return replace(
                name, parts=(*rest, NamePart("size", size, name.text[start:end], (start, end)))
            )
    return name


def _size_in(part: NamePart, name: Name, is_built_for: bool) -> str | None:
    """The size that a part of the name gives by naming a creature, if it gives one."""
    typed = words(part.text)
    creature = " ".join(word for word in typed if word not in _FOR)
    if not (row := _by_name().get(creature)):
        return None
    if _SIZED.match(name.text, part.span[1]):
        return row.size
    # An "ogre's door" was built for ogres, but the possessive on gear only says who bears it.
    is_bearer = name.thing and name.thing.is_gear and name.text.startswith("'", part.span[1])
    if not is_built_for or is_bearer:
        return None
    is_for_use = name.thing is not None and name.thing.kind in _KINDS_BUILT_FOR_USE
    return row.size if typed[0] == "for" or (is_for_use and creature in row.peoples) else None
