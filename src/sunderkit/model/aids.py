"""Aids: the words that change a d20 try in one game or another."""

from dataclasses import dataclass

from sunderkit.dice import D20, Dice, Expression
from sunderkit.lexicon import HELPING, either


@dataclass(frozen=True)
class Aid:
    """A tool, a size or a manner of trying. A way stores those that it was given."""

    name: str
    meaning: str = ""
    spelt: str = ""  # A pattern for all its spellings, if the name is not the only one.
    group: str = ""  # A try may have only one aid from each group, such as "tool".
    bonus: int = 0
    edge: int = 0  # 1 for the better of two d20s, and -1 for the worse.
    takes: int = 0  # The number that stands in for the d20.
    tries: int = 1  # It takes as long as this many ordinary tries.
    needs: str = ""  # Another aid, without which it does nothing.
    needs_muscle: bool = False  # It is no help in picking a lock.
    doors_only: bool = False


TAKE_10 = Aid("take 10", "10 in place of the d20", "tak(?:e|es|ing) ?(?:10|ten)", "take", takes=10)


def crowbar(meaning: str, *, bonus: int = 0, edge: int = 0) -> Aid:
    return Aid("crowbar", meaning, "(?:crow|pry) ?bar", "tool", bonus, edge, needs_muscle=True)


def ram(meaning: str, *, bonus: int) -> Aid:
    return Aid("ram", meaning, "(?:portable )?ram", "tool", bonus, needs_muscle=True)


def helper(meaning: str, *, bonus: int = 0, edge: int = 0, needs: str = "") -> Aid:
    """Someone who helps. `needs` names a tool for forcing, if help counts only with that."""
    return Aid(
        "helper", meaning, either(HELPING), "", bonus, edge, needs=needs, needs_muscle=bool(needs)
    )


def d20(*, advantage: bool = False, disadvantage: bool = False) -> Expression:
    """Return the dice for a d20 roll. Advantage and disadvantage cancel out."""
    if advantage == disadvantage:
        return D20
    return Expression((Dice(2, 20, keep=1, keep_lowest=disadvantage),))
