"""An attack, and the swing that its rule is worked out on."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from sunderkit import limits
from sunderkit.dice import ZERO, Amount, Expression
from sunderkit.dice.amount import Branch
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.model.target import Target
from sunderkit.text import quote, whole

T = TypeVar("T", bound=Target)


class Swing(ABC):
    """Gives a rule its dice and takes down its working.

    A rolled swing hands the rule one total for each roll, and the odds hand it all of them,
    so a rule is written once and the two cannot drift apart.
    """

    def __init__(self) -> None:
        self.steps: list[str] = []  # Arithmetic, which only a rolled swing has a use for.
        self.notes: list[str] = []
        self.rulings: list[str] = []
        self.landed = True

    @abstractmethod
    def roll(self, dice: Expression, label: str = "") -> Amount:
        """Roll dice. Separate rolls in one swing need separate labels."""

    def miss(self, why: str) -> Amount:
        self.steps.append(why)
        self.landed = False
        return ZERO

    def naturals(self, d20: Amount, *, usual: Branch, twenty: Branch) -> Amount:
        """A natural 1 fails, and a natural 20 goes its own way."""
        return d20.split(
            2,
            below=lambda _: self.miss("A natural 1 fails"),
            reached=lambda higher: higher.split(20, below=usual, reached=twenty),
        )

    def halve(self, amount: Amount, why: str) -> Amount:
        half = amount // 2
        self.steps.append(f"{amount} halved ({why}) = {half}")
        return half

    def double(self, amount: Amount, why: str) -> Amount:
        twice = amount * 2
        self.steps.append(f"{amount} doubled ({why}) = {twice}")
        return twice


@dataclass(frozen=True, kw_only=True)
class Attack(ABC, Generic[T]):
    """What one attacker does in a round. Each game adds its own dice and qualities.

    Scenes store these fields as they are, so renaming one needs a migration.
    """

    rules: ClassVar[str]

    times: int = 1

    def __post_init__(self) -> None:
        whole(self.times, "The number of swings in a round", 1, limits.SWINGS)

    @abstractmethod
    def points(self, target: T, swing: Swing) -> Amount:
        """The game's rule: the points that one swing takes."""

    @property
    @abstractmethod
    def reading(self) -> str:
        """One swing, as it was understood."""

    @abstractmethod
    def called_out(self, typed: Self, targets: Sequence[T]) -> Self:
        """What was typed for this attacker, with their weapon unless it names another."""

    def given(self) -> dict[str, Any]:
        """The fields that were given a value, which are the words that were typed."""
        values = ((each, getattr(self, each.name)) for each in fields(self))
        return {each.name: value for each, value in values if value != each.default}

    @abstractmethod
    def remedy(self, target: T) -> str:
        """Why this cannot harm the target, and what would."""

    def is_resisted_by(self, target: T) -> bool:
        """Whether it is wholly of types that the target resists."""
        return False

    def advice(self, target: T) -> tuple[str, ...]:
        """What the game says about using this here, which changes no figure."""
        return ()

    def breach(self, target: T) -> str:
        """What breaking the target with this attack does."""
        return target.when_broken

    def __str__(self) -> str:
        return f"{self.times}x {self.reading}" if self.times > 1 else self.reading


AnyAttack = Attack[Any]


def each_swing(
    target: Target, attacks: Iterable[AnyAttack], *, may_be_none: bool = False
) -> tuple[AnyAttack, ...]:
    """The attacks one swing at a time, once they are known to belong to the target's game."""
    if not isinstance(target, Target):
        raise InvalidInputError(f"{quote(target)} is not a target. Read it with game.target().")
    if isinstance(attacks, str) or not isinstance(attacks, Iterable):
        raise InvalidInputError("Give the attacks as a list.")
    swings: list[AnyAttack] = []
    for attack in attacks:
        if not isinstance(attack, Attack):
            raise InvalidInputError(
                f"{quote(attack)} is not an attack. Read it with game.attack()."
            )
        if attack.rules != target.rules:
            raise InvalidInputError(
                f"{quote(attack)} is an attack of {attack.rules}, and {quote(target.name)} an "
                f"object of {target.rules}. Read both with one game."
            )
        swings += [replace(attack, times=1) if attack.times > 1 else attack] * attack.times
    if not swings and not may_be_none:
        raise InvalidInputError("There is no attack. Give at least one.")
    return tuple(swings)


def one_round(target: Target, attacks: Iterable[AnyAttack]) -> tuple[AnyAttack, ...]:
    swings = each_swing(target, attacks)
    if len(swings) > limits.SWINGS:
        raise LimitError(f"That is {len(swings)} swings a round; the limit is {limits.SWINGS}.")
    return swings
