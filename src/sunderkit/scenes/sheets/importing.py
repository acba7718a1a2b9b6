"""Prep sheets: a row for each object."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath
from typing import TypeVar

from sunderkit import limits
from sunderkit.effort import spend
from sunderkit.errors import InvalidInputError, LimitError, SheetError, SunderError
from sunderkit.scenes.actions.adding import Add, NewObjects, TooManyObjectsError
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.sheets.columns import (
    COLUMNS,
    HEADER_WITHIN,
    SECRET_NAME,
    Row,
    SheetTable,
    header_score,
)
from sunderkit.scenes.state import Scene
from sunderkit.text import counted, listing, quote

V = TypeVar("V")

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
_SUFFIXES = (*_TEXT_SUFFIXES, ".xlsx", ".ods")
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
        table, notices = self._table()
        new_objects = NewObjects(scene)
        problems = []
        for number, cells in table.rows:
            spend(400_000)
            if faults := _add_row(table, cells, new_objects):
                problems.append((number, " ".join(faults)))
            elif doubt := _stray_clause(scene, new_objects):
                notices.append(f"Row {number}: {doubt}")
        if problems:
            raise SheetError(problems)
        count = counted(len(new_objects.objects), "object")
        return new_objects.change(f"Imported {count} from {quote(self.filename)}.", tuple(notices))

    def _sheets(self) -> Iterable[tuple[str, Iterator[Row]]]:
        suffix, name = PurePath(self.filename).suffix.lower(), quote(self.filename)
        if suffix not in _SUFFIXES:
            raise InvalidInputError(
                f"{name} is no prep sheet. Save it as {listing(_SUFFIXES, 'or')}."
            )
        if not self.data:
            raise InvalidInputError(f"{name} is empty.")
        if len(self.data) > limits.SHEET_BYTES:
            raise LimitError(
                f"{name} is larger than the limit of {limits.SHEET_BYTES // 10**6} MB."
            )
        # The readers' libraries are slow to import, and a hit should not wait for them.
        if suffix not in _TEXT_SUFFIXES:
            from sunderkit.scenes.sheets.workbooks import workbook_rows

            return workbook_rows(self.data)
        from sunderkit.scenes.sheets.text import text_rows

        if self.sheet is not None:
            raise InvalidInputError(f"{name} is no workbook, so it has no sheets to choose from.")
        return [("", text_rows(self.data))]

    def _table(self) -> tuple[SheetTable, list[str]]:
        """The one sheet that lists objects, and notices of all that is passed over."""
        tables, others = {}, []
        for name, rows in self._sheets():
            filled = (row for row in rows if any(cell.strip() for cell in row[1]))
            top = list(islice(filled, HEADER_WITHIN))
            is_wanted = self.sheet is None or name.casefold() == self.sheet.strip().casefold()
            if is_wanted and any(header_score(cells) for _, cells in top):
                tables[name] = SheetTable(top, filled)
            elif top and name:
                others.append(quote(name))
        if len(tables) > 1:
            names = listing(map(quote, tables))
            raise InvalidInputError(f"The sheets {names} all list objects. Name the one to import.")
        if not tables and self.sheet is not None:
            raise InvalidInputError(
                f"No sheet named {quote(self.sheet)} lists objects. There are {listing(others)}."
            )
        if not tables:
            raise InvalidInputError(
                f'{quote(self.filename)} has no header row with an "object" column. '
                f"The columns are {listing(COLUMNS)}."
            )
        (table,) = tables.values()
        return table, [
            *(f"The sheet {name} was not imported." for name in others),
            *table.notices(),
        ]


def _add_row(table: SheetTable, cells: list[str], new_objects: NewObjects) -> list[str]:
    """Add the row's objects, and give every fault in it, so that one look mends them all."""
    faults = []

    def read(reader: Callable[[], V], otherwise: V) -> V:
        try:
            return reader()
        except TooManyObjectsError:
            raise
        except SunderError as error:
            faults.append(str(error))
            return otherwise

    stored: dict[str, str] = read(lambda: table.values(cells), {})
    values = {column: _DEFUSED.sub(r"\1", text) for column, text in stored.items()}
    if not faults:
        wanted = Add(
            values.get("object", ""),
            name=values.get("name") or None,
            count=read(lambda: _count(values.get("count") or "1"), 1),
            hidden=read(lambda: _yes_or_no(values, "hidden"), False),
            notes=values.get("notes", ""),
        )
        is_secret = read(lambda: _yes_or_no(values, SECRET_NAME), False)
        read(lambda: new_objects.add(wanted, name_is_secret=is_secret), None)
    return faults


def _stray_clause(scene: Scene, new_objects: NewObjects) -> str | None:
    """A comma without quotes can push the end of a phrase into the notes."""
    thing = new_objects.objects[-1]
    with suppress(SunderError):
        if thing.notes and scene.game.target(f"{thing.phrase}, {thing.notes}") != thing.target:
            return f"{quote(thing.notes)} is a note. If it belongs to the object, quote that cell."
    return None


def _count(text: str) -> int:
    if not _COUNT.fullmatch(text) or not (count := float(text.replace(",", "."))).is_integer():
        raise InvalidInputError(f"The count {quote(text)} is not a whole number like 3.")
    return int(count)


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
