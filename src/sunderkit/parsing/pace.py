"""The word `every`, as in "2d6, every 10min", which says how often an attack or a way is made."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from sunderkit.errors import SunderError
from sunderkit.parsing.wording import say
from sunderkit.vocabulary.names import lowered
from sunderkit.vocabulary.units import TIME, read_span
from sunderkit.vocabulary.words import Word

if TYPE_CHECKING:
    from sunderkit.model.acts import Act

V = TypeVar("V", bound="Act | None")

EVERY = Word("Every", "it acts at the end of each such span, not each round", example="30min")
# If no time follows "every", the group takes the rest of the clause, for a refusal to quote.
_EVERY_CLAUSE = (
    r"[ ,;]*\(?\b(?:once )?every(?![a-z]) ?"
    rf"({TIME}|(?:(?!(?: and)? then\b)[^,;()])*)\)?"
)
_UNITS = ("day", "hour", "minute")  # These may stand without "every", as in "repair 10 a day".
_SPANS_IN_WORDS = {"other round": "2", "half hour": "30min", "half an hour": "30min"}


def read_paced(line: str, round_seconds: int, read: Callable[[str], V]) -> V:
    """Take any "every" clause out of the line, `read` the rest, and set the result's `every`.

    If `read` refuses the rest, the clause is put back into each of the refusal's offers.
    """
    if line.lower().endswith(_UNITS):
        line = re.sub(r"(?i)(?<!half )\b(?:an?|per|each) (?=\w+$)", "every ", line)
    if "every" not in line.lower() or not (found := re.search(_EVERY_CLAUSE, lowered(line))):
        return read(line)
    rest = f"{line[: found.start()]}{line[found.end() :]}".strip(" ,;:")
    if re.search(_EVERY_CLAUSE, lowered(rest)):
        raise say.two_spans.refusal()
    if not rest or not found[1]:
        raise say.every_alone.refusal()
    try:
        act = read(rest)
    except SunderError as error:
        error.offer_whole(rest, lambda _: True)
        error.rewrite_offers(lambda text: f"{text}, every {found[1]}")
        error.span = None
        raise
    if act is None:
        return act
    span = _SPANS_IN_WORDS.get(found[1], found[1])
    try:
        every = read_span(f"1 {span}" if span.isalpha() else span, round_seconds)
    except SunderError as error:
        error.word, error.span = "every", found.span(1)
        raise
    return replace(act, every=every)
