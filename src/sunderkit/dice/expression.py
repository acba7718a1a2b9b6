"""What a line of dice notation means: dice, scaled groups and a constant, added up."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.text import whole

Sign = Literal[1, -1]
Step = tuple[Literal["*", "/"], int]


@dataclass(frozen=True)
class Dice:
    """Some dice with the same number of sides, such as 4d6kh3.

    Each die is rerolled first, then raised to the minimum, and then exploded or kept.

    Args:
        count: How many dice are rolled.
        sides: How many sides each has.
        reroll: The lowest and the highest face that is rerolled.
        reroll_once: Whether the second roll stands, whatever it shows.
        minimum: The least that a die counts for.
        explode: Whether a die that shows its highest face is rolled again and added.
        keep: How many of the dice count, or None for all of them.
        keep_lowest: Whether the lowest dice are kept, not the highest.
        sign: -1 if the total is subtracted.

    Raises:
        InvalidInputError: If a number is out of range, or the modifiers cannot go together.
    """

    count: int
    sides: int
    reroll: tuple[int, int] | None = None
    reroll_once: bool = False
    minimum: int = 1
    explode: bool = False
    keep: int | None = None
    keep_lowest: bool = False
    sign: Sign = 1

    def __post_init__(self) -> None:
        whole(self.count, "The number of dice", 1, limits.DICE)
        whole(self.sides, "A die's sides", 1, limits.SIDES)
        whole(self.minimum, f"The minimum on a d{self.sides}", 1, self.sides)
        if self.keep is not None:
            whole(self.keep, "The number of dice kept", 1, self.count)
            if self.explode:
                raise InvalidInputError("Dice cannot both explode and be kept or dropped.")
        if self.reroll:
            for face in self.reroll:
                whole(face, f"A rerolled face of a d{self.sides}", 1, self.sides)
            if self.reroll == (1, self.sides) and not self.reroll_once:
                raise InvalidInputError("rr would reroll every face for ever. Leave one clear.")

    @property
    def kept(self) -> int:
        """How many of the dice count towards the total."""
        return self.keep or self.count

    def bounds(self, *, tail: bool = True) -> tuple[int, int]:
        """The least and greatest total. With `tail=False`, as if no die exploded."""
        low, high = 1, self.sides
        if self.reroll and not self.reroll_once:
            first, last = self.reroll
            low = last + 1 if first == 1 else low
            high = first - 1 if last == self.sides else high
        ends = [max(face, self.minimum) for face in (low, high)]
        if self.explode and tail:
            ends = [end * (limits.EXPLOSIONS + 1) if end == self.sides else end for end in ends]
        least, most = sorted(self.sign * self.kept * end for end in ends)
        return least, most

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides}"
        if self.reroll:
            low, high = self.reroll
            faces = low if low == high else f"<={high}" if low == 1 else f">={low}"
            text += f"{'ro' if self.reroll_once else 'rr'}{faces}"
        if self.minimum > 1:
            text += f"min{self.minimum}"
        if self.keep:
            text += f"{'kl' if self.keep_lowest else 'kh'}{self.keep}"
        return text + "!" * self.explode


@dataclass(frozen=True)
class Scaled:
    """A bracketed expression, multiplied and divided (rounding down) in order."""

    inner: Expression
    steps: tuple[Step, ...]
    sign: Sign = 1

    def __post_init__(self) -> None:
        for operator, number in self.steps:
            check_value(number)
            if (operator, number) == ("/", 0):
                raise InvalidInputError("Nothing can be divided by zero.")

    def scale(self, total: int) -> int:
        """Apply the steps and the sign to a total, or to a numpy array of totals."""
        for operator, number in self.steps:
            total = total * number if operator == "*" else total // number
        return total * self.sign

    def bounds(self, *, tail: bool = True) -> tuple[int, int]:
        """The least and greatest total. With `tail=False`, as if no die exploded."""
        least, most = sorted(map(self.scale, self.inner.bounds(tail=tail)))
        return least, most

    def written(self, inner: str) -> str:
        """The group in brackets with its steps, given the text for what is inside."""
        return f"({inner})" + "".join(f"{operator}{number}" for operator, number in self.steps)

    def __str__(self) -> str:
        return self.written(str(self.inner))


@dataclass(frozen=True)
class Expression:
    """A sum of dice, scaled groups and a constant. `parse` makes one from text.

    Args:
        dice: The plain dice in the sum.
        groups: The parts that are multiplied or divided, such as (2d6+3)*2.
        constant: The sum of the plain numbers.
    """

    dice: tuple[Dice, ...] = ()
    groups: tuple[Scaled, ...] = ()
    constant: int = 0

    @property
    def terms(self) -> tuple[Dice | Scaled, ...]:
        """The parts of the sum that are rolled. A plain number has none."""
        return self.dice + self.groups

    def all_dice(self) -> Iterator[Dice]:
        """Each set of dice, including those inside brackets."""
        yield from self.dice
        for group in self.groups:
            yield from group.inner.all_dice()

    def bounds(self, *, tail: bool = True) -> tuple[int, int]:
        """The least and greatest total. With `tail=False`, as if no die exploded."""
        ends = [term.bounds(tail=tail) for term in self.terms]
        return (
            sum(least for least, _ in ends) + self.constant,
            sum(most for _, most in ends) + self.constant,
        )

    def __add__(self, other: Expression) -> Expression:
        return Expression(
            self.dice + other.dice, self.groups + other.groups, self.constant + other.constant
        )

    def __neg__(self) -> Expression:
        return Expression(
            tuple(replace(dice, sign=1 if dice.sign < 0 else -1) for dice in self.dice),
            tuple(replace(group, sign=1 if group.sign < 0 else -1) for group in self.groups),
            -self.constant,
        )

    def scaled(self, step: Step) -> Expression:
        """The expression multiplied or divided by a number, with no more brackets than it needs."""
        if not self.terms:
            return Expression(constant=Scaled(self, (step,)).scale(self.constant))
        if len(self.groups) == 1 and self == Expression(groups=self.groups):
            group = self.groups[0]
            if group.sign > 0:
                return Expression(groups=(replace(group, steps=(*group.steps, step)),))
        return Expression(groups=(Scaled(self, (step,)),))

    def with_dice_twice(self) -> Expression:
        """The expression with every die rolled twice and its constants unchanged."""
        groups = (replace(group, inner=group.inner.with_dice_twice()) for group in self.groups)
        return Expression(self.dice * 2, tuple(groups), self.constant)

    def written(self, terms: list[str], gap: str = "") -> str:
        """The sum, given the text for each of its terms."""
        signed = [(term.sign, text) for term, text in zip(self.terms, terms, strict=True)]
        if self.constant or not signed:
            signed.append((-1 if self.constant < 0 else 1, str(abs(self.constant))))
        (sign, first), *rest = signed
        if sign < 0:
            # A bare minus would bind before the group's division, and round the other way.
            first = f"-({first})" if self.groups and not self.dice else f"-{first}"
        return first + "".join(f"{gap}{'-' if sign < 0 else '+'}{gap}{text}" for sign, text in rest)

    @property
    def signed(self) -> str:
        """As a bonus is written, with its sign."""
        return str(self) if str(self).startswith("-") else f"+{self}"

    def __str__(self) -> str:
        return self.written([str(term) for term in self.terms])


D20 = Expression((Dice(1, 20),))
D100 = Expression((Dice(1, 100),))


def check_value(*values: int) -> None:
    """Refuse any value that is past the limit on numbers."""
    if any(abs(value) > limits.VALUE for value in values):
        raise LimitError(f"A value could pass the limit of ±{limits.VALUE:,}. Use smaller numbers.")


def check_limits(*expressions: Expression) -> None:
    """Check that the expressions of one attack are small enough to work with.

    Args:
        *expressions: The dice of each damage type. The limits apply to all of them together.

    Raises:
        LimitError: If they have too many dice, or could roll too large a value.
    """
    every = [dice for expression in expressions for dice in expression.all_dice()]
    for which, count, most in (
        ("dice", sum(dice.count for dice in every), limits.DICE),
        ("dice to keep or drop", sum(d.count for d in every if d.keep), limits.POOLED_DICE),
        ("exploding dice", sum(d.count for d in every if d.explode), limits.EXPLODING_DICE),
    ):
        if count > most:
            raise LimitError(f"That is {count} {which}; the limit in one attack is {most}.")
    widest = limits.DICE * limits.SIDES + sum(abs(each.constant) for each in expressions)
    if widest <= limits.VALUE and not any(each.groups for each in expressions):
        return  # With nothing multiplied, even the most and largest dice stay within the limit.
    for expression in expressions:
        _check_values(expression)
    if len(expressions) > 1:
        check_value(*sum(expressions, Expression()).bounds(tail=False))


def _check_values(expression: Expression) -> None:
    """Refuse an expression that could pass the limit at any step of working it out."""
    for group in expression.groups:
        _check_values(group.inner)
        ends = group.inner.bounds(tail=False)
        for step in group.steps:
            one_step = Scaled(group.inner, (step,))
            ends = one_step.scale(ends[0]), one_step.scale(ends[1])
            check_value(*ends)
    check_value(*expression.bounds(tail=False))
