"""Prep sheets: a row for each object."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import PurePath

from sunderkit import limits
from sunderkit.effort import spend
from sunderkit.errors import InvalidInputError, LimitError, SheetError, SunderError
from sunderkit.scenes.actions import Action, Change, Context
from sunderkit.scenes.arrange import Add, Newcomers, TooManyObjectsError
from sunderkit.scenes.state import Scene
from sunderkit.text import close_matches, counted, listing, quote

COLUMNS = ("name", "object", "count", "hidden", "notes")
SECRET_NAME = "secret name"
TEXT_SUFFIXES = (".csv", ".tsv")
SUFFIXES = (*TEXT_SUFFIXES, ".xlsx", ".ods")

Row = tuple[int, list[str]]

_HEADINGS = {column.replace(" ", "").rstrip("s"): column for column in (*COLUMNS, SECRET_NAME)}
_YES = {"yes", "y", "true", "x", "1", "1.0", "✓", "✔"}
_NO = {"no", "n", "false", "", "-", "0", "0.0"}
# Wherever a cell could start, even in a spreadsheet that splits the file at semicolons.
_FORMULA = re.compile(r"""(^|[;\t\n])(?=['"\s]*[=+\-@])""")
_DEFUSED = re.compile(r"""(^|[;\t\n])'(?=['"\s]*[=+\-@])""")
# Three zeros after a point or a comma may be a thousand.
_COUNT = re.compile(r"\+?\d{1,9}([.,]0{0,2})?|\d([.,]\d+)?[eE]\+?0?\d")


@dataclass(frozen=True)
class ImportSheet(Action):
    """Add every object in a prep sheet, or none. The file's name gives its format."""

    data: bytes
    filename: str
    sheet: str | None = None  # Which, in a workbook that has several with objects.

    def apply(self, scene: Scene, context: Context) -> Change:
        notices: list[str] = []
        table = self._table(notices)
        newcomers = Newcomers(scene)
        problems = []
        for number, cells in table.rows:
            spend(300_000)
            try:
                values = table.values(cells)
                is_secret = _yes_or_no(values, SECRET_NAME)
                newcomers.add(_addition(values), name_is_secret=is_secret)
            except TooManyObjectsError:
                raise
            except SunderError as error:
                problems.append((number, str(error)))
        if problems:
            raise SheetError(problems)
        summary = (
            f"Imported {counted(len(newcomers.objects), 'object')} from {quote(self.filename)}."
        )
        return newcomers.change(summary, (*notices, *table.notices()))

    def _table(self, notices: list[str]) -> "_Table":
        from sunderkit.scenes import grids  # Its libraries are slow to import.

        suffix = PurePath(self.filename).suffix.lower()
        if suffix not in SUFFIXES:
            raise InvalidInputError(
                f"{quote(self.filename)} is not a prep sheet. Save it as {listing(SUFFIXES, 'or')}."
            )
        if len(self.data) > limits.SHEET_BYTES:
            most = limits.SHEET_BYTES // 10**6
            raise LimitError(f"{quote(self.filename)} is larger than the limit of {most} MB.")
        sheets: Iterable[tuple[str, Iterator[Row]]] = (
            [("", grids.text_rows(self.data, _header_score))]
            if suffix in TEXT_SUFFIXES
            else grids.workbook_rows(self.data)
        )
        tables = {}
        for name, rows in sheets:
            filled = (row for row in rows if any(cell.strip() for cell in row[1]))
            top = list(islice(filled, grids.HEADER_WITHIN))
            is_wanted = self.sheet is None or name.casefold() == self.sheet.strip().casefold()
            if is_wanted and any(_header_score(cells) for _, cells in top):
                tables[name] = _Table(top, filled)
            elif top and name:
                notices.append(f"The sheet {quote(name)} was not imported.")
        if len(tables) > 1:
            names = listing(map(quote, tables))
            raise InvalidInputError(
                f"The sheets {names} all list objects. Name the sheet to import."
            )
        if not tables:
            where = "" if self.sheet is None else f" in a sheet named {quote(self.sheet)}"
            raise InvalidInputError(
                f'{quote(self.filename)} has no header row with an "object" column{where}. '
                f"The columns are {listing(COLUMNS)}."
            )
        return next(iter(tables.values()))


def _column(heading: str) -> str | None:
    return _HEADINGS.get(_squeezed(heading))


def _squeezed(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold()).rstrip("s")


def _header_score(cells: list[str]) -> float:
    """The known columns in a row that has "object". A title such as "Objects" counts for less."""
    if not any(_column(cell) == "object" for cell in cells):
        return 0
    is_exact = any(cell.strip().casefold() == "object" for cell in cells)
    return len({*map(_column, cells)} - {None}) + is_exact / 2


class _Table:
    """The rows under a header."""

    def __init__(self, top: list[Row], rest: Iterator[Row]) -> None:
        at = max(range(len(top)), key=lambda index: _header_score(top[index][1]))
        self._above = top[:at]
        number, self._headings = top[at]
        while not self._headings[-1].strip():
            self._headings.pop()
        self._columns = [_column(heading) for heading in self._headings]
        if problem := self._header_problem():
            raise SheetError([(number, problem)])
        self.rows = list(islice(chain(top[at + 1 :], rest), limits.OBJECTS + 1))
        if len(self.rows) > limits.OBJECTS:
            raise TooManyObjectsError
        if not self.rows:
            raise SheetError([(number, "There are no objects under this header.")])

    def _header_problem(self) -> str | None:
        for heading, column in zip(self._headings, self._columns, strict=True):
            if column and self._columns.count(column) > 1:
                return f"There are two {quote(column)} columns. Keep one."
            # Passing over a misspelt "hidden" would show the players its objects.
            close = [] if column else close_matches(_squeezed(heading), _HEADINGS, 0.8)
            if close and _HEADINGS[close[0]] not in self._columns:
                return (
                    f"The column {quote(heading)} is unknown. Is it {quote(_HEADINGS[close[0]])}?"
                )
        return None

    def values(self, cells: list[str]) -> dict[str, str]:
        if beyond := [cell for cell in cells[len(self._columns) :] if cell.strip()]:
            raise InvalidInputError(
                f"{quote(beyond[0])} lies past the last column. "
                "Give it a heading, or put quotes around a cell that holds a comma."
            )
        pairs = zip(self._columns, cells, strict=False)
        values = {column: _DEFUSED.sub(r"\1", cell.strip()) for column, cell in pairs if column}
        for column, value in values.items():
            if value.startswith("\0"):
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
            yield f"Extra columns were not imported: {listing(extra)}."


def _addition(values: dict[str, str]) -> Add:
    count = values.get("count") or "1"
    if not _COUNT.fullmatch(count) or not (copies := float(count.replace(",", "."))).is_integer():
        raise InvalidInputError(f"The count {quote(count)} is not a whole number like 3.")
    return Add(
        values.get("object", ""),
        name=values.get("name") or None,
        count=int(copies),
        hidden=_yes_or_no(values, "hidden"),
        notes=values.get("notes", ""),
    )


def _yes_or_no(values: dict[str, str], column: str) -> bool:
    answer = values.get(column, "").casefold()
    if answer not in _YES | _NO:
        raise InvalidInputError(f"{quote(values[column])} under {column} is not yes or no.")
    return answer in _YES


def write_sheet(scene: Scene) -> bytes:
    """The scene's objects as a CSV prep sheet, which holds no damage and no history."""
    has_secrets = not all(each.named for each in scene.objects)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*COLUMNS, *[SECRET_NAME] * has_secrets])
    for each in scene.objects:
        secret = ["no" if each.named else "yes"] * has_secrets
        row = [each.name, each.phrase, "1", "yes" if each.hidden else "no", each.notes, *secret]
        writer.writerow(_FORMULA.sub(r"\1'", cell) for cell in row)
    # Without the byte-order mark, Excel reads UTF-8 as a Windows encoding.
    return text.getvalue().encode("utf-8-sig")
