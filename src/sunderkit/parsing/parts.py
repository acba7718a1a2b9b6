"""The parts of an object: the phrases that name them, and the figures that each one gets."""

from dataclasses import replace
from typing import NamedTuple, TypeVar

from sunderkit.model.target import Target
from sunderkit.parsing.catalogue import AnyCatalogue
from sunderkit.parsing.everyday.structures import structure_of
from sunderkit.parsing.phrase import Phrase
from sunderkit.parsing.wording import say
from sunderkit.vocabulary.names import Words, words

T = TypeVar("T", bound=Target)


class Part(NamedTuple):
    """One part of a thing.

    Attributes:
        name: Its name with the whole's, such as "warship's sails".
        figured_as: The name of the row or the everyday thing that has its figures.
    """

    name: str
    figured_as: str


def parts_of(whole: str, row_name: str, catalogue: AnyCatalogue) -> dict[Words, Part]:
    """A thing's parts, by the words of their own names. Those that the game prints come first.

    Args:
        whole: What to call the thing.
        row_name: The row that its figures come from, or "" if there is none.
        catalogue: The game's rows.
    """
    printed = {row.name.rpartition("'s ")[2]: row.name for row in catalogue.parts_of(row_name)}
    parts: dict[Words, Part] = {}
    for name, figured_as in (*printed.items(), *structure_of(whole).figured_as.items()):
        parts.setdefault(words(name), Part(f"{whole}'s {name}", figured_as))
    return parts


def renamed_as_part(target: T, stand_in: Phrase, phrase: Phrase) -> T:
    """The object that `stand_in` gave, under the name of the part that `phrase` is for."""
    if words(stand_in.full_name) == words(phrase.full_name):
        return target
    taken_as = "" if target.assumed else say.taken_as(name=target.name).sentence
    return replace(
        target,
        name=phrase.full_name,
        title=phrase.title(phrase.full_name, is_custom=False),
        origin="adapted" if target.origin == "printed" else target.origin,
        parts=(),
        working=(taken_as, *target.working) if taken_as else target.working,
        assumed=target.assumed or taken_as,
        stem=phrase.stem,
    )
