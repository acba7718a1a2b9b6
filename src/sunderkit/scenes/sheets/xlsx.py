"""Reading an .xlsx workbook: values from calamine, and from the XML what it does not tell."""

import io
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from xml.etree.ElementTree import Element

from python_calamine import CalamineError, CalamineWorkbook, CellError

from sunderkit.errors import InvalidInputError
from sunderkit.scenes.sheets.rows import Sheet, SheetRow
from sunderkit.scenes.sheets.workbooks import (
    Place,
    Workbook,
    cell_name,
    formula_error,
    merged_down,
    refusing_damage,
    uncalculated,
)

_TRUE = ("1", "true")
# The number formats that a file need not spell out, as far as they matter here.
_BUILT_IN = {"9": "%", "10": "%"} | {str(id): "d" for id in (*range(14, 23), 45, 46, 47)}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\[\]]*\]|general')
_MOST_DAYS = 999_999_999  # Python's longest span. calamine panics on dates far beyond it.


@dataclass
class _Survey:
    """What one sheet's XML says beyond its values."""

    hidden_rows: set[int] = field(default_factory=set)
    heights: dict[Place, int] = field(default_factory=dict)  # The rows that a merged cell spans.
    percentages: set[Place] = field(default_factory=set)
    uncalculated: set[Place] = field(default_factory=set)


class XlsxReader:
    def __init__(self, workbook: Workbook) -> None:
        self._workbook = workbook
        with refusing_damage(CalamineError):
            self._values = CalamineWorkbook.from_filelike(io.BytesIO(workbook.data))
        self._formats = self._number_formats()
        # Programs that cannot calculate write 0 for each result, and ask for a calculation.
        self._has_placeholders = any(
            each.get("fullCalcOnLoad") in _TRUE or each.get("calcOnSave", "1") not in _TRUE
            for each in workbook.elements("xl/workbook.xml")
        )

    def sheets(self) -> Iterator[Sheet]:
        parts = {
            each.get("Id"): posixpath.normpath(posixpath.join("/xl", each.get("Target", "")))[1:]
            for each in self._workbook.elements("xl/_rels/workbook.xml.rels")
        }
        for each in self._workbook.elements("xl/workbook.xml"):
            if each.tag == "sheet":
                (link,) = (value for key, value in each.items() if key.endswith("}id"))
                rows = partial(self._rows, each.attrib["name"], parts[link])
                yield Sheet(each.attrib["name"], rows, each.get("state", "visible") != "visible")

    def _number_formats(self) -> list[str]:
        """Each cell style's number format, without its literal text."""
        codes, styles = dict(_BUILT_IN), []
        if self._workbook.has("xl/styles.xml"):
            for group in self._workbook.elements("xl/styles.xml", whole=("numFmts", "cellXfs")):
                if group.tag == "numFmts":
                    for each in group:
                        code = each.get("formatCode", "").lower()
                        codes[each.get("numFmtId", "")] = _LITERAL.sub("", code)
                elif group.tag == "cellXfs":
                    styles = [each.get("numFmtId", "") for each in group]
        return [codes.get(style, "") for style in styles]

    def _rows(self, name: str, part: str) -> Iterator[SheetRow]:
        with refusing_damage(CalamineError):
            survey = self._survey(name, part)
            sheet = self._values.get_sheet_by_name(name, load_merged_cells=False)
            grid = sheet.to_python(False, preserve_errors=True)
        # calamine leaves out a formula with no result that lies past the last value.
        height = max([len(grid), *(row for row, _ in survey.uncalculated)])
        width = max([len(grid[0]) if grid else 0, *(column for _, column in survey.uncalculated)])

        def row(number: int) -> SheetRow:
            values: list[object] = list(grid[number - 1]) if number <= len(grid) else []
            values += [""] * (width - len(values))
            cells = [_text(each, name, (number, at), survey) for at, each in enumerate(values, 1)]
            return SheetRow(number, cells, number in survey.hidden_rows)

        return merged_down(map(row, range(1, height + 1)), survey.heights)

    def _survey(self, name: str, part: str) -> _Survey:
        """Go through a sheet's XML for what calamine does not tell, and check its size."""
        survey = _Survey()
        row = column = 0
        for element in self._workbook.elements(part, whole=("c",)):
            if element.tag == "row":
                row, column = int(element.get("r", row + 1)), 0
                if element.get("hidden") in _TRUE:
                    survey.hidden_rows.add(row)
            elif element.tag == "c":
                place = _place(element.attrib["r"]) if "r" in element.attrib else (row, column + 1)
                column = place[1]
                if len(element):
                    self._workbook.reach(name, place)
                    self._survey_cell(element, name, place, survey)
            elif element.tag == "mergeCell":
                first, last = _corners(element.attrib["ref"])
                survey.heights[first] = last[0] - first[0] + 1
        return survey

    def _survey_cell(self, cell: Element, name: str, place: Place, survey: _Survey) -> None:
        """Note whether a cell is a percentage or has no result, and refuse a date out of range."""
        kind, value = cell.get("t", "n"), cell.findtext("v")
        formula = cell.find("f")
        if formula is not None and cell.find("is") is None and not self._is_result(value, kind):
            # An array formula's other cells look like plain values.
            is_array = formula.get("t") == "array" and "ref" in formula.attrib
            _, last = _corners(formula.attrib["ref"]) if is_array else (place, place)
            self._workbook.reach(name, last)
            if place not in survey.uncalculated:
                rows, columns = range(place[0], last[0] + 1), range(place[1], last[1] + 1)
                survey.uncalculated.update([place], product(rows, columns))
        style = int(cell.get("s", 0))
        code = self._formats[style] if style < len(self._formats) else ""
        if "%" in code:
            survey.percentages.add(place)
        is_date = kind == "n" and re.search("[dmyhs]", code)
        if is_date and value and not abs(float(value)) <= _MOST_DAYS:
            raise InvalidInputError(
                f"The date in {cell_name(name, place)} is out of range. Mend or delete it."
            )

    def _is_result(self, value: str | None, kind: str) -> bool:
        """Whether a formula's saved value is a true result, and not missing or a placeholder."""
        if self._has_placeholders:
            return bool(value) and (value, kind) != ("0", "n")
        return bool(value) or (value == "" and kind == "str")


def _place(reference: str) -> Place:
    """The row and column of a reference such as "B7"."""
    found = re.fullmatch(r"\$?([A-Z]{1,9})\$?([0-9]{1,18})", reference.upper())
    if not found:
        raise ValueError(f"{reference} is no cell")
    column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(found[1][::-1]))
    return int(found[2]), column


def _corners(reference: str) -> tuple[Place, Place]:
    """The first and last cells of a range such as "A1:B7"."""
    first, _, last = reference.partition(":")
    return _place(first), _place(last or first)


def _text(value: object, sheet: str, place: Place, survey: _Survey) -> str:
    """The text of a value that calamine has read, corrected by what the XML says of its cell."""
    if place in survey.uncalculated:
        return uncalculated(sheet, place)
    if isinstance(value, CellError):
        return formula_error(sheet, place, value.value)
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return str(value)
    return f"{value * 100:.12g}%" if place in survey.percentages else str(value).removesuffix(".0")
