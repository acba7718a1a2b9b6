"""What the reader of each format gives: sheets of numbered rows of text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass


class Unreadable(str):
    """A cell with no value to trust. Its text is the cause, which matters only if it is read."""


@dataclass(frozen=True)
class SheetRow:
    number: int  # As a spreadsheet shows it.
    cells: list[str]
    is_hidden: bool = False  # In the spreadsheet, by hand or by a filter.
    fault: str | None = None  # Why it cannot be split into cells.
    doubt: str | None = None  # What its reader had to assume.

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def is_filled(self) -> bool:
        return self.fault is not None or any(cell.strip() for cell in self.cells)


@dataclass(frozen=True)
class Sheet:
    name: str  # Empty for a text file.
    rows: Callable[[], Iterator[SheetRow]]  # A sheet that nobody asks for is never read.
    is_hidden: bool = False
    notices: tuple[str, ...] = ()
