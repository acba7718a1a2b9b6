"""A game's table of objects, and finding one by name without guessing."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from sunderkit.errors import AmbiguousNameError, UnknownNameError
from sunderkit.reading.names import SUBSTANCES, Words, split, words
from sunderkit.text import close_matches, offer, quote

_MOST_LISTED = 12


@dataclass(frozen=True, kw_only=True)
class Row:
    """A catalogue object. Each game adds a field for each further column of its table."""

    brief: ClassVar[str]  # A template for its figures, to tell it from other matches.

    name: str
    kind: str = "object"
    substance: str = "other"
    aliases: tuple[str, ...] = ()
    has_lock: bool = False  # It can be picked, though its kind does not say so.
    pick_dc: int | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @property
    def figures(self) -> str:
        return self.brief.format_map(vars(self))


R = TypeVar("R", bound=Row)


class Catalogue(Generic[R]):
    def __init__(self, rows: Iterable[R], custom_needs: str) -> None:
        """`custom_needs` is the clauses that a custom object must have, for messages."""
        self.rows = tuple(rows)
        self.custom_needs = custom_needs
        self._by_words = {words(name): row for row in self.rows for name in row.names}

    @cached_property
    def _named(self) -> dict[str, set[str]]:
        return {row.name: {*words(" ".join(row.names))} for row in self.rows}

    @cached_property
    def _vocabulary(self) -> dict[str, set[str]]:
        return {row.name: self._named[row.name] | _own_substance(row) for row in self.rows}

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
        typed = set(words(name))
        for known in (self._named, self._vocabulary) if typed else ():
            if rows := [row for row in self.rows if typed <= known[row.name]]:
                return rows
        return []

    def find(self, name: str) -> R:
        rows = self.matches(name)
        if not rows:
            raise UnknownNameError(
                f"{quote(name)} is not in the catalogue.{self.suggestion(name)} "
                f"A custom object needs {self.custom_needs}."
            )
        if len(rows) > 1:
            lines = [f"  {row.name} ({row.figures})" for row in rows[:_MOST_LISTED]]
            if len(rows) > _MOST_LISTED:
                lines.append(f"  and {len(rows) - _MOST_LISTED} more")
            message = f"{quote(name)} matches {len(rows)} objects. Name one:\n" + "\n".join(lines)
            raise AmbiguousNameError(message, (row.name for row in rows))
        return rows[0]

    def row_or_custom(self, name: str, *, has_every_figure: bool) -> R | None:
        """The row that a phrase means, or None for a custom object."""
        if not has_every_figure:
            return self.find(name)
        row = self.exact(name)
        if not row and (meant := self._one_slip_from(name)):
            raise UnknownNameError(
                f"{quote(name)} looks like a misspelling. Did you mean {quote(meant)}? "
                "For a custom object, add a word to its name."
            )
        return row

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

    def _one_slip_from(self, name: str) -> str | None:
        typed = words(name)
        known = set().union(*self._vocabulary.values())
        for row in self.rows if len(typed) > 1 else ():
            for listed in row.names:
                slip = _only_difference(typed, words(listed))
                if slip is not None and typed[slip] not in known:
                    spellings = {split(listed)[slip], words(listed)[slip]}
                    spellings |= {"wooden"} if "wood" in spellings else set()
                    if close_matches(split(name)[slip], spellings, 0.75):
                        return listed
        return None

    def suggestion(self, name: str) -> str:
        """A sentence to append to a message, or nothing if no row is close to the name."""
        known = set().union(*self._vocabulary.values())
        mended = [
            word if word in known else next(iter(close_matches(word, known | {"wooden"})), "")
            for word in words(name)
        ]
        close = [row.name for row in self.matches(" ".join(mended))]
        if not close or len(close) > 4:
            names = {listed.lower(): row.name for row in self.rows for listed in row.names}
            close = [names[each] for each in close_matches(name.lower(), names)] or close[:4]
        return offer(dict.fromkeys(close))


def _own_substance(row: Row) -> set[str]:
    family = SUBSTANCES.get(row.substance)
    return {word for word, substance in SUBSTANCES.items() if substance == family}


def _only_difference(typed: Words, listed: Words) -> int | None:
    if len(typed) != len(listed):
        return None
    differ = [index for index, word in enumerate(typed) if word != listed[index]]
    return differ[0] if len(differ) == 1 else None
