"""A game's damage types, and the words that stand for them."""

from dataclasses import dataclass
from functools import cached_property

from sunderkit.errors import InvalidInputError
from sunderkit.reading.clauses import Clause, any_of
from sunderkit.reading.modifiers import Modifier
from sunderkit.text import did_you_mean, listing, one_of, plain, quote

PHYSICAL = ("slashing", "piercing", "bludgeoning")
SHORT_TYPES = {
    "slash": "slashing",
    "pierce": "piercing",
    "bludgeon": "bludgeoning",
    "blunt": "bludgeoning",
}
WEAPONS = {
    weapon + plural: type_
    for type_, weapons in {
        "slashing": "axe battleaxe greataxe handaxe sword longsword greatsword",
        "piercing": "dagger spear arrow pick",
        "bludgeoning": "club mace hammer warhammer maul ram",
    }.items()
    for weapon in weapons.split()
    for plural in ("", "s")
}


@dataclass(frozen=True)
class DamageTypes:
    names: tuple[str, ...]

    @cached_property
    def words(self) -> dict[str, str]:
        return {name: name for name in self.names} | SHORT_TYPES | WEAPONS

    def read(self, words: list[str], attack_words: tuple[Modifier, ...]) -> str:
        """The one type that the words after some dice give, such as "slashing axe"."""
        for word in words:
            if word not in self.words:
                others = [each.sample for each in attack_words if not each.choices]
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

    def each(self, given: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
        """One type or several, by their full names and without repeats."""
        many = given if isinstance(given, tuple | list | set | frozenset) else (given,)
        typed = (plain(word, "damage type").lower() for word in many)
        named = (one_of(SHORT_TYPES.get(word, word), self.names, "damage type") for word in typed)
        return tuple(dict.fromkeys(named))

    def clause(self, key: str, lead: str) -> Clause:
        """A clause that ends in a list of types, such as "vulnerable to fire and cold"."""
        more = rf"(?:(?:,? and |,? or |, ?|/| & )(?:{any_of([*self.names, *SHORT_TYPES])})\b)*"

        def read(types: str) -> tuple[str, ...]:
            spaced = types.replace(",", " ").replace("/", " ")
            return tuple(word for word in spaced.split() if word not in ("and", "or", "&"))

        return Clause(key, rf"(?:{lead}) (\w+{more})(?: damage)?", read, repeats=True)
