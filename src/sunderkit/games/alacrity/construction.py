"""What an object's name says of how it is made.

It is read from the name when a verdict needs it, so objects stored long ago have it too.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from sunderkit.parsing.everyday.naming import NameReader
from sunderkit.vocabulary.names import words
from sunderkit.vocabulary.tables import read_table

_REINFORCED_BUILDS = {"reinforced", "iron-bound"}


class Construction(NamedTuple):
    is_reinforced: bool
    is_solid: bool  # The object is one thick mass, with no hollow, link or thin part to work at.


@dataclass(frozen=True)
class _SolidThings:
    sort: str
    names: tuple[str, ...]


@cache
def _solid_things() -> frozenset[str]:
    rows = read_table(__file__, "solid_things.csv", _SolidThings)
    return frozenset(name for row in rows for name in row.names)


@lru_cache(maxsize=256)
def construction_of(text: str) -> Construction:
    """Whether the object with this name is reinforced, and whether it is solid.

    A typed build counts before the thing's usual one: a safe is reinforced, unless flimsy.
    """
    name = NameReader(lambda _: False, {}).read(text)
    builds = {each.value for each in name.parts_about("build")}
    if name.thing and "flimsy" not in builds:
        builds.add(name.thing.build)
    is_solid = name.thing is not None and name.thing.name in _solid_things()
    return Construction(
        is_reinforced=bool(builds & _REINFORCED_BUILDS),
        is_solid=is_solid and not {"hollow", "hollowed"} & set(words(text)),
    )
