"""Making a refusal's offers whole texts that work."""

from collections.abc import Callable
from typing import TypeVar

from sunderkit.errors import AmbiguousNameError, SunderError, UnknownNameError
from sunderkit.text import checked, quote

V = TypeVar("V")


def read_whole(text: str, line: str, read: Callable[[str], V]) -> V:
    """Read the text's plain line. A refusal gets its subject, and whole offers that work."""
    try:
        return read(line)
    except SunderError as error:
        error.offer_whole(line, lambda offered: works(read, offered))
        if not isinstance(error, UnknownNameError | AmbiguousNameError):  # Those quote the name.
            error.subject = quote(text)
        raise


def works(read: Callable[[str], object], text: str) -> bool:
    try:
        read(checked(text, "offer"))
    except SunderError:
        return False
    return True
