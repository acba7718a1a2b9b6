"""The JSON export: a whole scene with its history.

It has no limit on its size, so steps stay undecoded views of the file until each is needed.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec

from sunderkit import limits
from sunderkit.database.deleted import DeletedExports
from sunderkit.database.file import newer_format
from sunderkit.database.schema import FORMAT_VERSION
from sunderkit.effort import spend
from sunderkit.errors import LimitError, StorageError, SunderError
from sunderkit.games import game
from sunderkit.scenes.state import Seen
from sunderkit.scenes.storage.history import read_edits, read_entry, undoing
from sunderkit.scenes.storage.ledger import Ledger
from sunderkit.scenes.storage.renames import Renames
from sunderkit.scenes.storage.slots import SlotEdit, blank_slots, read_slots, scene_fields
from sunderkit.text import checked, one_line

T = TypeVar("T")

_WORK_PER_BYTE = 100
_HIGHEST_ID = 2**53  # Ids stay exact in any reader of JSON.


@dataclass(frozen=True)
class _ArchiveHeader:
    """The fields that say whether a file is an export, and of which version."""

    format: Any = None
    version: Any = None


@dataclass(frozen=True)
class FileFormat:
    """A sort of JSON file: the `format` that it names, and the refusal of any other file."""

    name: str
    if_other: str

    def refusal(self) -> StorageError:
        return StorageError(self.if_other)

    def decode(self, data: bytes, type_: type[T]) -> T:
        """Decode a whole file of this format, unless it is from a newer release."""
        data = _whole_json(data)
        try:
            header = msgspec.json.decode(data, type=_ArchiveHeader)
        except msgspec.ValidationError:
            header = _ArchiveHeader()
        if header.format != self.name:
            raise self.refusal()
        if not isinstance(header.version, int) or header.version < 1:
            raise ValueError("it has no known format version")
        if header.version > FORMAT_VERSION:
            raise newer_format("The file", header.version)
        return msgspec.json.decode(data, type=type_)


EXPORT = FileFormat(
    "sunderkit-scene", "The file is not a Sunderkit scene. Use one from a scene's export."
)


@dataclass(frozen=True, slots=True)
class _ArchivedChange:
    """One row of the history, left undecoded until it is needed."""

    entry: msgspec.Raw
    edits: msgspec.Raw


@dataclass(frozen=True)
class _Archive:
    format: str
    version: int
    name: str
    rules: str
    state: dict[str, msgspec.Raw]  # What the history must add up to.
    history: list[_ArchivedChange]
    seen: Any = field(default_factory=dict)
    renames: Any = field(default_factory=dict)


@dataclass(frozen=True)
class _ArchiveName:
    name: str


def exported_name(data: bytes) -> str:
    """The name of the scene in an export, with none of the rest decoded."""
    return msgspec.json.decode(data, type=_ArchiveName).name


DELETED_SCENES = DeletedExports("scene", ".json", exported_name)


def write_archive(ledger: Ledger) -> bytes:
    """The scene's data as it is stored. Nothing is decoded, so this works on a damaged one."""
    state = {slot: msgspec.Raw(text) for slot, text in ledger.stored_slots().items()}
    steps = [_ArchivedChange(*map(msgspec.Raw, row)) for row in ledger.stored_history()]
    scene = ledger.listing
    seen = msgspec.Raw(ledger.stored_seen())
    renames = msgspec.Raw(ledger.stored_renames())
    archive = _Archive(
        EXPORT.name, FORMAT_VERSION, scene.name, scene.rules, state, steps, seen, renames
    )
    return msgspec.json.Encoder().encode_lines([archive])


