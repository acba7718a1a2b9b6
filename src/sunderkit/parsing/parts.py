"""The parts of an object: the phrases that name them, and the figures that each one gets."""

from dataclasses import replace
from typing import NamedTuple, TypeVar

from sunderkit.model.target import Target
from sunderkit.parsing.catalogue import AnyCatalogue
from sunderkit.parsing.everyday.structures import split_part, structure_of
from sunderkit.parsing.phrase import Phrase
from sunderkit.parsing.wording import say
from sunderkit.vocabulary.names import Words, is_plural, words

T = TypeVar("T", bound=Target)


class ObjectPart(NamedTuple):
    """One part of a thing.

    Attributes:
        name: Its name with the whole's, such as "warship's sails".
        figured_as: The name of the row or the everyday thing that has its figures.
        idle_words: The words that describe the whole, and so change nothing of the part.
    """

    name: str
    figured_as: str
    idle_words: str = ""


def parts_of(whole: str, row_name: str, catalogue: AnyCatalogue) -> dict[Words, ObjectPart]:
    """A thing's parts, by the words of their own names. Those that the game prints come first.

    Args:
        whole: What to call the thing.
        row_name: The row that its figures come from, or "" if there is none.
        catalogue: The game's rows.
    """
    printed = {_own_name(row.name): row.name for row in catalogue.parts_of(row_name)}
    parts: dict[Words, ObjectPart] = {}
    owner = f"{whole}'" if is_plural(whole) else f"{whole}'s"
    for name, figured_as in (*printed.items(), *structure_of(whole).figured_as.items()):
        parts.setdefault(words(name), ObjectPart(f"{owner} {name}", figured_as))
    return parts


def _own_name(name: str) -> str:
    """A part's name without the whole's: "sails" for "warship's sails"."""
    halves = split_part(name)
    return halves.part if halves else name


def renamed_as_part(target: T, part: ObjectPart, phrase: Phrase) -> T:
    """The object that has a part's figures, under the name in `phrase`, which is the part's."""
    if words(target.name) == words(part.name):
        return target
    notes = [] if target.assumed else [say.taken_as(name=target.name).sentence]
    notes += [str(say.idle_for_part(said=part.idle_words))] if part.idle_words else []
    return replace(
        target,
        name=part.name,
        title=phrase.title(part.name, is_custom=False),
        origin="adapted" if target.origin == "printed" else target.origin,
        parts=(),
        working=(*notes, *target.working),
        assumed=" ".join(filter(None, (target.assumed, *notes))),
        stem=phrase.stem,
    )
