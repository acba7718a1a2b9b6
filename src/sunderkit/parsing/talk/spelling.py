"""Respelling a line as it would be typed with care: "two d six plus three" becomes "2d6+3"."""

import re
import unicodedata

from sunderkit.lexicon import (
    DAMAGE_WORDS,
    GROUPS,
    MISSES,
    NUMBER_WORDS,
    ORDINALS,
    SHORTHAND,
    TYPE_NAMES,
)
from sunderkit.scanner import ReadAs, Scan, Token, Tokens, texts_of

_DIE_SIZES = ("2", "3", "4", "6", "8", "10", "12", "20", "100")
# After one of these, a number is part of a name, as in "two-handed" and "two-bladed sword".
_NAMED_BY_NUMBER = ("hand", "hands", "handed", "hander", "bladed", "weapon")
# After one of these, "one" is no number: "this one does 12".
_BEFORE_PRONOUN = (
    "this",
    "that",
    "another",
    "big",
    "good",
    "next",
    "last",
    "first",
    "other",
    "lands",
    "land",
    "sends",
    "fires",
)
_TIME_UNITS = ("h", "hr", "hrs", "hour", "hours", "m", "min", "mins", "minutes", "s")
_SIGN_WORDS = {"plus": "+", "minus": "-"}
_UNSIGNED_BONUS = re.compile(r"\b(?:bonus|modifier|mod)(?: is| of|:)? ([0-9]+)\b(?= *(?:,|$))")
_CHAT_COMMANDS = ("r", "roll", "gr", "gmroll", "sr", "br", "pr")


def respell(scan: Scan) -> None:
    """Put digits for numbers, whole words for shorthand, and commas for the ends of sentences."""
    _respell_marks(scan)
    for token in scan.unread:
        if token.text in SHORTHAND:
            scan.respell([token], SHORTHAND[token.text])
    spelt = _respell_numbers(scan)
    _respell_dice(scan, spelt)
    _respell_signs(scan, spelt)
    for match, tokens in scan.find(_UNSIGNED_BONUS):
        scan.respell(tokens, f"+{match[1]}")


def respell_miss(scan: Scan) -> None:
    """Put a total of 0 for the "missed" of a swing that has no figure."""
    words = texts_of(scan.unread)
    if any(token.is_value for token in scan.unread) or {"almost", "nearly"} & {*words}:
        return
    if miss := next((token for token in scan.unread if token.text in MISSES), None):
        said, _ = scan.respell([miss], "missed 0")
        scan.mark([said], ReadAs.TALK)


def _respell_marks(scan: Scan) -> None:
    """Pass over what a chat adds to a line: its command, emphasis, quotes and emoji."""
    tokens, texts = scan.tokens, texts_of(scan.tokens)
    for at, token in enumerate(tokens):
        if token.kind != "mark" or token.text in SHORTHAND:
            continue
        if at == 0 and token.text in "/!?." and texts[1:2] and texts[1] in _CHAT_COMMANDS:
            scan.mark(tokens[:2], ReadAs.FILLER)
        elif token.text in ".!?|" and not _touches_digits(tokens, at):
            scan.respell([token], ",")
        elif _is_decoration(tokens, at) and "named" not in texts:
            scan.mark([token], ReadAs.FILLER)


def _touches_digits(tokens: Tokens, at: int) -> bool:
    """Whether the mark may be part of a number, as in ".5", or of a short form, as in "vs."."""
    before, after = texts_of(tokens[at - 1 : at]), tokens[at + 1 : at + 2]
    leads_digits = bool(after) and after[0].is_value and not after[0].after_space
    return leads_digits or before in (["vs"], ["lvl"], ["lv"], ["cl"])


def _is_decoration(tokens: Tokens, at: int) -> bool:
    """Whether a mark is emphasis, a quote or a picture, and no arithmetic."""
    text = tokens[at].text
    if text == "*":
        neighbours = texts_of([*tokens[at - 1 : at], *tokens[at + 1 : at + 2]])
        return "*" in neighbours or at in (0, len(tokens) - 1)
    # An emoji, or one of the invisible marks that are typed as a part of one.
    is_picture = unicodedata.category(text[0]) in ("So", "Sk", "Mn", "Cf") and not text.isascii()
    is_sign = re.search("PLUS|MINUS|MULTIPL|DIVISION", unicodedata.name(text[0], ""))
    return text in '`_"@#' or (is_picture and not is_sign)


