"""What a thing's name says: its noun, and the words around it that describe it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from sunderkit.lexicon import ARTICLES, number_words
from sunderkit.parsing.everyday.implied import implications, implied_by, is_load
from sunderkit.parsing.everyday.substances import Substance, substance_named, substances
from sunderkit.parsing.everyday.things import Thing, plain_words, thing_named
from sunderkit.parsing.everyday.trailing import start_of_trailing
from sunderkit.parsing.everyday.words import SIZES
from sunderkit.vocabulary.names import (
    METAL_REINFORCED,
    PREPOSITIONS,
    WORD,
    Words,
    folded,
    split,
    words,
)
from sunderkit.vocabulary.tables import read_table
from sunderkit.vocabulary.units import LENGTH_WITH_UNIT

_MOST_WORDS_IN_A_NOUN = 6  # No known thing or row has more words in its name.
# The words that join more to a name's noun, as in "door to the tower" and "chain holding the gate".
LINKS = (*PREPOSITIONS, "holding")
_SUBSTANCE_PREPOSITIONS = ("of", "from")  # What follows these may be what the thing is made of.
_FILLER = (*ARTICLES, "and", "s", "very", "heavily", "made", "out", "sized", "is", "are")
_UNITS = ("inch", "inches", "foot", "feet", "ft", "yard", "yards")
# Beside one of these words, a unit is a measure.
_MEASURE_WORDS = (
    *("thick", "deep", "wide", "tall", "high", "long", "half"),
    *number_words(1, 10),
    *("twelve", "fifteen", "twenty", "thirty"),
)
# Shapes that a substance comes in, as in "oak boards" and "steel plates".
_PIECES = ("bar", "beam", "block", "board", "panel", "plate", "sheet", "slab", "slat", "tile")
_SOFT_METALS = ("gold", "silver")  # Bands of these are only for show.
# The families of substances, from the easiest to break to the hardest. Any other comes first.
_WEAKEST_FIRST = (
    "glass",
    "ice",
    "clay",
    "cloth",
    "rope",
    "leather",
    "bone",
    "wood",
    "stone",
    "metal",
)
_NUMBERING = re.compile("#?[0-9]+")
_JOINING = re.compile(r"[ -](?:and|&)[ -]| ?/ ?", re.IGNORECASE)
_SHORTEST_HALF = 3  # Each half of a compound such as "hatbox" has at least so many letters.
# A typed word in any of these categories overrules what another word only implies.
_OVERRULED_BY = {
    "scale": ("size",),
    "thicker": ("thicker", "measure"),
    "build": ("build",),
    "substance": ("substance", "own"),
}
# A length with no word for which way it runs but "long", as in "50 ft rope" and "ten-foot pole".
BARE_LENGTH = re.compile(
    rf"(?<![\w./-])({LENGTH_WITH_UNIT})(?P<long> long)? (?!(?:thick|deep|wide|tall|high|by|x)\b)"
)


@dataclass(frozen=True)
class _Meaning:
    """A row of words.csv: the words that give one value in one category."""

    category: str
    value: str = ""
    words: tuple[str, ...] = ()


@cache
def meanings() -> dict[Words, list[_Meaning]]:
    """The rows of words.csv, by each of their words. A word may have several meanings."""
    found: dict[Words, list[_Meaning]] = {}
    for row in read_table(__file__, "words.csv", _Meaning):
        for text in row.words:
            found.setdefault(words(text), []).append(row)
    return found


class NamePart(NamedTuple):
    """A word or a few words of a name, with what they tell of the thing."""

    # What it tells of the thing: a category in words.csv, such as "size" or "build", or else
    # "substance", "own" (a substance in a row's own name), "second" (a substance that need not be
    # broken), "scale" (sizes up or down that a word implies), "load" (what it holds), "length",
    # "number" or "other" (nothing of itself).
    category: str
    value: str  # The standard word for it: "wood" for "oak", and "sturdy" for "heavy".
    text: str  # As it was typed.
    span: tuple[int, int]  # Its place in the name, or (0, 0) if it came from a clause.
    # An implied part stands beside the part for its word, and has an empty span at the name's end.
    is_implied: bool = False


@dataclass(frozen=True)
class Name:
    """A name such as "heavy oak door", split into its noun and the parts that describe it."""

    text: str
    noun: str
    thing: Thing | None  # The everyday thing that the noun names, if it names one.
    is_row: bool  # The noun is a catalogue row's own name.
    parts: tuple[NamePart, ...]  # The words around the noun.

    def parts_about(self, *categories: str) -> list[NamePart]:
        """The parts in any of those categories, such as "size" or "substance"."""
        return [each for each in self.parts if each.category in categories]

    def without(self, *categories: str) -> "Name":
        """A copy without the parts in those categories. Its text is unchanged."""
        return replace(
            self, parts=tuple(each for each in self.parts if each.category not in categories)
        )

    def special_of(self, materials: Collection[str]) -> str | None:
        """The first of a game's special materials, such as mithral, that the name mentions."""
        return next(
            (each.value for each in self.parts_about("substance") if each.value in materials), None
        )

    def as_plain(self, special: Collection[str], made_of: Mapping[str, str]) -> "Name":
        """A copy in which each `special` material is its ordinary substance in `made_of`."""
        parts = (
            each._replace(value=made_of[each.value]) if each.value in special else each
            for each in self.parts
        )
        return replace(self, parts=tuple(parts))

    def text_without(self, parts: Iterable[NamePart]) -> str:
        """The name's text with those parts cut out, and any "and" or hyphen that they leave."""
        rest = self.text
        for start, end in (each.span for each in parts):
            rest = rest[:start] + " " * (end - start) + rest[end:]
        kept = " ".join(word for word in rest.split() if word.strip("-,"))
        return kept.removeprefix("and ").removeprefix("-")

    def given(self, category: str, value: str | None) -> "Name":
        """A copy with a value from a clause, which overrules the name's parts in that category."""
        if not value:
            return self
        alike = (
            each.value for each in meanings().get(words(value), ()) if each.category == category
        )
        kept = (
            each._replace(category="other") if each.category == category else each
            for each in self.parts
            if not (each.is_implied and category in _OVERRULED_BY[each.category])
        )
        return replace(self, parts=(*kept, NamePart(category, next(alike, value), value, (0, 0))))

    @property
    def is_known(self) -> bool:
        """Whether the noun is a catalogue row or an everyday thing."""
        return self.is_row or self.thing is not None

    @property
    def usual_size(self) -> str:
        return self.thing.size if self.thing else "medium"

    def size_from(self, usual: str) -> str:
        """The size that it names, or else the usual one after any word such as "giant"."""
        if named := self.parts_about("size"):
            return named[0].value
        return SIZES[max(0, min(len(SIZES) - 1, SIZES.index(usual) + self.bigger))]

    @property
    def bigger(self) -> int:
        """How many sizes up or down words such as "giant" and "little" move it.

        Such words move it by two at most, beyond what a word such as "toy" implies.
        """
        typed = sum(int(each.value) for each in self.parts_about("bigger"))
        return max(-2, min(2, typed)) + sum(int(each.value) for each in self.parts_about("scale"))

    @property
    def thicker(self) -> Fraction:
        """What words such as "thick" and "thin" multiply the usual thickness by.

        They do not stack: of several, the least counts.
        """
        return min(
            (Fraction(each.value) for each in self.parts_about("thicker")), default=Fraction(1)
        )