class Replay:
    """An export's history, gone through and found to add up. Otherwise a ValueError.

    Undo and redo only move a mark, and the state catches up at the next change. So no change is
    applied more than twice, however often a large one was undone and redone.
    """

    def __init__(self, archive: _Archive) -> None:
        self.name = archive.name
        self.rules = game(archive.rules).rules
        self._history = archive.history
        self.renames = msgspec.convert(archive.renames, Renames)
        if any(not 0 <= each.revision <= len(archive.history) for each in self.renames.members):
            raise ValueError("a rename lies outside its history")
        self._seen = msgspec.convert(archive.seen, Seen, str_keys=True)
        for name in filter(None, self._seen.names.values()):
            one_line(name, "name")
        for called in self._seen.called.values():
            for name in called.values():
                checked(name, "name", 2 * limits.TEXT)  # The name may have gained a number.
        self._slots = blank_slots()
        self._highest_id = 0
        self._changes: list[int] = []  # The revisions in force, then those that can be redone.
        self._in_force = 0  # How many of `_changes` are in force.
        self._applied = 0  # How many of `_changes` have been applied to `_slots`.
        for revision, step in enumerate(archive.history, 1):
            self._replay(revision, step)
        self._catch_up()
        if self._slots != read_slots(self.rules, archive.state):
            raise ValueError("its history does not lead to its state")
        if self._highest_id > _HIGHEST_ID:
            raise ValueError("an id is too large")
        held = scene_fields(self._slots)
        if len(held["objects"]) > limits.OBJECTS or len(held["attackers"]) > limits.ATTACKERS:
            raise LimitError(
                f"A scene holds {limits.OBJECTS:,} objects and {limits.ATTACKERS} attackers "
                "at most."
            )

    def _replay(self, revision: int, step: _ArchivedChange) -> None:
        """Replay one row of the history."""
        entry, edits = read_entry(step.entry), read_edits(step.edits)
        if entry.revision != revision:
            raise ValueError(f"revision {revision} is missing")
        if entry.kind in ("start", "change"):
            self._catch_up()
            self._apply(edits)
            self._highest_id = max([self._highest_id, *(edit.number for edit in edits)])
        if entry.kind == "start":
            if revision > 1:
                raise ValueError("it has a second start")
        elif entry.kind == "change":
            self._changes[self._in_force :] = [revision]
            self._in_force = self._applied = len(self._changes)
        else:
            self._in_force += 1 if entry.kind == "redo" else -1
            if not 0 <= self._in_force <= len(self._changes):
                raise ValueError(f"there is nothing to {entry.kind}")

    def _catch_up(self) -> None:
        """Reverse in the slots each change that has been undone since they were last edited."""
        for revision in reversed(self._changes[self._in_force : self._applied]):
            self._apply(undoing(read_edits(self._history[revision - 1].edits)))
        self._applied = self._in_force

    def _apply(self, edits: list[SlotEdit]) -> None:
        for edit in edits:
            value = edit.applied(self.rules, self._slots.pop(edit.slot, None))
            if value is not None:
                self._slots[edit.slot] = value

    def restore(self, connection: sqlite3.Connection, name: str) -> Ledger:
        """Store the scene as a new one of that name."""
        ledger = Ledger.create(connection, name, self.rules)
        for revision, step in enumerate(self._history, 1):
            ledger.append(revision, str(step.entry, "utf-8"), str(step.edits, "utf-8"))
        for place, revision in enumerate(self._changes):
            ledger.push(revision, undone=place >= self._in_force)
        for slot, value in self._slots.items():
            ledger.put(slot, value)
        ledger.advance(len(self._history), self._highest_id)
        ledger.set_renames(self.renames)
        ledger.remember(ledger.scene(), self._seen)
        return Ledger(connection, ledger.listing.id)

    def is_same_as(self, ledger: Ledger) -> bool:
        """Whether a stored scene is sound, and has this game, this state and this very history."""
        if (ledger.listing.rules, ledger.listing.revision) != (self.rules, len(self._history)):
            return False
        decode = msgspec.json.decode  # An editor may have laid the export out anew.
        try:
            return read_slots(self.rules, ledger.stored_slots()) == self._slots and all(
                (decode(entry), decode(edits)) == (decode(step.entry), decode(step.edits))
                for (entry, edits), step in zip(ledger.stored_history(), self._history, strict=True)
            )
        except ValueError:
            return False


def read_archive(data: bytes, what: str, done: str) -> Replay:
    """Decode an export, and check that its history adds up.

    `what` and `done` go into a refusal, as in "The file is damaged. Nothing was restored."
    """
    spend(_WORK_PER_BYTE * len(data))
    with decoding(what, done):
        return Replay(EXPORT.decode(data, _Archive))


@contextmanager
def decoding(what: str, done: str) -> Iterator[None]:
    """Turn any failure to decode a file into a refusal that says `what` is damaged."""
    try:
        yield
    except SunderError:
        raise
    except MemoryError:
        raise too_large_for_memory(what, done) from None
    except (ValueError, OverflowError, RecursionError) as error:
        raise StorageError(f"{what} is damaged ({error}). Nothing was {done}.") from error


def too_large_for_memory(what: str, done: str) -> StorageError:
    return StorageError(f"{what} is too large for the memory that is free. Nothing was {done}.")


def _whole_json(data: bytes) -> bytes:
    """The data as UTF-8, once it is known to be complete JSON."""
    try:
        # An editor may have saved it with a byte-order mark, or as UTF-16.
        data = data.decode(json.detect_encoding(data)).encode()
        msgspec.json.decode(data, type=msgspec.Raw)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is not whole JSON: {error}") from error
    return data
