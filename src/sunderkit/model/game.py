"""A game: its rules, built on its content. Nothing outside `games` knows more of one than this."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar

from sunderkit.dice.notation import without_pasted_marks
from sunderkit.errors import (
    AmbiguousNameError,
    InvalidInputError,
    Offer,
    SunderError,
    UnknownNameError,
)
from sunderkit.model.attack import AnyAttack
from sunderkit.model.rulings import Ruling, Switches, rulings_in
from sunderkit.model.target import Target
from sunderkit.model.ways import Way, read_common_way
from sunderkit.model.wording import CARRY_OVER, say
from sunderkit.model.working import Material, Working
from sunderkit.reading.catalogue import Catalogue
from sunderkit.reading.grammar import Grammar
from sunderkit.reading.phrase import Phrase
from sunderkit.reading.words import Word
from sunderkit.text import checked, listing, plain, quote
from sunderkit.wording import Wording

T = TypeVar("T", bound=Target, covariant=True)
A = TypeVar("A", bound=AnyAttack, covariant=True)
V = TypeVar("V")
Arguments = ParamSpec("Arguments")

_REPEAT = re.compile(r"([0-9]+) ?x(?:\b|(?=[0-9]|d[0-9%])) ?", re.IGNORECASE)
# "14 x 2", "14x2", "3× 14" and "3×2d10" could each be a product or a number of swings.
_SWINGS_OR_TIMES = re.compile(
    r"([0-9]+)(?:(?: x ?|x)(?=[0-9]+(?![0-9d]))|× | ?× ?(?=[+a-z]|[0-9]+d))", re.IGNORECASE
)
_FORCING = re.compile(r"force\W*(?:([0-9]+)$|1?d20)", re.IGNORECASE)


@dataclass(frozen=True)
class Examples:
    """Phrases that work in the game, for help, placeholders and the sample scene."""

    objects: list[str]  # A door, restraints, a wall and a container.
    attacks: list[str]  # Two. Together they have a fair chance at the door in four rounds.
    total: str  # A hit as a player would call it out.
    ways: list[str]


class Tables(Protocol):
    """A game's figures. Its words take their choices from here, and its rules their rows."""

    @property
    def objects(self) -> Catalogue[Any]: ...


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[T, A]):
    wording: Wording
    tables: Tables
    phrase_type: type[Phrase]
    target_type: type[T]
    attack_type: type[A]
    build_target: Callable[[Working[Any], Any], T]  # From a phrase's working and the tables.
    read_way: Callable[[str, Any], Way | None] = lambda text, tables: None
    switches: Switches = ()

    @property
    def rules(self) -> str:
        """The name that `-r` takes for the game itself."""
        return self.target_type.rules

    @property
    def name(self) -> str:
        """The name that `-r` takes for it: a campaign's, if it is one."""
        return self.rules

    @property
    def party(self) -> Mapping[str, Mapping[str, str]]:
        """A campaign's members, each with the names and texts of their entries."""
        return {}

    @property
    def materials(self) -> Mapping[str, Material]:
        """A campaign's own."""
        return {}

    @property
    def title(self) -> str:
        return str(self.wording.tables["title"])

    @cached_property
    def examples(self) -> Examples:
        return Examples(**self.wording.tables["examples"])

    @cached_property
    def rulings(self) -> dict[str, Ruling]:
        return {CARRY_OVER.id: CARRY_OVER} | rulings_in(self.wording)

    @property
    def table(self) -> Catalogue[Any]:
        return self.tables.objects

    @cached_property
    def grammar(self) -> Grammar[Any]:
        return Grammar(self.phrase_type, self.tables, self.table.has, self.materials)

    @cached_property
    def modifiers(self) -> tuple[Word, ...]:
        """The words that an object phrase takes."""
        return tuple(word for word in self.grammar.words if word.meaning)

    @cached_property
    def attack_grammar(self) -> tuple[Word, ...]:
        return self.attack_type.bound_words(self.tables)

    @cached_property
    def attack_words(self) -> tuple[Word, ...]:
        return tuple(word for word in self.attack_grammar if word.meaning)

    def target(self, phrase: str) -> T:
        """The object that one line of text names."""
        return self.understand(phrase)[1]

    def understand(self, text: str) -> tuple[Phrase, T]:
        """The object, and its phrase with the catalogue's own name for it."""
        return _read(
            text, plain(text, "object"), lambda line: self.resolve(self.grammar.read(line))
        )

    def build(self, name: str, **arguments: object) -> T:
        """An object from arguments in place of clauses."""
        return self.resolve(self.grammar.from_arguments(plain(name, "object"), arguments))[1]

    def builder(
        self, _: Callable[Concatenate[str, Arguments], Phrase]
    ) -> Callable[Concatenate[str, Arguments], T]:
        """`build`, with the arguments of the game's phrase for a type checker."""
        build: Callable[..., T] = self.build
        return build

    def resolve(self, phrase: Phrase) -> tuple[Phrase, T]:
        if not phrase.full_name:
            raise say.no_name.refusal()
        working = Working(phrase, self.switches, self.materials)
        target = self.build_target(working, self.tables)
        return working.phrase, target

    def catalogue(self, words: str = "") -> list[T]:
        """The catalogue's objects, or those that the beginnings of some words pick out."""
        rows = self.table.search(checked(words, "search"))
        return [self.resolve(self.phrase_type(row.name))[1] for row in rows]

    def attack(self, text: str, *, by: AnyAttack | None = None) -> A:
        """`by` is the usual attack of whoever makes it, whose riders settle "20 + 4 fire"."""
        line = without_pasted_marks(plain(text, "attack"))
        return _read(text, line, lambda line: self.read_attack(line, by))

    def read_attack(self, line: str, by: AnyAttack | None) -> A:
        if unclear := _SWINGS_OR_TIMES.match(line):
            count, rest = unclear[1], line[unclear.end() :]
            swings = Offer(f"{count}x {rest}", f"for {count} swings")
            raise say.swings_or_times.refusal(
                offers=[swings, Offer(f"{count}*{rest}", "to multiply")]
            )
        repeat = _REPEAT.match(line)
        start = repeat.end() if repeat else 0
        if forcing := _FORCING.match(line, start):
            damage = [Offer(f"{forcing[1]} force", "for damage")] if forcing[1] else []
            raise say.way_not_attack.refusal(offers=damage)
        try:
            attack = self.read_swing(line[start:], by)
        except SunderError as error:
            first, last = error.span or (0, len(line) - start)
            error.span = start + first, start + last
            if self.is_way(line):
                error.cause = say.way_not_attack()
            raise
        return replace(attack, times=int(repeat[1]) * attack.times) if repeat else attack

    def read_swing(self, line: str, by: AnyAttack | None) -> A:
        return self.attack_type.read(line, self.attack_grammar, by)

    def is_way(self, text: str) -> bool:
        return works(self.way, text)

    def way(self, text: str) -> Way:
        """A way in without damage, such as "pick 60%"."""
        line = plain(text, "way in")

        def read(line: str) -> Way:
            if way := self.read_way(line, self.tables) or read_common_way(line):
                return way
            like = listing(map(quote, self.examples.ways), "or")
            raise InvalidInputError(f"That is not a way in. Write it like {like}.")

        return _read(text, line, read)


AnyGame = Game[Target, AnyAttack]


def _read(text: str, line: str, read: Callable[[str], V]) -> V:
    """Read the text's plain line. A refusal gets its subject, and whole offers that work."""
    try:
        return read(line)
    except SunderError as error:
        error.offer_whole(line, lambda offered: works(read, offered))
        if not isinstance(error, UnknownNameError | AmbiguousNameError):  # Those quote the name.
            error.subject = quote(text)
        raise


def works(read: Callable[[str], object], text: str) -> bool:
    try:
        read(checked(text, "offer"))
    except SunderError:
        return False
    return True
