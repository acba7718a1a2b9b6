"""A game's damage types, and the words that stand for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sunderkit.dice.parts import PHYSICAL
from sunderkit.errors import InvalidInputError
from sunderkit.reading.word_types import Choice
from sunderkit.reading.words import Word
from sunderkit.text import did_you_mean, listing, quote

SHORT_TYPES = {
    "slash": "slashing",
    "pierce": "piercing",
    "bludgeon": "bludgeoning",
    "blunt": "bludgeoning",
}
WEAPONS = {
    weapon: type_
    for type_, weapons in {
        "slashing": "axe battleaxe greataxe handaxe sword longsword greatsword",
        "piercing": "dagger spear arrow pick",
        "bludgeoning": "club mace hammer warhammer maul ram",
    }.items()
    for weapon in weapons.split()
}
_KINDS_OF_PICK = ("light", "heavy", "war")
TRAITS = ("vulnerable", "resistant", "immune")


def is_same_weapon(one: str, other: str) -> bool:
    """A player may say "sword" for their longsword."""
    return one.endswith(other) or other.endswith(one)


@dataclass(frozen=True)
class DamageTypes:
    others: tuple[str, ...]  # Beside the three physical ones.
    traits: tuple[str, ...] = TRAITS

    @property
    def names(self) -> tuple[str, ...]:
        return (*PHYSICAL, *self.others)

    @cached_property
    def words(self) -> dict[str, str]:
        plurals = {f"{weapon}s": type_ for weapon, type_ in WEAPONS.items()}
        return {name: name for name in self.names} | SHORT_TYPES | WEAPONS | plurals

    @property
    def word(self) -> Word:
        meaning = "the type of the dice before it"
        return Choice(
            "Damage type", meaning, form="{}", choices=self.names, key="type", with_dice=True
        )

    def for_trait(self, trait: str) -> tuple[str, ...]:
        return self.names if trait in self.traits else ()

    def plain(self, type_: str) -> str:
        """The type that traits go by."""
        return type_

    def read(self, words: list[str], attack_words: Sequence[Word]) -> str:
        """The one type that the words after some dice give, such as "slashing axe"."""
        if "pick" in words:
            words = [word for word in words if word not in _KINDS_OF_PICK]
        for word in words:
            if word not in self.words:
                others = [each.sample for each in attack_words if each.meaning and not each.choices]
                hint = did_you_mean(word, [*self.words, *others]) or (
                    f" The types are {listing(self.names)}. Other words: {'; '.join(others)}."
                )
                raise InvalidInputError(f"{quote(word)} is no damage type or attack word.{hint}")
        types = list(dict.fromkeys(self.words[word] for word in words))
        if len(types) > 1:
            raise InvalidInputError(
                f"{quote(' '.join(words))} is both {listing(types)}. "
                f"Give each its own dice: 2d6 {types[0]} + 1d6 {types[1]}."
            )
        return types[0]
