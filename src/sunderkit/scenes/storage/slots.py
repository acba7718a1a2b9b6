"""A scene's state as a set of slots, and the edits that lead from one state to the next.

An edit holds the changed fields of one slot both before and after, so undo needs no rule of any
game.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cache
from typing import Any

import msgspec

from sunderkit.games import game
from sunderkit.scenes.attacker import Attacker
from sunderkit.scenes.state import Clock, House, Scene, SceneObject, TextFormat
from sunderkit.scenes.storage.upgrade import Data, Reader

Slots = dict[str, Any]  # "clock", "object:3" or "attacker:5", each with its value.

# The slots that a scene has one of, each named as its field of `Scene`. A scene stored before
# one was added here has it with the class's defaults.
SINGLE_SLOTS: dict[str, type] = {"clock": Clock, "house": House, "texts": TextFormat}


@dataclass(frozen=True)
class SlotEdit:
    """A change to one slot: the fields that differ, as they were before and after."""

    slot: str
    before: Data | None  # None if the slot was empty.
    after: Data | None

    @property
    def number(self) -> int:
        """The id of the object or attacker, or 0 for a single slot."""
        return int(self.slot.partition(":")[2] or 0)

    @property
    def reveals(self) -> bool:
        """Whether it puts in the players' view an object that was hidden or absent."""
        if not self.slot.startswith("object:") or self.after is None:
            return False
        return not self.after.get("hidden") and (self.before is None or "hidden" in self.after)

    def reversed(self) -> "SlotEdit":
        return SlotEdit(self.slot, self.after, self.before)

    def applied(self, rules: str, value: Any) -> Any:
        """The slot's value after this edit, None if empty. A ValueError if it does not fit."""
        reader = slot_reader(rules, self.slot)
        if self.before is None or self.after is None:
            was, now = (
                None if data is None else reader.from_data(data)
                for data in (self.before, self.after)
            )
            fits = was == value and self.slot not in SINGLE_SLOTS
        elif fits := value is not None and self.before.keys() == self.after.keys():
            whole = plain_data(value)
            was, now = (
                reader.from_data(whole | reader.upgraded(data))
                for data in (self.before, self.after)
            )
            fits = was == value
        if not fits:
            raise ValueError(f"the history of {self.slot} does not add up")
        return None if now is None else _checked_for_slot(self.slot, now)


def plain_data(value: object) -> Any:
    """The value as JSON holds it. msgspec leaves out a field that it read as a default."""
    return msgspec.json.decode(msgspec.json.encode(value))


def blank_slots() -> Slots:
    """The slots of an empty scene."""
    return {slot: type_() for slot, type_ in SINGLE_SLOTS.items()}


def slots_of(scene: Scene) -> Slots:
    return {
        **{slot: getattr(scene, slot) for slot in SINGLE_SLOTS},
        **{f"object:{each.id}": each for each in scene.objects},
        **{f"attacker:{each.id}": each for each in scene.attackers},
    }


def scene_fields(slots: Slots) -> dict[str, Any]:
    """The fields of `Scene` that slots fill: the reverse of `slots_of`."""
    numbered = sorted((slots[s] for s in slots if s not in SINGLE_SLOTS), key=lambda e: e.id)
    return {
        **{slot: slots[slot] for slot in SINGLE_SLOTS},
        "objects": tuple(each for each in numbered if isinstance(each, SceneObject)),
        "attackers": tuple(each for each in numbered if isinstance(each, Attacker)),
    }


def edits_between(before: Scene, after: Scene) -> Iterator[SlotEdit]:
    """The edits that lead from one state of a scene to another."""
    old, new = slots_of(before), slots_of(after)
    for slot in old | new:
        was, now = old.get(slot), new.get(slot)
        if was != now:
            if was is None or now is None:
                yield SlotEdit(slot, plain_data(was), plain_data(now))
            else:
                # Compared as data, since == passes over some fields, such as a weapon's name.
                was, now = _every_field(was), _every_field(now)
                keys = [key for key in now if was[key] != now[key]]
                yield SlotEdit(slot, *({key: data[key] for key in keys} for data in (was, now)))


def _every_field(value: Any) -> Data:
    """The fields of a dataclass as plain data, with none left out."""
    data: Data = plain_data({field.name: getattr(value, field.name) for field in fields(value)})
    return data


def read_slots(rules: str, stored: dict[str, Any]) -> Slots:
    """A whole state, from the JSON of each slot."""
    if "clock" not in stored:
        raise ValueError("a scene has no clock")
    return blank_slots() | {slot: read_slot(rules, slot, text) for slot, text in stored.items()}


def read_slot(rules: str, slot: str, text: str | msgspec.Raw) -> Any:
    """Raises ValueError if the JSON is not what the slot should hold."""
    return _checked_for_slot(slot, slot_reader(rules, slot).from_json(text))


def slot_reader(rules: str, slot: str) -> Reader[Any]:
    """The reader for the type of value that the slot holds in that game."""
    return _reader(rules, slot.partition(":")[0])


@cache
def _reader(rules: str, sort: str) -> Reader[Any]:
    # The types of target and attack are known only once the game is.
    objects: Any = SceneObject
    attackers: Any = Attacker
    types = SINGLE_SLOTS | {
        "object": objects[game(rules).target_type],
        "attacker": attackers[game(rules).attack_type],
    }
    if sort not in types:
        raise ValueError(f"there is no such slot as {sort!r}")
    return Reader(types[sort])


def _checked_for_slot(slot: str, value: Any) -> Any:
    """Return the value, or raise ValueError if it does not belong in that slot."""
    sort = slot.partition(":")[0]
    if slot != (sort if sort in SINGLE_SLOTS else f"{sort}:{value.id}"):
        raise ValueError(f"{slot} holds something else")
    return value
