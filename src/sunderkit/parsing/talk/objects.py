"""The objects that table talk names, as "Bron smacks the chest for 13" names a chest."""

from collections.abc import Iterator
from typing import NamedTuple

from sunderkit.lexicon import BLOWS, PERSONAL_POSSESSIVES, TARGETS, word_set
from sunderkit.scanner import Scan, Tokens, span_of, texts_of, tokenize

_POINTING = ("the", "that", "this")
_AIMING = BLOWS | word_set("at on onto into against to vs")
_WIELDING = word_set("with using from") | {*PERSONAL_POSSESSIVES}
_SWINGING = word_set("swing swings swung swinging")
# Any object may have these, so a blow or a try at one is no sign of another object.
_PARTS = word_set("lock locks padlock hinge hinges lid bars")
_MOST_WORDS_BEFORE_NAME = 3  # As in "the big old chest".


class ObjectMention(NamedTuple):
    """A place where a text aims at an object.

    Attributes:
        words: The words of the object's name that the text has.
        span: The start and end of those words, with any "the" before them.
    """

    words: frozenset[str]
    span: tuple[int, int]


def mention_of(scan: Scan, name: str) -> ObjectMention | None:
    """Where the text aims at the object, by its whole name or by a last word such as "chest"."""
    own = texts_of(tokenize(name))
    if own[1:] and own[0] == "the":
        del own[0]
    if not any(map(str.isalpha, own)) or _PARTS.issuperset(own):
        return None
    spellings = [own, own[-1:]] if own[-1] in TARGETS - _PARTS else [own]
    found = (
        ObjectMention(frozenset(words), span_of(tokens))
        for words in spellings
        for tokens in _aimed_at(scan, words)
    )
    return next(found, None)


def _aimed_at(scan: Scan, words: list[str]) -> Iterator[Tokens]:
    """The tokens of each use of the words as a target, and not as a weapon or a description."""
    said = [each.removesuffix("'s") for each in texts_of(scan.tokens)]
    words = [each.removesuffix("'s") for each in words]
    for at in range(len(said)):
        end = at + len(words)
        if said[at:end] != words or not (TARGETS - _PARTS).isdisjoint(said[end : end + 1]):
            continue
        start = _start_of_phrase(said, at)
        before = said[start - 1] if start else ""
        if before in _WIELDING:
            continue
        # An engine may be both an object and a weapon: "the catapult hits", "swings the ram".
        is_only_a_target = not TARGETS.isdisjoint(words)
        is_aimed_at = before in _AIMING and (is_only_a_target or before not in _SWINGING)
        if is_aimed_at or (is_only_a_target and (start < at or not before.isalpha())):
            yield scan.tokens[start:end]


def _start_of_phrase(said: list[str], at: int) -> int:
    """Where "the big chest" starts, given where "chest" does. With no "the", it is that place."""
    for start in reversed(range(max(0, at - _MOST_WORDS_BEFORE_NAME), at)):
        if said[start] in _POINTING:
            return start
        if not said[start].isalpha() or said[start] in _AIMING | _WIELDING:
            break
    return at
