"""Reading a CSV or TSV file into numbered rows, whatever saved it."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from sunderkit import limits
from sunderkit.decoding import decoded
from sunderkit.scenes.sheets.columns import HEADER_WITHIN
from sunderkit.scenes.sheets.headings import header_score
from sunderkit.scenes.sheets.rows import Sheet, SheetRow

# In a file with one column, every separator scores the same and the first is chosen.
# That is the tab, so that a phrase is not split at its commas.
_SEPARATORS = "\t;,|"
_LONGEST_ROW = 131_072  # Characters, as for one cell in the csv module.
_STRAY_QUOTE = (
    'A cell opens with a quote (") and does not end with one, or is far too long. '
    "Take the quote out, or put quotes around the whole cell and double those inside it."
)


def text_sheet(data: bytes) -> Sheet:
    """The one sheet in a CSV or TSV file."""
    text, notices = decoded(data, save_as="CSV UTF-8")
    return Sheet("", lambda: _rows(text), notices=notices)


def _rows(text: str) -> Iterator[SheetRow]:
    """Find the header and its separator, and give each row that is not empty."""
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
    yield from (SheetRow(number, cells(line, separator)) for number, line in top if number < start)
    lines.seek(0)
    number = start - 1
    for _ in range(number):
        lines.readline()
    width = len(cells(header, separator))
    while line := lines.readline():
        number += 1
        if line.strip(f" \r\n{separator}"):
            yield _row(number, line, lines, separator, width)


def _row(number: int, line: str, rest: io.StringIO, separator: str, width: int) -> SheetRow:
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
        return SheetRow(number, line.rstrip("\r\n").split("\t"))
    if cells is None:
        rest.seek(next_line)
        return SheetRow(number, line.rstrip("\r\n").split(separator), fault=_STRAY_QUOTE)
    if any(more.count(separator) >= width - 1 for more in taken):
        doubt = f"A quoted cell runs over {len(taken) + 1} lines. If they are rows, unquote it."
        return SheetRow(number, cells, doubt=doubt)
    return SheetRow(number, cells)
