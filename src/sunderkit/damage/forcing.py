"""Objects with hit points and a break DC, and the d20 check that bursts them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from sunderkit.damage.target import DamageTarget
from sunderkit.damage.wording import say
from sunderkit.dice import D20, Expression
from sunderkit.model.target import Stat, Target
from sunderkit.model.ways import Check, Way, read_bonus
from sunderkit.reading.lifting import lift
from sunderkit.reading.word_types import Count
from sunderkit.reading.words import Values, Word
from sunderkit.text import whole

_DC = Count("DC", spelt="(?:break )?dc", key="dc")
_FORCE = re.compile(r"force(?: it)?(?: open)?[ ,]*(?:1?d20 ?)?([+-] ?[0-9]+)")


@dataclass(frozen=True, kw_only=True)
class BreakableTarget(DamageTarget):
    round_seconds = 6
    points_name = "HP"
    fallen = "destroyed"

    break_dc: Annotated[int | None, Stat("break DC")] = None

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
            raise say.no_break_dc.refusal(name=target.name, bonus=self.bonus)
        extra, why_extra = self.extra(target)
        dice = self.d20 + Expression(constant=self.bonus + extra)
        return Check("force", dice, dc, note=", ".join(filter(None, (why_dc, why_extra))))


def read_forcing(text: str, words: Sequence[Word]) -> tuple[Forcing, Values] | None:
    """A text such as "force +5, dc 20", and what the game's own words in it say."""
    lifted = lift(text, (*words, _DC))
    if not (found := _FORCE.fullmatch(re.sub(r" ?\bwith\b", "", lifted.bare).strip(" ,"))):
        return None
    dc = whole(lifted.values.pop("dc"), "The DC") if "dc" in lifted.values else None
    return Forcing(read_bonus(found[1]), dc), lifted.values
