"""The record of a scene: an entry for each change, undo and redo."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from typing import Literal

import msgspec

from sunderkit.scenes.actions.change import Blow, ObjectLines
from sunderkit.scenes.state import AnyObject
from sunderkit.scenes.storage.slots import SlotEdit
from sunderkit.scenes.storage.upgrade import Reader
from sunderkit.text import counted
from sunderkit.wording import Step

# A scene in a campaign has a start, which is a first change that is never undone.
Kind = Literal["start", "change", "undo", "redo"]


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One change, undo or redo in a scene's history.

    Attributes:
        revision: The scene's revision once this had happened.
        kind: "change", "undo", "redo", or "start" for the beginning of a campaign's scene.
        at: When it happened, as ISO 8601 in UTC.
        round: The round that it is filed under.
        summary: What happened, in a sentence.
        lines: Further details. `steps` gives these together with the dice.
        about: The ids of the objects concerned.
        blows: Each swing's strike on each object.
        is_play: Whether it is a swing, a try or work, as against arranging the scene.
        by_object: Each object's own lines, for a hit or work on several.
    """

    revision: int
    kind: Kind
    at: str
    round: int
    summary: str
    lines: tuple[str | Step, ...] = ()
    about: tuple[int, ...] = ()
    blows: tuple[Blow, ...] = ()
    is_play: bool = False
    by_object: tuple[ObjectLines, ...] = ()

    @property
    def steps(self) -> tuple[Step, ...]:
        """Everything under the summary: the dice, the arithmetic and any ruling."""
        several = len({blow.name for blow in self.blows}) > 1
        lines: list[str | Step] = []
        for number, blow in enumerate(self.blows):
            if several or not number or blow.strike.attack != self.blows[number - 1].strike.attack:
                lines.append(f"{blow.name if several else 'Read as'}: {blow.strike.attack}")
            lines += (replace(s, text=f"  {s.text}") if several else s for s in blow.strike.steps)
        rulings = dict.fromkeys(each for blow in self.blows for each in blow.strike.rulings)
        notes = dict.fromkeys(each for blow in self.blows for each in blow.strike.notes)
        lines += (*notes, *self.lines, *(f"Ruling: {ruling}" for ruling in rulings))
        return tuple(Step(line) if isinstance(line, str) else line for line in lines)

    @property
    def working(self) -> tuple[str, ...]:
        """The same as `steps`, as plain lines of text."""
        return tuple(map(str, self.steps))

    def part_about(self, thing: AnyObject) -> "Entry":
        """Narrow a hit or work on several objects to what it did to one of them.

        Args:
            thing: One of the objects in `about`, as it now stands.

        Returns:
            A copy with only that object's lines and blows.
        """
        if len(self.about) == 1:
            return self
        if self.by_object:
            lines = next((e.lines for e in self.by_object if e.object_id == thing.id), ())
            blows = tuple(blow for blow in self.blows if blow.object_id == thing.id)
        else:
            lines, blows = _part_of_old_entry(self, thing)
        shared_hit = f"In one hit with {counted(len(self.about) - 1, 'other object')}."
        summary = shared_hit if self.blows else self.summary
        return replace(self, summary=summary, lines=lines, blows=blows)


def _part_of_old_entry(
    entry: Entry, thing: AnyObject
) -> tuple[tuple[str | Step, ...], tuple[Blow, ...]]:
    """Find an object's lines and blows in an entry from release 0.2.0 or earlier.

    Those entries have no `by_object`, so this goes by the layout and wording that they had.
    """
    place = entry.about.index(thing.id)
    if entry.blows:
        # The object may have been renamed since. If all were struck, their order gives its name.
        struck = list(dict.fromkeys(blow.name for blow in entry.blows))
        name = struck[place] if len(struck) == len(entry.about) else thing.name
        lines = tuple(line for line in entry.lines if str(line).startswith(f"{name} is "))
        return lines, tuple(blow for blow in entry.blows if blow.name == name)
    # Work gave each object in turn a step, with its crew's lines indented below.
    reports: list[list[str | Step]] = []
    for line in entry.lines:
        if isinstance(line, Step):
            reports.append([line])
        elif reports and line.startswith(" "):
            reports[-1].append(line)
    return (tuple(reports[place]) if place < len(reports) else ()), ()


def now() -> str:
    """The present time in UTC, as the log stores it."""
    return datetime.now(UTC).isoformat(timespec="seconds")


def read_entry(text: str | msgspec.Raw) -> Entry:
    """Decode a stored log entry."""
    return _entry_reader().from_json(text)


def read_edits(text: str | msgspec.Raw) -> list[SlotEdit]:
    """Decode stored edits. Their data is upgraded later, when each is applied to its slot."""
    return msgspec.json.decode(text, type=list[SlotEdit])


def undoing(edits: list[SlotEdit]) -> list[SlotEdit]:
    """The edits that undo `edits`: each one reversed, and the last one first."""
    return [edit.reversed() for edit in reversed(edits)]


@cache
def _entry_reader() -> Reader[Entry]:
    return Reader(Entry)
