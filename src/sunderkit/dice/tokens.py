"""Splitting dice notation into dice, numbers, signs and words."""

import re
from dataclasses import dataclass
from typing import Any

from sunderkit.dice.expression import Dice, Expression, check_value
from sunderkit.errors import InvalidInputError
from sunderkit.text import quote

# Words that may stand around a type or a quality without changing it.
FILLER = frozenset(
    {"a", "an", "the", "my", "his", "her", "their", "with", "using", "of"}
    | {"weapon", "damage", "dmg", "point", "points"}
)

_MODIFIER = re.compile(r"(kh|kl|dh|dl|ro|rr|r|min|mi)(?![a-z])(<=|>=|<|>|=)?([0-9]*)|!")
_TOKEN = re.compile(
    rf"""(?P<dice>(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?P<modifiers>(?:{_MODIFIER.pattern})*))
       | (?P<number>[0-9]+(?:\.[0-9]+)?)
       | \[(?P<label>[^\[\]]*)\]
       | (?P<word>[^\W\d_]+)
       | \S""",
    re.VERBOSE,
)
_SIGNS = {"plus": "+", "and": "+", "minus": "-", "×": "*"} | {sign: sign for sign in "+-*/(),"}


@dataclass(frozen=True)
class Token:
    kind: str  # "value", "word", "label", "end", or the sign itself.
    text: str
    value: Expression = Expression()


def tokenize(text: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(text.lower()):
        if found["dice"]:
            tokens.append(Token("value", found[0], Expression((_read_dice(found),))))
        elif found["number"]:
            if "." in found[0]:
                raise InvalidInputError(f"{found[0]} is not a whole number. For a half, write /2.")
            check_value(int(found[0]))
            tokens.append(Token("value", found[0], Expression(constant=int(found[0]))))
        elif found[0] in _SIGNS:
            tokens.append(Token(_SIGNS[found[0]], found[0]))
        elif found["label"] is not None:
            words = [word for word in found["label"].split() if word not in FILLER]
            tokens.append(Token("label", " ".join(words)))
        elif not found["word"]:
            raise InvalidInputError(
                f"{quote(found[0])} has no meaning there. Dice look like 2d6+3."
            )
        elif found[0] == "x":
            raise InvalidInputError('Multiply with * (2d6*2), or put "3x" first for three swings.')
        elif found[0] not in FILLER:
            tokens.append(Token("word", found[0]))
    return tokens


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
