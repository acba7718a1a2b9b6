"""A book's sentence or stat line, to the phrase for each object that it gives the figures of."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Any, Generic, TypeVar

from sunderkit.errors import AmbiguousNameError, InvalidInputError, SunderError
from sunderkit.lexicon import number_words
from sunderkit.parsing.everyday.substances import substance_named
from sunderkit.parsing.grammar import Grammar
from sunderkit.parsing.pasted.cleaning import shortened
from sunderkit.parsing.pasted.figures import Statement, check_spelling, figures_in
from sunderkit.parsing.pasted.passages import Passage, Passages
from sunderkit.parsing.pasted.secrecy import Block, secret_word, secret_words
from sunderkit.parsing.pasted.subject import COUNTS, is_creature
from sunderkit.parsing.pasted.traits import traits_in
from sunderkit.parsing.pasted.wording import say
from sunderkit.parsing.phrase import Phrase
from sunderkit.text import capitalized, plain, quote
from sunderkit.vocabulary.names import lowered
from sunderkit.vocabulary.units import distance, read_feet
from sunderkit.vocabulary.word_types import Figure, Several

P = TypeVar("P", bound=Phrase)

_MOST_OFFERED = 12
_MOST_SHOWN = 5
_UNNAMED = "object"
_NUMBERS = {"a": 1} | number_words(1, 10)
_LENGTH = rf"(?:(?:\d+[ -])?\d+(?:[./]\d+)?|(?<!half )(?<!and )\b(?:{'|'.join(_NUMBERS)}))[ -]?"
_LENGTH += r"(?:inch(?:es)?|in\b\.?|f(?:ee|oo)?t\b\.?|[\"'])"
_THICK = re.compile(rf"({_LENGTH})[\s-]thick\b|\bthickness(?:\sof|:)?\s({_LENGTH})")
_UNIT = r"(?:\d+[ -])?(?:inch|in\b\.?|f(?:ee|oo)?t\b\.?)"
_PER = re.compile(
    r"(?:\s\([^()]{1,20}\))?\s?\(?(?:per\s|for\seach\s|for\severy\s|/\s?)"
    rf"({_UNIT}(?:\sof\sthickness|(?=\s?[,;.)]|\sand\b|\s?$))"
    r"|(?:[\w'-]+\s){0,3}?(?:section|panel|segment|square|cube|layer)s?\b"
    r"|[\w'-]+(?:\s(?!and\b|or\b)[a-z]+)?)"
)
_EACH = re.compile(r"\b(?:each|every|an?)\s((?:[\w-]+\s){0,4}?(?:section|panel|segment|square))\b")
_OR = re.compile(r"[^.]{0,30}\bor\s")
_BEARS_ON_HARM = re.compile(r"(?i)\b(?:damage|harm(?:ed|s)?|unaffected|impervious)\b")
_SECTIONS = re.compile(r"(?<![\w-])(\d+)\ssections\b")
_MADE_OF = re.compile(
    r"\b(?:made|built|carved|constructed)\s(?:out\s)?(?:of|from)\s(?:solid\s)?([a-z]+)"
)
_ROW = re.compile(r"(?m)^[| \t]*([^\W\d][^|\t\n]*?)[|\t ]+(\d+)\+?[|\t ]+(\d+)\+?(?= ?[|\t(]|$)")
_FILLER = re.compile(
    "an?|the|and|or|its?|is|are|ha(?:s|ve|ving)|with|of|can|be|also|this|these|each|they|to|that"
    "|checks?|damaged?|object|typical|such|most|if|requires?|attacked|destroy(?:ed|ing)|successful"
    "|pick(?:ed)?|forced?|break|open"
)


def _as_secret(phrase: P) -> P:
    """The phrase with the clause `secret`, unless its name says so already."""
    return phrase if secret_word(phrase.full_name) else replace(phrase, secret=True)


class ObjectReader(Generic[P]):
    """Reads pasted descriptions of objects for one game.

    `style` is the `[pasted]` table of the game's wording, and `check` refuses a bad phrase.
    """

    def __init__(
        self, grammar: Grammar[P], style: Mapping[str, Any], check: Callable[[P], object]
    ) -> None:
        self._grammar, self._style, self._check = grammar, style, check
        self._required = grammar.phrase_type.required_figures
        self._words = {word.key: word for word in reversed(grammar.words)}
        self._figures = [w for w in grammar.words if isinstance(w, Figure) and w.meaning]
        self._traits = {key: w for key, w in self._words.items() if isinstance(w, Several)}

    def one(self, text: str) -> P:
        """The phrase for the one object that the cleaned text gives."""
        text, note = self._with_rows_spelt_out(text)
        passages = self._passages(text)
        whole = self._complete_passages(passages)
        if not whole:
            raise self._missing_figures_error(passages.found[0] if passages.found else Passage([]))
        if whole[1:]:
            raise several((self._phrase(passages, each) for each in whole), len(whole))
        (passage,) = whole
        strays = (
            m
            for other in passages.found
            if other is not passage
            for m in (*other.main, *other.others, *other.strays)
        )
        alone = replace(passage, start=0, end=len(text), strays=[*passage.strays, *strays])
        phrase = self._phrase(passages, alone)
        if secret_words(text, [Block(passage.name, 0, len(text))]):
            phrase = _as_secret(phrase)
        return replace(phrase, remarks=(*note, *phrase.remarks))

    def all(self, text: str) -> tuple[list[P], list[str]]:
        """Each object's phrase, and a sentence for each set of figures that was skipped."""
        if lines := self.one_a_line(text):
            return lines, []
        passages = self._passages(self._with_rows_spelt_out(text)[0])
        whole, phrases, skipped = self._complete_passages(passages), [], []
        kept = set(map(id, whole))
        blocks = [Block(each.name, each.start, each.end) for each in passages.found]
        secrets = secret_words(passages.text, blocks)
        for passage, block in zip(passages.found, blocks, strict=True):
            try:
                if id(passage) not in kept:
                    raise self._missing_figures_error(passage)
                if is_creature(passage.name):
                    raise say.creature.refusal()
                phrase = self._phrase(passages, passage)
                phrases.append(_as_secret(phrase) if block in secrets else phrase)
            except SunderError as error:
                name = capitalized(passage.name or _UNNAMED)
                skipped.append(str(say.skipped(name=name, why=error.cause)))
        return phrases, skipped

    def one_a_line(self, text: str) -> list[P]:
        """The phrases, if the text is a list with a plain one on each line."""
        lines = [line for line in text.split("\n") if line]
        if not lines[1:] or any(re.search(r"[.:\t|]|,$| (?:has|is) ", line) for line in lines):
            return []
        with suppress(SunderError):
            phrases = [self._grammar.read(plain(line, "object")) for line in lines]
            if all(self._check(phrase) for phrase in phrases):
                return phrases
        return []

    def has_figures(self, text: str) -> bool:
        with suppress(SunderError):
            return bool(self._complete_passages(self._passages(self._with_rows_spelt_out(text)[0])))
        return False

    def _with_rows_spelt_out(self, text: str) -> tuple[str, list[str]]:
        """Put the figures' names before the bare numbers in rows copied from the game's table.

        Returns the text, and a remark if any row was read in that way.
        """
        first, second = (self._words[key].form for key in self._required)
        if not self._style.get("has_rows") or figures_in(lowered(text), self._figures, ""):
            return text, []
        spelt, rows = _ROW.subn(
            lambda row: f"\n\n{row[1]}: {first.format(row[2])}, {second.format(row[3])} ", text
        )
        labels = [self._words[key].label for key in self._required]
        return spelt.strip(), [str(say.as_row(figures=labels))] if rows else []

    def _passages(self, text: str) -> Passages:
        """Find all that the text states, and split it into a passage for each set of figures."""
        line = lowered(text)
        check_spelling(line, self._figures)
        statements = figures_in(line, self._figures, self._required[-1])
        rest = list(line)
        for each in statements:
            rest[each.start : each.end] = "\0" * (each.end - each.start)
        statements += traits_in("".join(rest), self._traits)
        for key, pattern in self._style.get("says", {}).items():
            for found in re.finditer(pattern, line):
                said = self._grammar.read(f"it, {found.expand(self._style['means'][key])}")
                statements.append(Statement(key, getattr(said, key), *found.span()))
        return Passages(text, sorted(statements, key=lambda each: each.start), self._required)

    def _complete_passages(self, passages: Passages) -> list[Passage]:
        """The passages that have every required figure.

        Points alone after an "or" are for another size of the object before, and share its figures.
        """
        whole: list[Passage] = []
        for each in passages.found:
            keys = {statement.key for statement in each.main}
            is_next = whole and _OR.fullmatch(
                passages.line, whole[-1].main[-1].end, each.main[0].start
            )
            if keys == {self._required[-1]} and is_next:
                each.main += [m for m in whole[-1].main if m.key not in keys]
                each.name = each.name or whole[-1].name
            if len(each.main) == len(self._required):
                whole.append(each)
        return whole

    def _missing_figures_error(self, passage: Passage) -> InvalidInputError:
        """The error for a passage that lacks a required figure."""
        given = {each.key: each.value for each in passage.main}
        labels = {key: self._words[key].said or self._words[key].label for key in self._required}
        typed = (self._words[key].says(value) for key, value in given.items())
        return say.no_figures.refusal(
            offers=[", ".join([passage.name, *typed])] if passage.name else [],
            missing=[label for key, label in labels.items() if key not in given],
            needed=labels.values(),
        )

    def _phrase(self, passages: Passages, passage: Passage) -> P:
        """The phrase for one passage, with remarks on what was worked out or set aside."""
        text, line = passages.text, passages.line
        values, used, unused = _values_in(passage)
        spans = [passage.name_span, *((m.start, m.end) for m in (*used, *unused, *passage.lent))]
        remarks = list(self._apply_points_per_unit(line, passage, values, spans))
        lead = line[max(passage.start, passage.name_span[0] - 10) : passage.name_span[0]]
        if count := next((each for each in lead.split()[-1:] if each in COUNTS), ""):
            remarks.append(str(say.one_of_several(count=count)))
        made_of = _MADE_OF.search(line, passage.start, passage.end)
        substance = made_of[1] if made_of and substance_named(made_of[1]) else ""
        for key in self._drop_refused(values):
            unused += [each for each in used if each.key == key]
        phrase = self._named_phrase(passage.name, values, substance)
        if made_of and getattr(phrase, phrase.substance_key) and substance:
            spans.append(made_of.span())
        return _with_set_aside(
            replace(phrase, remarks=tuple(remarks)), text, passage, spans, unused
        )

    def _apply_points_per_unit(
        self, line: str, passage: Passage, values: dict[str, Any], spans: list[tuple[int, int]]
    ) -> Iterator[str]:
        """Allow for points that are given per section or per inch, and yield remarks on that.

        It updates `values`, and adds the text that it uses to `spans`.
        """
        key = self._required[-1]
        points = self._words[key].said or self._words[key].label
        statement = next(each for each in passage.main if each.key == key)
        if "sections" in self._words and (
            count := _SECTIONS.search(line, passage.start, passage.end)
        ):
            values["sections"] = int(count[1])
            spans.append(count.span())
        earliest = max(passage.start, statement.start - 120)
        per = _PER.match(line, statement.end) or _EACH.search(line, earliest, statement.start)
        if not per:
            return
        spans.append(per.span())
        unit = " ".join(per[1].split()).removesuffix(" of thickness")
        if not re.fullmatch(_UNIT, unit):
            line_for = say.per_section if "sections" in self._words else say.per_part
            yield from () if "sections" in values else [str(line_for(points=points, unit=unit))]
        elif not (thick := _THICK.search(line, passage.start, passage.end)):
            yield str(say.per_unknown_thickness(points=points, unit=unit))
        else:
            spans.append(thick.span())
            feet, each = (
                _feet(thick[1] or thick[2]),
                read_feet(unit if unit[0].isdigit() else f"1 {unit}"),
            )
            if each == self._style.get("layer_feet"):
                values |= {"thickness": feet, "kind": "wall"}
                return
            listed, values[key] = values[key], math.ceil(values[key] * feet / each)
            figures = {"each": listed, "unit": unit, "points": points, "total": values[key]}
            yield str(say.per_thickness(feet=distance(feet), **figures))

    def _drop_refused(self, values: dict[str, Any]) -> Iterator[str]:
        """Remove from `values` each optional one that the game refuses, and yield its key."""
        while True:
            try:
                self._check(self._grammar.from_arguments(_UNNAMED, values))
                return
            except SunderError as error:
                if error.word not in values or error.word in self._required:
                    raise
                del values[error.word]
                yield error.word

    def _named_phrase(self, name: str, values: dict[str, Any], substance: str) -> P:
        """The phrase for those values, with as much of the name as leaves them unchanged.

        Words are dropped from the front of the name until none of them reads as a clause.
        """
        clauses = str(self._grammar.from_arguments("", values))
        wanted = self._grammar.read(f"{_UNNAMED}, {clauses}")
        tokens = name.split()
        for start in range(len(tokens)):
            for more in dict.fromkeys((f", made of {substance}" if substance else "", "")):
                with suppress(SunderError):
                    phrase = self._grammar.read(f"{' '.join(tokens[start:])}, {clauses}{more}")
                    bare = replace(phrase.with_lead_in_name(), name=_UNNAMED, lead=())
                    no_substance: dict[str, Any] = {bare.substance_key: None}
                    if replace(bare, **no_substance) == wanted:
                        self._check(phrase)
                        return phrase
        return wanted


