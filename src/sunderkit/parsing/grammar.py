"""Splitting an object phrase into its name and its words, with none left over."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Generic, TypeVar

from sunderkit.errors import InvalidInputError, Offer, SunderError
from sunderkit.lexicon import ARTICLES, either
from sunderkit.parsing.offers import leaving_out
from sunderkit.parsing.phrase import Phrase
from sunderkit.text import close_matches, listing, offer, quote
from sunderkit.vocabulary.names import (
    METAL_REINFORCED,
    SUBSTANCES,
    WORD,
    Words,
    folded,
    lowered,
    words,
)
from sunderkit.vocabulary.units import LENGTH_WITH_UNIT, read_feet
from sunderkit.vocabulary.word_types import Choice, Figure, Measure
from sunderkit.vocabulary.words import WHERE_WORDS_ARE_LISTED, Values, Word, bound_words

P = TypeVar("P", bound=Phrase)

# What may stand between two clauses.
_GAP = re.compile(r"(?:[ ,;()/]|\.(?![0-9])|(?:and|with)\b(?= ))*")
_ARTICLE = re.compile(f"{either(ARTICLES)} ")
_LOOSE_END = re.compile(r"(?:[ ,;:(./]|\b(?:and|with))*$")
_NEGATIVES = ("not", "no", "non", "never")
# The names of every game's figures. One that stands beside a number is a clause, not a name.
_FIGURE_NAMES = (
    "soak|si|dc|dt|dr|bt|durability|ac|hp|hit points?|threshold|hardness|sections?|layers?"
)
_STRAY_FIGURE = re.compile(rf"\b(?:{_FIGURE_NAMES})[ :=]*[+-]?\d+|\d+ ?(?:{_FIGURE_NAMES})\b")


class Grammar(Generic[P]):
    """The reader of one game's object phrases, such as "large oak door, locked, hp 20"."""

    def __init__(
        self,
        phrase_type: type[P],
        tables: Any,
        is_name: Callable[[str], bool],
        materials: Iterable[str] = (),
    ) -> None:
        """Bind the phrase's words to their choices in the game's tables and the `materials`.

        `is_name` says whether a text is the name of a catalogue row or a house entry. Such a name
        is kept whole, even if a word in it could be a clause.
        """
        self.phrase_type = phrase_type
        self.words = bound_words(phrase_type, tables, materials)
        self._is_name = is_name
        self._clauses = [word for word in self.words if word.is_clause]
        self._may_lead = [
            word for word in self._clauses if word.may_lead or (word.leads and not word.before_name)
        ]
        self._adjectives = [w for w in self.words if isinstance(w, Choice) and w.adjective]

    @cached_property
    def _leads(self) -> dict[Words, tuple[Word, str]]:
        """The word and the value that each text gives when it stands before a name."""
        return {
            words(text): (word, value)
            for word in self.words
            for text, value in word.before_name.items()
        }

    def read(self, text: str) -> P:
        """Read a whole phrase, and refuse it if a word is left over or a clause is missing."""
        phrase = self.read_partial(text)
        self.check_complete(phrase, text)
        return phrase

    def check_complete(self, phrase: P, text: str) -> None:
        """Refuse a phrase that lacks a clause which its other words call for."""
        is_listed = self._is_name(phrase.name) or self._is_name(phrase.full_name)
        phrase.check_complete(text, is_listed=is_listed)

    def read_partial(self, text: str) -> P:
        """Read what the text says, even if a clause that its name calls for is still to come.

        A text has leading clauses, a name and trailing clauses: "locked | oak door | , hp 20".
        """
        line, values = folded(text), Values()
        comma = min([len(line), *(line.find(mark) for mark in ",;" if mark in line)])
        start = _after(_ARTICLE, line, 0)
        while not (is_known := self._is_name(line[start:comma])) and (
            found := _clause_at(line, start, self._may_lead)
        ):
            _record(text, *found, values)
            start = _after(_ARTICLE, line, _after(_GAP, line, found[1].end()))

        end = comma if is_known else self._end_of_name(line, start)
        name = _name_between(text, line, start, end)
        resumed_at = 0  # Where the name goes on after a clause inside it, if it has one.
        while found := self._clause_inside_name(line, end, comma):
            _record(text, *found, values)
            resumed_at = found[1].end() + 1
            end = self._end_of_name(line, resumed_at)
            name += " " + _name_between(text, line, resumed_at, end)

        moved_from = 0  # Where the first describing word after a comma stood, if there is one.
        while (end := _after(_GAP, line, end)) < len(line):
            if after := self._read_clause(text, end, values):
                end = after
            elif name and (describing := _describing_words_at(text, end)):
                name, moved_from = f"{describing} {name}", moved_from or end
                end += len(describing)
            else:
                raise self._unknown_clause(text, end)

        name = " ".join(name.split()) if resumed_at else name
        phrase = self._phrase(name, values)
        if phrase.has_required_figures and (resumed_at or moved_from):
            # A custom object may have any name, so a mistyped clause would pass for a part of it.
            raise self._unknown_clause(text, resumed_at or moved_from)
        if not is_known:
            self._check_name(phrase)
            return self._with_thickness_from_name(phrase)
        return phrase

    def _with_thickness_from_name(self, phrase: P) -> P:
        """The phrase with the length in a name such as "1 ft brick wall" as its thickness."""
        has_length = re.search(LENGTH_WITH_UNIT, folded(phrase.name))
        if not has_length or phrase.thickness or phrase.has_required_figures:
            return phrase
        # Imported late, so that a name from the catalogue starts without the everyday reader.
        from sunderkit.parsing.everyday.placing import thickness_in

        name = phrase.full_name
        if not (found := thickness_in(name)):
            return phrase
        rest = replace(
            phrase.with_lead_in_name(),
            name=name[: found.start()] + name[found.end() :],
            thickness=read_feet(found[1]),
        )
        return self.read_partial(str(rest))

    def _read_clause(self, text: str, start: int, values: Values) -> int | None:
        """Record the clause that starts there and return where it ends, if one does."""
        if found := _clause_at(folded(text), start, self._clauses):
            _record(text, *found, values)
            return found[1].end()
        for word in self._adjectives:
            if joined := word.adjective_regex.match(lowered(text), start):
                values.record(word, joined)
                return joined.end()
        return None

    def from_arguments(self, name: str, arguments: dict[str, Any]) -> P:
        """Make a phrase from a name and keyword arguments, checking each as if it were typed."""
        values = Values()
        for key, value in arguments.items():
            if not (found := [word for word in self.words if word.key == key]):
                known = listing(dict.fromkeys(word.key for word in self.words))
                raise InvalidInputError(f"An object has no {quote(key)}. It takes {known}.")
            word = found[0] if isinstance(value, bool) else found[-1]
            if value is not None and (value != word.default or value is True):
                values.add(word, word.check, value)
        return self._phrase(name, values)

    def _clause_inside_name(
        self, line: str, at: int, comma: int
    ) -> tuple[Word, re.Match[str]] | None:
        """The clause at that place if more of the name follows it, as in "old locked door".

        `comma` is the place of the first comma, which no name goes past.
        """
        found = _clause_at(line, at, self._may_lead) if at < comma else None
        if not found or " to " in found[1][0]:
            return None
        more = _after(_GAP, line, found[1].end())
        is_last = more != found[1].end() + 1 or more >= comma
        is_followed_by_clause = _clause_at(
            line, more, self._clauses
        ) and not self._clause_inside_name(line, more, comma)
        return None if is_last or is_followed_by_clause else found

    def _end_of_name(self, line: str, start: int) -> int:
        """Where the name that begins at `start` ends: at a comma, or at the first clause."""
        matches = (word.regex.search(line, start) for word in self._clauses)
        stops = [line.find(mark, start) for mark in ",;" if mark in line[start:]]
        return min([len(line), *stops, *(match.start() for match in matches if match)])

    def _phrase(self, name: str, values: Values) -> P:
        """Make the phrase, moving words such as "iron" from the front of its name to its values.

        It stops as soon as the rest is a known name.
        """
        if self._is_name(name):
            return self.phrase_type(name, **values)
        name = self._without_adjectives(name, values)
        starts = [found.start() for found in WORD.finditer(name)] + [len(name)]
        word_count = len(starts) - 1
        typed, at = words(name), 0
        lead: dict[tuple[str, str], str] = {}  # The typed text, by its key and value.
        while at < word_count and not self._is_name(name[starts[at] :]):
            span = self._longest_lead(typed[at:])
            if not span or METAL_REINFORCED.match(name, starts[at]):
                break
            word, value = self._leads[span]
            is_substance = word.key == self.phrase_type.substance_key
            if is_substance and typed[at + len(span) :][:1] in (("and",), ("&",)):
                break  # The name reader chooses between the two in "iron and oak gate".
            if is_substance and any(word.key == key for key, _ in lead):
                break  # A second substance may belong to the noun, as in "wooden rope bridge".
            values.add(word, word.check, value)
            end = min(at + len(span), word_count)
            text = name[starts[at] : starts[end]]
            lead[word.key, value] = text if text.endswith((" ", "-")) else f"{text} "
            at = end
        pairs = tuple((key, text) for (key, _), text in lead.items())
        return self.phrase_type(name[starts[at] :] if at else name, lead=pairs, **values)

    def _longest_lead(self, typed: Words) -> Words:
        """The longest run at the start of the words that may lead a name, or () if none may."""
        longest = max(map(len, self._leads), default=0)
        runs = (typed[:length] for length in range(longest, 0, -1))
        return next((run for run in runs if run in self._leads), ())

    def _without_adjectives(self, name: str, values: Values) -> str:
        """The name, once each clause such as "mithral-reinforced" is recorded and taken out."""
        for word in self._adjectives:
            if not (found := word.adjective_regex.search(lowered(name))):
                continue
            rest = f"{name[: found.start()]}{name[found.end() :]}".strip()
            # With a space for the hyphen, the first word may be the thing's own substance. So
            # "mithral reinforced iron wall" is the row "reinforced iron wall" made of mithral,
            # and a "stone reinforced door" is made of stone.
            starts_a_row = found[2] == " " and self._is_name(name[found.end(2) :])
            is_made_of = found[2] == " " and SUBSTANCES.get(found[1], "metal") != "metal"
            if rest and not starts_a_row and (not is_made_of or self._is_name(rest)):
                values.record(word, found)
                name = rest
        return name

    def _unknown_clause(self, text: str, start: int) -> InvalidInputError:
        """The error for the unreadable clause at `start`, with the likeliest mend as an offer."""
        unread = text[start:].split(",")[0]
        cause, span = f"{quote(unread)} is not a known clause.", (start, start + len(unread))
        if words(unread) in self._leads:
            rest = text[:start].rstrip(" ,") + text[span[1] :]
            return InvalidInputError(
                f"{cause} It goes before the name.", offers=[f"{unread} {rest}"]
            )
        if found := re.fullmatch(r"(.*[+-]) (\d+)", unread):
            return InvalidInputError(cause, span=span, offers=[found.expand(r"\1\2")])
        for word in self.words:
            with suppress(SunderError):
                if isinstance(word, Measure) and word.meaning and read_feet(unread):
                    return InvalidInputError(cause, span=span, offers=[word.form.format(unread)])
        number = "".join(re.findall(r"[+-]?\d+", unread)[:1])
        known = [
            text
            for word in self._clauses
            if word.meaning and not word.before_name
            for text in ([word.form.format(number)] if word.example and number else word.written)
        ]
        close = close_matches(unread.lower(), known, 0.75)
        if close:
            return InvalidInputError(cause, span=span, offers=close[:1])
        # A clause with a number may be another game's name for one of this game's figures.
        figures = (word for word in self._clauses if word.key in self.phrase_type.required_figures)
        guesses = dict.fromkeys(Offer(word.form.format(number)) for word in figures if number)
        refusal = InvalidInputError(cause, span=span).with_guesses(*guesses, leaving_out(unread))
        return refusal.with_command_advice(WHERE_WORDS_ARE_LISTED)

    def _check_name(self, phrase: P) -> None:
        """Refuse an unlisted name that seems to hold a mistyped clause, as "door hardnes 5" does.

        A custom object may have any name, so the clause would otherwise be lost in silence.
        """
        name = folded(phrase.name)
        typed = name.split()
        if typed and typed[-1] in _NEGATIVES:
            raise InvalidInputError("Its name ends in a negative. Leave out what does not apply.")
        for word, following in pairwise(typed[1:]):
            meant = [
                form[0]
                for form in (each.form.split() for each in self._clauses)
                if form[1:] == [following, "{}"] or (form[1:] == ["{}"] and following.isdecimal())
            ]
            if meant and (close := close_matches(word, meant, 0.8)):
                refusal = InvalidInputError(f"{quote(word)} is no clause.{offer(close)}")
                raise refusal.as_slip(word, close)
        if stray := _STRAY_FIGURE.search(name):
            refusal = InvalidInputError(f"{quote(stray[0])} is not a known clause.")
            raise refusal.with_command_advice(WHERE_WORDS_ARE_LISTED)
        phrase.check_name()


