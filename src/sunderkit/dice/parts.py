"""Which terms of a sum each damage type covers."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from sunderkit.dice.expression import Expression, Scaled
from sunderkit.dice.tokens import Closer, Token
from sunderkit.errors import InvalidInputError, Offer

PHYSICAL = ("slashing", "piercing", "bludgeoning")


class Term(NamedTuple):
    value: Expression  # With its sign.
    start: int
    end: int  # Before any type.
    type: str = ""
    typed_by: Literal["", "word", "label", "brackets"] = ""
    join: Token | None = None  # What stands between it and the term before.
    closer: Closer = ""
    has_modifier: bool = False  # It is in brackets, with dice and a number.
    is_average: bool = False  # It is a stat block's "10 (2d6 + 3)".

    @property
    def has_dice(self) -> bool:
        return bool(self.value.terms)

    def follows(self, *joins: str) -> bool:
        return self.join is not None and self.join.text in joins


def parts_of(terms: Sequence[Term], riders: Collection[str]) -> dict[str, Expression]:
    """Each type's total. Where a part could begin at two places, one of the `riders` is short."""
    if len(terms) == 1:
        return {terms[0].type: terms[0].value}
    types: list[str] = []
    marks = [index for index, term in enumerate(terms) if term.typed_by]
    for left, right in pairwise([-1, *marks, len(terms)]):
        before = terms[left] if left >= 0 else None
        run = terms[left + 1 : right]
        if right < len(terms):
            types += [*_before_a_type(before, run, terms[right], riders), terms[right].type]
        elif run:
            types += [_left_over(before, run)] * len(run)
    weapon = ""
    for index in reversed(range(len(types))):
        weapon = types[index] if types[index] in PHYSICAL else weapon
        types[index] = types[index] or weapon
    _check_joins(terms, types)

    parts: dict[str, Expression] = {}
    for term, type_ in zip(terms, types, strict=True):
        parts[type_] = parts.get(type_, Expression()) + term.value
    return parts


def _before_a_type(
    before: Term | None, run: Sequence[Term], typed: Term, riders: Collection[str]
) -> list[str]:
    """The types of the bare terms that lead up to a typed one."""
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
    earlier = [_left_over(before, run[:start])] * start if start else []
    return earlier + [typed.type] * (len(run) - start)


def _start_of_part(before: Term | None, terms: Sequence[Term], *, is_rider: bool) -> int:
    """Where the part begins that the last term's type covers."""
    joins = range(len(terms) - 1, 0, -1)
    earlier = [before] if before else []
    closed = next((at for at in joins if _is_closed([*earlier, *terms[:at]], terms[at])), 0)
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
    is_bare_dice = previous.has_dice and not previous.has_modifier and not previous.closer
    return is_bare_dice and not term.has_dice and term.follows("+", "-", "minus")


def _is_closed(earlier: Sequence[Term], term: Term) -> bool:
    """Whether a new part surely begins at the term."""
    if term.follows("-", "minus"):
        return False
    previous = earlier[-1]
    has_modifier = previous.has_modifier or (
        not previous.has_dice and any(each.has_dice for each in earlier)
    )
    return bool(previous.closer) or (term.has_dice and (has_modifier or not term.follows("+")))


def _left_over(before: Term | None, run: Sequence[Term]) -> str:
    """The type of bare terms that no later type covers."""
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
    """Refuse a join that may be no arithmetic at all."""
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
    """As in "2d6+3 - 11": a roll with its modifier, a pause, and a total that it could come to."""
    is_apart = term.join and earlier[-1].end < term.join.start and term.join.end < term.start
    if not is_apart or not term.follows("-") or term.has_dice or earlier[-1].has_dice:
        return False
    roll = _total(earlier)
    least, most = roll.bounds()
    return bool(roll.terms) and least <= -term.value.constant <= most


def _total(terms: Sequence[Term]) -> Expression:
    return sum((term.value for term in terms), Expression())


def written_part(dice: Expression, type_: str) -> str:
    """Text that reads back as that one part."""
    needs_brackets = len(dice.terms) > 1 or (dice.constant and any(map(_has_modifier, dice.groups)))
    if type_ and type_ not in PHYSICAL and needs_brackets:
        return f"({dice}) {type_}"
    return f"{dice} {type_ or 'damage'}"


def has_modifier(dice: Expression) -> bool:
    return bool(dice.terms) and (bool(dice.constant) or any(map(_has_modifier, dice.groups)))


def _has_modifier(group: Scaled) -> bool:
    return has_modifier(group.inner)
