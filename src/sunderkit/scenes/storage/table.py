"""The order of the decisions on which scene the players see.

The table has a revision of its own, since showing a scene changes no scene.
"""

import sqlite3

from sunderkit.errors import StaleError
from sunderkit.naming import Ref
from sunderkit.scenes.storage.ledger import Ledger
from sunderkit.scenes.storage.listings import clear_table, listings


def table_revision(connection: sqlite3.Connection) -> int:
    """The number of the latest decision on which scene the players see, or 0."""
    (latest,) = connection.execute("SELECT max(revision) FROM table_decisions").fetchone()
    return int(latest or 0)


def decide_table(
    connection: sqlite3.Connection, scene: Ref | None, since: int | None, device: str | None
) -> None:
    """Show a scene or none, unless that would override a decision which the device has not seen."""
    ledger = None if scene is None else Ledger(connection, scene)
    if since is not None and _is_overtaken(connection, since, device):
        shown = listings(connection, "on_table = 1")
        if shown == ([ledger.listing] if ledger else []):
            return
        raise StaleError(
            "What the players see has changed since you last saw it, so nothing was done. "
            "Look at what they see now, then try again."
        )
    if ledger:
        ledger.put_on_table()
    else:
        clear_table(connection)
    connection.execute(
        "INSERT OR REPLACE INTO table_decisions (device, revision) VALUES (?, ?)",
        (device or "", table_revision(connection) + 1),
    )


def _is_overtaken(connection: sqlite3.Connection, since: int, device: str | None) -> bool:
    """Whether anyone but that device has made a decision after the revision `since`."""
    if not 0 <= since <= table_revision(connection):
        return True
    by_others = "SELECT 1 FROM table_decisions WHERE revision > ? AND device IS NOT ?"
    return connection.execute(by_others, (since, device)).fetchone() is not None
