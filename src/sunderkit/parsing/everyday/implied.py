"""What a word before the noun implies of a thing, as "toy" and "anchor" do of a wagon and chain."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from sunderkit.parsing.everyday.things import Thing, thing_named
from sunderkit.parsing.everyday.words import BUILDS, SIZES
from sunderkit.vocabulary.names import Words, noun_of, words
from sunderkit.vocabulary.tables import read_table

# The kinds of thing that a lid or a door is made to match. A tower's door is not as big as a tower.
_CLOSES = {"lid": ("container", "object"), "door": ("container", "furniture")}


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
        called = _called(thing, noun)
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
    """What those words imply of the thing, which was typed as `noun`. A row of the table wins."""
    rows = implications().get(typed, ())
    return next((row for row in rows if row.applies_to(thing, noun)), _to_match(typed, thing))


def _to_match(typed: Words, closure: Thing) -> Implication | None:
    """What makes a lid or a door match the thing that it is named after, as in "coffin lid"."""
    whole = thing_named(typed)
    if not whole or whole.kind not in _CLOSES.get(closure.name, ()):
        return None
    if SIZES.index(whole.size) > SIZES.index("large"):
        return None
    steps = SIZES.index(whole.size) - SIZES.index(closure.size)
    return Implication(
        typed,
        size=whole.size if closure.kind == "door" else str(steps),
        thicker="3/2" if whole.inches >= 3 * closure.inches else "",
        build=whole.build,
        substance=whole.substance,
    )


@dataclass(frozen=True)
class _Load:
    """A row of loads.csv: bulk goods, and the kinds and nouns that hold them."""

    words: tuple[str, ...]
    only: tuple[str, ...]


@cache
def _loads() -> tuple[_Load, ...]:
    return tuple(read_table(__file__, "loads.csv", _Load))


def is_load(word: str, thing: Thing, noun: str) -> bool:
    """Whether a word before the noun is what the thing holds, as in "hay cart"."""
    called = _called(thing, noun)
    return any(word.casefold() in row.words and called & {*row.only} for row in _loads())


def _called(thing: Thing, noun: str) -> set[str]:
    """The kind and the nouns by which a table may list the thing, which was typed as `noun`."""
    return {thing.kind, thing.name, noun_of(thing.name), noun_of(noun)}
