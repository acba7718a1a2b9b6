"""How many swings a text says that there are: "twice", "3 swings" or "four guards"."""

from typing import NamedTuple, TypeVar

from sunderkit.errors import Offer
from sunderkit.lexicon import (
    ATTACKER_NOUNS,
    FILLER,
    FOR_ALL,
    FOR_EACH,
    HOW_OFTEN,
    SWING_COUNT,
    SWING_NOUNS,
    TALK,
    TYPE_NAMES,
    WEIGHTY,
)
from sunderkit.model.attack import AnyAttack
from sunderkit.parsing.talk.wording import say
from sunderkit.scanner import ReadAs, Scan, Token, Tokens, texts_of

A = TypeVar("A", bound=AnyAttack)

# Talk that may stand between a count and its noun, as in "two solid hits".
_DESCRIBING = frozenset({"good", "big", "huge", "solid", "clean", "hard", "extra"})
_MOST_WORDS_TO_NOUN = 3  # As in "3 of my guards".
# A larger number before "hits" may be an attack roll, as in "19 hits, 9 slashing".
_MOST_BARE_HITS = 6


class SwingCount(NamedTuple):
    """A number of like swings."""

    times: int = 1
    tokens: Tokens = ()
    is_of_attackers: bool = False  # Each swing is another attacker's.

    def of(self, attack: A) -> A:
        """The attack, made this many times."""
        if self.times == 1:
            return attack
        if len(attack.swings) > 1:
            raise say.two_counts.refusal()
        if self.is_of_attackers and attack.at_place(1) != attack:
            raise say.attackers_have_no_penalty.refusal()
        return attack.repeated(self.times)


def take_count(scan: Scan, plural_weapon: Tokens) -> SwingCount:
    """Read the count in a swing's unread tokens. `plural_weapon` is a name such as "catapults".

    Raises:
        InvalidInputError: If there are two counts, or the amount may be for all the swings.
    """
    counts = [
        count
        for token in scan.unread
        if (count := _count_at(scan, token, plural_weapon)) is not None
    ]
    if not counts and (both := [token for token in scan.unread if token.text == "both"]):
        counts = [SwingCount(2, both)]
    if len(counts) > 1:
        raise say.two_counts.refusal()
    count = counts[0] if counts else SwingCount()
    scan.mark(count.tokens, ReadAs.COUNT)
    if count.times > 1:
        _check_amount_is_for_each(scan, count)
    if count.tokens or SWING_COUNT.match(scan.text):
        scan.mark((token for token in scan.unread if token.text in FOR_EACH), ReadAs.COUNT)
    return count


def _count_at(scan: Scan, token: Token, plural_weapon: Tokens) -> SwingCount | None:
    """The count that begins at this token, if one does."""
    if token.text in HOW_OFTEN:
        return SwingCount(HOW_OFTEN[token.text], [token])
    before = scan.previous(token)
    if not token.text.isdecimal() or (before and before.text in "+-*/" and not scan.role(before)):
        return None
    words = _words_after(scan, token)
    has_other_amount = any(each.is_value and each is not token for each in scan.unread)
    for word in words:
        if word in plural_weapon:
            # With no other amount, "3 daggers" may be damage, but "three daggers" is a count.
            is_count = has_other_amount or not scan.typed([token]).isdecimal()
            return SwingCount(int(token.text), [token], True) if is_count else None
        if _is_swing_noun(scan, token, word):
            return SwingCount(int(token.text), [token, word])
        if word.text in ATTACKER_NOUNS or _is_unknown_plural(scan, word):
            return SwingCount(int(token.text), [token, word], True)
    return None


def _words_after(scan: Scan, number: Token) -> Tokens:
    """The words after a number that could be what it counts, or describe that."""
    at, words = scan.tokens.index(number) + 1, []
    is_part = texts_of(scan.tokens[at : at + 1]) == ["of"]  # As in "two of them".
    for token in scan.tokens[at : at + _MOST_WORDS_TO_NOUN]:
        if token.kind != "word" or token.text in TYPE_NAMES:
            break
        words.append(token)
        if not is_part and not scan.role(token) and token.text in FILLER | TALK - _DESCRIBING:
            break
    return words


def _is_swing_noun(scan: Scan, number: Token, word: Token) -> bool:
    if scan.role(word):
        return False
    if word.text == "times":  # In "2 times 14" it multiplies.
        after = scan.next(word)
        return not (after and after.is_value)
    if word.text == "hits" and int(number.text) > _MOST_BARE_HITS:
        return _says_each(scan)
    return word.text in SWING_NOUNS or (number.text == "1" and f"{word.text}s" in SWING_NOUNS)


def _is_unknown_plural(scan: Scan, word: Token) -> bool:
    """Whether the word is like "gnolls", in a text that says "each" or has a roll to make."""
    is_known = scan.role(word) or word.text in TALK | WEIGHTY | FILLER
    if is_known or not word.text.endswith("s") or word.text.endswith(("ss", "us", "'s")):
        return False
    later = scan.unread_after(word)
    has_roll = any(token.kind == "dice" for token in later)
    return len(word.text) > 3 and (has_roll or _says_each(scan))


def _says_each(scan: Scan) -> bool:
    return not FOR_EACH.isdisjoint(texts_of(scan.tokens))


def _check_amount_is_for_each(scan: Scan, count: SwingCount) -> None:
    """Refuse called totals that may be for all the swings together, or one for each swing."""
    unread = scan.unread
    totals = [token for token in unread if token.kind == "number"]
    is_rolled = any(token.kind == "dice" or token.text in ("+", "-") for token in unread)
    if _says_each(scan) or is_rolled or not totals:
        return
    before = scan.previous(totals[0])
    # "two hits of 12" and "12 twice" are plain, but "two hits for 24" and "two hits, 24" are not.
    is_counted = count.tokens[0].kind == "number" and count.tokens[-1].text != "times"
    is_sum = is_counted and count.tokens[1:] and not (before and before.text in ("of", "at"))
    is_not_for_each = totals[1:] or not FOR_ALL.isdisjoint(texts_of(scan.tokens))
    if is_sum or is_not_for_each:
        end = scan.tokens[-1].end
        offers = [] if is_not_for_each else [Offer(" each", "if it is for each")]
        raise say.each_or_all.refusal(offers=offers, span=(end, end), count=count.times)
