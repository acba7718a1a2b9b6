"""What someone can do to an object: attack it, try a way in, or repair it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sunderkit import limits
from sunderkit.dice import Expression, check_limits
from sunderkit.model.attack import AnyAttack, Attack
from sunderkit.model.pace import paced
from sunderkit.model.ways import Way
from sunderkit.model.wording import say
from sunderkit.text import whole


@dataclass(frozen=True, kw_only=True)
class RepairWork:
    """An act that restores points to the layer on top, up to its full figure, if it stands."""

    rules: str
    round_seconds: int
    dice: Expression
    every: int = 1  # In rounds.
    label: str = field(default="", compare=False)  # The entry that it was named by, if any.

    def __post_init__(self) -> None:
        check_limits(self.dice)
        whole(self.every, "A span, in rounds,", 1, limits.ROUNDS)
        least, most = self.dice.bounds()
        if least < 0 or most == 0:
            raise say.repair_too_small.refusal()

    @property
    def span(self) -> int:
        return self.every

    @property
    def phrase(self) -> str:
        return paced(f"repair {self.dice}", self.every, self.round_seconds)

    @property
    def reading(self) -> str:
        return f"{self.phrase} ({self.label})" if self.label else self.phrase

    def __str__(self) -> str:
        return self.reading


Act = AnyAttack | Way | RepairWork


def check_repeatable(acts: Iterable[Act]) -> None:
    """Refuse any act that cannot stand for every round, as one with a called attack roll cannot."""
    for act in acts:
        if isinstance(act, Attack):
            act.check_repeatable()
