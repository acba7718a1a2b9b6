"""An Epic Path object: its Sunder DC and Durability, and what breaking it means."""

from dataclasses import dataclass
from typing import Annotated

from sunderkit import limits
from sunderkit.damage.estimated_dcs import estimate_dc
from sunderkit.errors import InvalidInputError
from sunderkit.games.epic_path.tables import say
from sunderkit.model.target import EstimatedDC, Stat, Target
from sunderkit.vocabulary.word_types import Flag
from sunderkit.wording import worded


@dataclass(frozen=True, kw_only=True)
class EpicPathTarget(Target):
    rules = "epic-path"
    round_seconds = 6
    points_name = "Durability"

    dc: Annotated[int, Stat("DC", least=-limits.VALUE)]
    needs_sunder: Annotated[bool, Flag("Needs Sunder", form="needs Sunder")] = False

    @property
    def other_ways(self) -> tuple[str, ...]:
        """Example ways in, without "force", since forcing is just the Sunder check here."""
        return tuple(way for way in super().other_ways if not way.startswith("force"))

    def estimated_dc(self, goal: str, remaining: int) -> EstimatedDC | None:
        dc = estimate_dc(self, goal, __file__)
        return None if dc is None else EstimatedDC(dc)

    def no_dc(self, goal: str, with_own: str) -> InvalidInputError:
        if goal == "force":
            return say.no_dc_to_force.refusal(name=self.name, way=with_own)
        return super().no_dc(goal, with_own)


def broken_means(kind: str, breaker: str = "a creature of the breaker's size") -> str:
    """What it means for an object of this kind to be Broken, such as the size of the hole."""
    return worded(say.tables["broken"][kind], {"breaker": breaker})
