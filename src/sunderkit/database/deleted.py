"""The exports that deleting a scene or a campaign leaves in the data folder."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from sunderkit.database.files import write_file
from sunderkit.errors import UnknownNameError
from sunderkit.text import quote


@dataclass(frozen=True)
class DeletedExport:
    """The export of a deleted scene or campaign, from which it can be brought back."""

    file: str  # Its name in the data folder.
    name: str
    deleted_at: str  # ISO 8601, in UTC.


@dataclass(frozen=True)
class DeletedExports:
    """The exports of one sort of deleted thing.

    Attributes:
        what: "scene" or "campaign", for a refusal.
        suffix: The end of their files' names, such as ".json".
        read_name: Finds the name in an export, or raises ValueError.
    """

    what: str
    suffix: str
    read_name: Callable[[bytes], str]

    def keep(self, home: Path, name: str, export: bytes) -> Path:
        """Save the export of something that is about to be deleted, and return its path."""
        stem = "deleted-" + "-".join(re.findall(r"\w+", name[:40]))
        paths = (home / f"{stem}-{number}{self.suffix}" for number in count(1))
        path = next(path for path in paths if not path.exists())
        write_file(path, export)
        return path

    def listed(self, home: Path) -> list[DeletedExport]:
        """The exports that are in the data folder, the latest first."""
        found = []
        for path in self._paths(home):
            try:
                written = path.stat().st_mtime
            except OSError:  # It has just been brought back.
                continue
            at = datetime.fromtimestamp(written, UTC).isoformat(timespec="seconds")
            found.append((written, DeletedExport(path.name, self.name_in(path), at)))
        return [each for _, each in sorted(found, key=lambda pair: -pair[0])]

    def name_in(self, path: Path) -> str:
        """The name in an export, or the file's own name if it cannot be read."""
        try:
            return self.read_name(path.read_bytes())
        except (OSError, ValueError, RecursionError):
            return path.stem

    def path_of(self, home: Path, file: str) -> Path:
        """The path of a listed export. No other is found, so none is outside the folder."""
        for path in self._paths(home):
            if path.name == file:
                return path
        raise UnknownNameError(
            f"There is no deleted {self.what} in a file {quote(file)}. It may have been restored."
        )

    def _paths(self, home: Path) -> list[Path]:
        return list(home.glob(f"deleted-*{self.suffix}"))
