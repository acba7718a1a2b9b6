"""A game's catalogue of objects, and finding one by name without guessing."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, Generic, Self, TypeVar

from sunderkit.errors import AmbiguousNameError
from sunderkit.text import likely_meant, quote, short_listing
from sunderkit.vocabulary.names import METAL_REINFORCED, SUBSTANCES, Words, noun_of, split, words


@dataclass(frozen=True, kw_only=True)
class Row:
    """A catalogue object. Each game adds a field for each further column of its table."""

    brief: ClassVar[str]  # A template for a row's figures, to tell it from other matches.
    # The fields for the figure that stops a hit, and for points.
    main_figures: ClassVar[tuple[str, str]]
    scales: ClassVar[bool] = True  # Whether an estimate may be in proportion to a row's figures.
    # Fields, such as a break DC, that hold only for the row's own build and substance. An
    # estimate for a weaker build or another substance does not inherit them.
    build_dependent_figures: ClassVar[tuple[str, ...]] = ()

    name: str
    kind: str = "object"
    substance: str = "other"
    aliases: tuple[str, ...] = ()
    has_lock: bool = False  # It can be picked, though its kind does not say so.
    pick_dc: int | None = None
    inches: Fraction | None = None  # The thickness that its points are for.
    sections: int = 1
    # If a bare noun fits several rows, the one with the lowest rank here is taken. 0 is no rank.
    default_rank: int = 0
    see: tuple[str, ...] = ()  # Other rows that its name may be meant for.
    is_spell: bool = False
    part_of: str = ""  # The name of the thing that it is a part of, as in "galley's sails".
    whole_name: bool = False  # Whether a part of its name, such as the noun, is not enough.

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    def is_called(self, name: str) -> bool:
        """Whether the name has the same noun as one of the row's own names."""
        return noun_of(name) in map(noun_of, self.names)

    def bounded(self, keep: Callable[[int, int], int], other: Self) -> Self:
        """A copy in which each main figure is the `min` or the `max` of its own and `other`'s."""
        kept: dict[str, Any] = {
            k: keep(getattr(self, k), getattr(other, k)) for k in self.main_figures
        }
        return replace(self, **kept)

    @property
    def figures(self) -> str:
        """The row's figures in brief, as text."""
        return self.brief.format_map(vars(self))


R = TypeVar("R", bound=Row)