def _name_between(text: str, line: str, start: int, end: int) -> str:
    """That part of the text, less any final "and" or punctuation. `line` is the text, folded."""
    return text[start : start + len(_LOOSE_END.sub("", line[start:end], count=1))]


def _describing_words_at(text: str, start: int) -> str:
    """The words from a comma to the next, if they only describe the thing as "bronze" does."""
    # Imported late, so that a name from the catalogue starts without the everyday reader.
    from sunderkit.parsing.everyday.placing import describes_a_thing

    unread = text[start:].split(",")[0].rstrip(" .")
    return unread if text[:start].rstrip().endswith(",") and describes_a_thing(unread) else ""


def _record(text: str, word: Word, found: re.Match[str], values: Values) -> None:
    """Record a clause's value. Refuse "hp-5", where the dash may or may not be a minus."""
    before_number = found.start(found.lastindex or 0) - 1
    if isinstance(word, Figure) and found.lastindex == 1 and text[before_number] == "-":
        raise InvalidInputError(
            f"The dash in {quote(text[found.start() : found.end()])} may be a minus.",
            word=word.key,
            span=(before_number, before_number + 1),
            offers=[Offer(" ", "to replace the figure"), Offer(" -", "to lower it")],
        )
    values.record(word, found)


def _after(pattern: re.Pattern[str], line: str, start: int) -> int:
    """The place after the pattern if it matches at `start`, or else `start`."""
    found = pattern.match(line, start)
    return found.end() if found else start


def _clause_at(line: str, start: int, among: Sequence[Word]) -> tuple[Word, re.Match[str]] | None:
    """The first of those words that has a clause at `start`, with its match."""
    for word in among:
        if found := word.regex.match(line, start):
            return word, found
    return None
