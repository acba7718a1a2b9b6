"""What a word before the noun implies of a thing, as "toy" and "anchor" do of a wagon and chain."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from sunderkit.parsing.everyday.things import Thing
from sunderkit.parsing.everyday.words import BUILDS, SIZES
from sunderkit.vocabulary.names import Words, noun_of, words
from sunderkit.vocabulary.tables import read_table


@dataclass(frozen=True)
class Implication:
    """A row of implied.csv: what some words say of the things that they apply to."""

    words: tuple[str, ...]
    only: tuple[str, ...] = ()  # The kinds and nouns that it applies to, or none for all.
    never: tuple[str, ...] = ()  # The kinds and nouns that it does not apply to.
    size: str = ""  # A signed number of sizes, or the size that the thing is at most.
    thicker: str = ""  # What the usual thickness is multiplied by.
    build: str = ""
    substance: str = ""

    def applies_to(self, thing: Thing, noun: str) -> bool:
        """Whether it applies to the thing, which was typed as `noun`."""
        called = {thing.kind, noun_of(thing.name), noun_of(noun)}
        return called.isdisjoint(self.never) and not (self.only and called.isdisjoint(self.only))

    def changes_to(self, thing: Thing) -> Iterator[tuple[str, str]]:
        """The category and value of each way in which it makes the thing other than usual."""
        if self.size in SIZES:
            steps = min(0, SIZES.index(self.size) - SIZES.index(thing.size))
        else:
            steps = int(self.size or 0)
        if steps:
            yield "scale", str(steps)
        if self.thicker:
            yield "thicker", self.thicker
        is_stronger = self.build and BUILDS.index(self.build) > BUILDS.index(thing.build)
        if is_stronger or self.build == "flimsy" != thing.build:
            yield "build", self.build
        if self.substance and self.substance != thing.substance:
            yield "substance", self.substance


@cache
def implications() -> dict[Words, list[Implication]]:
    """The rows of implied.csv in their order, by each of their words."""
    found: dict[Words, list[Implication]] = {}
    for row in read_table(__file__, "implied.csv", Implication):
        for text in row.words:
            found.setdefault(words(text), []).append(row)
    return found


def implied_by(typed: Words, thing: Thing, noun: str) -> Implication | None:
    """The first row for those words that applies to the thing, which was typed as `noun`."""
    rows = implications().get(typed, ())
    return next((row for row in rows if row.applies_to(thing, noun)), None)
