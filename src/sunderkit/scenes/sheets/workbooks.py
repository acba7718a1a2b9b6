"""Reading an .xlsx or .ods workbook into numbered rows."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, CellError

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.scenes.sheets.columns import FORMULA_ERROR, Row

_XLSX_CELL = re.compile(rb"""\sr=["']([A-Z]{1,9})([0-9]{1,18})["'][^<>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*)?>")
# The reader gives such a cell as empty, which under "hidden" would reveal an object.
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z0-9]+)"(?![^<>]*t="str")[^<>]*><f[^<>]*>(?:[^<>]*</f>)?(?:<v ?/>|<v></v>)?</c>'
)


class _Cell(NamedTuple):
    """A filled cell. Rows and columns count from 1."""

    row: int
    column: int
    height: int = 1  # More if it is merged with the cells below.
    sheet: int = 0  # Within its file in the package.


def workbook_rows(data: bytes) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each sheet's name and rows."""
    try:
        ods_merges = _survey(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for index, name in enumerate(workbook.sheet_names):
            if ods_merges is None:
                sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
                ranges = sheet.merged_cell_ranges
                merges = [
                    _Cell(top + 1, left + 1, end - top + 1) for (top, left), (end, _) in ranges
                ]
            else:
                sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
                merges = ods_merges[index]
            yield name, _numbered(sheet.to_python(False, preserve_errors=True), merges)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InvalidInputError(
            f"The file is not a workbook that can be read ({error}). "
            "Save it again without a password, or as CSV."
        ) from error


def _numbered(rows: Iterable[Iterable[object]], merges: list[_Cell]) -> Iterator[Row]:
    """A cell that is merged downwards counts in each of its rows."""
    heights = {(merge.row, merge.column): merge.height for merge in merges}
    carried: dict[int, tuple[str, int]] = {}
    for number, row in enumerate(rows, 1):
        cells = [_text(cell) for cell in row]
        for index, (text, last_row) in carried.items() if any(cells) else ():
            cells[index] = text if number <= last_row else cells[index]
        for index, text in enumerate(cells if heights else ()):
            if height := heights.get((number, index + 1)):
                carried[index] = text, number + height - 1
        yield number, cells


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return FORMULA_ERROR + cell.value
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _survey(data: bytes) -> defaultdict[int, list[_Cell]] | None:
    """Refuse what the reader would choke on or misread: it fills in every cell to the furthest.

    For an .ods file this gives each sheet's merged cells, which the reader does not.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        if sum(member.file_size for member in package.infolist()) > limits.UNPACKED_BYTES:
            most = limits.UNPACKED_BYTES // 10**6
            raise LimitError(f"The workbook unpacks to more than the limit of {most} MB.")
        is_ods = "content.xml" in package.namelist()
        merges = defaultdict(list)
        extents: dict[tuple[str, int], tuple[int, int]] = {}
        cells = 0
        for member in package.infolist():
            xml = package.read(member)
            if found := _UNCALCULATED.search(xml):
                raise InvalidInputError(
                    f"The formula in cell {found[1].decode()} has no saved result. "
                    "Open the workbook in a spreadsheet, and save it again."
                )
            for cell in _ods_cells(xml) if is_ods else _xlsx_cells(xml):
                sheet = member.filename, cell.sheet
                height, width = extents.get(sheet, (0, 0))
                extents[sheet] = tall, wide = max(height, cell.row), max(width, cell.column)
                cells += tall * wide - height * width
                if cells > limits.SHEET_CELLS:
                    raise LimitError(
                        f"The workbook spans more than the limit of {limits.SHEET_CELLS:,} cells: "
                        f"one is filled at row {cell.row:,}, column {cell.column:,}. Delete strays."
                    )
                if cell.height > 1:
                    merges[cell.sheet].append(cell)
    return merges if is_ods else None


def _xlsx_cells(xml: bytes) -> Iterator[_Cell]:
    for found in _XLSX_CELL.finditer(xml):
        column = sum((letter - 64) * 26**place for place, letter in enumerate(found[1][::-1]))
        yield _Cell(int(found[2]), column)


def _ods_cells(xml: bytes) -> Iterator[_Cell]:
    def number(attribute: bytes, attributes: bytes) -> int:
        found = re.search(attribute + rb"""=["']([0-9]{1,18})""", attributes)
        return int(found[1]) if found else 1

    sheet, row, column = -1, 0, 0
    for found in _ODS_TAG.finditer(xml):
        tag, attributes = found[1], found[2] or b""
        if tag == b"table":
            sheet, row = sheet + 1, 0
        elif tag == b"table-row":
            row, column = row + number(b"-repeated", attributes), 0
        else:
            column += number(b"-repeated", attributes)
            if b"value-type" in attributes:
                yield _Cell(row, column, number(b"rows-spanned", attributes), sheet)
