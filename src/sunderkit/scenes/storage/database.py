"""The SQLite file: its format, its transactions, and what can go wrong with it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sunderkit.errors import StorageError, SunderError

FORMAT_VERSION = 1
FILE_NAME = "scenes.sqlite3"

_APPLICATION_ID = int.from_bytes(b"SNDR")
_WAIT_SECONDS = 60
_SCHEMA = (
    """CREATE TABLE scenes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        rules TEXT NOT NULL,
        revision INTEGER NOT NULL DEFAULT 0,
        next_id INTEGER NOT NULL DEFAULT 1,
        is_current INTEGER NOT NULL DEFAULT 0
    )""",
    """CREATE TABLE slots (
        scene INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
        slot TEXT NOT NULL,
        data TEXT NOT NULL,
        PRIMARY KEY (scene, slot)
    )""",
    """CREATE TABLE history (
        scene INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
        revision INTEGER NOT NULL,
        request TEXT,
        asked TEXT,
        entry TEXT NOT NULL,
        edits TEXT NOT NULL,
        PRIMARY KEY (scene, revision)
    )""",
    "CREATE UNIQUE INDEX requests ON history (scene, request) WHERE request IS NOT NULL",
    """CREATE TRIGGER append_only BEFORE UPDATE ON history
    BEGIN SELECT RAISE(ABORT, 'history is append-only'); END""",
    # The changes that are in force, and those that are undone but can be redone.
    """CREATE TABLE stack (
        scene INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
        undone INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        PRIMARY KEY (scene, undone, revision)
    ) WITHOUT ROWID""",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
_CAUSES = {
    "SQLITE_FULL": "cannot be written, as the disk is full. Free some space",
    "SQLITE_IOERR": "cannot be read or written. Check that the disk is not full or failing",
    "SQLITE_READONLY": "is read-only. Allow writing, or set SUNDER_HOME to another folder",
    "SQLITE_CANTOPEN": "cannot be opened. Check that it and its folder are not read-only",
    "SQLITE_BUSY": "is held by another program. Close that and try again",
}


def default_home() -> Path:
    if home := os.environ.get("SUNDER_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path  # Slow to import, and often not needed.

    return user_data_path("sunderkit", appauthor=False)


class Database:
    """Each transaction has its own connection, so threads and processes may share the file."""

    def __init__(self, home: Path) -> None:
        self.path = home / FILE_NAME
        self._is_checked = False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view. Where nothing is stored yet it is empty, and no file is made."""
        with self._explained():
            if self.path.exists():
                with closing(_connect(self.path)) as connection:
                    connection.execute("BEGIN")
                    if self._has_schema(connection):
                        yield connection
                        return
            with closing(_connect(":memory:")) as connection:
                _create(connection)
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block is on disk when it ends, or none of it if it raises."""
        with self._explained():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(_connect(self.path)) as connection:
                connection.execute("BEGIN IMMEDIATE")
                if not self._has_schema(connection):
                    _create(connection)
                # Damage in pages that this change never reads must still stop it.
                if not self._is_checked:
                    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                        raise ValueError("it fails SQLite's own check")
                    self._is_checked = True
                yield connection
                connection.execute("COMMIT")

    def _has_schema(self, connection: sqlite3.Connection) -> bool:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        if version > FORMAT_VERSION:
            raise newer_format(str(self.path), version, FORMAT_VERSION)
        if (application, version) == (_APPLICATION_ID, FORMAT_VERSION):
            return True
        # SQLite takes a file of one byte for an empty database.
        if (
            connection.execute("SELECT 1 FROM sqlite_master").fetchone()
            or self.path.stat().st_size == 1
        ):
            raise ValueError("it is not Sunderkit's")
        return False

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except SunderError:
            raise
        except OSError as error:
            raise StorageError(
                f"The folder {self.path.parent} cannot be used: {error.strerror}. "
                "Set SUNDER_HOME to one that can be written. Nothing was changed."
            ) from error
        except (sqlite3.DatabaseError, ValueError) as error:
            code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            cause = _CAUSES.get(code) or (
                f"is damaged ({error}). Put back a copy, or move it aside to start afresh"
            )
            raise StorageError(f"The file {self.path} {cause}. Nothing was changed.") from error


def newer_format(file: str, version: int, newest: int) -> StorageError:
    return StorageError(
        f"{file} is from a newer Sunderkit: its format is version {version}, and this release "
        f"reads up to {newest}. Upgrade to open it. Nothing was changed."
    )


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def _create(connection: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        connection.execute(statement)
