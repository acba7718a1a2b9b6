"""A book's sentence or stat line, to the phrase for each object that it gives the figures of."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from sunderkit.errors import AmbiguousNameError, InvalidInputError, SunderError
from sunderkit.lexicon import number_words
from sunderkit.model.target import Target
from sunderkit.parsing.everyday.substances import substance_named
from sunderkit.parsing.found import UNNAMED_CREATURE, Source
from sunderkit.parsing.grammar import Grammar
from sunderkit.parsing.pasted.blocks import Document, read_document
from sunderkit.parsing.pasted.cleaning import shortened, without_markup
from sunderkit.parsing.pasted.creatures import Nature, attack_lines, nature_of
from sunderkit.parsing.pasted.doubts import Audit, doubt_at
from sunderkit.parsing.pasted.english import COUNTS
from sunderkit.parsing.pasted.figures import Statement
from sunderkit.parsing.pasted.owners import Owners
from sunderkit.parsing.pasted.passages import Passage, passages_of
from sunderkit.parsing.pasted.secrecy import Stretch, secret_word, secret_words
from sunderkit.parsing.pasted.statements import Fault, StatementFinder
from sunderkit.parsing.pasted.traits import joined_traits
from sunderkit.parsing.pasted.unread import may_be_trait
from sunderkit.parsing.pasted.wording import say
from sunderkit.parsing.phrase import Phrase
from sunderkit.parsing.working import CUSTOM
from sunderkit.text import capitalized, plain, quote
from sunderkit.vocabulary.names import words
from sunderkit.vocabulary.units import distance, read_feet

P = TypeVar("P", bound=Phrase)

_MOST_OFFERED = 12
_MOST_SHOWN = 5
_UNNAMED = "object"
_CHECKS_WITHOUT_DC = ("successes", "cannot_be_picked", "cannot_be_forced")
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
_EACH = re.compile(
    r"\b(?:each|every|an?(?=\s[\w-]*(?:\d|-foot)|\ssection))"
    r"\s((?:[\w-]+\s){0,4}?(?:section|panel|segment|square))\b"
)
_BEARS_ON_HARM = re.compile(r"(?i)\b(?:damage|harm(?:ed|s)?|unaffected|impervious)\b")
_HOW_MANY = re.compile(rf"(?<![\w.,-])({'|'.join(COUNTS)}|both|[2-9]|[12]\d) $")
_SECTIONS = re.compile(r"(?<![\w-])(\d+)\ssections\b")
_MADE_OF = re.compile(
    r"\b(?:made|built|carved|constructed)\s(?:out\s)?(?:of|from)\s(?:solid\s|[a-z]+ed\s)?([a-z]+)"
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


class SourcedPhrase(NamedTuple, Generic[P]):
    """An object's phrase, and the words that gave its name and figures or raise a doubt."""

    phrase: P
    sources: tuple[Source, ...] = ()


@dataclass
class Room(Generic[P]):
    """What a long text has in it. `FoundObjects` describes each field."""

    text: str
    found: list[SourcedPhrase[P]] = field(default_factory=list)
    doubtful: list[SourcedPhrase[P]] = field(default_factory=list)
    creatures: list[tuple[str, list[str]]] = field(default_factory=list)  # With any attack lines.
    unused: list[Source] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


class _Parsed(NamedTuple):
    """A text, divided into passages."""

    document: Document
    statements: list[Statement]
    owners: Owners
    passages: list[Passage]
    faults: list[Fault]
    remarks: tuple[str, ...] = ()


