"""How far the work on a target has got."""

from dataclasses import dataclass

from sunderkit.model.target import Target
from sunderkit.text import whole


@dataclass(frozen=True)
class Progress:
    """The state of a target that people are working on."""

    remaining: int  # The points left, over all layers.
    successes: int = 0  # The successes so far at picking its lock.
    jammed: bool = False  # A critical failure has made forcing it harder.


def read_progress(
    target: Target, remaining: int | None = None, successes: int = 0, jammed: bool = False
) -> Progress:
    """Check the keywords of a public call. With no `remaining`, the target is undamaged."""
    if remaining is None:
        remaining = target.points
    return Progress(
        whole(remaining, "remaining", 0, target.points), whole(successes, "successes"), jammed
    )
