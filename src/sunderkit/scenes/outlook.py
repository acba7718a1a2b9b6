"""An object's odds from here: from its present points, with those who are still to swing."""

from dataclasses import dataclass, replace
from functools import lru_cache

import sunderkit
from sunderkit.model.attack import AnyAttack
from sunderkit.model.target import Target
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.text import counted, listing, percent


@dataclass(frozen=True)
class Outlook:
    """Rounds are counted from this one, which is the first."""

    chance: float | None  # Of falling by the deadline, if there is one.
    mean: float | None
    median: int | None
    summary: str
    still_to_swing: tuple[str, ...] = ()

    @property
    def turn(self) -> str:
        if not self.still_to_swing:
            return "Everyone on it has swung this round."
        return f"Still to swing: {listing(self.still_to_swing)}."


def outlook(scene: Scene, thing: AnyObject) -> Outlook | None:
    """None if nobody is working on it."""
    crew = scene.attackers_on(thing)
    if not crew:
        return None
    waiting = [(each, left) for each in crew if (left := each.swings_left(scene.clock.round))]
    odds = _odds(
        thing.target,
        thing.remaining,
        tuple(each.attack for each in crew),
        tuple(replace(each.attack, times=left) for each, left in waiting),
        scene.clock.rounds_left,
    )
    names = (f"{a.name} ({left} swings)" if left > 1 else a.name for a, left in waiting)
    return replace(odds, still_to_swing=tuple(names))


# A page asks again for every object after each change, though only one has moved.
@lru_cache(maxsize=512)
def _odds(
    target: Target,
    remaining: int,
    attacks: tuple[AnyAttack, ...],
    waiting: tuple[AnyAttack, ...],
    rounds_left: int | None,
) -> Outlook:
    time = sunderkit.time_to_break(target, attacks, remaining=remaining, still_to_swing=waiting)
    chance = None if rounds_left is None else time.chance_by(rounds_left)
    median = time.percentile(50)
    if not remaining:
        summary = f"It is {target.fallen}."
    elif time.mean is None:
        summary = f"It can never fall to these attackers. {time.why_never(target)}"
    elif median is None:
        summary = f"{counted(time.mean, 'round')} on average; too long a job to give its chance."
    else:
        if median == 1:
            summary = f"{percent(time.chance_by(1) or 0)} to fall this round."
        else:
            odds = "Sure to fall" if time.slowest == median else "Even odds"
            summary = f"{odds} within {counted(median, 'round')}."
        if chance is not None and rounds_left and (median, rounds_left) != (1, 1):
            summary = f"{percent(chance)} to fall by the deadline. {summary}"
    return Outlook(chance, time.mean, median, summary)
