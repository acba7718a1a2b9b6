"""What a thing's name says: its noun, and the words around it that describe it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from sunderkit.parsing.everyday.substances import Substance, substance_named, substances
from sunderkit.parsing.everyday.things import Thing, plain_words, thing_named
from sunderkit.parsing.everyday.trailing import start_of_trailing
from sunderkit.parsing.everyday.words import SIZES
from sunderkit.vocabulary.names import METAL_REINFORCED, WORD, Words, split, words
from sunderkit.vocabulary.tables import read_table

_LONGEST = 6  # The words in any name.
# The noun comes before these. After the first two may come what it is made of.
_PREPOSITIONS = (
    *("of", "from", "with", "to", "in", "into", "on", "at", "by", "for", "near"),
    *("behind", "beside", "under", "over", "above", "across", "around", "holding"),
)
_FILLER = ("a", "an", "the", "and", "s", "very", "heavily", "made", "out", "sized", "is", "are")
_UNITS = ("inch", "inches", "foot", "feet", "ft", "yard", "yards")
_BY_A_UNIT = (
    *("thick", "deep", "wide", "tall", "high", "long", "half", "one", "two", "three", "four"),
    *("five", "six", "seven", "eight", "nine", "ten", "twelve", "fifteen", "twenty", "thirty"),
)
_PIECES = ("bar", "beam", "block", "board", "panel", "plate", "sheet", "slab", "slat", "tile")
_SOFT_METALS = ("gold", "silver")  # Bands of these are only for show.


@dataclass(frozen=True)
class _Meaning:
    says: str
    value: str = ""
    words: tuple[str, ...] = ()


@cache
def meanings() -> dict[Words, list[_Meaning]]:
    found: dict[Words, list[_Meaning]] = {}
    for row in read_table(__file__, "words.csv", _Meaning):
        for text in row.words:
            found.setdefault(words(text), []).append(row)
    return found


class Said(NamedTuple):
    """Some words of a name, and what they say."""

    says: str  # As in words.csv, or "substance", "number" or "other".
    value: str
    text: str
    span: tuple[int, int]


@dataclass(frozen=True)
class Name:
    text: str
    noun: str
    thing: Thing | None
    is_row: bool  # The noun is a catalogue row's own name.
    said: tuple[Said, ...]

    def saying(self, *says: str) -> list[Said]:
        return [each for each in self.said if each.says in says]

    def without(self, *says: str) -> "Name":
        return replace(self, said=tuple(each for each in self.said if each.says not in says))

    def special_of(self, materials: Collection[str]) -> str | None:
        """The one of a game's special materials that it names."""
        return next((e.value for e in self.saying("substance") if e.value in materials), None)

    def as_plain(self, special: Collection[str], made_of: Mapping[str, str]) -> "Name":
        """With the substance that each special material is a sort of, in place of that."""
        said = (e._replace(value=made_of[e.value]) if e.value in special else e for e in self.said)
        return replace(self, said=tuple(said))

    def text_without(self, said: Iterable[Said]) -> str:
        rest = self.text
        for start, end in (each.span for each in said):
            rest = rest[:start] + " " * (end - start) + rest[end:]
        kept = " ".join(word for word in rest.split() if word.strip("-,"))
        return kept.removeprefix("and ").removeprefix("-")

    def given(self, says: str, value: str | None) -> "Name":
        """With a value from outside the name, in place of any inside it."""
        if not value:
            return self
        alike = (each.value for each in meanings().get(words(value), ()) if each.says == says)
        kept = (e._replace(says="other") if e.says == says else e for e in self.said)
        return replace(self, said=(*kept, Said(says, next(alike, value), value, (0, 0))))

    @property
    def is_known(self) -> bool:
        return self.is_row or self.thing is not None

    @property
    def usual_size(self) -> str:
        return self.thing.size if self.thing else "medium"

    def size_from(self, usual: str) -> str:
        """The size that it names, or else the usual one after any word such as "giant"."""
        if named := self.saying("size"):
            return named[0].value
        return SIZES[max(0, min(len(SIZES) - 1, SIZES.index(usual) + self.bigger))]

    @property
    def bigger(self) -> int:
        """By how many sizes, for words such as "giant"."""
        return max(-2, min(2, sum(int(each.value) for each in self.saying("bigger"))))

    @property
    def thicker(self) -> Fraction:
        return min((Fraction(each.value) for each in self.saying("thicker")), default=Fraction(1))


