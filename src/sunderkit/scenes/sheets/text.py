"""Reading a CSV or TSV file into numbered rows, whatever saved it."""

import csv
import io
import json
import logging
from collections.abc import Iterator
from itertools import islice

from bs4 import UnicodeDammit

from sunderkit import limits
from sunderkit.errors import InvalidInputError
from sunderkit.scenes.sheets.columns import HEADER_WITHIN
from sunderkit.scenes.sheets.headings import header_score
from sunderkit.scenes.sheets.rows import Row, Sheet

# It warns of a file that is only a byte-order mark, ahead of our own refusal.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())

_ENCODINGS = {"utf-8", "utf-16le", "utf-16be", "utf-16-le", "utf-16-be", "cp1252"}
# With one column these tie, and the first leaves a phrase's commas alone.
_SEPARATORS = "\t;,|"
_LONGEST_ROW = 131_072  # Characters, as for one cell in the csv module.
_STRAY_QUOTE = (
    'A cell opens with a quote (") and does not end with one, or is far too long. '
    "Take the quote out, or put quotes around the whole cell and double those inside it."
)


def text_sheet(data: bytes) -> Sheet:
    # The byte-order mark is tried first, then these in order. Latin-1 takes any bytes, so the
    # library never goes on to guess with whichever detector is installed.
    decoded = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252", "latin-1"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding
    mark = decoded.detector.sniffed_encoding
    advice = 'Check its accented letters, and save it as "CSV UTF-8".'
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
    return Sheet("", lambda: _rows(text), notices=(notice,) if encoding == "cp1252" else ())


def _rows(text: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    filled = (each for each in enumerate(lines, 1) if each[1].strip(f' \r\n"{_SEPARATORS}'))
    top = list(islice(filled, HEADER_WITHIN))
    if not top:
        return

    def cells(line: str, separator: str) -> list[str]:
        return next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))

    # The separator is the one that makes a header, since a title above it may hold any.
    (start, header), separator = max(
        ((line, separator) for line in top for separator in _SEPARATORS),
        key=lambda pair: header_score(cells(pair[0][1], pair[1])),
    )
    yield from (Row(number, cells(line, separator)) for number, line in top if number < start)
    lines.seek(0)
    number = start - 1
    for _ in range(number):
        lines.readline()
    width = len(cells(header, separator))
    while line := lines.readline():
        number += 1
        if line.strip(f" \r\n{separator}"):
            yield _row(number, line, lines, separator, width)


def _row(number: int, line: str, rest: io.StringIO, separator: str, width: int) -> Row:
    """The row that starts on this line. It takes more from `rest` only for a sound quoted cell."""
    next_line = rest.tell()
    taken: list[str] = []

    def lines() -> Iterator[str]:
        yield line
        # Bounded, since each bad row is read again from its next line.
        for more in islice(iter(rest.readline, ""), limits.NOTES):
            if rest.tell() - next_line > _LONGEST_ROW:
                return
            taken.append(more)
            yield more

    try:
        cells = next(csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        cells = None
    # Many programs write tabs with no quoting at all, so a quote that would join cells is text.
    joins_cells = cells and "\t" in "".join(cells) and (taken or len(cells) < width)
    if separator == "\t" and (cells is None or joins_cells):
        rest.seek(next_line)
        return Row(number, line.rstrip("\r\n").split("\t"))
    if cells is None:
        rest.seek(next_line)
        return Row(number, line.rstrip("\r\n").split(separator), fault=_STRAY_QUOTE)
    if any(more.count(separator) >= width - 1 for more in taken):
        doubt = f"A quoted cell runs over {len(taken) + 1} lines. If they are rows, unquote it."
        return Row(number, cells, doubt=doubt)
    return Row(number, cells)
