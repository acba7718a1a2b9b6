"""The record of a scene: an entry for each change, undo and redo."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from typing import Literal

import msgspec

from sunderkit.scenes.actions.change import Blow
from sunderkit.scenes.storage.slots import SlotEdit
from sunderkit.scenes.storage.upgrade import Reader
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