class NameReader:
    """Reads the names of things for one game.

    `is_row` says whether a text is the name of a catalogue row. `materials` has the game's own
    substances, each with the everyday one that it is a sort of.
    """

    def __init__(self, is_row: Callable[[str], bool], materials: Mapping[str, str]) -> None:
        self._is_row = is_row
        self.materials = materials
        self._material_by_words = {words(name): name for name in materials}

    def without_rows(self) -> "NameReader":
        """A reader that knows no catalogue, and so reads even a row's name word by word."""
        return NameReader(lambda name: False, self.materials)

    def substance(self, name: str) -> Substance:
        """The everyday substance of that name, or the one that a game's material is a sort of."""
        found = substance_named(name) or substance_named(self.materials[name])
        assert found
        return found

    def in_game(self, name: str) -> str:
        """The game's own name for a substance, or else for the nearest that it has."""
        return (
            name if name in self.materials else self.substance(name).among(self.materials) or name
        )

    def read(self, text: str) -> Name:
        """Split a name into its noun and the parts that describe it."""
        name = _with_load(_with_length(self._read_as_typed(text)))
        return _with_implied(self._with_one_substance(name))

    def _with_one_substance(self, name: Name) -> Name:
        """Settle on the substance to be broken, of two that are joined as "oak and iron" are.

        That is the weaker one, but for gear that is usually of the other. A hard metal beside wood
        makes the thing iron-bound.
        """
        pairs = pairwise(name.parts_about("substance"))
        joined = (
            (first, second)
            for first, second in pairs
            if _JOINING.fullmatch(name.text[first.span[1] : second.span[0]])
        )
        pair = next(joined, None)
        if not pair or pair[0].value == pair[1].value:
            return name
        is_gear = name.thing and name.thing.is_gear
        usual = self.substance(name.thing.substance).family if name.thing and is_gear else None

        def order(part: NamePart) -> tuple[bool, int]:
            family = self.substance(part.value).family
            return family != usual, _WEAKEST_FIRST.index(family) if family in _WEAKEST_FIRST else -1

        kept, other = sorted(pair, key=order)
        # The kept part spans both words, so that a picker which changes it leaves neither behind.
        settled = {
            kept: kept._replace(span=(pair[0].span[0], pair[1].span[1])),
            other: other._replace(category="second"),
        }
        parts = [settled.get(each, each) for each in name.parts if each.text != "&"]
        if self.substance(kept.value).family == "wood" and self._is_hard_metal(other.value):
            parts.append(NamePart("build", "iron-bound", "iron-bound", other.span))
        return self._with_one_substance(replace(name, parts=tuple(parts)))

    def _read_as_typed(self, text: str) -> Name:
        """Split a name into parts, each with the meaning that its own words have."""
        spans, tokens = _tokens(text)
        if binding := self._binding_after_noun(text, spans, tokens):
            start, end = binding.span
            name = self._read_as_typed(text[:start] + " " * (end - start) + text[end:])
            return replace(name, text=text, parts=(*name.parts, binding))
        if not (at := start_of_trailing(tokens, LINKS)):
            return self._read_without_trailing(text)
        start, end = spans[at][0], spans[-1][1]
        name = self._read_without_trailing(text[:start])
        trailing = NamePart("other", "", text[start:end], (start, end))
        return replace(name, text=text, parts=(*name.parts, trailing))

    def _binding_after_noun(
        self, text: str, spans: list[tuple[int, int]], tokens: list[str]
    ) -> NamePart | None:
        """Words such as "bound with iron" and "clad in steel plates", which say "iron-bound"."""
        for at in range(1, len(tokens) - 2):
            category, metal = self._meaning(words(tokens[at + 2])) or ("", "")
            is_bound = _binds(tokens[at]) and tokens[at + 1] in ("with", "in", "by")
            if is_bound and category == "substance" and self._is_hard_metal(metal):
                rest = tokens[at + 3 : at + 4]
                has_pieces = bool(rest) and (_binds(rest[0]) or words(rest[0])[-1] in _PIECES)
                span = spans[at][0], spans[at + 2 + has_pieces][1]
                return NamePart("build", "iron-bound", text[slice(*span)], span)
        return None

    def _is_hard_metal(self, substance: str) -> bool:
        return self.substance(substance).family == "metal" and substance not in _SOFT_METALS

    def _read_without_trailing(self, text: str) -> Name:
        """Read a name that has no words on where the thing is or who has it.

        It has a head, which holds the noun, and then any qualifiers. Each qualifier begins with
        a preposition or a bracket, as in "old door | of oak | (rotten)".
        """
        spans, tokens = _tokens(text)
        name = self._read_tokens(text, spans, tokens)
        if len(tokens) < 2 or not _NUMBERING.fullmatch(name.noun) or name.is_known:
            return name
        # In "cell door 12", the number only tells that door from the others.
        start, end = spans[-1]
        numbered = self._read_tokens(text, spans[:-1], tokens[:-1])
        number = NamePart("other", "", text[start:end], (start, end))
        return replace(numbered, parts=(*numbered.parts, number)) if numbered.is_known else name

    def _read_tokens(self, text: str, spans: list[tuple[int, int]], tokens: list[str]) -> Name:
        """Read a name's head and qualifiers. An unknown noun such as "hatbox" is split in two."""
        cuts = _qualifier_starts(text, spans, tokens)
        start, end, thing, is_row = self._find_noun(tokens, [*cuts, len(tokens)])
        if start < end and not (thing or is_row) and (at := _compound_joint(tokens[start])):
            (left, right), word = spans[start], tokens[start]
            return self._read_tokens(
                text,
                [*spans[:start], (left, left + at), (left + at, right), *spans[end:]],
                [*tokens[:start], word[:at], word[at:], *tokens[end:]],
            )
        is_unknown_before_of = cuts and not (thing or is_row) and tokens[cuts[0]] == "of"
        if is_unknown_before_of and (behind := self._read_after_of(text, spans[cuts[0]][1])):
            return behind
        # The noun itself may run past a cut, as "wall of force" does.
        bounds = [*(at for at in cuts if at >= end), len(tokens)]

        def parts_between(first: int, last: int) -> list[NamePart]:
            return list(self._parts(text, spans[first:last], tokens[first:last]))

        parts = parts_between(0, start) + parts_between(end, bounds[0])
        if is_row:  # A substance in the row's own name still has to agree with any other.
            in_noun = parts_between(start, end)
            parts += [
                each._replace(category="own") for each in in_noun if each.category == "substance"
            ]
        for first, last in pairwise(bounds):
            qualifier = parts_between(first + (tokens[first] in LINKS), last)
            if _describes_the_thing(tokens[first], qualifier, thing, parts):
                parts += qualifier
            else:
                span = spans[first][0], spans[last - 1][1]
                parts.append(NamePart("other", "", text[slice(*span)], span))
        noun = text[spans[start][0] : spans[end - 1][1]] if start < end else ""
        return Name(text, noun, thing, is_row, tuple(parts))

    def _read_after_of(self, text: str, at: int) -> Name | None:
        """Read "length of chain" or "stack of crates", where the thing comes after "of".

        `at` is the place after the "of". Returns None if what follows is no known thing, or if what
        comes before it names a substance.
        """
        if self.substances_in(text[:at]) or " of " in text[at:].casefold():
            return None
        name = self._read_as_typed(" " * at + text[at:])
        before = NamePart("other", "", text[:at], (0, at))
        return replace(name, text=text, parts=(before, *name.parts)) if name.is_known else None

    def substances_in(self, text: str) -> list[NamePart]:
        """Every substance that the text names, whether or not it is the thing's own."""
        return [each for each in self.parts_of(text) if each.category == "substance"]

    def parts_of(self, text: str) -> list[NamePart]:
        """The text's words as parts, with none of them taken for a noun."""
        return list(self._parts(text, *_tokens(text)))

    def _find_noun(self, tokens: list[str], cuts: list[int]) -> tuple[int, int, Thing | None, bool]:
        """Find the noun: the longest known name that ends where a noun can, or else one word.

        `cuts` has the index of each token that starts a qualifier such as "of oak", and then the
        number of tokens. Returns the noun's start and end among the tokens, its everyday thing if
        it has one, and whether it is a catalogue row's name.
        """
        head = cuts[0]
        ends = [*(at for at in reversed(cuts[1:]) if at - head < _MOST_WORDS_IN_A_NOUN), head]
        while ends[-1] > 1 and self._is_modifier(tokens[ends[-1] - 1]):
            ends.append(ends[-1] - 1)
        for end in ends:
            for start in range(max(0, end - _MOST_WORDS_IN_A_NOUN), min(end, head)):
                name = " ".join(tokens[start:end])
                thing = thing_named(words(name))
                splits_a_term = start and self._is_one_term(tokens[start - 1], tokens[start])
                # The noun of "oak and iron door" is not the row "iron door".
                splits_a_pair = self._is_second_substance(tokens, start)
                if thing or (self._is_row(name) and not splits_a_term and not splits_a_pair):
                    last = thing or thing_named(words(tokens[min(end, head) - 1]))
                    return start, end, last, not thing
        has_noun = head and not self._meaning(words(tokens[head - 1]))
        return head - 1 if has_noun else head, head, None, False

    def _is_second_substance(self, tokens: list[str], at: int) -> bool:
        """Whether the token at that index is a substance that "and" joins to another."""
        if at < 2 or tokens[at - 1] not in ("and", "&"):
            return False
        found = (self._meaning(words(tokens[each])) for each in (at - 2, at))
        return all(each and each[0] == "substance" for each in found)

    def _is_one_term(self, first: str, second: str) -> bool:
        """Whether two words belong together, as "cold iron" and "iron-reinforced" do."""
        pair = f"{first}-{second}"
        return words(pair) in self._material_by_words or bool(METAL_REINFORCED.fullmatch(pair))

    def _is_modifier(self, token: str) -> bool:
        """Whether the token is an adjective or a filler word, which may come after the noun."""
        return bool(self._meaning(words(token))) or token in plain_words() or token in _FILLER

    def _meaning(self, typed: Words) -> tuple[str, str] | None:
        """The category and value that those words have when they stand alone, if any."""
        if typed in self._material_by_words:
            return "substance", self._material_by_words[typed]
        if typed in substances():
            return "substance", substances()[typed].name
        usual = (
            each for each in meanings().get(typed, ()) if each.category not in ("binding", "trim")
        )
        return next(((each.category, each.value) for each in usual), None)

    def _parts(
        self, text: str, spans: list[tuple[int, int]], tokens: list[str]
    ) -> Iterator[NamePart]:
        """Group the tokens into parts, each with its meaning. Filler words are left out."""
        typed, at = tuple(" ".join(words(token)) for token in tokens), 0
        while at < len(tokens):
            length, category, value = self._longest_meaning(typed[at:], tokens[at])
            following = {each.category for each in meanings().get(typed[at + length :][:1], ())}
            # In "iron-banded" and "gold-inlaid", the substance is not the thing's own.
            if category == "substance" and following & {"binding", "trim"}:
                if self._is_hard_metal(value) and "binding" in following:
                    length, category, value = length + 1, "build", "iron-bound"
                elif "build" not in following:  # But a "wooden reinforced door" is of wood.
                    length, category, value = length + 1, "other", "iron-bound"
            if tokens[at] in _UNITS and _is_measure(tokens[max(0, at - 1) : at + 2]):
                category = "number"
            span = spans[at][0], spans[at + length - 1][1]
            if length > 1 or tokens[at] not in _FILLER:
                yield NamePart(category, value, text[slice(*span)], span)
            at += length

    def _longest_meaning(self, typed: Words, first_token: str) -> tuple[int, str, str]:
        """The length, category and value of the longest known term that the words begin with."""
        for length in range(min(3, len(typed)), 0, -1):
            if meaning := self._meaning(typed[:length]):
                return length, *meaning
            if length > 1 and typed[:length] in implications():
                return length, "other", ""
        return 1, _category_of_unknown(first_token), ""


