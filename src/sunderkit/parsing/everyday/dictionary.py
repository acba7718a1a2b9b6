"""Whether a word is English, by the lists that `tools/word_lists.py` draws from WordNet.

The lists are long, so each is read only when a word has to be looked up in it.
"""

import re
from functools import cache
from pathlib import Path

from sunderkit.vocabulary.names import words

_FOLDER = Path(__file__).with_name("word_lists")
_LISTS = ("people", "animals", "ideas", "verbs", "adjectives", "solids", "other_words")
_LISTS_OF_STEMS = ("verbs", "adjectives", "solids", "other_words")
# A rare word with fewer letters, such as "dor", is more likely to be a slip.
_SHORTEST_RARE_WORD = 4
# Each way to end a participle, and what its stem has in that place.
_PARTICIPLE_ENDINGS = (
    (re.compile("ed$"), ""),  # rusted
    (re.compile("ed$"), "e"),  # carved
    (re.compile("ied$"), "y"),  # bloodied
    (re.compile(r"([aeiou]([^aeiou]))\2ed$"), r"\1"),  # barred
    (re.compile("icked$"), "ic"),  # panicked
)


@cache
def listed(name: str) -> frozenset[str]:
    """The words in the list of that name, such as "animals"."""
    return frozenset((_FOLDER / f"{name}.txt").read_text("utf-8").split())


def is_english(word: str) -> bool:
    """Whether the word, its singular, or its stem before "ed" is in any of the lists."""
    spellings = {word.casefold(), *words(word), *_stems(word.casefold())}
    return len(word) >= _SHORTEST_RARE_WORD and any(spellings & listed(name) for name in _LISTS)


def is_adjective(word: str) -> bool:
    """Whether a word in lower case is an adjective, or a participle such as "barred"."""
    if word in listed("adjectives"):
        return True
    return any(stem in listed(name) for stem in _stems(word) for name in _LISTS_OF_STEMS)


def _stems(word: str) -> list[str]:
    """The words that a participle may come from, as "barred" does from "bar". Others have none."""
    return [ending.sub(stem, word) for ending, stem in _PARTICIPLE_ENDINGS if ending.search(word)]
