"""The catalogue row that a name's words pick out, in any order and by any synonym.

"Muddy cave floor" and "wall of hewn rock" are no row's name, but each tells one row from the others
of its kind. Without this step they would get an estimate, or the plainest row.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from sunderkit.lexicon import ARTICLES
from sunderkit.parsing.catalogue import AnyCatalogue, Row
from sunderkit.parsing.everyday.naming import Name, NamePart, NameReader
from sunderkit.parsing.everyday.substances import family_of
from sunderkit.parsing.everyday.synonyms import terms
from sunderkit.vocabulary.names import METAL_REINFORCED, SUBSTANCES, noun_of

_LINKING_WORDS = frozenset(("of", "with", "from", "and", *ARTICLES))
# Any ground can be called by these, whatever the noun of its row is.
_GROUND_NOUNS = frozenset(("ground", "road", "earth"))
# An estimate can use words in these categories. So they pick out a row only if the typed words
# make up the whole of its name.
_DESCRIBING = ("size", "bigger", "thicker", "build", "damage", "usual")


def _terms_in(text: str) -> frozenset[str]:
    """The text's words, with one spelling for all synonyms and without words such as "of"."""
    return frozenset(terms(text)) - _LINKING_WORDS


def _terms_of(row: Row) -> frozenset[str]:
    """The terms in all of a row's names, with the plain words for its substance."""
    own = (word for word, family in SUBSTANCES.items() if family == family_of(row.substance))
    return _terms_in(" ".join([*row.names, *own]))


@dataclass(frozen=True)
class _Candidate:
    """A row that has the typed noun, with what its names say."""

    row: Row
    names: tuple[frozenset[str], ...]  # The terms of each name.
    substances: frozenset[str]  # The substances that its names mention.
    families: frozenset[str]  # The families of those, and of the row's own substance.

    @staticmethod
    def of(row: Row, reader: NameReader) -> "_Candidate":
        named = {part.value for name in row.names for part in reader.substances_in(name)}
        families = {family_of(row.substance), *(reader.substance(each).family for each in named)}
        names = tuple(map(_terms_in, row.names))
        return _Candidate(row, names, frozenset(named), frozenset(families))

    @cached_property
    def terms(self) -> frozenset[str]:
        return _terms_of(self.row)

    def mentions(self, part: NamePart) -> bool:
        """Whether the row's names or its substance have every term in that part of a name."""
        typed = _terms_in(part.text)
        return bool(typed) and typed <= self.terms and not METAL_REINFORCED.search(part.text)

    def count_mentioned(self, part: Iterable[NamePart]) -> int:
        """How many terms there are in those of the parts that the row mentions."""
        return sum(len(_terms_in(each.text)) for each in part if self.mentions(each))

    def count_untyped(self, typed: frozenset[str]) -> int:
        """How many terms its closest name has beyond those typed, apart from a plain substance."""
        known = typed | {*SUBSTANCES} | (_GROUND_NOUNS if self.row.kind == "ground" else set())
        return min(len(name - known) for name in self.names)


def with_printed_row(name: Name, reader: NameReader, catalogue: AnyCatalogue) -> Name:
    """The name with a row as its noun, if its words pick one out. Other words stay as they were."""
    candidates = [_Candidate.of(row, reader) for row in _rows_for_noun(name, catalogue)]
    is_by_substance = False
    for part in name.parts_about("substance", "own"):
        candidates, picks_out = _filter_by_substance(candidates, part, reader)
        is_by_substance |= picks_out and part.category == "substance"
    # In "stone tile floor", the substance turns the noun from its own row to another.
    own = catalogue.exact(name.noun)
    is_by_substance |= own is not None and all(each.row is not own for each in candidates)
    fitting = [
        each
        for each in candidates
        if is_by_substance
        or each.count_mentioned(name.parts_about("other"))
        or _is_named_by_adjectives(each, name, catalogue)
    ]
    if not fitting:
        return _without_lesser_builds(name)
    best = max(fitting, key=lambda each: _rank(each, name))
    rest = tuple(part for part in name.parts if not _allows_for(best, part))
    return _without_lesser_builds(replace(name, noun=best.row.name, is_row=True, parts=rest))


