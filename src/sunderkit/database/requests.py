"""Telling a change that is sent again from another change under the same id."""

import sqlite3
from collections.abc import Callable
from dataclasses import MISSING, Field, fields, is_dataclass
from hashlib import sha256
from typing import Any, NamedTuple

from sunderkit.errors import StaleError
from sunderkit.text import checked

# Format version 1 stored a digest of an action's whole repr, so these fields count even at their
# defaults. No others do, and so a new field alters no stored digest. Never add to this.
_ALWAYS_COUNTED = {
    "Add": ("name", "count", "hidden", "notes"),
    "Deadline": ("label",),
    "Edit": ("object", "new_name", "notes"),
    "Hit": ("attack", "by", "also"),
    "ImportSheet": ("sheet",),
    "Repair": ("points",),
    "SetAttacker": ("attack", "on", "only_new"),
    "Try": ("by",),
    "Work": ("duration", "pace"),
}


class Request(NamedTuple):
    """A caller's id for a change, and a digest of what it asked for."""

    id: str
    asked: str

    @staticmethod
    def of(id_: str | None, change: object) -> "Request | None":
        """The request with that id for that change, or None if the caller gave no id."""
        if id_ is None:
            return None
        return Request(checked(id_, "request id"), sha256(written(change).encode()).hexdigest())


class Receipts:
    """The first answer to each request, of one scene or of the store as a whole."""

    def __init__(self, connection: sqlite3.Connection, scene: int = 0) -> None:
        self._sql = connection.execute
        self._connection = connection
        self._scene = scene

    def answer_to(self, request: Request | None) -> tuple[str, bool] | None:
        """The first answer to a request that has come before, and whether it is in the history.

        Raises:
            StaleError: If its id was cancelled, or was used for another change.
        """
        if request is None:
            return None
        if self._sql("SELECT 1 FROM cancelled WHERE request = ?", (request.id,)).fetchone():
            raise StaleError("That request was cancelled, so nothing was done.")
        row = self._sql(
            """SELECT asked, entry, 1 FROM history WHERE scene = :scene AND request = :id
            UNION ALL SELECT asked, answer, 0 FROM receipts WHERE scene = :scene AND request = :id
            """,
            {"scene": self._scene, "id": request.id},
        ).fetchone()
        if row and row[0] != request.asked:
            raise StaleError("That request id was used for another change. Use a new one for each.")
        return (row[1], bool(row[2])) if row else None

    def keep(self, request: Request | None, answer: str) -> None:
        """Remember the answer to a request that has no entry in a scene's history."""
        if request:
            self._sql(
                "INSERT INTO receipts (request, asked, scene, answer) VALUES (?, ?, ?, ?)",
                (*request, self._scene, answer),
            )

    def once(self, request: Request | None, change: Callable[[sqlite3.Connection], object]) -> str:
        """Make a change unless it has been made, and give as text what it first returned."""
        if earlier := self.answer_to(request):
            return earlier[0]
        answer = str(change(self._connection))
        self.keep(request, answer)
        return answer

    def outlive_history(self) -> None:
        """Remember that a scene's requests were applied, when it is deleted."""
        self._sql(
            """INSERT INTO receipts (request, asked, scene, answer)
            SELECT request, asked, scene, '' FROM history WHERE scene = ? AND request NOT NULL""",
            (self._scene,),
        )

    def cancel(self, id_: str) -> bool:
        """Return whether the request has been applied. If not, its id is refused from now on."""
        found = self._sql(
            """SELECT 1 FROM history WHERE request = :id
            UNION ALL SELECT 1 FROM receipts WHERE request = :id""",
            {"id": id_},
        ).fetchone()
        if not found:
            self._sql("INSERT OR IGNORE INTO cancelled (request) VALUES (?)", (id_,))
        return bool(found)


def written(change: object) -> str:
    """The text that a change's digest is made from."""
    if not is_dataclass(change):
        return repr(change)
    name = type(change).__qualname__
    counted = (
        f"{field.name}={getattr(change, field.name)!r}"
        for field in fields(change)
        if field.name in _ALWAYS_COUNTED.get(name, ())
        or getattr(change, field.name) != _default(field)
    )
    return f"{name}({', '.join(counted)})"


def _default(field: Field[Any]) -> object:
    return field.default if field.default_factory is MISSING else field.default_factory()
