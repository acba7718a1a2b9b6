"""Finding the header in a sheet's rows, and each row's values under it."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from sunderkit import limits
from sunderkit.errors import InvalidInputError, SheetError
from sunderkit.scenes.actions.adding import TooManyObjectsError
from sunderkit.text import close_matches, listing, quote

Row = tuple[int, list[str]]  # Its number as a spreadsheet shows it, and its cells.

COLUMNS = ("name", "object", "count", "hidden", "notes")
SECRET_NAME = "secret name"
HEADER_WITHIN = 50  # Rows that are not empty.
FORMULA_ERROR = "\0"  # Leads a cell that holds an error such as #REF!.


def _squeezed(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold()).rstrip("s")


_HEADINGS = {_squeezed(column): column for column in (*COLUMNS, SECRET_NAME)}


def _column(heading: str) -> str | None:
    return _HEADINGS.get(_squeezed(heading))


def header_score(cells: list[str]) -> float:
    """The known columns in a row that has "object". A title such as "Objects" counts for less."""
    if not any(_column(cell) == "object" for cell in cells):
        return 0
    is_exact = any(cell.strip().casefold() == "object" for cell in cells)
    return len({*map(_column, cells)} - {None}) + is_exact / 2


class SheetTable:
    """The rows under a header."""

    def __init__(self, top: list[Row], rest: Iterator[Row]) -> None:
        at = max(range(len(top)), key=lambda index: header_score(top[index][1]))
        self._above = top[:at]
        number, self._headings = top[at]
        while not self._headings[-1].strip():
            self._headings.pop()
        self._columns = [_column(heading) for heading in self._headings]
        if problem := self._header_problem():
            raise SheetError([(number, problem)])
        below = (
            row
            for row in chain(top[at + 1 :], rest)
            if row[1][: len(self._headings)] != self._headings
        )
        self.rows = list(islice(below, limits.OBJECTS + 1))
        if len(self.rows) > limits.OBJECTS:
            raise TooManyObjectsError
        if not self.rows:
            raise SheetError([(number, "There are no objects under this header.")])

    def _header_problem(self) -> str | None:
        for heading, column in zip(self._headings, self._columns, strict=True):
            if column and self._columns.count(column) > 1:
                return f"There are two {quote(column)} columns. Keep one."
            # Passing over a misspelt "hidden" would show the players its objects.
            close = [] if column else close_matches(_squeezed(heading), ("hidden", "count"), 0.8)
            if close and close[0] not in self._columns:
                return f"The column {quote(heading)} is unknown. Is it {quote(close[0])}?"
        return None

    def values(self, cells: list[str]) -> dict[str, str]:
        if beyond := [cell for cell in cells[len(self._columns) :] if cell.strip()]:
            raise InvalidInputError(
                f"{quote(beyond[0])} lies past the last column. "
                "Give it a heading, or put quotes around a cell that holds a comma."
            )
        pairs = zip(self._columns, cells, strict=False)
        values = {column: cell.strip() for column, cell in pairs if column}
        for column, value in values.items():
            if value.startswith(FORMULA_ERROR):
                raise InvalidInputError(f"Its {column} is the formula error {quote(value[1:])}.")
        return values

    def notices(self) -> Iterator[str]:
        for number, cells in self._above:
            yield f"Row {number}, above the header, was passed over: {quote(' '.join(cells))}."
        extra = [
            quote(heading) if heading.strip() else f"column {index + 1} (no heading)"
            for index, heading in enumerate(self._headings)
            if not self._columns[index]
            and (heading.strip() or any("".join(row[index : index + 1]) for _, row in self.rows))
        ]
        if extra:
            yield f"Columns not imported: {listing(extra)}. Any figures go in the object's cell."