def _values_in(passage: Passage) -> tuple[dict[str, Any], list[Statement], list[Statement]]:
    """A passage's values by key, the statements that offer one, and those that go unused.

    Lists of traits are joined. Of two different figures for one key, the first counts.
    """
    values: dict[str, Any] = {}
    unused = [m for m in (*passage.others, *passage.strays) if not m.key or m in passage.strays]
    used = [m for m in (*passage.main, *passage.others) if m.key]
    for each in used:
        if isinstance(each.value, tuple):
            values[each.key] = tuple(dict.fromkeys((*values.get(each.key, ()), *each.value)))
        elif values.setdefault(each.key, each.value) != each.value:
            unused.append(each)
    return values, used, unused


def _with_set_aside(
    phrase: P, text: str, passage: Passage, spans: list[tuple[int, int]], unused: list[Statement]
) -> P:
    """The phrase, with the unused statements and the text outside `spans` named as set aside."""
    remarks = list(phrase.remarks)
    named = list(dict.fromkeys(shortened(text[m.start : m.end]) for m in unused))
    dropped = passage.name.split()[: -len(phrase.full_name.split())]
    aside = [*filter(None, [" ".join(dropped)]), *_left_over(text, passage, spans)]
    named += filter(_BEARS_ON_HARM.search, aside)
    remarks += [str(say.unused(said=each)) for each in named]
    if aside := [e for e in aside if e.lower() != phrase.name.lower() and e not in named]:
        more = say.and_more(count=len(aside) - _MOST_SHOWN) if aside[_MOST_SHOWN:] else ""
        remarks.append(
            str(say.set_aside(said=", ".join(map(quote, aside[:_MOST_SHOWN])), more=more))
        )
    return replace(phrase, set_aside=(*aside, *named), remarks=tuple(remarks))


