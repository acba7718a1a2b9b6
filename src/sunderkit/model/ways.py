"""Other ways in: tries that open an object without damage."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random

from sunderkit import limits
from sunderkit.dice import D20, D100, Expression, roll
from sunderkit.errors import InvalidInputError
from sunderkit.model.target import Target
from sunderkit.model.wording import say
from sunderkit.text import whole

_LABEL = r"(?P<label>[^\W\d_][^\d+%,]*?)[ ,:]*"
_PERCENT = re.compile(rf"{_LABEL}(?<! -)(?P<chance>[0-9.]+) ?%", re.IGNORECASE)
_D20 = re.compile(
    rf"{_LABEL}(?:1?d20 ?)?(?P<bonus>[+-] ?[0-9]+)[ ,]*(?:vs\.? )?dc ?(?P<dc>[0-9]+)",
    re.IGNORECASE,
)
# These change a roll in one game or another, so they cannot pass for a part of its label.
_RULE_WORDS = re.compile(
    r"\b(?:(?:dis)?adv(?:a\w+)?|tak\w+ (?:ten|twenty)|re-?roll\w*|twice|success\w*"
    r"|tiny|small|large|huge|gargantuan|colossal)\b",
    re.IGNORECASE,
)
# What these add is for the GM to work into the bonus.
_AIDS = re.compile(r"\b(?:crowbar|ram|guidance|bless|inspiration|help|aid)\b", re.IGNORECASE)


class Way(ABC):
    """A try made once a round."""

    @abstractmethod
    def check(self, target: Target, remaining: int) -> "Check":
        """What must be rolled against this target, as it stands now."""


@dataclass(frozen=True)
class Check(Way):
    """A roll against a mark. It is the same way in whatever the target."""

    label: str
    dice: Expression
    mark: int
    roll_under: bool = False
    note: str = ""

    def check(self, target: Target, remaining: int) -> "Check":
        return self

    @property
    def reading(self) -> str:
        against = f"at or under {self.mark}" if self.roll_under else f"against DC {self.mark}"
        return f"{self.label} ({self.dice} {against}{', ' if self.note else ''}{self.note})"

    @property
    def chance(self) -> float:
        from sunderkit.dice.distribution import distribution  # Keeps numpy out of start-up.

        dice, mark = (-self.dice, -self.mark) if self.roll_under else (self.dice, self.mark)
        return round(distribution(dice).chance_of_at_least(mark), 12)

    def attempt(self, rng: Random) -> tuple[bool, str]:
        """Whether a try succeeds, and its working."""
        rolled = roll(self.dice, rng)
        success = rolled.total <= self.mark if self.roll_under else rolled.total >= self.mark
        return success, f"{rolled.shown} = {rolled.total}: {'success' if success else 'failure'}"


def read_bonus(text: str) -> int:
    return whole(int(text.replace(" ", "")), "The bonus", -limits.VALUE)


def read_common_way(text: str, d20: Expression = D20) -> Check | None:
    """The two forms that every game takes: "pick 60%" and "lift +7 dc 20"."""
    if not (found := _PERCENT.fullmatch(text) or _D20.fullmatch(text)):
        return None
    label = found["label"]
    if rule_word := _RULE_WORDS.search(label):
        raise say.word_not_applied.refusal(said=rule_word[0])
    note = "".join(f"nothing added for {aid.lower()}" for aid in _AIDS.findall(label)[:1])
    if found.re is _PERCENT:
        return Check(label, D100, read_percent(found["chance"]), roll_under=True, note=note)
    dice = d20 + Expression(constant=read_bonus(found["bonus"]))
    return Check(label, dice, whole(int(found["dc"]), "The DC"), note=note)


def read_percent(text: str) -> int:
    if not text.isdecimal():
        raise InvalidInputError(f"{text}% is not a d100 roll. Give a whole number from 0 to 100.")
    return whole(int(text), "A percentage", 0, 100)
