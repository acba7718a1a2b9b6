"""Noticing words that look like a figure, a DC or a trait, though they were not read as one.

These patterns only raise a doubt and never give a value, so they are loose on purpose.
"""

import re
from collections.abc import Collection, Iterator

from sunderkit.parsing.pasted.blocks import Extent

_DAMAGE = re.compile(
    r"\b(?:acid|bludgeoning|cold(?!\siron)|electricity|fire|force(?=\sdamage)|lightning|necrotic|piercing"
    r"|radiant|slashing|sonic|thunder|physical|energy|non-?magical|magic(?:al)?\sweapons?"
    r"|all\sdamage|flames?|blades|arrows|blunt|edged|adamantine\sweapons?)\b"
)
_ANY_DAMAGE = re.compile(
    r"(?<!precision\s)(?<!nonlethal\s)\bdamage\b|\bweapons?\b|^(?:imm|res|vuln|weak)\w*(?:\sto)?$"
)
_DENIED = re.compile(
    r"(?:not|no(?!\sdamage)|isn't|aren't|loses|ignores?|bypass\w*|condition|halves\sthe)\b"
)
_TRAIT = re.compile(r"\b(?:immun|resist|vuln|invulnerab|impervious|susceptib|weakness)\w*")
# Beside a type of damage, one of these may say how much of it a thing takes.
_HOW_MUCH = re.compile(
    r"\b(?:doubl\w+|twice|half|halve[sd]?|extra|additional|full|none|nothing|useless|weak"
    r"|(?<!the\s)(?<!its\s)(?<!their\s)only"
    r"|no\s(?:effect|damage|harm|good)|ignor\w+|shrugs?|bounces?|glances?|unharmed|unaffected"
    r"|harm(?:s|ed|less)?|hurts?|proof|(?:in)?effective)\b"
)
# A type of damage in a short item after a figure, as in "hp 20, x2 fire".
_LISTED_DAMAGE = re.compile(
    rf"\0\s?[,;/|]\s?(?P<item>(?:(?!\d+d\d)[^\s\0,;()]+\s){{0,2}}{_DAMAGE.pattern}[^\0,;().]{{0,12}})(?=[\0,;).]|$)"
)
# What leads from a statement to more of the same, and not to a reason or a condition.
_NEXT_CLAUSE = re.compile(r"\0(?:(?!\b(?:because|since|if|when|once|so)\b)[^\0()]){0,40}$")
_DEALT = re.compile(r"\dd\d|\bsav(?:e|es|ing)\b")
# A number that is no part of dice, a length, a price, a weight or a time.
_NUMBER = (
    r"(?<![\w+/.-])\d{1,3}(?![\w/%+-]|\.\d"
    r"|\s(?:f(?:ee|oo)?t|inch|in\.|[gsc]p|lb|pound|round|minute|hour))"
)
_SMALL_BLOWS = (
    r"(?:hits?|blows?|attacks?|damage|anything)\s(?:\w+\s){0,2}"
    r"(?:under|below|(?:less|fewer)\sthan|least)"
)
# By a figure's key, the words that may introduce it.
_NAMES = {
    "break_dc": r"(?<!combined\s)str(?:ength)?|athletics|break|burst|force[ds]?",
    "pick_dc": r"thievery|thieves'?\stools|disable\sdevice|pick(?:ed|s)?|lock",
    "threshold": rf"threshold|dt|{_SMALL_BLOWS}",
    "bt": r"threshold|bt|broken",
    "ac": r"ac|armou?r\sclass",
}
_GAP = r"[^\0.;,\d\n]{0,16}?"
_FIGURES = {
    key: re.compile(rf"\b(?:{name})\b{_GAP}{_NUMBER}|{_NUMBER}{_GAP}\b(?:{name})\b")
    for key, name in _NAMES.items()
}
_ANY_NUMBER = re.compile(_NUMBER)
_CLAUSE_MARKS = "\0;()"


def may_be_trait(words: str) -> bool:
    """Whether a trait that was set aside may bear on damage. "Immune to disease" does not."""
    return not _DENIED.match(words) and bool(_DAMAGE.search(words) or _ANY_DAMAGE.search(words))


def unread_in(
    rest: str, sentence: Extent, keys: Collection[str], *, has_trait: bool
) -> Iterator[tuple[str, Extent]]:
    """The words of a sentence that look like a figure, each with its key, or like a trait, with "".

    `rest` is the text in lower case, with nulls in place of all that was read. In a sentence
    that `has_trait`, a type of damage that is left over just after it may be another.
    """
    if _ANY_NUMBER.search(rest, *sentence):
        for key, pattern in _FIGURES.items():
            if key in keys and (found := pattern.search(rest, *sentence)):
                yield key, Extent(*found.span())
    trait = _TRAIT.search(rest, *sentence)
    damage = _DAMAGE.search(rest, *sentence)
    if item := _LISTED_DAMAGE.search(rest, *sentence):
        yield "", Extent(*item.span("item"))
    elif damage:
        is_beside_trait = has_trait and _NEXT_CLAUSE.search(rest, sentence.start, damage.start())
        may_be_taken = is_beside_trait or _HOW_MUCH.search(rest, *sentence)
        if trait or (may_be_taken and not _DEALT.search(rest, *sentence)):
            yield "", _clause_around(rest, sentence, damage.start())


def _clause_around(rest: str, sentence: Extent, at: int) -> Extent:
    start = max(
        sentence.start, *(rest.rfind(mark, sentence.start, at) + 1 for mark in _CLAUSE_MARKS)
    )
    ends = (rest.find(mark, at, sentence.end) for mark in _CLAUSE_MARKS)
    return Extent(start, min((end for end in ends if end >= 0), default=sentence.end))
