"""Objects with hit points and a break DC, and the d20 check that bursts them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from sunderkit.damage.target import DamageTarget
from sunderkit.dice import D20, Expression
from sunderkit.errors import InvalidInputError
from sunderkit.model.target import Target
from sunderkit.model.ways import Check, Way, read_bonus
from sunderkit.reading.clauses import Clause, Values, figure, take_words
from sunderkit.reading.modifiers import Modifier
from sunderkit.text import quote, whole

HIT_POINTS = figure("hp", "hp|hit points?")
BREAK_DC = figure("break_dc", "break dc")
BREAK_DC_MODIFIER = Modifier("Break DC", "break dc {}", "to force it in one go", example="20")

_FORCE = re.compile(r"force(?: it)?(?: open)?[ ,]*(?:1?d20 ?)?([+-] ?[0-9]+)")


@dataclass(frozen=True, kw_only=True)
class BreakableTarget(DamageTarget):
    round_seconds: ClassVar[int] = 6
    points_name: ClassVar[str] = "HP"
    fallen: ClassVar[str] = "destroyed"

    break_dc: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.break_dc is not None:
            whole(self.break_dc, "The break DC")

    @property
    def break_figure(self) -> tuple[str, ...]:
        return () if self.break_dc is None else (f"break DC {self.break_dc}",)

    @property
    def other_ways(self) -> tuple[str, ...]:
        return ("force +5, dc 20" if self.break_dc is None else "force +5", *super().other_ways[:1])

    def break_dc_now(self, remaining: int) -> tuple[int | None, str]:
        """The break DC with so many points left, and why it has changed, if it has."""
        return self.break_dc, ""


@dataclass(frozen=True)
class Forcing(Way):
    bonus: int
    dc: int | None = None  # In place of the object's own.
    d20: Expression = D20

    def extra(self, target: Target) -> tuple[int, str]:
        """What the game adds to the roll against this target, and why."""
        return 0, ""

    def check(self, target: Target, remaining: int) -> Check:
        dc, why_dc = self.dc, ""
        if dc is None and isinstance(target, BreakableTarget):
            dc, why_dc = target.break_dc_now(remaining)
        if dc is None:
            raise InvalidInputError(
                f'{quote(target.name)} has no break DC. Give one: "force {self.bonus:+}, dc 20".'
            )
        extra, why_extra = self.extra(target)
        dice = self.d20 + Expression(constant=self.bonus + extra)
        return Check("force", dice, dc, note=", ".join(filter(None, (why_dc, why_extra))))


def read_forcing(text: str, clauses: Sequence[Clause]) -> tuple[Forcing, Values] | None:
    """A text such as "force +5, dc 20", and what the game's own clauses in it say."""
    rest, words = take_words(text, (*clauses, Clause("dc", r"(?:break )?dc ?([0-9]+)", int)))
    if not (found := _FORCE.fullmatch(" ".join(re.sub(r"\bwith\b", "", rest).split()).strip(" ,"))):
        return None
    dc = whole(words.pop("dc"), "The DC") if "dc" in words else None
    return Forcing(read_bonus(found[1]), dc), words