class NameReader:
    """`materials` is a game's own substances, each with the one that it is a sort of."""

    def __init__(self, is_row: Callable[[str], bool], materials: Mapping[str, str]) -> None:
        self._is_row = is_row
        self.materials = materials
        self._own = {words(name): name for name in materials}

    def without_rows(self) -> "NameReader":
        """One that reads a row's name word by word."""
        return NameReader(lambda name: False, self.materials)

    def substance(self, name: str) -> Substance:
        found = substance_named(name) or substance_named(self.materials[name])
        assert found
        return found

    def in_game(self, name: str) -> str:
        """The game's own name for a substance, or else for the nearest that it has."""
        return (
            name if name in self.materials else self.substance(name).among(self.materials) or name
        )

    def read(self, text: str) -> Name:
        spans, tokens = _tokens(text)
        if binding := self._binding_after_noun(text, spans, tokens):
            start, end = binding.span
            name = self.read(text[:start] + " " * (end - start) + text[end:])
            return replace(name, text=text, said=(*name.said, binding))
        if not (at := start_of_trailing(tokens, _PREPOSITIONS)):
            return self._read_without_trailing(text)
        start, end = spans[at][0], spans[-1][1]
        name = self._read_without_trailing(text[:start])
        trailing = Said("other", "", text[start:end], (start, end))
        return replace(name, text=text, said=(*name.said, trailing))

    def _binding_after_noun(
        self, text: str, spans: list[tuple[int, int]], tokens: list[str]
    ) -> Said | None:
        """Words such as "bound with iron" and "clad in steel plates", which say "iron-bound"."""
        for at in range(1, len(tokens) - 2):
            says, metal = self._meaning(words(tokens[at + 2])) or ("", "")
            is_bound = _binds(tokens[at]) and tokens[at + 1] in ("with", "in", "by")
            if is_bound and says == "substance" and self._is_hard_metal(metal):
                rest = tokens[at + 3 : at + 4]
                has_pieces = bool(rest) and (_binds(rest[0]) or words(rest[0])[-1] in _PIECES)
                span = spans[at][0], spans[at + 2 + has_pieces][1]
                return Said("build", "iron-bound", text[slice(*span)], span)
        return None

    def _is_hard_metal(self, substance: str) -> bool:
        return self.substance(substance).family == "metal" and substance not in _SOFT_METALS

    def _read_without_trailing(self, text: str) -> Name:
        """Read a name that has no words on where the thing is or who has it.

        It has a head, which holds the noun, and then any qualifiers. Each qualifier begins with
        a preposition or a bracket, as in "old door | of oak | (rotten)".
        """
        spans, tokens = _tokens(text)
        cuts = _qualifier_starts(text, spans, tokens)
        start, end, thing, is_row = self._noun(tokens, [*cuts, len(tokens)])
        is_unknown_before_of = cuts and not (thing or is_row) and tokens[cuts[0]] == "of"
        if is_unknown_before_of and (behind := self._behind_of(text, spans[cuts[0]][1])):
            return behind
        # The noun itself may run past a cut, as "wall of force" does.
        bounds = [*(at for at in cuts if at >= end), len(tokens)]

        def said_in(first: int, last: int) -> list[Said]:
            return list(self._said(text, spans[first:last], tokens[first:last]))

        said = said_in(0, start) + said_in(end, bounds[0])
        if is_row:  # A substance in the row's own name still has to agree with any other.
            in_noun = said_in(start, end)
            said += [each._replace(says="own") for each in in_noun if each.says == "substance"]
        for first, last in pairwise(bounds):
            qualifier = said_in(first + (tokens[first] in _PREPOSITIONS), last)
            if _describe_the_noun(tokens[first], qualifier, thing, said):
                said += qualifier
            else:
                span = spans[first][0], spans[last - 1][1]
                said.append(Said("other", "", text[slice(*span)], span))
        noun = text[spans[start][0] : spans[end - 1][1]] if start < end else ""
        return Name(text, noun, thing, is_row, tuple(said))

    def _behind_of(self, text: str, at: int) -> Name | None:
        """In "length of chain" and "stack of crates", only the second noun is a thing."""
        if self.substances_in(text[:at]) or " of " in text[at:].casefold():
            return None
        name = self.read(" " * at + text[at:])
        before = Said("other", "", text[:at], (0, at))
        return replace(name, text=text, said=(before, *name.said)) if name.is_known else None

    def substances_in(self, text: str) -> list[Said]:
        """Wherever they stand."""
        said = self._said(text, *_tokens(text))
        return [each for each in said if each.says == "substance"]

    def _noun(self, tokens: list[str], cuts: list[int]) -> tuple[int, int, Thing | None, bool]:
        """The longest known name that ends where a noun can, or else the last word there."""
        head = cuts[0]
        ends = [*(at for at in reversed(cuts[1:]) if at - head < _LONGEST), head]
        while ends[-1] > 1 and self._describes(tokens[ends[-1] - 1]):
            ends.append(ends[-1] - 1)
        for end in ends:
            for start in range(max(0, end - _LONGEST), min(end, head)):
                name = " ".join(tokens[start:end])
                thing = thing_named(words(name))
                splits = start and self._is_one_term(tokens[start - 1], tokens[start])
                if thing or (self._is_row(name) and not splits):
                    last = thing or thing_named(words(tokens[min(end, head) - 1]))
                    return start, end, last, not thing
        has_noun = head and not self._meaning(words(tokens[head - 1]))
        return head - 1 if has_noun else head, head, None, False

    def _is_one_term(self, first: str, second: str) -> bool:
        """A row's name must not take the second half of "cold iron" or "iron-reinforced"."""
        pair = f"{first}-{second}"
        return words(pair) in self._own or bool(METAL_REINFORCED.fullmatch(pair))

    def _describes(self, token: str) -> bool:
        return bool(self._meaning(words(token))) or token in plain_words() or token in _FILLER

    def _meaning(self, typed: Words) -> tuple[str, str] | None:
        if typed in self._own:
            return "substance", self._own[typed]
        if typed in substances():
            return "substance", substances()[typed].name
        usual = (each for each in meanings().get(typed, ()) if each.says not in ("binding", "trim"))
        return next(((each.says, each.value) for each in usual), None)

    def _said(self, text: str, spans: list[tuple[int, int]], tokens: list[str]) -> Iterator[Said]:
        typed, at = [" ".join(words(token)) for token in tokens], 0
        while at < len(tokens):
            options = (
                (length, meaning)
                for length in range(min(3, len(tokens) - at), 0, -1)
                if (meaning := self._meaning(tuple(typed[at : at + length])))
            )
            length, (says, value) = next(options, (1, (_sort_of(tokens[at]), "")))
            following = {each.says for each in meanings().get(tuple(typed[at + length :][:1]), ())}
            if says == "substance" and following & {"binding", "trim"}:
                is_bound = self._is_hard_metal(value) and "binding" in following
                if is_bound or "build" not in following:  # Not "wooden reinforced door".
                    length, says, value = length + 1, "build" if is_bound else "other", "iron-bound"
            if tokens[at] in _UNITS and _is_measure(tokens[max(0, at - 1) : at + 2]):
                says = "number"
            span = spans[at][0], spans[at + length - 1][1]
            if length > 1 or tokens[at] not in _FILLER:
                yield Said(says, value, text[slice(*span)], span)
            at += length


