"""Lifting an attack's words out of its text, wherever they stand, to leave its dice."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sunderkit.dice.tokens import LIFTED
from sunderkit.errors import InvalidInputError, Offer
from sunderkit.text import quote
from sunderkit.vocabulary.names import folded, lowered
from sunderkit.vocabulary.words import Values, Word

# A dash, a colon or an "and" that only separates words, and is no arithmetic.
_PAUSES = (
    # After a word and before any number, as in "axe - 14" or "axe: 14". "Sunder -2" is a minus.
    re.compile(rf"^[^\d%]*?[a-z{LIFTED}](?:[ ,]*([-:])(?=[ +])|([-:]))"),
    # Before a word, as in "14 - slashing".
    re.compile(rf"(-) *(?={LIFTED}|(?!d[\d%])[a-z])"),
    # Before a lifted word, or left at the end.
    re.compile(rf"\b(and)\b(?=[ ,]*(?:{LIFTED}|$))"),
)
_NEGATIVE = re.compile(r"\b(?:no|not|non|never|without|w/o|isn't)[ -]+(?:an? |any )?$")


class FoundWord(NamedTuple):
    word: Word
    match: re.Match[str]
    span: tuple[int, int]  # That of the match, with any brackets around it.


class Lifted(NamedTuple):
    """An attack's text once its words are taken out, and the values that those words gave."""

    dice: str  # The text in lower case, with `LIFTED` in place of each character of a word.
    values: Values

    @property
    def bare(self) -> str:
        """The dice, with no trace of the words."""
        return " ".join(self.dice.replace(LIFTED, " ").split()).strip(" ,;")


def lift(text: str, among: Iterable[Word]) -> Lifted:
    """Take the words out of an attack's text. What is left keeps its place, for error spans."""
    dice, values = lowered(text), Values()
    for word, found, (start, end) in found_words(text, among):
        refuse_negative(dice, start, found[0])
        values.record(word, found)
        dice = dice[:start] + LIFTED * (end - start) + dice[end:]
    return Lifted(_without_pauses(dice), values)


def _without_pauses(dice: str) -> str:
    """Blank out each pause in the text. Refuse a leading dash, which could also be a minus."""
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
    return dice


def refuse_negative(line: str, start: int, said: str) -> None:
    """Refuse a word that has "no" or the like before it."""
    if _NEGATIVE.search(line, 0, start):
        raise InvalidInputError(f"Leave out what does not apply: {quote(said)} would count.")


def found_words(text: str, among: Iterable[Word]) -> Iterator[FoundWord]:
    """Each place where the text has one of the words. An earlier word hides its text from later."""
    line = folded(text)
    for word in among:
        for found in list(word.regex.finditer(line)):
            start, end = found.span()
            if line[start - 1 : start] + line[end : end + 1] in ("()", "[]"):
                start, end = start - 1, end + 1
            line = line[:start] + " " * (end - start) + line[end:]
            yield FoundWord(word, found, (start, end))
