"""The count in an object's text, such as "3 stone idols", which a scene adds as copies."""

import re
from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from sunderkit.errors import AmbiguousNameError, SunderError
from sunderkit.lexicon import ARTICLES, SPELT_NUMBER, read_number
from sunderkit.parsing.everyday import things
from sunderkit.parsing.everyday.naming import LINKS
from sunderkit.parsing.everyday.words import SIZES
from sunderkit.parsing.phrase import Phrase
from sunderkit.vocabulary.names import is_plural, split, words
from sunderkit.vocabulary.units import LENGTH_UNITS

_TIMES_BEFORE = re.compile(
    r"(?P<count>[0-9]{1,9}) ?[x×] (?P<rest>[^\W\d].*|(?<![0-9] [x×] )[+0-9].*)", re.I | re.S
)
_TIMES_AFTER = re.compile(r"(?P<rest>.*[^\W\d]) \(?[x×] ?(?P<count>[0-9]{1,9})\)?", re.I)
_NUMBER_BEFORE = re.compile(
    rf"(?:the )?(?P<count>[0-9]{{1,9}}|{SPELT_NUMBER}|(?:an? )?(?:pair of|dozen))"
    r" (?P<rest>[^\W\d].*)",
    re.I | re.S,
)
_GROUPS = {"pair of": 2, "dozen": 12}
# After a number, these make it describe one thing: "50 gallon barrels", "three legged stools".
_MEASURES = LENGTH_UNITS | {
    *("by", "x", "or", "to", "and", "hundred", "thousand", "dozen", "square", "cubic", "mile"),
    *("gallon", "quart", "pint", "litre", "liter", "pound", "lb", "lbs", "ton", "ounce", "oz"),
    *("story", "storey", "level", "tier", "section", "layer", "ply", "piece", "way", "year"),
    *("man", "person", "horse", "wheel", "poster", "drawer", "hand", "handed", "legged", "sided"),
    *("headed", "armed", "eyed", "bladed", "edged", "pointed", "pronged", "masted", "wheeled"),
}
# A pair of these is surely two things. A pair of something small, such as boots, may be one.
_KINDS_NOT_MADE_IN_PAIRS = ("door", "window", "container", "furniture", "weapon")


class Copies(NamedTuple):
    """A number of like objects, and the text for one of them."""

    number: int
    text: str


def copies_in(
    text: str, read: Callable[[str], Phrase], is_name: Callable[[str], bool]
) -> Copies | None:
    """The count in an object's text, or None unless it surely has one.

    Args:
        text: Such as "3 stone idols", "three chests", "3x crate" or "a pair of doors".
        read: Reads what an object's text says.
        is_name: Whether a text is the name of a catalogue row or a house entry.
    """
    text = text.strip()
    times = _TIMES_BEFORE.fullmatch(text) or _TIMES_AFTER.fullmatch(text)
    found = times or _NUMBER_BEFORE.fullmatch(text)
    if not found or _is_listed(text.partition(",")[0], is_name):
        return None
    said, rest = found["count"].lower().removeprefix("a "), found["rest"]
    try:
        name = read(rest).full_name
    except AmbiguousNameError:
        return None  # It is a room with several objects.
    except SunderError:
        name = rest.partition(",")[0]  # The refusal of one copy's text will name the real fault.
    head = [*takewhile(lambda word: word not in LINKS, split(name))]
    noun = head[-1] if head else ""
    if not times and not _is_counted(said, rest, head):
        return None
    is_always_plural = _is_listed_in_the_plural(head)
    if said == "pair of" and (is_always_plural or not _is_never_a_set(noun)):
        return None
    if is_plural(noun) and not is_always_plural:
        rest = re.sub(rf"(?i)\b{re.escape(noun)}\b", lambda each: _singular(each[0]), rest, count=1)
    return Copies(_GROUPS.get(said) or read_number(said), rest)


def _is_listed(name: str, is_name: Callable[[str], bool]) -> bool:
    return is_name(name) or things.thing_named(words(name)) is not None


def _is_counted(number: str, rest: str, head: list[str]) -> bool:
    """Whether a number counts the noun that ends `head`, and is no measure or part of a title."""
    following = split(rest)
    is_title = not number.isdecimal() and rest[0].isupper()  # As in "Seven Sisters".
    if not head or is_title or following[0] in _MEASURES:
        return False
    # In "two guards flank the doors", the number is for another noun.
    before_noun = takewhile(lambda word: word != head[-1], following)
    if any(word in (*ARTICLES, *LINKS) for word in before_noun):
        return False
    return is_plural(head[-1]) or number == "1"


def _is_listed_in_the_plural(head: list[str]) -> bool:
    """Whether one such thing has a plural name, as "manacles" does."""
    for start in range(len(head)):
        name = " ".join(head[start:])
        if thing := things.thing_named(words(name)):
            return name in thing.names and _singular(name) not in thing.names
    return False


def _is_never_a_set(noun: str) -> bool:
    """Whether a pair of this plural noun is two things."""
    thing = things.thing_named(words(_singular(noun)))
    if thing is None or thing.kind == "armor":
        return False
    is_big = SIZES.index(thing.size) >= SIZES.index("medium")
    return is_big or thing.kind in _KINDS_NOT_MADE_IN_PAIRS


def _singular(plural: str) -> str:
    """A plural noun's singular, by the spelling that the table of things has for it, if any."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("ves", "ff"))
    spellings = [plural[: -len(old)] + new for old, new in endings if plural.lower().endswith(old)]
    known = (each for each in spellings if each.lower() in things.vocabulary())
    by_rule = (each for each in spellings if tuple(split(each)) == words(plural))
    return next(known, None) or next(by_rule, plural)
