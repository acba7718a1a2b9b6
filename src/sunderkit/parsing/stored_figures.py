"""Phrases that keep a stored object's figures.

A stored phrase may read otherwise today: its house entry or a ruling has changed, or a later
release takes its name for another row. Whatever reads such a phrase again goes through here.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from fractions import Fraction
from itertools import islice, product
from typing import Any

from sunderkit.errors import SunderError
from sunderkit.model.target import Target
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.phrase import Phrase
from sunderkit.vocabulary.names import words
from sunderkit.vocabulary.word_types import Adjustment, Figure
from sunderkit.vocabulary.words import said_by, words_of

Reader = Callable[[str], Target]
Values = dict[str, Any]  # By the keys of a phrase's fields.

# A target's fields that change no result, or that a scene keeps up to date by itself.
_LABELS = frozenset(
    {"name", "title", "custom", "estimated", "house", "when_broken", "working", "rulings"}
    | {"assumed", "switches", "last_share"}
)
_UNKNOWN_SUBSTANCE = "other"


def has_same_figures(one: Target, other: Target) -> bool:
    """Whether a card would show the same figures for both."""
    mine, theirs = ((each.figures, each.layers, each.through_at) for each in (one, other))
    return mine == theirs


def phrase_with_figures(
    game: AnyGame, phrase: str, stored: Target, read: Reader | None = None
) -> str | None:
    """A phrase that gives the figures of `stored` today, or None if no phrase can.

    It is `phrase` itself if that still does, and otherwise has as few clauses added as will do.
    `read` gives the object for a text, where that is not simply `game.target`.
    """
    search = _PhraseSearch(game, stored, read or game.target)
    best, fewest = None, None
    for text in search.phrases(phrase):
        differences = search.differences(text)
        if differences == 0:
            return text
        if differences is not None and (fewest is None or differences < fewest):
            best, fewest = text, differences
    return best


def edited_phrase(game: AnyGame, phrase: str, stored: Target, typed: str) -> str | None:
    """What `typed` means as an edit of a stored object's `phrase`. None if it changes nothing.

    While it names the same thing, only the words that differ change the stored figures.
    """
    if typed == phrase:
        return None
    kept = phrase_with_figures(game, phrase, stored)
    if typed == kept:
        return None
    try:
        old, new = game.read_phrase(phrase), game.read_phrase(typed)
    except SunderError:
        return typed
    if words(old.name) != words(new.name):
        return typed
    if not (changes := _changes(old, new)):
        return None if words(old.full_name) == words(new.full_name) else typed
    if kept in (phrase, None):
        return typed
    base = game.read_phrase(kept)
    values = _dependent_figures(game, old, new, base) | {
        key: _changed_value(getattr(old, key), value, getattr(base, key))
        for key, value in changes.items()
    }
    return str(base.changed(**values))


def _changes(old: Phrase, new: Phrase) -> Values:
    """The new value of each word that differs between two phrases."""
    keys = (word.key for word in words_of(type(new)))
    return {key: getattr(new, key) for key in keys if getattr(new, key) != getattr(old, key)}


def _changed_value(old: Any, new: Any, kept: Any) -> Any:
    """A word's value once its change from `old` to `new` is made to the value that was `kept`.

    A list gains and loses the same items, and an adjustment such as "+5" moves the kept figure by
    as much as it changed. Any other value is replaced.
    """
    if isinstance(new, tuple) and not isinstance(new, Adjustment):
        return tuple(dict.fromkeys((*(each for each in kept if each not in old), *new)))
    are_relative = all(each is None or isinstance(each, Adjustment) for each in (old, new))
    if not are_relative or kept is None:
        return new
    by = (new.by if new else 0) - (old.by if old else 0)
    return kept + by if isinstance(kept, int) else Adjustment(kept.by + by)


def _dependent_figures(game: AnyGame, old: Phrase, new: Phrase, base: Phrase) -> Values:
    """New values for the figures written into `base` that the edit changes by way of other words.

    A new size changes the hit points, for example, so the stored hit points must not be kept.
    """
    keys = [word.key for word in words_of(type(new)) if isinstance(word, Figure)]
    try:
        before = game.target(str(old)).stats
        after = game.target(str(replace(new, **{key: getattr(old, key) for key in keys}))).stats
    except SunderError:
        return {}
    written = (key for key in keys if isinstance(getattr(base, key), int))
    return {key: after[key] for key in written if after.get(key) != before.get(key)}


class _PhraseSearch:
    """Looks for a phrase that gives a stored object's figures, and checks each by reading it."""

    def __init__(self, game: AnyGame, stored: Target, read: Reader) -> None:
        self._game, self._stored, self._read = game, stored, read
        self._keys = {each.name for each in fields(game.phrase_type)}

    def differences(self, text: str) -> int | None:
        """How many lesser properties, such as the kind, differ between the text and the object.

        None if a figure differs, or the text does not read.
        """
        try:
            target = self._read(text)
        except SunderError:
            return None
        stored = self._stored
        if not has_same_figures(target, stored):
            return None
        keys = {each.name for each in fields(stored) if each.compare} - _LABELS
        if stored.substance == _UNKNOWN_SUBSTANCE:
            keys.remove("substance")
        return sum(getattr(target, key) != getattr(stored, key) for key in keys)

    def phrases(self, phrase: str) -> Iterator[str]:
        """Texts to try: the phrase as it is, then each starting phrase with figures written in."""
        yield phrase
        every = self._figure_values(self._stored.figures)
        for base in self._starting_phrases(phrase):
            tries = product((self._missing_figures(base), every), self._points_values())
            found = (self._shortest(base, figures | points) for figures, points in tries)
            yield from islice(filter(None, found), 1)

    def _missing_figures(self, base: Phrase) -> Values:
        """Values for the stored figures that `base` does not give today.

        A negative figure can only be typed as an adjustment, so it is worked out from today's.
        """
        try:
            today = self._read(str(base))
        except SunderError:
            return {}
        values = self._figure_values(
            each for each in self._stored.figures if each not in today.figures
        )
        for key, value in values.items():
            if isinstance(value, Adjustment) and (figure := today.stats.get(key)) is not None:
                typed = getattr(base, key)
                so_far = typed.by if isinstance(typed, Adjustment) else 0
                values[key] = Adjustment(value.by - figure + so_far)
        return values

    def _starting_phrases(self, phrase: str) -> Iterator[Phrase]:
        """Phrases to write the stored figures into, closest to the stored phrase first.

        No clause can take a figure or a trait away, so the last ones are bare names.
        """
        stored, game = self._stored, self._game
        with suppress(SunderError):
            typed = game.read_phrase(phrase)
            if not (stored.custom or stored.house or stored.estimated):
                yield replace(typed, name=stored.name)  # The row that its name used to find.
            yield typed
        for name in (stored.name, f"original {stored.name}", "object"):
            yield game.phrase_type(name)

    def _figure_values(self, figures: Iterable[str]) -> Values:
        """The values for figures as a card shows them, such as "hardness 5", apart from points.

        A card writes each figure as a clause, so the grammar can read it.
        """
        values: Values = {}
        for figure in figures:
            if figure != self._stored.points_figure:
                with suppress(SunderError):
                    said = self._game.grammar.read_partial(f"object, {figure}")
                    given = said_by(said, words_of(type(said)))
                    values |= {word.key: getattr(said, word.key) for word in given}
        return values

    def _points_values(self) -> Iterator[Values]:
        """Each way to type the stored points and layers: alone, in sections or as a thickness."""
        stored, key = self._stored, self._game.phrase_type.required_figures[-1]
        parts, whole = stored.last_share if len(stored.layers) == 1 else (1, 1)
        shapes: list[Values] = [{}]
        if "sections" in self._keys:
            shapes.append({"sections": len(stored.layers)})
        elif stored.feet:
            depth = Fraction(sum(stored.feet)).limit_denominator(1200)
            shapes += [{"thickness": depth}, {"thickness": depth, "kind": stored.kind}]
        ends = [{"until": each} for each in ("broken", "destroyed") if "until" in self._keys]
        amounts = dict.fromkeys((stored.layers[0], stored.layers[0] * whole // parts))
        for end in ({}, *ends):
            for shape in shapes:
                yield from ({key: amount} | shape | end for amount in amounts)

    def _lesser_values(self) -> Values:
        """Values for the stored properties that are not figures, where the game has the word."""
        stored = self._stored
        values = {
            "kind": stored.kind,
            self._game.phrase_type.substance_key: stored.substance,
            "arcane_lock": stored.is_sealed,
        }
        return {key: value for key, value in values.items() if key in self._keys}

    def _shortest(self, base: Phrase, values: Values) -> str | None:
        """The text of `base` with those values, any lesser ones that help, and none to spare.

        None if those values do not give the stored figures.
        """
        fewest = self.differences(str(base.changed(**values)))
        if fewest is None:
            return None
        for key, value in self._lesser_values().items():
            more = values | {key: value}
            found = self.differences(str(base.changed(**more))) if fewest else None
            if found is not None and found < fewest:
                values, fewest = more, found
        for spare in list(values):
            fewer = {key: value for key, value in values.items() if key != spare}
            found = self.differences(str(base.changed(**fewer)))
            if found is not None and found <= fewest:
                values, fewest = fewer, found
        return str(base.changed(**values))
