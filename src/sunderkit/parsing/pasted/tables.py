"""Tables with bars, tabs or commas, rewritten with each row as a labelled paragraph."""

import re
from collections.abc import Iterator
from itertools import groupby

from sunderkit.parsing.pasted.cleaning import without_emphasis

_RULE_CELL = re.compile(r":?-+:?")
_FIGURE_HEADING = re.compile(r"(?i)\b(?:ac|armou?r|hp|hit points|hardness|soak|si|durability)\b")
# A column with one of these headings has whole sentences or clauses, which need no label.
_FREE_HEADING = re.compile(r"(?i)notes?|special|other|description|details|traits|comments?|effect")
_DC_HEADING = re.compile(
    r"(?i)(break|burst|force(?: open)?|(?:pick |open )?lock|pick|lift|climb"
    r"|disable device|thievery)(?: \([a-z' ]+\))?"
)
_COMMA_HEADINGS = re.compile(r"[A-Za-z ]{1,20}(?:,[A-Za-z][A-Za-z ]{0,20}){2,12}")
_EMPTY_CELL = re.compile(r"(?i)[-\W]*|n/?a|none")


def with_tables_spelt_out(text: str) -> str:
    """The text with each row of a table as a paragraph such as "**Door:** AC 15; HP 18"."""
    lines: list[str] = []
    for is_table, run in groupby(
        _with_bars_for_commas(text.split("\n")), key=lambda line: "|" in line or "\t" in line
    ):
        rows = list(run)
        lines += (_paragraphs(rows) or rows) if is_table else rows
    return "\n".join(lines)


def _with_bars_for_commas(lines: list[str]) -> Iterator[str]:
    """The lines, with bars between the cells of any table that a spreadsheet saved with commas."""
    commas = 0
    for line in lines:
        if line.count(",") != commas:
            is_heading = _COMMA_HEADINGS.fullmatch(line) and len(_FIGURE_HEADING.findall(line)) > 1
            commas = line.count(",") if is_heading else 0
        yield line.replace(",", "|") if commas else line


def _paragraphs(lines: list[str]) -> list[str]:
    """A paragraph for each row, or none if the lines are no table of figures."""
    rows = [cells for cells in map(_cells, lines) if not all(map(_RULE_CELL.fullmatch, cells))]
    if len(rows) < 2:
        return []
    if all(len(row) == 2 for row in rows) and sum(_names_figure(row[0]) for row in rows) > 1:
        return [" ".join(row) for row in rows if re.search(r"\d", row[1]) or row is not rows[0]]
    headings, *body = rows
    if re.fullmatch(r"(?i)\d?d\d+|roll|#", headings[0]) and len(headings) == 2:
        return [f"- {row[-1]}" for row in body]  # A table to roll on.
    if not any(map(_names_figure, headings)) or re.search(r"\d", " ".join(headings)):
        return []
    return [line for row in body for line in ("", _paragraph(headings, row), "")]


def _cells(line: str) -> list[str]:
    return [without_emphasis(cell) for cell in re.split(r"[|\t]", line.strip().strip("|"))]


def _names_figure(heading: str) -> bool:
    return _FIGURE_HEADING.search(heading) is not None


def _paragraph(headings: list[str], row: list[str]) -> str:
    cells = list(zip(headings, row, strict=False))
    name = next((pair for pair in cells if re.match(r"[^\W\d]{2}", pair[1])), None)
    if name and _names_figure(name[0]):
        name = None
    clauses = (_clause(*pair) for pair in cells if pair is not name)
    figures = "; ".join(filter(None, clauses))
    return f"**{name[1]}:** {figures}" if name else figures


def _clause(heading: str, cell: str) -> str:
    """One cell with its heading, as a stat line would have it."""
    if _EMPTY_CELL.fullmatch(cell):
        return ""
    if _FREE_HEADING.fullmatch(heading):
        return cell
    both = re.fullmatch(r"(.+?) ?[/(](.+?)\)?", heading)  # As in "HP (BT)" and "AC/HP".
    if both and (pair := re.fullmatch(r"(\d+) ?[/(] ?(\d+)\)?", cell)):
        return f"{both[1]} {pair[1]}; {both[2]} {pair[2]}"
    if (check := _DC_HEADING.fullmatch(heading)) and cell[0].isdigit():
        return f"{check[1]} DC {cell}"
    if "DC " in heading and cell.isdigit():  # As in "Strength DC to break".
        return heading.replace("DC ", f"DC {cell} ", 1)
    return f"{heading} {cell.removeprefix('DC ') if heading.endswith('DC') else cell}"
