"""Reading and writing the user's files, with a clear error for each way that it can fail."""

import os
from contextlib import suppress
from pathlib import Path

from sunderkit.errors import InvalidInputError, StorageError


def read_file(path: Path, most: int | None = None) -> bytes:
    """Read a file, but only to one byte past `most`, which is enough to tell that it is too big."""
    try:
        with path.open("rb") as file:
            return file.read(-1 if most is None else most + 1)
    except OSError as error:
        raise StorageError(f"{path} cannot be read: {error.strerror}.") from error


def write_file(path: Path, data: bytes, *, overwrite: bool = False) -> None:
    """Write a file whole. A failure leaves any old file as it was, and no part of a new one."""
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp") if overwrite else path
    try:
        file = draft.open("xb")
        try:
            with file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except BaseException:
            draft.unlink()
            raise
        sync_folder(path.parent)
    except FileExistsError:
        refusal = InvalidInputError(f"{path} exists. Choose another name.")
        raise refusal.with_command_advice("To replace it, add --force.") from None
    except OSError as error:
        raise StorageError(f"{path} cannot be written: {error.strerror}.") from error


def sync_folder(folder: Path) -> None:
    """A new or renamed file survives a power cut only once its folder is on disk too."""
    # Windows, and some file systems, cannot do this. SQLite carries on without it too.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
