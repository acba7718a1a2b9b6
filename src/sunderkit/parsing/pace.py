"""The word `every`, as in "2d6, every 10min", which says how often an attack or a way is made."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from sunderkit.errors import SunderError
from sunderkit.parsing.wording import say
from sunderkit.scanner import ReadAs, Scan, span_of, trimmed
from sunderkit.vocabulary.units import TIME, read_span
from sunderkit.vocabulary.words import Word

if TYPE_CHECKING:
    from sunderkit.model.acts import Act

V = TypeVar("V", bound="Act | None")

EVERY = Word("Every", "it acts at the end of each such span, not each round", example="30min")
_PACE_CLAUSE = re.compile(
    # If no time follows "every", the group takes the rest of the clause, for a refusal to quote.
    rf"[,; ]*\(?\b(?:once )?every(?![a-z]) ?({TIME}|(?:(?!(?: and)? then\b)[^,;()])*)\)?"
    # A few units may stand without "every", as in "repair 10 a day".
    r"|[,; ]*(?:once )?(?<!half )\b(?:an?|per|each) (week|day|hour|minute)$"
)
_PACE_WORDS = frozenset({"every", "week", "day", "hour", "minute"})


class Pace(NamedTuple):
    """The time that an "every" clause gives, and where that time stands in the text."""

    time: str
    span: tuple[int, int]

    def rounds(self, round_seconds: int) -> int:
        """The time in rounds. A time that is not whole rounds is refused."""
        is_bare_unit = self.time.isalpha() and re.fullmatch(TIME, f"1 {self.time}")
        try:
            return read_span(f"1 {self.time}" if is_bare_unit else self.time, round_seconds)
        except SunderError as error:
            error.word, error.span = "every", self.span
            raise


def take_pace(scan: Scan) -> tuple[Pace | None, Scan]:
    """Read any "every" clause, and give it with the part of the scan that is left."""
    if _PACE_WORDS.isdisjoint(token.text for token in scan.tokens):
        return None, scan
    spelling, clauses = scan.spelling, scan.take(_PACE_CLAUSE, ReadAs.PACE)
    if not clauses:
        return None, scan
    if len(clauses) > 1:
        raise say.two_spans.refusal()
    match = clauses[0].match
    rest = trimmed([token for token in scan.tokens if scan.role(token) is not ReadAs.PACE])
    time = spelling.tokens_in(*match.span(match.lastindex or 0))
    if not rest or not time:
        raise say.every_alone.refusal()
    return Pace(match[match.lastindex or 0].strip(), span_of(time)), scan.part(rest)


def read_paced(scan: Scan, round_seconds: int, read: Callable[[Scan], V]) -> V:
    """Take any "every" clause, `read` the rest of the scan, and set the result's `every`.

    If `read` refuses the rest, each of the refusal's offers ends with the clause.
    """
    pace, rest = take_pace(scan)
    if pace is None:
        return read(scan)
    try:
        act = read(rest)
    except SunderError as error:
        error.span = error.span or span_of(rest.tokens)
        error.widen(scan.text, span_of(scan.tokens))
        error.rewrite_offers(lambda text: f"{without_pace(text)}, every {pace.time}")
        raise
    if act is None:
        return act
    return replace(act, every=pace.rounds(round_seconds))


def without_pace(text: str) -> str:
    """An act's text with any "every" clause left out."""
    scan = Scan(text)
    scan.take(_PACE_CLAUSE, ReadAs.PACE)
    return re.sub(" (?=[,;])", "", scan.typed(trimmed(scan.unread)))
