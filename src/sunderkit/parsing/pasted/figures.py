"""Finding the figures in a text, whatever their order and wording."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sunderkit.parsing.pasted.wording import say
from sunderkit.vocabulary.word_types import Figure

# A whole number that is no part of dice, a fraction, a length or a percentage.
_NUMBER = r"\d{1,7}(?![\d%]|[d./]\d|[ -]?(?:f(?:ee|oo)?t\b|inch|['\"]))"
_FORMULA = re.compile(r" ?(?:[+×*]|x |plus |times ) ?(?:\d|your|its|the|half|twice)|(?:-| to )\d")
# Words such as "regains" and "below". After one, "10 hit points" is not what the thing has.
_CHANGE = re.compile(
    r"\b(?:(?:re)?gain|restor|heal|los|tak|deal|repair|recover|add|cost)(?:e|s|es|ed|ing)?"
    r"\s(?:only\s|just\s)?$"
    r"|\b(?:to|at|than|below|under|above|least|by|every|(?<!,\s)each|last|another|extra)\s(?:only\s)?$"
)
_NAME_FOLLOWS = re.compile(r"\s?(?:ac|hp|hit|hardness|soak|si)\b(?![\s:]*\d)")
_LINK = (
    r"(?:\s(?:\([a-z]{2,3}\)|score|rating|max(?:imum)?|total|value|pool))?"
    r"(?:\s(?:of|is|are)|\s?[:=]|\s-(?=\s)|\s\((?=\d+\)))?\s?"
)
_AFTER = re.compile(rf"{_LINK}(?P<sign>[+-])?(?P<number>{_NUMBER})")
_BEFORE = re.compile(
    rf"(?<![\w+/.-])(?P<number>{_NUMBER})(?:\s\([\dd+ ]+\))?[\s-]?"
    r"(?:points?\sof\s|(?:total|max(?:imum)?)\s)?$"
)
# Names that books use for a figure, but that a typed phrase does not.
_OTHER_NAMES = {"bt": r"break(?:ing|age)?\sthreshold", "hp": r"hitpoints|hit-points?|hps|hit\spts"}
# Short names that are also a word or a room's key, and so count only beside another figure.
_SHORT_NAMES = {
    "hardness": r"hard\.?|hrd|hdn|h",
    "break_dc": "break|burst|force",
    "pick_dc": "pick",
}
# What stands between two figures of a list. A DC, which is nulls by now, may be part of it.
_BETWEEN_FIGURES = re.compile(r"[\s,;/|]{1,3}(?:and\s|[a-z ]{0,16}\0+[\s,;/|]{1,3})?")

_LESS = r"(?:under|below|(?:less|fewer|lower)\sthan)"
_BLOWS = r"(?:(?:any|all|an?)\s)?(?:single\s)?(?:damage|hits?|attacks?|blows?|strikes?)"
_SMALL_BLOWS = (
    rf"{_BLOWS}(?:\sfrom\s{_BLOWS})?\s(?:(?:that\s)?(?:deal(?:s|ing)?|do(?:es|ing)?|is|of)\s)?"
    rf"(?:{_LESS}\s(?P<number>{_NUMBER})|(?P<most>{_NUMBER})(?:\sdamage)?\sor\s(?:less|fewer|lower))"
    r"(?:\spoints)?(?:\s(?:of\s)?damage)?"
)
# Figures that are stated by what they do. The group "most" is one less than the figure.
_DESCRIBED = {
    "threshold": (
        r"\b(?:ignor(?:es?|ing)|shrugs?\soff|unaffected\sby|immune\sto|no\sdamage\sfrom)\s"
        + _SMALL_BLOWS,
        rf"\b{_SMALL_BLOWS}\s(?:(?:is|are)\signored|ha(?:s|ve)\sno\seffect|do(?:es)?\snothing)",
        r"\b(?:immun(?:e|ity)\sto\s(?:all\s)?damage|takes\sno\sdamage|ignores\sdamage)\sunless\s"
        rf"it\stakes\s(?:at\sleast\s)?(?P<number>{_NUMBER})(?:\sor\smore)?(?:\sdamage)?"
        r"\s(?:from|in)\s(?:one|a\ssingle)\s\w+",
    ),
    "bt": (
        r"\b(?:broken|breaks|breaking)\s(?:at|(?:when|once|if)\s(?:it\sis\s)?reduced\sto)\s"
        rf"(?!0)(?P<number>{_NUMBER})(?:\sor\s(?:less|fewer))?"
        r"(?:\s(?:hp|hit\spoints)|(?=\s?[,;.)]|\s(?:and|but|so)\b|\s?$))",
    ),
}

_BREAK = r"(?:destroy|break|shatter|smash|sever|collapse|wreck|topple|breach|snap|burst|fell|ruin)"
_BROKEN = (
    rf"(?:destroyed|broken|shattered|smashed|severed|breached|{_BREAK}(?:e?s|ing)?|crumbles?"
    r"|ruptures?|splits?|cracks?|fails?|parts"
    r"|collapsing|(?:falls?|falling)\sapart|(?:gives?|giving)\sway)"
)
_TAKES = r"(?:(?:has|have)\s)?(?:tak(?:es?|en|ing)|(?:suffer|sustain)(?:s|ed|ing)?|\w+\sdealt)"
_DAMAGE = re.compile(
    rf"(?<![\w+/.-])(?<![+-]\s)(?!0)({_NUMBER})\s(?:total\s)?(?:points\sof\s)?damage\b(?:\sin\stotal)?"
)
_TO_THING = r"(?:\sto(?:\s(?!(?:who|that|which|and|or|when|if|anyone)\b)[^\s.]+){1,9}?)?"
_IN_ALL = r"(?:(?:a\stotal\sof|at\sleast)\s)?$"
# The ways to say that so much damage destroys a thing, as the words before and after the damage.
_DESTROYING = [
    (re.compile(before), re.compile(after))
    for before, after in (
        ("", rf"{_TO_THING}\s(?:{_BREAK}(?:e?s)|(?:will|would)\s{_BREAK})\b"),
        (
            "",
            rf"{_TO_THING}\s(?:(?:is|are)\s\w+\s)?to\s(?:{_BREAK}|be\s{_BROKEN}|cut\sthrough|bring\sdown)\b",
        ),
        (
            rf"\b(?:{_TAKES}|withstands?|absorbs?|endures?|soaks?)\s(?:up\sto\s)?{_IN_ALL}",
            rf"\sbefore\s(?:(?:it|they)\s)?(?:(?:is|are|being)\s)?{_BROKEN}\b",
        ),
        (
            rf"\b{_BROKEN}\s(?:(?:after|once|when|if|upon|on)\s(?:(?:it|they)\s)?{_TAKES}"
            rf"|after|by(?:\sdealing(?:\sit)?)?)\s{_IN_ALL}",
            "",
        ),
        (
            rf"\b(?:after|once|when|if)\s(?:\w+\s){{0,4}}(?:{_TAKES}|deals?)\s{_IN_ALL}",
            rf"{_TO_THING},?\s(?:it|they)\s(?:(?:is|are)\s)?{_BROKEN}\b",
        ),
        ("", r"\sagainst\s(?:an\s)?ac\b"),
        (rf"\b{_BREAK}ing\s(?:\w+\s){{1,4}}(?:takes|requires)\s(?:dealing\s)?{_IN_ALL}", ""),
    )
]
# Words before an amount of damage that make it something dealt, or a bound.
_DEALT = re.compile(
    r"(?:\b(?:(?<!party\s)(?<!character\s)(?<!pc\s)deals|does|inflicts|causes"
    r"|for|than|under|over|every|each|extra|additional)"
    r"|(?:,|\b(?:hit|blow|attack|strike))\s(?:dealing|doing|of))\s(?:at\sleast\s)?$"
)
_IN_ONE_GO = re.compile(
    r"\b(?:single|(?:in|from|with)\sone|at\sonce|(?:per|each|every|one|a)\s(?:round|turn|hit))\b"
)
_BEFORE_THING = re.compile(rf"^(?:\sto|(?:\s\w+){{0,3}}\s{_BREAK}(?:e?s)?)\s(?=(?:the|an?|each)\s)")
_REACH = 80  # The characters on each side of an amount of damage that may say what it does.


class Statement(NamedTuple):
    """Something that a text says of an object, and where it says it.

    Attributes:
        key: The phrase's field for the value, or "" if the game cannot use it.
        is_check: Whether it is of a check: its DC, its successes, or that none can be made.
        acts_on: Where the text may name the thing that a check or some damage is against.
        every_type: For a trait against a group such as "all other damage", each type in it.
        yields_to: The keys of the traits whose own types are left out of that group.
        may_be: For a DC with no key, the keys that it could have, as its purpose is not clear.
    """

    key: str
    value: object
    start: int
    end: int
    is_check: bool = False
    acts_on: int | None = None
    every_type: tuple[str, ...] = ()
    yields_to: tuple[str, ...] = ()
    may_be: tuple[str, ...] = ()


def figures_in(line: str, figures: Sequence[Figure], points: str) -> list[Statement]:
    """The figures that a sentence states, in order.

    `line` is in lower case, and `points` is the key of the figure for an object's points.
    """
    names = {each.key: (each.spelt or each.name).replace(" ", r"\s") for each in figures}
    names |= {key: f"{names[key]}|{more}" for key, more in _OTHER_NAMES.items() if key in names}
    found = [
        *_slashed(line, names),
        *_out_of(line, names[points], points),
        *_described(line, names),
    ]
    found += _named(blanked(line, found), names, points)
    while more := [*_shortly_named(line, names, found)]:  # One may stand beside another.
        found += more
    return sorted(found, key=lambda each: each.start)


def points_as_damage(line: str, points: str) -> Iterator[Statement]:
    """The points of a thing that are stated as the damage that destroys it.

    Damage that something deals does not count, and nor does damage that must come in one hit.
    """
    for found in _DAMAGE.finditer(line):
        before = line[max(0, found.start() - _REACH) : found.start()]
        after = line[found.end() : found.end() + _REACH]
        if _DEALT.search(before) or _IN_ONE_GO.search(before + after):
            continue
        if any(lead.search(before) and rest.match(after) for lead, rest in _DESTROYING):
            thing = _BEFORE_THING.search(after)
            acts_on = found.end() + thing.end() if thing else None
            yield Statement(points, int(found[1]), *found.span(), acts_on=acts_on)


def blanked(line: str, statements: Sequence[Statement]) -> str:
    """The line with a null for each character of those statements."""
    letters = list(line)
    for each in statements:
        letters[each.start : each.end] = "\0" * (each.end - each.start)
    return "".join(letters)


def _named(line: str, names: Mapping[str, str], points: str) -> Iterator[Statement]:
    """Each number that stands before or after a figure's name, as in "20 hp" and "AC 15"."""
    any_name = "|".join(f"(?P<{key}>{name})" for key, name in names.items())
    end = 0
    for name in re.finditer(rf"(?<![a-z])(?:{any_name})(?![a-z])", line):
        key, earliest = name.lastgroup or "", max(end, name.start() - 30)
        earlier = _BEFORE.search(line, earliest, name.start())
        later = _AFTER.match(line, name.end())
        if (
            earlier
            and (not later or later[0][:1] not in ":=")
            and not _owns_next_number(line, later)
        ):
            start, end, number = earlier.start(), name.end(), int(earlier["number"])
            if key == points and (not number or _CHANGE.search(line, max(0, start - 18), start)):
                continue
        elif later:
            start, end, number = name.start(), later.end(), int(later["number"])
            if formula := _FORMULA.match(line, end):
                raise say.formula.refusal(said=line[start : _word_end(line, formula.end())])
            key = "" if later["sign"] else key
        else:
            continue
        yield Statement(key, number, start, end)


