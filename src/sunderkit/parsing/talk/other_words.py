"""The words that no reader has taken: passing over talk, and setting names aside in sight."""

import re
from collections.abc import Callable, Collection, Iterable
from itertools import groupby

from sunderkit.lexicon import (
    BLOWS,
    FILLER,
    HARMLESS,
    NEGATIONS,
    TALK,
    TYPE_NAMES,
    WAY_SKILLS,
    WEIGHTY,
)
from sunderkit.parsing.offers import leaving_out
from sunderkit.parsing.talk.wording import say
from sunderkit.scanner import ReadAs, Scan, Token, Tokens, span_of, texts_of
from sunderkit.text import likely_meant, quote

# After these, a signed number is surely more damage.
_ADDING = ("extra", "additional", "another", "added")
# Many spells are named like these weapons, as "guiding bolt" and "flame blade" are.
_ALSO_SPELLS = ("bolt", "blade", "knife", "whip", "arrow")
_DURATION = re.compile(
    r"\b(?:for|over|within) (?:(?:half|about|an?|few|several|the|next|[0-9]+) ){1,3}"
    r"(?:round|minute|hour|day)s?\b"
)
_MOST_UNKNOWN_WORDS = 4  # A text with more is prose, which may well say something that matters.
_SHORTEST_STEM = 4  # A shorter beginning of a word, such as "Mor", is as likely a name.


def set_aside_other_words(
    scan: Scan, keep: Collection[str], known: Callable[[], Iterable[str]]
) -> list[Tokens]:
    """Read every unread word but those to `keep`, and give each run that was set aside.

    Args:
        scan: A scan whose declared words, weapon and count have been read.
        keep: The words that the reader of the amount still needs, such as damage types.
        known: Gives the words that matter, for telling a slip from a name.

    Raises:
        InvalidInputError: If a word may matter: it denies or changes something, is a slip for a
            known word, or stands where it may say what a number is.
    """
    for _, tokens in scan.find(_DURATION):
        refusal = say.time_in_act.refusal(said=scan.typed(tokens), span=span_of(tokens))
        raise refusal.with_command_advice('It goes in --within, or in "scene work".')
    words = [token for token in scan.unread if token.kind == "word" and token.text not in keep]
    unknown = [token for token in words if token.text not in TALK]
    scan.mark((token for token in words if token.text in TALK), ReadAs.TALK)
    for word in unknown:
        _refuse_if_it_matters(scan, word, known)
    for word in unknown:
        if word.text not in HARMLESS and _may_explain_a_number(scan, word):
            said = scan.typed([word])
            refusal = say.unknown_word.refusal(said=said, span=span_of([word]))
            raise refusal.with_guesses(leaving_out(said))
    if sum(word.text not in HARMLESS for word in unknown) > _MOST_UNKNOWN_WORDS:
        raise say.too_many_words.refusal()
    scan.mark(unknown, ReadAs.SET_ASIDE)
    runs = groupby(scan.tokens, key=lambda token: token in unknown or _joins(scan, token, unknown))
    pieces = [list(run) for is_set_aside, run in runs if is_set_aside]
    scan.mark((token for piece in pieces for token in piece), ReadAs.SET_ASIDE)
    return [*pieces]


def _joins(scan: Scan, mark: Token, words: Tokens) -> bool:
    """Whether the token is a hyphen between two of those words."""
    return mark.text == "-" and scan.previous(mark) in words and scan.next(mark) in words


def _refuse_if_it_matters(scan: Scan, word: Token, known: Callable[[], Iterable[str]]) -> None:
    said, span = scan.typed([word]), span_of([word])
    if word.text in NEGATIONS or word.text.endswith("n't"):
        raise say.loose_denial.refusal(said=said, span=span)
    if word.text in TYPE_NAMES:
        raise say.type_of_other_game.refusal(said=said, span=span)
    if word.text in WEIGHTY or word.text in WAY_SKILLS:
        raise say.weighty_word.refusal(said=said, span=span)
    after = scan.next(word)
    is_actor = (
        said.istitle() and after is not None and after.text in BLOWS and after.text[-1] == "s"
    )
    if word.text not in HARMLESS and not is_actor and (meant := _slip_for(word, said, known())):
        refusal = say.slip.refusal(said=said, meant=[*map(quote, meant)], offers=meant, span=span)
        raise refusal.with_guesses(leaving_out(said))


def _slip_for(word: Token, said: str, known: Iterable[str]) -> list[str]:
    """The known words that this one is a slip for, or the beginning of."""
    names = sorted({*known})
    if meant := likely_meant(word.text, names):
        return meant
    is_stem = len(word.text) >= _SHORTEST_STEM and said.islower()
    longer = (name for name in names if name.isalpha() and len(name) < 2 * len(word.text))
    return [name for name in longer if is_stem and name.startswith(word.text)][:3]


def _may_explain_a_number(scan: Scan, word: Token) -> bool:
    """Whether an unknown word stands where a damage type, a spell or a number's label would."""
    values = [token for token in scan.unread if token.is_value]
    if not values and not any(map(scan.has_read, (ReadAs.NAME, ReadAs.WORD))):
        return True  # The word is all that there is to go on.
    if any(word.start == each.end or word.end == each.start for each in values):
        return True  # They are written as one word, as in "mk2" and "3rd".
    following = _next_apart_from_unread_words(scan, word)
    if following and scan.role(following) is ReadAs.NAME:
        is_owner = word.text.endswith(("'s", "s'")) or following is not scan.next(word)
        return following.text in _ALSO_SPELLS and not is_owner
    before = scan.previous(word)
    if scan.typed([word]).istitle() and not (before and before.kind == "dice"):
        return False  # It is a character's name.
    after = scan.next(word)
    if after and after.text in ("it", "the", "that"):
        return False  # It is a verb.
    if before in values:
        return True
    return bool(values) and values[0].start < word.start < values[-1].start


def _next_apart_from_unread_words(scan: Scan, word: Token) -> Token | None:
    """The token after a word and any more describing words, such as a weapon's name."""
    token = scan.next(word)
    while token and scan.role(token) is not ReadAs.NAME and token.text not in FILLER | TALK:
        if token.kind != "word" and token.text != "-":
            break
        token = scan.next(token)
    return token


def refuse_loose_bonuses(scan: Scan) -> None:
    """Refuse "14 and he has +3", where passing over words would add two unrelated numbers."""
    for token in scan.tokens:
        if scan.role(token) in (ReadAs.TALK, ReadAs.SET_ASIDE):
            _refuse_bonus_after(scan, token)


def _refuse_bonus_after(scan: Scan, word: Token) -> None:
    sign, number, *_ = *scan.tokens[scan.tokens.index(word) + 1 :][:2], None, None
    if not sign or not number or sign.text not in "+-" or number.kind != "number":
        return
    is_bonus = sign.after_space and (not number.after_space or sign.text == "-")
    if not is_bonus or scan.role(sign) or word.text in _ADDING:
        return
    following = _next_apart_from_unread_words(scan, number)
    if following and scan.role(following) is ReadAs.NAME:
        return  # It is the "+1" of a magic weapon.
    if any(token.is_value for token in scan.unread_before(word)):
        bonus = "".join(texts_of([sign, number]))
        raise say.loose_bonus.refusal(bonus=bonus, span=span_of([sign, number]))
