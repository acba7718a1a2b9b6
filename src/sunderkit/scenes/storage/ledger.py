"""One scene's rows, inside one transaction."""

import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import msgspec

from sunderkit.errors import InvalidInputError, StaleError
from sunderkit.scenes.naming import Ref, name_key, pick
from sunderkit.scenes.state import Scene
from sunderkit.scenes.storage.history import Entry, read_edits, read_entry, undoing
from sunderkit.scenes.storage.requests import Request
from sunderkit.scenes.storage.slots import (
    SlotEdit,
    blank_slots,
    read_slot,
    read_slots,
    scene_fields,
)
from sunderkit.text import quote


@dataclass(frozen=True)
class SceneListing:
    id: int
    name: str
    rules: str
    revision: int
    is_current: bool


def listings(
    connection: sqlite3.Connection, where: str = "1", *values: object
) -> list[SceneListing]:
    columns = list(SceneListing.__annotations__)
    rows = connection.execute(
        f"SELECT {', '.join(columns)} FROM scenes WHERE {where} ORDER BY id", values
    )
    return msgspec.convert(
        [dict(zip(columns, row, strict=True)) for row in rows], list[SceneListing], strict=False
    )


def find(connection: sqlite3.Connection, scene: Ref) -> SceneListing:
    """By id, this costs the same however many scenes there are."""
    if not isinstance(scene, int):
        return pick(scene, listings(connection), "scene")
    fits_sqlite = scene.bit_length() < 64
    return pick(scene, listings(connection, "id = ?", scene) if fits_sqlite else [], "scene")


