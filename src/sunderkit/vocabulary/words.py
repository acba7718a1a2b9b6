"""A game's words. One declaration gives a word's parser, picker, help and place in a title.

A word is declared on the field that holds its value:

    soak: Annotated[Amendment, Figure("Soak", example="5")] = None
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, fields, replace
from functools import cache, cached_property
from inspect import get_annotations
from typing import Any, Self

from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.text import quote


@dataclass(frozen=True, eq=False, repr=False)
class Word:
    """One thing that can be written into an object phrase, an attack or a way in.

    Its patterns are over lower-case text with spaces for hyphens.
    """

    label: str
    meaning: str = ""  # A word with none is read, but has no picker and is not listed.
    _: KW_ONLY
    form: str = ""  # With {} where a value goes. By default, the label and then any value.
    example: str = ""  # A value, for those that take any.
    choices: tuple[str, ...] = ()
    spelt: str = ""  # A pattern for all its spellings, if the form is not the only one.
    cue: str = ""  # Letters that every spelling has, so that a text without them skips its pattern.
    said: str = ""  # How an answer names it, if not by its form.
    leads: bool = False  # It is written before the name, not after a comma.
    may_lead: bool = False
    needs_comma: bool = False
    in_title: bool = True
    with_dice: bool = False  # It is read with an attack's dice, and never lifted out.
    key: str = ""  # Its field, and that field's default.
    default: Any = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "form", self.form or self.usual_form)

    @property
    def usual_form(self) -> str:
        return "{}" if self.leads else f"{self.label.lower()} {{}}"

    @property
    def id(self) -> str:
        return re.sub(r"\W+", "-", self.label.lower())

    @property
    def noun(self) -> str:
        return self.key.replace("_", " ")

    @property
    def spellings(self) -> str:
        return self.spelt or self.form.format(r"(\w+)")

    @cached_property
    def regex(self) -> re.Pattern[str]:
        before = r"(?:(?<=,)|(?<=, ))" if self.needs_comma else r"(?<![\w.])(?!(?<=/)\d)"
        return re.compile(rf"{before}(?:{self.spellings})(?:(?!\w)|(?<=:))")

    @property
    def is_clause(self) -> bool:
        """Whether it may follow the name."""
        return True

    def bound(self, tables: Any, materials: Iterable[str]) -> Self | None:
        """With its choices from a game's tables; None if the game has no use for it."""
        return self

    @property
    def before_name(self) -> Mapping[str, str]:
        """Words that give it a value from the front of a name, and stay in a custom object's."""
        return {}

    def read(self, text: str) -> Any:
        """The value that the text in its pattern's group gives."""
        return self.check(text)

    def check(self, value: Any) -> Any:
        """A program's value in the form that reading gives, or else a refusal."""
        return value

    def both(self, first: Any, second: Any) -> Any:
        """The value when one text gives it twice."""
        if isinstance(first, tuple) and isinstance(self.default, tuple):
            return tuple(dict.fromkeys(first + second))
        if first != second:
            raise InvalidInputError(
                f"{quote(self.says(second) or second)} is a second value for {self.noun}. Keep one."
            )
        return first

    def over(self, under: Any, value: Any) -> Any:
        """The value when it is typed on top of an entry that has one."""
        return value

    def picked(self, value: Any) -> str:
        """What its picker shows for a field's value."""
        return "" if value == self.default else str(value)

    def says(self, value: Any, *, as_typed: bool = True) -> str:
        """The words for a field's value, or nothing if this word does not give it."""
        form = self.form if as_typed else self.said or self.form
        return form.format(shown) if (shown := self.picked(value)) else ""

    @property
    def values(self) -> tuple[str, ...]:
        """Every choice, or else the example."""
        return self.choices or (self.example,)

    @property
    def written(self) -> tuple[str, ...]:
        """Each of those as it would be typed."""
        return tuple(map(self.form.format, self.values))

    @property
    def sample(self) -> str:
        return self.written[0]

    @property
    def pattern(self) -> str:
        """How it is typed, for a list: "soak 5", "made of ...", or "SIZE" for a bare choice."""
        if not self.choices:
            return self.sample
        return self.label.upper() if self.form == "{}" else self.form.format("...")

    def write(self, phrase: str, value: str = "") -> str:
        added = self.form.format(value)
        return f"{added} {phrase}" if self.leads else f"{phrase}, {added}"


class Values(dict[str, Any]):
    """What a text's words say, by key. A refusal is marked with the word at fault."""

    def add(self, word: Word, read: Callable[[Any], Any], given: Any) -> None:
        try:
            value = read(given)
            self[word.key] = word.both(self[word.key], value) if word.key in self else value
        except SunderError as error:
            error.word = word.key
            raise

    def record(self, word: Word, found: re.Match[str]) -> None:
        self.add(word, word.read, next(filter(None, found.groups()), ""))


def words_of(cls: type) -> tuple[Word, ...]:
    """The words declared on a dataclass's fields: its own first, then those that it inherits."""
    return _declared(cls)


@cache
def _declared(cls: type) -> tuple[Word, ...]:
    defaults = {field.name: field.default for field in fields(cls)}
    declared: dict[str, Any] = {}
    for base in cls.__mro__:
        for key, annotation in get_annotations(base).items():
            declared.setdefault(key, annotation)
    return tuple(
        replace(word, key=key, default=defaults[key])
        for key, annotation in declared.items()
        for word in getattr(annotation, "__metadata__", ())
    )


def bound_words(cls: type, tables: Any, materials: Iterable[str] = ()) -> tuple[Word, ...]:
    return tuple(filter(None, (word.bound(tables, materials) for word in words_of(cls))))


def said_by(value: object, among: Iterable[Word], *, as_typed: bool = True) -> dict[Word, str]:
    """The words that give a value's fields. Of several for one field, the first that can."""
    said: dict[str, tuple[Word, str]] = {}
    for word in among:
        if (given := getattr(value, word.key)) is word.default or word.key in said:
            continue
        if text := word.says(given, as_typed=as_typed):
            said[word.key] = word, text
    return dict(said.values())


def forms(among: Iterable[Word]) -> str:
    """The words in brief, to follow "It takes" in a message."""
    listed = [word for word in among if word.meaning]
    after = "; ".join(word.pattern for word in listed if not word.leads)
    before = "; ".join(word.pattern for word in listed if word.leads)
    return f"these words: {after}." + (f" Before the name go: {before}." if before else "")
