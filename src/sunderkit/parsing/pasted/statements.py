"""Finding all that a document states, block by block, before asking whose each statement is."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from sunderkit.errors import SunderError
from sunderkit.parsing.grammar import Grammar
from sunderkit.parsing.pasted.blocks import Document, Extent
from sunderkit.parsing.pasted.checks import DC, checks_in
from sunderkit.parsing.pasted.figures import Statement, blanked, figures_in, points_as_damage
from sunderkit.parsing.pasted.ruled_out import ways_ruled_out
from sunderkit.parsing.pasted.spelling import check_figure_names
from sunderkit.parsing.pasted.traits import TraitFinder
from sunderkit.vocabulary.word_types import Figure, Several


class Fault(NamedTuple):
    """A sentence that could not be read, and why."""

    extent: Extent
    refusal: SunderError


class StatementFinder:
    """Finds the figures, DCs and traits of one game's objects.

    `style` is the `[pasted]` table of the game's wording.
    """

    def __init__(self, grammar: Grammar[Any], style: Mapping[str, Any]) -> None:
        self._grammar, self._style = grammar, style
        self._points = grammar.phrase_type.required_figures[-1]
        self._figures = [w for w in grammar.words if isinstance(w, Figure) and w.meaning]
        self._keys = {figure.key for figure in self._figures}
        self._traits = TraitFinder(
            {w.key: w for w in reversed(grammar.words) if isinstance(w, Several)},
            getattr(grammar.phrase_type, "types_apart", ()),
        )

    def find(self, document: Document) -> tuple[list[Statement], list[Fault]]:
        """Every statement in order, and each sentence at fault, which costs only itself."""
        line = document.line
        statements: list[Statement] = []
        faults = []
        for block in document.blocks:
            found: list[Statement] = []
            as_damage: list[Statement] = []
            for sentence in document.sentences(block):
                try:
                    found += self._in_sentence(line, sentence)
                except SunderError as refusal:
                    faults.append(Fault(sentence, refusal))
                else:
                    totals = points_as_damage(line[slice(*sentence)], self._points)
                    as_damage += (_moved(each, sentence.start) for each in totals)
            if all(each.key != self._points for each in found):
                found = sorted(found + as_damage, key=lambda each: each.start)
            statements += found
        return statements, faults

    def _in_sentence(self, line: str, sentence: Extent) -> list[Statement]:
        text = line[sentence.start : sentence.end]
        without_dcs = DC.sub(lambda found: "\0" * len(found[0]), text)
        figures = figures_in(without_dcs, self._figures, self._points)
        check_figure_names(text, self._figures, {each.key for each in figures})
        placed = [_moved(each, sentence.start) for each in figures]
        checks = list(checks_in(line, sentence, placed, self._keys))
        rest = blanked(text, [*figures, *(_moved(each, -sentence.start) for each in checks)])
        others = (*self._traits.find(rest), *self._games_own(text), *ways_ruled_out(text))
        found = [*placed, *checks, *(_moved(each, sentence.start) for each in others)]
        return sorted(found, key=lambda each: each.start)

    def _games_own(self, text: str) -> Iterator[Statement]:
        """The statements that only this game has, such as a ward."""
        for key, pattern in self._style.get("says", {}).items():
            for found in re.finditer(pattern, text):
                said = self._grammar.read(f"it, {found.expand(self._style['means'][key])}")
                yield Statement(key, getattr(said, key), *found.span())


def _moved(statement: Statement, by: int) -> Statement:
    acts_on = None if statement.acts_on is None else statement.acts_on + by
    return statement._replace(start=statement.start + by, end=statement.end + by, acts_on=acts_on)
