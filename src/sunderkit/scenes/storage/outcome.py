"""From the change that an action worked out, to its entry and its outcome."""

from dataclasses import dataclass, replace

from sunderkit.database.requests import Request
from sunderkit.scenes.actions.change import Change
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.scenes.storage.history import Entry, Kind, now
from sunderkit.scenes.storage.ledger import Ledger
from sunderkit.scenes.storage.slots import edits_between
from sunderkit.text import capitalized


@dataclass(frozen=True)
class Outcome:
    """What came of an action, an undo or a redo.

    Attributes:
        scene: The scene as it now stands.
        entry: What happened, in words.
        changed: Whether anything changed. If not, the entry says why, and is not in the log.
    """

    scene: Scene
    entry: Entry
    changed: bool

    @property
    def objects(self) -> tuple[AnyObject, ...]:
        """The objects that the entry is about, as they now stand."""
        by_id = {each.id: each for each in self.scene.objects}
        return tuple(by_id[id_] for id_ in self.entry.about if id_ in by_id)


def record_change(
    ledger: Ledger,
    before: Scene,
    change: Change,
    once: Request | None = None,
    device: str | None = None,
    kind: Kind = "change",
    *,
    since: int | None = None,
    takes_back: int | None = None,
) -> Entry:
    """Store a change, and return its entry.

    With `since`, it is refused if it reveals what another device has hidden after that revision.
    `takes_back` is the revision of an earlier change that this one reverses.
    """
    entry = entry_for(before, change, kind)
    if change.after is None:
        ledger.record_no_change(entry, once)
    else:
        entry = replace(entry, lines=(*entry.lines, *before.migrated))
        edits = list(edits_between(before.as_stored or before, change.after))
        ledger.expect_no_late_reveal(edits, since, device)
        ledger.record(entry, edits, once, device, takes_back)
    return entry


def entry_for(scene: Scene, change: Change, kind: Kind = "change") -> Entry:
    """The log entry for a change to that scene."""
    return Entry(
        revision=scene.revision + 1,
        kind=kind,
        at=now(),
        round=change.round or scene.clock.round,
        summary=capitalized(change.summary),
        lines=change.lines,
        about=change.about,
        blows=change.blows,
        is_play=change.is_play,
        by_object=change.by_object if len(change.about) > 1 else (),
    )
