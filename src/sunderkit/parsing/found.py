"""What is found in a long text, such as a room's description."""

from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from sunderkit.model.target import Target

T = TypeVar("T", bound=Target, covariant=True)


class Source(NamedTuple):
    """Some words of a pasted text, and what they gave.

    Attributes:
        label: What they gave: "name", or a figure or trait such as "HP".
        words: The words.
        start: Where they start in `FoundObjects.text`.
        end: Where they end there.
    """

    label: str
    words: str
    start: int
    end: int


@dataclass(frozen=True)
class FoundObject(Generic[T]):
    """One object of a long text.

    Attributes:
        phrase: Strict text that gives it.
        target: The object, with its figures.
        sources: The words that its name and each figure came from. A list of phrases has none.
    """

    phrase: str
    target: T
    sources: tuple[Source, ...] = ()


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
        found: Each object that has all its figures, in the text's order.
        skipped: A sentence for each set of figures that could not be used.
        doubtful: Each thing with all the figures of an object that may yet be a creature.
        creatures: Each creature that has figures.
        unused: Each DC that is no object's, as it is for something else or has no sure owner.
        text: The text without its markup, which the sources point into.
    """

    found: tuple[FoundObject[T], ...]
    skipped: tuple[str, ...]
    doubtful: tuple[FoundObject[T], ...] = ()
    creatures: tuple[FoundCreature, ...] = ()
    unused: tuple[Source, ...] = ()
    text: str = ""
