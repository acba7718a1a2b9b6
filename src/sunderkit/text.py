"""Checking what people type, and the small turns of English that messages share."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError

# Controls, lone surrogates and the marks that reorder a line can all forge terminal output.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2018\u2019\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u200b\ufeff\u00ad", "")
    | {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "≤": "<=", "≥": ">="}
)


def printable(text: str) -> str:
    """The text with anything that a terminal would obey spelt out instead."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def quote(text: object, most: int = 70) -> str:
    shown = printable(" ".join(str(text).split()))
    return f'"{shown}"' if len(shown) <= most else f'"{shown[: most - 3]}..."'


def checked(text: str, what: str, most: int = limits.TEXT) -> str:
    """The text as typed, once it is known to be short enough and safe to show."""
    if not isinstance(text, str):
        raise InvalidInputError(f"The {what} must be text, not {type(text).__name__}.")
    if len(text) > most:
        raise LimitError(
            f"The {what} {quote(text[:99], 30)} has {len(text):,} characters; "
            f"the limit is {most:,}. Shorten it."
        )
    text = re.sub(r"\r\n?", "\n", text)
    if found := _UNPRINTABLE.search(text):
        raise InvalidInputError(
            f"The {what} {quote(text)} holds the unprintable character "
            f"{printable(found[0])}. Take it out."
        )
    return unicodedata.normalize("NFC", text).strip()


def one_line(text: str, what: str) -> str:
    """Text that must be there, with single spaces between its words."""
    line = " ".join(checked(text, what).split())
    if not line:
        raise InvalidInputError(f"The {what} is empty. Type one.")
    return line


def plain(text: str, what: str) -> str:
    """One line, with a word processor's quotes, dashes and fractions as a keyboard has them."""
    return " ".join(one_line(text, what).translate(TYPOGRAPHY).split())


def whole(
    value: int, what: str, least: int = 0, most: int = limits.VALUE, *, word: str = ""
) -> int:
    if isinstance(value, bool) or not isinstance(value, int):
        raise InvalidInputError(f"{what} must be a whole number, not {quote(value)}.", word=word)
    if not least <= value <= most:
        error = LimitError if value > most else InvalidInputError
        shown = f"{value:,}" if abs(value) < 10**18 else "so large a number"
        raise error(f"{what} must be from {least:,} to {most:,}, not {shown}.", word=word)
    return value


def one_of(word: str, known: Collection[str], what: str) -> str:
    """The known word that was typed, in any letter case."""
    typed = plain(word, what).lower()
    if typed not in known:
        hint = did_you_mean(typed, known) or f" Use {short_listing(known, 'or')}."
        raise InvalidInputError(f"{quote(word, 40)} is not a known {what}.{hint}")
    return typed


def close_matches(typed: str, known: Iterable[str], cutoff: float = 0.7) -> list[str]:
    return difflib.get_close_matches(typed, list(known), n=3, cutoff=cutoff)


def likely_meant(typed: str, known: Iterable[str]) -> list[str]:
    """The words that it is one slip from: a letter added, dropped, changed or swapped.

    The first letter is right, and a long word may have two slips.
    """
    alike = sorted(each for each in known if each[:1] == typed[:1] and each != typed)
    near = [each for each in alike if _is_one_slip(typed, each)]
    return near[:3] or (close_matches(typed, alike, 0.84) if len(typed) > 7 else [])


def _is_one_slip(typed: str, word: str) -> bool:
    if abs(len(typed) - len(word)) > 1 or max(len(typed), len(word)) < 4:
        return False
    one, other = typed, word
    for _ in range(2):  # From each end.
        pairs = enumerate(zip(one, other, strict=False))
        same = next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))
        one, other = one[same:][::-1], other[same:][::-1]
    return max(len(one), len(other)) == 1 or (len(one) == 2 and one == other[::-1])


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing if no known word is close."""
    return offer(close_matches(typed, known))


def offer(close: Collection[str]) -> str:
    return f" Did you mean {short_listing(map(quote, close), 'or')}?" if close else ""


def listing(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def short_listing(items: Iterable[str], last: str = "and", room: int = 90) -> str:
    """A `listing` of as many items as fit in about so many characters, and a count of the rest."""
    every = list(items)
    lengths = accumulate(len(each) + len(", ") for each in every)
    fitting = sum(length <= room for length in lengths)
    return listing(first_few(every, max(1, fitting)), last)


def first_few(items: Sequence[str], most: int) -> list[str]:
    """The first `most` items, followed by a count of any others, such as "12 more"."""
    others = len(items) - most
    return [*items[:most], f"{others:,} more"] if others > 0 else list(items)


def counted(number: float, noun: str) -> str:
    shown = f"{number:,.1f}".removesuffix(".0") if isinstance(number, float) else f"{number:,}"
    return f"{shown} {noun}" if shown == "1" else f"{shown} {noun}s"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def settled(figure: float) -> float:
    """Drop a number's last few bits, so that one such as 15.75 rounds alike on every machine."""
    return float(f"{figure:.12g}")


def percent(chance: float) -> str:
    """Write a chance as a percentage. Only a certainty is 100%, and only an impossibility 0%."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    places = 0 if 0.095 <= chance <= 0.985 else 1
    return f"{settled(chance * 100):.{places}f}".removesuffix(".0") + "%"
