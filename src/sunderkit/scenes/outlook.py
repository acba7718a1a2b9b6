"""An object's odds from here: from its present points, with those who are still to swing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from sunderkit import limits
from sunderkit.effort import Budget
from sunderkit.model.ways import Way
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.crews import (
    CrewJob,
    able_crew,
    dc_notes,
    jam_note,
    job_of,
    successes_needed,
    why_not,
)
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.scenes.times import length
from sunderkit.text import capitalized, listing

if TYPE_CHECKING:
    from sunderkit.odds.result import Bounds, TimeToBreak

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
    outrun: bool = False  # Repairs outrun the damage.
    wrong_tool: bool = False  # Common sense stops all who are on it. The figures allow them.
    coming: tuple[str, ...] = ()  # Those in the middle of a span, as "Ram in 25 minutes".
    notes: tuple[str, ...] = ()  # The successes so far, and anyone who can do nothing to it.
    chance_at_least: float | None = None  # What is known of `chance`, even past the budget.
    chance_at_most: float | None = None

    @property
    def turn(self) -> str:
        now = [f"Still to swing: {listing(self.still_to_swing)}."] if self.still_to_swing else []
        later = [f"Next: {listing(self.coming)}."] if self.coming else []
        return " ".join([*now, *later, *self.notes]) or "Everyone on it has swung this round."


class _OutlookKey(NamedTuple):
    """All that an object's odds depend on."""

    job: CrewJob
    rounds_left: int | None
    # The job's repr. Equal jobs may differ in the labels and remarks that their answers quote.
    in_full: str


class _Attempt(NamedTuple):
    odds: Outlook
    work: float
    finished: bool


def outlook(scene: Scene, thing: AnyObject) -> Outlook | None:
    """None if nobody is working on it."""
    return outlooks(scene, [thing]).get(thing.id)


def outlooks(scene: Scene, things: Iterable[AnyObject] | None = None) -> dict[int, Outlook]:
    """By id, for the objects that somebody is working on. They share one work budget."""
    questions, odds, crews = {}, {}, []
    for thing in scene.objects if things is None else things:
        if not scene.attackers_on(thing):
            continue
        crews.append((thing, crew := able_crew(scene, thing)))
        if settled := _settled(scene, thing, crew):
            odds[thing.id] = settled
        else:
            job = job_of(thing, crew, scene.clock.round)
            questions[thing.id] = _OutlookKey(job, scene.clock.rounds_left, repr(job))
    attempts = _within_budget(questions.values())
    odds |= {id_: attempts[question].odds for id_, question in questions.items()}
    return {thing.id: _with_turns(odds[thing.id], scene, thing, crew) for thing, crew in crews}


def _settled(scene: Scene, thing: AnyObject, crew: tuple[AnyAttacker, ...]) -> Outlook | None:
    """Where there is nothing to work out."""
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
    now = scene.clock.round
    waiting = ((each.name, each.swings_left(now)) for each in crew)
    later = (each for each in crew if each.span > 1 and not each.swings_left(now))
    notes = [why_not(each, thing) for each in scene.attackers_on(thing) if each not in crew]
    if not thing.is_through:
        notes += dc_notes(thing, crew)
    if thing.successes and (needed := successes_needed(thing, crew)) > 1:
        notes.append(f"The lock: {min(thing.successes, needed - 1)} of {needed} successes.")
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
    """Odds are for what each has in hand. Where that is no use, say what else they have."""
    lines = [odds.summary]
    is_no_use = odds.wrong_tool or odds.outrun or (odds.mean is None and not odds.over_budget)
    for each in scene.attackers if is_no_use else ():
        others = [name for name in scene.entries_of(each) if name not in each.in_hand]
        if each.on == id_ and others:
            lines.append(f"{each.name} could change to {listing(others, 'or')}.")
    return " ".join(lines)


