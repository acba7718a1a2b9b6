"""Objects with hit points and a break DC."""

from dataclasses import dataclass
from typing import Annotated

from sunderkit.damage.target import DamageTarget
from sunderkit.model.target import Stat


@dataclass(frozen=True, kw_only=True)
class BreakableTarget(DamageTarget):
    """A target that can be hacked down, or forced in one go if it has a break DC."""

    round_seconds = 6
    points_name = "HP"
    fallen = "destroyed"

    break_dc: Annotated[int | None, Stat("break DC")] = None

    def dc_to(self, goal: str, remaining: int) -> tuple[int | None, str]:
        return (self.break_dc, "") if goal == "force" else super().dc_to(goal, remaining)
