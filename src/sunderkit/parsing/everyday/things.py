"""The table of everyday things."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path

from sunderkit.vocabulary.names import Words, split, words


@dataclass(frozen=True)
class Thing:
    """As one usually finds it."""

    name: str
    aliases: tuple[str, ...] = ()
    kind: str = "object"
    substance: str = ""
    size: str = "medium"
    build: str = "plain"
    inches: Fraction = Fraction(1)  # Of solid stuff to get through, not its outer width.

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @property
    def has_lock(self) -> bool:
        return self.kind in ("lock", "fetters")

    @property
    def is_gear(self) -> bool:
        return self.kind in ("weapon", "armor", "shield")


@cache
def _cells() -> dict[str, list[str]]:
    """By each name, as it is written. Only the row that is asked for is made a `Thing`."""
    with Path(__file__).with_name("things.csv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return {name: row for row in rows for name in (row[0], *row[1].split("|")) if name}


@cache
def _by_initial(letter: str) -> dict[Words, str]:
    return {words(name): name for name in _cells() if name[0] == letter}


def thing_named(name: Words) -> Thing | None:
    """By the `words` of any of its names."""
    if not name or not (written := _by_initial(name[0][0]).get(name)):
        return None
    first, aliases, kind, substance, size, build, inches = _cells()[written]
    others = tuple(filter(None, aliases.split("|")))
    return Thing(first, others, kind, substance, size, build, Fraction(inches))


def names() -> Iterator[str]:
    return iter(_cells())


def search(text: str) -> list[str]:
    """The names in which every typed word starts a word: the shortest first, one for each thing."""
    starts = split(text)
    found: dict[str, str] = {}
    for name in sorted((n for n in _cells() if starts[0] in n), key=len) if starts else ():
        spaced = f" {name}".replace("-", " ")
        if all(f" {start}" in spaced for start in starts):
            found.setdefault(_cells()[name][0], name)
    return sorted(found.values(), key=lambda name: not name.startswith(starts[0]))


@cache
def vocabulary() -> frozenset[str]:
    """Every word of every name."""
    return frozenset(split(" ".join(_cells())))


@cache
def nouns() -> frozenset[str]:
    return frozenset(name.rpartition(" ")[2] for name in _cells())


@cache
def plain_words() -> frozenset[str]:
    """Real words that say nothing of a thing's figures, and so are no slips for any that do."""
    return frozenset(Path(__file__).with_name("plain_words.txt").read_text("utf-8").split())
