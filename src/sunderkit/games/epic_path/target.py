"""An Epic Path target, and what Broken means for each kind."""

from dataclasses import dataclass
from typing import ClassVar

from sunderkit import limits
from sunderkit.model.target import Stats, Target
from sunderkit.text import whole

_SLOW_REPAIR = "Repair is slow, and impossible in combat."
_HOLE = "There is a hole that {breaker} can pass through"
_PENALTY = f"It takes -2 to what it is used for, which stacks with other penalties. {_SLOW_REPAIR}"
_BROKEN = {
    "container": "Its contents can be taken out.",
    "door": f"{_HOLE}.",
    "window": f"{_HOLE}.",
    "wall": f"{_HOLE}, one layer (up to 5 feet) deep.",
    "roof": f"{_HOLE}.",
    "ground": "A 5-foot cube is dug out for each layer.",
    "weapon": _PENALTY,
    "armor": _PENALTY,
    "shield": _PENALTY,
    "magic item": f"It gives no benefit until repaired. {_SLOW_REPAIR}",
    "vehicle": "It stops working.",
    "siege weapon": "It stops working.",
    "object": "It no longer does its job.",
}
KINDS = tuple(_BROKEN)
HOLED_KINDS = tuple(kind for kind, result in _BROKEN.items() if _HOLE in result)


def broken_means(kind: str, breaker: str = "a creature of the breaker's size") -> str:
    return _BROKEN[kind].format(breaker=breaker)


@dataclass(frozen=True, kw_only=True)
class EpicPathTarget(Target):
    rules: ClassVar[str] = "epic-path"
    round_seconds: ClassVar[int] = 6
    points_name: ClassVar[str] = "Durability"

    dc: int
    needs_sunder: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        whole(self.dc, "The Sunder DC", -limits.VALUE)

    @property
    def stats(self) -> Stats:
        return {"dc": self.dc, "durability": self.layers[0], "needs_sunder": self.needs_sunder}

    @property
    def figures(self) -> tuple[str, ...]:
        weapon = ("needs Sunder",) if self.needs_sunder else ()
        return (f"DC {self.dc}", self.points_figure, *weapon)
