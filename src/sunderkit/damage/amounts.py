"""Traits that come with an amount, as in "weakness fire 5"."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

from sunderkit.damage.phrase import ALL
from sunderkit.damage.wording import say
from sunderkit.dice.parts import PHYSICAL
from sunderkit.text import plain, whole
from sunderkit.vocabulary.word_types import Choice, Several

_PHYSICAL = "physical"
_ITEM = r"(?:[a-z]+(?: damage)? \d+|\d+ (?:to )?[a-z]+(?: damage)?)"
# Each later item must name a damage type, or "weakness fire 5, hardness 3" would be one list.
_LATER_ITEMS = r"(?:(?:,? and |, ?)(?=(?:\d+ (?:to )?)?(?:{names})\b){item})*"


class _AmountList(Several):
    """A list of damage types with amounts. Each item is held as text, such as "fire 5"."""

    def bound(self, tables: Any, materials: Iterable[str]) -> Self:
        names = (*tables.types.names, _PHYSICAL, ALL)
        return replace(self, names=names, aliases=tables.types.words)

    @property
    def spellings(self) -> str:
        later = _LATER_ITEMS.format(names=self._any_name, item=_ITEM)
        return rf"(?:{self.spelt})(?: to|:)? ((?:{_ITEM}|[a-z]+){later})"

    def check(self, value: Any) -> tuple[str, ...]:
        many = value if isinstance(value, tuple | list | set | frozenset) else (value,)
        return tuple(dict.fromkeys(map(self._check_item, many)))

    def _check_item(self, item: str) -> str:
        text = re.sub(r"\b(?:to|damage)\b", "", plain(item, self.noun).lower())
        type_, amounts = (
            Choice.check(self, re.sub(r"\d", "", text) or text),
            re.findall(r"\d+", text),
        )
        if len(amounts) != 1:
            raise say.needs_amount.refusal(trait=self.label.lower(), type=type_)
        return f"{type_} {whole(int(amounts[0]), self.label, 1)}"

    def over(self, under: Any, value: Any) -> Any:
        """A typed amount replaces the entry's amount for that type, and leaves the others."""
        typed = {each.split()[0] for each in value}
        return (*(each for each in under if each.split()[0] not in typed), *value)


def amount_list(label: str, meaning: str, spelt: str) -> Several:
    """A word for a trait that lists types with amounts. `spelt` is a pattern for its name."""
    return _AmountList(label, meaning, spelt=spelt, example="fire 5", what="damage type")


def highest(amounts: Iterable[str], type_: str) -> int:
    """The highest amount that applies to a damage type, among items such as "fire 5", or 0."""
    groups = (type_, ALL, _PHYSICAL if type_ in PHYSICAL else "")
    pairs = (each.split() for each in amounts)
    return max((int(amount) for name, amount in pairs if name in groups), default=0)
