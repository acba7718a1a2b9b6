"""A campaign's materials: each a known substance with clauses."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from sunderkit import limits
from sunderkit.campaigns.campaign import Entries, by_words
from sunderkit.campaigns.wording import say
from sunderkit.model.target import Target
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.phrase import Phrase
from sunderkit.parsing.working import Material
from sunderkit.text import plain
from sunderkit.vocabulary.names import WORD, family, words
from sunderkit.vocabulary.word_types import Adjustment, Choice


class Materials(Mapping[str, Material]):
    """A campaign's materials by name, each read from its text when it is asked for.

    `word` is the game's word for what an object is made of.
    """

    def __init__(self, entries: Entries, game: AnyGame) -> None:
        self._entries = entries
        self._game = game
        self._names = by_words(entries)
        self._longest = max(map(len, self._names), default=0)
        self.word = next(w for w in game.grammar.words if isinstance(w, Choice) and w.is_substance)

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, name: object) -> bool:
        return name in self._entries

    def __getitem__(self, name: str) -> Material:
        return self._read(name, ())

    def _read(self, name: str, above: tuple[str, ...]) -> Material:
        """Read a material, and any that it builds on. `above` has those that led here."""
        check_chain(name, above)
        text = self._entries[name]
        substance, _, rest = plain(text, "material").partition(",")
        clauses = self._game.grammar.read(f"it,{rest}")
        if getattr(clauses, self.word.key):
            raise say.two_substances.refusal()
        # A material suits any object, so a change to a figure that one lacks is passed over.
        optional_changes: dict[str, Any] = {
            key: value._replace(is_optional=True)
            for key, value in vars(clauses).items()
            if isinstance(value, Adjustment)
        }
        clauses = replace(clauses, **optional_changes)
        if (under := self._names.get(words(substance), name)) != name:
            base = self._read(under, (*above, name))
            return Material(name, text, base.substance, clauses.over(base.clauses))
        return Material(name, text, self.word.check(substance), clauses)

    def named_in(self, phrase: Phrase) -> Phrase:
        """The phrase, with a material in its name moved to the clause for what it is made of.

        If starmetal is a kind of iron, "starmetal door" becomes "iron door, made of starmetal".
        """
        objects = self._game.catalogue_rows
        if getattr(phrase, self.word.key) or objects.has(phrase.name):
            return phrase
        if not (found := next(self._mentions(phrase.name), None)):
            return phrase
        name, before, after = found
        with_substance = f"{before}{self[name].substance}{after}"
        without_material = " ".join((before + after).split())
        if not phrase.has_required_figures or objects.exact(with_substance):
            needs_substance = objects.matches(with_substance) or not without_material
            phrase = replace(phrase, name=with_substance if needs_substance else without_material)
        made_of: dict[str, Any] = {self.word.key: name}
        return replace(phrase, **made_of)

    def of(self, target: Target) -> str | None:
        """The name of the house material that an object is made of with no clause to say so.

        It is one in the object's name, or one that has the name of the object's substance.
        """
        named = (name for name, _, _ in self._mentions(target.name))
        own = (n for n in named if family(self[n].substance) == family(target.substance))
        return next(own, None) or self._names.get(words(target.substance))

    def _mentions(self, text: str) -> Iterator[tuple[str, str, str]]:
        """Each material in a text, longest first, with what is before and after it."""
        spans, typed = [found.span() for found in WORD.finditer(text)], words(text)
        for length in range(self._longest, 0, -1):
            for at in range(min(len(spans), len(typed)) - length + 1):
                if name := self._names.get(typed[at : at + length]):
                    yield name, text[: spans[at][0]], text[spans[at + length - 1][1] :]


def check_chain(name: str, above: tuple[str, ...]) -> None:
    """Refuse an entry that is among those `above`, which build on it, or is too deep in them."""
    if name in above:
        raise say.loop.refusal(names=[f'"{each}"' for each in above[above.index(name) :]])
    if len(above) >= limits.ENTRY_DEPTH:
        raise say.too_deep.refusal(most=limits.ENTRY_DEPTH)
