"""Whether an object's name says that someone wears or wields it, which Epic Path calls attended."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from sunderkit.games.epic_path.tables import say
from sunderkit.vocabulary.names import folded

if TYPE_CHECKING:
    from sunderkit.parsing.everyday.naming import Name
    from sunderkit.parsing.everyday.things import Thing

# The lists of words that point to a bearer are in the game's wording.toml.
_WORDS = say.tables["bearers"]
_IN_USE, _HELD, _MAYBE_WORN, _POSSESSIVE, _PUT_DOWN = (
    re.compile(rf"\b(?:{'|'.join(_WORDS[key])})(?!\w)")
    for key in ("in_use", "held", "worn", "possessive", "put_down")
)
_BUILT_IN = ("door", "window", "wall", "roof", "ground")
_PORTABLE_SIZES = ("tiny", "small", "medium")


def is_borne_gear(thing: "Thing | None", kind: str | None) -> bool:
    """Whether it is made to be worn or wielded. `kind` takes the place of the thing's own."""
    kind = kind or (thing.kind if thing else None)
    if kind == "magic item":
        return thing is None or thing.name in _WORDS["borne_magic_items"]
    return kind in ("weapon", "armor", "shield")


@lru_cache(maxsize=256)  # One reading asks about the same name several times.
def word_for_bearer(text: str, kind: str | None) -> str | None:
    """The word of a name that says, or may say, that the object has a bearer."""
    line = folded(text)
    if found := _IN_USE.search(line):
        return text[found.start() : found.end()]
    held, worn = _HELD.search(line), _MAYBE_WORN.search(line)
    if not (held or worn or _POSSESSIVE.search(line)):
        return None
    name = _read_name(text)
    if is_borne_gear(name.thing, kind) and not _PUT_DOWN.search(line):
        # Only a possessive before the noun is its owner's: a "filcher's fork" is a sort of weapon.
        found = held or worn or _POSSESSIVE.search(line, 0, text.find(name.noun))
    elif _is_portable(name.thing):
        found = held
    return text[found.start() : found.end()] if found else None


def _read_name(text: str) -> "Name":
    # Imported late, since most names never need the table of everyday things.
    from sunderkit.parsing.everyday.naming import NameReader

    return NameReader(lambda name: False, {}).read(text)


def _is_portable(thing: "Thing | None") -> bool:
    """Whether someone could be holding it. A door that is "held" is only held shut."""
    return thing is None or (thing.kind not in _BUILT_IN and thing.size in _PORTABLE_SIZES)
