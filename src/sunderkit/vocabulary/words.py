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

WHERE_WORDS_ARE_LISTED = '"sunder list" gives every word.'  # No refusal lists them itself.


@dataclass(frozen=True, eq=False, repr=False)
class Word:
    """One thing that can be written into an object phrase, an attack or a way in.

    Its patterns are matched against lower-case text that has spaces in place of hyphens.

    Attributes:
        label: Its name on a picker and in help.
        meaning: What it does. A word with no meaning is read, but has no picker and is not listed.
        form: How it is typed, with {} for the value. By default, the label and then the value.
        example: A value to show in help.
        choices: The values that its picker offers.
        spelt: A pattern for all its spellings, if the form is not the only one.
        said: How an answer names it, if not by its form.
        leads: It is written before the object's name, not after a comma.
        may_lead: It may be written before the name as well as after it.
        needs_comma: It counts only straight after a comma.
        in_title: It is shown in the object's title.
        with_dice: It is read with an attack's dice, and not beforehand as other words are.
        key: The name of the field that holds its value. `words_of` fills this in.
        default: That field's default. `words_of` fills this in too.
    """

    label: str
    meaning: str = ""
    _: KW_ONLY
    form: str = ""
    example: str = ""
    choices: tuple[str, ...] = ()
    spelt: str = ""
    said: str = ""
    leads: bool = False
    may_lead: bool = False
    needs_comma: bool = False
    in_title: bool = True
    with_dice: bool = False
    key: str = ""
    default: Any = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "form", self.form or self.usual_form)

    @property
    def usual_form(self) -> str:
        """The form of a word that declares none."""
        return "{}" if self.leads else f"{self.label.lower()} {{}}"

    @property
    def id(self) -> str:
        """The label as an identifier, with hyphens for spaces."""
        return re.sub(r"\W+", "-", self.label.lower())

    @property
    def noun(self) -> str:
        """What a refusal calls the word's value."""
        return self.key.replace("_", " ")

    @property
    def spellings(self) -> str:
        """A pattern for every way to type the word, with a group for any value."""
        return self.spelt or self.form.format(r"(\w+)")

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """The spellings, matched only as whole words."""
        before = r"(?:(?<=,)|(?<=, ))" if self.needs_comma else r"(?<![\w.])(?!(?<=/)\d)"
        return re.compile(rf"{before}(?:{self.spellings})(?:(?!\w)|(?<=:))")

    @property
    def is_clause(self) -> bool:
        """Whether it may follow the name."""
        return True

    def bound(self, tables: Any, materials: Iterable[str]) -> Self | None:
        """The word with its choices filled in from a game's tables. None if there are none."""
        return self

    @property
    def before_name(self) -> Mapping[str, str]:
        """Words that give it a value from the front of a name, and stay in a custom object's."""
        return {}

    def read(self, text: str) -> Any:
        """The value that the text in its pattern's group gives."""
        return self.check(text)

    def check(self, value: Any) -> Any:
        """Convert a value that a program passed to the form that `read` gives, or refuse it."""
        return value

    def both(self, first: Any, second: Any) -> Any:
        """Combine two values that one text gives for this word, or refuse them if they differ."""
        if isinstance(first, tuple) and isinstance(self.default, tuple):
            return tuple(dict.fromkeys(first + second))
        if first != second:
            raise InvalidInputError(
                f"{quote(self.says(second) or second)} is a second value for {self.noun}. Keep one."
            )
        return first

    def over(self, under: Any, value: Any) -> Any:
        """The result of typing `value` on top of an entry that already has the value `under`."""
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
        """Each of `values` as it would be typed."""
        return tuple(map(self.form.format, self.values))

    @property
    def sample(self) -> str:
        """One example of the word as it would be typed, such as "soak 5"."""
        return self.written[0]

    @property
    def pattern(self) -> str:
        """How it is typed, for a list: "soak 5", "made of ...", or "SIZE" for a bare choice."""
        if not self.choices:
            return self.sample
        return self.label.upper() if self.form == "{}" else self.form.format("...")

    def write(self, phrase: str, value: str = "") -> str:
        """Add the word to a phrase, at the end where it belongs."""
        added = self.form.format(value)
        return f"{added} {phrase}" if self.leads else f"{phrase}, {added}"


class Values(dict[str, Any]):
    """The values that a text's words give, by the name of each word's field."""

    def add(self, word: Word, read: Callable[[Any], Any], given: Any) -> None:
        """Store `read(given)` as the word's value. Any refusal is marked with the word's key."""
        try:
            value = read(given)
            self[word.key] = word.both(self[word.key], value) if word.key in self else value
        except SunderError as error:
            error.word = word.key
            raise

    def record(self, word: Word, found: re.Match[str]) -> None:
        """Store the value in a match of the word's pattern."""
        self.add(word, word.read, next(filter(None, found.groups()), ""))


def words_of(cls: type) -> tuple[Word, ...]:
    """The words declared on a dataclass's fields: its own first, then those that it inherits."""
    return _cached_words_of(cls)


@cache
def _cached_words_of(cls: type) -> tuple[Word, ...]:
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
    """The words declared on a dataclass that a game has a use for, with their choices."""
    return tuple(filter(None, (word.bound(tables, materials) for word in words_of(cls))))


def said_by(value: object, among: Iterable[Word], *, as_typed: bool = True) -> dict[Word, str]:
    """The text for each field of `value` that is not at its default, by the word that says it.

    Where several words share a field, the first that can express its value is used.
    """
    said: dict[str, tuple[Word, str]] = {}
    for word in among:
        if (given := getattr(value, word.key)) is word.default or word.key in said:
            continue
        if text := word.says(given, as_typed=as_typed):
            said[word.key] = word, text
    return dict(said.values())
