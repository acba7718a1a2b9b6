"""What a thing's parts are, whether it is broken by the section, and what breaking it does."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from sunderkit.parsing.everyday.things import thing_named
from sunderkit.vocabulary.names import PREPOSITIONS, Words, words
from sunderkit.vocabulary.tables import read_table

_POSSESSIVE = re.compile(r"(?i)(?:(?:the|an?) )?(?P<whole>.+?)(?:'s|(?<=s)') (?P<part>[\w -]+)")
_OF_THE = re.compile(r"(?i)(?:the )?(?P<part>[\w -]+?) (?:of|on) (?:the |an? )?(?P<whole>.+)")
_MOST_NOUN_WORDS = 2


@dataclass(frozen=True)
class Structure:
    """A row of parts.csv.

    Attributes:
        things: The everyday things that it is for.
        section: What one section of it is of, such as "hull", if nobody breaks it whole.
        parts: Each part's name, with an "=" and the thing to figure it as if that is another.
    """

    things: tuple[str, ...] = ()
    section: str = ""
    parts: tuple[str, ...] = ()

    @property
    def figured_as(self) -> dict[str, str]:
        """The name of the thing to take the figures from, by each part's own name."""
        pairs = (each.partition("=") for each in self.parts)
        return {name: thing or name for name, _, thing in pairs}


@dataclass(frozen=True)
class BreakOutcome:
    """A row of outcomes.csv: what follows when all of a thing is broken, or one section of it."""

    things: tuple[str, ...] = ()
    when_broken: str = ""
    when_holed: str = ""


class PartName(NamedTuple):
    """The two halves of a name such as "warship's sails"."""

    whole: str
    part: str


@cache
def _structures() -> dict[Words, Structure]:
    rows = read_table(__file__, "parts.csv", Structure)
    return {words(name): row for row in rows for name in row.things}


@cache
def _outcomes() -> dict[Words, BreakOutcome]:
    rows = read_table(__file__, "outcomes.csv", BreakOutcome)
    return {words(name): row for row in rows for name in row.things}


def _nouns_for(name: str) -> tuple[Words, ...]:
    """The nouns that a name may be listed under, closest first: "galleon" and then "ship"."""
    head = tuple(takewhile(lambda word: word not in PREPOSITIONS, words(name)))
    nouns = []
    for noun in (head[-length:] for length in range(_MOST_NOUN_WORDS, 0, -1)):
        thing = thing_named(noun)
        nouns += [noun, words(thing.name)] if thing else [noun]
    return tuple(nouns)


@lru_cache(maxsize=1024)
def structure_of(name: str) -> Structure:
    """The row for the thing of that name. One with no row has no parts, and is broken whole."""
    return next(filter(None, map(_structures().get, _nouns_for(name))), Structure())


@lru_cache(maxsize=1024)
def outcome_of(name: str) -> BreakOutcome:
    """The row for the thing of that name, or an empty one."""
    return next(filter(None, map(_outcomes().get, _nouns_for(name))), BreakOutcome())


def split_part(name: str) -> PartName | None:
    """The whole and the part, if a name is like "warship's sails" or "sails of the warship"."""
    found = _POSSESSIVE.fullmatch(name) or _OF_THE.fullmatch(name)
    return PartName(found["whole"], found["part"]) if found else None
