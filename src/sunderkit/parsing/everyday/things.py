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
    """A row of things.csv: an everyday thing in its usual substance, size and build."""

    name: str
    aliases: tuple[str, ...] = ()
    kind: str = "object"
    substance: str = ""
    size: str = "medium"
    build: str = "plain"
    inches: Fraction = Fraction(1)  # The solid thickness to get through, not its outer width.

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @property
    def has_lock(self) -> bool:
        return self.kind in ("lock", "fetters")

    @property
    def is_gear(self) -> bool:
        return self.kind in ("weapon", "armor", "shield")

    @property
    def is_natural(self) -> bool:
        """Whether it grew or formed by itself, and so was built for nobody."""
        return self.name in _natural_things()


@cache
def _natural_things() -> frozenset[str]:
    path = Path(__file__).with_name("natural_things.txt")
    return frozenset(path.read_text("utf-8").splitlines())


@cache
def _cells_by_name() -> dict[str, list[str]]:
    """The cells of each row of things.csv, by each of its names as it is written.

    The table is long, so only a row that is asked for is made into a `Thing`.
    """
    with Path(__file__).with_name("things.csv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return {name: row for row in rows for name in (row[0], *row[1].split("|")) if name}


@cache
def _by_initial(letter: str) -> dict[Words, str]:
    """The written names that start with a letter, by their words. A look-up needs no others."""
    return {words(name): name for name in _cells_by_name() if name[0] == letter}


def thing_named(name: Words) -> Thing | None:
    """The thing that has that name or alias, which is given as `words` returns it."""
    if not name or not (written := _by_initial(name[0][0]).get(name)):
        return None
    first, aliases, kind, substance, size, build, inches = _cells_by_name()[written]
    others = tuple(filter(None, aliases.split("|")))
    return Thing(first, others, kind, substance, size, build, Fraction(inches))


def names() -> Iterator[str]:
    """Every name and alias in the table."""
    return iter(_cells_by_name())


def search(text: str) -> list[str]:
    """The names in which every typed word starts a word: the shortest first, one for each thing."""
    starts = split(text)
    found: dict[str, str] = {}
    for name in sorted((n for n in _cells_by_name() if starts[0] in n), key=len) if starts else ():
        spaced = f" {name}".replace("-", " ")
        if all(f" {start}" in spaced for start in starts):
            found.setdefault(_cells_by_name()[name][0], name)
    return sorted(found.values(), key=lambda name: not name.startswith(starts[0]))


@cache
def vocabulary() -> frozenset[str]:
    """Every word of every name."""
    return frozenset(split(" ".join(_cells_by_name())))


@cache
def nouns() -> frozenset[str]:
    """The last word of every name."""
    return frozenset(name.rpartition(" ")[2] for name in _cells_by_name())


@cache
def plain_words() -> frozenset[str]:
    """Real words that change no figure. They are never taken for misspellings of any that do."""
    return frozenset(Path(__file__).with_name("plain_words.txt").read_text("utf-8").split())
