"""Writing to the terminal. Everything goes out as literal text, never as markup."""

import dataclasses
import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Literal, TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from sunderkit.text import printable
from sunderkit.wording import Step

_ASCII = str.maketrans({"→": "->", "×": "x", "±": "+/-", "█": "#", "░": ".", "·": "-"})
_WIDEST = 100  # Longer lines of prose are hard to read.
_GAP = "  "  # Between columns.
_NARROWEST = 2  # A column must have room for one wide character.


def console(*, stderr: bool = False) -> Console:
    return _console(sys.stderr if stderr else sys.stdout)


@lru_cache(maxsize=2)
def _console(stream: TextIO) -> Console:
    # Rich would keep bold and dim under NO_COLOR; here it means no styling at all.
    styling: Literal["auto"] | None = None if os.environ.get("NO_COLOR") else "auto"
    return Console(file=stream, color_system=styling, markup=False, highlight=False, emoji=False)


def literal(text: str, style: str = "") -> Text:
    """Text that this terminal can show and will not obey."""
    return Text(_showable(text), style)


def _showable(text: str) -> str:
    encoding = console().encoding
    shown = printable(text) if encoding.startswith("utf") else printable(text).translate(_ASCII)
    return shown.encode(encoding, "replace").decode(encoding)


def say(*pieces: str | Text, style: str = "", indent: int = 0, hang: int = 2) -> None:
    """One line, wrapped with a hanging indent."""
    _print(_wrapped(pieces, style, indent, hang))


def _wrapped(pieces: Iterable[str | Text], style: str, indent: int, hang: int = 2) -> list[Text]:
    out = console()
    text = Text.assemble(*(literal(p) if isinstance(p, str) else p for p in pieces), style=style)
    width = max(20, (min(out.width, _WIDEST) if out.is_terminal else out.width) - indent)
    lines = text.wrap(out, width if text.cell_len <= width else width - hang)
    for line in lines:
        line.rstrip()
    return [
        Text.assemble(" " * (indent + hang if number else indent), line)
        for number, line in enumerate(lines)
    ]


def _print(lines: Sequence[Text]) -> None:
    """In one call, since each has a cost of its own."""
    if lines:
        console().print(Text("\n").join(lines), soft_wrap=True)


def say_each(lines: Iterable[str | Step], *, style: str = "", indent: int = 2) -> None:
    width, wrapped = min(console().width, _WIDEST), []
    for line in lines:
        # Arithmetic that is too long for one line breaks at the gap before its result.
        first, result = str(line), ""
        if isinstance(line, Step) and len(first) + indent > width:
            first, result = line.text, line.result
        wrapped += _wrapped([first], style, indent)
        if result:
            wrapped += _wrapped([result], style, indent + 2)
    _print(wrapped)


def say_rulings(rulings: Iterable[str]) -> None:
    say_each((f"Ruling: {ruling}" for ruling in dict.fromkeys(rulings)), style="dim")


def bar(fraction: float, width: int, style: str = "") -> Text:
    """Only nothing is drawn empty, and only the whole is drawn full."""
    filled = round(fraction * width)
    filled = min(max(filled, fraction > 0), width - (fraction < 1))
    return literal("█" * filled, style) + literal("░" * (width - filled), "dim")


def table(headers: Sequence[str], rows: Iterable[Sequence[str]], right: Sequence[str] = ()) -> None:
    """Columns that fit the terminal. Those named in `right` hold numbers, and are never wrapped.

    Rich's table renders every cell several times over, which takes seconds for a long list.
    """
    out = console()
    grid = [[_showable(cell) for cell in row] for row in (headers, *rows)]
    numeric = [header in right for header in headers]
    widths = [max(map(cell_len, column)) for column in zip(*grid, strict=True)]
    for _ in range(sum(widths) + len(_GAP) * (len(widths) - 1) - out.width):
        widest = max(range(len(widths)), key=lambda at: (not numeric[at], widths[at]))
        if widths[widest] > _NARROWEST:
            widths[widest] -= 1

    def lines_of(row: list[str]) -> Iterator[str]:
        for cells in zip_longest(*map(_folded, row, widths), fillvalue=""):
            yield _GAP.join(map(_padded, cells, widths, numeric)).rstrip()

    _print([Text(line, "bold") for line in lines_of(grid[0])])
    out.file.writelines(f"{line}\n" for row in grid[1:] for line in lines_of(row))


def _folded(cell: str, width: int) -> list[str]:
    if cell_len(cell) <= width:
        return [cell]
    return [line.plain.rstrip() for line in Text(cell).wrap(console(), width)]


def _padded(cell: str, width: int, to_right: bool) -> str:
    padding = " " * (width - cell_len(cell))
    return padding + cell if to_right else cell + padding


def print_json(view: object) -> None:
    print(json.dumps(view, default=dataclasses.asdict, indent=2, allow_nan=False))


def print_refusal(message: str) -> None:
    text = Text.assemble(("Error: ", "bold red"), literal(message))
    out = console(stderr=True)
    # Wrapped only for a reader, since a script may look for the words in it.
    out.print(text, soft_wrap=not out.is_terminal)
