"""The text of one swing as it is being read: its declared words first, which leaves its dice."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sunderkit.errors import InvalidInputError, Offer
from sunderkit.lexicon import NEGATIONS
from sunderkit.scanner import Found, ReadAs, Scan, Token, Tokens, span_of, trimmed
from sunderkit.text import quote
from sunderkit.vocabulary.words import Values, Word
from sunderkit.wording import Line


class FoundWord(NamedTuple):
    """A place where a text has a declared word."""

    word: Word
    match: re.Match[str]
    tokens: Tokens  # Those of the match, with any brackets around them.


class SwingText:
    """One swing's tokens, and what has been read from them so far.

    Making one reads the declared words, such as "ranged" or "+7 to hit", wherever they stand.

    Attributes:
        scan: The tokens. Those still unread are the weapon and the dice.
        values: The value of each field of the attack that a word has given.
        remarks: Lines on what was assumed or set aside.
    """

    def __init__(self, scan: Scan, words: Iterable[Word]) -> None:
        self.scan = scan
        self.values = Values()
        self.remarks: list[Line] = []
        self.found_words = list(take_words(scan, words))
        for word, match, tokens in self.found_words:
            refuse_negated(scan, tokens)
            self.values.record(word, match)
        _mark_pauses(scan)

    @property
    def rest(self) -> str:
        """The spelling of the unread tokens, without a comma at either end."""
        return self.scan.spelling.line.strip(" ,;")

    def take(self, pattern: re.Pattern[str], role: ReadAs = ReadAs.WORD) -> list[Found]:
        """Read every match of a pattern in a role. A match with "no" before it is refused."""
        matches = self.scan.take(pattern, role)
        for found in matches:
            refuse_negated(self.scan, found.tokens)
        return matches

    def record_remarks(self) -> None:
        """Put the remarks among the values, as sentences."""
        if self.remarks:
            self.values["remarks"] = tuple(line.sentence for line in self.remarks)


def take_words(scan: Scan, among: Iterable[Word]) -> Iterator[FoundWord]:
    """Find and mark each declared word. Where two overlap, the one that is listed first wins."""
    for word in among:
        if not word.with_dice:
            for found in scan.take(word.regex, ReadAs.WORD):
                yield FoundWord(word, found.match, scan.with_brackets(found.tokens))


def refuse_negated(scan: Scan, tokens: Tokens) -> None:
    """Refuse a word that would count though "no", "not a" or the like comes before it."""
    before = scan.previous(tokens[0])
    while before and before.text in ("-", "a", "an", "any"):
        before = scan.previous(before)
    if before and before.text in NEGATIONS and not scan.role(before):
        said = quote(scan.typed(tokens))
        raise InvalidInputError(f"Leave out what does not apply: {said} would count.")


def _mark_pauses(scan: Scan) -> None:
    """Mark as filler each dash, colon or "and" that only separates words, and is no arithmetic."""
    unread = scan.unread
    first_value = next((token.start for token in unread if token.is_value), len(scan.text))
    for token in unread:
        may_end_label = token.text in ("-", ":") and token.start < first_value
        if (may_end_label and _ends_a_label(scan, token)) or _leads_to_no_amount(scan, token):
            scan.mark([token], ReadAs.FILLER)
    first, second, *_ = *trimmed(scan.unread, ","), None, None
    if first and first.text == "-" and second and second.after_space:
        raise InvalidInputError(
            "That dash may be a minus, or only a pause.",
            span=(first.start, second.start),
            offers=[Offer("", "for a pause"), Offer("-", "for a minus")],
        )


def _ends_a_label(scan: Scan, mark: Token) -> bool:
    """Whether a dash or colon sets off the words before it, as in "axe - 14" and "axe: 14".

    The dash of "sunder -2" touches only its number, so it is a minus.
    """
    earlier = trimmed(scan.tokens[: scan.tokens.index(mark)], ",")
    if not earlier or not (earlier[-1].kind == "word" or scan.role(earlier[-1])):
        return False
    after = scan.next(mark)
    touches_word = earlier[-1].end == mark.start
    return touches_word or (after is not None and (after.after_space or after.text == "+"))


def _leads_to_no_amount(scan: Scan, join: Token) -> bool:
    """Whether it is a dash or an "and" with nothing to add up after it: "14 - slashing"."""
    if join.text not in ("-", "and"):
        return False
    later = trimmed(scan.tokens[scan.tokens.index(join) + 1 :], "," if join.text == "and" else "")
    if not later:
        return join.text == "and"
    return bool(scan.role(later[0])) or (join.text == "-" and later[0].kind == "word")


class SignedNumber(NamedTuple):
    """A plus or a minus with the number after it, such as the "+1" of "+1 longsword"."""

    sign: Token
    number: Token

    @staticmethod
    def starting(tokens: Tokens) -> "SignedNumber | None":
        """The signed number that the tokens begin with, if there is one."""
        if len(tokens) < 2 or tokens[0].text not in ("+", "-") or not tokens[1].text.isdecimal():
            return None
        return SignedNumber(tokens[0], tokens[1])

    @staticmethod
    def ending(tokens: Tokens) -> "SignedNumber | None":
        """The signed number that the tokens end with, if there is one."""
        return SignedNumber.starting(tokens[-2:])

    @property
    def value(self) -> int:
        return int(self.sign.text + self.number.text)

    @property
    def span(self) -> tuple[int, int]:
        return span_of(self)

    def is_plus(self, *, up_to: int) -> bool:
        """Whether it is written like a magic weapon's bonus, from "+1" up to that number."""
        return not self.number.after_space and 1 <= self.value <= up_to

    def __str__(self) -> str:
        return f"{self.value:+}"
