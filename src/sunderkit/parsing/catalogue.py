"""A game's table of objects, and finding one by name without guessing."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, Generic, Self, TypeVar

from sunderkit.errors import AmbiguousNameError
from sunderkit.text import likely_meant, offer, quote
from sunderkit.vocabulary.names import METAL_REINFORCED, SUBSTANCES, Words, noun_of, split, words

_MOST_LISTED = 12


@dataclass(frozen=True, kw_only=True)
class Row:
    """A catalogue object. Each game adds a field for each further column of its table."""

    brief: ClassVar[str]  # A template for its figures, to tell it from other matches.
    main: ClassVar[tuple[str, str]]  # The figure that stops a hit, and that for its points.
    scales: ClassVar[bool] = True  # An estimate may have its figures in proportion to a row's.
    of_its_make: ClassVar[
        tuple[str, ...]
    ] = ()  # Figures that a weaker build or other substance lacks.

    name: str
    kind: str = "object"
    substance: str = "other"
    aliases: tuple[str, ...] = ()
    has_lock: bool = False  # It can be picked, though its kind does not say so.
    pick_dc: int | None = None
    inches: Fraction | None = None  # The thickness that its points are for.
    sections: int = 1
    plain: int = 0  # Of several rows that fit a noun, the one with the lowest mark is taken.
    see: tuple[str, ...] = ()  # Other rows that its name may be meant for.
    is_spell: bool = False
    whole_name: bool = False  # A part of its name does not find it.

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    def is_called(self, name: str) -> bool:
        """Whether the name's noun is one of its own."""
        return noun_of(name) in map(noun_of, self.names)

    def bounded(self, keep: Callable[[int, int], int], other: Self) -> Self:
        """With the `min` or the `max` of each of its main figures and another row's."""
        kept: dict[str, Any] = {k: keep(getattr(self, k), getattr(other, k)) for k in self.main}
        return replace(self, **kept)

    @property
    def figures(self) -> str:
        return self.brief.format_map(vars(self))


R = TypeVar("R", bound=Row)