def _within_budget(questions: Iterable[_OutlookKey]) -> dict[_OutlookKey, _Attempt]:
    """Every light job, then heavy ones while the budget lasts, the lightest first."""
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
    budget = Budget(allowance)
    odds = Outlook(None, None, None, f"Its odds are {_CROWDED}", over_budget=True)
    with budget.attempt():
        for fuller in _ever_fuller_odds(question.job, question.rounds_left):
            odds = fuller
    return _Attempt(odds, min(allowance, budget.used), finished=not budget.is_overspent)


def _ever_fuller_odds(job: CrewJob, rounds_left: int | None) -> Iterator[Outlook]:
    """The cheap figures come first, to be kept if the work runs out."""
    # Only the odds pay for importing numpy.
    from sunderkit.odds.wording import known_chance

    time, seconds = job.time(), job.target.round_seconds
    average = f"{length(time.mean or 0, seconds)} on average"
    if time.outrun:
        average = "The repairs outrun the damage in the long run"
    partial = Outlook(None, time.mean, None, f"{average}. Its chance is {_CROWDED}", (), True)
    partial = replace(partial, outrun=time.outrun)
    if time.mean or time.outrun:
        yield partial

    bounds, in_time = None, ""
    if rounds_left is not None:
        bounds = time.bounds(rounds_left)
        chance = bounds.least if bounds.least == bounds.most else None
        partial = replace(
            partial, chance=chance, chance_at_least=bounds.least, chance_at_most=bounds.most
        )
    if rounds_left and (known := known_chance(bounds)):
        in_time = f"{capitalized(known)} to {_fall(job)} by the deadline. "
    if (time.mean or time.outrun) and in_time:
        yield replace(partial, summary=f"{in_time}{average}. Its chance by round is {_CROWDED}")

    median = time.percentile(50)
    summary = _how_long(job, time, bounds)
    is_said = median == rounds_left == 1 and not (time.outrun or time.may_stick)
    if time.possible and not is_said:
        summary = in_time + summary
    odds_now = replace(partial, median=median, summary=summary, over_budget=time.over_budget)
    yield _with_wrong_tools(odds_now, job, time)


def _with_wrong_tools(odds: Outlook, job: CrewJob, time: "TimeToBreak") -> Outlook:
    from sunderkit.odds.tools import is_grind, is_wrong_tool, why_wrong

    summary = odds.summary
    if is_wrong_tool(job.target, time, grind=is_grind(job.target, time, job.acts)):
        allowed = f"It fails: this is the wrong tool. If you allow it: {summary[0].lower()}"
        return replace(odds, summary=allowed + summary[1:], wrong_tool=True)
    if time.possible and why_wrong(job.target, time):
        return replace(odds, summary=f"{summary} That counts those with the wrong tool.")
    return odds


def _fall(job: CrewJob) -> str:
    return "be through" if any(isinstance(act, Way) for act in job.acts) else "fall"


def _how_long(job: CrewJob, time: "TimeToBreak", in_time: "Bounds | None") -> str:
    """What follows the chance by the deadline."""
    from sunderkit.odds.wording import MAY_STICK, known_chance, takes_luck

    if not time.possible:
        return f"It can never fall to these attackers. {time.why_never(job.target)}"
    median, seconds = time.percentile(50), job.target.round_seconds
    even = f"Even odds within {length(median, seconds)}. " if median else ""
    if time.outrun and takes_luck(in_time, median):
        return "The repairs outrun the damage: only a run of luck will bring it down."
    if time.outrun:
        return f"{even}The repairs outrun the damage in the long run."
    if time.may_stick:
        return f"{even}{MAY_STICK}"
    if median is None and time.mean is None:
        return f"Too long a job to say when it will {_fall(job)}."
    if median is None:
        rest = "." if known_chance(in_time) else "; too long a job to give its chance."
        return f"{length(time.mean or 0, seconds)} on average{rest}"
    if median == 1:
        return f"{capitalized(known_chance(time.bounds(1)))} to {_fall(job)} this round."
    odds = f"Sure to {_fall(job)}" if time.slowest == median else "Even odds"
    return f"{odds} within {length(median, seconds)}."
