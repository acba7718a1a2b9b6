"""Reading an .ods workbook.

calamine gives a cell with no value type, and a formula with no result, as empty. Under "hidden"
either would reveal an object, and the file holds each cell's text, so it is read from there.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from sunderkit.scenes.sheets.rows import Sheet, SheetRow
from sunderkit.scenes.sheets.workbooks import (
    Place,
    Workbook,
    formula_error,
    merged_down,
    uncalculated,
)

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_CELLS = ("table-cell", "covered-table-cell")
_VALUES = ("value", "boolean-value", "string-value", "date-value", "time-value")
_MOST_SPACES = 80  # A longer run means no more, and could unpack far past the limit.


@dataclass
class _OdsSheet:
    """One sheet as the file holds it, in which a row that repeats is stored only once."""

    name: str
    is_hidden: bool
    runs: list[tuple[SheetRow, int]] = field(default_factory=list)  # Rows, with their repeats.
    heights: dict[Place, int] = field(default_factory=dict)  # The rows that a merged cell spans.

    def rows(self) -> Iterator[SheetRow]:
        repeated = (
            replace(row, number=row.number + step, cells=list(row.cells))
            for row, repeats in self.runs
            for step in range(repeats)
        )
        return merged_down(repeated, self.heights)


def ods_sheets(workbook: Workbook) -> list[Sheet]:
    """Read every sheet of the workbook."""
    hidden_styles = set()
    tables: list[_OdsSheet] = []
    row, repeats, column = SheetRow(1, []), 0, 0
    for element in workbook.elements("content.xml", whole=("style", "shapes", *_CELLS)):
        if element.tag == "style":
            if any(each.get(f"{_TABLE}display") == "false" for each in element):
                hidden_styles.add(element.get(f"{_STYLE}name"))
        elif element.tag == "table":
            is_hidden = element.get(f"{_TABLE}style-name", "") in hidden_styles
            tables.append(_OdsSheet(element.get(f"{_TABLE}name", f"{len(tables) + 1}"), is_hidden))
            row, repeats = SheetRow(1, []), 0
        elif element.tag == "table-row":
            is_hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
            row, column = SheetRow(row.number + repeats, [], is_hidden), 0
            repeats = _times(element, "rows-repeated")
        elif element.tag in _CELLS:
            table, place = tables[-1], (row.number, column + 1)
            width = _times(element, "columns-repeated")
            if text := _cell(element, table.name, place):
                workbook.reach(table.name, (row.number + repeats - 1, column + width))
                if not row.cells:
                    table.runs.append((row, repeats))
                row.cells.extend([""] * (column - len(row.cells)) + [text] * width)
                if (height := _times(element, "rows-spanned")) > 1:
                    table.heights |= {(row.number, column + 1 + n): height for n in range(width)}
            column += width
    return [Sheet(table.name, table.rows, table.is_hidden) for table in tables]


def _times(element: Element, what: str) -> int:
    """The number in an attribute such as "number-rows-repeated", which is 1 by default."""
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))


def _cell(cell: Element, sheet: str, place: Place) -> str:
    """A cell's value as text. A formula with no result, or with an error, is `Unreadable`."""
    paragraphs = [each for each in cell if each.tag in ("p", "h")]  # Not those of a comment.
    shown = "\n".join(map(_text, paragraphs))
    value = next(filter(None, (cell.get(_OFFICE + each) for each in _VALUES)), "")
    kind = cell.get(f"{_OFFICE}value-type")
    if cell.get(f"{_TABLE}formula") is not None:
        if cell.get(f"{_CALC}value-type") == "error":
            return formula_error(sheet, place, shown)
        # A result of "" has an empty paragraph and no number. Some writers leave 0 for none.
        is_empty_text = bool(paragraphs) and kind in (None, "string") and not value
        if not shown and not is_empty_text and value in ("", "0", "0.0", "false"):
            return uncalculated(sheet, place)
    if value and kind == "percentage":
        return f"{float(value) * 100:.12g}%"
    if value and kind in ("float", "boolean"):  # What is shown may be rounded, or translated.
        return value.upper().removesuffix(".0")
    return shown or value


def _text(element: Element) -> str:
    """The text of a paragraph, with its spaces and breaks, and without its comments."""
    if element.tag == "s":
        return " " * min(int(element.get(f"{_TEXT}c", 1)), _MOST_SPACES)
    if element.tag in ("tab", "line-break"):
        return "\t" if element.tag == "tab" else "\n"
    inner = ((_text(each) if each.tag != "annotation" else "", each.tail or "") for each in element)
    return (element.text or "") + "".join(map("".join, inner))