def _slashed(line: str, names: Mapping[str, str]) -> Iterator[Statement]:
    """Figures whose names and numbers are each joined by slashes, as in "AC/HP 15/20"."""
    spelt = {key: f"{name}|{_SHORT_NAMES.get(key, name)}" for key, name in names.items()}
    name = f"(?:{'|'.join(spelt.values())})"
    pattern = (
        rf"(?<![a-z/])({name}(?:\s?/\s?{name}){{1,3}}){_LINK}"
        rf"((?:\d{{1,7}}\s?/\s?){{1,3}}{_NUMBER})"
    )
    for found in re.finditer(pattern, line) if "/" in line else ():
        labels = [each.strip() for each in found[1].split("/")]
        numbers = list(re.compile(r"\d+").finditer(line, *found.span(2)))
        if len(labels) != len(numbers):
            continue
        start = found.start()
        for label, number in zip(labels, numbers, strict=True):
            key = next((key for key, each in spelt.items() if re.fullmatch(each, label)), "")
            yield Statement(key, int(number[0]), start, number.end())
            start = number.end()


def _out_of(line: str, name: str, points: str) -> Iterator[Statement]:
    """Points that are given as a sheet has them, as in "HP 12/20". The larger is the figure."""
    pair = rf"(\d{{1,7}})\s?/\s?({_NUMBER})"
    pattern = rf"(?<![a-z/])(?<!/\s)(?:{name}){_LINK}{pair}(?!\s?(?:ac|hardness)\b(?![\s:]*\d))"
    for found in re.finditer(pattern, line):
        first, second = int(found[1]), int(found[2])
        if first == second:
            yield Statement(points, first, *found.span())
        elif first > 1:  # With a 1 before the slash, it is more likely a fraction.
            keys = (points, "") if first > second else ("", points)
            yield Statement(keys[0], first, found.start(), found.end(1))
            yield Statement(keys[1], second, *found.span(2))
    for found in re.finditer(rf"(?<![\w/.])(\d{{1,7}})/\1\s?(?:{name})(?![a-z])", line):
        yield Statement(points, int(found[1]), *found.span())


