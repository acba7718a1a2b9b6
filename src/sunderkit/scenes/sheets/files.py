"""Opening a prep sheet's file, and choosing the sheet in it that lists objects."""

from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.scenes.sheets.columns import HEADER_WITHIN, SheetTable
from sunderkit.scenes.sheets.headings import COLUMNS, header_score
from sunderkit.scenes.sheets.rows import Sheet, SheetRow
from sunderkit.text import listing, quote

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
_SUFFIXES = (*_TEXT_SUFFIXES, ".xlsx", ".ods")


def read_table(data: bytes, filename: str, wanted: str | None) -> tuple[SheetTable, list[str]]:
    """The one sheet that lists objects, and notices of all that is assumed or passed over."""
    sheets = _sheets(data, filename)
    if wanted is not None and PurePath(filename).suffix.lower() in _TEXT_SUFFIXES:
        raise InvalidInputError(
            f"{quote(filename)} is no workbook, so it has no sheets to choose from."
        )
    found: list[tuple[Sheet, list[SheetRow], Iterator[SheetRow]]] = []
    notices = []
    for sheet in sheets:
        if not _is_wanted(sheet, wanted):
            kind = "hidden sheet" if sheet.is_hidden else "sheet"
            notices.append(f"The {kind} {quote(sheet.name)} was not imported.")
            continue
        filled = (row for row in sheet.rows() if row.is_filled)
        top = list(islice(filled, HEADER_WITHIN))
        if any(header_score(row.cells) for row in top):
            found.append((sheet, top, filled))
        elif top:
            notices.append(f"The sheet {quote(sheet.name)} was not imported.")
    if len(found) > 1:
        names = listing(quote(sheet.name) for sheet, _, _ in found)
        raise InvalidInputError(f"The sheets {names} all list objects. Name the one to import.")
    if not found:
        raise InvalidInputError(_why_none(sheets, filename, wanted))
    sheet, top, rest = found[0]
    table = SheetTable(top, rest)
    return table, [*sheet.notices, *notices, *table.notices()]


def _is_wanted(sheet: Sheet, wanted: str | None) -> bool:
    """Whether the sheet has the `wanted` name or, if no name was given, is not hidden."""
    if wanted is None:
        return not sheet.is_hidden
    return sheet.name.strip().casefold() == wanted.strip().casefold()


def _why_none(sheets: list[Sheet], filename: str, wanted: str | None) -> str:
    """The refusal for a file in which no wanted sheet lists objects."""
    if wanted is not None:
        names = listing(quote(sheet.name) for sheet in sheets)
        return f"No sheet named {quote(wanted)} lists objects. The sheets are {names}."
    cause = (
        f'{quote(filename)} has no header row with an "object" column. '
        f"The columns are {listing(COLUMNS)}."
    )
    if hidden := [quote(sheet.name) for sheet in sheets if sheet.is_hidden]:
        cause += f" A hidden sheet is read only if you name it: {listing(hidden, 'or')}."
    return cause


def _sheets(data: bytes, filename: str) -> list[Sheet]:
    """The sheets of a file, read in the format that its name gives."""
    suffix, name = PurePath(filename).suffix.lower(), quote(filename)
    if suffix not in _SUFFIXES:
        raise InvalidInputError(f"{name} is no prep sheet. Save it as {listing(_SUFFIXES, 'or')}.")
    if not data:
        raise InvalidInputError(f"{name} is empty.")
    if len(data) > limits.SHEET_BYTES:
        raise LimitError(f"{name} is larger than the limit of {limits.SHEET_BYTES // 10**6} MB.")
    # The readers' libraries are slow to import, and a hit should not wait for them.
    if suffix in _TEXT_SUFFIXES:
        from sunderkit.scenes.sheets.text import text_sheet

        return [text_sheet(data)]
    from sunderkit.scenes.sheets.ods import ods_sheets
    from sunderkit.scenes.sheets.workbooks import Workbook, refusing_damage
    from sunderkit.scenes.sheets.xlsx import XlsxReader

    with refusing_damage():
        workbook = Workbook(data)
        if workbook.has("content.xml"):
            return ods_sheets(workbook)
        return list(XlsxReader(workbook).sheets())
