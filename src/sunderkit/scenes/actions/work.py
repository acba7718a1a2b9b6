"""Time passing for the whole scene: everyone works, nobody does, or the next shot comes."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.model.degrees import JAMMED
from sunderkit.naming import Ref
from sunderkit.scenes.actions.change import Action, Change, Context, already_through
from sunderkit.scenes.actions.rolling import MOST_STEPS, AttackerTally, Shift, TooMuchWorkError
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.crews import able_crew, job_of, successes_needed, why_not
from sunderkit.scenes.deadlines import against_deadline, deadline_passed, side_of_deadline
from sunderkit.scenes.state import AnyObject, Clock, Scene
from sunderkit.scenes.times import length
from sunderkit.text import counted, listing, quote
from sunderkit.vocabulary.units import distance, duration, read_rounds, read_span
from sunderkit.wording import Step

_MOST_NAMED = 4  # Fallen objects, in a summary.

Crews = dict[int, tuple[AnyAttacker, ...]]  # By the id of their object.


@dataclass(frozen=True)
class Wait(Action):
    """Let a `duration` (rounds or a time) pass with nobody working. Spans stand still."""

    duration: int | str

    def overwrites(self, scene: Scene) -> Clock:
        return scene.clock

    def apply(self, scene: Scene, context: Context) -> Change:
        now = scene.clock.round
        rounds = read_rounds(self.duration, Fraction(scene.round_seconds), "The wait")
        rested = (each.having_waited(now, rounds) for each in scene.attackers)
        after = scene.updated(*rested).at_round(now + rounds)
        summary = f"Nobody works for {length(rounds, scene.round_seconds)}."
        lines = (*deadline_passed(scene, after), _time_now(after))
        return Change(after, summary, lines, scene.under_attack)


@dataclass(frozen=True)
class NextShot(Action):
    """Move the clock on to the next round in which someone is due, and roll nothing.

    As with `NextRound`, an act that is still to be made in this round is lost.
    """

    def overwrites(self, scene: Scene) -> Clock:
        return scene.clock

    def apply(self, scene: Scene, context: Context) -> Change:
        now = scene.clock.round
        everyone = [each for crew in _crews(scene, None).values() for each in crew]
        if not everyone:
            raise InvalidInputError(
                "Nobody is due, as nobody is working on anything that stands. "
                "Put an attacker on an object."
            )
        rounds = min(each.due_in(now + 1) for each in everyone)
        after = scene.at_round(now + rounds)
        due = listing(each.name for each in everyone if each.due_in(now + 1) == rounds)
        lines = deadline_passed(scene, after)
        if missed := [each.name for each in everyone if each.swings_left(now)]:
            lines.insert(0, f"Passed over, with no act recorded: {listing(missed)}.")
        summary = after.with_deadline(f"It is now {after.when}. Due: {due}.")
        return Change(after, summary, tuple(lines), scene.under_attack)


@dataclass(frozen=True)
class Work(Action):
    """Every crew works for a `duration` (rounds or a time), or until the object `name` is through.

    `pace` is for those who attack that object, until they leave it. A repair crew keeps its own.
    A bare number as the duration counts their paces.
    """

    name: Ref | None = None
    duration: int | str | None = None
    pace: str | None = None

    def overwrites(self, scene: Scene) -> Clock:
        return scene.clock

    def apply(self, scene: Scene, context: Context) -> Change:
        goal = self._goal(scene)
        paced, lines = self._paced(scene, goal)
        crews = _crews(paced, goal)
        own = crews.get(goal.id, ()) if goal else ()
        rounds = self._rounds(paced, own)
        if goal and goal.is_through and not own:
            return Change(None, already_through(goal), about=(goal.id,))

        now = _first_round(scene.clock.round, crews)
        shifts = [Shift(paced.object(id_), crew, now, context) for id_, crew in crews.items()]
        if goal:
            _check_it_can_end(paced, goal, own, now, until_it_falls=rounds is None)
        first = next((each for each in shifts if goal and each.thing.id == goal.id), None)
        rounds = _roll(first, [each for each in shifts if each is not first], rounds)

        # It falls during the last of those rounds; otherwise that round is over.
        is_through = first is not None and first.ended_by is not None
        after = paced.updated(*map(_worked_on, shifts)).at_round(now + rounds - is_through)
        if is_through:
            after = after.updated(*_spent(shifts, rounds, after.clock.round))
        shifts.sort(key=lambda each: each is not first)
        for shift in shifts:
            lines += _report(scene, shift, is_goal=shift is first)
        for thing in map(scene.object, scene.under_attack):
            lines += filter(None, (why_not(each, thing) for each in scene.attackers_on(thing)))
        lines += (*deadline_passed(scene, after, _fell_late(scene, shifts)), _time_now(after))
        about = tuple(each.thing.id for each in shifts)
        summary = _summary(scene, first, shifts, length(rounds, scene.round_seconds))
        return Change(after, summary, tuple(lines), about, is_play=True)

    def _goal(self, scene: Scene) -> AnyObject | None:
        if self.name is not None:
            return scene.object(self.name)
        if self.pace is not None:
            raise InvalidInputError("A pace is for the crew of one object. Name that object.")
        if self.duration is None:
            raise InvalidInputError("Say how long to work for, or name the object that must fall.")
        return None

    def _paced(self, scene: Scene, goal: AnyObject | None) -> tuple[Scene, list[str | Step]]:
        if goal is None or self.pace is None:
            return scene, []
        every = read_span(self.pace, scene.round_seconds)
        crew = scene.attackers_on(goal)
        changed = [each for each in crew if not each.repair and each.act.every != every]

        def said(rounds: int) -> str:
            return f"every {duration(rounds, scene.round_seconds, exact=True)}"

        lines: list[str | Step] = []
        for each in changed:
            was = f", in place of {said(each.act.every)}" if each.act.every > 1 else ""
            lines.append(f"{each.name} now acts {said(every)}{was}.")
        if menders := [each.name for each in crew if each.repair and each.act.every != every]:
            lines.append(f"The pace is for those who attack, so not for {listing(menders)}.")
        return scene.updated(*(each.paced(every, scene.clock.round) for each in changed)), lines

    def _rounds(self, scene: Scene, crew: tuple[AnyAttacker, ...]) -> int | None:
        if self.duration is None:
            return None
        paces = {each.act.every for each in crew}
        if self.pace is not None:
            paces = {read_span(self.pace, scene.round_seconds)}
        elif any(each.is_paced_here for each in crew):
            paces = {each.act.every for each in crew if not each.repair}
        pace = paces.pop() if len(paces) == 1 else 1
        count = re.fullmatch(r"\s*[0-9]+ ?(rounds?)?\s*", str(self.duration), re.IGNORECASE)
        rounds = read_rounds(self.duration, Fraction(scene.round_seconds))
        return rounds * pace if count and (self.pace is not None or not count[1]) else rounds


def _crews(scene: Scene, goal: AnyObject | None) -> Crews:
    """Work stops at what is open, unless that is the very thing to be broken.

    It stops at what is broken too, unless that is left to a repair crew.
    """
    crews = {}
    for thing in map(scene.object, scene.under_attack):
        crew = able_crew(scene, thing)
        is_mended = thing.breached and thing.remaining and all(each.repair for each in crew)
        if thing.is_through and not is_mended:
            is_goal = goal is not None and thing.id == goal.id and not thing.breached
            crew = tuple(each for each in crew if is_goal and not each.way)
        if crew:
            crews[thing.id] = crew
    return crews


def _first_round(now: int, crews: Crews) -> int:
    """This one, unless it has been played out."""
    everyone = [each for crew in crews.values() for each in crew]
    is_begun = any(each.swung_in == now for each in everyone)
    return now + (is_begun and not any(each.swings_left(now) for each in everyone))


def _check_it_can_end(
    scene: Scene, thing: AnyObject, crew: tuple[AnyAttacker, ...], now: int, *, until_it_falls: bool
) -> None:
    name = quote(thing.name)
    if not crew:
        unable = " ".join(why_not(each, thing) for each in scene.attackers_on(thing))
        raise InvalidInputError(unable or f"Nobody is working on {name}. Put an attacker on it.")
    if not until_it_falls and any(each.repair for each in crew):
        return
    if all(each.repair for each in crew):
        raise InvalidInputError(f"{name} is only being repaired. Say how long to work for.")
    time = job_of(thing, crew, now).time()
    if not time.possible:
        why = time.why_never(thing.target)
        raise InvalidInputError(f"The work on {name} can never finish. {why}")
    if not until_it_falls:
        return
    if time.outrun:
        raise InvalidInputError(
            f"The repairs to {name} outrun the damage, so it may never fall. "
            "Say how long to work for."
        )
    if time.may_stick:
        raise InvalidInputError(
            f"A critical failure can jam {name} so that it never opens. Say how long to work for."
        )
    if time.mean and time.mean > limits.ROUNDS * min(a.span for a in crew if not a.repair):
        raise LimitError(
            f"{name} would take about {length(time.mean, scene.round_seconds)}, past the "
            f"limit of {limits.ROUNDS:,} rounds of work. Say how long to work for."
        )


def _roll(first: Shift | None, others: list[Shift], rounds: int | None) -> int:
    """The rounds that pass. Objects do not affect each other, so each is rolled on its own."""
    steps = MOST_STEPS
    if first:
        if rounds and first.likely_steps(rounds) > steps:
            raise TooMuchWorkError
        first.roll(rounds, steps)
        rounds, steps = first.rounds, steps - first.steps
    assert rounds
    if sum(each.likely_steps(rounds) for each in others) > steps:
        raise TooMuchWorkError
    for shift in others:
        shift.roll(rounds, steps)
        steps -= shift.steps
    return rounds


def _worked_on(shift: Shift) -> AnyObject:
    harmed = any(each.counted for each in shift.tallies if each.attacker.attack)
    thing = shift.thing
    if harmed or shift.remaining != thing.remaining:
        thing = thing.struck(shift.remaining, landed=harmed)
    is_opened = shift.ended_by is not None and shift.ended_by.way is not None
    return replace(
        thing, successes=shift.successes, jammed=shift.jammed, opened=thing.opened or is_opened
    )


def _spent(shifts: list[Shift], rounds: int, round_: int) -> list[AnyAttacker]:
    """Everyone who was due in the round that the work ended in has had it."""
    everyone = (e.attacker for shift in shifts if shift.rounds == rounds for e in shift.tallies)
    return [a.having_swung(round_, left) for a in everyone if (left := a.swings_left(round_))]


def _fell_late(scene: Scene, shifts: list[Shift]) -> set[int]:
    """The ids of the objects that this work got through only after the deadline."""
    last = scene.clock.last_round
    fallen = (each for each in shifts if each.ended_by and not each.thing.is_through)
    return {each.thing.id for each in fallen if last is not None and each.last_round > last}


def _summary(scene: Scene, first: Shift | None, shifts: list[Shift], time: str) -> str:
    if not shifts:
        return f"Nobody has anything to work on, and {time} went by."
    others = _fallen(scene, [each for each in shifts if each.ended_by and each is not first])
    if first is None:
        return f"After {time} of work, {others or 'nothing has fallen'}."
    side = side_of_deadline(scene, first.last_round) if first.ended_by else ""
    summary = f"{first.thing.name} {_result(first)} after {time} of work{side and f', {side}'}."
    return f"{summary} Meanwhile, {others}." if others else summary


def _fallen(scene: Scene, shifts: list[Shift]) -> str:
    """Those objects, each with its side of any deadline. Many are only counted."""
    sides = [side_of_deadline(scene, each.last_round) for each in shifts]
    if len(shifts) <= _MOST_NAMED:
        pairs = zip(shifts, sides, strict=True)
        return listing(f"{each.thing.name} {_result(each)} {side}".rstrip() for each, side in pairs)
    return listing(
        f"{counted(count, 'object')} {'is' if count == 1 else 'are'} through {side}".rstrip()
        for side, count in Counter(sides).items()
    )


def _result(shift: Shift) -> str:
    target = shift.thing.target
    if shift.remaining <= target.through_at:
        return f"is {target.condition(shift.remaining)}"
    if shift.ended_by:
        return "is open"
    return "is in the way again" if shift.thing.breached else "still stands"


def _report(scene: Scene, shift: Shift, *, is_goal: bool) -> list[str | Step]:
    """What each of a crew did, and what came of it."""
    thing, target = shift.thing, shift.thing.target
    points = f"{target.points_name} {thing.remaining:,} → {shift.remaining:,}"
    lines: list[str | Step] = [_deeds(each, target.points_name) for each in shift.tallies]
    needed = successes_needed(thing, tuple(each.attacker for each in shift.tallies))
    if needed > 1 and not shift.ended_by:
        lines.append(f"The lock: {shift.successes} of {needed} successes.")
    if shift.jammed and not thing.jammed:
        lines.append(f"A critical failure jammed it, for {JAMMED} on later tries to force it.")
    if target.feet:
        before, now = target.feet_cleared(thing.remaining), target.feet_cleared(shift.remaining)
        in_all = f"{distance(now)} of {distance(sum(target.feet))} in all"
        lines.append(f"{distance(now - before)} cleared: {in_all}.")
    if shift.last_swing:
        lines.append(shift.last_swing.breach(target))
    if shift.ended_by and (margin := against_deadline(scene, shift.last_round)):
        lines.append(f"It was through {margin}.")
    heading = thing.name
    if shift.ended_by and not is_goal:
        heading += f" {_result(shift)} after {length(shift.rounds, target.round_seconds)}"
    return [Step(heading, points), *(f"  {line}" for line in lines)]


def _deeds(tally: AttackerTally, points_name: str) -> str:
    who, points = tally.attacker, f"{tally.points:,} {points_name}"
    if not tally.made:
        return f"{who.name}: not yet due."
    if who.way:
        tries = "1 try" if tally.made == 1 else f"{tally.made:,} tries"
        return f"{who.name}: {tries}, of which {tally.counted:,} succeeded."
    if who.repair:
        return f"{who.name}: {counted(tally.counted, 'repair')}, for {points}."
    swings = counted(tally.made, "swing")
    return f"{who.name}: {swings}, of which {tally.counted:,} did harm, for {points}."


def _time_now(after: Scene) -> str:
    return after.with_deadline(f"It is now {after.when}.")
