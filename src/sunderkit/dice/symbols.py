"""The symbols of dice notation, made from the tokens that other readers have left unread."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from sunderkit.dice.expression import Dice, Expression, check_value
from sunderkit.errors import InvalidInputError
from sunderkit.lexicon import DAMAGE_WORDS, FILLER
from sunderkit.scanner import DICE, DICE_MODIFIER, ReadAs, Scan, Token, span_of
from sunderkit.text import quote

# Every word that may stand in dice notation without being a damage type or a weapon.
NOTATION = FILLER | {"plus", "and", "minus"}

_DICE = re.compile(DICE)
_MODIFIER = re.compile(DICE_MODIFIER)
_SIGNS = {"plus": "+", "and": "+", "minus": "-", "×": "*", ";": ","} | {
    sign: sign for sign in "+-*/(),"
}

# A skipped word that still ends the damage before it, as "damage" does in "8 damage + 4 fire".
Closer = Literal["", "attack word", "damage"]


class Symbol(NamedTuple):
    """One step of dice notation: a value, a sign, or a word for a damage type."""

    kind: str  # "value", "word", "label", "end", or the sign itself.
    text: str
    start: int
    end: int
    value: Expression = Expression()
    closer: Closer = ""  # Any such word between this symbol and the one before.
    is_weapon: bool = False  # It is a weapon's name, which stands for the weapon's damage type.


def symbols_of(scan: Scan, weapon: Token | None = None) -> list[Symbol]:
    """The symbols of a scan's unread tokens, without filler. The last has the kind "end".

    `weapon` is the first token of a weapon's name, if that name gives its type to the dice before.
    """
    symbols: list[Symbol] = []
    closer: Closer = ""
    tokens = iter(scan.tokens)
    for token in tokens:
        role = scan.role(token)
        if token is weapon:
            symbol = Symbol("word", token.text, token.start, token.end, is_weapon=True)
        elif role is None and token.text == "[":
            symbol = _read_label(token, (each for each in tokens if not scan.role(each)))
        elif role is None and token.text not in FILLER:
            symbol = _read_symbol(token)
        else:
            if role is None and token.text in DAMAGE_WORDS:
                closer = "damage"
            elif _closes_damage(role, symbols):
                closer = closer or "attack word"
            continue
        symbols.append(symbol._replace(closer=closer))
        closer = ""
    _, end = span_of(scan.tokens)
    return [*symbols, Symbol("end", "", end, end, closer=closer)]


def _closes_damage(role: ReadAs | None, earlier: list[Symbol]) -> bool:
    """Whether a token that was read in this role ends the damage before it."""
    is_rest_of_weapon = role is ReadAs.NAME and earlier and earlier[-1].is_weapon
    return role in (ReadAs.WORD, ReadAs.NAME, ReadAs.SET_ASIDE) and not is_rest_of_weapon


def _read_label(opening: Token, later: Iterator[Token]) -> Symbol:
    """Read on to the end of a damage type in square brackets, as in "2d6[fire]"."""
    words: list[str] = []
    for token in later:
        if token.text == "]":
            return Symbol("label", " ".join(words), opening.start, token.end)
        if token.text not in FILLER:
            words.append(token.text)
    raise _meaningless(opening)


def _read_symbol(token: Token) -> Symbol:
    text, span = token.text, (token.start, token.end)
    if dice := _DICE.fullmatch(text):
        return Symbol("value", text, *span, Expression((_read_dice(dice),)))
    if token.kind == "number":
        if "." in text:
            raise InvalidInputError(f"{text} is not a whole number. For a half, write /2.")
        check_value(int(text))
        return Symbol("value", text, *span, Expression(constant=int(text)))
    if text in _SIGNS:
        return Symbol(_SIGNS[text], text, *span)
    if token.kind == "mark":
        raise _meaningless(token)
    if text == "x":
        raise InvalidInputError(
            'Multiply with * and brackets, as in (2d6+3)*2, or put "2x" first for two swings.',
            span=span,
        )
    return Symbol("word", text, *span)


def _meaningless(mark: Token) -> InvalidInputError:
    return InvalidInputError(
        f"{quote(mark.text)} has no meaning there. Dice look like 2d6+3.",
        span=(mark.start, mark.end),
    )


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
