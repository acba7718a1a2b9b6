"""A game's damage types, and the words that stand for them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from sunderkit.dice.parts import PHYSICAL
from sunderkit.dice.symbols import NOTATION
from sunderkit.errors import InvalidInputError
from sunderkit.text import listing, quote
from sunderkit.vocabulary.word_types import Choice
from sunderkit.vocabulary.words import Word

SHORT_TYPES = {
    "slash": "slashing",
    "pierce": "piercing",
    "bludgeon": "bludgeoning",
    "blunt": "bludgeoning",
}
LIGHTNING = ("lightning", "electricity", "electric", "electrical")  # One type in every game.
TRAITS = ("vulnerable", "resistant", "immune")


def is_same_weapon(one: str, other: str) -> bool:
    """Whether two names could be of one weapon, as "sword" and "longsword" could."""
    return weapon_meant(one, other) is not None


def weapon_meant(usual: str, typed: str) -> str | None:
    """The more exact of the two names, or None if they are of two weapons. Either may be ""."""
    if not usual or not typed:
        return usual or typed
    from sunderkit.damage.weapons import closer_name  # Keeps the weapons out of start-up.

    return closer_name(usual, typed)


def other_spellings(names: Iterable[str]) -> dict[str, str]:
    """Other words for a game's types, each with its type, such as "blunt" for bludgeoning."""
    own = [name for name in names if name in LIGHTNING]
    return SHORT_TYPES | {word: name for name in own for word in LIGHTNING if word != name}


@dataclass(frozen=True)
class DamageTypes:
    """The damage types of one game, and how they are written."""

    others: tuple[str, ...]  # The game's types apart from the three physical ones.
    traits: tuple[str, ...] = TRAITS
    has_nonmagical: bool = False  # A trait may be against all damage, or nonmagical only.
    qualifiers: tuple[str, ...] = ()  # Words that may go with a type, as in "magic fire".
    aliases: tuple[tuple[str, str], ...] = ()  # The game's other words, each with its type.

    @property
    def names(self) -> tuple[str, ...]:
        return (*PHYSICAL, *self.others)

    @cached_property
    def words(self) -> dict[str, str]:
        """Every word for a type, with the type that it stands for."""
        return (
            {name: name for name in self.names} | other_spellings(self.names) | dict(self.aliases)
        )

    @cached_property
    def plain_words(self) -> frozenset[str]:
        """Every word of notation or of a type. A text with no other words names no weapon."""
        return NOTATION.union(self.words, self.qualifiers)

    @property
    def word(self) -> Word:
        """The damage type as an attack word, for pickers and help."""
        meaning = "the type of the dice before it"
        return Choice(
            "Damage type", meaning, form="{}", choices=self.names, key="type", with_dice=True
        )

    def for_trait(self, trait: str) -> tuple[str, ...]:
        """The types that an object may have this trait against: none, if the game lacks it."""
        return self.names if trait in self.traits else ()

    def plain(self, type_: str) -> str:
        """The type under which traits list this one. A game with qualified types overrides it."""
        return type_

    def translate(self, types: tuple[str, ...]) -> tuple[str, ...]:
        """A weapon's types in this game's words, or none if the game lacks the first of them."""
        own = tuple(self.words.get(each, each) for each in types)
        return own if self.plain(own[0]) in self.names else ()

    def read(self, words: list[str]) -> str:
        """The one type that the `words` after some dice give."""
        for word in words:
            if word not in self.words:
                raise InvalidInputError(f"{quote(word)} is no damage type, weapon or attack word.")
        types = list(dict.fromkeys(self.words[word] for word in words))
        if len(types) > 1:
            raise InvalidInputError(
                f"{quote(' '.join(words))} is both {listing(types)}. "
                f"Give each its own dice: 2d6 {types[0]} + 1d6 {types[1]}."
            )
        return types[0]
