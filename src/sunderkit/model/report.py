"""The lines of an answer. A command prints them with their styles, and `str()` without."""

from collections.abc import Iterable
from typing import NamedTuple

from sunderkit.text import printable
from sunderkit.wording import Step


class ReportLine(NamedTuple):
    """One line of an answer, before it is wrapped to fit a terminal."""

    text: str | Step = ""
    style: str = ""  # Any of "bold", "dim" and a colour.
    indent: int = 0
    tail: tuple[tuple[str, str], ...] = ()  # More text on the line, each piece with its own style.

    def __str__(self) -> str:
        tail = "".join(text for text, _ in self.tail)
        return " " * self.indent + printable(f"{self.text}{tail}")


def plain_text(lines: Iterable[ReportLine]) -> str:
    """Join the lines of an answer, without their styles."""
    return "\n".join(map(str, lines))


def indented(texts: Iterable[str | Step], style: str = "") -> list[ReportLine]:
    """Make a line of each text, set in under a heading."""
    return [ReportLine(text, style, indent=2) for text in texts]


def ruling_lines(rulings: Iterable[str]) -> list[ReportLine]:
    """Make a line for each different ruling that an answer followed."""
    return indented((f"Ruling: {ruling}" for ruling in dict.fromkeys(rulings)), "dim")


def set_aside_lines(pieces: Iterable[str]) -> list[ReportLine]:
    """Make the line that quotes the pasted text which changed nothing, if there was any."""
    quoted = [f'"{piece}"' for piece in dict.fromkeys(pieces)]
    return indented([f"Set aside: {', '.join(quoted)}"], "dim") if quoted else []
