"""An attack's damage by type: its dice, and what they rolled."""

from collections.abc import Iterable
from dataclasses import dataclass

from sunderkit.dice import Amount, Expression
from sunderkit.dice.parts import written_part


@dataclass(frozen=True)
class Part:
    """All of an attack's damage of one type. Untyped damage has the type ""."""

    type: str
    dice: Expression

    def __str__(self) -> str:
        return written_part(self.dice, self.type)


def parts_by_type(dice_by_type: Iterable[tuple[str, Expression]]) -> tuple[Part, ...]:
    """One part for each damage type, with the dice of a repeated type added together."""
    totals: dict[str, Expression] = {}
    for type_, dice in dice_by_type:
        totals[type_] = totals.get(type_, Expression()) + dice
    return tuple(Part(*pair) for pair in totals.items())


@dataclass(frozen=True)
class Dealt:
    """Rolled damage by type, which a step shows as "7 slashing + 4 fire"."""

    damage: dict[str, Amount]

    def __str__(self) -> str:
        return " + ".join(f"{amount} {type_}".rstrip() for type_, amount in self.damage.items())