def _feet(length: str) -> Fraction:
    number, _, unit = length.replace("-", " ").partition(" ")
    return read_feet(f"{_NUMBERS[number]} {unit}" if number in _NUMBERS else length)


def several(phrases: Iterable[Phrase], count: int) -> AmbiguousNameError:
    """The error for a text that has several objects, which offers the phrase for each."""
    offered = [*map(str, islice(phrases, _MOST_OFFERED))]
    listed = "\n".join(f"  {each}" for each in offered)
    return AmbiguousNameError(str(say.several(count=count, phrases=listed)), offered)


def _left_over(text: str, passage: Passage, spans: Iterable[tuple[int, int]]) -> list[str]:
    """The pieces of a passage outside `spans`, less those that are only filler words."""
    pieces, at = [], passage.start
    within = sorted(span for span in spans if span[0] < passage.end)
    for start, end in [*within, (passage.end, passage.end)]:
        pieces += re.split(r"(?<=[a-z)]{3}[.!?])\s|\n\n", text[at:start]) if start > at else []
        at = max(at, end)
    found = []
    for piece in pieces:
        tokens = piece.split()
        meant = [at for at, each in enumerate(tokens) if _says_something(each)]
        if meant:
            found.append(shortened(" ".join(tokens[meant[0] : meant[-1] + 1]).strip("()|")))
    return list(dict.fromkeys(found))


def _says_something(token: str) -> bool:
    bare = token.strip(".,;:()|-").lower()
    return any(map(str.isalnum, bare)) and not _FILLER.fullmatch(bare)
