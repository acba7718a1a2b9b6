"""Time passing for the whole scene: everyone works, nobody does, or the next shot comes."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError, UnknownNameError
from sunderkit.model.degrees import JAMMED
from sunderkit.naming import Ref
from sunderkit.scenes.actions.change import Action, Change, Context, ObjectLines, already_through
from sunderkit.scenes.actions.rolling import MOST_STEPS, AttackerTally, Shift, TooMuchWorkError
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.crews import (
    able_crew,
    estimate_notes,
    job_of,
    lock_note,
    successes_needed,
    why_not,
)
from sunderkit.scenes.deadlines import against_deadline, deadline_passed, side_of_deadline
from sunderkit.scenes.state import AnyObject, Clock, Scene
from sunderkit.text import counted, listing, quote
from sunderkit.vocabulary.units import (
    distance,
    duration,
    is_in_rounds,
    is_time,
    read_rounds,
    read_span,
)
from sunderkit.wording import Step

_MOST_NAMED = 4  # The most fallen objects that a summary lists by name.

Crews = dict[int, tuple[AnyAttacker, ...]]  # By the id of their object.


@dataclass(frozen=True)
class Wait(Action):
    """Let time pass while nobody works. Nobody comes any nearer to their next act.

    Args:
        duration: A number of rounds, or a time such as "8h".
    """

    duration: int | str

    def overwrites(self, scene: Scene) -> Clock:
        return scene.clock

    def apply(self, scene: Scene, context: Context) -> Change:
        now = scene.clock.round
        rounds = read_rounds(self.duration, Fraction(scene.round_seconds), "The wait")
        rested = (each.having_waited(now, rounds) for each in scene.attackers)
        after = scene.updated(*rested).at_round(now + rounds)
        summary = f"Nobody works for {_time_taken(scene, rounds)}."
        lines = (*deadline_passed(scene, after), _time_now(after))
        return Change(after, summary, lines, scene.under_attack)


@dataclass(frozen=True)
class NextShot(Action):
    """Move the clock on to the next round in which someone is due to act, and roll nothing.

    An act that is still to be made in the present round is lost.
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
    """Let time pass while everyone works on their objects, and roll it all as one change.

    The work stops when the time is up or the named object is through. Give one or both.

    Args:
        name: The object to get through, by its name or id. A time that is no object's name is
            taken as the `duration`.
        duration: A time such as "2h", or a number. A bare number counts the acts of the named
            object's crew if they share a pace, and otherwise counts rounds.
        pace: How often the named object's attackers act, such as "10min". It holds until they
            leave that object. Those who repair it keep their own pace.
    """

    name: Ref | None = None
    duration: int | str | None = None
    pace: str | None = None

    def overwrites(self, scene: Scene) -> Clock:
        return scene.clock

    def apply(self, scene: Scene, context: Context) -> Change:
        if self._is_name_a_time(scene):
            return Work(None, self.name, self.pace).apply(scene, context)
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
        rounds = _roll_shifts(first, [each for each in shifts if each is not first], rounds)

        # If the goal falls, the clock stops in that round. Otherwise the last round is over.
        is_through = first is not None and first.ended_by is not None
        after = paced.updated(*map(_object_after, shifts)).at_round(now + rounds - is_through)
        if is_through:
            after = after.updated(*_having_used_last_round(shifts, rounds, after.clock.round))
        shifts.sort(key=lambda each: each is not first)
        reports = tuple(_report(scene, each, is_goal=each is first) for each in shifts)
        lines += (line for report in reports for line in report.lines)
        lines += _why_some_did_nothing(scene)
        lines += (*deadline_passed(scene, after, _fell_late(scene, shifts)), _time_now(after))
        about = tuple(each.thing.id for each in shifts)
        summary = _summary(scene, first, shifts, _time_taken(scene, rounds))
        return Change(after, summary, tuple(lines), about, is_play=True, by_object=reports)

    def _is_name_a_time(self, scene: Scene) -> bool:
        """Whether a time stands in place of the name, as in `Work("8 hours")`."""
        if self.duration is None and isinstance(self.name, str):
            try:
                scene.object(self.name)
            except UnknownNameError:
                return is_time(self.name)
        return False

    def _goal(self, scene: Scene) -> AnyObject | None:
        """The object that the work is to get through, or None if it is only for a time."""
        if self.name is not None:
            return scene.object(self.name)
        if self.pace is not None:
            raise InvalidInputError("A pace is for the crew of one object. Name that object.")
        if self.duration is None:
            raise InvalidInputError("Say how long to work for, or name the object that must fall.")
        return None

    def _paced(self, scene: Scene, goal: AnyObject | None) -> tuple[Scene, list[str | Step]]:
        """The scene with the goal's attackers at the new `pace`, and lines that say so."""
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
        """The `duration` in rounds, or None if the work goes on until the goal is through.

        A bare number counts the crew's paces. So does "3 rounds", if a `pace` came with it.
        """
        if self.duration is None:
            return None
        paces = {each.act.every for each in crew}
        if self.pace is not None:
            paces = {read_span(self.pace, scene.round_seconds)}
        elif any(each.is_paced_here for each in crew):
            paces = {each.act.every for each in crew if not each.repair}
        pace = paces.pop() if len(paces) == 1 else 1
        rounds = read_rounds(self.duration, Fraction(scene.round_seconds))
        text = str(self.duration).strip()
        counts_paces = text.isdecimal() or (self.pace is not None and is_in_rounds(text))
        return rounds * pace if counts_paces else rounds


