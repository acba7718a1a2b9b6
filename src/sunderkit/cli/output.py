"""Writing to the terminal. Everything goes out as literal text, never as markup.

Rich would take a fifth of a command's time to import, so only the progress bar uses it.
"""

import dataclasses
import json
import os
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple, TextIO

import click

from sunderkit.model.report import ReportLine, shown
from sunderkit.odds.bars import filled_cells
from sunderkit.text import printable
from sunderkit.wording import Step

_ASCII = str.maketrans({"→": "->", "×": "x", "±": "+/-", "█": "#", "░": ".", "┃": "|", "·": "-"})
_WIDEST = 100  # Longer lines of prose are hard to read.
_GAP = "  "  # Between columns.
_NARROWEST = 2  # A column must have room for one wide character.


class StyledText(NamedTuple):
    """Part of a line, with its style. Make one with `literal`, which makes the text safe."""

    text: str
    style: str  # Any of "bold", "dim" and a colour.


def is_terminal(stream: TextIO) -> bool:
    return bool(os.environ.get("FORCE_COLOR")) or stream.isatty()


def shows_unicode() -> bool:
    return _encoding().startswith("utf")


def _encoding() -> str:
    return (getattr(sys.stdout, "encoding", None) or "utf-8").lower()


def _columns() -> int:
    return shutil.get_terminal_size().columns


def literal(text: str, style: str = "") -> StyledText:
    """Make text safe to print: no control codes, and only what the terminal can encode."""
    return StyledText(_showable(text), style)


def _showable(text: str) -> str:
    safe = printable(text) if shows_unicode() else printable(text).translate(_ASCII)
    return safe.encode(_encoding(), "replace").decode(_encoding())


def _styled(text: str, style: str) -> str:
    names = style.split()
    colour = next((name for name in reversed(names) if name not in ("bold", "dim")), None)
    bold, dim = "bold" in names or None, "dim" in names or None
    return click.style(text, fg=colour, bold=bold, dim=dim) if text and names else text


def say(*pieces: str | StyledText, style: str = "", indent: int = 0, hang: int = 2) -> None:
    """Print one line. If it wraps, the later lines are indented by `hang` more."""
    _print(_wrapped(pieces, style, indent, hang))


def _wrapped(
    given: Iterable[str | StyledText], style: str, indent: int, hang: int = 2
) -> list[str]:
    pieces = [literal(each) if isinstance(each, str) else each for each in given]
    text = "".join(piece.text for piece in pieces)
    width = max(20, (min(_columns(), _WIDEST) if is_terminal(sys.stdout) else _columns()) - indent)
    lines: list[str] = []
    at = 0
    for line in _folded(text, width if _width_of(text) <= width else width - hang):
        at = text.index(line, at)
        start, styled = 0, ""
        for piece in pieces:
            part = piece.text[max(0, at - start) : max(0, at + len(line) - start)]
            styled += _styled(part, f"{style} {piece.style}")
            start += len(piece.text)
        lines.append(" " * (indent + hang if lines else indent) + styled)
        at += len(line)
    return lines


def _folded(text: str, width: int) -> list[str]:
    """Wrap text to a width. Each line is a substring, so that styles can be put back on it."""
    if "\n" in text:
        return [line for part in text.split("\n") for line in _folded(part, width)]
    if (cells := _width_of(text)) <= width:
        return [text.rstrip()]
    # textwrap counts characters, and some are two cells wide.
    letters = max(1, min(width, width * len(text) // cells))
    lines = textwrap.wrap(
        text, letters, expand_tabs=False, replace_whitespace=False, break_on_hyphens=False
    )
    return lines or [""]


def _width_of(text: str) -> int:
    """Count the terminal cells that text takes up."""
    if text.isascii():
        return len(text)
    visible = (each for each in text if not unicodedata.combining(each))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in visible)


def _print(lines: Sequence[str], *, err: bool = False) -> None:
    """Print lines in one write, which is quicker. NO_COLOR turns off bold and dim too."""
    is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    styled = is_terminal(sys.stderr if err else sys.stdout) and not is_plain
    if lines:
        click.echo("\n".join(lines), err=err, color=styled)


def say_each(lines: Iterable[str | Step], *, style: str = "", indent: int = 2) -> None:
    """Print each line, wrapped to fit the terminal."""
    width, wrapped = min(_columns(), _WIDEST), []
    for line in lines:
        # Arithmetic that is too long for one line breaks at the gap before its result.
        first, result = str(line), ""
        if isinstance(line, Step) and len(first) + indent > width:
            first, result = line.text, line.result
        wrapped += _wrapped([first], style, indent)
        if result:
            wrapped += _wrapped([result], style, indent + 2)
    _print(wrapped)


def say_report(lines: Iterable[ReportLine], *, explain: bool) -> None:
    """Print the short answer, or with `explain` the full one, wrapped to fit the terminal."""
    for line in shown(lines, explain=explain):
        if line.tail:
            tail = (literal(text, style) for text, style in line.tail)
            say(literal(str(line.text), line.style), *tail, indent=line.indent)
        else:
            say_each([line.text], style=line.style, indent=line.indent)


def bar(
    fraction: float, width: int, style: str = "", mark: float = 0
) -> tuple[StyledText, StyledText]:
    """Draw a bar as its filled and empty parts. `mark` puts a tick at that fraction of it."""
    filled = filled_cells(fraction, width)
    cells = ["█"] * filled + ["░"] * (width - filled)
    if mark:
        cells[min(max(round(mark * width), 1), width - 2)] = "┃"
    return literal("".join(cells[:filled]), style), literal("".join(cells[filled:]), "dim")


def table(headers: Sequence[str], rows: Iterable[Sequence[str]], right: Sequence[str] = ()) -> None:
    """Print a table that fits the terminal. The columns named in `right` hold numbers.

    Those are aligned to the right, and are not narrowed.
    """
    grid = [[_showable(cell) for cell in row] for row in (headers, *rows)]
    numeric = [header in right for header in headers]
    widths = [max(map(_width_of, column)) for column in zip(*grid, strict=True)]
    for _ in range(sum(widths) + len(_GAP) * (len(widths) - 1) - _columns()):
        widest = max(range(len(widths)), key=lambda at: (not numeric[at], widths[at]))
        if widths[widest] > _NARROWEST:
            widths[widest] -= 1

    def lines_of(row: list[str]) -> Iterator[str]:
        for cells in zip_longest(*map(_folded, row, widths), fillvalue=""):
            yield _GAP.join(map(_padded, cells, widths, numeric)).rstrip()

    heading = [_styled(line, "bold") for line in lines_of(grid[0])]
    _print([*heading, *(line for row in grid[1:] for line in lines_of(row))])


def _padded(cell: str, width: int, to_right: bool) -> str:
    padding = " " * (width - _width_of(cell))
    return padding + cell if to_right else cell + padding


def print_json(view: object) -> None:
    print(json.dumps(view, default=dataclasses.asdict, indent=2, allow_nan=False))


def print_refusal(message: str) -> None:
    lines = f"Error: {_showable(message)}".split("\n")
    # A refusal is wrapped only on a terminal, since a script may search it for a phrase.
    if is_terminal(sys.stderr):
        lines = _folded("\n".join(lines), _columns())
    _print([_styled("Error:", "bold red") + lines[0].removeprefix("Error:"), *lines[1:]], err=True)
