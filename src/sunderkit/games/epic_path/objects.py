"""An Epic Path object: its Sunder DC and Durability, and what breaking it means."""

from dataclasses import dataclass
from typing import Annotated

from sunderkit import limits
from sunderkit.games.epic_path.tables import say
from sunderkit.model.target import Stat, Target
from sunderkit.vocabulary.word_types import Flag
from sunderkit.wording import worded


@dataclass(frozen=True, kw_only=True)
class EpicPathTarget(Target):
    rules = "epic-path"
    round_seconds = 6
    points_name = "Durability"

    dc: Annotated[int, Stat("DC", least=-limits.VALUE)]
    needs_sunder: Annotated[bool, Flag("Needs Sunder", form="needs Sunder")] = False


def broken_means(kind: str, breaker: str = "a creature of the breaker's size") -> str:
    """What it means for an object of this kind to be Broken, such as the size of the hole."""
    return worded(say.tables["broken"][kind], {"breaker": breaker})