def _with_length(name: Name) -> Name:
    """The name with one part for a length before its noun, as in "50 ft rope"."""
    found = BARE_LENGTH.search(folded(name.text)) if name.parts_about("number") else None
    if not found or not name.is_known or found.end() > name.text.rfind(name.noun):
        return name
    start, end = found.start(), found.end() - 1
    rest = (each for each in name.parts if not start <= each.span[0] < end)
    return replace(name, parts=(NamePart("length", "", name.text[start:end], (start, end)), *rest))


def _with_load(name: Name) -> Name:
    """The name with a bulk good just before its noun as its load, and not as its substance."""
    noun_start = name.text.rfind(name.noun)
    for part in name.parts_about("substance", "other"):
        is_before_noun = part.span[1] + 1 == noun_start
        if name.thing and is_before_noun and is_load(part.text, name.thing, name.noun):
            load = part._replace(category="load", value="")
            return replace(name, parts=tuple(load if each is part else each for each in name.parts))
    return name


def _with_implied(name: Name) -> Name:
    """The name with a part for each thing that a word before its noun implies.

    A word that says a thing outright overrules them. Of two that imply it, the first counts.
    """
    if not name.thing:
        return name
    noun_start = name.text.rfind(name.noun)
    for part in name.parts_about("other", "load"):
        row = implied_by(words(part.text), name.thing, name.noun)
        if not row or part.span[1] > noun_start:
            continue
        for category, value in row.changes_to(name.thing):
            is_implied_already = any(each.is_implied for each in name.parts_about(category))
            if not is_implied_already and not name.parts_about(*_OVERRULED_BY[category]):
                added = NamePart(category, value, part.text, (len(name.text),) * 2, is_implied=True)
                name = replace(name, parts=(*name.parts, added))
    return name


