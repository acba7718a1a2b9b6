"""Lifting an attack's words out of its text, wherever they stand, to leave its dice."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sunderkit.dice.tokens import LIFTED
from sunderkit.errors import InvalidInputError, Offer
from sunderkit.text import quote
from sunderkit.vocabulary.names import folded, lowered
from sunderkit.vocabulary.words import Values, Word

_PAUSES = (
    # After a word and before any number, unless it touches the number alone: "sunder -2".
    re.compile(rf"^[^\d%]*?[a-z{LIFTED}](?:[ ,]*([-:])(?=[ +])|([-:]))"),
    re.compile(rf"(-) *(?={LIFTED}|(?!d[\d%])[a-z])"),
    re.compile(rf"\b(and)\b(?=[ ,]*(?:{LIFTED}|$))"),
)
_NEGATIVE = re.compile(r"\b(?:no|not|non|never|without|w/o|isn't)[ -]+(?:an? |any )?$")


class Lifted(NamedTuple):
    dice: str  # The text in lower case, with every character that is left still in its place.
    values: Values

    @property
    def bare(self) -> str:
        """The dice, with no trace of the words."""
        return " ".join(self.dice.replace(LIFTED, " ").split()).strip(" ,;")


def lift(text: str, among: Iterable[Word]) -> Lifted:
    dice, values = lowered(text), Values()
    for word, found, (start, end) in found_words(text, among):
        refuse_negative(dice, start, found[0])
        values.record(word, found)
        dice = dice[:start] + LIFTED * (end - start) + dice[end:]
    if "-" not in dice and ":" not in dice and "and" not in dice:
        return Lifted(dice, values)
    for pause in _PAUSES:
        for found in list(pause.finditer(dice)):
            start, end = found.span(found.lastindex or 0)
            dice = dice[:start] + " " * (end - start) + dice[end:]
    if dash := re.match(rf"[ ,{LIFTED}]*(- +)", dice):
        raise InvalidInputError(
            "That dash may be a minus, or only a pause.",
            span=dash.span(1),
            offers=[Offer("", "for a pause"), Offer("-", "for a minus")],
        )
    return Lifted(dice, values)


def refuse_negative(line: str, start: int, said: str) -> None:
    """Refuse a word that has "no" or the like before it."""
    if _NEGATIVE.search(line, 0, start):
        raise InvalidInputError(f"Leave out what does not apply: {quote(said)} would count.")


def found_words(
    text: str, among: Iterable[Word]
) -> Iterator[tuple[Word, re.Match[str], tuple[int, int]]]:
    """Each word in the text, and its span with any brackets around it."""
    line = folded(text)
    for word in among:
        if word.cue not in line:
            continue
        for found in list(word.regex.finditer(line)):
            start, end = found.span()
            if line[start - 1 : start] + line[end : end + 1] in ("()", "[]"):
                start, end = start - 1, end + 1
            line = line[:start] + " " * (end - start) + line[end:]
            yield word, found, (start, end)
