"""The JSON export: a whole scene with its history."""

import json
import sqlite3
from dataclasses import dataclass

import msgspec

from sunderkit import limits
from sunderkit.effort import spend
from sunderkit.errors import LimitError, StorageError
from sunderkit.games import game
from sunderkit.scenes.state import Scene
from sunderkit.scenes.storage.database import newer_format
from sunderkit.scenes.storage.history import Data, Entry, SlotEdit
from sunderkit.scenes.storage.ledger import Ledger
from sunderkit.text import one_line

FORMAT = "sunderkit-scene"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class _Step:
    entry: Entry
    edits: list[SlotEdit]


@dataclass(frozen=True)
class Archive:
    format: str
    version: int
    name: str
    rules: str
    state: dict[str, Data]  # What the history must add up to.
    history: list[_Step]


def write_archive(ledger: Ledger) -> bytes:
    steps = [_Step(entry, edits) for entry, edits in ledger.history()]
    scene = ledger.listing
    archive = Archive(FORMAT, FORMAT_VERSION, scene.name, scene.rules, ledger.slots(), steps)
    return msgspec.json.encode(archive) + b"\n"


def check_size(data: bytes) -> None:
    if len(data) > limits.UNPACKED_BYTES:
        most = limits.UNPACKED_BYTES // 10**6
        raise LimitError(f"A scene's export can be restored only up to the limit of {most} MB.")


def read_archive(data: bytes) -> Archive:
    check_size(data)
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise _damaged(f"it is not whole JSON: {error}") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise StorageError("The file is not a Sunderkit scene. Use one from a scene's export.")
    version = document.get("version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise newer_format("The file", version, FORMAT_VERSION)
    if version != FORMAT_VERSION:
        raise _damaged("it has no known format version")
    try:
        return msgspec.convert(document, Archive)
    except (ValueError, RecursionError) as error:
        raise _damaged(error) from error


def replay(connection: sqlite3.Connection, archive: Archive, name: str | None) -> Scene:
    """Make a new scene by going through the history, so that every step of it is checked."""
    spend(200_000 * len(archive.history))
    name = one_line(archive.name if name is None else name, "name")
    ledger = Ledger.create(connection, name, game(archive.rules).rules)
    try:
        for revision, step in enumerate(archive.history, 1):
            if step.entry.revision != revision:
                raise ValueError(f"revision {revision} is missing")
            ledger.record(step.entry, step.edits)
        if ledger.slots() != archive.state:
            raise ValueError("its history does not lead to its state")
    except (ValueError, OverflowError, RecursionError) as error:
        raise _damaged(error) from error
    scene = ledger.scene()
    if len(scene.objects) > limits.OBJECTS or len(scene.attackers) > limits.ATTACKERS:
        raise LimitError(
            f"A scene holds {limits.OBJECTS:,} objects and {limits.ATTACKERS} attackers at most."
        )
    return scene


def _damaged(cause: object) -> StorageError:
    return StorageError(f"The file is damaged ({cause}). Nothing was restored.")
