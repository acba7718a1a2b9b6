"""The types of word, by the value that each takes."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from sunderkit.errors import InvalidInputError
from sunderkit.text import listing, one_of, plain, quote, whole
from sunderkit.vocabulary.names import words
from sunderkit.vocabulary.units import LENGTH, distance, read_feet, written_length
from sunderkit.vocabulary.words import Word

_NUMBER = r"[+-]?[0-9]+(?:,[0-9]{3}\b)*(?:[./][0-9]+)?"


@dataclass(frozen=True, eq=False, repr=False)
class Flag(Word):
    """A word with no value of its own, which a picker ticks."""

    value: Any = True

    @property
    def usual_form(self) -> str:
        return self.label.lower()

    def read(self, text: str) -> Any:
        return self.value

    def check(self, value: Any) -> Any:
        return self.value if value else self.default

    def picked(self, value: Any) -> str:
        return "on" if value == self.value else ""


class Count(Word):
    """A whole number with a name before or after it. `spelt` is a pattern for the name alone."""

    @property
    def name(self) -> str:
        return self.form.format("").strip()

    @property
    def spellings(self) -> str:
        name = self.spelt or self.name
        return rf"(?:{name})[ :=]*({_NUMBER})|({_NUMBER}) ?(?:{name})(?![ :=]*[+-]?\d)"

    def read(self, text: str) -> Any:
        if not re.fullmatch("-?[0-9][0-9,]*", text):
            raise InvalidInputError(f"{quote(self.name)} takes a plain whole number, not {text}.")
        return int(text.replace(",", ""))

    def check(self, value: Any) -> Any:
        return whole(value, self.label)


class Number(Word):
    """A whole number in a form of its own, as in "+2" or "60% to hit"."""

    def read(self, text: str) -> int:
        if not text.isdecimal():
            raise InvalidInputError(f"{self.label} takes a whole number, not {text}.")
        return int(text)

    def check(self, value: Any) -> int:
        return whole(value, self.label)


class Adjustment(NamedTuple):
    """A signed number, as in "hp +10", which is added to a figure and does not replace it."""

    by: int
    # For a material's adjustment: skip a figure that the object lacks, and stop at the figure's
    # least value, where a typed adjustment would be refused.
    is_optional: bool = False

    def __str__(self) -> str:
        return f"{self.by:+}"


# What a phrase says about a figure: a replacement, an adjustment, or nothing.
Amendment = int | Adjustment | None


@dataclass(frozen=True, eq=False, repr=False)
class Figure(Count):
    """One of an object's figures. `said` is its name in the working, if not its label."""

    meaning: str = "replaces the figure, or with a sign adjusts it"

    def read(self, text: str) -> Amendment:
        number = super().read(text.removeprefix("+"))
        return Adjustment(number) if text[0] in "+-" else number

    def check(self, value: Any) -> Amendment:
        if isinstance(value, str) and re.fullmatch("[+-][0-9]{1,9}", value):
            return self.read(value)
        return value if isinstance(value, Adjustment) else whole(value, self.label)

    def over(self, under: Amendment, value: Amendment) -> Amendment:
        if under is None or not isinstance(value, Adjustment):
            return value
        if isinstance(under, int):
            return under + value.by
        return Adjustment(under.by + value.by, under.is_optional and value.is_optional)

    def says(self, value: Any, *, as_typed: bool = True) -> str:
        return super().says(value)


class Measure(Word):
    """A length, in feet."""

    @property
    def spellings(self) -> str:
        return self.spelt or self.form.format(f"({LENGTH})")

    def check(self, value: Any) -> Any:
        return read_feet(value)

    def picked(self, value: Any) -> str:
        return "" if value is None else written_length(read_feet(value))

    def says(self, value: Any, *, as_typed: bool = True) -> str:
        if as_typed or value is None:
            return super().says(value)
        return (self.said or self.form).format(distance(read_feet(value)))


Among = Callable[[Any], Iterable[str]]


