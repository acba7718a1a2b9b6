"""Reading and writing the user's files, with a clear error for each way that it can fail."""

import os
from pathlib import Path

from sunderkit.errors import InvalidInputError, StorageError


def read_file(path: Path, most: int) -> bytes:
    """One byte past `most` at the most, which is enough for the reader to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise StorageError(f"{path} cannot be read: {error.strerror}.") from error


def write_file(path: Path, data: bytes, *, overwrite: bool = False) -> None:
    """A failure leaves any old file as it was, and no part of a new one."""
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
    except FileExistsError:
        raise InvalidInputError(f"{path} exists. Choose another name, or use --force.") from None
    except OSError as error:
        raise StorageError(f"{path} cannot be written: {error.strerror}.") from error
