"""The attackers as a card offers them: what each has in hand, and what else they could use."""

from contextlib import suppress
from typing import NamedTuple

from sunderkit import SunderError
from sunderkit.model.acts import Act
from sunderkit.model.ways import Way
from sunderkit.scenes import Scene
from sunderkit.scenes.actions.taking_a_turn import Kind, kind_of_act
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.state import AnyObject
from sunderkit.scenes.swing_order import free_to_join, within_reach

# In a scene with more attackers than this, a card offers only those within reach of it.
_MOST_OFFERED = 8


class Person(NamedTuple):
    """An attacker on one object's card."""

    id: int
    name: str
    holding: str
    kind: Kind  # What a bare number is for.
    is_near: bool  # They are on this object, or free to join it.
    entries: dict[str, Kind]  # A party member's other entries that can be used on the object.


class People:
    """A scene's attackers. Their entries are read once, however many cards offer them."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._free = free_to_join(scene)
        self._entries: dict[int, dict[str, Act]] = {}

    def at(self, thing: AnyObject) -> list[Person]:
        """Those whom the object's card offers, always in the scene's own order."""
        everyone = self._scene.attackers
        near = within_reach(self._scene, thing, self._free)
        near_ids = {each.id for each in near}
        return [
            Person(
                each.id,
                each.name,
                _holding(each),
                kind_of_act(each.act),
                each.id in near_ids,
                self._usable_entries(each, thing),
            )
            for each in (everyone if len(everyone) <= _MOST_OFFERED else near)
        ]

    def _usable_entries(self, member: AnyAttacker, thing: AnyObject) -> dict[str, Kind]:
        if member.id not in self._entries:
            self._entries[member.id] = _other_entries(self._scene, member)
        return {
            name: kind_of_act(act)
            for name, act in self._entries[member.id].items()
            if not (isinstance(act, Way) and act.why_not(thing.target, thing.remaining))
        }


def _holding(attacker: AnyAttacker) -> str:
    """The shortest name for what an attacker has in hand, such as "maul" or "pick +7"."""
    weapon: str = getattr(attacker.attack, "weapon", "")
    return ", ".join(attacker.in_hand) or weapon or attacker.text


def _other_entries(scene: Scene, member: AnyAttacker) -> dict[str, Act]:
    game, acts = scene.game_for(member), {}
    for name in scene.entries_of(member):
        with suppress(SunderError):  # The campaign's page shows what is wrong with it.
            if [name] != member.in_hand:
                acts[name] = game.act(name)
    return acts
