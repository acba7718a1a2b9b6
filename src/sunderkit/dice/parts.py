"""Which terms of a sum each damage type covers.

A type is written after its terms, and may cover several: in "1d8+4 + 2d6 fire", the fire covers
the 2d6 alone. A *part* is the terms of one type, and a *bare* term has no type written after it.
"""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from sunderkit.dice.expression import Expression, Scaled
from sunderkit.dice.symbols import Closer, Symbol
from sunderkit.errors import InvalidInputError, Offer

PHYSICAL = ("slashing", "piercing", "bludgeoning")


class Term(NamedTuple):
    """One term of a sum, with what was written around it that may decide its damage type."""

    value: Expression  # With its sign.
    start: int
    end: int  # Where it ends in the text, not counting any type after it.
    type: str = ""
    typed_by: Literal["", "word", "label", "brackets"] = ""
    by_weapon: bool = False  # The word that gives its type is a weapon's name.
    join: Symbol | None = None  # What stands between it and the term before.
    closer: Closer = ""  # Any word after it that ends its part, such as "damage".
    has_modifier: bool = False  # It is in brackets, with dice and a number.
    is_average: bool = False  # It is a stat block's "10 (2d6 + 3)".

    @property
    def has_dice(self) -> bool:
        return bool(self.value.terms)

    def follows(self, *joins: str) -> bool:
        """Whether the text that joins this term to the one before is one of these."""
        return self.join is not None and self.join.text in joins


def parts_of(terms: Sequence[Term], riders: Collection[str]) -> dict[str, Expression]:
    """Give every term a damage type, and total each type.

    `riders` are types that are known to be extra damage. Where it is unclear how many terms such
    a type covers, it covers as few as it can. For any other type, the doubt is refused.
    """
    if len(terms) == 1:
        return {terms[0].type: terms[0].value}
    types: list[str] = []
    typed_at = [index for index, term in enumerate(terms) if term.typed_by]
    for left, right in pairwise([-1, *typed_at, len(terms)]):
        before = terms[left] if left >= 0 else None
        run = terms[left + 1 : right]
        if right < len(terms):
            types += [*_types_leading_up_to(before, run, terms[right], riders), terms[right].type]
        elif run:
            types += [_type_of_leftovers(before, run)] * len(run)
    # A term that is still untyped belongs to the weapon, so it takes the next physical type.
    weapon = ""
    for index in reversed(range(len(types))):
        weapon = types[index] if types[index] in PHYSICAL else weapon
        types[index] = types[index] or weapon
    _check_joins(terms, types)

    parts: dict[str, Expression] = {}
    for term, type_ in zip(terms, types, strict=True):
        parts[type_] = parts.get(type_, Expression()) + term.value
    return parts


def _types_leading_up_to(
    before: Term | None, run: Sequence[Term], typed: Term, riders: Collection[str]
) -> list[str]:
    """The type of each bare term in `run`, which lies between two terms that have types.

    `before` is the first of those, or None at the start of the sum, and `typed` is the second.
    """
    if not run:
        return []
    if before and (before.type == typed.type or before.typed_by == typed.typed_by == "label"):
        return [before.type] * len(run)
    if before and {before.typed_by, typed.typed_by} == {"word", "label"}:
        raise InvalidInputError(
            f"A term could be {before.type} or {typed.type}. "
            "Write the types all as words or all in square brackets.",
            span=(run[0].start, run[-1].end),
        )
    if typed.type in PHYSICAL:
        return [typed.type] * len(run)
    start = len(run)
    if typed.typed_by != "brackets":
        start = _start_of_part(before, [*run, typed], is_rider=typed.type in riders)
    earlier = [_type_of_leftovers(before, run[:start])] * start if start else []
    return earlier + [typed.type] * (len(run) - start)


def _start_of_part(before: Term | None, terms: Sequence[Term], *, is_rider: bool) -> int:
    """The index of the first term that the last term's type covers. Refuses if that is unclear."""
    joins = range(len(terms) - 1, 0, -1)
    earlier = [before] if before else []
    closed = next((at for at in joins if _begins_new_part([*earlier, *terms[:at]], terms[at])), 0)
    unclear = next((at for at in joins if not _is_modifier(terms[at - 1], terms[at])), 0)
    if unclear <= closed or (is_rider and not terms[unclear].follows("-", "minus")):
        return max(closed, unclear)
    first, second = _total(terms[closed:unclear]), _total(terms[unclear:])
    rider = -terms[unclear].value + _total(terms[unclear + 1 :])
    type_ = terms[-1].type
    raise InvalidInputError(
        f"It is not clear whether {first} is {type_} damage too.",
        span=(terms[closed].start, terms[-1].end),
        offers=[
            Offer(f"({first}{second.signed})", "if it is"),
            Offer(f"{first} damage + {rider if terms[unclear].follows('-') else second}", "if not"),
        ],
    )


