"""The record of a scene: entries, and the edits of plain data that each one made.

A scene's state is a set of slots: its clock, and one for each object and attacker. An edit
holds the changed fields of one slot both before and after, so undo needs no rule of any game.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import msgspec

from sunderkit.games import game
from sunderkit.scenes.actions.change import Blow
from sunderkit.scenes.state import AnyAttacker, AnyObject, Attacker, Clock, Scene, SceneObject

Data = dict[str, Any]
SlotValue = Clock | AnyObject | AnyAttacker

CLOCK = "clock"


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


@dataclass(frozen=True)
class SlotEdit:
    slot: str
    before: Data | None  # None if the slot was empty.
    after: Data | None

    def reversed(self) -> "SlotEdit":
        return SlotEdit(self.slot, self.after, self.before)

    def applied(self, data: Data | None) -> Data | None:
        """The slot's data after this edit. Raises ValueError if the edit does not fit it."""
        if self.before is None or self.after is None:
            if data == self.before:
                return self.after
        elif data and self.before.keys() == self.after.keys() and data == data | self.before:
            return data | self.after
        raise ValueError(f"the history of {self.slot} does not add up")


def plain_data(value: object) -> Any:
    """As JSON holds it, with lists for tuples."""
    return msgspec.json.decode(msgspec.json.encode(value))


def edits_between(before: Scene, after: Scene) -> Iterator[SlotEdit]:
    old, new = _slots(before), _slots(after)
    for slot in old | new:
        if old.get(slot) != new.get(slot):
            was, now = plain_data(old.get(slot)), plain_data(new.get(slot))
            if was and now:
                keys = [key for key in now if was[key] != now[key]]
                was, now = ({key: data[key] for key in keys} for data in (was, now))
            yield SlotEdit(slot, was, now)


def _slots(scene: Scene) -> dict[str, SlotValue]:
    values: tuple[SlotValue, ...] = (scene.clock, *scene.objects, *scene.attackers)
    return {_slot_of(each): each for each in values}


def _slot_of(value: SlotValue) -> str:
    if isinstance(value, Clock):
        return CLOCK
    return f"{'object' if isinstance(value, SceneObject) else 'attacker'}:{value.id}"


def read_slot(rules: str, slot: str, data: str) -> SlotValue:
    """Raises ValueError if the data is not what the slot should hold."""
    value: SlotValue = _decoder(rules, slot.partition(":")[0]).decode(data)
    if _slot_of(value) != slot:
        raise ValueError(f"{slot} holds something else")
    return value


@cache
def _decoder(rules: str, sort: str) -> msgspec.json.Decoder[Any]:
    # The types of target and attack are known only once the game is.
    objects: Any = SceneObject
    attackers: Any = Attacker
    types = {
        "object": objects[game(rules).target_type],
        "attacker": attackers[game(rules).attack_type],
    }
    return msgspec.json.Decoder(types.get(sort, Clock))
