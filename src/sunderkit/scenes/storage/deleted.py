"""The exports that deleting a scene leaves in the data folder."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from sunderkit.errors import UnknownNameError
from sunderkit.text import quote

_PATTERN = "deleted-*.json"


@dataclass(frozen=True)
class DeletedScene:
    """The export of a deleted scene, from which it can be restored."""

    file: str  # Its name in the data folder.
    name: str
    deleted_at: str  # ISO 8601, in UTC.


@dataclass(frozen=True)
class _ExportName:
    """The one field of an export that a list of deleted scenes needs."""

    name: str


def kept(home: Path) -> list[DeletedScene]:
    """The deleted scenes whose exports are in the data folder, the latest first."""
    found = []
    for path in home.glob(_PATTERN):
        try:
            written = path.stat().st_mtime
        except OSError:  # It has just been restored.
            continue
        at = datetime.fromtimestamp(written, UTC).isoformat(timespec="seconds")
        found.append((written, DeletedScene(path.name, name_in(path), at)))
    return [each for _, each in sorted(found, key=lambda pair: -pair[0])]


def name_in(path: Path) -> str:
    """The name of the scene in an export, or the file's own name if it cannot be read."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=_ExportName).name
    except (OSError, ValueError, RecursionError):
        return path.stem


def path_of(home: Path, file: str) -> Path:
    """The path of a listed export. No other is found, so a name cannot lead out of the folder."""
    for path in home.glob(_PATTERN):
        if path.name == file:
            return path
    raise UnknownNameError(
        f"There is no deleted scene in a file {quote(file)}. It may have been restored."
    )
