"""Splitting a phrase into its name and its clauses, with no word left over."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from sunderkit.errors import InvalidInputError
from sunderkit.reading.modifiers import Modifier, forms
from sunderkit.reading.units import LENGTH
from sunderkit.text import close_matches, did_you_mean, offer, quote

Values = dict[str, Any]

_GAP = re.compile(r"(?:[ ,;()]|\.(?![0-9])|(?:and|with)\b(?= ))*")
_ARTICLE = re.compile(r"(?:an?|the) ")
_LOOSE_END = re.compile(r"(?:[ ,;:(.]|\b(?:and|with))*$")
_HYPHEN = re.compile(r"(?<=[a-z'\"])-(?=[a-z0-9])|(?<=[0-9])-(?=[a-z])")


@dataclass(frozen=True)
class Clause:
    """A pattern over lower-case text without hyphens, and the value that it gives."""

    key: str
    pattern: str
    read: Callable[[str], Any] = lambda _: True  # Takes the pattern's one group that matched.
    repeats: bool = False  # `read` gives a tuple, and several add up.
    may_lead: bool = False
    needs_comma: bool = False

    @cached_property
    def regex(self) -> re.Pattern[str]:
        before = r"(?:(?<=,)|(?<=, ))" if self.needs_comma else r"(?<![\w./])"
        return re.compile(rf"{before}(?:{self.pattern})(?!\w)")

    def record(self, found: re.Match[str], values: Values) -> None:
        value = self.read(next(filter(None, found.groups()), ""))
        if self.repeats:
            values[self.key] = values.get(self.key, ()) + value
        elif values.setdefault(self.key, value) != value:
            what = self.key.replace("_", " ")
            raise InvalidInputError(f"{quote(found[0])} is a second value for {what}. Keep one.")


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, longest first."""
    return "|".join(sorted((word.replace("-", " ") for word in words), key=len, reverse=True))


def figure(key: str, name: str) -> Clause:
    """A figure after its name ("soak 5") or before it ("5 soak")."""

    def read(number: str) -> int:
        label = key.replace("_", " ")
        if number.startswith("+"):
            raise InvalidInputError(
                f'"{label} N" replaces the figure. Give the new one, not {number}.'
            )
        if not re.fullmatch("-?[0-9,]+", number):
            raise InvalidInputError(f'"{label}" takes a whole number, not {number}.')
        return int(number.replace(",", ""))

    number = r"[+-]?[0-9]+(?:,[0-9]{3}\b)*(?:[./][0-9]+)?"
    return Clause(key, rf"(?:{name})[ :=]*({number})|({number}) ?(?:{name})(?![ :=]*\d)", read)


def kind_clause(kinds: Iterable[str]) -> Clause:
    return Clause("kind", f"(?:an? )?({any_of(kinds)})s?", str, needs_comma=True)


MADE_OF = Clause("made_of", r"made (?:of|from) (\w+)", str)
THICKNESS = Clause("thickness", rf"({LENGTH}) ?(?:thick|deep)", str, may_lead=True)


def folded(text: str) -> str:
    """Lower case with spaces for hyphens, and every character still in its place."""
    lower = text.lower()
    if len(lower) != len(text):
        lower = "".join(letter.lower()[0] for letter in text)
    return _HYPHEN.sub(" ", lower)


def read_phrase(
    text: str, clauses: Sequence[Clause], modifiers: Sequence[Modifier]
) -> tuple[str, Values]:
    """The name as typed, and what the clauses say."""
    line = folded(text)
    values: Values = {}
    start = _after(_ARTICLE, line, 0)
    while found := _clause_at(line, start, [clause for clause in clauses if clause.may_lead]):
        found[0].record(found[1], values)
        start = _after(_ARTICLE, line, _after(_GAP, line, found[1].end()))
    matches = (clause.regex.search(line, start) for clause in clauses)
    stops = [line.find(mark, start) for mark in ",;" if mark in line[start:]]
    end = min([len(line), *stops, *(match.start() for match in matches if match)])
    name = text[start : start + len(_LOOSE_END.sub("", line[start:end], count=1))]
    if not name:
        raise InvalidInputError(f"{quote(text)} names no object. Put its name before its clauses.")
    while found := _next_clause(line, end, clauses):
        found[0].record(found[1], values)
        end = found[1].end()
    if (end := _after(_GAP, line, end)) < len(line):
        unread = text[end:].split(",")[0]
        raise InvalidInputError(
            f"{quote(unread)} in {quote(text)} is not a known clause.{_hint(unread, modifiers)}"
        )
    _check_for_swallowed_clause(name, modifiers)
    return name, values


def _hint(unread: str, modifiers: Sequence[Modifier]) -> str:
    typed = unread.lower()
    if any(modifier.leads and typed in modifier.written for modifier in modifiers):
        return " It goes before the name."
    if re.fullmatch(LENGTH, typed) and any("thick" in modifier.form for modifier in modifiers):
        return f' For a thickness, write "{unread} thick".'
    known = (text for each in modifiers if not each.example for text in each.written)
    return did_you_mean(typed, known) or f" A phrase takes {forms(modifiers)}"


def _check_for_swallowed_clause(name: str, modifiers: Sequence[Modifier]) -> None:
    """A custom object's name could be anything, even a clause that lost its comma to a slip."""
    typed = name.lower().split()
    if typed[-1] in ("not", "no"):
        raise InvalidInputError(f"{quote(name)} ends in a negative. Leave out what does not apply.")
    for word, following in pairwise(typed[1:]):
        leads = (each.form.split() for each in modifiers)
        meant = [lead[0] for lead in leads if lead[1:] == [following, "{}"]]
        if meant and (close := close_matches(word, meant, 0.8)):
            raise InvalidInputError(f"{quote(word)} in {quote(name)} is no clause.{offer(close)}")


def take_words(text: str, clauses: Sequence[Clause]) -> tuple[str, Values]:
    """Lift the clauses out of an attack, wherever they stand, and leave its dice."""
    line = folded(text)
    values: Values = {}
    for clause in clauses:
        for found in list(clause.regex.finditer(line)):
            clause.record(found, values)
            start, end = found.span()
            if line[start - 1 : start] + line[end : end + 1] in ("()", "[]"):
                start, end = start - 1, end + 1
            line, text = (each[:start] + " " * (end - start) + each[end:] for each in (line, text))
    return re.sub(r"(?:[ ,;]|\band\b)+$|^[ ,;]+", "", text.lower()), values


def _after(pattern: re.Pattern[str], line: str, start: int) -> int:
    found = pattern.match(line, start)
    return found.end() if found else start


def _next_clause(
    line: str, start: int, clauses: Sequence[Clause]
) -> tuple[Clause, re.Match[str]] | None:
    start = _after(_GAP, line, start)
    return _clause_at(line, start, clauses) if start < len(line) else None


def _clause_at(
    line: str, start: int, clauses: Sequence[Clause]
) -> tuple[Clause, re.Match[str]] | None:
    for clause in clauses:
        if found := clause.regex.match(line, start):
            return clause, found
    return None
