"""What reading .xlsx and .ods workbooks has in common: a zip of XML, and a grid of cells."""

import io
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from xml.etree.ElementTree import Element, ParseError, iterparse

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError, SunderError
from sunderkit.scenes.sheets.rows import SheetRow, Unreadable
from sunderkit.text import printable, quote

Place = tuple[int, int]  # A row and a column, counted from 1.

_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ParseError),
    *(LookupError, ValueError, OverflowError),  # A part or a figure that the format requires.
)


@contextmanager
def refusing_damage(*errors: type[Exception]) -> Iterator[None]:
    """Turn the errors that a damaged workbook causes, and those given, into one clear refusal."""
    try:
        yield
    except SunderError:
        raise
    except _DAMAGE + errors as error:
        raise InvalidInputError(
            f"The file is not a workbook that can be read ({printable(str(error)[:200])}). "
            "Save it again without a password, or as CSV."
        ) from error


class Workbook:
    """A workbook's parts, held to the limits as they are read."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self._package = zipfile.ZipFile(io.BytesIO(data))
        self._extents: dict[str, Place] = {}
        self._cells = 0
        members = self._package.infolist()
        if sum(member.file_size for member in members) > limits.UNPACKED_BYTES:
            most = limits.UNPACKED_BYTES // 10**6
            raise LimitError(f"The workbook unpacks to more than the limit of {most} MB.")
        self._parts = {each.filename.replace("\\", "/").lower(): each for each in members}

    def has(self, part: str) -> bool:
        return part.lower() in self._parts

    def elements(self, part: str, whole: Collection[str] = ()) -> Iterator[Element]:
        """Each element as it opens or, for the tags in `whole`, with all that it holds.

        Tags come without their namespace. Nothing is kept, so a large part takes little memory.
        """
        xml = self._package.read(self._parts[part.lower()])
        if b"<!DOCTYPE" in xml or b"\0" in xml:  # Entities could unpack past the limit.
            raise ValueError(f"{part} is not plain UTF-8 XML")
        parents: list[Element] = []
        held: Element | None = None
        for event, element in iterparse(io.BytesIO(xml), ("start", "end")):
            if event == "start":
                element.tag = element.tag.rpartition("}")[2]
                if held is None and element.tag in whole:
                    held = element
                elif held is None:
                    yield element
                parents.append(element)
                continue
            parents.pop()
            if held is not None and element is held:
                yield element
                held = None
            if held is None and parents:
                parents[-1].remove(element)

    def reach(self, sheet: str, place: Place) -> None:
        """Count a filled cell against the limit, with every empty cell above and left of it."""
        height, width = self._extents.get(sheet, (0, 0))
        tall, wide = self._extents[sheet] = max(height, place[0]), max(width, place[1])
        self._cells += tall * wide - height * width
        if self._cells > limits.SHEET_CELLS:
            raise LimitError(
                f"The workbook spans more than the limit of {limits.SHEET_CELLS:,} cells: "
                f"{cell_name(sheet, place)} is filled. Delete strays."
            )


def cell_name(sheet: str, place: Place) -> str:
    """A cell's name for a message, with its sheet."""
    row, column = place
    letters = ""
    while column > 0:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"the sheet {quote(sheet)}, cell {letters}{row}"


def uncalculated(sheet: str, place: Place) -> Unreadable:
    """What stands in for a formula that has no saved result."""
    # LibreOffice saves a placeholder again as it is, unless told to recalculate.
    return Unreadable(
        f"The formula in {cell_name(sheet, place)} has no saved result. Type its value, or "
        "recalculate (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice) and save."
    )


def formula_error(sheet: str, place: Place, error: str) -> Unreadable:
    return Unreadable(f"There is a formula error, {quote(error)}, in {cell_name(sheet, place)}.")


def merged_down(rows: Iterable[SheetRow], heights: Mapping[Place, int]) -> Iterator[SheetRow]:
    """A cell that is merged downwards counts in each of its rows that has anything else."""
    carried: dict[int, tuple[str, int]] = {}
    for row in rows:
        if not heights:
            yield row
        elif row.is_filled:
            carried = {index: each for index, each in carried.items() if each[1] >= row.number}
            for index, (text, _) in carried.items():
                row.cells.extend([""] * (index + 1 - len(row.cells)))
                row.cells[index] = text
            for index, text in enumerate(row.cells):
                if height := heights.get((row.number, index + 1)):
                    carried[index] = text, row.number + height - 1
            yield row