class ObjectReader(Generic[P]):
    """Reads pasted descriptions of objects for one game.

    `style` is the `[pasted]` table of the game's wording, and `check` refuses a bad phrase.
    For a good one, it returns the phrase and its target.
    """

    def __init__(
        self,
        grammar: Grammar[P],
        style: Mapping[str, Any],
        check: Callable[[P], tuple[Phrase, Target]],
    ) -> None:
        self._grammar, self._style, self._check = grammar, style, check
        self._required = grammar.phrase_type.required_figures
        self._words = {word.key: word for word in reversed(grammar.words)}
        self._finder = StatementFinder(grammar, style)

    def one(self, text: str) -> P:
        """The phrase for the one object that a normalised text gives."""
        parsed = self._parse(text)
        whole = [each for each in parsed.passages if self._is_whole(each)]
        objects = [each for each in whole if self._nature(parsed, each) != "creature"]
        whole = objects or whole  # A creature's figures are taken only if they are all there is.
        if whole[1:]:
            raise several((self._phrase(parsed, each).phrase for each in whole), len(whole))
        for fault in parsed.faults:
            raise fault.refusal
        if not whole:
            raise self._missing_figures_error(next(iter(parsed.passages), None))
        (passage,) = whole
        own = {*passage.main, *passage.others}
        strays = [each for each in parsed.statements if each not in own]
        text = parsed.document.text
        alone = replace(passage, start=0, end=len(text), strays=strays, lent=[])
        phrase, sources = self._phrase(parsed, alone)
        if secret_words(text, [Stretch(passage.name, 0, len(text))]):
            phrase = _as_secret(phrase)
        is_alone = self._is_alone(parsed, passage, sources)
        return replace(phrase, remarks=(*parsed.remarks, *phrase.remarks), is_alone=is_alone)

    def _is_alone(self, parsed: _Parsed, passage: Passage, sources: Sequence[Source]) -> bool:
        """Whether the text is one line about a sure object, all of whose statements were used."""
        used = {each.start for each in sources}
        is_one_line = "\n" not in parsed.document.text
        is_all_used = all(each.start in used for each in parsed.statements)
        is_object = is_one_line and is_all_used and self._nature(parsed, passage) == "object"
        has_doubt = any(each.doubt for each in sources)
        return is_object and not has_doubt and not self._audit(parsed).doubts(passage.topic)

    def _audit(self, parsed: _Parsed) -> Audit:
        natures = {each.topic: self._nature(parsed, each) for each in parsed.passages}
        objects = [
            each
            for each in parsed.passages
            if self._is_whole(each) and natures[each.topic] != "creature"
        ]
        return Audit(
            parsed.document, parsed.statements, parsed.owners, objects, natures, self._words
        )

    def all(self, text: str) -> Room[P]:
        """The objects and creatures of a normalised text, and what could not be used."""
        if lines := self.one_a_line(without_markup(text)):
            return Room(without_markup(text), [*map(SourcedPhrase, lines)])
        parsed = self._parse(text)
        room: Room[P] = Room(parsed.document.text)
        stretches = [Stretch(each.name, each.start, each.end) for each in parsed.passages]
        secrets = secret_words(room.text, stretches)
        audit = self._audit(parsed)
        for passage, stretch in zip(parsed.passages, stretches, strict=True):
            try:
                self._add_to_room(room, parsed, passage, audit, is_secret=stretch in secrets)
            except SunderError as error:
                name = capitalized(passage.name or _UNNAMED)
                room.skipped.append(str(say.skipped(name=name, why=error.cause)))
        for extent, refusal in parsed.faults:
            said = quote(shortened(room.text[slice(*extent)]))
            room.skipped.append(str(say.skipped(name=said, why=refusal.cause)))
        sources = (each for _, own in (*room.found, *room.doubtful) for each in own)
        used = {each.start for each in sources if not each.doubt}
        room.unused += [
            Source("DC", room.text[each.start : each.end], each.start, each.end)
            for each in parsed.statements
            if each.is_check and each.key not in _CHECKS_WITHOUT_DC and each.start not in used
        ]
        return room

    def _add_to_room(
        self, room: Room[P], parsed: _Parsed, passage: Passage, audit: Audit, *, is_secret: bool
    ) -> None:
        """Add a passage's object or creature. One that lacks a figure is refused."""
        if audit.natures[passage.topic] == "creature":
            lines = attack_lines(passage.topic, parsed.document, passage.end)
            room.creatures.append((capitalized(passage.name), list(lines)))
            room.unused += _words_of_creature(room.text, passage)
            raise say.creature.refusal()
        if not self._is_whole(passage):
            raise self._missing_figures_error(passage)
        for extent, refusal in parsed.faults:
            if extent in passage.topic.extents:  # A figure of its own may have been lost there.
                raise refusal
        phrase, sources = self._phrase(parsed, passage)
        sources += audit.doubts(passage.topic)
        sourced = SourcedPhrase(_as_secret(phrase) if is_secret else phrase, sources)
        (room.doubtful if any(each.doubt for each in sources) else room.found).append(sourced)

    def _nature(self, parsed: _Parsed, passage: Passage) -> Nature:
        return nature_of(
            passage.topic, parsed.document.line, needs_armor_class="ac" in self._required
        )

    def _is_whole(self, passage: Passage) -> bool:
        return len(passage.main) == len(self._required)

    def one_a_line(self, text: str) -> list[P]:
        """The phrases, if the text is a list with a plain one on each line."""
        lines = [line for line in text.split("\n") if line]
        if not lines[1:] or any(re.search(r"[.:\t|]|,$| (?:has|is) ", line) for line in lines):
            return []
        phrases = []
        with suppress(SunderError):
            for line in lines:
                phrases.append(self._grammar.read(plain(line, "object")))
                self._check(phrases[-1])
            return phrases
        return []

    def has_figures(self, text: str) -> bool:
        """Whether the text gives all the figures of any object."""
        parsed = self._parse(text)
        return not parsed.faults and any(map(self._is_whole, parsed.passages))

    def _parse(self, text: str) -> _Parsed:
        """Find the text's blocks, then all that it states, and then whose each statement is."""
        document = read_document(text)
        remarks: tuple[str, ...] = ()
        statements, faults = self._finder.find(document)
        if self._style.get("has_rows") and not statements and _ROW.search(document.text):
            document = read_document(self._with_rows_spelt_out(document.text))
            statements, faults = self._finder.find(document)
            remarks = (str(say.as_row(figures=[self._words[key].label for key in self._required])),)
        owners = Owners(document, statements, self._required)
        passages = passages_of(document, owners.topics, statements, self._required)
        return _Parsed(document, statements, owners, passages, faults, remarks)

    def _with_rows_spelt_out(self, text: str) -> str:
        """Put the figures' names before the bare numbers in rows copied from the game's table."""
        first, second = (self._words[key].form for key in self._required)
        return _ROW.sub(
            lambda row: f"\n\n**{row[1]}:** {first.format(row[2])}, {second.format(row[3])} ", text
        )

    def _missing_figures_error(self, passage: Passage | None) -> InvalidInputError:
        """The error for a passage that lacks a required figure."""
        given = {each.key: each.value for each in passage.main} if passage else {}
        labels = {key: self._words[key].said or self._words[key].label for key in self._required}
        typed = (self._words[key].says(value) for key, value in given.items())
        return say.no_figures.refusal(
            offers=[", ".join([passage.name, *typed])] if passage and passage.name else [],
            missing=[label for key, label in labels.items() if key not in given],
            needed=labels.values(),
        )

    def _phrase(self, parsed: _Parsed, passage: Passage) -> SourcedPhrase[P]:
        """The phrase for one passage, with remarks on what was worked out or set aside."""
        text, line, topic = parsed.document.text, parsed.document.line, passage.topic
        values, used, unused = _values_in(passage)
        spans = [topic.name_extent, *((m.start, m.end) for m in (*used, *unused, *passage.lent))]
        remarks = list(self._apply_points_per_unit(line, passage, values, spans))
        name_at = topic.name_extent.start
        if topic.is_one_of_many and (many := _HOW_MANY.search(line, max(0, name_at - 10), name_at)):
            remarks.append(str(say.one_of_several(count=many[1].replace("both", "two"))))
            spans.append(many.span())
        made_of = _search_about(_MADE_OF, line, passage)
        substance = made_of[1] if made_of and substance_named(made_of[1]) else ""
        for key in self._drop_refused(values):
            unused += [each for each in used if each.key == key]
        phrase, target = self._own_phrase(passage.name, values, substance)
        if lent := self._from_catalogue(target, values):
            remarks.append(str(say.from_catalogue(name=target.name, figures=[*lent])))
        if made_of and getattr(phrase, phrase.substance_key) and substance:
            spans.append(made_of.span())
        phrase = _with_set_aside(
            replace(phrase, remarks=tuple(remarks)), text, passage, spans, unused
        )
        named = [("name", *topic.name_extent)] if passage.name else []
        stated = [(self._label(m.key), m.start, m.end) for m in used if m not in unused]
        sources = (
            Source(label, text[start:end], start, end) for label, start, end in named + stated
        )
        doubts = (
            doubt_at(text, topic.name_extent, say.catalogue_trait(said=each, name=target.name))
            for each, added in lent.items()
            if may_be_trait(added)
        )
        return SourcedPhrase(phrase, (*sources, *doubts))

    def _from_catalogue(self, target: Target, values: dict[str, Any]) -> dict[str, str]:
        """Each figure or trait that a catalogue row adds to, with the words that it adds."""
        if target.custom:
            return {}
        own = self._target(self._grammar.from_arguments(_UNNAMED, values)).figures
        given = {each.split()[0]: _words_in(each) for each in own}
        added = {
            each: _words_in(each) - given.get(each.split()[0], set()) - {"and"}
            for each in target.figures
        }
        return {each: " ".join(sorted(new)) for each, new in added.items() if new}

    def _target(self, phrase: P) -> Target:
        return self._check(phrase)[1]

    def _label(self, key: str) -> str:
        """What an answer calls a figure or a trait, such as "HP" or "break DC"."""
        word = self._words[key]
        return word.label if "{" in word.said else word.said or word.label

    def _apply_points_per_unit(
        self, line: str, passage: Passage, values: dict[str, Any], spans: list[tuple[int, int]]
    ) -> Iterator[str]:
        """Allow for points that are given per section or per inch, and yield remarks on that.

        It updates `values`, and adds the text that it uses to `spans`.
        """
        key = self._required[-1]
        points = self._words[key].said or self._words[key].label
        statement = next(each for each in passage.main if each.key == key)
        if "sections" in self._words and (count := _search_about(_SECTIONS, line, passage)):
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
        elif not (thick := _search_about(_THICK, line, passage)):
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

    def _own_phrase(self, name: str, values: dict[str, Any], substance: str) -> tuple[P, Target]:
        """The phrase and its target. A row whose main figures differ lends it no DC or trait."""
        phrase, target = self._named_phrase(name, values, substance)
        lent = self._from_catalogue(target, values).values() if target.origin == "adapted" else ()
        if not any("dc" in each.split() or may_be_trait(each) for each in lent):
            return phrase, target
        own_name = target.name if words(target.name) == words(name) else phrase.full_name
        return self._named_phrase(CUSTOM + own_name, values, substance)

    def _named_phrase(self, name: str, values: dict[str, Any], substance: str) -> tuple[P, Target]:
        """The phrase for those values and its target, named as fully as leaves them unchanged.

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
                        return phrase, self._target(phrase)
        return wanted, self._target(wanted)


def _words_in(figure: str) -> set[str]:
    return set(re.findall(r"\w+", figure.lower()))


def _words_of_creature(text: str, passage: Passage) -> list[Source]:
    """A creature's name and main figures, where they stand in the text."""
    name = capitalized(passage.name) or UNNAMED_CREATURE
    named = [("name", *passage.topic.name_extent)] if passage.name else []
    stated = [("figure", each.start, each.end) for each in passage.main]
    return [
        Source(label, text[start:end], start, end, creature=name)
        for label, start, end in named + stated
    ]