def _compound_joint(word: str) -> int | None:
    """Where a word such as "hatbox" divides into a word of the tables and a thing, if it does."""
    if not word.isascii() or word in plain_words():
        return None
    for at in range(_SHORTEST_HALF, len(word) - _SHORTEST_HALF + 1):
        first = words(word[:at])
        is_known = first in implications() or first in substances() or thing_named(first)
        if is_known and thing_named(words(word[at:])):
            return at
    return None


def _tokens(text: str) -> tuple[list[tuple[int, int]], list[str]]:
    """The span of each word in the text, and each word in lower case."""
    spans = [found.span() for found in WORD.finditer(text)]
    return spans, [text[start:end].casefold() for start, end in spans]


def _qualifier_starts(text: str, spans: list[tuple[int, int]], tokens: list[str]) -> list[int]:
    """The index of each token, after the first, that is a preposition or opens a bracket."""
    return [
        at
        for at in range(1, len(tokens))
        if tokens[at] in LINKS or "(" in text[spans[at - 1][1] : spans[at][0]]
    ]


def _binds(token: str) -> bool:
    """Whether the token is a word for strengthening with metal, such as "banded" or "studs"."""
    return any(each.category == "binding" for each in meanings().get(words(token), ()))


def _is_measure(around_a_unit: list[str]) -> bool:
    """Whether a unit is a measure, as in "six inch" and "foot-thick" but not "foot locker"."""
    return any(word in _MEASURE_WORDS or word.isdecimal() for word in around_a_unit)


