"""A game: its rules, built on its content. Nothing outside `games` knows more of one than this."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

from sunderkit import limits
from sunderkit.errors import (
    SunderError,
)
from sunderkit.model.attack import AnyAttack
from sunderkit.model.rulings import Ruling, Switches, rulings_in
from sunderkit.model.target import Target
from sunderkit.model.wording import CARRY_OVER
from sunderkit.parsing.act_texts import ActTexts
from sunderkit.parsing.catalogue import Catalogue
from sunderkit.parsing.grammar import Grammar
from sunderkit.parsing.offers import read_whole
from sunderkit.parsing.phrase import Phrase
from sunderkit.parsing.wording import say
from sunderkit.parsing.working import Material, Working
from sunderkit.text import checked, plain
from sunderkit.vocabulary.names import BEARING
from sunderkit.vocabulary.words import Word

if TYPE_CHECKING:  # A command with no way in or repair starts without these.
    from sunderkit.parsing.pasted.objects import ObjectReader

T = TypeVar("T", bound=Target, covariant=True)
A = TypeVar("A", bound=AnyAttack, covariant=True)
Arguments = ParamSpec("Arguments")

# The shape of prose, a stat line or a table's row.
_PASTED_OBJECT = re.compile(
    r"[:;(\n\t|*]|\d \d+$| (?:ha(?:s|d|ve|ving)|can|requires?|possesses|takes) "
    rf"| (?:is|are|was|were) (?!(?:{'|'.join(BEARING)})(?: ?,|$| (?:in|on|defen[sc]e|md|dc) ))"
    r"|(?:stands|lies|sits|hangs|rests|blocks) (?:an?|the) ",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class FoundObject(Generic[T]):
    phrase: str  # Strict text for it.
    target: T


@dataclass(frozen=True)
class FoundObjects(Generic[T]):
    found: tuple[FoundObject[T], ...]
    skipped: tuple[str, ...]  # A sentence for each set of figures that could not be used.


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(ActTexts[A], Generic[T, A]):
    phrase_type: type[Phrase]
    target_type: type[T]
    build_target: Callable[[Working[Any], Any], T]  # From a phrase's working and the tables.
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

    def target(self, phrase: str) -> T:
        """The object that one line of text names."""
        return self.understand(phrase)[1]

    def understand(self, text: str) -> tuple[Phrase, T]:
        """The object, and its phrase with the catalogue's own name for it."""
        if isinstance(text, str) and _PASTED_OBJECT.search(text):
            return read_whole(text, text, self._understand_pasted)
        return read_whole(
            text, plain(text, "object"), lambda line: self.resolve(self.grammar.read(line))
        )

    def _understand_pasted(self, text: str) -> tuple[Phrase, T]:
        phrase = self.read_phrase(text)
        self.grammar.check_complete(phrase, text)
        return self.resolve(phrase)

    def read_phrase(self, text: str) -> Phrase:
        """What a phrase says, or a sentence or stat line that was pasted."""
        if not isinstance(text, str) or not _PASTED_OBJECT.search(text):
            typed: Phrase = self.grammar.read_partial(plain(text, "object"))
            return typed
        from sunderkit.parsing.pasted.choosing import read_object

        return read_object(text, self._read_strictly, self.table.has, self._object_reader)

    def _read_strictly(self, line: str) -> Phrase:
        try:
            phrase: Phrase = self.grammar.read_partial(line)
            if phrase.has_every_figure:
                Game.resolve(self, phrase)
        except SunderError as error:
            error.offer_whole(line, lambda _: True)
            error.span = None
            raise
        return phrase

    @cached_property
    def _object_reader(self) -> "ObjectReader[Phrase]":
        from sunderkit.parsing.pasted.objects import ObjectReader

        style = self.wording.tables.get("pasted", {})
        return ObjectReader(self.grammar, style, lambda phrase: Game.resolve(self, phrase))

    def objects_in(self, text: str) -> "FoundObjects[T]":
        """Every object whose figures a long text gives, such as a room's description."""
        from sunderkit.parsing.pasted.cleaning import cleaned

        phrases, skipped = self._object_reader.all(cleaned(text, "description", limits.ROOM))
        found = (FoundObject(str(phrase), self.resolve(phrase)[1]) for phrase in phrases)
        return FoundObjects(tuple(found), tuple(skipped))

    def build(self, name: str, **arguments: object) -> T:
        """An object from arguments in place of clauses."""
        phrase = self.grammar.from_arguments(plain(name, "object"), arguments)
        try:
            self.grammar.check_complete(phrase, str(phrase))
        except SunderError as error:
            error.offer_whole(str(phrase), lambda _: True)
            raise
        return self.resolve(phrase)[1]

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

    def things(self, words: str, most: int = 20) -> list[T]:
        """Everyday things whose names the beginnings of some words pick out."""
        from sunderkit.parsing.everyday.things import search

        return [self.target(name) for name in search(checked(words, "search"))[:most]]

    def catalogue(self, words: str = "") -> list[T]:
        """The catalogue's objects, or those that the beginnings of some words pick out."""
        rows = self.table.search(checked(words, "search"))
        return [self.resolve(self.phrase_type(row.name))[1] for row in rows]


AnyGame = Game[Target, AnyAttack]
