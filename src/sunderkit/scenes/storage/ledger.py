"""One scene's rows, inside one transaction."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

import msgspec

from sunderkit.errors import InvalidInputError, StaleError
from sunderkit.scenes.naming import Ref, name_key, pick
from sunderkit.scenes.state import Attacker, Clock, Scene, SceneObject
from sunderkit.scenes.storage.history import CLOCK, Data, Entry, SlotEdit, read_slot
from sunderkit.text import checked, quote


@dataclass(frozen=True)
class SceneListing:
    id: int
    name: str
    rules: str
    revision: int
    is_current: bool


class Request(NamedTuple):
    """A caller's id for a change, and a digest of what it asked for."""

    id: str
    asked: str

    @staticmethod
    def of(id_: str | None, change: object) -> "Request | None":
        if id_ is None:
            return None
        return Request(checked(id_, "request id"), sha256(repr(change).encode()).hexdigest())


def listings(connection: sqlite3.Connection) -> list[SceneListing]:
    rows = connection.execute(
        "SELECT id, name, rules, revision, is_current FROM scenes ORDER BY id"
    )
    return msgspec.convert(
        [dict(zip(SceneListing.__annotations__, row, strict=True)) for row in rows],
        list[SceneListing],
        strict=False,
    )


class Ledger:
    def __init__(self, connection: sqlite3.Connection, scene: Ref) -> None:
        self._sql = connection.execute
        self.listing = pick(scene, listings(connection), "scene")
        self._id = self.listing.id

    @classmethod
    def create(cls, connection: sqlite3.Connection, name: str, rules: str) -> "Ledger":
        if name_key(name) in (name_key(each.name) for each in listings(connection)):
            raise InvalidInputError(
                f"There is already a scene named {quote(name)}. Choose another name."
            )
        row = connection.execute("INSERT INTO scenes (name, rules) VALUES (?, ?)", (name, rules))
        ledger = cls(connection, row.lastrowid or 0)
        ledger._sql("INSERT INTO slots VALUES (?, ?, ?)", (ledger._id, CLOCK, _json(Clock())))
        return ledger

    def expect(self, revision: int | None) -> None:
        if revision is not None and revision != self.listing.revision:
            raise StaleError(
                f"{quote(self.listing.name)} has changed since you last saw it, so nothing was "
                "done. Look at its log, then try again."
            )

    def scene(self) -> Scene:
        rows = self._sql("SELECT slot, data FROM slots WHERE scene = ?", (self._id,))
        values = [read_slot(self.listing.rules, slot, data) for slot, data in rows]
        (clock,) = (each for each in values if isinstance(each, Clock))
        in_order = sorted((e for e in values if not isinstance(e, Clock)), key=lambda e: e.id)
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
            clock=clock,
            objects=tuple(each for each in in_order if isinstance(each, SceneObject)),
            attackers=tuple(each for each in in_order if isinstance(each, Attacker)),
            undoable=undoable.summary if undoable else None,
            redoable=redoable.summary if redoable else None,
        )

    def slots(self) -> dict[str, Data]:
        rows = self._sql("SELECT slot, data FROM slots WHERE scene = ?", (self._id,))
        return {slot: msgspec.json.decode(data) for slot, data in rows}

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
        return [_entry(entry) for (entry,) in rows]

    def history(self) -> list[tuple[Entry, list[SlotEdit]]]:
        rows = self._sql(
            "SELECT entry, edits FROM history WHERE scene = ? ORDER BY revision", (self._id,)
        )
        return [(_entry(entry), _edits(edits)) for entry, edits in rows]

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
        return _entry(row[0]) if row else None

    def record(
        self, entry: Entry, edits: Iterable[SlotEdit] = (), request: Request | None = None
    ) -> None:
        """Append an entry and bring the state up to it. An undo or redo has no edits of its own."""
        own = list(edits)
        if entry.kind == "change":
            self._sql("DELETE FROM stack WHERE scene = ? AND undone = 1", (self._id,))
            self._sql("INSERT INTO stack VALUES (?, 0, ?)", (self._id, entry.revision))
        for edit in own if entry.kind == "change" else self._step(entry.kind):
            self._apply(edit)
        self._sql(
            "INSERT INTO history VALUES (?, ?, ?, ?, ?, ?)",
            (self._id, entry.revision, *(request or (None, None)), _json(entry), _json(own)),
        )
        highest = max((int(edit.slot.partition(":")[2] or 0) for edit in own), default=0)
        self._sql(
            "UPDATE scenes SET revision = ?, next_id = max(next_id, ?) WHERE id = ?",
            (entry.revision, highest + 1, self._id),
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
        return [edit.reversed() for edit in reversed(_edits(edits))] if is_undo else _edits(edits)

    def _apply(self, edit: SlotEdit) -> None:
        key = (self._id, edit.slot)
        row = self._sql("SELECT data FROM slots WHERE scene = ? AND slot = ?", key).fetchone()
        data = edit.applied(msgspec.json.decode(row[0], type=Data) if row else None)
        if data is None and edit.slot != CLOCK:
            self._sql("DELETE FROM slots WHERE scene = ? AND slot = ?", key)
        else:
            # Nothing is stored that could not be read back.
            read_slot(self.listing.rules, edit.slot, text := _json(data))
            self._sql("INSERT OR REPLACE INTO slots VALUES (?, ?, ?)", (*key, text))

    def make_current(self) -> None:
        self._sql("UPDATE scenes SET is_current = (id = ?)", (self._id,))

    def delete(self) -> None:
        self._sql("DELETE FROM scenes WHERE id = ?", (self._id,))


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _entry(text: str) -> Entry:
    return msgspec.json.decode(text, type=Entry)


def _edits(text: str) -> list[SlotEdit]:
    return msgspec.json.decode(text, type=list[SlotEdit])
