"""The text of one swing as it is being read: its declared words first, which leaves its dice."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from sunderkit.dice import Expression
from sunderkit.errors import InvalidInputError, Offer
from sunderkit.lexicon import NEGATIONS
from sunderkit.model.attack import AnyAttack
from sunderkit.parsing.talk.counts import SwingCount
from sunderkit.parsing.wording import say
from sunderkit.scanner import Found, ReadAs, Scan, Token, Tokens, span_of, trimmed
from sunderkit.text import quote
from sunderkit.vocabulary.word_types import Flag
from sunderkit.vocabulary.words import Values, Word
from sunderkit.wording import Line

A = TypeVar("A", bound=AnyAttack)

# What may stand between a denial and its word, as in "doesn't have the sunder quality".
_AFTER_DENIAL = ("-", "a", "an", "any", "the", "have", "has", "using", "use", "with", "got")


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
        set_aside: The pieces that were set aside with no remark of their own.
        extras: The damage that features add, each with its type, or "" for the weapon's.
        count: How many such swings the text says that there are.
        is_roll_alone: Whether it calls an attack roll, and gives no total or dice for the damage.
    """

    def __init__(self, scan: Scan, words: Iterable[Word]) -> None:
        self.scan = scan
        self.values = Values()
        self.remarks: list[Line] = []
        self.set_aside: list[Tokens] = []
        self.extras: list[tuple[str, Expression]] = []
        self.count = SwingCount()
        self.is_roll_alone = False
        self.found_words: list[FoundWord] = []
        self._denied: list[Word] = []
        for found in list(take_words(scan, words)):
            word, match, tokens = found
            is_figure = not isinstance(word, Flag) and not word.choices
            if not is_figure and (denial := take_denial(scan, tokens)):
                self._denied.append(word)
                self.set_aside.append(denial)
            else:
                refuse_negated(scan, tokens)
                self.values.record(word, match)
                self.found_words.append(found)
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

    def completed(self, attack: A, by: AnyAttack | None) -> A:
        """The attack with the text's count and what it set aside. `by` is the usual attack.

        A word that the text denies is refused if the weapon has it all the same.
        """
        for word in self._denied:
            if any(word.picked(getattr(each, word.key, None)) for each in (attack, by)):
                raise say.denied_but_given.refusal(said=word.form)
        if self.set_aside:
            attack = replace(attack, set_aside=typed_pieces(self.scan, self.set_aside))
        return self.count.of(attack)


def typed_pieces(scan: Scan, pieces: Iterable[Tokens]) -> tuple[str, ...]:
    """Each piece as it was typed, in the order of the text."""
    return tuple(map(scan.typed, sorted(pieces, key=span_of)))


def take_words(scan: Scan, among: Iterable[Word]) -> Iterator[FoundWord]:
    """Find and mark each declared word. Where two overlap, the one that is listed first wins."""
    for word in among:
        if not word.with_dice:
            for found in scan.take(word.regex, ReadAs.WORD):
                yield FoundWord(word, found.match, scan.with_brackets(found.tokens))


def take_denial(scan: Scan, tokens: Tokens) -> Tokens:
    """Set aside a word that "no" or the like denies, and give the whole denial. Empty if none."""
    if not (denial := _denial_before(scan, tokens[0])):
        return ()
    scan.mark([*denial, *tokens], ReadAs.SET_ASIDE, again=True)
    return [*denial, *tokens]


def refuse_negated(scan: Scan, tokens: Tokens) -> None:
    """Refuse a word that would count though "no", "not a" or the like comes before it."""
    if _denial_before(scan, tokens[0]):
        said = quote(scan.typed(tokens))
        raise InvalidInputError(f"Leave out what does not apply: {said} would count.")


def _denial_before(scan: Scan, word: Token) -> Tokens:
    """The tokens from a "no" or a "doesn't" up to the word that it denies. Empty if none."""
    denial: list[Token] = []
    before = scan.previous(word)
    while before and before.text in _AFTER_DENIAL:
        denial.insert(0, before)
        before = scan.previous(before)
    is_denial = before is not None and before.text in NEGATIONS and not scan.role(before)
    return [before, *denial] if before and is_denial else ()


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
