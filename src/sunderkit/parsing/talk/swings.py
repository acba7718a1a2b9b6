"""The steps that read a spoken swing, once its declared words and its weapon are read."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import takewhile
from typing import NamedTuple

from sunderkit.dice.symbols import NOTATION
from sunderkit.lexicon import DAMAGE_WORDS, FILLER, HARMLESS, TYPE_NAMES
from sunderkit.parsing.swing_text import SwingText, take_denial
from sunderkit.parsing.talk.counts import take_count
from sunderkit.parsing.talk.features import take_features
from sunderkit.parsing.talk.other_words import refuse_loose_bonuses, set_aside_other_words
from sunderkit.parsing.talk.type_words import respell_types
from sunderkit.scanner import ReadAs, Scan, Token, Tokens

# As in "rage included" and "dice already doubled".
_ALREADY_COUNTED = re.compile(
    r"\b(?:[a-z']{4,} )?(?:(?:die|dice|bonus|is|are) )?"
    r"(?:(?:already )?(?:included|counted|(?:added|factored) in)"
    r"|already (?:doubled|in there|added))\b"
)
_LEADING_FILLER = FILLER - DAMAGE_WORDS | {","}


class Dialect(NamedTuple):
    """What table talk needs to know of one game.

    Attributes:
        types: Its words for damage types, each with its type.
        dice_words: Every word that the reader of its dice takes, with those types.
        known_words: Gives every word that matters in an attack, to tell a slip by.
        deals_damage: Whether an attack is damage, which a feature may add to, and not a check.
    """

    types: Mapping[str, str]
    dice_words: Collection[str]
    known_words: Callable[[], Iterable[str]]
    deals_damage: bool = True


def read_talk(text: SwingText, dialect: Dialect, weapon: Tokens, *, is_plural: bool) -> None:
    """Read all that is left of a swing but its amount. `weapon` is the weapon's name, if any."""
    scan = text.scan
    words = (token.text for token in scan.unread if token.kind == "word")
    is_spoken = scan.has_read(ReadAs.TALK) or any(w not in dialect.dice_words for w in words)
    if is_spoken:
        respell_types(text, dialect.types, has_weapon=bool(weapon))
        _set_aside_asides(text, dialect)
        take_features(text, dialect.types, has_weapon=bool(weapon), adds=dialect.deals_damage)
    if is_spoken or is_plural:
        text.count = take_count(scan, weapon if is_plural else ())
    if is_spoken or text.set_aside:
        text.set_aside += set_aside_other_words(scan, dialect.dice_words, dialect.known_words)
        refuse_loose_bonuses(scan)
        leading = takewhile(lambda token: token.text in _LEADING_FILLER, scan.unread)
        scan.mark(leading, ReadAs.FILLER)
    loose = [token for token in scan.unread if is_spoken or token.text != "and"]
    scan.mark([token for token in loose if _joins_nothing(scan, token)], ReadAs.FILLER)


def _set_aside_asides(text: SwingText, dialect: Dialect) -> None:
    """Set aside a denied type or description, and words for what is in the amount already."""
    scan = text.scan
    deniable = HARMLESS | TYPE_NAMES | {*dialect.dice_words} - NOTATION
    for token in scan.unread:
        if token.text in deniable and (denial := take_denial(scan, [token])):
            text.set_aside.append(denial)
    has_dice = any(token.kind == "dice" for token in scan.unread)
    for match, tokens in scan.find(_ALREADY_COUNTED):
        if not (has_dice and "doubled" in match[0]):  # Dice that are doubled may be doubled again.
            asides = [token for token in tokens if token.text not in dialect.dice_words]
            scan.mark(asides, ReadAs.SET_ASIDE)
            text.set_aside.append(asides)


def _joins_nothing(scan: Scan, token: Token) -> bool:
    """Whether an "and", a colon or a bracket has lost its meaning with the words around it read."""
    if token.text not in ("and", ":", "=", "(", ")", "[", "]"):
        return False
    before, after = scan.unread_before(token), scan.unread_after(token)
    if token.text in "([":
        return _closes_at_once(after, ")]")
    if token.text in ")]":
        return _closes_at_once(before[::-1], "([")
    has_amount_before, has_amount_after = (
        any(t.is_value for t in each) for each in (before, after)
    )
    if token.text != "and":
        return not (has_amount_before and has_amount_after)
    # Beside a weapon's name, "and" adds to the weapon's own dice: "longsword and 1d6 fire".
    previous, following = scan.previous(token), scan.next(token)
    if following and scan.role(following) is ReadAs.NAME:
        return not has_amount_before
    leads_to_amount = following is not None and not scan.role(following)
    follows_name = previous is not None and scan.role(previous) is ReadAs.NAME
    return not has_amount_after or not (has_amount_before or (follows_name and leads_to_amount))


def _closes_at_once(tokens: Tokens, brackets: str) -> bool:
    """Whether the first of the tokens that is no filler is one of those brackets."""
    first = next((each for each in tokens if each.text not in FILLER | {","}), None)
    return first is not None and first.text in brackets
