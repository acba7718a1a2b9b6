"""The database's tables, and how an older file comes to have all of them.

To add a table, a column or an index, declare it here: a file gets whatever it lacks. A new column
goes last in its table, and must suit SQLite's ADD COLUMN: NULL or a constant by default, and not
UNIQUE.
"""

import sqlite3
from typing import NamedTuple

FORMAT_VERSION = 3  # Of the database and of the export.
APPLICATION_ID = int.from_bytes(b"SNDR")


class TableDefinition(NamedTuple):
    columns: tuple[str, ...]
    key: str = ""  # For a primary key of several columns.
    options: str = ""


_SCENE = "scene INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE"

TABLES = {
    "scenes": TableDefinition(
        (
            "id INTEGER PRIMARY KEY AUTOINCREMENT",
            "name TEXT NOT NULL",
            "rules TEXT NOT NULL",
            "revision INTEGER NOT NULL DEFAULT 0",
            "next_id INTEGER NOT NULL DEFAULT 1",
            "is_current INTEGER NOT NULL DEFAULT 0",
            "on_table INTEGER NOT NULL DEFAULT 0",
            "changed_at TEXT",
            "renames TEXT NOT NULL DEFAULT '{}'",  # Of its campaign and party, since it began.
        )
    ),
    # Each deleted scene that was in a campaign, by the file of its export.
    "deleted_scenes": TableDefinition(
        (
            "file TEXT NOT NULL",
            "rules TEXT NOT NULL",
            "campaign TEXT NOT NULL",
            "revision INTEGER NOT NULL",
            "renames TEXT NOT NULL",
        ),
        key="file",
    ),
    "campaigns": TableDefinition(
        (
            "id INTEGER PRIMARY KEY AUTOINCREMENT",
            "name TEXT NOT NULL",
            "rules TEXT NOT NULL",
            "entries TEXT NOT NULL",
        )
    ),
    "slots": TableDefinition(
        (_SCENE, "slot TEXT NOT NULL", "data TEXT NOT NULL"), key="scene, slot"
    ),
    "history": TableDefinition(
        (
            _SCENE,
            "revision INTEGER NOT NULL",
            "request TEXT",
            "asked TEXT",
            "entry TEXT NOT NULL",
            "edits TEXT NOT NULL",
            "device TEXT",
            "takes_back INTEGER",  # The revision of an earlier change that this one reverses.
        ),
        key="scene, revision",
    ),
    # The changes that are in force, and those that are undone but can be redone.
    "stack": TableDefinition(
        (_SCENE, "undone INTEGER NOT NULL", "revision INTEGER NOT NULL"),
        key="scene, undone, revision",
        options="WITHOUT ROWID",
    ),
    # When each device last changed the round, an object, or what the players see of an object.
    # No device at all is "".
    "touches": TableDefinition(
        (_SCENE, "part TEXT NOT NULL", "device TEXT NOT NULL", "revision INTEGER NOT NULL"),
        key="scene, part, device",
        options="WITHOUT ROWID",
    ),
    # When each device last chose the scene that the players see, in the table's own revisions.
    "table_decisions": TableDefinition(
        ("device TEXT NOT NULL", "revision INTEGER NOT NULL"), key="device"
    ),
    "seen": TableDefinition((_SCENE, "data TEXT NOT NULL"), key="scene"),
    # Answers to requests that are in no scene's history. Scene 0 is the store as a whole.
    "receipts": TableDefinition(
        (
            "request TEXT NOT NULL",
            "scene INTEGER NOT NULL",
            "asked TEXT NOT NULL",
            "answer TEXT NOT NULL",
        ),
        key="request, scene",
    ),
    "cancelled": TableDefinition(
        ("request TEXT NOT NULL",), key="request", options="WITHOUT ROWID"
    ),
}
INDEXES_AND_TRIGGERS = {
    "UNIQUE INDEX requests": "ON history (scene, request) WHERE request IS NOT NULL",
    "INDEX current_scene": "ON scenes (is_current) WHERE is_current = 1",
    "INDEX any_request": "ON history (request) WHERE request IS NOT NULL",
    "INDEX scene_on_table": "ON scenes (on_table) WHERE on_table = 1",
    "TRIGGER append_only": (
        "BEFORE UPDATE ON history BEGIN SELECT RAISE(ABORT, 'history is append-only'); END"
    ),
}

_IN_EVERY_VERSION = {"scenes", "slots", "history", "stack"}


def stored_version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return version


def check_tables(connection: sqlite3.Connection) -> None:
    """Raise ValueError if a table is lost, so that it cannot pass for one yet to be added."""
    if lost := _IN_EVERY_VERSION - _names(connection):
        raise ValueError(f"it has lost its table of {min(lost)}")


def migration(connection: sqlite3.Connection) -> list[str]:
    """The statements that bring a database, even an empty one, up to date. There may be none."""
    names, statements = _names(connection), []
    for name, table in TABLES.items():
        if name in names:
            lacking = _lacking(connection, name)
            statements += [f"ALTER TABLE {name} ADD COLUMN {column}" for column in lacking]
        else:
            statements.append(f"CREATE TABLE {name} {_definition(table)}")
    for what, definition in INDEXES_AND_TRIGGERS.items():
        if what.split()[-1] not in names:
            statements.append(f"CREATE {what} {definition}")
    if stored_version(connection) != FORMAT_VERSION:
        statements.append(f"PRAGMA application_id = {APPLICATION_ID}")
        statements.append(f"PRAGMA user_version = {FORMAT_VERSION}")
    return statements


def show_as_migrated(connection: sqlite3.Connection) -> None:
    """Let this connection read today's tables and columns, with no write to the file.

    SQLite looks for a name among a connection's temporary tables and views first.
    """
    names = _names(connection)
    for name, table in TABLES.items():
        if name not in names:
            connection.execute(f"CREATE TEMP TABLE {name} {_definition(table)}")
        elif lacking := _lacking(connection, name):
            connection.execute(f"CREATE TEMP TABLE new_in_{name} ({', '.join(lacking)})")
            columns = connection.execute(f"PRAGMA temp.table_info(new_in_{name})")
            defaults = ", ".join(f'{row[4] or "NULL"} AS "{row[1]}"' for row in columns)
            connection.execute(f"CREATE TEMP VIEW {name} AS SELECT *, {defaults} FROM main.{name}")


def _names(connection: sqlite3.Connection) -> set[str]:
    """The names of the file's tables, indexes and triggers."""
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}


def _lacking(connection: sqlite3.Connection, table: str) -> list[str]:
    """The definitions of the columns that the file's table does not yet have."""
    present = {row[1] for row in connection.execute(f"PRAGMA main.table_info({table})")}
    return [each for each in TABLES[table].columns if each.split()[0].strip('"') not in present]


def _definition(table: TableDefinition) -> str:
    key = f", PRIMARY KEY ({table.key})" if table.key else ""
    return f"({', '.join(table.columns)}{key}) {table.options}"
