"""The protocol that a game fills in. Nothing outside `games` knows more of a game than this."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from sunderkit.dice.notation import without_pasted_marks
from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.model.attack import AnyAttack
from sunderkit.model.target import Target
from sunderkit.model.ways import Way, read_common_way
from sunderkit.reading.catalogue import Catalogue
from sunderkit.reading.modifiers import Modifier
from sunderkit.text import checked, listing, plain, quote

T = TypeVar("T", bound=Target, covariant=True)
A = TypeVar("A", bound=AnyAttack, covariant=True)

_REPEAT = re.compile(r"([0-9]+) ?x(?:\b|(?=[0-9]|d[0-9%]))(.*)", re.IGNORECASE)
# "14 x 2", "14x2" and "3× +5" could each be a product or a number of swings.
_REPEAT_OR_TIMES = re.compile(
    r"([0-9]+)(?:(?: x ?|x)(?!\+)| ?× ?(?=\+))(\+?[0-9]+)(?![0-9d])", re.IGNORECASE
)


@dataclass(frozen=True)
class Examples:
    """Phrases that work in the game, for help, placeholders and the sample scene."""

    objects: tuple[str, str, str, str]  # A door, restraints, a wall and a container.
    attacks: tuple[str, str]  # Together they have a fair chance at the door in four rounds.
    total: str  # A hit as a player would call it out.
    ways: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Game(Generic[T, A]):
    """One game's rules. The `read_` functions get checked text with plain punctuation."""

    title: str
    target_type: type[T]
    attack_type: type[A]
    table: Catalogue[Any]
    modifiers: Sequence[Modifier]
    attack_words: Sequence[Modifier]
    examples: Examples
    read_object: Callable[[str], tuple[str, dict[str, Any]]]  # The arguments for `build_target`.
    build_target: Callable[..., T]
    read_attack: Callable[[str], A]
    read_way: Callable[[str], Way | None] = lambda _: None

    @property
    def rules(self) -> str:
        """The name that `-r` takes."""
        return self.target_type.rules

    def target(self, phrase: str) -> T:
        """The object that one line of text names."""
        name, arguments = self.read_object(plain(phrase, "object"))
        with _quoting(phrase, unless=name):
            return self.build_target(name, **arguments)

    def build(self, name: str, **arguments: object) -> T:
        """An object from arguments in place of clauses."""
        known = list(inspect.signature(self.build_target).parameters)[1:]
        if unknown := [key for key in arguments if key not in known]:
            raise InvalidInputError(
                f"{self.title} objects have no {quote(unknown[0])}. They take {listing(known)}."
            )
        return self.build_target(plain(name, "object"), **arguments)

    def catalogue(self, words: str = "") -> list[T]:
        """The catalogue's objects, or those that the beginnings of some words pick out."""
        rows = self.table.search(checked(words, "search"))
        return [self.build_target(row.name) for row in rows]

    def attack(self, text: str) -> A:
        line = plain(text, "attack")
        with _quoting(text):
            if unclear := _REPEAT_OR_TIMES.match(line):
                raise InvalidInputError(
                    unclear.expand(r'Write "\1*\2" to multiply, or "\1x \2" for \1 swings.')
                )
            repeat = _REPEAT.fullmatch(line)
            attack = self.read_attack(without_pasted_marks(repeat[2] if repeat else line))
            return replace(attack, times=int(repeat[1])) if repeat else attack

    def way(self, text: str) -> Way:
        """A way in without damage, such as "pick 60%"."""
        line = plain(text, "way in")
        with _quoting(text):
            if way := self.read_way(line) or read_common_way(line):
                return way
        raise InvalidInputError(
            f"{quote(text)} is not a way in. Write it like "
            f"{listing(map(quote, self.examples.ways), 'or')}."
        )


AnyGame = Game[Target, AnyAttack]


@contextmanager
def _quoting(text: str, unless: str | None = None) -> Iterator[None]:
    """Put the text at the head of any refusal that does not quote it, or its name, already."""
    try:
        yield
    except SunderError as error:
        if unless is None or quote(unless).lower() not in str(error).lower():
            error.args = (f"{quote(text)}: {error}",)
        raise
