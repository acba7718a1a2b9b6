"""What sort of word a word is: a thing, a person, an animal, an idea, a verb or an adjective.

The lists are drawn from WordNet by `tools/word_lists.py`, but for `more_people` and
`more_animals`, which add the games' own creatures and the words that WordNet leaves in doubt.
"""

import re
from functools import lru_cache
from typing import Literal

from sunderkit.parsing.everyday.dictionary import listed
from sunderkit.parsing.everyday.substances import substance_named
from sunderkit.parsing.everyday.things import thing_named
from sunderkit.parsing.pasted import english
from sunderkit.vocabulary.names import words

# What a noun names. "Either" is a word such as "gargoyle", for a thing or for a creature.
Sort = Literal["thing", "either", "person", "beast", "actor", "place", "abstract", "unknown"]

_SORT_BY_LIST: dict[str, Sort] = {"people": "person", "animals": "beast", "ideas": "abstract"}


@lru_cache(maxsize=4096)
def sort_of(name: str) -> Sort:
    """What a name is of, going by its last word or two."""
    stems = words(name)
    head = "".join(stems[-1:])
    last = name.lower().rpartition(" ")[2]
    spellings = {head, last, *([last[:-1]] if last.endswith("ies") else [])}  # As in "zombies".
    if len(stems) > 1 and thing_named(stems[-2:]):
        return "thing"
    if english.LIFELESS.intersection(stems[:-1]) and sort_of(head) in ("beast", "either"):
        return "thing"
    if spellings & english.ACTORS:
        return "actor"
    if spellings & listed("more_people"):
        return "person"
    is_thing = thing_named(stems[-1:]) is not None
    if spellings & listed("more_animals"):
        return "either" if is_thing else "beast"
    if head in english.PLACES:
        return "place"
    if head in english.ABSTRACT and not (head == "stone" and len(stems) > 1):
        return "abstract"
    if is_thing:
        return "thing"
    if spellings & listed("animals") and stems[1:] and substance_named(stems[-2]):
        return "either"  # An "ice swan" is a carving, but an "iron cobra" may bite.
    sorts = (sort for each, sort in _SORT_BY_LIST.items() if spellings & listed(each))
    return next(sorts, "unknown")


def sort_of_name(name: str) -> Sort:
    """What a name with capitals is of. In "Sergeant Holt", the first word tells."""
    first, _, rest = name.partition(" ")
    if rest and first.lower() in english.HONORIFICS and "'" not in rest:
        return "person"
    is_titled = sort_of(first) == "person" and sort_of(name) in ("unknown", "abstract", "place")
    return "person" if is_titled else sort_of(name)


@lru_cache(maxsize=4096)
def is_solid(head: str) -> bool:
    """Whether a singular noun is mostly for a thing that can be struck, as "generator" is."""
    sort = sort_of(head)
    return sort == "thing" or (sort == "unknown" and head in listed("solids"))


def plain_forms(word: str) -> set[str]:
    """What a verb may be without its "s"."""
    return {word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)}


def may_be_verb(word: str) -> bool:
    """Whether a word in lower case is often a verb, though it may be a noun too, as "guards" is."""
    return not english.VERBS.isdisjoint(plain_forms(word)) or is_only_verb(word)


def is_only_verb(word: str) -> bool:
    return not listed("verbs").isdisjoint(plain_forms(word)) and sort_of(word) == "unknown"


def is_only_adjective(word: str) -> bool:
    return word in listed("adjectives") and sort_of(word) == "unknown"
