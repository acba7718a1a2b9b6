"""Words that mean the same in the name of a catalogue row, such as "floor" and "ground"."""

from dataclasses import dataclass
from functools import cache

from sunderkit.vocabulary.names import Words, words
from sunderkit.vocabulary.tables import read_table


@dataclass(frozen=True)
class _Synonyms:
    """A row of synonyms.csv: a term, and the words that mean the same."""

    term: str
    words: tuple[str, ...]


@cache
def _terms() -> dict[str, Words]:
    """The term that stands for each synonym."""
    rows = read_table(__file__, "synonyms.csv", _Synonyms)
    return {words(word)[0]: words(row.term) for row in rows for word in row.words}


def terms(text: str) -> Words:
    """The words of a text, each in the one spelling that stands for all of its synonyms."""
    return tuple(term for word in words(text) for term in _terms().get(word, (word,)))
