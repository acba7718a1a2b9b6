"""A game: its rules, built on its content. Nothing outside `games` knows more of one than this."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

from sunderkit import limits
from sunderkit.dice.notation import without_pasted_marks
from sunderkit.errors import (
    AmbiguousNameError,
    Offer,
    SunderError,
    UnknownNameError,
)
from sunderkit.model.act_reader import ActReader, is_total
from sunderkit.model.attack import AnyAttack
from sunderkit.model.pace import read_paced
from sunderkit.model.rulings import Ruling, Switches, rulings_in
from sunderkit.model.sequence import has_then
from sunderkit.model.target import Target
from sunderkit.model.wording import CARRY_OVER, say
from sunderkit.model.working import Material, Working
from sunderkit.reading.catalogue import Catalogue
from sunderkit.reading.grammar import Grammar
from sunderkit.reading.phrase import Phrase
from sunderkit.reading.words import Word
from sunderkit.text import checked, plain, quote
from sunderkit.wording import Wording

if TYPE_CHECKING:  # A command with no way in or repair starts without these.
    from sunderkit.model.acts import Act, Repair
    from sunderkit.model.ways import Way
    from sunderkit.pasted.objects import ObjectReader

T = TypeVar("T", bound=Target, covariant=True)
A = TypeVar("A", bound=AnyAttack, covariant=True)
V = TypeVar("V")
D = TypeVar("D", bound="Act")
Arguments = ParamSpec("Arguments")

# The shape of prose, a stat line or a table's row.
_PASTED_OBJECT = re.compile(
    r"[:;(\n\t|*]|\d \d+$| (?:ha(?:s|d|ve|ving)|is|are|was|were|can|requires?|possesses|takes) ",
    re.IGNORECASE,
)
_MAY_BE_STAT_LINE = r"(?i)[:;(\[\n]|\b(?:reach|range|one|then|sav(?:e|ing))\b"


@dataclass(frozen=True)
class Examples:
    """Phrases that work in the game, for help, placeholders and the sample scene."""

    objects: list[str]  # A door, restraints, a wall and a container.
    attacks: list[str]  # Two. Together they have a fair chance at the door in four rounds.
    total: str  # A hit as a player would call it out.
    ways: list[str]


@dataclass(frozen=True)
class FoundObject(Generic[T]):
    phrase: str  # Strict text for it.
    target: T


@dataclass(frozen=True)
class FoundObjects(Generic[T]):
    found: tuple[FoundObject[T], ...]
    skipped: tuple[str, ...]  # A sentence for each set of figures that could not be used.


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(ActReader[A], Generic[T, A]):
    wording: Wording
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

    def target(self, phrase: str) -> T:
        """The object that one line of text names."""
        return self.understand(phrase)[1]

    def understand(self, text: str) -> tuple[Phrase, T]:
        """The object, and its phrase with the catalogue's own name for it."""
        if isinstance(text, str) and _PASTED_OBJECT.search(text):
            return _read(text, text, lambda text: self.resolve(self.read_phrase(text)))
        return _read(
            text, plain(text, "object"), lambda line: self.resolve(self.grammar.read(line))
        )

    def read_phrase(self, text: str) -> Phrase:
        """What a phrase says, or a sentence or stat line that was pasted."""
        if not isinstance(text, str) or not _PASTED_OBJECT.search(text):
            typed: Phrase = self.grammar.read(plain(text, "object"))
            return typed
        from sunderkit.pasted.choosing import read_object

        return read_object(text, self._read_strictly, self._object_reader)

    def _read_strictly(self, line: str) -> Phrase:
        try:
            phrase: Phrase = self.grammar.read(line)
            if phrase.has_every_figure:
                Game.resolve(self, phrase)
        except SunderError as error:
            error.offer_whole(line, lambda _: True)
            error.span = None
            raise
        return phrase

    @cached_property
    def _object_reader(self) -> "ObjectReader[Phrase]":
        from sunderkit.pasted.objects import ObjectReader

        style = self.wording.tables.get("pasted", {})
        return ObjectReader(self.grammar, style, lambda phrase: Game.resolve(self, phrase))

    def objects_in(self, text: str) -> "FoundObjects[T]":
        """Every object whose figures a long text gives, such as a room's description."""
        from sunderkit.pasted.cleaning import cleaned

        phrases, skipped = self._object_reader.all(cleaned(text, "description", limits.ROOM))
        found = (FoundObject(str(phrase), self.resolve(phrase)[1]) for phrase in phrases)
        return FoundObjects(tuple(found), tuple(skipped))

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

    def things(self, words: str, most: int = 20) -> list[T]:
        """Everyday things whose names the beginnings of some words pick out."""
        from sunderkit.everyday.things import search

        return [self.target(name) for name in search(checked(words, "search"))[:most]]

    def catalogue(self, words: str = "") -> list[T]:
        """The catalogue's objects, or those that the beginnings of some words pick out."""
        rows = self.table.search(checked(words, "search"))
        return [self.resolve(self.phrase_type(row.name))[1] for row in rows]

    def act(self, text: str, by: AnyAttack | None = None) -> "Act":
        """An attack, a way in or a repair, whichever the text is."""

        def read(line: str) -> "Act":
            try:
                return self.read_attack(line, by)
            except SunderError as not_attack:
                if has_then(line):
                    raise
                try:
                    other = self.read_other(line)
                except SunderError:
                    if line[0].isalpha():
                        raise
                    other = None
                if other is None or is_total(other):
                    raise not_attack from None
                if name := self._attack_word(other):
                    raise say.attack_or_way.refusal(
                        name=name, attack=self.examples.attacks[0]
                    ) from None
                return other

        try:
            return self._read_act(text, "attack", read)
        except SunderError as refusal:
            return self._read_pasted(text, by, refusal)

    def _attack_word(self, other: "Way | Repair") -> str:
        """The name of "axe 60%" or "hit 60%", which must not open an object in place of a swing."""
        name = "" if getattr(other, "goal", True) else getattr(other, "name", "")
        if re.fullmatch(r"(?i)kick|(?:crow|pry) ?bar|shovel|spade", name):
            return ""  # It is a weapon only with dice.
        is_swing = re.fullmatch(r"(?i)(?:to )?(?:hit|attack|swing|strike)s?", name)
        return name if is_swing or (name and works(self.attack, f"10 {name}")) else ""

    def attack(self, text: str, *, by: AnyAttack | None = None) -> A:
        """`by` is the usual attack of whoever makes it, whose riders settle "20 + 4 fire"."""
        try:
            return self._read_act(text, "attack", lambda line: self.read_attack(line, by))
        except SunderError as refusal:
            return self._read_pasted(text, by, refusal)

    def _read_pasted(self, text: str, by: AnyAttack | None, refusal: SunderError) -> A:
        """Text that the strict reader refused may be a stat block's line."""
        if not isinstance(text, str) or not re.search(_MAY_BE_STAT_LINE, text[: limits.PASTED]):
            raise refusal

        def read(line: str) -> A:
            seconds = self.target_type.round_seconds
            return read_paced(line, seconds, lambda rest: self.read_attack(rest, by))

        try:
            attack = self.attack_type.read_pasted(
                text, self.attack_grammar, lambda line: _read(text, line, read)
            )
        except SunderError as error:
            error.span = None  # It is of the strict text, which nobody typed.
            raise error from None
        if attack is None:
            raise refusal
        return attack

    def way(self, text: str, *, called: bool = False) -> "Way":
        """A way in without damage, such as "pick 60%". If `called`, it may be a rolled total."""
        from sunderkit.model.ways import Way

        def read(line: str) -> Way:
            if has_then(line):
                raise say.then_joins_swings.refusal()
            way = self.read_other(line)
            if not isinstance(way, Way):
                if self.pick_is_weapon and line.lower().startswith("pick +"):
                    raise say.pick_is_weapon.refusal(offers=[Offer(f"lock{line}", "for the lock")])
                raise say.not_a_way.refusal(ways=[*map(quote, self.examples.ways)])
            if way.total is not None and not called:
                raise say.total_not_act.refusal()
            return way

        return self._read_act(text, "way in", read)

    def is_way(self, text: str) -> bool:
        return works(self.way, text)

    def _read_act(self, text: str, what: str, read: Callable[[str], D]) -> D:
        line, seconds = without_pasted_marks(plain(text, what)), self.target_type.round_seconds
        return _read(text, line, lambda line: read_paced(line, seconds, read))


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
