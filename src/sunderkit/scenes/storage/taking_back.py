"""Undoing a device's own change, although another device has changed the scene too."""

from dataclasses import replace

from sunderkit.errors import StaleError
from sunderkit.scenes.actions.change import Change
from sunderkit.scenes.state import Scene
from sunderkit.scenes.storage.history import Entry, undoing
from sunderkit.scenes.storage.ledger import Ledger
from sunderkit.scenes.storage.slots import SlotEdit, scene_fields, slots_of
from sunderkit.text import quote


def own_change_to_undo(ledger: Ledger, seen: int, device: str) -> Entry | None:
    """The change that the device meant to undo, or None if that is not one of its own.

    The device knows the history up to the revision `seen`, and its own steps after that.
    """
    undone = 0
    for entry, by, takes_back in ledger.latest_first():
        is_unseen = entry.revision > seen
        if is_unseen and by != device:
            continue
        if entry.kind == "undo" or (takes_back and is_unseen):
            undone += 1
        elif entry.kind == "redo" or undone:
            undone -= 1
        else:
            return entry if by == device and entry.kind == "change" else None
    return None


def is_own_undo_next(ledger: Ledger, device: str) -> bool:
    """Whether a redo would reverse the device's own undo, with nobody else's step after it."""
    redone = 0
    for entry, by, _ in ledger.latest_first():
        if by != device or entry.kind not in ("undo", "redo"):
            break
        redone += 1 if entry.kind == "redo" else -1
        if redone < 0:
            return True
    return False


def taking_back(ledger: Ledger, scene: Scene, entry: Entry) -> Change:
    """A new change that reverses an earlier one, and leaves all later changes in force."""
    if not ledger.is_in_force(entry.revision):
        raise StaleError(
            f"Another device has undone {quote(entry.summary)} already, so nothing was done."
        )
    edits = undoing(ledger.edits(entry.revision))
    after = _with_edits(scene.as_stored or scene, edits)
    if after is None:
        raise StaleError(
            f"{quote(entry.summary)} still counts, because what it touched has changed on another "
            "device. Undo would now reverse a later change, so correct it by hand."
        )
    after = ledger.with_present_names(after)
    return Change(after, f"Taken back: {entry.summary}", about=entry.about)


def _with_edits(scene: Scene, edits: list[SlotEdit]) -> Scene | None:
    """The scene with `edits` applied, or None if a later change may rely on what they alter."""
    slots = slots_of(scene)
    for edit in edits:
        # Any later change may rely on the clock, on a name, or on what the scene holds.
        if not (edit.number and edit.before and edit.after) or "name" in edit.after:
            return None
        try:
            slots[edit.slot] = edit.applied(scene.rules, slots.get(edit.slot))
        except ValueError:  # The fields no longer hold what the change left in them.
            return None
    after = replace(scene, **scene_fields(slots))
    places = {None, *(thing.id for thing in after.objects)}
    return after if all(attacker.on in places for attacker in after.attackers) else None