class Catalogue(Generic[R]):
    def __init__(
        self,
        rows: Iterable[R],
        custom_needs: str,
        more: Callable[[], Mapping[str, R]] = dict,
        examples: Iterable[R] = (),
    ) -> None:
        """`custom_needs` is the clauses that a custom object must have, for messages.

        `more` gives rows that are not listed, under the everyday names that they are for.
        `examples` are not listed either, and are found by their whole names.
        """
        self._more = more
        self.rows = tuple(rows)
        self.examples = tuple(replace(row, whole_name=True) for row in examples)
        self.custom_needs = custom_needs
        self._by_words = {
            words(name): row for row in (*self.examples, *self.rows) for name in row.names
        }

    @cached_property
    def _named(self) -> dict[str, set[str]]:
        return {row.name: {*words(" ".join(row.names))} for row in self.rows}

    @cached_property
    def _vocabulary(self) -> dict[str, set[str]]:
        return {row.name: self._named[row.name] | _own_substance(row) for row in self.rows}

    @cached_property
    def vocabulary(self) -> set[str]:
        named = split(" ".join(name for row in self.rows for name in row.names))
        return set(named).union(*self._vocabulary.values())

    @cached_property
    def _unlisted(self) -> dict[Words, R]:
        return {words(name): row for name, row in self._more().items()}

    def unlisted(self, name: str) -> R | None:
        return self._unlisted.get(words(name))

    def has(self, name: str) -> bool:
        return words(name) in self._by_words

    def exact(self, name: str) -> R | None:
        """The row of that very name, to which a word for its own substance may be added."""
        typed = words(name)
        if row := self._by_words.get(typed):
            return row
        for index, word in enumerate(typed):
            row = self._by_words.get(typed[:index] + typed[index + 1 :])
            if row and word in _own_substance(row):
                return row
        return None

    def matches(self, name: str) -> list[R]:
        """The exact match; else the rows with all the words, by name alone or else by substance."""
        if row := self.exact(name):
            return [row]
        typed = set() if METAL_REINFORCED.search(name) else set(words(name))
        for known in (self._named, self._vocabulary) if typed else ():
            rows = [r for r in self.rows if typed <= known[r.name] and not r.whole_name]
            if rows := [row for row in rows if not _takes_binding_for_substance(row, typed)]:
                return rows
        return []

    def plainest(self, name: str) -> R | None:
        """The one row that fits, or of several the one that the table marks for that noun."""
        rows = self.matches(name)
        if len(rows) == 1:
            return rows[0]
        marked = (row for row in rows if row.plain and row.is_called(name))
        return min(marked, key=lambda row: row.plain, default=None)

    def with_noun(self, name: str, like: R) -> list[R]:
        return [row for row in self.rows if row.is_called(name) or row.is_called(like.name)]

    def ambiguous(self, name: str) -> AmbiguousNameError:
        rows = self.matches(name)
        lines = [f"  {row.name} ({row.figures})" for row in rows[:_MOST_LISTED]]
        if len(rows) > _MOST_LISTED:
            lines.append(f"  and {len(rows) - _MOST_LISTED} more")
        message = f"{quote(name)} matches {len(rows)} objects. Name one:\n" + "\n".join(lines)
        return AmbiguousNameError(message, (row.name for row in rows))

    def search(self, text: str) -> list[R]:
        """The rows in which every typed word starts a word, those by their own name first."""
        typed = list(zip(split(text), words(text), strict=True))

        def fits(row: R) -> bool:
            known = {*self._vocabulary[row.name], *split(" ".join(row.names)), row.kind}
            if "wood" in known:
                known.add("wooden")
            return all(
                singular in known or any(word.startswith(start) for word in known)
                for start, singular in typed
            )

        def is_by_alias(row: R) -> bool:
            return not all(any(w.startswith(s) for w in words(row.name)) for _, s in typed)

        return sorted(filter(fits, self.rows), key=is_by_alias)

    def one_slip_from(self, name: str, is_word: Callable[[str], bool]) -> str | None:
        """The row's name that this one is a misspelling of. What `is_word` knows is no slip."""
        typed = words(name)
        for row in self.rows if len(typed) > 1 else ():
            for listed in row.names:
                slip = _only_difference(typed, words(listed))
                if slip is not None and (word := split(name)[slip]) not in self.vocabulary:
                    spellings = {split(listed)[slip], words(listed)[slip]}
                    spellings |= {"wooden"} if "wood" in spellings else set()
                    if likely_meant(word, spellings) and not is_word(word):
                        return listed
        return None

    def suggestion(self, name: str) -> str:
        """A sentence to append to a message, or nothing if the name is no slip for a row's."""
        known = self.vocabulary | {"wooden"}
        mended = [w if w in known else [*likely_meant(w, known), w][0] for w in split(name)]
        return offer([row.name for row in self.matches(" ".join(mended))[:4]])


AnyCatalogue = Catalogue[Any]


def _own_substance(row: Row) -> set[str]:
    family = SUBSTANCES.get(row.substance)
    return {word for word, substance in SUBSTANCES.items() if substance == family}


def _takes_binding_for_substance(row: Row, typed: set[str]) -> bool:
    """Whether "iron" was typed without "bound", and the row is only iron-bound."""
    bindings = (pair for name in row.names for pair in pairwise(words(name)) if pair[1] == "bound")
    return "bound" not in typed and any(
        metal in typed and metal not in _own_substance(row) for metal, _ in bindings
    )


def _only_difference(typed: Words, listed: Words) -> int | None:
    if len(typed) != len(listed):
        return None
    differ = [index for index, word in enumerate(typed) if word != listed[index]]
    return differ[0] if len(differ) == 1 else None
