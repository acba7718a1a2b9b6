"""Writing to the terminal. Everything goes out as literal text, never as markup."""

import dataclasses
import json
import os
import sys
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, TextIO

from rich.console import Console
from rich.text import Text

from sunderkit.text import printable

_ASCII = str.maketrans({"→": "->", "×": "x", "±": "+/-", "█": "#", "░": ".", "·": "-"})
_WIDEST = 100  # Longer lines of prose are hard to read.


def console(*, stderr: bool = False) -> Console:
    return _console(sys.stderr if stderr else sys.stdout)


@lru_cache(maxsize=2)
def _console(stream: TextIO) -> Console:
    # Rich would keep bold and dim under NO_COLOR; here it means no styling at all.
    styling: Literal["auto"] | None = None if os.environ.get("NO_COLOR") else "auto"
    return Console(file=stream, color_system=styling, markup=False, highlight=False, emoji=False)


def literal(text: str, style: str = "") -> Text:
    """Text that this terminal can show and will not obey."""
    out = console()
    shown = printable(text).translate(_ASCII) if out.options.ascii_only else printable(text)
    return Text(shown.encode(out.encoding, "replace").decode(out.encoding), style)


def say(*pieces: str | Text, style: str = "", indent: int = 0, hang: int = 2) -> None:
    """One line, wrapped with a hanging indent."""
    out = console()
    text = Text.assemble(*(literal(p) if isinstance(p, str) else p for p in pieces), style=style)
    width = max(20, (min(out.width, _WIDEST) if out.is_terminal else out.width) - indent)
    lines = text.wrap(out, width if text.cell_len <= width else width - hang)
    for number, line in enumerate(lines):
        line.rstrip()
        out.print(" " * (indent + hang * bool(number)), line, sep="", soft_wrap=True)


def say_each(lines: Iterable[str], *, style: str = "", indent: int = 2) -> None:
    for line in lines:
        # Arithmetic that is too long for one line breaks at the gap before its result.
        fits = len(line) + indent <= min(console().width, _WIDEST)
        first, _, result = (line, "", "") if fits else line.partition("    ")
        say(first, style=style, indent=indent)
        if result:
            say(result, style=style, indent=indent + 2)


def say_rulings(rulings: Iterable[str]) -> None:
    say_each((f"Ruling: {ruling}" for ruling in dict.fromkeys(rulings)), style="dim")


def bar(fraction: float, width: int, style: str = "") -> Text:
    """Only nothing is drawn empty, and only the whole is drawn full."""
    filled = round(fraction * width)
    filled = min(max(filled, fraction > 0), width - (fraction < 1))
    return literal("█" * filled, style) + literal("░" * (width - filled), "dim")


def table(headers: Sequence[str], rows: Iterable[Sequence[str]], right: Sequence[str] = ()) -> None:
    from rich.table import Table  # Most commands print none.

    grid = Table(box=None, pad_edge=False, header_style="bold")
    for header in headers:
        numeric = header in right
        grid.add_column(
            header, justify="right" if numeric else "left", no_wrap=numeric, overflow="fold"
        )
    for row in rows:
        grid.add_row(*map(literal, row))
    out = console()
    for line in out.render_lines(grid, pad=False):
        text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
        text.rstrip()
        out.print(text, soft_wrap=True)


def print_json(view: object) -> None:
    print(json.dumps(view, default=dataclasses.asdict, indent=2, allow_nan=False))


def print_refusal(message: str) -> None:
    text = Text.assemble(("Error: ", "bold red"), literal(message))
    out = console(stderr=True)
    # Wrapped only for a reader, since a script may look for the words in it.
    out.print(text, soft_wrap=not out.is_terminal)
