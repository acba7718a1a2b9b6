"""Turning a file's bytes into text, in the three encodings that people save."""

import json
import logging
from typing import NamedTuple

from bs4 import UnicodeDammit

from sunderkit.errors import InvalidInputError

# It warns of a file that is only a byte-order mark, ahead of our own refusal.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())

_ENCODINGS = {"utf-8", "utf-16le", "utf-16be", "utf-16-le", "utf-16-be", "cp1252"}


class Decoded(NamedTuple):
    text: str
    notices: tuple[str, ...]


def decoded(data: bytes, save_as: str) -> Decoded:
    """Decode a file, with a notice if its encoding was a guess.

    A refusal tells the user to save the file as `save_as`, which is a format in their program.
    """
    # The byte-order mark is tried first, then these in order. Latin-1 takes any bytes, so the
    # library never goes on to guess with whichever detector is installed.
    found = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252", "latin-1"])
    text, encoding = found.unicode_markup or "", found.original_encoding
    mark = found.detector.sniffed_encoding
    advice = f'Check its accented letters, and save it as "{save_as}".'
    if mark and mark != encoding:
        raise InvalidInputError(
            f"The file's byte-order mark says {mark.upper()}, but not all of it is. {advice}"
        )
    if encoding not in _ENCODINGS:
        raise InvalidInputError(f"The file is not text in UTF-8, UTF-16 or Windows 1252. {advice}")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InvalidInputError(
            f"Line {line} holds a zero byte, so the file is damaged or is not text. {advice}"
        )
    notice = "The file is not UTF-8, so it was read as Windows 1252. Check its accented letters."
    return Decoded(text, (notice,) if encoding == "cp1252" else ())
