"""Splitting dice notation into dice, numbers, signs and words."""

import re
from typing import Any, Literal, NamedTuple

from sunderkit.dice.expression import Dice, Expression, check_value
from sunderkit.errors import InvalidInputError
from sunderkit.lexicon import DAMAGE_WORDS, FILLER
from sunderkit.text import quote

# Words that were read earlier are overwritten, so that the rest of the text keeps its place.
LIFTED = "\0"  # Replaces each character of an attack word. The dice parser skips it.
NAMED = "\1"  # Replaces each character of a weapon's name, which then acts as a damage type.

# Every word that may stand in dice notation without being a damage type or a weapon.
NOTATION = FILLER | {"plus", "and", "minus", "kh", "kl", "dh", "dl", "ro", "rr", "min", "mi"}

_MODIFIER = re.compile(r"(kh|kl|dh|dl|ro|rr|r|min|mi)(?![a-z])(<=|>=|<|>|=)?([0-9]*)|!")
_TOKEN = re.compile(
    rf"""(?P<dice>(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?P<modifiers>(?:{_MODIFIER.pattern})*))
       | (?P<number>[0-9]+(?:\.[0-9]+)?)
       | \[(?P<label>[^\[\]]*)\]
       | (?P<word>[^\W\d_]+|{NAMED}+)
       | (?P<lifted>{LIFTED}+)
       | \S""",
    re.VERBOSE,
)
_SIGNS = {"plus": "+", "and": "+", "minus": "-", "×": "*", ";": ","} | {
    sign: sign for sign in "+-*/(),"
}

# A skipped word that still ends the damage before it, as "damage" does in "8 damage + 4 fire".
Closer = Literal["", "attack word", "damage"]


class Token(NamedTuple):
    kind: str  # "value", "word", "label", "end", or the sign itself.
    text: str
    start: int
    end: int
    value: Expression = Expression()
    closer: Closer = ""  # Any such word between this token and the one before.


def tokenize(text: str) -> list[Token]:
    """Split lower-case text into tokens, skipping filler. The last token has the kind "end"."""
    tokens = []
    closer: Closer = ""
    for found in _TOKEN.finditer(text):
        if found[0] in DAMAGE_WORDS:
            closer = "damage"
        elif found["lifted"]:
            closer = closer or "attack word"
        elif found[0] not in FILLER:
            tokens.append(_read_token(found)._replace(closer=closer))
            closer = ""
    return [*tokens, Token("end", "", len(text), len(text), closer=closer)]


def _read_token(found: re.Match[str]) -> Token:
    text, span = found[0], found.span()
    if found["dice"]:
        return Token("value", text, *span, Expression((_read_dice(found),)))
    if found["number"]:
        if "." in text:
            raise InvalidInputError(f"{text} is not a whole number. For a half, write /2.")
        check_value(int(text))
        return Token("value", text, *span, Expression(constant=int(text)))
    if text in _SIGNS:
        return Token(_SIGNS[text], text, *span)
    if found["label"] is not None:
        words = found["label"].replace(LIFTED, " ").split()
        return Token("label", " ".join(word for word in words if word not in FILLER), *span)
    if not found["word"]:
        raise InvalidInputError(
            f"{quote(text)} has no meaning there. Dice look like 2d6+3.", span=span
        )
    if text == "x":
        raise InvalidInputError(
            'Multiply with * and brackets, as in (2d6+3)*2, or put "2x" first for two swings.',
            span=span,
        )
    return Token("word", NAMED if NAMED in text else text, *span)


def _read_dice(found: re.Match[str]) -> Dice:
    count = int(found["count"] or 1)
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    fields: dict[str, Any] = {}
    for modifier in _MODIFIER.finditer(found["modifiers"]):
        more = _read_modifier(modifier, count, sides)
        if fields.keys() & more.keys():
            raise InvalidInputError(f"{found[0]} has two modifiers of one sort. Keep one.")
        fields |= more
    return Dice(count, sides, **fields)


def _read_modifier(found: re.Match[str], count: int, sides: int) -> dict[str, Any]:
    """The fields of `Dice` that one modifier sets, such as "kh3" or "ro<=2"."""
    name, test, digits = found.groups()
    number = int(digits or 1)
    if name is None:
        return {"explode": True}
    if name in ("r", "ro", "rr"):
        _check_reroll(name, test or "", number, has_number=bool(digits))
        faces = {"<=": (1, number), ">=": (number, sides)}.get(test, (number, number))
        return {"reroll": faces, "reroll_once": name == "ro"}
    if test or (name in ("min", "mi") and not digits):
        raise InvalidInputError(f"{name} takes a plain number, as in {name}2.")
    if name in ("min", "mi"):
        return {"minimum": number}
    keep = number if name in ("kh", "kl") else count - number
    return {"keep": keep, "keep_lowest": name in ("kl", "dh")}


def _check_reroll(name: str, test: str, number: int, *, has_number: bool) -> None:
    """Refuse a reroll that is incomplete, or that virtual tabletops read in different ways."""
    if name == "r":
        faces = f"{test}={number}" if test in ("<", ">") else f"{test}{number}"
        raise InvalidInputError(
            "Virtual tabletops disagree on whether a bare r repeats. "
            f"Write ro{faces} to reroll once, or rr{faces} to reroll until clear."
        )
    if not has_number:
        raise InvalidInputError(f"{name} needs the faces to reroll, as in {name}1 or {name}<=2.")
    if test in ("<", ">"):
        beside = number - 1 if test == "<" else number + 1
        raise InvalidInputError(
            f"Virtual tabletops disagree on whether {test}{number} includes {number}. "
            f"Write {name}{test}={number} if it does, or {name}{test}={beside} if not."
        )
