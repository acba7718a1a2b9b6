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
    file: str  # Its name in the data folder.
    name: str
    deleted_at: str  # ISO 8601, in UTC.


@dataclass(frozen=True)
class _ExportName:
    name: str


def kept(home: Path) -> list[DeletedScene]:
    """The latest first."""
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
    """The scene's name. A file that cannot be read goes by its own."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=_ExportName).name
    except (OSError, ValueError, RecursionError):
        return path.stem


def path_of(home: Path, file: str) -> Path:
    """Only a listed file is found, so a name cannot lead out of the folder."""
    for path in home.glob(_PATTERN):
        if path.name == file:
            return path
    raise UnknownNameError(
        f"There is no deleted scene in a file {quote(file)}. It may have been restored."
    )
