"""Reading an export piece by piece, so that a huge file that is none is refused early.

An export may be of any size, so there is no limit to check. A small file is passed on unchecked,
since reading it whole gives the most exact message.
"""

import codecs
import json
import re
from pathlib import Path

from sunderkit.errors import StorageError
from sunderkit.scenes.storage.archive import EXPORT, FileFormat, too_large_for_memory

_PIECE_BYTES = 2**20
# An editor may have put the keys in any order.
_OPENING = re.compile(
    r'\s*\{\s*"(version|name|rules|state|history|seen|renames|campaigns|scenes)"\s*:'
)
_NEVER_IN_JSON = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


class ExportIntake:
    """Collects the bytes of what should be an export or a backup.

    `size` is their number, if it is known.
    """

    def __init__(self, size: int = 0, expected: FileFormat = EXPORT) -> None:
        self._expected = expected
        self._size = size
        self._data = bytearray()
        self._checked = 0
        self._decoder: codecs.IncrementalDecoder | None = None

    def add(self, piece: bytes) -> None:
        """Take the next piece, and refuse the file as soon as it cannot be an export."""
        try:
            self._data += piece
            if len(self._data) - self._checked >= _PIECE_BYTES:
                self._check_new_text()
                self._check_room()
        except (MemoryError, OverflowError):
            raise too_large_for_memory("The file", "restored") from None

    def whole(self) -> bytes:
        """Hand over all of the bytes, and let go of them."""
        data = bytes(self._data)
        self._data.clear()
        return data

    def _check_new_text(self) -> None:
        new = self._data[self._checked :]
        if self._decoder is None:
            self._decoder = codecs.getincrementaldecoder(json.detect_encoding(new))("replace")
        text = self._decoder.decode(new)
        heading = rf'"format"\s*:\s*"{self._expected.name}"'
        if self._checked == 0 and not (_OPENING.match(text) or re.search(heading, text)):
            raise self._expected.refusal()
        if _NEVER_IN_JSON.search(text):
            raise StorageError("The file is damaged (it is not whole JSON). Nothing was restored.")
        self._checked = len(self._data)

    def _check_room(self) -> None:
        """Raise MemoryError now, rather than once the file has used up all the memory.

        Restoring needs the file twice over at least. Zeros that are never read cost no time.
        """
        bytes(2 * max(self._size, len(self._data)) - len(self._data))


def read_export(path: Path, expected: FileFormat = EXPORT) -> bytes:
    """Read a file that should be an export or a backup, and stop early if it cannot be one."""
    try:
        intake = ExportIntake(path.stat().st_size, expected)
        with path.open("rb") as file:
            while piece := file.read(_PIECE_BYTES):
                intake.add(piece)
    except OSError as error:
        raise StorageError(f"{path} cannot be read: {error.strerror}.") from error
    return intake.whole()
