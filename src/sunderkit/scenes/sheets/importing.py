"""Importing a prep sheet: an object, or several copies, for each row."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from sunderkit import limits
from sunderkit.effort import spend
from sunderkit.errors import InvalidInputError, LimitError, SheetError, SunderError
from sunderkit.scenes.actions.adding import Add, NewObjects, TooManyObjectsError, with_typed_count
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.secrets import called_secret
from sunderkit.scenes.sheets.columns import SheetTable
from sunderkit.scenes.sheets.files import read_table
from sunderkit.scenes.sheets.headings import SECRET_NAME, yes_or_no
from sunderkit.scenes.sheets.rows import SheetRow
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.text import counted, quote

V = TypeVar("V")

# A count as spreadsheets write it. "1.000" and "1,000" are left out, as they may mean a thousand.
_COUNT = re.compile(r"\+?\d{1,9}([.,]0{0,2})?|\d([.,]\d+)?[eE]\+?0?\d")
_ADVICE = "If it belongs to the object, put it in that cell (in a CSV, with quotes around both)."


@dataclass(frozen=True)
class ImportSheet(Action):
    """Add every object in a prep sheet. If any row is bad, none is added.

    Args:
        data: The contents of the file.
        filename: The file's name, whose ending gives its format: .csv, .tsv, .txt, .xlsx or .ods.
        sheet: The name of the sheet to read, in a workbook that has several with objects.
    """

    data: bytes
    filename: str
    sheet: str | None = None

    def apply(self, scene: Scene, context: Context) -> Change:
        """Add an object for each row of the sheet, or none if any row is bad."""
        table, notices = read_table(self.data, self.filename, self.sheet)
        new_objects = NewObjects(scene)
        problems = []
        for row in table.rows:
            spend(400_000)
            if faults := _add_row(table, row, scene, new_objects, notices):
                problems.append((row.number, "\n".join(faults)))
                continue
            notices += _shown_secret(row, scene, new_objects.objects[-1])
            column, cell = table.after_object(row)
            if column in ("name", "notes", None) and _is_clause(cell, scene, new_objects):
                if column == "name":
                    problems.append(
                        (row.number, f"{quote(cell)} is a clause, not a name. {_ADVICE}")
                    )
                else:
                    fate = "is a note" if column else "was not imported"
                    notices.append(f"Row {row.number}: {quote(cell)} {fate}. {_ADVICE}")
        if problems:
            raise SheetError(problems)
        count = counted(len(new_objects.objects), "object")
        return new_objects.change(f"Imported {count} from {quote(self.filename)}.", tuple(notices))


def _add_row(
    table: SheetTable, row: SheetRow, scene: Scene, new_objects: NewObjects, notices: list[str]
) -> list[str]:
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

    values: dict[str, str] = read(lambda: table.values(row), {})
    if not faults:
        wanted = Add(
            values["object"],
            name=values.get("name") or None,
            count=read(lambda: _count(values.get("count") or "1"), 1),
            hidden=read(lambda: table.is_hidden(row), None),
            notes=values.get("notes", ""),
        )
        # An exported sheet has a count of 1 in every row, whatever number a stored phrase has.
        if wanted.count > 1 or not values.get("count"):
            wanted = read(lambda: with_typed_count(wanted, scene), wanted)
        elif (copies := scene.game.object_parser.copies(wanted.object)) and copies.number > 1:
            notices.append(f"Row {row.number}: its count is 1, so it is one object.")
        secret, heading = values.get(SECRET_NAME, ""), table.heading(SECRET_NAME)
        is_secret = read(lambda: yes_or_no(secret, heading), True)
        strict = read(lambda: new_objects.add(wanted, name_is_secret=is_secret), None)
        if strict and strict.is_pasted:
            notices.append(f"Row {row.number}: {' '.join(strict.lines)}")
    return faults


def _shown_secret(row: SheetRow, scene: Scene, thing: AnyObject) -> list[str]:
    """A notice for a secret that its row shows, since an unticked checkbox is saved as FALSE."""
    if thing.hidden or not called_secret(scene.game, thing.target, thing.phrase, thing.name):
        return []
    return [f"Row {row.number}: the players see {thing.name}, because its row says so."]


def _is_clause(text: str, scene: Scene, new_objects: NewObjects) -> bool:
    """Whether the text would change the object just added, if it ended its phrase."""
    thing = new_objects.objects[-1]
    phrase = f"{thing.phrase}, {text}"
    if not text or len(phrase) > limits.TEXT:
        return False
    try:
        return bool(scene.game.object_parser.target(phrase) != thing.target)
    except SunderError as error:
        return isinstance(error, LimitError)  # It was understood, and is too much.


def _count(text: str) -> int:
    """The whole number in a count's cell, which a spreadsheet may have saved as 3.0 or 3E0."""
    if not _COUNT.fullmatch(text) or not (count := float(text.replace(",", "."))).is_integer():
        raise InvalidInputError(f"The count {quote(text)} is not a whole number like 3.")
    return int(count)
