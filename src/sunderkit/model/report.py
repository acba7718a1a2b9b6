"""The lines of an answer. A command prints them with their styles, and `str()` without.

A report holds the lines of both the short answer and the full one, which `--explain` asks for.
Each line says which of the two it belongs to.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from sunderkit.text import printable
from sunderkit.wording import Step

# Sentences, each with what the short answer says in its place. An empty form leaves it out.
BriefForms = tuple[tuple[str, str], ...]


class Importance(Enum):
    """How much a line matters, which decides the answers that it appears in."""

    ESSENTIAL = auto()  # In both answers.
    DETAIL = auto()  # Only in the full answer.
    SUMMARY = auto()  # Only in the short answer, where it stands for some details.


class ReportLine(NamedTuple):
    """One line of an answer, before it is wrapped to fit a terminal."""

    text: str | Step = ""
    style: str = ""  # Any of "bold", "dim" and a colour.
    indent: int = 0
    tail: tuple[tuple[str, str], ...] = ()  # More text on the line, each piece with its own style.
    importance: Importance = Importance.ESSENTIAL

    def __str__(self) -> str:
        tail = "".join(text for text, _ in self.tail)
        return " " * self.indent + printable(f"{self.text}{tail}")


def shown(lines: Iterable[ReportLine], *, explain: bool = False) -> list[ReportLine]:
    """Pick the lines of the short answer, or with `explain` those of the full one."""
    left_out = Importance.SUMMARY if explain else Importance.DETAIL
    return [line for line in lines if line.importance is not left_out]


def texts_shown(lines: Iterable[ReportLine], *, explain: bool = False) -> list[str | Step]:
    """Do as `shown` does, but give only the texts, for a page or JSON to lay out."""
    return [line.text for line in shown(lines, explain=explain)]


def plain_text(lines: Iterable[ReportLine], *, explain: bool = False) -> str:
    """Join the lines of the short or the full answer, without their styles."""
    return "\n".join(map(str, shown(lines, explain=explain)))


def as_details(lines: Iterable[ReportLine]) -> list[ReportLine]:
    """Keep some lines for the full answer alone."""
    return [line._replace(importance=Importance.DETAIL) for line in shown(lines, explain=True)]


def abridged(full: Iterable[ReportLine], short: Iterable[ReportLine]) -> list[ReportLine]:
    """Give some lines for the full answer, and others that stand for them in the short one."""
    summary = (line._replace(importance=Importance.SUMMARY) for line in shown(short))
    return [*as_details(full), *summary]


def indented(
    texts: Iterable[str | Step], style: str = "", brief_forms: BriefForms = (), label: str = ""
) -> list[ReportLine]:
    """Make a line of each text, set in under a heading, with its brief form if it has one."""
    briefly: dict[str | Step, str] = dict(brief_forms)
    lines = []
    for text in texts:
        line = ReportLine(f"{label}{text}" if label else text, style, indent=2)
        if text not in briefly:
            lines.append(line)
        elif brief := briefly[text]:
            lines += abridged([line], [line._replace(text=f"{label}{brief}")])
        else:
            lines += as_details([line])
    return lines


def ruling_lines(rulings: Iterable[str], brief_forms: BriefForms = ()) -> list[ReportLine]:
    """Make a line for each different ruling that an answer followed."""
    return indented(dict.fromkeys(rulings), "dim", brief_forms, label="Ruling: ")


def set_aside_lines(pieces: Iterable[str]) -> list[ReportLine]:
    """Make the line that quotes the pasted text which changed nothing, if there was any."""
    quoted = [f'"{piece}"' for piece in dict.fromkeys(pieces)]
    return indented([f"Set aside: {', '.join(quoted)}"], "dim") if quoted else []