class Catalogue(Generic[R]):
    """A game's listed objects, to be found by name."""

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
        self._load_unlisted = more
        self.rows = tuple(rows)
        self.examples = tuple(replace(row, whole_name=True) for row in examples)
        self.custom_needs = custom_needs
        self._by_words = {
            words(name): row for row in (*self.examples, *self.rows) for name in row.names
        }

    def __iter__(self) -> Iterator[R]:
        return iter(self.rows)

    @cached_property
    def _name_words(self) -> dict[str, set[str]]:
        """The words in each row's names, by the row's name."""
        return {row.name: {*words(" ".join(row.names))} for row in self.rows}

    @cached_property
    def _name_and_substance_words(self) -> dict[str, set[str]]:
        """The words in each row's names and those for its substance, by the row's name."""
        return {row.name: self._name_words[row.name] | _substance_words(row) for row in self.rows}

    @cached_property
    def vocabulary(self) -> set[str]:
        """Every word that helps to find a row, both as it is written and in the singular."""
        named = split(" ".join(name for row in self.rows for name in row.names))
        return set(named).union(*self._name_and_substance_words.values())

    @cached_property
    def _unlisted(self) -> dict[Words, R]:
        return {words(name): row for name, row in self._load_unlisted().items()}

    def unlisted(self, name: str) -> R | None:
        """The row that the game has for an everyday name, though it does not list that row."""
        return self._unlisted.get(words(name))

    def has(self, name: str) -> bool:
        """Whether that is a row's whole name or alias."""
        return words(name) in self._by_words

    def exact(self, name: str) -> R | None:
        """The row of that very name, to which a word for its own substance may be added."""
        typed = words(name)
        if row := self._by_words.get(typed):
            return row
        for index, word in enumerate(typed):
            row = self._by_words.get(typed[:index] + typed[index + 1 :])
            if row and word in _substance_words(row):
                return row
        return None

    def matches(self, name: str) -> list[R]:
        """The rows that a name may mean.

        That is the exact match, if there is one. Otherwise it is the rows whose names have every
        typed word, or failing that, those whose names and substance have every typed word.
        """
        if row := self.exact(name):
            return [row]
        typed = set(words(name))
        if not typed or METAL_REINFORCED.search(name):
            return []
        for known in (self._name_words, self._name_and_substance_words):
            rows = [r for r in self.rows if typed <= known[r.name] and not r.whole_name]
            if rows := [row for row in rows if not _takes_binding_for_substance(row, typed)]:
                return rows
        return []

    def plainest(self, name: str) -> R | None:
        """The one row that matches, or of several, the one ranked plainest for that noun."""
        rows = self.matches(name)
        if len(rows) == 1:
            return rows[0]
        marked = (row for row in rows if row.default_rank and row.is_called(name))
        return min(marked, key=lambda row: row.default_rank, default=None)

    @cached_property
    def _parts_by_whole(self) -> dict[Words, list[R]]:
        parts: dict[Words, list[R]] = {}
        for row in (*self.rows, *self.examples):
            if row.part_of:
                parts.setdefault(words(row.part_of), []).append(row)
        return parts

    def parts_of(self, name: str) -> list[R]:
        """The rows for the printed parts of the thing that has that name or alias."""
        whole = self.exact(name)
        return self._parts_by_whole.get(words(whole.name if whole else name), [])

    def with_noun(self, name: str, like: R) -> list[R]:
        """The rows that have the noun of that name, or the noun of the row `like`."""
        return [row for row in self.rows if row.is_called(name) or row.is_called(like.name)]

    def ambiguous(self, name: str) -> AmbiguousNameError:
        """The error for a name that matches several rows, which names the first of them."""
        rows = self.matches(name)
        names = short_listing((row.name for row in rows), "or", room=120)
        message = f"{quote(name, 35)} matches {len(rows)} objects. Name one: {names}."
        return AmbiguousNameError(message, (row.name for row in rows))

    def search(self, text: str) -> list[R]:
        """The rows in which every typed word starts a word, those by their own name first."""
        typed = list(zip(split(text), words(text), strict=True))

        def fits(row: R) -> bool:
            known = {
                *self._name_and_substance_words[row.name],
                *split(" ".join(row.names)),
                row.kind,
            }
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
        """The row's name that differs from this one only by one misspelt word, if any does.

        A word that `is_word` knows is never taken for a misspelling.
        """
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

    def names_close_to(self, name: str) -> list[str]:
        """The names of a few rows that a misspelt name may be meant for."""
        known = self.vocabulary | {"wooden"}
        mended = (
            word if word in known else next(iter(likely_meant(word, known)), word)
            for word in split(name)
        )
        return [row.name for row in self.matches(" ".join(mended))[:4]]


AnyCatalogue = Catalogue[Any]


def _substance_words(row: Row) -> set[str]:
    """The plain words for the row's family of substances, such as "iron" and "steel"."""
    family = SUBSTANCES.get(row.substance)
    return {word for word, substance in SUBSTANCES.items() if substance == family}


def _takes_binding_for_substance(row: Row, typed: set[str]) -> bool:
    """Whether "iron" was typed without "bound", and the row is only iron-bound."""
    bindings = (pair for name in row.names for pair in pairwise(words(name)) if pair[1] == "bound")
    return "bound" not in typed and any(
        metal in typed and metal not in _substance_words(row) for metal, _ in bindings
    )


def _only_difference(typed: Words, listed: Words) -> int | None:
    """The index of the one word in which two names differ, or None unless just one does."""
    if len(typed) != len(listed):
        return None
    differ = [index for index, word in enumerate(typed) if word != listed[index]]
    return differ[0] if len(differ) == 1 else None
