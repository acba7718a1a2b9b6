"""An attack made of typed damage."""

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from sunderkit import limits
from sunderkit.damage.target import DamageTarget
from sunderkit.dice import D100, ZERO, Amount, Expression, check_limits, parse_typed
from sunderkit.errors import InvalidInputError
from sunderkit.model.attack import Attack, Swing
from sunderkit.model.strike import Throw, strike
from sunderkit.model.ways import read_percent
from sunderkit.reading.clauses import Clause
from sunderkit.reading.modifiers import Modifier
from sunderkit.text import listing, quote, whole

D = TypeVar("D", bound=DamageTarget)

HIT_CHANCE = Clause("hit_chance", r"([0-9.]+) ?% (?:chance )?to hit", read_percent)
HIT_CHANCE_MODIFIER = Modifier("Chance to hit", "{}% to hit", "otherwise swings hit", example="60")


@dataclass(frozen=True)
class Part:
    """All of an attack's damage of one type. Untyped damage has the type ""."""

    type: str
    dice: Expression

    def __str__(self) -> str:
        return f"{self.dice} {self.type or 'damage'}"


def read_parts(text: str, read_type: Callable[[list[str]], str]) -> tuple[Part, ...]:
    return tuple(Part(type_, dice) for type_, dice in parse_typed(text, read_type).items())


def total(amounts: Iterable[Amount]) -> Amount:
    start: Amount = ZERO
    return sum(amounts, start)


def add_up(amounts: Sequence[Amount], swing: Swing) -> Amount:
    """Their total, with a line of working if there is any adding to do."""
    result = total(amounts)
    if len(amounts) > 1:
        swing.steps.append(f"{' + '.join(map(str, amounts))} = {result}")
    return result


def written(damage: dict[str, Amount]) -> str:
    """Rolled damage by type, such as "7 slashing + 4 fire"."""
    return " + ".join(f"{amount} {type_}".rstrip() for type_, amount in damage.items())


@dataclass(frozen=True, kw_only=True)
class DamageAttack(Attack[D]):
    parts: tuple[Part, ...]
    hit_chance: int | None = None  # In percent.

    def __post_init__(self) -> None:
        super().__post_init__()
        whole(len(self.parts), "The number of damage types", 1)
        if len({part.type for part in self.parts}) < len(self.parts):
            raise InvalidInputError("Each damage type must be one part.")
        check_limits(*(part.dice for part in self.parts))

    @abstractmethod
    def reduce(self, damage: dict[str, Amount], target: D, swing: Swing) -> Amount:
        """The points that get through, given the total of each type that can harm the target."""

    @abstractmethod
    def obstacle(self, target: D) -> tuple[str, str]:
        """The figure that stops small hits ("Soak 5"), and a sentence on getting round it."""

    @property
    def qualities(self) -> tuple[str, ...]:
        """The attack's words, as they would be typed."""
        return ()

    def plain_type(self, type_: str) -> str:
        """The type that traits go by."""
        return type_

    @property
    def best_parts(self) -> tuple[Part, ...]:
        """The dice of its best kind of hit."""
        return self.parts

    def sure_to_hit(self) -> Self:
        return replace(self, hit_chance=None)

    @property
    def reading(self) -> str:
        chance = [] if self.hit_chance is None else [f"{self.hit_chance}% to hit"]
        return ", ".join([" + ".join(map(str, self.parts)), *chance, *self.qualities])

    def points(self, target: D, swing: Swing) -> Amount:
        if self.hit_chance is None:
            return self.damage(self.parts, target, swing)
        return swing.roll(D100, "to hit").split(
            self.hit_chance + 1,
            below=lambda _: self.damage(self.parts, target, swing),
            reached=lambda rolled: swing.miss(f"{rolled} is over {self.hit_chance}%: a miss"),
        )

    def damage(self, parts: Iterable[Part], target: D, swing: Swing) -> Amount:
        damage = {}
        for part in parts:
            amount = swing.roll(part.dice, part.type or "damage")
            if self.plain_type(part.type) in target.traits.immune:
                swing.steps.append(f"{amount} {part.type}, immune = 0")
                continue
            if amount.can(lambda rolled: rolled < 0):
                swing.steps.append(f"{amount} {part.type or 'damage'} counts as 0")
                amount = amount.at_least_zero()
            damage[part.type] = amount
        return self.reduce(damage, target, swing) if damage else ZERO

    def is_resisted_by(self, target: D) -> bool:
        shrugged_off = target.traits.resistant + target.traits.immune
        return all(self.plain_type(part.type) in shrugged_off for part in self.parts)

    def called_out(self, typed: Self, targets: Sequence[D]) -> Self:
        parts, types = typed.parts, [part.type for part in self.parts]
        if not parts[0].type:
            if len(types) > 1:
                self._check_split(parts[0].dice.bounds(tail=False)[1], types, targets)
            parts = (Part(types[0], parts[0].dice),)
        elif types != [""] and not {part.type for part in parts} <= {*types}:
            return typed  # Another type is another weapon.
        weapon = replace(self.sure_to_hit(), times=1)
        return replace(weapon, **replace(typed, parts=parts).given())

    def _check_split(self, amount: int, types: list[str], targets: Sequence[D]) -> None:
        """One number will do for mixed damage only if every way of sharing it ends the same."""
        shares = [{type_: amount} for type_ in types]
        if amount >= len(types):
            shares += [dict.fromkeys(types, 1) | {t: amount - len(types) + 1} for t in types]
        for target in targets:
            if len({self._fixed(share).points_against(target) for share in shares}) > 1:
                example = self._fixed(dict.fromkeys(types, max(1, amount // len(types)))).reading
                raise InvalidInputError(
                    f"{listing(types).capitalize()} damage differ against {quote(target.name)}. "
                    f"Give each its total, as in {quote(example)}."
                )

    def _fixed(self, totals: dict[str, int]) -> Self:
        parts = tuple(Part(type_, Expression(constant=n)) for type_, n in totals.items())
        return replace(self.sure_to_hit(), parts=parts, times=1)

    def points_against(self, target: D) -> int:
        """The points that an attack with no dice takes."""
        return strike(target, self, target.points, Throw()).points

    def remedy(self, target: D) -> str:
        if self.hit_chance == 0:
            return "It never hits. Give it a chance above 0%."
        immune = target.traits.immune
        harmful = [part for part in self.best_parts if self.plain_type(part.type) not in immune]
        if not harmful:
            types = listing(part.type for part in self.parts)
            return f"The object is immune to {types}. Use another damage type."

        def least(type_: str) -> int:
            amounts = range(limits.VALUE + 1)
            return bisect_left(
                amounts, 1, key=lambda n: self._fixed({type_: n}).points_against(target)
            )

        needed, type_ = min((least(part.type), part.type) for part in harmful)
        figure, way_round = self.obstacle(target)
        best = sum(max(0, part.dice.bounds()[1]) for part in harmful)
        return (
            f"It deals {best:,} at most, and against {figure} it takes "
            f"{needed:,} {type_ or 'damage'} or more to do any harm. {way_round}"
        ).strip()
