"""Reading a game's CSV tables into typed rows."""

import csv
from collections.abc import Callable
from dataclasses import fields
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

R = TypeVar("R")

_READERS: dict[Any, Callable[[str], Any]] = {
    str: str,
    int: int,
    int | None: int,
    Fraction: Fraction,
    Fraction | None: Fraction,
    bool: lambda cell: cell == "yes",
    tuple[str, ...]: lambda cell: tuple(cell.split("|")),
}


def read_table(beside: str, name: str, row_type: type[R]) -> list[R]:
    """Read the CSV file `name`, from the folder that holds the file `beside`.

    Each column fills the field of that name in the dataclass `row_type`. An empty cell leaves
    the field's default.
    """
    dataclass: Any = row_type
    readers = {field.name: _READERS[field.type] for field in fields(dataclass)}
    with Path(beside).with_name(name).open(encoding="utf-8", newline="") as file:
        return [
            row_type(**{column: readers[column](cell) for column, cell in row.items() if cell})
            for row in csv.DictReader(file)
        ]