def _respell_numbers(scan: Scan) -> set[Token]:
    """Put digits for numbers that are written as words, and give the new tokens."""
    spelt: set[Token] = set()
    for token in scan.unread:
        is_word = token.kind == "word" and token in scan.tokens
        following = scan.unread_after(token)[:1] if is_word else []
        if token.text == "half" and texts_of(scan.unread_after(token)[:2]) == ["a", "dozen"]:
            spelt.update(scan.respell([token, *scan.unread_after(token)[:2]], "6"))
        elif token.text in GROUPS and is_word:
            of = following if texts_of(following) == ["of"] else []
            article = [each for each in scan.unread_before(token)[-1:] if each.text == "a"]
            spelt.update(scan.respell([*article, token, *of], str(GROUPS[token.text])))
        elif token.text in ORDINALS and texts_of(following) == ["level"]:
            scan.respell([token], f"{ORDINALS.index(token.text) + 1}th")
        elif token.text in NUMBER_WORDS and is_word and _is_number(scan, token):
            tokens, number = _whole_number(token, scan.unread_after(token))
            spelt.update(scan.respell(tokens, str(number)))
    return spelt


def _is_number(scan: Scan, word: Token) -> bool:
    before = scan.previous(word)
    is_dictated = texts_of(scan.unread_after(word)[:1]) in (["d"], ["point"])
    if word.text == "one" and before and before.text in _BEFORE_PRONOUN and not is_dictated:
        scan.mark([word], ReadAs.TALK)
        return False
    following = [each for each in texts_of(scan.unread_after(word)[:2]) if each != "-"]
    return not following or following[0] not in _NAMED_BY_NUMBER


def _whole_number(first: Token, later: Tokens) -> tuple[Tokens, int]:
    """The tokens and the value of a number such as "sixty five" or "twenty-one"."""
    number = NUMBER_WORDS[first.text]
    more = later[:2] if texts_of(later[:1]) == ["-"] else later[:1]
    if not more:
        return [first], number
    if more[-1].text == "hundred" and number < 10:
        return [first, *more], 100 * number
    units = NUMBER_WORDS.get(more[-1].text, 0)
    if number >= 20 and 0 < units < 10:
        return [first, *more], number + units
    return [first], number


def _respell_dice(scan: Scan, spelt: set[Token]) -> None:
    """Join dice that were dictated or spaced out: "two d six", "2 d 6" and "three d10"."""
    for token in scan.unread:
        if token.text in ("d", "dee"):
            sides, *more = scan.unread_after(token)[:2] or [token]
            is_time = any(each.text in _TIME_UNITS for each in more)  # As in "every 1d 12h".
            if sides.text not in _DIE_SIZES or (is_time and "every" in texts_of(scan.tokens)):
                continue
            dice, text, is_spaced = [token, sides], f"d{sides.text}", True
        elif token.kind == "dice" and token.text.startswith("d"):
            dice, text, is_spaced = [token], token.text, False
        else:
            continue
        count = scan.previous(token)
        # A number in digits before "d10" may belong to other words, as in "crit 19 d10+3".
        if count and count.text.isdecimal() and (is_spaced or count in spelt or count.start == 0):
            dice, text = [count, *dice], count.text + text
        if dice[1:]:
            scan.respell(dice, text)


def _respell_signs(scan: Scan, spelt: set[Token]) -> None:
    """Put a sign for the "plus" or "minus" of a bonus or a dictated modifier.

    Between two typed amounts the word stays, since there it begins a new part of the damage.
    """
    for token in scan.unread:
        number = scan.next(token) if token.text in _SIGN_WORDS else None
        if not number or number.kind != "number":
            continue
        following = texts_of(scan.unread_after(number)[:2])
        is_first = not any(each.is_value for each in scan.unread_before(token))
        is_bonus = is_first and (TYPE_NAMES | DAMAGE_WORDS | {"(", "%"}).isdisjoint(following[:1])
        if number in spelt or is_bonus or following == ["to", "hit"]:
            scan.respell([token, number], _SIGN_WORDS[token.text] + number.text)
