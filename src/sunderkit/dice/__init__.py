"""Dice notation, read into an expression that gives a roll or a distribution.

`sunderkit.dice.distribution` needs numpy, so it is not imported here.
"""

from sunderkit.dice.amount import ZERO, Amount, Known
from sunderkit.dice.expression import D20, D100, Dice, Expression, check_limits
from sunderkit.dice.notation import parse, parse_typed
from sunderkit.dice.rolling import Roll, roll

__all__ = [
    "D20",
    "D100",
    "ZERO",
    "Amount",
    "Dice",
    "Expression",
    "Known",
    "Roll",
    "check_limits",
    "parse",
    "parse_typed",
    "roll",
]