@dataclass(frozen=True, eq=False, repr=False)
class Choice(Word):
    """One name from a list. In `spelt`, {} stands for the name.

    Attributes:
        among: Gives the choices from a game's tables, in place of a fixed `choices`.
        known: Gives every name that is accepted, if that is more than the picker offers.
        leading: Gives the words that make this choice from the front of an object's name, each
            with the choice that it makes.
        as_clause: For a word that leads, its form after the name, if it has one.
        adjective: A word that may follow a choice, as "reinforced" does in "mithral-reinforced".
        what: What a refusal calls the names, if the label will not do.
        aliases: Other spellings, each with the name that it stands for.
        takes_material: A campaign's own materials join the choices.
        is_substance: The choice says what the whole object is made of.
        names: Every name that is accepted. `bound` fills this in.
        lead_words: The words that make this choice from the front of a name. `bound` fills it in.
    """

    _: KW_ONLY
    among: Among | None = None
    known: Among | None = None
    leading: Callable[[Any], Mapping[str, str]] | None = None
    as_clause: str = ""
    adjective: str = ""
    what: str = ""
    aliases: Mapping[str, str] | None = None
    takes_material: bool = False
    is_substance: bool = False
    names: tuple[str, ...] = ()
    lead_words: Mapping[str, str] | None = None

    def bound(self, tables: Any, materials: Iterable[str]) -> Self | None:
        own = tuple(materials) if self.takes_material else ()
        listed = tuple(self.among(tables)) if self.among else self.choices
        leading = dict(self.leading(tables)) if self.leading else {}
        if self.leads:
            leading |= {name: name for name in (*listed, *own)}
        known = (*(self.known(tables) if self.known else listed), *own)
        choices, names = (tuple(dict.fromkeys(each)) for each in ((*listed, *own), known))
        return replace(self, choices=choices, names=names, lead_words=leading) if listed else None

    @property
    def is_clause(self) -> bool:
        return bool(self.as_clause) or not self.leads

    @property
    def before_name(self) -> Mapping[str, str]:
        return self.lead_words or {}

    @cached_property
    def _by_words(self) -> dict[tuple[str, ...], str]:
        spellings = dict(self.aliases or {}) | {name: name for name in self.names or self.choices}
        return {words(text): name for text, name in spellings.items()}

    @property
    def _any_name(self) -> str:
        return any_of([*(self.names or self.choices), *(self.aliases or ())])

    @cached_property
    def adjective_regex(self) -> re.Pattern[str]:
        """Matches "iron-reinforced", with groups for the choice and the hyphen or space."""
        choices = any_of(self.choices).replace(" ", "[ -]")
        return re.compile(rf"\b({choices})([ -]){self.adjective}\b[ -]*")

    @property
    def spellings(self) -> str:
        form = self.spelt or self.form
        if not re.match("[a-z]", form):
            return form.format(f"({self._any_name})")
        # After fixed words such as "made of", match any word, so that `check` can explain a typo.
        longer = any_of(name for name in self.names if not name.isalnum())
        return form.format(rf"({longer}|\w+)" if longer else r"(\w+)")

    def check(self, value: Any) -> Any:
        name = self._by_words.get(words(plain(value, self.noun)))
        return name or one_of(value, self.names or self.choices, self.noun)

    @property
    def noun(self) -> str:
        return self.what or self.label.lower()

    def both(self, first: Any, second: Any) -> Any:
        if isinstance(first, str) and first != second:
            raise InvalidInputError(
                f"It has more than one {self.noun}: {first} and {second}. Keep one."
            )
        return super().both(first, second)


class Several(Choice):
    """Any number of names from a list, as in "vulnerable to fire and cold"."""

    @property
    def spellings(self) -> str:
        more = rf"(?:(?:,? and |,? or |, ?|/| & )(?:{self._any_name})\b)*"
        first = any_of(name for name in self.names if not name.isalnum())
        return (self.spelt or self.form).format(
            rf"((?:{first}|\w+){more})" if first else rf"(\w+{more})",
            known=f"((?:{self._any_name}){more})",
        )

    def read(self, text: str) -> tuple[str, ...]:
        return self.check(re.split(",? (?:and|or|&) |, ?|/", text))

    def check(self, value: Any) -> tuple[str, ...]:
        many = value if isinstance(value, tuple | list | set | frozenset) else (value,)
        return tuple(dict.fromkeys(Choice.check(self, each) for each in many))

    def over(self, under: Any, value: Any) -> Any:
        return self.both(under, value)

    def picked(self, value: Any) -> str:
        return listing(value)


def any_of(names: Iterable[str]) -> str:
    """A pattern for any of the names, longest first."""
    spaced = (re.escape(name.lower().replace("-", " ")).replace(r"\ ", " ") for name in names)
    return "|".join(sorted(spaced, key=len, reverse=True))