def _without_lesser_builds(name: Name) -> Name:
    """Drop words such as "sturdy" from the name of an iron-bound row, which is that already."""
    if not name.is_row or not _terms_in("iron-bound") <= _terms_in(name.noun):
        return name
    kept = (part for part in name.parts if part.category != "build" or part.value == "flimsy")
    return replace(name, parts=tuple(kept))


def _rows_for_noun(name: Name, catalogue: AnyCatalogue) -> list[Row]:
    """The rows whose names have all that the noun says."""
    own = catalogue.exact(name.noun) if name.is_row else None
    nouns = [name.noun, name.thing.name] if name.thing and not own else [name.noun]
    typed = _terms_in(name.text)
    return [
        row
        for row in (*catalogue.rows, *catalogue.examples)
        if any(_goes_by(row, noun) for noun in nouns if noun)
        and (not row.whole_name or any(_terms_in(each) <= typed for each in row.names))
    ]


def _goes_by(row: Row, noun: str) -> bool:
    """Whether the row can be called by that noun, allowing for synonyms."""
    head = _head_terms(noun)
    if row.kind == "ground" and head <= _GROUND_NOUNS:
        return _terms_in(noun) <= _terms_of(row) | _GROUND_NOUNS
    return head in map(_head_terms, row.names) and _terms_in(noun) <= _terms_of(row)


@lru_cache(maxsize=2048)  # Each reading asks this of every name in the catalogue.
def _head_terms(name: str) -> frozenset[str]:
    """The terms for a name's main noun."""
    return frozenset(terms(noun_of(name)))


def _filter_by_substance(
    candidates: list[_Candidate], part: NamePart, reader: NameReader
) -> tuple[list[_Candidate], bool]:
    """Keep the candidates that can be of a typed substance.

    Also returns whether the substance picks them out by name. "Mud" tells one row of earth from
    another, where "oak" only rules out what is not wood.
    """
    substance = reader.substance(part.value)
    by_word = [each for each in candidates if each.mentions(part)]
    if by_word and _terms_in(part.text) != _terms_in(substance.name) and not _is_plain(part.text):
        return by_word, True
    by_name = [each for each in candidates if substance.name in each.substances]
    if by_name and not _is_plain(substance.name):
        return by_name, True
    return [each for each in candidates if substance.family in each.families], False


def _is_plain(substance: str) -> bool:
    """Whether that is a plain word for a substance, such as "wood", and not one such as "mud"."""
    return _terms_in(substance) <= {*SUBSTANCES}


def _is_named_by_adjectives(candidate: _Candidate, name: Name, catalogue: AnyCatalogue) -> bool:
    """Whether words such as "heavy" make up the row's name, and it is of the expected substance."""
    has_an_adjective = candidate.count_mentioned(name.parts_about(*_DESCRIBING))
    if not has_an_adjective or candidate.count_untyped(_terms_in(name.text)):
        return False
    if name.parts_about("substance") or any(part.value == "iron-bound" for part in name.parts):
        return True
    usual = catalogue.plainest(name.noun) or name.thing
    return usual is not None and family_of(usual.substance) in candidate.families


def _rank(candidate: _Candidate, name: Name) -> tuple[int, ...]:
    """A key by which the best candidate is the greatest.

    The best has most of the typed words, then the fewest words that were not typed, and then is the
    plainest row.
    """
    row, typed = candidate.row, _terms_in(name.text)
    rare = [part for part in name.parts_about("substance") if not _is_plain(part.text)]
    return (
        candidate.count_mentioned(name.parts_about("other")),
        candidate.count_mentioned(rare),
        candidate.count_mentioned(name.parts_about(*_DESCRIBING)),
        len(_terms_in(name.noun) & candidate.terms - {"ground"}),
        -candidate.count_untyped(typed),
        not (row.is_spell or row.whole_name),
        bool(row.default_rank),
        -row.default_rank,
        -min(len(each - typed) for each in candidate.names),
    )


def _allows_for(candidate: _Candidate, part: NamePart) -> bool:
    """Whether the row's figures already allow for the word."""
    if part.category not in ("substance", "own"):
        return candidate.mentions(part)
    is_rare = not _is_plain(part.value)
    return candidate.mentions(part) or (is_rare and part.value in candidate.substances)
