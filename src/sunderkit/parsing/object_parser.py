"""An object's text to its reading: first to a phrase, and then to the target that it names."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from sunderkit import limits
from sunderkit.errors import SunderError
from sunderkit.model.target import Target
from sunderkit.parsing.copies import Copies, copies_in
from sunderkit.parsing.grammar import Grammar
from sunderkit.parsing.offers import complete_refusal
from sunderkit.parsing.pasted.cleaning import normalised
from sunderkit.parsing.phrase import Phrase
from sunderkit.parsing.reading import ObjectAttempt, ObjectReading, Reading
from sunderkit.parsing.wording import say
from sunderkit.text import one_line, plain
from sunderkit.vocabulary.names import BEARING

if TYPE_CHECKING:  # A command with nothing pasted starts without the readers of prose.
    from sunderkit.parsing.pasted.objects import ObjectReader, Room

T = TypeVar("T", bound=Target, covariant=True)

# The shape of prose, a stat line or a table's row. Text without it is only ever read strictly.
_MAY_BE_PASTED = re.compile(
    r"[:;(\n\t|*]|\d \d+$| (?:ha(?:s|d|ve|ving)|can|requires?|possesses|takes) "
    rf"| (?:is|are|was|were) (?!(?:{'|'.join(BEARING)})(?: ?,|$| (?:in|on|defen[sc]e|md|dc) ))"
    r"|(?:stands|lies|sits|hangs|rests|blocks) (?:an?|the) ",
    re.IGNORECASE,
)


class ObjectParser(Generic[T]):
    """One game's reader of objects, typed or pasted.

    Args:
        grammar: Reads a strict phrase.
        style: The `[pasted]` table of the game's wording.
        is_name: Whether a text is the name of a row in the catalogue.
        resolve: Gives a phrase's target, and the phrase with the catalogue's name for it.
        check_figures: Does as `resolve` does, by the game's own rules and with no house entries.
    """

    def __init__(
        self,
        grammar: Grammar[Phrase],
        style: Mapping[str, Any],
        *,
        is_name: Callable[[str], bool],
        resolve: Callable[[Phrase], tuple[Phrase, T]],
        check_figures: Callable[[Phrase], tuple[Phrase, T]],
    ) -> None:
        self._grammar = grammar
        self._style = style
        self._is_name = is_name
        self._resolve = resolve
        self._check_figures = check_figures

    def read(self, text: str) -> ObjectReading[T]:
        """The object that a phrase, a sentence or a stat line gives."""
        return self._object_for(self.words(text))

    def attempt(self, text: str) -> ObjectAttempt[T]:
        """Read text that may be unfinished. A refusal is returned, with what was understood."""
        words = None
        try:
            words = self.words(text)
            return ObjectAttempt(text, self._object_for(words), words=words)
        except SunderError as refusal:
            return ObjectAttempt(text, refusal=refusal, words=words)

    def words(self, text: str) -> Reading[Phrase]:
        """What the text says, whether or not an object fits it.

        This is the one place that decides whether an object's text counts as pasted.
        """
        if not _may_be_pasted(text):
            line = plain(text, "object")
            try:
                phrase = self._typed_phrase(line)
            except SunderError as refusal:
                complete_refusal(refusal, text, line, self._resolve_typed)
                raise
            return Reading(one_line(text, "object"), value=phrase, source=text)
        try:
            phrase = self._pasted_phrase(text)
        except SunderError as refusal:
            complete_refusal(refusal, text, text, self.target)
            raise
        if self._reads_strictly_as(text, phrase):
            return Reading(one_line(text, "object"), value=phrase, source=text)
        return Reading(
            str(phrase),
            is_pasted=True,
            remarks=phrase.remarks,
            value=phrase,
            source=text,
            set_aside=phrase.set_aside,
        )

    def phrase(self, text: str) -> Phrase:
        """The phrase alone. A refusal is left as raised: it neither quotes nor checks offers."""
        if _may_be_pasted(text):
            return self._pasted_phrase(text)
        return self._typed_phrase(plain(text, "object"))

    def target(self, text: str) -> T:
        """The object alone, for trying a text out. A refusal is left as raised, as by `phrase`."""
        phrase = self.phrase(text)
        self._grammar.check_complete(phrase, text)
        return self._resolve(phrase)[1]

    def copies(self, text: object) -> Copies | None:
        """The count in a text such as "3 stone idols", if it has one, and the text for one."""
        if not isinstance(text, str) or len(text) > limits.PASTED:
            return None
        return copies_in(text, self._uncounted_phrase, self._is_name)

    def _uncounted_phrase(self, text: str) -> Phrase:
        """The phrase for a text, with any number left in its name."""
        if _may_be_pasted(text):
            return self._pasted_phrase(text)
        return self._grammar.read_partial(plain(text, "object"))

    def _typed_phrase(self, line: str) -> Phrase:
        """Read a typed phrase. One with a count in digits is read as a single copy, and says so.

        A number in words, or in a custom object's name, stays in the name.
        """
        phrase = self._grammar.read_partial(line)
        if phrase.has_required_figures or not any(map(str.isdecimal, phrase.name)):
            return phrase
        if not (copies := self.copies(line)) or not copies.number:
            return phrase
        remarks = (str(say.one_of_several(count=copies.number)),) if copies.number > 1 else ()
        return replace(self._grammar.read_partial(copies.text), remarks=remarks)

    def room(self, text: str) -> "Room[Phrase]":
        """The objects and creatures of a long text, and what could not be used."""
        return self._prose_reader.all(normalised(text, "description", limits.ROOM))

    def _object_for(self, words: Reading[Phrase]) -> ObjectReading[T]:
        """The second half of a read: find the object for the words, and apply the rules."""
        text, is_typed = words.source, not _may_be_pasted(words.source)
        line = plain(text, "object") if is_typed else text
        try:
            self._grammar.check_complete(words.value, line)
            phrase, target = self._resolve(words.value)
        except SunderError as refusal:
            read_offer = self._resolve_typed if is_typed else self.target
            complete_refusal(refusal, text, line, read_offer)
            raise
        return ObjectReading(
            words.text,
            words.is_pasted,
            words.remarks,
            value=target,
            source=text,
            set_aside=words.set_aside,
            phrase=phrase,
        )

    def _resolve_typed(self, offer: str) -> object:
        """Try an offer for typed text, which must itself read strictly."""
        return self._resolve(self._grammar.read(offer))

    def _reads_strictly_as(self, text: str, phrase: Phrase) -> bool:
        """Whether the text as it stands is strict text for the phrase, so needs no rewriting."""
        with suppress(SunderError):
            return (
                not phrase.remarks and self._grammar.read_partial(plain(text, "object")) == phrase
            )
        return False

    def _pasted_phrase(self, text: str) -> Phrase:
        # Imported late, so that a typed phrase starts without the readers of prose.
        from sunderkit.parsing.pasted.choosing import read_strictly_or_as_prose

        return read_strictly_or_as_prose(
            text, self._strict_phrase, self._is_name, self._prose_reader
        )

    def _strict_phrase(self, line: str) -> Phrase:
        """Read a cleaned paste as a strict phrase. A refusal's offers are for the whole line."""
        try:
            phrase = self._grammar.read_partial(line)
            if phrase.has_required_figures:
                self._check_figures(phrase)
        except SunderError as error:
            error.offer_whole(line)
            error.span = None
            raise
        return phrase

    @cached_property
    def _prose_reader(self) -> "ObjectReader[Phrase]":
        # Imported late, so that a typed phrase starts without the readers of prose.
        from sunderkit.parsing.pasted.objects import ObjectReader

        return ObjectReader(self._grammar, self._style, self._check_figures)


def _may_be_pasted(text: object) -> bool:
    return isinstance(text, str) and _MAY_BE_PASTED.search(text) is not None
