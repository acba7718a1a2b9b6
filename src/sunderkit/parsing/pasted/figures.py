"""Finding the figures in a text, whatever their order and wording."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sunderkit.parsing.pasted.wording import say
from sunderkit.text import likely_meant
from sunderkit.vocabulary.word_types import Figure

# A whole number that is no part of dice, a fraction, a length or a percentage.
_NUMBER = r"\d{1,7}(?![\d%]|[d./]\d|[ -]?(?:f(?:ee|oo)?t\b|inch|['\"]))"
_FORMULA = re.compile(r" ?(?:[+×*]|x |plus |times ) ?(?:\d|your|its|the|half|twice)|(?:-| to )\d")
# Words such as "regains" and "below". After one, "10 hit points" is not what the thing has.
_CHANGE = re.compile(
    r"\b(?:(?:re)?gain|restor|heal|los|tak|deal|repair|recover|add|cost)(?:e|s|es|ed|ing)?\s$"
    r"|\b(?:to|at|than|below|under|above|least|only|by|every|each|last|another|extra)\s$"
)
_NAME_FOLLOWS = re.compile(r"\s?(?:ac|hp|hit|hardness|soak|si)\b(?![\s:]*\d)")


class Statement(NamedTuple):
    """Something that a text says of an object, and where it says it.

    Attributes:
        key: The phrase's field for the value, or "" if the game cannot use it.
        is_check: Whether it is a check's DC, or the successes that go with one.
        acts_on: For a check, where the text may name the thing that it is made against.
    """

    key: str
    value: object
    start: int
    end: int
    is_check: bool = False
    acts_on: int | None = None


def figures_in(line: str, figures: Sequence[Figure], points: str) -> Iterator[Statement]:
    """Each number that stands before or after a figure's name, as in "20 hp" and "AC 15".

    `line` is in lower case, and `points` is the key of the figure for an object's points.
    """
    names = "|".join(
        f"(?P<{each.key}>{(each.spelt or each.name).replace(' ', chr(92) + 's')})"
        for each in figures
    )
    link = r"(?:\s(?:\([a-z]{2,3}\)|score|rating))?(?:\s(?:of|is|are)|\s?[:=]|\s-(?=\s))?\s?"
    after = re.compile(rf"{link}(?P<sign>[+-])?(?P<number>{_NUMBER})")
    before = re.compile(
        rf"(?<![\w+/.-])(?P<number>{_NUMBER})(?:\s\([\dd+ ]+\))?[\s-]?(?:points?\sof\s)?$"
    )
    end = 0
    for name in re.finditer(rf"(?<![a-z])(?:{names})(?![a-z])", line):
        key, earliest = name.lastgroup or "", max(end, name.start() - 30)
        earlier = before.search(line, earliest, name.start())
        later = after.match(line, name.end())
        if (
            earlier
            and (not later or later[0][:1] not in ":=")
            and not _owns_next_number(line, later)
        ):
            start, end, number = earlier.start(), name.end(), int(earlier["number"])
            if key == points and (not number or _CHANGE.search(line, max(0, start - 12), start)):
                continue
        elif later:
            start, end, number = name.start(), later.end(), int(later["number"])
            if formula := _FORMULA.match(line, end):
                raise say.formula.refusal(said=line[start : _word_end(line, formula.end())])
            key = "" if later["sign"] else key
        else:
            continue
        yield Statement(key, number, start, end)


def _owns_next_number(line: str, later: re.Match[str] | None) -> bool:
    """Whether the number after a figure's name is its own: in "door 2 AC 15", not "20 hp 15 AC"."""
    return bool(later and not _NAME_FOLLOWS.match(line, later.end()))


def _word_end(line: str, at: int) -> int:
    """The end of the word that `at` is in."""
    rest = re.match(r"\w*", line[at : at + 12])
    return at + (rest.end() if rest else 0)


def check_spelling(line: str, figures: Sequence[Figure]) -> None:
    """Refuse a misspelt name of a figure beside a number, since that figure would be lost."""
    names = {word for each in figures for word in re.findall("[a-z]{4,}", each.spelt or each.name)}
    names = names & {"threshold", "hardness", "durability", "integrity", "soak", "break", "class"}
    names |= {"points"} if any(each.key == "hp" for each in figures) else set()
    beside = r"\b([a-z]{4,})(?=(?:\sof|\sdc|:)?\s?\d)|(?<=\d\s)(?:hit\s)?([a-z]{4,})"
    for word in {found[1] or found[2] for found in re.finditer(beside, line)}:
        if word.removesuffix("s") + "s" not in {name.removesuffix("s") + "s" for name in names}:
            for meant in likely_meant(word, names)[:1] if word not in _REAL_WORDS else ():
                raise say.near_miss.refusal(said=word, meant=meant)


# Real words that are close to a figure's name, and so must not be taken for misspellings.
_REAL_WORDS = ("pints", "bread", "soap", "soar", "clasp", "claws", "clash", "bleak", "beak", "sock")