def _category_of_unknown(token: str) -> str:
    """The category of a word that is in no table, such as "fireproof", "+1" or "12"."""
    if token.endswith("proof") and not token.startswith(("water", "weather", "sound")):
        return "immunity"
    if any(map(str.isdigit, token)):
        return "magic" if token.startswith("+") else "number"
    return "other"


def _without_adjectives(parts: list[NamePart]) -> list[NamePart]:
    """Leave out the plain words around a substance, as in "hewn granite" and "oak planks".

    In "an iron golem" and "Lady Amber" the substance is not the point, so all the parts are kept.
    """
    telling = [each for each in parts if each.category != "other"]
    front = parts[:-1] if parts and words(parts[-1].text)[-1] in _PIECES else parts
    ends_in_its_substance = [each for each in front if each.category == "substance"] == front[-1:]
    is_plain = all(each.text in plain_words() for each in front if each.category == "other")
    return telling if front and ends_in_its_substance and is_plain else parts


def _describes_the_thing(
    first: str, parts: list[NamePart], thing: Thing | None, parts_before: list[NamePart]
) -> bool:
    """Whether a qualifier tells how the thing itself is made.

    It does in "door of solid oak" and "door with iron bands", but not in "chest of gold". `first`
    is the qualifier's first token, `parts` its parts, and `parts_before` the name's earlier parts.
    """
    if first == "with":
        return bool(parts) and all(each[:2] == ("build", "iron-bound") for each in parts)
    if first not in LINKS:
        return True  # They are in brackets.
    if first == "of" and not any(each.category in ("substance", "own") for each in parts_before):
        parts = _without_adjectives(parts)
    is_its_contents = first == "of" and thing is not None and thing.kind == "container"
    is_about_its_making = all(
        each.category in ("substance", "build", "damage", "thicker") for each in parts
    )
    names_substance = any(each.category == "substance" for each in parts)
    return (
        first in _SUBSTANCE_PREPOSITIONS
        and is_about_its_making
        and names_substance
        and not is_its_contents
    )


@cache
def known_words() -> frozenset[str]:
    """Every word that says something of a thing's figures."""
    rows = (row for each in meanings().values() for row in each)
    parts = (text for row in rows if row.category not in ("trim", "negative") for text in row.words)
    names = (text for row in substances().values() for text in (row.name, *row.common_names))
    return frozenset(split(" ".join([*parts, *names])))
