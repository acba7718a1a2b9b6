"""Words that stand in an unusual place in a phrase, as in "door, bronze" and "1 ft wall"."""

import re
from fractions import Fraction

from sunderkit.parsing.everyday.dictionary import is_adjective
from sunderkit.parsing.everyday.implied import implications
from sunderkit.parsing.everyday.naming import BARE_LENGTH, NamePart, NameReader
from sunderkit.parsing.everyday.things import plain_words, thing_named
from sunderkit.vocabulary.names import folded, noun_of, words
from sunderkit.vocabulary.units import read_feet

_READER = NameReader(lambda name: False, {})
# The most feet that are taken for a thickness, by kind or noun. A "10 ft door" is that tall.
_THICKEST = {"wall": Fraction(10), "door": Fraction(3), "slab": Fraction(3)}
_MOST_DESCRIBING_WORDS = 4


def describes_a_thing(text: str) -> bool:
    """Whether a text has only words that could stand before a noun, as "old bronze" does."""
    if not 0 < len(words(text)) <= _MOST_DESCRIBING_WORDS or not re.fullmatch(r"[a-zA-Z -]+", text):
        return False
    parts = _READER.parts_of(text)
    return bool(parts) and all(map(_is_describing, parts))


def _is_describing(part: NamePart) -> bool:
    """Whether a part tells what a thing is like, and is no noun or unknown word."""
    if part.category != "other" or part.value:
        return part.category != "negative"
    text = part.text.lower()
    if thing_named(words(text)):
        return False
    return words(text) in implications() or text in plain_words() or is_adjective(text)


def thickness_in(name: str) -> re.Match[str] | None:
    """The length before a wall, a door or a slab, which is its thickness. Group 1 is the length."""
    found = BARE_LENGTH.search(folded(name))
    if not found or found["long"] or not (thing := _READER.read(name[found.end() :]).thing):
        return None
    most = _THICKEST.get(thing.kind) or _THICKEST.get(noun_of(thing.name))
    return found if most and read_feet(found[1]) <= most else None
