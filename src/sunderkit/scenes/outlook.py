"""An object's odds from here: from its present points, with those who are still to swing."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from sunderkit import limits
from sunderkit.effort import Budget
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.crews import (
    CrewJob,
    able_crew,
    dc_notes,
    jam_note,
    job_of,
    lock_note,
    successes_needed,
    why_not,
)
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.text import listing

if TYPE_CHECKING:
    from sunderkit.odds.verdict import Odds

_SCENE_WORK = 2e9  # A scene's work budget. Once it is spent, no heavy job is begun.
_LIGHT_WORK = _SCENE_WORK / limits.ATTACKERS  # The share that every object with a crew gets.
_ANY_WORK = 1e15  # A job that has been begun stops only at `time_to_break`'s own budget.

_TOO_MANY_JOBS = "this scene has too many long jobs to work them all out in good time."


@dataclass(frozen=True)
class Outlook:
    """An object's odds from this point in a scene. This round counts as the first.

    Attributes:
        chance: The chance of getting through by the deadline, if there is one.
        mean: The rounds that it takes on average, if that is known.
        median: The rounds by which the odds are even, if that is known.
        summary: The odds in a GM's words.
        still_to_swing: Those who have yet to act this round.
        over_budget: Whether some figures are None because they would take too long.
        outrun: Whether repairs outrun the damage.
    """

    chance: float | None
    mean: float | None
    median: int | None
    summary: str
    still_to_swing: tuple[str, ...] = ()
    over_budget: bool = False
    outrun: bool = False
    wrong_tool: bool = False  # Common sense stops all who are on it. The figures allow them.
    coming: tuple[str, ...] = ()  # Those in the middle of a span, as "Ram in 25 minutes".
    notes: tuple[str, ...] = ()  # The successes so far, and anyone who can do nothing to it.
    chance_at_least: float | None = None  # What is known of `chance`, even past the budget.
    chance_at_most: float | None = None

    @property
    def turn(self) -> str:
        """One line on who acts next, followed by the notes."""
        now = [f"Still to swing: {listing(self.still_to_swing)}."] if self.still_to_swing else []
        later = [f"Next: {listing(self.coming)}."] if self.coming else []
        return " ".join([*now, *later, *self.notes]) or "Everyone on it has swung this round."


class _OutlookKey(NamedTuple):
    """Everything that an object's outlook depends on, as the key of its cache."""

    job: CrewJob
    rounds_left: int | None
    # The job's repr. Equal jobs may differ in the labels and remarks that their answers quote.
    in_full: str


class _Attempt(NamedTuple):
    """The outlook that an allowance of work reached, and the work that it used."""

    odds: Outlook
    work: float
    finished: bool


def outlook(scene: Scene, thing: AnyObject) -> Outlook | None:
    """Work out an object's odds from its present points, with those who are on it.

    Args:
        scene: The scene, as the store gives it.
        thing: One of its objects.

    Returns:
        Its odds, or None if nobody is working on it.
    """
    return outlooks(scene, [thing]).get(thing.id)


def outlooks(scene: Scene, things: Iterable[AnyObject] | None = None) -> dict[int, Outlook]:
    """Work out the odds of many objects, within one work budget.

    Args:
        scene: The scene, as the store gives it.
        things: Some of its objects. By default, all of them.

    Returns:
        The odds by object id, for those that somebody is working on.
    """
    questions, odds, crews = {}, {}, []
    for thing in scene.objects if things is None else things:
        if not scene.attackers_on(thing):
            continue
        crews.append((thing, crew := able_crew(scene, thing)))
        if settled := _without_odds(scene, thing, crew):
            odds[thing.id] = settled
        else:
            job = job_of(thing, crew, scene.clock.round)
            questions[thing.id] = _OutlookKey(job, scene.clock.rounds_left, repr(job))
    attempts = _within_budget(questions.values())
    odds |= {id_: attempts[question].odds for id_, question in questions.items()}
    return {thing.id: _with_turns(odds[thing.id], scene, thing, crew) for thing, crew in crews}


def _without_odds(scene: Scene, thing: AnyObject, crew: tuple[AnyAttacker, ...]) -> Outlook | None:
    """Return the outlook of an object that is through or only being repaired, else None."""
    has_deadline = scene.clock.rounds_left is not None
    if thing.breached or (thing.opened and any(each.way for each in crew)):
        state = thing.condition if thing.breached else "open"
        return Outlook(1.0 if has_deadline else None, 0.0, 0, f"It is {state}.")
    if all(each.repair for each in crew):
        return Outlook(0.0 if has_deadline else None, None, None, "Nobody is getting through it.")
    return None


