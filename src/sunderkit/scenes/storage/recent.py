"""A scene's last few changes, with what each altered and what undoing it would leave."""

from dataclasses import dataclass

from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.state import Clock, Scene
from sunderkit.scenes.storage.history import Entry, undoing
from sunderkit.scenes.storage.ledger import Ledger
from sunderkit.scenes.storage.slots import scene_fields, slots_of

_CONDITION_FIELDS = {"damage", "opened", "target"}


@dataclass(frozen=True)
class RecentChange:
    """A change in force, with the clock and the attackers as they were before it."""

    entry: Entry
    altered: frozenset[int]  # The ids of the objects whose damage, opening or figures it changed.
    clock_before: Clock
    attackers_before: tuple[AnyAttacker, ...]


def recent_changes(ledger: Ledger, scene: Scene, last: int) -> list[RecentChange]:
    """The `last` changes in force in the scene, newest first."""
    stored = slots_of(scene.as_stored or scene)
    # The clock, the attackers and the other slots that are not objects, wound back step by step.
    others = {slot: value for slot, value in stored.items() if not _is_object(slot)}
    changes = []
    for entry in reversed(ledger.in_force(last)):
        altered = set()
        for edit in undoing(ledger.edits(entry.revision)):
            if not _is_object(edit.slot):
                others[edit.slot] = edit.applied(scene.rules, others.get(edit.slot))
            elif edit.before and edit.after and _CONDITION_FIELDS & edit.after.keys():
                altered.add(edit.number)
        before = scene_fields({slot: value for slot, value in others.items() if value is not None})
        changes.append(
            RecentChange(entry, frozenset(altered), before["clock"], before["attackers"])
        )
    return changes


def _is_object(slot: str) -> bool:
    return slot.startswith("object:")