class Ledger:
    def __init__(self, connection: sqlite3.Connection, scene: Ref) -> None:
        self._sql = connection.execute
        self.listing = find(connection, scene)
        self._id = self.listing.id

    @classmethod
    def create(cls, connection: sqlite3.Connection, name: str, rules: str) -> "Ledger":
        if name_key(name) in (name_key(each.name) for each in listings(connection)):
            raise InvalidInputError(
                f"There is already a scene named {quote(name)}. Choose another name."
            )
        row = connection.execute("INSERT INTO scenes (name, rules) VALUES (?, ?)", (name, rules))
        ledger = cls(connection, row.lastrowid or 0)
        for slot, value in blank_slots().items():
            ledger.put(slot, value)
        return ledger

    def expect(self, revision: int | None) -> None:
        if revision is not None and revision != self.listing.revision:
            raise StaleError(
                f"{quote(self.listing.name)} has changed since you last saw it, so nothing was "
                "done. Look at its log, then try again."
            )

    def scene(self) -> Scene:
        revision, next_id = self._sql(
            "SELECT revision, next_id FROM scenes WHERE id = ?", (self._id,)
        ).fetchone()
        undoable, redoable = self.next_to("undo"), self.next_to("redo")
        return Scene(
            id=self._id,
            name=self.listing.name,
            rules=self.listing.rules,
            revision=revision,
            next_id=next_id,
            undoable=undoable.summary if undoable else None,
            redoable=redoable.summary if redoable else None,
            **scene_fields(read_slots(self.listing.rules, self.stored_slots())),
        )

    def stored_slots(self) -> dict[str, str]:
        """Each slot's JSON, as it was written."""
        return dict(self._sql("SELECT slot, data FROM slots WHERE scene = ?", (self._id,)))

    def next_to(self, kind: str) -> Entry | None:
        """The change that an undo, or a redo, would act on."""
        latest = self._stack(undone=kind == "redo", newest_first=kind == "undo", most=1)
        return latest[0] if latest else None

    def in_force(self, most: int | None = None) -> list[Entry]:
        return self._stack(undone=False, newest_first=True, most=most)[::-1]

    def _stack(self, *, undone: bool, newest_first: bool, most: int | None) -> list[Entry]:
        rows = self._sql(
            f"""SELECT entry FROM stack JOIN history USING (scene, revision)
            WHERE scene = ? AND undone = ?
            ORDER BY stack.revision {"DESC" if newest_first else "ASC"} LIMIT ?""",
            (self._id, undone, -1 if most is None else most),
        )
        return [read_entry(entry) for (entry,) in rows]

    def stored_history(self) -> Iterator[tuple[str, str]]:
        """The JSON of each entry and of its edits, as it was written."""
        return self._sql(
            "SELECT entry, edits FROM history WHERE scene = ? ORDER BY revision", (self._id,)
        )

    def answer_to(self, request: Request | None) -> Entry | None:
        """The entry that a request has made already, if it has been here before."""
        if request is None:
            return None
        row = self._sql(
            "SELECT entry, asked FROM history WHERE scene = ? AND request = ?",
            (self._id, request.id),
        ).fetchone()
        if row and row[1] != request.asked:
            raise StaleError("That request id was used for another change. Use a new one for each.")
        return read_entry(row[0]) if row else None

    def record(
        self, entry: Entry, edits: Iterable[SlotEdit] = (), request: Request | None = None
    ) -> None:
        """Append an entry and bring the state up to it. An undo or redo has no edits of its own."""
        own = list(edits)
        if entry.kind == "change":
            self._sql("DELETE FROM stack WHERE scene = ? AND undone = 1", (self._id,))
            self.push(entry.revision, undone=False)
        for edit in own if entry.kind == "change" else self._step(entry.kind):
            self._apply(edit)
        self.append(entry.revision, _json(entry), _json(own), request)
        self.advance(entry.revision, max((edit.number for edit in own), default=0))

    def append(self, revision: int, entry: str, edits: str, request: Request | None = None) -> None:
        self._sql(
            """INSERT INTO history (scene, revision, request, asked, entry, edits)
            VALUES (?, ?, ?, ?, ?, ?)""",
            (self._id, revision, *(request or (None, None)), entry, edits),
        )

    def push(self, revision: int, *, undone: bool) -> None:
        self._sql(
            "INSERT INTO stack (scene, undone, revision) VALUES (?, ?, ?)",
            (self._id, undone, revision),
        )

    def advance(self, revision: int, highest_id: int) -> None:
        self._sql(
            "UPDATE scenes SET revision = ?, next_id = max(next_id, ?) WHERE id = ?",
            (revision, highest_id + 1, self._id),
        )

    def put(self, slot: str, value: object) -> None:
        """None empties the slot."""
        if value is None:
            self._sql("DELETE FROM slots WHERE scene = ? AND slot = ?", (self._id, slot))
        else:
            self._sql(
                "INSERT OR REPLACE INTO slots (scene, slot, data) VALUES (?, ?, ?)",
                (self._id, slot, _json(value)),
            )

    def _step(self, kind: str) -> list[SlotEdit]:
        change, is_undo = self.next_to(kind), kind == "undo"
        if change is None:
            raise ValueError(f"there is nothing to {kind}")
        self._sql(
            "UPDATE stack SET undone = ? WHERE scene = ? AND undone = ? AND revision = ?",
            (is_undo, self._id, not is_undo, change.revision),
        )
        (edits,) = self._sql(
            "SELECT edits FROM history WHERE scene = ? AND revision = ?",
            (self._id, change.revision),
        ).fetchone()
        return undoing(read_edits(edits)) if is_undo else read_edits(edits)

    def _apply(self, edit: SlotEdit) -> None:
        rules, key = self.listing.rules, (self._id, edit.slot)
        row = self._sql("SELECT data FROM slots WHERE scene = ? AND slot = ?", key).fetchone()
        value = read_slot(rules, edit.slot, row[0]) if row else blank_slots().get(edit.slot)
        self.put(edit.slot, edit.applied(rules, value))

    def make_current(self) -> None:
        self._sql("UPDATE scenes SET is_current = 0 WHERE is_current = 1")
        self._sql("UPDATE scenes SET is_current = 1 WHERE id = ?", (self._id,))

    def delete(self) -> None:
        self._sql("DELETE FROM scenes WHERE id = ?", (self._id,))


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
