"""The SQLite file: its making, its transactions, and what can go wrong with it."""

import filecmp
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from sunderkit.database import schema
from sunderkit.database.files import sync_folder
from sunderkit.errors import StorageError, SunderError

FILE_NAME = "scenes.sqlite3"

_WAIT_SECONDS = 60
_SETTINGS = (
    "foreign_keys = ON",
    # Deleting the journal is what commits. Only EXTRA syncs its folder afterwards, without which
    # a power cut could bring the journal back and so undo a confirmed change.
    "synchronous = EXTRA",
    "fullfsync = ON",  # On macOS, a plain fsync leaves data in the drive's cache.
    "temp_store = MEMORY",
)
_CAUSES = {
    "SQLITE_FULL": "cannot be written, as the disk is full. Free some space",
    "SQLITE_IOERR": "cannot be read or written. Check that the disk is not full or failing",
    "SQLITE_READONLY": "is read-only. Allow writing, or set SUNDER_HOME to another folder",
    "SQLITE_CANTOPEN": "cannot be opened. Check that it and its folder are not read-only",
    "SQLITE_BUSY": "is held by another program. Close that and try again",
}


def default_home() -> Path:
    """The data folder: `SUNDER_HOME`, or else the platform's folder for the user's data."""
    if home := os.environ.get("SUNDER_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path  # Slow to import, and often not needed.

    return user_data_path("sunderkit", appauthor=False)


class Database:
    """The SQLite file in a data folder.

    Each transaction has its own connection, so threads and processes may share the file.
    """

    def __init__(self, home: Path) -> None:
        self.path = home / FILE_NAME
        self._is_checked = False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view, in today's format. No file is made or migrated for it."""
        with self._explaining_failures():
            if self.path.exists():
                with self._transaction("BEGIN") as connection:
                    schema.show_as_migrated(connection)
                    yield connection
            else:
                with closing(_connect(":memory:")) as connection:
                    _create_tables(connection)
                    yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block is on disk when it ends, or none of it if it raises.

        An older file is migrated in the same transaction.
        """
        with self._explaining_failures():
            if not self.path.exists():
                self._create()
            with self._transaction("BEGIN IMMEDIATE") as connection:
                # Damage in pages that this change never reads must still stop it.
                if not self._is_checked:
                    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                        raise ValueError("it fails SQLite's own check")
                    self._is_checked = True
                version = schema.stored_version(connection)
                statements = schema.migration(connection)
                if statements:
                    self._keep_copy(version)
                for statement in statements:
                    connection.execute(statement)
                yield connection
                connection.execute("COMMIT")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        """Begin a transaction, and check that the file is one that this release can use."""
        # SQLite would take an empty file for a new database, and delete any journal beside it.
        if self.path.stat().st_size == 0:
            raise ValueError("it is empty")
        with closing(_connect(self.path)) as connection:
            connection.execute(begin)
            version = schema.stored_version(connection)
            (application,) = connection.execute("PRAGMA application_id").fetchone()
            if application != schema.APPLICATION_ID or version < 1:
                raise ValueError("it is not Sunderkit's")
            if version > schema.FORMAT_VERSION:
                raise newer_format(str(self.path), version)
            schema.check_tables(connection)
            yield connection

    def _create(self) -> None:
        """Make the file. It appears whole or not at all, so an empty one is always damaged."""
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = self.path.resolve()
        lock = path.with_name(f"{path.name}.lock")
        # SQLite's locks work on every platform, and end with their process.
        with closing(_connect(lock)) as holder:
            holder.execute("PRAGMA journal_mode = OFF")
            holder.execute("BEGIN IMMEDIATE")
            if not path.exists():
                with _drafting(path, mode=0o644) as (connection, draft):
                    _create_tables(connection)
                    connection.close()
                    # SQLite would play a journal left by an earlier file into the new one.
                    path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
                    for folder in path.parents:
                        sync_folder(folder)
                    _publish(draft, path)
        # Whoever still waits for the lock will find the database there.
        with suppress(OSError):
            lock.unlink()

    def _keep_copy(self, version: int) -> None:
        """Copy the file as last committed. The caller holds the write lock."""
        mode = self.path.stat().st_mode & 0o666 | 0o600
        with _drafting(self.path, mode) as (copy, draft):
            # Not by opening the file: closing it would drop this process's POSIX locks on it.
            with closing(_connect(self.path)) as original:
                original.backup(copy)
            copy.close()
            for number in count(1):
                again = f"-{number}" if number > 1 else ""
                kept = self.path.with_suffix(f".version-{version}{again}.sqlite3")
                if not kept.exists() or filecmp.cmp(draft, kept, shallow=False):
                    _publish(draft, kept)
                    return

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        """Turn any failure of the file or its folder into a `StorageError` that says what to do."""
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


def newer_format(file: str, version: int) -> StorageError:
    """The refusal of a file that a later release wrote."""
    return StorageError(
        f"{file} is from a newer Sunderkit: its format is version {version}, and this release "
        f"reads up to {schema.FORMAT_VERSION}. Upgrade to open it. Nothing was changed."
    )


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
    try:
        for setting in _SETTINGS:
            connection.execute(f"PRAGMA {setting}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _create_tables(connection: sqlite3.Connection) -> None:
    connection.execute("BEGIN")
    for statement in schema.migration(connection):
        connection.execute(statement)
    connection.execute("COMMIT")


@contextmanager
def _drafting(beside: Path, mode: int) -> Iterator[tuple[sqlite3.Connection, Path]]:
    """An empty database to fill, in a draft file beside that path.

    The caller holds a lock, so a draft that is there already was left by a crash.
    """
    draft = beside.with_name(f"{beside.name}.draft")
    draft.unlink(missing_ok=True)
    draft.touch(mode)
    try:
        with closing(_connect(draft)) as connection:
            connection.execute("PRAGMA journal_mode = OFF")
            yield connection, draft
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def _publish(draft: Path, path: Path) -> None:
    """Put a finished draft in place, so that it survives a power cut."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    sync_folder(path.parent)
