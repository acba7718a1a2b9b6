"""The record of a scene: an entry for each change, undo and redo."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import msgspec

from sunderkit.scenes.actions.change import Blow
from sunderkit.scenes.storage.slots import SlotEdit
from sunderkit.scenes.storage.upgrade import Reader


@dataclass(frozen=True, kw_only=True)
class Entry:
    revision: int
    kind: Literal["change", "undo", "redo"]
    at: str  # ISO 8601, in UTC.
    round: int
    summary: str
    lines: tuple[str, ...] = ()
    about: tuple[int, ...] = ()
    blows: tuple[Blow, ...] = ()
    is_play: bool = False

    @property
    def working(self) -> tuple[str, ...]:
        """Everything under the summary: the dice, the arithmetic and any ruling."""
        several = len({blow.name for blow in self.blows}) > 1
        lines: list[str] = []
        for number, blow in enumerate(self.blows):
            if several or not number:
                lines.append(f"{blow.name if several else 'Read as'}: {blow.strike.attack}")
            lines += (f"  {step}" if several else step for step in blow.strike.steps)
        rulings = dict.fromkeys(each for blow in self.blows for each in blow.strike.rulings)
        notes = dict.fromkeys(each for blow in self.blows for each in blow.strike.notes)
        return (*lines, *notes, *self.lines, *(f"Ruling: {ruling}" for ruling in rulings))


def read_entry(text: str | msgspec.Raw) -> Entry:
    return _entry_reader().from_json(text)


def read_edits(text: str | msgspec.Raw) -> list[SlotEdit]:
    """What they hold is upgraded as each is applied, when its slot's type is known."""
    return msgspec.json.decode(text, type=list[SlotEdit])


def undoing(edits: list[SlotEdit]) -> list[SlotEdit]:
    return [edit.reversed() for edit in reversed(edits)]


@cache
def _entry_reader() -> Reader[Entry]:
    return Reader(Entry)
