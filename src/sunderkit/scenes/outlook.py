"""An object's odds from here: from its present points, with those who are still to swing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from typing import NamedTuple

import sunderkit
from sunderkit import limits
from sunderkit.effort import Budget
from sunderkit.model.attack import AnyAttack
from sunderkit.model.target import Target
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.text import counted, listing, percent

_SCENE_WORK = 2e9  # Once this is spent, no further heavy job is begun.
_LIGHT_WORK = _SCENE_WORK / limits.ATTACKERS  # So there is this much for every object with a crew.
_ANY_WORK = 1e15  # A job that has been begun stops only at `time_to_break`'s own budget.

_CROWDED = "left out: this scene has too many long jobs to work them all out in good time."


@dataclass(frozen=True)
class Outlook:
    """Rounds are counted from this one, which is the first."""

    chance: float | None  # Of falling by the deadline, if there is one.
    mean: float | None
    median: int | None
    summary: str
    still_to_swing: tuple[str, ...] = ()
    over_budget: bool = False  # Some figures are None because they would take too long.

    @property
    def turn(self) -> str:
        if not self.still_to_swing:
            return "Everyone on it has swung this round."
        return f"Still to swing: {listing(self.still_to_swing)}."


class _Job(NamedTuple):
    """All that an object's odds depend on."""

    target: Target
    remaining: int
    attacks: tuple[AnyAttack, ...]
    waiting: tuple[AnyAttack, ...]
    rounds_left: int | None


class _Attempt(NamedTuple):
    odds: Outlook
    work: float
    finished: bool


def outlook(scene: Scene, thing: AnyObject) -> Outlook | None:
    """None if nobody is working on it."""
    return outlooks(scene, [thing]).get(thing.id)


def outlooks(scene: Scene, things: Iterable[AnyObject] | None = None) -> dict[int, Outlook]:
    """By id, for the objects that somebody is working on. They share one work budget."""
    jobs, turns = {}, {}
    for thing in scene.objects if things is None else things:
        if crew := scene.attackers_on(thing):
            waiting = [(a, left) for a in crew if (left := a.swings_left(scene.clock.round))]
            jobs[thing.id] = _Job(
                thing.target,
                thing.remaining,
                tuple(each.attack for each in crew),
                tuple(replace(each.attack, times=left) for each, left in waiting),
                scene.clock.rounds_left,
            )
            turns[thing.id] = tuple(
                f"{a.name} ({left} swings)" if left > 1 else a.name for a, left in waiting
            )
    attempts = _within_budget(jobs.values())
    odds = {id_: attempts[job].odds for id_, job in jobs.items()}
    return {
        id_: replace(each, summary=_with_other_entries(scene, id_, each), still_to_swing=turns[id_])
        for id_, each in odds.items()
    }


def _with_other_entries(scene: Scene, id_: int, odds: Outlook) -> str:
    """Odds are for what each has in hand. Where that is no use, say what else they have."""
    lines = [odds.summary]
    for each in scene.attackers if odds.mean is None and not odds.over_budget else ():
        others = [name for name in scene.entries_of(each) if name != each.attack.label]
        if each.on == id_ and others:
            lines.append(f"{each.name} could change to {listing(others, 'or')}.")
    return " ".join(lines)


def _within_budget(jobs: Iterable[_Job]) -> dict[_Job, _Attempt]:
    """Every light job, then heavy ones while the budget lasts, the lightest first."""
    attempts = {job: _attempt(job, _LIGHT_WORK) for job in jobs}
    left = _SCENE_WORK - sum(each.work for each in attempts.values())

    def weight(job: _Job) -> tuple[bool, float]:
        return len(job.target.standing(job.remaining)) > 1, attempts[job].odds.mean or inf

    for job in sorted((job for job in attempts if not attempts[job].finished), key=weight):
        if left > 0:
            attempts[job] = _attempt(job, _ANY_WORK)
            left -= attempts[job].work
    return attempts


# A page asks again for every object after each change, though only one has moved. The work is
# remembered with the answer and charged again, so this cache never changes who is left out.
@lru_cache(maxsize=4 * limits.ATTACKERS)
def _attempt(job: _Job, allowance: float) -> _Attempt:
    budget = Budget(allowance)
    odds = Outlook(None, None, None, f"Its odds are {_CROWDED}", over_budget=True)
    with budget.attempt():
        for fuller in _ever_fuller_odds(job):
            odds = fuller
    return _Attempt(odds, min(allowance, budget.used), finished=not budget.is_overspent)


def _ever_fuller_odds(job: _Job) -> Iterator[Outlook]:
    """The cheap figures come first, to be kept if the work runs out."""
    target, remaining, attacks, waiting, rounds_left = job
    time = sunderkit.time_to_break(target, attacks, remaining=remaining, still_to_swing=waiting)
    average = f"{counted(time.mean or 0, 'round')} on average"
    partial = Outlook(None, time.mean, None, f"{average}. Its chance is {_CROWDED}", (), True)
    if time.mean:
        yield partial

    chance = None if rounds_left is None else time.chance_by(rounds_left)
    in_time = ""
    if chance is not None and rounds_left:
        in_time = f"{percent(chance)} to fall by the deadline. "
    if time.mean and in_time:
        summary = f"{in_time}{average}. Its chance by round is {_CROWDED}"
        yield replace(partial, chance=chance, summary=summary)

    median = time.percentile(50)
    if not remaining:
        summary = f"It is {target.fallen}."
    elif time.mean is None:
        summary = f"It can never fall to these attackers. {time.why_never(target)}"
    elif median is None:
        summary = f"{average}; too long a job to give its chance."
    elif median == 1:
        this_round = f"{percent(time.chance_by(1) or 0)} to fall this round."
        summary = this_round if rounds_left == 1 else in_time + this_round
    else:
        odds = "Sure to fall" if time.slowest == median else "Even odds"
        summary = f"{in_time}{odds} within {counted(median, 'round')}."
    yield Outlook(chance, time.mean, median, summary, over_budget=time.over_budget)
