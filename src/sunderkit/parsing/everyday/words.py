"""The words that describe a thing, for a game to declare among its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from sunderkit.errors import InvalidInputError
from sunderkit.parsing.catalogue import Catalogue, Row
from sunderkit.text import plain
from sunderkit.vocabulary.word_types import Choice

SIZES = (
    *("fine", "diminutive", "tiny", "small", "medium"),
    *("large", "huge", "gargantuan", "colossal", "titanic"),
)
BUILDS = ("flimsy", "plain", "sturdy", "reinforced", "iron-bound")

R = TypeVar("R", bound=Row)


class ObjectTables(Protocol[R]):
    """A game's figures. Its words take their choices from here, and its rules their rows."""

    @property
    def objects(self) -> Catalogue[R]: ...

    @property
    def made_of(self) -> Mapping[str, str]:
        """Its substances, each with the everyday one that it is, or is a sort of."""


class _ChoiceKeptInName(Choice):
    """It stays in the name until that is described, since a row's own name may have it."""

    @property
    def before_name(self) -> Mapping[str, str]:
        return {}


SIZE = _ChoiceKeptInName("Size", "of an estimate", choices=SIZES[2:-1], leads=True)
BUILD = _ChoiceKeptInName("Build", "of an estimate", choices=(BUILDS[0], *BUILDS[2:]), leads=True)


@dataclass(frozen=True, eq=False, repr=False)
class _SubstanceChoice(Choice):
    """It also takes a common name, such as "oak", and leaves that as it was typed."""

    def check(self, value: Any) -> Any:
        try:
            return super().check(value)
        except InvalidInputError:
            from sunderkit.parsing.everyday.substances import substance_named

            if not substance_named(typed := plain(value, self.noun).lower()):
                raise
            return typed


def substance_word(label: str, meaning: str = "", **more: Any) -> Choice:
    """It is "made of X", and if it `leads` it may also be X before the name."""
    spelt, clause = (
        "made (?:out )?(?:of|from) (?!solid ){}",
        "made of {}" if more.get("leads") else "",
    )
    what = "substance" if label == "Made of" else ""
    return _SubstanceChoice(
        label,
        meaning,
        spelt=spelt,
        as_clause=clause,
        what=what,
        takes_material=True,
        is_substance=True,
        **more,
    )