def _search_about(pattern: re.Pattern[str], line: str, passage: Passage) -> re.Match[str] | None:
    """The first match of a pattern in the sentences that are about the passage's topic."""
    matches = (pattern.search(line, *extent) for extent in passage.topic.extents)
    return next(filter(None, matches), None)


def _values_in(passage: Passage) -> tuple[dict[str, Any], list[Statement], list[Statement]]:
    """A passage's values by key, the statements that offer one, and those that go unused.

    Lists of traits are joined. Of two different figures for one key, the first counts.
    """
    values: dict[str, Any] = {}
    unused = [m for m in (*passage.others, *passage.strays) if not m.key or m in passage.strays]
    used = [m for m in (*passage.main, *passage.others) if m.key]
    lists = joined_traits([each for each in used if isinstance(each.value, tuple)])
    for each in used:
        if each.key not in lists and values.setdefault(each.key, each.value) != each.value:
            unused.append(each)
    return values | lists, used, unused


def _with_set_aside(
    phrase: P, text: str, passage: Passage, spans: list[tuple[int, int]], unused: list[Statement]
) -> P:
    """The phrase, with the unused statements and the text outside `spans` named as set aside."""
    remarks = list(phrase.remarks)
    named = list(dict.fromkeys(shortened(text[m.start : m.end]) for m in unused))
    dropped = passage.name.split()[: -len(phrase.full_name.removeprefix(CUSTOM).split())]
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
