"""Notation that is sound arithmetic, but that a player is as likely to mean otherwise."""

import re
from collections.abc import Sequence

from sunderkit.dice.parts import Term
from sunderkit.dice.symbols import Symbol
from sunderkit.errors import InvalidInputError, Offer
from sunderkit.scanner import Scan, span_of

_SLASHED_NUMBERS = re.compile(r" *([0-9]+(?: ?/ ?[0-9]+)+)((?: [a-z]+)*)[ ,]*", re.IGNORECASE)
_CRITICAL_RANGE = re.compile(r" ?/ ?(1[5-9]-20)\b")


def list_or_division(scan: Scan, symbols: Sequence[Symbol]) -> InvalidInputError | None:
    """The question for a slash between bare numbers: "12/9/14" may be three hits."""
    for at, symbol in enumerate(symbols):
        if _is_number(symbol) and not _is_operand(symbols[:at]) and _lists_more(symbols[at + 1 :]):
            return _ask_about_slash(scan, symbol)
    return None


def _is_number(symbol: Symbol) -> bool:
    return symbol.kind == "value" and not symbol.value.terms


def _is_operand(earlier: Sequence[Symbol]) -> bool:
    """Whether the next number multiplies or divides something, as the 3 of "2d6*3/2" does."""
    return bool(earlier) and earlier[-1].kind in ("*", "/")


def _lists_more(later: Sequence[Symbol]) -> bool:
    """Whether a slash and another value follow. "14 fire/2" halves, but "14 fire/9 fire" lists."""
    kinds = [symbol.kind for symbol in later[:4]]
    if kinds[:2] == ["/", "value"]:
        return True
    return kinds == ["word", "/", "value", "word"]


def _ask_about_slash(scan: Scan, first: Symbol) -> InvalidInputError:
    """The refusal for a slash after the number `first`, with an offer for each reading."""
    text = scan.text
    span, division, offers = (first.start, first.end), f"({first.text})", []
    if critical_range := _CRITICAL_RANGE.match(text, first.end):
        return InvalidInputError(
            f"{critical_range[1]} looks like a critical range, and a slash would divide. "
            "Leave it out.",
            span=span,
            former_reading=division,
        )
    # Separate hits are offered only where nothing but words follows, which each hit then repeats.
    if listed := _SLASHED_NUMBERS.fullmatch(text, *span_of(scan.tokens)):
        hits = (f"{number.strip()}{listed[2]}" for number in listed[1].split("/"))
        offers.append(Offer(" then ".join(hits), "for separate hits"))
        span = first.start, listed.end(2)
        division += text[first.end : listed.end(2)]
    return InvalidInputError(
        "A slash between numbers may list several hits, or divide.",
        span=span,
        offers=[*offers, Offer(division, "to divide")],
        former_reading=division,
    )


def bonus_or_damage(text: str, terms: Sequence[Term]) -> InvalidInputError | None:
    """The question for a signed number set apart after a whole roll, as in "1d8+4 +7"."""
    if len(terms) < 3 or _is_check(text, terms):
        return None
    *earlier, modifier, last = terms
    if not any(term.has_dice for term in earlier) or modifier.has_dice:
        return None
    # In "1d8 +4 +7" every term is written that way, so the last is not set apart.
    if not _stands_as_bonus(text, last) or _stands_as_bonus(text, modifier):
        return None
    if last.closer == "damage" or (last.type and not last.by_weapon):
        return None
    number = text[last.start : last.end]
    return InvalidInputError(
        f"+{number} could be to hit, or damage.",
        span=(last.start - 1, last.end),
        offers=[
            Offer(f"+ {number}", "for more damage"),
            Offer(f"+{number} to hit", "for the attack roll"),
            Offer("", "for the damage alone"),
        ],
        former_reading=f"+ {number}",
    )


def _is_check(text: str, terms: Sequence[Term]) -> bool:
    """Whether the sum is a d20 roll or begins with a sign, where every number is a bonus."""
    has_d20 = any(dice.sides == 20 for term in terms for dice in term.value.all_dice())
    return has_d20 or text[terms[0].start] in "+-"


def _stands_as_bonus(text: str, term: Term) -> bool:
    """Whether the term is written like the " +7" of "1d8+4 +7": a space, a plus and a number."""
    return text[: term.start].endswith(" +") and text[term.start : term.end].isdecimal()
