"""Saying what happened before a scene's deadline, and what came after it."""

from collections.abc import Collection, Sequence

from sunderkit.scenes.state import Scene
from sunderkit.text import first_few, listing
from sunderkit.vocabulary.units import ShortTime, duration

_MOST_NAMED = 6  # The most objects that one list names.


def side_of_deadline(scene: Scene, round_: int) -> str:
    """Say "before the deadline" or "after the deadline" of that round, or "" if there is none."""
    last = scene.clock.last_round
    if last is None:
        return ""
    return f"{'before' if round_ <= last else 'after'} the deadline"


def against_deadline(scene: Scene, round_: int) -> str:
    """As `side_of_deadline`, with the margin: "2 hours before the deadline"."""
    last, side = scene.clock.last_round, side_of_deadline(scene, round_)
    if last is None:
        return ""
    if round_ == last:
        return f"in the last round {side}"
    short: ShortTime = "minutes" if scene.at_round(round_).goes_by_clock else "rounds"
    return f"{duration(abs(last - round_), scene.round_seconds, short=short)} {side}"


def deadline_passed(before: Scene, after: Scene, fell_late: Collection[int] = ()) -> list[str]:
    """How things stood at the deadline, if it passed between the two scenes.

    `fell_late` has the ids of the objects that are through in `after`, but were not by then.
    """
    if not before.clock.rounds_left or after.clock.rounds_left:
        return []
    worked_on = set(after.under_attack)
    through, standing = [], []
    for thing in after.objects:
        if thing.is_through and thing.id not in fell_late:
            through.append(thing.name)
        elif thing.id in worked_on or not worked_on:
            standing.append(thing.name)
    lines = ["The deadline passed in that time."]
    if through:
        lines.append(f"Through before it: {_some(through)}.")
    if standing:
        lines.append(f"Still standing when it passed: {_some(standing)}.")
    return [" ".join(lines)]


def _some(names: Sequence[str]) -> str:
    """List the names, or the first few with a count of the rest."""
    if len(names) <= _MOST_NAMED:
        return listing(names)
    return listing(first_few(names, _MOST_NAMED - 1))
