"""What is found in a long text, such as a room's description."""

from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from sunderkit.model.target import Target

T = TypeVar("T", bound=Target, covariant=True)
UNNAMED_CREATURE = "Creature"


class Source(NamedTuple):
    """Some words of a pasted text, and what they gave.

    Attributes:
        label: What they gave: "name", or a figure or trait such as "HP". It is "check" for words
            that only raise a doubt.
        words: The words.
        start: Where they start in `FoundObjects.text`.
        end: Where they end there.
        doubt: For words that raise a doubt, the sentence that tells the GM what to check.
        creature: For a creature's words, its name.
    """

    label: str
    words: str
    start: int
    end: int
    doubt: str = ""
    creature: str = ""


@dataclass(frozen=True)
class FoundObject(Generic[T]):
    """One object of a long text.

    Attributes:
        phrase: Strict text that gives it.
        target: The object, with its figures.
        sources: The words that its name and each figure came from, and any that raise a doubt.
            A list of phrases has none.
    """

    phrase: str
    target: T
    sources: tuple[Source, ...] = ()

    @property
    def doubts(self) -> tuple[str, ...]:
        """A sentence for each thing that the GM should check. A sure object has none."""
        return tuple(each.doubt for each in self.sources if each.doubt)


@dataclass(frozen=True)
class FoundCreature:
    """A creature of a long text, which may attack the objects.

    Attributes:
        name: Its name.
        attack: Strict text for its first attack, or "" if none could be read.
    """

    name: str
    attack: str = ""


@dataclass(frozen=True)
class FoundObjects(Generic[T]):
    """The objects of a long text, such as a room's description.

    Attributes:
        found: Each object that has all its figures and raises no doubt, in the text's order.
        skipped: A sentence for each set of figures that could not be used.
        doubtful: Each thing with all the figures of an object whose reading is unsure. It may be
            a creature, or have a DC or a trait that was not read. Its `doubts` say what to check.
        creatures: Each creature that has figures.
        unused: The words that gave nothing to an object: each DC that is for something else or
            has no sure owner, and each creature's name and figures.
        text: The text without its markup, which the sources point into.
    """

    found: tuple[FoundObject[T], ...]
    skipped: tuple[str, ...]
    doubtful: tuple[FoundObject[T], ...] = ()
    creatures: tuple[FoundCreature, ...] = ()
    unused: tuple[Source, ...] = ()
    text: str = ""