def _described(line: str, names: Mapping[str, str]) -> Iterator[Statement]:
    """Figures that are stated by what they do, as in "broken at 20"."""
    for key in (key for key in _DESCRIBED if key in names):
        for pattern in _DESCRIBED[key]:
            for found in re.finditer(pattern, line):
                number = int(found["number"] or int(found["most"]) + 1)
                yield Statement(key, number, *found.span())


def _shortly_named(
    line: str, names: Mapping[str, str], others: Sequence[Statement]
) -> Iterator[Statement]:
    """Figures with a short name, as in "hard 5, 15 hp", that stand right beside one of `others`."""
    starts = {each.start for each in others}
    gaps = (_BETWEEN_FIGURES.match(line, each.end) for each in others)
    after_others = {gap.end() for gap in gaps if gap}
    for key in sorted(_SHORT_NAMES.keys() & names.keys() - {each.key for each in others}):
        pattern = rf"(?<![\w'])(?:{_SHORT_NAMES[key]})(?:\s?[:=])?\s?({_NUMBER})"
        for found in re.finditer(pattern, line):
            gap = _BETWEEN_FIGURES.match(line, found.end())
            ends_item = not re.match(r"\s?[a-z]", line[found.end() : found.end() + 2])
            if (gap and gap.end() in starts) or (found.start() in after_others and ends_item):
                yield Statement(key, int(found[1]), *found.span())


def _owns_next_number(line: str, later: re.Match[str] | None) -> bool:
    """Whether the number after a figure's name is its own: in "door 2 AC 15", not "20 hp 15 AC"."""
    return bool(later and not _NAME_FOLLOWS.match(line, later.end()))


def _word_end(line: str, at: int) -> int:
    """The end of the word that `at` is in."""
    rest = re.match(r"\w*", line[at : at + 12])
    return at + (rest.end() if rest else 0)