def _crews(scene: Scene, goal: AnyObject | None) -> Crews:
    """Those who will work on each object, by the object's id.

    Nobody works on an open object, unless it is the `goal` that is to be broken. Nobody works on
    a broken one either, unless only a repair crew is on it.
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
    """The round in which work starts: the present one, unless everyone has used it up."""
    everyone = [each for crew in crews.values() for each in crew]
    is_begun = any(each.swung_in == now for each in everyone)
    return now + (is_begun and not any(each.swings_left(now) for each in everyone))


def _check_it_can_end(
    scene: Scene, thing: AnyObject, crew: tuple[AnyAttacker, ...], now: int, *, until_it_falls: bool
) -> None:
    """Refuse work that nobody can do, that can never finish, or that may go on without end."""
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
            f"{name} would take about {_time_taken(scene, time.mean)}, past the "
            f"limit of {limits.ROUNDS:,} rounds of work. Say how long to work for."
        )


def _roll_shifts(first: Shift | None, others: list[Shift], rounds: int | None) -> int:
    """Roll every shift, and return the number of rounds that pass.

    Objects do not affect each other, so each is rolled on its own. The goal's shift is `first`,
    since its end sets how long the others work.
    """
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


def _object_after(shift: Shift) -> AnyObject:
    """The shift's object, as the work has left it."""
    harmed = any(each.counted for each in shift.tallies if each.attacker.attack)
    thing = shift.thing
    if harmed or shift.remaining != thing.remaining:
        thing = thing.struck(shift.remaining, landed=harmed)
    is_opened = shift.ended_by is not None and shift.ended_by.way is not None
    return replace(
        thing, successes=shift.successes, jammed=shift.jammed, opened=thing.opened or is_opened
    )


def _having_used_last_round(shifts: list[Shift], rounds: int, round_: int) -> list[AnyAttacker]:
    """The attackers who were due in the work's last round, with that round's swings used up."""
    everyone = (e.attacker for shift in shifts if shift.rounds == rounds for e in shift.tallies)
    return [a.having_swung(round_, left) for a in everyone if (left := a.swings_left(round_))]


def _fell_late(scene: Scene, shifts: list[Shift]) -> set[int]:
    """The ids of the objects that this work got through only after the deadline."""
    last = scene.clock.last_round
    fallen = (each for each in shifts if each.ended_by and not each.thing.is_through)
    return {each.thing.id for each in fallen if last is not None and each.last_round > last}


def _summary(scene: Scene, first: Shift | None, shifts: list[Shift], time: str) -> str:
    """The log's sentence for the work. `first` is the shift on the goal, if there is one."""
    if not shifts:
        return f"Nobody has anything to work on, and {time} went by."
    others = _fallen_in_words(
        scene, [each for each in shifts if each.ended_by and each is not first]
    )
    if first is None:
        return f"After {time} of work, {others or 'nothing has fallen'}."
    side = side_of_deadline(scene, first.last_round) if first.ended_by else ""
    summary = (
        f"{first.thing.name} {_result_in_words(first)} after {time} of work{side and f', {side}'}."
    )
    return f"{summary} Meanwhile, {others}." if others else summary


def _fallen_in_words(scene: Scene, shifts: list[Shift]) -> str:
    """Name those shifts' objects, each before or after any deadline. Many are only counted."""
    sides = [side_of_deadline(scene, each.last_round) for each in shifts]
    if len(shifts) <= _MOST_NAMED:
        pairs = zip(shifts, sides, strict=True)
        return listing(
            f"{each.thing.name} {_result_in_words(each)} {side}".rstrip() for each, side in pairs
        )
    return listing(
        f"{counted(count, 'object')} {'is' if count == 1 else 'are'} through {side}".rstrip()
        for side, count in Counter(sides).items()
    )


def _result_in_words(shift: Shift) -> str:
    """How a shift left its object, such as "is open" or "still stands"."""
    target = shift.thing.target
    if shift.remaining <= target.through_at:
        return f"is {target.condition(shift.remaining)}"
    if shift.ended_by:
        return "is open"
    return "is in the way again" if shift.thing.breached else "still stands"


def _report(scene: Scene, shift: Shift, *, is_goal: bool) -> ObjectLines:
    """What each of a crew did, and what came of it."""
    thing, target = shift.thing, shift.thing.target
    points = f"{target.points_name} {thing.remaining:,} → {shift.remaining:,}"
    lines: list[str | Step] = [_tally_line(each, target.points_name) for each in shift.tallies]
    crew = tuple(each.attacker for each in shift.tallies)
    lines += estimate_notes(thing, crew)
    needed = successes_needed(thing, crew)
    if needed > 1 and not shift.ended_by:
        lines.append(lock_note(shift.successes, needed))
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
        heading += f" {_result_in_words(shift)} after {_time_taken(scene, shift.rounds)}"
    return ObjectLines(thing.id, (Step(heading, points), *(f"  {line}" for line in lines)))


def _tally_line(tally: AttackerTally, points_name: str) -> str:
    """The line on what one attacker did in a shift."""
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


def _time_taken(scene: Scene, rounds: float) -> str:
    return duration(rounds, scene.round_seconds, short="rounds")


def _why_some_did_nothing(scene: Scene) -> list[str]:
    """A line for each attacker who cannot act on the object that they are at."""
    reasons = (
        why_not(attacker, thing)
        for thing in map(scene.object, scene.under_attack)
        for attacker in scene.attackers_on(thing)
    )
    return [reason for reason in reasons if reason]


def _time_now(after: Scene) -> str:
    return after.with_deadline(f"It is now {after.when}.")