def _tokens(text: str) -> tuple[list[tuple[int, int]], list[str]]:
    spans = [found.span() for found in WORD.finditer(text)]
    return spans, [text[start:end].casefold() for start, end in spans]


def _qualifier_starts(text: str, spans: list[tuple[int, int]], tokens: list[str]) -> list[int]:
    """The index of each token, after the first, that is a preposition or opens a bracket."""
    return [
        at
        for at in range(1, len(tokens))
        if tokens[at] in _PREPOSITIONS or "(" in text[spans[at - 1][1] : spans[at][0]]
    ]


def _binds(token: str) -> bool:
    return any(each.says == "binding" for each in meanings().get(words(token), ()))


def _is_measure(around_a_unit: list[str]) -> bool:
    """As in "six inch" and "foot-thick", but not "foot locker"."""
    return any(word in _BY_A_UNIT or word.isdecimal() for word in around_a_unit)


def _sort_of(token: str) -> str:
    if token.endswith("proof") and not token.startswith(("water", "weather", "sound")):
        return "immunity"
    if any(map(str.isdigit, token)):
        return "magic" if token.startswith("+") else "number"
    return "other"


def _without_adjectives(said: list[Said]) -> list[Said]:
    """Leave out the plain words around a substance, as in "hewn granite" and "oak planks".

    In "an iron golem" and "Lady Amber" the substance is not what the phrase is about, so they stay.
    """
    telling = [each for each in said if each.says != "other"]
    front = said[:-1] if said and words(said[-1].text)[-1] in _PIECES else said
    ends_in_its_substance = [each for each in front if each.says == "substance"] == front[-1:]
    is_plain = all(each.text in plain_words() for each in front if each.says == "other")
    return telling if front and ends_in_its_substance and is_plain else said


def _describe_the_noun(
    first: str, said: list[Said], thing: Thing | None, said_before: list[Said]
) -> bool:
    """As in "door of solid oak" and "door with iron bands", but not "chest of gold"."""
    if first == "with":
        return bool(said) and all(each[:2] == ("build", "iron-bound") for each in said)
    if first not in _PREPOSITIONS:
        return True  # They are in brackets.
    if first == "of" and not any(each.says in ("substance", "own") for each in said_before):
        said = _without_adjectives(said)
    holds_it = first == "of" and thing is not None and thing.kind == "container"
    is_make = all(each.says in ("substance", "build", "damage", "thicker") for each in said)
    names_substance = any(each.says == "substance" for each in said)
    return first in _PREPOSITIONS[:2] and is_make and names_substance and not holds_it


@cache
def known_words() -> frozenset[str]:
    """Every word that says something of a thing's figures."""
    rows = (row for each in meanings().values() for row in each)
    said = (text for row in rows if row.says not in ("trim", "negative") for text in row.words)
    names = (text for row in substances().values() for text in (row.name, *row.common_names))
    return frozenset(split(" ".join([*said, *names])))
