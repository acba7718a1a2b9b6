"""A rolled hit, and what it does to the layer on top."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from sunderkit.dice import Amount, Expression, Known, Roll, roll
from sunderkit.errors import InvalidInputError
from sunderkit.model.attack import AnyAttack, Swing, each_swing
from sunderkit.model.building import no_carry_over
from sunderkit.model.target import Target
from sunderkit.text import whole


class Throw:
    """The dice of one swing. Each is rolled once, however many targets the swing strikes."""

    def __init__(self, rng: Random | None = None) -> None:
        if not isinstance(rng, Random | None):
            raise InvalidInputError("Dice need a random.Random, such as Random(4).")
        self._rng = rng or Random()
        self._rolls: dict[tuple[str, Expression], Roll] = {}

    def roll(self, dice: Expression, label: str) -> Roll:
        if (label, dice) not in self._rolls:
            self._rolls[label, dice] = roll(dice, self._rng)
        return self._rolls[label, dice]


class _RolledSwing(Swing):
    def __init__(self, throw: Throw) -> None:
        super().__init__()
        self.throw = throw

    def roll(self, dice: Expression, label: str = "") -> Amount:
        rolled = self.throw.roll(dice, label)
        if dice.terms:
            self.steps.append(f"{rolled.shown} = {rolled.total} {label}".rstrip())
        return Known(rolled.total)


@dataclass(frozen=True)
class Strike:
    attack: str  # As it was read.
    points: int  # After every reduction, before any excess is lost.
    remaining: int  # Over all layers.
    condition: str
    landed: bool
    steps: tuple[str, ...]  # The dice, the arithmetic, and what fell.
    notes: tuple[str, ...]
    rulings: tuple[str, ...]

    @property
    def working(self) -> tuple[str, ...]:
        return self.steps + self.notes

    @property
    def breached(self) -> bool:
        return self.remaining == 0


def strike(target: Target, attack: AnyAttack, remaining: int, throw: Throw) -> Strike:
    """One swing at a target that has so many points left."""
    swing = _RolledSwing(throw)
    amount = attack.points(target, swing)
    assert isinstance(amount, Known)
    top, *under = target.standing(remaining) or (0,)
    left = remaining - min(amount.value, top)
    change = f"{remaining:,} → {left:,}" if left < remaining else f"stays {left:,}"
    *working, last = swing.steps
    working.append(f"{last}    {target.points_name} {change}")
    layer = target.layer_name
    if under and amount.value >= top:
        lost = f" ({amount.value - top:,} excess lost)" if amount.value > top else ""
        working.append(f"A {layer} falls{lost}, with {len(under)} to go. {attack.breach(target)}")
        swing.rulings += [no_carry_over(layer)] if lost else []
    elif remaining and not left:
        working.append(attack.breach(target))
    return Strike(
        attack.reading,
        amount.value,
        left,
        target.condition(left),
        swing.landed,
        tuple(working),
        (*dict.fromkeys(swing.notes), *attack.advice(target)),
        tuple(dict.fromkeys(swing.rulings)),
    )


def hit(
    target: Target,
    attacks: Iterable[AnyAttack],
    rng: Random | None = None,
    *,
    remaining: int | None = None,
) -> tuple[Strike, ...]:
    """What the attacks do, in order, to a target that is fresh unless `remaining` says not."""
    swings = each_swing(target, attacks)
    left = target.points if remaining is None else whole(remaining, "remaining", 0, target.points)
    strikes = []
    for attack in swings:
        strikes.append(strike(target, attack, left, Throw(rng)))
        left = strikes[-1].remaining
    return tuple(strikes)
