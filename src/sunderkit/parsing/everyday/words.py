"""The words that describe a thing, for a game to declare among its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from sunderkit.errors import InvalidInputError
from sunderkit.parsing.catalogue import Catalogue, Row
from sunderkit.parsing.everyday.substances import substance_named
from sunderkit.text import plain
from sunderkit.vocabulary.word_types import Choice

SIZES = (
    *("fine", "diminutive", "tiny", "small", "medium"),
    *("large", "huge", "gargantuan", "colossal", "titanic"),
)
BUILDS = ("flimsy", "plain", "sturdy", "reinforced", "iron-bound")

R = TypeVar("R", bound=Row)


class ObjectTables(Protocol[R]):
    """What the shared readers need of a game's tables: its catalogue and its substances."""

    @property
    def objects(self) -> Catalogue[R]: ...

    @property
    def made_of(self) -> Mapping[str, str]:
        """Its substances, each with the everyday one that it is, or is a sort of."""


class _ChoiceKeptInName(Choice):
    """A choice that the grammar leaves in the name, since "small" may be part of a row's name.

    The name reader finds it later, if no row matches.
    """

    @property
    def before_name(self) -> Mapping[str, str]:
        return {}


SIZE = _ChoiceKeptInName("Size", "of an estimate", choices=SIZES[2:-1], leads=True)
BUILD = _ChoiceKeptInName("Build", "of an estimate", choices=(BUILDS[0], *BUILDS[2:]), leads=True)


@dataclass(frozen=True, eq=False, repr=False)
class _SubstanceChoice(Choice):
    """A choice of substance that also takes a common name, such as "oak", and keeps it as typed."""

    def check(self, value: Any) -> Any:
        try:
            return super().check(value)
        except InvalidInputError:
            if not substance_named(typed := plain(value, self.noun).lower()):
                raise
            return typed


def substance_word(label: str, meaning: str = "", **more: Any) -> Choice:
    """Declare a game's word for what a thing is made of, as in "door, made of iron".

    `more` is passed on to `Choice`. With `leads=True`, "iron door" says the same.
    """
    return _SubstanceChoice(
        label,
        meaning,
        spelt="made (?:out )?(?:of|from) (?!solid ){}",
        as_clause="made of {}" if more.get("leads") else "",
        what="substance" if label == "Made of" else "",
        takes_material=True,
        is_substance=True,
        **more,
    )
