"""Substances, by their own names and their common ones."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache

from sunderkit.vocabulary.names import Words, words
from sunderkit.vocabulary.tables import read_table

# On a hafted weapon, these say only what its head is made of.
PLAIN_HEADS = ("iron", "steel", "gold", "stone", "brick")
_HARDNESS = {"wood": 1, "stone": 2, "metal": 3}  # The rest are softer than all three.


@dataclass(frozen=True)
class Substance:
    """A row of substances.csv."""

    name: str
    family: str  # What an answer's `substance` says: iron and steel are both metal.
    nearest: str = ""  # What it counts as in a game that lacks it.
    common_names: tuple[str, ...] = ()

    def lineage(self) -> Iterator[str]:
        """Its name, then those that it may count as, the nearest first."""
        yield self.name
        if self.nearest:
            yield from substances()[words(self.nearest)].lineage()
        elif self.family != self.name:
            yield self.family

    def among(self, known: Collection[str]) -> str | None:
        """The nearest to this substance of those that a game knows, if it knows any."""
        return next((name for name in self.lineage() if name in known), None)

    def is_no_harder_than(self, other: "Substance") -> bool:
        """Whether it is of a softer family than the other, or of the same family."""
        mine, theirs = (_HARDNESS.get(each.family, 0) for each in (self, other))
        return mine < theirs or self.family == other.family


@cache
def substances() -> dict[Words, Substance]:
    """Every substance, by the words of its own name and of each common name."""
    rows = read_table(__file__, "substances.csv", Substance)
    return {words(name): row for row in rows for name in (row.name, *row.common_names)}


def substance_named(name: str) -> Substance | None:
    return substances().get(words(name))


def family_of(name: str) -> str:
    """The family of the named substance. An unknown name, such as "other", is its own family."""
    found = substance_named(name)
    return found.family if found else name
