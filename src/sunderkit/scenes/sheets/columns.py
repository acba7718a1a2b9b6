"""Finding the header in a sheet's rows, and each row's values under it."""

from collections.abc import Iterator
from itertools import chain, islice

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError, SheetError
from sunderkit.scenes.actions.adding import TooManyObjectsError
from sunderkit.scenes.sheets.formulas import restored
from sunderkit.scenes.sheets.headings import (
    SECRECY,
    column_of,
    header_score,
    is_blank,
    is_no,
    is_only_hidden,
    may_hide,
    resembles,
    says_hidden,
)
from sunderkit.scenes.sheets.rows import SheetRow, Unreadable
from sunderkit.text import listing, quote

HEADER_WITHIN = 50  # The header must be among so many filled rows at the top.
_WIDEST = 16_384  # The most columns, as in Excel.


class SheetTable:
    """A sheet's header and the rows under it.

    The header is looked for in `top`, the first filled rows. `rest` gives the rows after those.
    """

    def __init__(self, top: list[SheetRow], rest: Iterator[SheetRow]) -> None:
        at = max(range(len(top)), key=lambda index: header_score(top[index].cells))
        self._above, header = top[:at], top[at]
        self._headings = list(header.cells)
        while not self._headings[-1].strip():
            self._headings.pop()
        if len(self._headings) > _WIDEST:
            raise LimitError(f"The header has more than the limit of {_WIDEST:,} columns.")
        self._columns = [column_of(heading) for heading in self._headings]
        self._known = {column: index for index, column in enumerate(self._columns) if column}
        self._secrecy = next((self._known[each] for each in SECRECY if each in self._known), None)
        below = filter(self._lists_an_object, chain(top[at + 1 :], rest))
        self.rows = list(islice(below, limits.OBJECTS + 1))
        if len(self.rows) > limits.OBJECTS:
            raise TooManyObjectsError
        self._unknown: dict[int, set[str]] = {
            index: set() for index, column in enumerate(self._columns) if not column
        }
        for row in self.rows:
            for index, cell in enumerate(row.cells):
                if index in self._unknown and cell.strip():
                    self._unknown[index].add(cell)
        if problems := list(self._header_problems()):
            raise SheetError([(header.number, "\n".join(problems))])

    def _lists_an_object(self, row: SheetRow) -> bool:
        """False for a repeated header, and for a spare row of unticked boxes or formulas."""
        if row.fault:
            return True
        if row.cells[: len(self._headings)] == self._headings:
            return False
        if row.cell(self._known["object"]).strip():
            return True
        return not all(is_no(cell) or isinstance(cell, Unreadable) for cell in set(row.cells))

    def _header_problems(self) -> Iterator[str]:
        """Each reason to refuse the header, such as a column that is there twice."""
        seen: dict[str, str] = {}
        for heading, column in zip(self._headings, self._columns, strict=True):
            question = "hidden" if column in SECRECY else column
            if question in seen:
                both = f"{quote(seen[question])} and {quote(heading)}"
                yield f"There are two {quote(question)} columns, {both}. Keep one."
                return
            if question:
                seen[question] = heading
        # Passing over a column that means "hidden" would show the players its objects.
        for index, cells in self._unknown.items():
            heading = self._headings[index]
            if isinstance(heading, Unreadable):
                yield heading
            elif resembles(heading, "count") and "count" not in self._known:
                yield f'The column {quote(heading)} is unknown. Is it "count"?'
            elif may_hide(heading, cells):
                yield (
                    f"The column {self._title(index)} may say what the players see. If it does, "
                    'say that with yes or no in one column headed "hidden". '
                    'If not, head it "GM notes".'
                )
        if not self.rows:
            yield "There are no objects under this header."

    def _title(self, index: int) -> str:
        """A column's name for a message: its heading, or else its number."""
        heading = self._headings[index]
        return quote(heading) if heading.strip() else f"{index + 1} (no heading)"

    def heading(self, column: str) -> str:
        """The column's heading as it was typed."""
        return self._headings[self._known[column]] if column in self._known else column

    def values(self, row: SheetRow) -> dict[str, str]:
        """The row's text under each known column. A row that cannot be trusted is refused."""
        if row.fault:
            raise InvalidInputError(row.fault)
        beyond = (cell for cell in row.cells[len(self._columns) :] if cell.strip())
        if stray := next((cell for cell in beyond if not isinstance(cell, Unreadable)), None):
            raise InvalidInputError(
                f"{quote(stray)} lies past the last column. "
                "Give it a heading, or put quotes around a cell that holds a comma."
            )
        cells = {column: row.cell(index) for column, index in self._known.items()}
        if causes := [cell for cell in cells.values() if isinstance(cell, Unreadable)]:
            raise InvalidInputError("\n".join(causes))
        return {column: restored(cell.strip()) for column, cell in cells.items()}

    def after_object(self, row: SheetRow) -> tuple[str | None, str]:
        """The column and cell where a comma without quotes would put the end of a phrase."""
        index = self._known["object"] + 1
        column = self._columns[index] if index < len(self._columns) else None
        return column, row.cell(index).strip()

    def is_hidden(self, row: SheetRow) -> bool | None:
        """Whether the row hides its objects from the players, or None if it does not say.

        A row whose cells do not say is hidden if the spreadsheet itself hides it.
        """
        if self._secrecy is None:
            if "notes" in self._known and is_only_hidden(note := row.cell(self._known["notes"])):
                raise InvalidInputError(
                    f'Its note is {quote(note)}. Say that in a column headed "hidden".'
                )
            return row.is_hidden or None
        cell = restored(row.cell(self._secrecy).strip())
        if says_hidden(cell, self._headings[self._secrecy]):
            return True
        return (row.is_hidden or None) if is_blank(cell) else False

    def notices(self) -> Iterator[str]:
        """A sentence for each thing in the sheet that was assumed or passed over."""
        for row in self._above:
            text = quote(" ".join(cell for cell in row.cells if not isinstance(cell, Unreadable)))
            yield f"Row {row.number}, above the header, was passed over: {text}."
        extra = [
            self._title(index) if self._headings[index].strip() else f"column {self._title(index)}"
            for index, cells in self._unknown.items()
            if cells or self._headings[index].strip()
        ]
        if extra:
            yield f"Columns not imported: {listing(extra)}. Any figures go in the object's cell."
        if self._secrecy is not None:
            heading = self._headings[self._secrecy]
            if self._columns[self._secrecy] != "hidden":
                yield f"Objects that {quote(heading)} does not mark as visible are hidden."
            elif heading.strip().casefold() != "hidden":
                yield f'The column {quote(heading)} was read as "hidden".'
        if hidden := [str(row.number) for row in self.rows if row.is_hidden]:
            numbers = listing(hidden if len(hidden) <= 20 else [*hidden[:15], "more"])
            yield (
                f"Rows that the spreadsheet hides were imported too: {numbers}. "
                "Their objects are hidden from the players unless the row says otherwise."
            )
        yield from (f"Row {row.number}: {row.doubt}" for row in self.rows if row.doubt)
