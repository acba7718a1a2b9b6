"""A game: its rules, built on its content. Nothing outside `games` knows more of one than this."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

from sunderkit.errors import SunderError
from sunderkit.model.aids import Aid
from sunderkit.model.attack import AnyAttack
from sunderkit.model.rulings import Ruling, Switches, rulings_in
from sunderkit.model.target import Target
from sunderkit.model.wording import CARRY_OVER
from sunderkit.parsing.act_line_parser import ActLineParser
from sunderkit.parsing.act_text_parser import ActTextParser, Examples
from sunderkit.parsing.catalogue import Catalogue
from sunderkit.parsing.everyday.structures import split_part
from sunderkit.parsing.everyday.things import search, thing_named
from sunderkit.parsing.everyday.words import ObjectTables
from sunderkit.parsing.found import FoundCreature, FoundObject, FoundObjects, Source
from sunderkit.parsing.grammar import Grammar
from sunderkit.parsing.object_parser import ObjectParser
from sunderkit.parsing.offers import works
from sunderkit.parsing.parts import ObjectPart, renamed_as_part
from sunderkit.parsing.phrase import Phrase
from sunderkit.parsing.reading import ObjectReading, ReadAttempt, Reading
from sunderkit.parsing.wording import say
from sunderkit.parsing.working import Material, Working
from sunderkit.scanner import Scan
from sunderkit.text import checked, plain
from sunderkit.vocabulary import names
from sunderkit.vocabulary.words import Word, said_by, words_of
from sunderkit.wording import Wording

if TYPE_CHECKING:  # A command with no way in or repair starts without these.
    from sunderkit.model.acts import Act
    from sunderkit.model.ways import Way

T = TypeVar("T", bound=Target, covariant=True)
A = TypeVar("A", bound=AnyAttack, covariant=True)
Arguments = ParamSpec("Arguments")


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[T, A]):
    """One game's rules, which turn text into targets, attacks, ways in and repairs.

    Get one from `sunderkit.game`. Each folder of `sunderkit.games` declares its own.

    Attributes:
        wording: The game's title, examples, rulings and lines of working.
        tables: Its figures, with its catalogue of objects.
        phrase_type: The class whose fields declare the words of an object's phrase.
        target_type: The class of its objects.
        attack_type: The class of its attacks, whose fields declare the words of an attack.
        build_target: Its rule for an object, from a phrase's working and the tables.
        aids: Gives, from the tables, the words that change a d20 try.
        read_own_way: Reads a way in that has a form of the game's own, or gives None.
        pick_is_weapon: Whether "pick +30" is an attack with a pick, and no try at a lock.
        switches: The rulings that a campaign has switched from their defaults.
    """

    wording: Wording
    tables: ObjectTables[Any]
    phrase_type: type[Phrase]
    target_type: type[T]
    attack_type: type[A]
    build_target: Callable[[Working[Any], Any], T]
    aids: Callable[[Any], Iterable[Aid]] = lambda tables: ()
    read_own_way: Callable[[Scan], "Way | None"] = lambda scan: None
    pick_is_weapon: bool = False
    switches: Switches = ()

    @property
    def rules(self) -> str:
        """The name that `-r` takes for the game itself, even under a campaign."""
        return self.target_type.rules

    @property
    def name(self) -> str:
        """The name that `-r` takes: the campaign's if there is one, or else the game's."""
        return self.rules

    @property
    def party(self) -> Mapping[str, Mapping[str, str]]:
        """A campaign's members, each with the names and texts of their entries."""
        return {}

    @property
    def materials(self) -> Mapping[str, Material]:
        """A campaign's own materials, by name. A plain game has none."""
        return {}

    @property
    def title(self) -> str:
        """The game's name as it is shown to people."""
        return str(self.wording.tables["title"])

    @cached_property
    def examples(self) -> Examples:
        """Texts that work in this game, for help and placeholders."""
        return Examples(**self.wording.tables["examples"])

    @cached_property
    def rulings(self) -> dict[str, Ruling]:
        """The decisions made where the game is silent, by id."""
        return {CARRY_OVER.id: CARRY_OVER} | rulings_in(self.wording)

    @property
    def catalogue_rows(self) -> Catalogue[Any]:
        """The catalogue's rows, to go through or look up, with any house entries of a campaign."""
        return self.tables.objects

    @cached_property
    def grammar(self) -> Grammar[Any]:
        """The reader of strict object phrases."""
        return Grammar(self.phrase_type, self.tables, self.catalogue_rows.has, self.materials)

    @cached_property
    def modifiers(self) -> tuple[Word, ...]:
        """The words that an object phrase takes, as help and pickers list them."""
        return tuple(word for word in self.grammar.words if word.meaning)

    @cached_property
    def attack_grammar(self) -> tuple[Word, ...]:
        """Every word that an attack takes, with those that help does not list."""
        return self.attack_type.bound_words(self.tables)

    @cached_property
    def attack_words(self) -> tuple[Word, ...]:
        """The words that an attack takes, as help and pickers list them."""
        return tuple(word for word in self.attack_grammar if word.meaning)

    @property
    def way_words(self) -> tuple[Word, ...]:
        """The words that change a d20 try, such as "crowbar"."""
        return self.line_parser.way_reader.words

    @cached_property
    def object_parser(self) -> ObjectParser[T]:
        """The reader of an object's whole text, typed or pasted."""
        return ObjectParser(
            self.grammar,
            self.wording.tables.get("pasted", {}),
            is_name=self.catalogue_rows.has,
            resolve=self.resolve,
            # A paste's own figures are checked by the game's rule, not against house entries.
            check_figures=lambda phrase: Game.resolve(self, phrase),
        )

    @cached_property
    def line_parser(self) -> ActLineParser[A]:
        """The reader of an act's strict line, once its `every` has been taken off."""
        return ActLineParser(
            self.attack_type,
            self.attack_grammar,
            lambda: self.aids(self.tables),
            self.read_own_way,
            pick_is_weapon=self.pick_is_weapon,
        )

    @cached_property
    def act_parser(self) -> ActTextParser[A]:
        """The reader of an act's whole text, typed or pasted."""
        return ActTextParser(self.line_parser, self.examples)

    def target(self, phrase: str) -> T:
        """Read one object, such as "strong wooden door, 2 ft thick".

        Args:
            phrase: A name with any clauses, or a sentence or stat line pasted from a book.

        Returns:
            The object with its figures, and the working that led to them.

        Raises:
            UnknownNameError: If the name matches nothing.
            AmbiguousNameError: If the name or the pasted text fits several objects.
            InvalidInputError: If a clause cannot be read, or the rules do not allow it.
            LimitError: If the text or a figure is past a limit.
        """
        return self.read_object(phrase).value

    def read_object(self, text: str) -> ObjectReading[T]:
        """Read one object, and say how it was read.

        Args:
            text: What `target` takes.

        Returns:
            The object, its phrase, the strict text to store, and what a paste had set aside.

        Raises:
            SunderError: As `target` does.
        """
        return self.object_parser.read(text)

    def understand(self, text: str) -> tuple[Phrase, T]:
        """Read one object, and its phrase.

        Args:
            text: What `target` takes.

        Returns:
            The phrase with the catalogue's own name for the object, and the object.

        Raises:
            SunderError: As `target` does.
        """
        reading = self.read_object(text)
        return reading.phrase, reading.value

    def read_phrase(self, text: str) -> Phrase:
        """Read what an object's text says, without looking its name up.

        Args:
            text: What `target` takes. A clause that its name calls for may still be missing.

        Returns:
            The name and the value of each word.

        Raises:
            SunderError: If a clause cannot be read, or a paste does not give just one object.
        """
        return self.object_parser.phrase(text)

    def objects_in(self, text: str) -> FoundObjects[T]:
        """Find every object whose figures a long text gives.

        Args:
            text: Prose such as a room's description, or a list with one phrase on each line.

        Returns:
            The objects with the words that each figure came from, any creatures, and what
            could not be used.

        Raises:
            InvalidInputError: If the text holds an unprintable character.
            LimitError: If the text is too long.
        """
        room = self.object_parser.room(text)

        def resolved(phrase: Phrase, sources: tuple[Source, ...]) -> FoundObject[T]:
            return FoundObject(str(phrase), self.resolve(phrase)[1], sources)

        creatures = (
            FoundCreature(name, self._first_attack(lines)) for name, lines in room.creatures
        )
        return FoundObjects(
            found=tuple(resolved(*each) for each in room.found),
            skipped=tuple(room.skipped),
            doubtful=tuple(resolved(*each) for each in room.doubtful),
            creatures=tuple(creatures),
            unused=tuple(room.unused),
            text=room.text,
        )

    def _first_attack(self, lines: Iterable[str]) -> str:
        """Strict text for the first of a stat block's lines that reads as an attack, or ""."""
        attempts = (ReadAttempt.of(self.act_parser.attack, line) for line in lines)
        return next((each.reading.value.phrase for each in attempts if each.reading), "")

    def build(self, name: str, **arguments: object) -> T:
        """Make an object from keyword arguments in place of clauses.

        Args:
            name: The object's name, such as "strong wooden door".
            **arguments: A value for each clause, under the `key` of its word in `modifiers`.

        Returns:
            The object that `target` gives for the same name and clauses.

        Raises:
            SunderError: As `target` does, and for a keyword that the game does not have.
        """
        phrase = self.grammar.from_arguments(plain(name, "object"), arguments)
        try:
            self.grammar.check_complete(phrase, str(phrase))
        except SunderError as error:
            error.offer_whole(str(phrase))
            raise
        return self.resolve(phrase)[1]

    def builder(
        self, _: Callable[Concatenate[str, Arguments], Phrase]
    ) -> Callable[Concatenate[str, Arguments], T]:
        """Give `build` the signature of the game's phrase class, for a type checker.

        Args:
            _: The phrase class. Only its type is used.

        Returns:
            This game's `build`.
        """
        build: Callable[..., T] = self.build
        return build

    def resolve(self, phrase: Phrase) -> tuple[Phrase, T]:
        """Find the object that a phrase names, and apply the game's rules to it.

        Args:
            phrase: What an object's text says.

        Returns:
            The phrase with the catalogue's own name for the object, and the object.

        Raises:
            SunderError: If the name fits no object or several, or the rules refuse a word.
        """
        if not phrase.full_name:
            raise say.no_name.refusal()
        if part := self._part_named(phrase):
            phrase = replace(phrase.with_lead_in_name(), name=part.name)
            figured_as = self.grammar.read_partial(part.figured_as)
            clauses = said_by(phrase, words_of(type(phrase)))
            _, target = self._build(
                replace(figured_as, **{word.key: getattr(phrase, word.key) for word in clauses})
            )
            return phrase, renamed_as_part(target, part, phrase)
        working, target = self._build(phrase)
        return working.phrase, target

    def _build(self, phrase: Phrase) -> tuple[Working[Any], T]:
        working = Working(phrase, self.switches, self.materials, self.tables.objects)
        return working, self.build_target(working, self.tables)

    def _part_named(self, phrase: Phrase) -> ObjectPart | None:
        """The part that a phrase such as "warship's sails" names, if that thing has such a part."""
        name = phrase.full_name
        halves = None if phrase.has_required_figures else split_part(name)
        if not halves or self.tables.objects.has(name) or thing_named(names.words(name)):
            return None
        with suppress(SunderError):
            whole, _ = self._build(self.grammar.read_partial(halves.whole))
            if part := whole.anatomy.parts.get(names.words(halves.part)):
                return part._replace(idle_words=whole.anatomy.words_beside_noun(halves.whole))
        return None

    def things(self, words: str, most: int = 20) -> list[T]:
        """Search the everyday things, whose figures are estimated.

        Args:
            words: The beginnings of some words of a name.
            most: The greatest number of things to give.

        Returns:
            The things that match.

        Raises:
            SunderError: If `words` is too long or holds an unprintable character.
        """
        return [self.target(name) for name in search(checked(words, "search"))[:most]]

    def catalogue(self, words: str = "") -> list[T]:
        """List or search the objects that the game prints figures for.

        Args:
            words: The beginnings of some words of a name. With none, every object is listed.

        Returns:
            The objects that match, with any house entries of a campaign.

        Raises:
            SunderError: If `words` is too long or holds an unprintable character.
        """
        rows = self.catalogue_rows.search(checked(words, "search"))
        return [self.resolve(self.phrase_type(row.name))[1] for row in rows]

    def attack(self, text: str, *, by: AnyAttack | None = None) -> A:
        """Read one attack, such as "14 slashing" or "2x +7 to hit, greataxe".

        Args:
            text: A total that was called out, dice to roll, or a pasted stat line.
            by: The attacker's usual attack. Its damage types settle a total like "20 + 4 fire".

        Returns:
            What one attacker does in a round, or in the span that `every` gives.

        Raises:
            InvalidInputError: If the text has no reading as an attack, or more than one.
            LimitError: If the text, the dice or the swings are past a limit.
        """
        return self.act_parser.attack(text, by).value

    def act(self, text: str, by: AnyAttack | None = None) -> "Act":
        """Read an attack, a way in or a repair, whichever the text is.

        Args:
            text: Such as "2d10 slashing", "pick 60%" or "repair 40, every 2 rounds".
            by: The attacker's usual attack, as for `attack`.

        Returns:
            An `Attack`, a `Way` or a `RepairWork`.

        Raises:
            InvalidInputError: If the text has no reading, or more than one.
            LimitError: If the text, the dice or the swings are past a limit.
        """
        return self.read_act(text, by).value

    def read_act(self, text: str, by: AnyAttack | None = None) -> "Reading[Act]":
        """Read an attack, a way in or a repair, and say how it was read.

        Args:
            text: What `act` takes.
            by: The attacker's usual attack, as for `attack`.

        Returns:
            The act, the strict text to store, and what a paste had set aside.

        Raises:
            SunderError: As `act` does.
        """
        return self.act_parser.act(text, by)

    def way(self, text: str, *, called: bool = False) -> "Way":
        """Read a way in without damage, such as "pick 60%".

        Args:
            text: The way's name with its chance or its bonus, and any aids.
            called: Whether to accept a total that a player has already rolled, such as "pick 22".

        Returns:
            The way in.

        Raises:
            InvalidInputError: If the text is no way in.
            LimitError: If the text or a figure is past a limit.
        """
        return self.act_parser.way(text, called=called)

    def is_way(self, text: str) -> bool:
        """Say whether a text is a way in.

        Args:
            text: Any text.

        Returns:
            True if `way` would accept it.
        """
        return works(self.way, text)


AnyGame = Game[Target, AnyAttack]
