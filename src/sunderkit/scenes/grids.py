"""Turning a sheet's bytes into numbered rows of text, whatever saved it."""

import csv
import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook, CellError

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError, SheetError

Row = tuple[int, list[str]]  # Its number as a spreadsheet shows it, and its cells.
HeaderScore = Callable[[list[str]], float]

HEADER_WITHIN = 50  # Rows that are not empty.
FORMULA_ERROR = "\0"  # Leads a cell that holds an error such as #REF!.

# With one column these tie, and the first leaves a phrase's commas alone.
_SEPARATORS = "\t;,|"


def text_rows(data: bytes, score: HeaderScore) -> Iterator[Row]:
    # Tried in order: a statistical detector takes some short UTF-8 for Windows text.
    encodings = [json.detect_encoding(data), "cp1252"]
    decoded = UnicodeDammit(data, user_encodings=encodings)
    text = decoded.unicode_markup or ""
    if text and decoded.contains_replacement_characters:
        raise InvalidInputError(
            'The file has characters that cannot be read. Save it as "CSV UTF-8".'
        )
    lines = enumerate(io.StringIO(text, newline=""), 1)
    top = list(
        islice((each for each in lines if each[1].strip(f' \r\n"{_SEPARATORS}')), HEADER_WITHIN)
    )
    if not top:
        return

    def cells(line: str, separator: str) -> list[str]:
        return next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))

    # The separator is the one that makes a header, since a title above it may hold any.
    start, separator = max(
        ((row, separator) for row in top for separator in _SEPARATORS),
        key=lambda pair: score(cells(pair[0][1], pair[1])),
    )
    yield from ((number, cells(line, separator)) for number, line in top if number < start[0])
    number = start[0] - 1
    rest = islice(io.StringIO(text, newline=""), number, None)
    try:
        for record in csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True):
            number += 1
            if any(record):
                yield number, record
    except csv.Error as error:
        cause = f"A quoted cell is not closed as it should be, or is far too long ({error})."
        raise SheetError([(number + 1, cause)]) from None


def workbook_rows(data: bytes) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each sheet's name and rows."""
    try:
        _check_unpacked(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            yield name, _numbered(rows)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InvalidInputError(
            f"The file is not a workbook that can be read ({error}). "
            "Save it again without a password, or as CSV."
        ) from error


def _numbered(rows: Iterable[Iterable[object]]) -> Iterator[Row]:
    for number, row in enumerate(rows, 1):
        yield number, [_text(cell) for cell in row]


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return FORMULA_ERROR + cell.value
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _check_unpacked(data: bytes) -> None:
    """The reader fills in every cell up to the furthest one, so that must be near."""
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        if sum(member.file_size for member in package.infolist()) > limits.UNPACKED_BYTES:
            most = limits.UNPACKED_BYTES // 10**6
            raise LimitError(f"The workbook unpacks to more than the limit of {most} MB.")
        cells = 0
        for member in package.infolist():
            xml, height, width = package.read(member), 0, 0
            for row, column in chain(_xlsx_corners(xml), _ods_corners(xml)):
                height, width = max(height, row), max(width, column)
                if cells + height * width > limits.SHEET_CELLS:
                    raise LimitError(
                        f"The workbook spans more than the limit of {limits.SHEET_CELLS:,} cells: "
                        f"one is filled at row {row:,}, column {column:,}. Delete stray cells."
                    )
            cells += height * width


def _xlsx_corners(xml: bytes) -> Iterator[tuple[int, int]]:
    for found in re.finditer(rb"""\sr=["']([A-Z]{1,9})([0-9]{1,18})["'][^<>]*(?<!/)>""", xml):
        column = sum((letter - 64) * 26**place for place, letter in enumerate(found[1][::-1]))
        yield int(found[2]), column


def _ods_corners(xml: bytes) -> Iterator[tuple[int, int]]:
    row = column = 0
    for found in re.finditer(
        rb"<table:(table|table-row|(?:covered-)?table-cell)\b(?!-)([^<>]*)>", xml
    ):
        repeated = re.search(rb"""-repeated=["']([0-9]{1,18})""", found[2])
        step = int(repeated[1]) if repeated else 1
        if found[1] == b"table":
            row = 0
        elif found[1] == b"table-row":
            row, column = row + step, 0
        else:
            column += step
            if b"value-type" in found[2]:
                yield row, column
