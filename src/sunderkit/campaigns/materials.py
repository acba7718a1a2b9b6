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
    """Each is read when it is first used."""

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
        check_chain(name, above)
        text = self._entries[name]
        substance, _, rest = plain(text, "material").partition(",")
        clauses = self._game.grammar.read(f"it,{rest}")
        if getattr(clauses, self.word.key):
            raise say.two_substances.refusal()
        lenient: dict[str, Any] = {
            key: value._replace(if_it_can=True)
            for key, value in vars(clauses).items()
            if isinstance(value, Adjustment)
        }
        clauses = replace(clauses, **lenient)
        if (under := self._names.get(words(substance), name)) != name:
            base = self._read(under, (*above, name))
            return Material(name, text, base.substance, clauses.over(base.clauses))
        return Material(name, text, self.word.check(substance), clauses)

    def named_in(self, phrase: Phrase) -> Phrase:
        """The phrase, with a material that its name holds put as "made of" that."""
        objects = self._game.table
        if getattr(phrase, self.word.key) or objects.has(phrase.name):
            return phrase
        if not (found := next(self._in(phrase.name), None)):
            return phrase
        name, before, after = found
        alike, bare = f"{before}{self[name].substance}{after}", " ".join((before + after).split())
        if not phrase.has_every_figure or objects.exact(alike):
            phrase = replace(phrase, name=alike if objects.matches(alike) or not bare else bare)
        made_of: dict[str, Any] = {self.word.key: name}
        return replace(phrase, **made_of)

    def of(self, target: Target) -> str | None:
        """The one that stands for an object's own substance."""
        named = (name for name, _, _ in self._in(target.name))
        own = (n for n in named if family(self[n].substance) == family(target.substance))
        return next(own, None) or self._names.get(words(target.substance))

    def _in(self, text: str) -> Iterator[tuple[str, str, str]]:
        """Each material in a text, longest first, with what is before and after it."""
        spans, typed = [found.span() for found in WORD.finditer(text)], words(text)
        for length in range(self._longest, 0, -1):
            for at in range(min(len(spans), len(typed)) - length + 1):
                if name := self._names.get(typed[at : at + length]):
                    yield name, text[: spans[at][0]], text[spans[at + length - 1][1] :]


def check_chain(name: str, above: tuple[str, ...]) -> None:
    """An entry may build on another, but not on itself by way of others."""
    if name in above:
        raise say.loop.refusal(names=[f'"{each}"' for each in above[above.index(name) :]])
    if len(above) >= limits.ENTRY_DEPTH:
        raise say.too_deep.refusal(most=limits.ENTRY_DEPTH)
