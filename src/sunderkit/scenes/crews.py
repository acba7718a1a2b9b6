"""Who can work on an object, and the job that they have in front of them."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import sunderkit
from sunderkit import limits
from sunderkit.errors import LimitError, SunderError
from sunderkit.model.acts import Act
from sunderkit.model.attack import AnyAttack
from sunderkit.model.degrees import JAMMED
from sunderkit.model.progress import Progress
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.vocabulary.units import duration

if TYPE_CHECKING:
    from sunderkit.odds.result import TimeToBreak


def why_not(attacker: AnyAttacker, thing: AnyObject) -> str:
    """Say why an attacker's way cannot be tried on an object, or return "" if they can act."""
    way = attacker.way_on(thing.id)
    why = way.why_not(thing.target, thing.remaining) if way else ""
    return f"{attacker.name} can do nothing to {thing.name}. {why}" if why else ""


def left_behind(scene: Scene, before: AnyAttacker, after: AnyAttacker) -> list[str]:
    """Say which DC or pace an attacker loses on moving, as it was for their last object."""
    if before.on == after.on:
        return []
    lines, place = [], scene.place_of(before) or "their last object"
    if before.dc_here is not None:
        lines.append(f"{after.name}'s DC {before.dc_here} was for {place}, and stays there.")
    if before.is_paced_here:
        every = after.act.every
        own = duration(every, scene.round_seconds, exact=True) if every > 1 else "round"
        lines.append(f"The pace was for {place}, so {after.name} acts every {own} again.")
    return lines


def dc_notes(thing: AnyObject, crew: tuple[AnyAttacker, ...]) -> list[str]:
    """Say which DC is used, for each of a crew whose way has another DC than the object."""
    notes = []
    for each in crew:
        way = each.way
        if way and (listed := way.overruled_dc(thing.target, thing.remaining)) is not None:
            used = f"its own DC {listed}, not DC {way.dc}"
            if not way.dc_yields:
                used = f"DC {way.dc}, in place of its own DC {listed}"
            notes.append(f"{each.name} rolls against {used}.")
    return notes + estimate_notes(thing, crew)


def estimate_notes(thing: AnyObject, crew: tuple[AnyAttacker, ...]) -> list[str]:
    """Say that the DC is an estimate, for each of a crew whose way is rolled against one."""
    return [
        f'{each.name} rolls against DC {estimate.dc}, an estimate: add "dc N" for another.'
        for each in crew
        if each.way and (estimate := each.way.estimate_on(thing.target, thing.remaining))
    ]


def ways_of(scene: Scene, member: AnyAttacker) -> dict[str, Way]:
    """Return the ways among a member's entries, by name. An object's own DC wins over theirs."""
    game, ways = scene.game_for(member), {}
    for name in scene.entries_of(member):
        with suppress(SunderError):  # It is an attack or a repair.
            way = game.way(name)
            ways[name] = way.with_dc(way.dc, yields=True)
    return ways


def usable_on(thing: AnyObject, ways: dict[str, Way]) -> dict[str, Way]:
    """Keep the ways that can be tried on an object as it stands."""
    target, remaining = thing.target, thing.remaining
    return {name: way for name, way in ways.items() if not way.why_not(target, remaining)}


def able_crew(scene: Scene, thing: AnyObject) -> tuple[AnyAttacker, ...]:
    """Return the attackers on an object, less those whose way cannot be tried on it."""
    return tuple(each for each in scene.attackers_on(thing) if not why_not(each, thing))


def check_size(scene: Scene, thing: AnyObject) -> None:
    """Refuse a crew with too many swings in a round. A try or a repair counts as one."""
    swings = sum(each.times for each in scene.attackers_on(thing))
    if swings > limits.SWINGS:
        raise LimitError(f"That is {swings} swings a round; the limit is {limits.SWINGS}.")


def successes_needed(thing: AnyObject, crew: tuple[AnyAttacker, ...]) -> int:
    """Return the successes that it takes to pick the lock, or 1 if nobody is picking it."""
    return _needed_by(thing, (each.way for each in crew if each.way))


def _needed_by(thing: AnyObject, ways: Iterable[Way]) -> int:
    checks = (way.check(thing.target, thing.remaining, on_trust=True) for way in ways if way.picks)
    return max((check.needed for check in checks), default=1)


def progress_at(thing: AnyObject, ways: Iterable[Way]) -> Progress:
    """Return how far the work on an object has got, for those who try these ways into it."""
    # An edit may have left the lock needing no more than it has had. It takes one more.
    successes = min(thing.successes, _needed_by(thing, ways) - 1)
    return Progress(thing.remaining, successes, thing.jammed)


def lock_note(successes: int, needed: int) -> str:
    """Word the progress at a lock that is still shut, and so needs at least one more success."""
    return f"The lock: {min(successes, needed - 1)} of {needed} successes."


def jam_note(thing: AnyObject) -> list[str]:
    """Return the line that says an object is jammed, if it is and is still in the way."""
    is_felt = thing.jammed and not thing.is_through
    return [f"It is jammed: {JAMMED} to force it."] if is_felt else []


class CrewJob(NamedTuple):
    """A crew's work on an object, as the arguments of `time_to_break`."""

    target: Target
    progress: Progress
    acts: tuple[Act, ...]
    still_to_swing: tuple[AnyAttack, ...] | None = None  # For a crew that all swing each round.
    due: tuple[int, ...] | None = None  # For other crews: the round of each act's next turn.
    next_swings: tuple[AnyAttack | None, ...] | None = None  # Made at `due` in place of the act.

    def time(self) -> "TimeToBreak":
        return sunderkit.time_to_break(
            self.target,
            self.acts,
            remaining=self.progress.remaining,
            still_to_swing=self.still_to_swing,
            due=self.due,
            next_swings=self.next_swings,
            successes=self.progress.successes,
            jammed=self.progress.jammed,
        )


def job_of(thing: AnyObject, crew: tuple[AnyAttacker, ...], now: int) -> CrewJob:
    """Describe a crew's work on an object from this point in round `now`."""
    if all(each.attack and each.span == 1 for each in crew):
        waiting = tuple(swing for each in crew for swing in each.swings_to_come(now).values())
        attacks = tuple(each.act for each in crew)
        return CrewJob(thing.target, Progress(thing.remaining), attacks, still_to_swing=waiting)
    acts: list[Act] = []
    due = []
    next_swings: list[AnyAttack | None] = []
    for each in crew:
        left = each.swings_to_come(now)
        if 0 < len(left) < each.times:
            # Those of this round's swings that are made already come round again a span later.
            acts += each.swings
            due += [1 if place in left else 1 + each.span for place in range(each.times)]
            next_swings += map(left.get, range(each.times))
        else:
            acts.append(each.act)
            due.append(each.due_in(now))
            next_swings.append(None)
    due = [min(round_, limits.ROUNDS) for round_ in due]
    progress = progress_at(thing, (each.way for each in crew if each.way))
    return CrewJob(
        thing.target, progress, tuple(acts), due=tuple(due), next_swings=tuple(next_swings)
    )