def _with_turns(
    odds: Outlook, scene: Scene, thing: AnyObject, crew: tuple[AnyAttacker, ...]
) -> Outlook:
    """Add who is still to act, and the notes on the crew, which are never cached."""
    now = scene.clock.round
    waiting = ((each.name, each.swings_left(now)) for each in crew)
    later = (each for each in crew if each.span > 1 and not each.swings_left(now))
    notes = [why_not(each, thing) for each in scene.attackers_on(thing) if each not in crew]
    if not thing.is_through:
        notes += dc_notes(thing, crew)
    if thing.successes and (needed := successes_needed(thing, crew)) > 1:
        notes.append(lock_note(thing.successes, needed))
    return replace(
        odds,
        chance_at_least=odds.chance_at_least if odds.chance is None else odds.chance,
        chance_at_most=odds.chance_at_most if odds.chance is None else odds.chance,
        summary=_with_other_entries(scene, thing.id, odds),
        still_to_swing=tuple(f"{name} ({n} swings)" if n > 1 else name for name, n in waiting if n),
        coming=tuple(f"{a.name} in {scene.until_due(a)}" for a in later),
        notes=(*notes, *jam_note(thing)),
    )


def _with_other_entries(scene: Scene, id_: int, odds: Outlook) -> str:
    """Return the summary. If what the crew holds is no use, add what else they have."""
    lines = [odds.summary]
    is_no_use = odds.wrong_tool or odds.outrun or (odds.mean is None and not odds.over_budget)
    for each in scene.attackers if is_no_use else ():
        others = [name for name in scene.entries_of(each) if name not in each.in_hand]
        if each.on == id_ and others:
            lines.append(f"{each.name} could change to {listing(others, 'or')}.")
    return " ".join(lines)


def _within_budget(questions: Iterable[_OutlookKey]) -> dict[_OutlookKey, _Attempt]:
    """Work out every light job, then heavy ones while the budget lasts, lightest first."""
    attempts = {each: _attempt(each, _LIGHT_WORK) for each in questions}
    left = _SCENE_WORK - sum(each.work for each in attempts.values())

    def weight(question: _OutlookKey) -> tuple[bool, float]:
        layers = question.job.target.standing(question.job.progress.remaining)
        return len(layers) > 1, attempts[question].odds.mean or inf

    for question in sorted((each for each in attempts if not attempts[each].finished), key=weight):
        if left > 0:
            attempts[question] = _attempt(question, _ANY_WORK)
            left -= attempts[question].work
    return attempts


# A page asks again for every object after each change, though only one has moved. The work is
# remembered with the answer and charged again, so this cache never changes who is left out.
@lru_cache(maxsize=4 * limits.ATTACKERS)
def _attempt(question: _OutlookKey, allowance: float) -> _Attempt:
    """Work out as much of an outlook as an allowance of work covers."""
    # These import numpy, which a command on a scene with no attackers should not wait for.
    from sunderkit.odds.summary import summary, unfinished_summary
    from sunderkit.odds.verdict import assess_in_stages

    job, budget = question.job, Budget(allowance)
    found = Outlook(None, None, None, unfinished_summary(None, _TOO_MANY_JOBS), over_budget=True)
    with budget.attempt():
        for odds in assess_in_stages(job.target, job.acts, job.time(), question.rounds_left):
            said = summary(odds) if odds.has_verdict else unfinished_summary(odds, _TOO_MANY_JOBS)
            found = _outlook_from(odds, said)
    return _Attempt(found, min(allowance, budget.used), finished=not budget.is_overspent)


def _outlook_from(odds: "Odds", summary: str) -> Outlook:
    """Copy the figures that a scene shows, so that the cache does not keep the solver alive."""
    least, most = odds.bounds or (None, None)
    return Outlook(
        chance=odds.chance,
        mean=odds.mean,
        median=odds.median,
        summary=summary,
        over_budget=odds.time.over_budget or not odds.has_verdict,
        outrun=odds.time.outrun,
        wrong_tool=odds.is_wrong_tool,
        chance_at_least=least,
        chance_at_most=most,
    )
