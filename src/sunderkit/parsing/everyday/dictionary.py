"""Whether a word is English, by the lists that `tools/word_lists.py` draws from WordNet.

The lists are long, so each is read only when a word has to be looked up in it.
"""

from functools import cache
from pathlib import Path

from sunderkit.vocabulary.names import words

_FOLDER = Path(__file__).with_name("word_lists")
_LISTS = ("people", "animals", "ideas", "verbs", "adjectives", "other_words")
# A rare word with fewer letters, such as "dor", is more likely to be a slip.
_SHORTEST_RARE_WORD = 4


@cache
def listed(name: str) -> frozenset[str]:
    """The words in the list of that name, such as "animals"."""
    return frozenset((_FOLDER / f"{name}.txt").read_text("utf-8").split())


def is_english(word: str) -> bool:
    """Whether the word, its singular, or its form without "ed" is in any of the lists."""
    spellings = {word.casefold(), word.casefold().removesuffix("ed"), *words(word)}
    return len(word) >= _SHORTEST_RARE_WORD and any(spellings & listed(name) for name in _LISTS)


def is_adjective(word: str) -> bool:
    """Whether a word in lower case is an adjective, or a participle such as "barred"."""
    if word in listed("adjectives"):
        return True
    stems = (word[:-1], word[:-2], word[:-3]) if word.endswith("ed") else ()
    return any(stem in listed("verbs") or stem in listed("other_words") for stem in stems)
