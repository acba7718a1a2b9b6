"""What one read of a text gives, so that nothing has to read the same text again."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from sunderkit.errors import SunderError
from sunderkit.parsing.phrase import Phrase
from sunderkit.scanner import ReadAs, Span

V = TypeVar("V", covariant=True)


@dataclass(frozen=True)
class StrictText:
    """The text to store for what was typed or pasted.

    A paste is kept as the phrase that it was read as: that fits on a line, is easy to edit, and
    means the same however the forgiving readers change.

    Attributes:
        text: Text that the strict reader takes. If it was typed, it is as typed, on one line.
        is_pasted: Whether `text` was worked out from a book's sentence or stat line.
        remarks: Sentences on what reading a paste assumed, and set aside.
    """

    text: str
    is_pasted: bool = False
    remarks: tuple[str, ...] = ()

    @property
    def read_as(self) -> tuple[str, ...]:
        """The line that says what a paste was read as. Typed text has none."""
        return (f"Read as: {self.text}.",) if self.is_pasted else ()

    @property
    def lines(self) -> tuple[str, ...]:
        """Everything to tell the user about how a paste was read."""
        return (*self.read_as, *self.remarks)


@dataclass(frozen=True, kw_only=True)
class Reading(StrictText, Generic[V]):
    """A value that was read from text, with its strict text and how it was read.

    Attributes:
        value: The phrase, target, attack, way in or repair.
        source: The text as it was given.
        set_aside: The pieces of the text that were not used.
        spans: For a typed attack, way in or repair, the role of each stretch of `text`.
    """

    value: V
    source: str
    set_aside: tuple[str, ...] = ()
    spans: tuple[Span, ...] = ()

    @property
    def is_spoken(self) -> bool:
        """Whether it is table talk: some of its words were passed over, or set aside."""
        return any(span.role in (ReadAs.TALK, ReadAs.SET_ASIDE) for span in self.spans)


@dataclass(frozen=True, kw_only=True)
class ObjectReading(Reading[V]):
    """The reading of an object, whose `value` is its target.

    Attributes:
        phrase: What the text says, with the catalogue's own name for the object.
    """

    phrase: Phrase


@dataclass(frozen=True)
class ReadAttempt(Generic[V]):
    """One read of text that may be unfinished, as in a box that is being typed in.

    Attributes:
        text: The text as it was given.
        reading: Its reading, or None if it was refused.
        refusal: Why it was refused.
    """

    text: str
    reading: Reading[V] | None = None
    refusal: SunderError | None = None

    @staticmethod
    def of(read: Callable[[str], Reading[V]], text: str) -> "ReadAttempt[V]":
        """Read the text with `read`, and keep a refusal in place of raising it."""
        try:
            return ReadAttempt(text, read(text))
        except SunderError as refusal:
            return ReadAttempt(text, refusal=refusal)


@dataclass(frozen=True)
class ObjectAttempt(ReadAttempt[V]):
    """One read of an object's text.

    Attributes:
        words: What the text says. It may be known though no object fits, as in "huge dor".
    """

    reading: ObjectReading[V] | None = None
    words: Reading[Phrase] | None = None
