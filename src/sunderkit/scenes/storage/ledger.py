"""One scene's rows, inside one transaction."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

import msgspec

from sunderkit.campaigns import Campaign
from sunderkit.campaigns.rows import stored_campaign
from sunderkit.database.requests import Receipts, Request
from sunderkit.errors import StaleError
from sunderkit.naming import Ref
from sunderkit.scenes.players import shown
from sunderkit.scenes.state import AnyObject, Clock, Scene, Seen
from sunderkit.scenes.storage.history import Entry, now, read_edits, read_entry, undoing
from sunderkit.scenes.storage.listings import check_free, clear_table, find
from sunderkit.scenes.storage.migrating import migrate_scene
from sunderkit.scenes.storage.renames import Renames
from sunderkit.scenes.storage.slots import (
    SlotEdit,
    blank_slots,
    read_slot,
    read_slots,
    scene_fields,
)
from sunderkit.text import quote

_ROUND = "round"  # The round's name among the parts of a scene that a device can change.
_SIGHT_FIELDS = {"hidden", "name"}  # Whether the players see an object, and as what.
_EARLIEST_DATE = datetime(2000, 1, 1, tzinfo=UTC)


class Ledger:
    """Reads and writes the rows of one scene, inside the caller's transaction.

    The scene's state is kept in slots. Its history is only ever appended to, and has the edits
    that each change made to the slots. The stack lists the changes that are in force, and those
    that are undone and can be redone.
    """

    def __init__(self, connection: sqlite3.Connection, scene: Ref) -> None:
        self._sql = connection.execute
        self.listing = find(connection, scene)
        self._id = self.listing.id
        self._connection = connection
        self._receipts = Receipts(connection, self._id)

    @classmethod
    def create(cls, connection: sqlite3.Connection, name: str, rules: str) -> "Ledger":
        """Add an empty scene under a name that must be free."""
        check_free(connection, name)
        row = connection.execute(
            "INSERT INTO scenes (name, rules, changed_at) VALUES (?, ?, ?)", (name, rules, now())
        )
        ledger = cls(connection, row.lastrowid or 0)
        for slot, value in blank_slots().items():
            ledger.put(slot, value)
        return ledger

    def expect(self, revision: int | None, device: str | None) -> None:
        """Refuse if anyone but that device has moved the scene on from the revision."""
        if revision is not None and self.has_moved_on(revision, device):
            raise _stale(quote(self.listing.name))

    def has_moved_on(self, revision: int, device: str | None) -> bool:
        """Whether anyone but that device has changed the scene after the revision."""
        if not 0 <= revision <= self.listing.revision:
            return True
        if device is None:
            return revision != self.listing.revision
        others = "SELECT 1 FROM history WHERE scene = ? AND revision > ? AND device IS NOT ?"
        return self._sql(others, (self._id, revision, device)).fetchone() is not None

    def expect_untouched(
        self, part: AnyObject | Clock | None, since: int | None, device: str | None
    ) -> None:
        """Refuse if anyone but that device has changed the object or round after the revision."""
        if part is None or since is None:
            return
        if self._is_touched(
            _ROUND if isinstance(part, Clock) else f"object:{part.id}", since, device
        ):
            raise _stale("The round" if isinstance(part, Clock) else quote(part.name))

    def expect_no_late_reveal(
        self, edits: Iterable[SlotEdit], since: int | None, device: str | None
    ) -> None:
        """Refuse edits that reveal an object which another device has since hidden or renamed."""
        if since is None:
            return
        for edit in edits:
            if edit.reveals and self._is_touched(f"sight:{edit.number}", since, device):
                raise _stale("What the players may see of that object")

    def _is_touched(self, part: str, since: int, device: str | None) -> bool:
        """Whether anyone but that device has changed that part after the revision `since`."""
        if not 0 <= since <= self.listing.revision:
            raise _stale(quote(self.listing.name))
        by_others = """SELECT 1 FROM touches
            WHERE scene = ? AND part = ? AND revision > ? AND device IS NOT ?"""
        return self._sql(by_others, (self._id, part, since, device)).fetchone() is not None

    def scene(self) -> Scene:
        """Read the scene as it now stands, with its names and older texts brought up to date."""
        name, revision, next_id = self._sql(
            "SELECT name, revision, next_id FROM scenes WHERE id = ?", (self._id,)
        ).fetchone()
        undoable, redoable = self.next_to("undo"), self.next_to("redo")
        slots = read_slots(self.listing.rules, self.stored_slots())
        renames = self.renames()
        stored = Scene(
            id=self._id,
            name=name,
            rules=self.listing.rules,
            revision=revision,
            next_id=next_id,
            undoable=undoable.summary if undoable else None,
            redoable=redoable.summary if redoable else None,
            seen=msgspec.json.decode(self.stored_seen(), type=Seen),
            campaign=self._campaign(renames.campaign or slots["house"].campaign),
            **scene_fields(slots),
        )
        return migrate_scene(self.with_present_names(renames.with_campaign_named(stored)))

    def with_present_names(self, stored: Scene) -> Scene:
        """The scene with each party member's new name that its stored state does not yet have."""
        renames = self.renames()
        last_change = self.next_to("undo") if renames.members else None
        return renames.with_members_named(stored, last_change.revision if last_change else 0)

    def renames(self) -> Renames:
        return Renames.from_json(self.stored_renames())

    def stored_renames(self) -> str:
        """The JSON of what has been renamed in the scene's campaign, as it was written."""
        return str(self._sql("SELECT renames FROM scenes WHERE id = ?", (self._id,)).fetchone()[0])

    def set_renames(self, renames: Renames) -> None:
        self._sql("UPDATE scenes SET renames = ? WHERE id = ?", (renames.to_json(), self._id))

    def _campaign(self, name: str) -> Campaign | None:
        """The stored campaign of that name, if there is one and it is for this scene's game."""
        found = stored_campaign(self._connection, name) if name else None
        return found if found and found.rules == self.listing.rules else None

    def stored_seen(self) -> str:
        """The JSON of what the players have seen, as it was written."""
        row = self._sql("SELECT data FROM seen WHERE scene = ?", (self._id,)).fetchone()
        return str(row[0]) if row else "{}"

    def remember(self, scene: Scene, seen: Seen) -> Scene:
        """Store what the players have seen, and return the scene with that."""
        if seen != scene.seen:
            self._sql(
                "INSERT OR REPLACE INTO seen (scene, data) VALUES (?, ?)", (self._id, _json(seen))
            )
        return replace(scene, seen=seen)

    def after_change(self) -> Scene:
        """Read the scene again. If it is on the table, record that the players have seen it."""
        scene = self.scene()
        return self.remember(scene, shown(scene)) if self.listing.on_table else scene

    def stored_slots(self) -> dict[str, str]:
        """Each slot's JSON, as it was written."""
        return dict(self._sql("SELECT slot, data FROM slots WHERE scene = ?", (self._id,)))

    def next_to(self, kind: str) -> Entry | None:
        """The change that an undo, or a redo, would act on."""
        latest = self._stack(undone=kind == "redo", newest_first=kind == "undo", most=1)
        return latest[0] if latest else None

    def in_force(self, most: int | None = None) -> list[Entry]:
        """The changes that are not undone, oldest first: all of them, or the `most` latest."""
        return self._stack(undone=False, newest_first=True, most=most)[::-1]

    def _stack(self, *, undone: bool, newest_first: bool, most: int | None) -> list[Entry]:
        rows = self._sql(
            f"""SELECT entry FROM stack JOIN history USING (scene, revision)
            WHERE scene = ? AND undone = ?
            ORDER BY stack.revision {"DESC" if newest_first else "ASC"} LIMIT ?""",
            (self._id, undone, -1 if most is None else most),
        )
        return [read_entry(entry) for (entry,) in rows]

    def is_in_force(self, revision: int) -> bool:
        in_stack = "SELECT 1 FROM stack WHERE scene = ? AND undone = 0 AND revision = ?"
        return self._sql(in_stack, (self._id, revision)).fetchone() is not None

    def latest_first(self) -> Iterator[tuple[Entry, str | None, int | None]]:
        """Every entry, with its device and the revision of any change that it takes back."""
        for revision in range(self.listing.revision, 0, -1):
            entry, device, takes_back = self._sql(
                "SELECT entry, device, takes_back FROM history WHERE scene = ? AND revision = ?",
                (self._id, revision),
            ).fetchone()
            yield read_entry(entry), device, takes_back

    def stored_history(self) -> Iterator[tuple[str, str]]:
        """The JSON of each entry and of its edits, as it was written."""
        return self._sql(
            "SELECT entry, edits FROM history WHERE scene = ? ORDER BY revision", (self._id,)
        )

    def answer_to(self, request: Request | None) -> tuple[Entry, bool] | None:
        """If a request has been here before: its entry, and whether it changed anything."""
        earlier = self._receipts.answer_to(request)
        return (read_entry(earlier[0]), earlier[1]) if earlier else None

    def record_no_change(self, entry: Entry, request: Request | None) -> None:
        """Keep the answer to a request that changed nothing, in case it is sent again."""
        self._receipts.keep(request, _json(entry))

    def record(
        self,
        entry: Entry,
        edits: Iterable[SlotEdit] = (),
        request: Request | None = None,
        device: str | None = None,
        takes_back: int | None = None,
    ) -> None:
        """Append an entry and bring the state up to it. An undo or redo has no edits of its own."""
        own = list(edits)
        if entry.kind == "change":
            self._sql("DELETE FROM stack WHERE scene = ? AND undone = 1", (self._id,))
            self.push(entry.revision, undone=False)
        for edit in self._move_on_stack(entry.kind) if entry.kind in ("undo", "redo") else own:
            self._apply(edit)
            self._touch(edit, entry.revision, device)
        self.append(entry.revision, _json(entry), _json(own), request, device, takes_back)
        self.advance(entry.revision, max((edit.number for edit in own), default=0))

    def _touch(self, edit: SlotEdit, revision: int, device: str | None) -> None:
        """Record which device last changed the parts of the scene that an edit alters."""
        for part in _parts_touched(edit):
            self._sql(
                """INSERT OR REPLACE INTO touches (scene, part, device, revision)
                VALUES (?, ?, ?, ?)""",
                (self._id, part, device or "", revision),
            )

    def append(
        self,
        revision: int,
        entry: str,
        edits: str,
        request: Request | None = None,
        device: str | None = None,
        takes_back: int | None = None,
    ) -> None:
        """Add a row to the history, from the JSON of an entry and of its edits."""
        self._sql(
            """INSERT INTO history
            (scene, revision, request, asked, entry, edits, device, takes_back)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
            (self._id, revision, *(request or (None, None)), entry, edits, device, takes_back),
        )

    def push(self, revision: int, *, undone: bool) -> None:
        """Put the change of that revision on the undo stack."""
        self._sql(
            "INSERT INTO stack (scene, undone, revision) VALUES (?, ?, ?)",
            (self._id, undone, revision),
        )

    def advance(self, revision: int, highest_id: int) -> None:
        """Move the scene to that revision, and make sure that later ids are above `highest_id`."""
        self._sql(
            """UPDATE scenes SET revision = ?, next_id = max(next_id, ?), changed_at = ?
            WHERE id = ?""",
            (revision, highest_id + 1, now(), self._id),
        )

    def date_by_last_entry(self) -> None:
        """Date the scene by its last entry, if that has a time which could be true."""
        with suppress(StopIteration, ValueError, OverflowError):
            at = datetime.fromisoformat(next(self.latest_first())[0].at).astimezone(UTC)
            if _EARLIEST_DATE <= at <= datetime.now(UTC):
                stamp = at.isoformat(timespec="seconds")
                self._sql("UPDATE scenes SET changed_at = ? WHERE id = ?", (stamp, self._id))

    def put(self, slot: str, value: object) -> None:
        """Store a slot's value. None empties the slot."""
        if value is None:
            self._sql("DELETE FROM slots WHERE scene = ? AND slot = ?", (self._id, slot))
        else:
            self._sql(
                "INSERT OR REPLACE INTO slots (scene, slot, data) VALUES (?, ?, ?)",
                (self._id, slot, _json(value)),
            )

    def _move_on_stack(self, kind: str) -> list[SlotEdit]:
        """Mark the next change as undone or redone, and return the edits that make it so."""
        change, is_undo = self.next_to(kind), kind == "undo"
        if change is None:
            raise ValueError(f"there is nothing to {kind}")
        self._sql(
            "UPDATE stack SET undone = ? WHERE scene = ? AND undone = ? AND revision = ?",
            (is_undo, self._id, not is_undo, change.revision),
        )
        edits = self.edits(change.revision)
        return undoing(edits) if is_undo else edits

    def edits(self, revision: int) -> list[SlotEdit]:
        """The edits that the change of that revision made."""
        (edits,) = self._sql(
            "SELECT edits FROM history WHERE scene = ? AND revision = ?", (self._id, revision)
        ).fetchone()
        return read_edits(edits)

    def _apply(self, edit: SlotEdit) -> None:
        rules, key = self.listing.rules, (self._id, edit.slot)
        row = self._sql("SELECT data FROM slots WHERE scene = ? AND slot = ?", key).fetchone()
        value = read_slot(rules, edit.slot, row[0]) if row else blank_slots().get(edit.slot)
        self.put(edit.slot, edit.applied(rules, value))

    def make_current(self) -> None:
        self._sql("UPDATE scenes SET is_current = 0 WHERE is_current = 1")
        self._sql("UPDATE scenes SET is_current = 1 WHERE id = ?", (self._id,))

    def put_on_table(self) -> None:
        clear_table(self._connection)
        self._sql("UPDATE scenes SET on_table = 1 WHERE id = ?", (self._id,))
        scene = self.scene()
        self.remember(scene, shown(scene))

    def rename(self, name: str) -> None:
        check_free(self._connection, name, but_for=self._id)
        self._sql(
            "UPDATE scenes SET name = ?, changed_at = ? WHERE id = ?", (name, now(), self._id)
        )

    def delete(self) -> None:
        self._receipts.outlive_history()
        self._sql("DELETE FROM scenes WHERE id = ?", (self._id,))


def _parts_touched(edit: SlotEdit) -> list[str]:
    """The parts of a scene that an edit changes, as the table `touches` names them.

    They are the round, an object's slot, and "sight:ID" for what the players see of an object.
    """
    if not edit.slot.startswith("object:"):
        return [_ROUND] if edit.slot == "clock" and "round" in (edit.after or ()) else []
    if edit.after is None or _SIGHT_FIELDS & edit.after.keys():
        return [edit.slot, f"sight:{edit.number}"]
    return [edit.slot]


def _stale(what: str) -> StaleError:
    return StaleError(
        f"{what} has changed since you last saw it, so nothing was done. "
        "Look at the log, then try again."
    )


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
