"""Rolling an expression, with every die on show."""

from dataclasses import dataclass
from random import Random

from sunderkit import limits
from sunderkit.dice.expression import Dice, Expression


@dataclass(frozen=True)
class Roll:
    """The result of rolling an expression.

    Attributes:
        total: What the dice came to.
        shown: The roll with every die in it, such as "4d6kh3 [6, 5, (1), 3] + 2".
    """

    total: int
    shown: str


def roll(expression: Expression, rng: Random) -> Roll:
    """Roll an expression once.

    Args:
        expression: The dice to roll.
        rng: The source of chance. Seed it to get the same roll again.

    Returns:
        The total, and text that shows every die.
    """
    rolls = [_roll_dice(dice, rng) for dice in expression.dice]
    for group in expression.groups:
        inner = roll(group.inner, rng)
        rolls.append(Roll(group.scale(inner.total), group.written(inner.shown)))
    return Roll(
        sum(each.total for each in rolls) + expression.constant,
        expression.written([each.shown for each in rolls], gap=" "),
    )


def _roll_dice(dice: Dice, rng: Random) -> Roll:
    rolls = [_roll_die(dice, rng) for _ in range(dice.count)]
    ranked = sorted(range(dice.count), key=lambda i: rolls[i].total, reverse=not dice.keep_lowest)
    kept = set(ranked[: dice.kept])
    shown = (die.shown if i in kept else f"({die.shown})" for i, die in enumerate(rolls))
    return Roll(dice.sign * sum(rolls[i].total for i in kept), f"{dice} [{', '.join(shown)}]")


def _roll_die(dice: Dice, rng: Random) -> Roll:
    """Roll one die, and roll again for as long as it explodes."""
    chain = [_roll_face(dice, rng)]
    while dice.explode and chain[-1].total == dice.sides and len(chain) <= limits.EXPLOSIONS:
        chain.append(_roll_face(dice, rng))
    return Roll(sum(face.total for face in chain), "+".join(face.shown for face in chain))


def _roll_face(dice: Dice, rng: Random) -> Roll:
    """Roll one face, with any reroll and minimum applied."""
    first = face = rng.randint(1, dice.sides)
    while dice.reroll and dice.reroll[0] <= face <= dice.reroll[1]:
        face = rng.randint(1, dice.sides)
        if dice.reroll_once:
            break
    face = max(face, dice.minimum)
    return Roll(face, str(face) if face == first else f"{first}→{face}")