def _is_modifier(previous: Term, term: Term) -> bool:
    """Whether the term is a number that modifies the dice before it, as the 3 of "2d6+3" does."""
    is_bare_dice = previous.has_dice and not previous.has_modifier and not previous.closer
    return is_bare_dice and not term.has_dice and term.follows("+", "-", "minus")


def _begins_new_part(earlier: Sequence[Term], term: Term) -> bool:
    """Whether a new part surely begins at the term."""
    if term.follows("-", "minus"):
        return False
    previous = earlier[-1]
    has_modifier = previous.has_modifier or (
        not previous.has_dice and any(each.has_dice for each in earlier)
    )
    return bool(previous.closer) or (term.has_dice and (has_modifier or not term.follows("+")))


def _type_of_leftovers(before: Term | None, run: Sequence[Term]) -> str:
    """The type of a `run` of bare terms that no later type covers, given the typed term before."""
    if before is None or not before.type or before.type in PHYSICAL:
        return before.type if before else ""
    if run[-1].closer == "damage":
        return ""
    if before.typed_by != "label" and any(term.has_dice for term in run):
        total = _total(run)
        raise InvalidInputError(
            f"It is not clear whether {total} is {before.type} damage too.",
            span=(run[0].start, run[-1].end),
            offers=[
                Offer(f"({total}) {before.type}", "if it is"),
                Offer(f"{total} damage", "if not"),
            ],
        )
    return before.type


def _check_joins(terms: Sequence[Term], types: Sequence[str]) -> None:
    """Refuse a dash, a comma or an "and" between terms that may not mean plus or minus."""
    for index, term in enumerate(terms):
        if not index or term.join is None:
            continue
        span = term.join.start, term.join.end
        if term.follows("-") and types[index] not in types[:index]:
            raise InvalidInputError(
                "One damage type cannot be taken from another.",
                span=span,
                offers=[Offer(" + ", "to add them")],
            )
        if _may_be_the_result(terms[:index], term):
            raise InvalidInputError(
                f"The {-term.value} may be taken off, or be what the dice came to.",
                span=(terms[0].start, term.end),
                offers=[
                    Offer(str(_total(terms[: index + 1])), "to take it off"),
                    Offer(str(-term.value), "for the total"),
                ],
            )
        is_weapons_own = term.has_dice and types[index] in PHYSICAL and not terms[index - 1].type
        is_repeated = {*types[:index]} & {*types[index:]}
        if term.follows("and", ",", ";", "") and is_repeated and not is_weapons_own:
            raise InvalidInputError(
                "This may be one hit or two. For two, give each on its own.",
                span=span,
                offers=[Offer(" + ", "for one")],
            )


def _may_be_the_result(earlier: Sequence[Term], term: Term) -> bool:
    """Whether the term may be what the roll came to, as the 11 of "2d6+3 - 11" may."""
    is_apart = term.join and earlier[-1].end < term.join.start and term.join.end < term.start
    if not is_apart or not term.follows("-") or term.has_dice or earlier[-1].has_dice:
        return False
    roll = _total(earlier)
    least, most = roll.bounds()
    return bool(roll.terms) and least <= -term.value.constant <= most


def _total(terms: Sequence[Term]) -> Expression:
    return sum((term.value for term in terms), Expression())


def written_part(dice: Expression, type_: str) -> str:
    """Dice and their type as text, with brackets where the type would not cover them all."""
    needs_brackets = len(dice.terms) > 1 or (
        dice.constant and any(map(_group_has_modifier, dice.groups))
    )
    if type_ and type_ not in PHYSICAL and needs_brackets:
        return f"({dice}) {type_}"
    return f"{dice} {type_ or 'damage'}"


def has_modifier(dice: Expression) -> bool:
    """Whether the expression has both dice and a plain number, as 2d6+3 does."""
    return bool(dice.terms) and (bool(dice.constant) or any(map(_group_has_modifier, dice.groups)))


def _group_has_modifier(group: Scaled) -> bool:
    return has_modifier(group.inner)
