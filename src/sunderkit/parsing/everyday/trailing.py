"""Words after a name's noun that say where the thing is, or who has it.

In "shield hanging on the wall" and "sword the guard holds", the last word is not the thing.
"""

from sunderkit.lexicon import ARTICLES, POSSESSIVES
from sunderkit.parsing.everyday.substances import substance_named
from sunderkit.parsing.everyday.things import thing_named
from sunderkit.vocabulary.names import BEARING, words

_PLACED = (
    *("hanging", "hung", "leaning", "leant", "lying", "laying", "resting", "standing", "sitting"),
    *("stuck", "lodged", "embedded", "wedged", "jammed", "thrust", "driven", "buried", "planted"),
    *("mounted", "propped", "displayed", "nailed", "fixed", "bolted", "chained", "tied", "set"),
    *("dropped", "left", "dangling", "floating", "sticking", "slung", "strapped", "leading"),
)
# These may also be adjectives, as in "brick inside wall", so an article has to follow.
_PLACES = ("against", "atop", "upon", "beneath", "below", "inside", "outside", "within", "through")
_DETERMINERS = (*ARTICLES, *POSSESSIVES)
_CLAUSE_OPENERS = ("he", "she", "they", "we", "you", "someone", "that", "which")
_VERBS = (
    *BEARING,
    *("holds", "hold", "carries", "carry", "wields", "wield", "wears", "wear"),
    *("grips", "clutches", "brandishes", "dropped"),
)


def start_of_trailing(tokens: list[str], prepositions: tuple[str, ...]) -> int | None:
    """The index of the token that starts words such as "hanging on the wall", if any does.

    They count only after the name of a known thing.
    """
    for at in range(1, len(tokens) - 1):
        if _opens_trailing(tokens, at, prepositions) and _ends_in_a_thing(tokens[:at]):
            return at
    return None


def _ends_in_a_thing(tokens: list[str]) -> bool:
    return any(thing_named(words(" ".join(tokens[-length:]))) for length in (1, 2, 3))


def _opens_trailing(tokens: list[str], at: int, prepositions: tuple[str, ...]) -> bool:
    """Whether the token at that index starts words on where a thing is, or who has it."""
    before, token, following = tokens[at - 1 : at + 2]
    if token in _PLACED and following != "with":  # "Set with iron bands" is how it is made.
        # A "wall hanging" and a "silk hanging" are things themselves.
        is_noun = thing_named(words(f"{before} {token}")) or (
            substance_named(before) and thing_named(words(token))
        )
        return not is_noun and following in (*prepositions, *_PLACES, "out", "up", "there")
    if token in _PLACES:
        return following in _DETERMINERS
    if token in _DETERMINERS:
        # "Sword the guard holds" has a verb to come. In "pick the lock", "pick" is the verb.
        return any(word in _VERBS for word in tokens[at + 2 :])
    return token in _CLAUSE_OPENERS
