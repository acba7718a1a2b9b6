"""The words of a name, in the form that makes spellings of one name equal."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

Words = tuple[str, ...]

# Each common substance, and the family that it belongs to.
SUBSTANCES = {
    "wood": "wood",
    "stone": "stone",
    "metal": "metal",
    "iron": "metal",
    "steel": "metal",
    "glass": "glass",
}
# In "iron-reinforced door", the metal is what the door is bound with, not what it is made of.
METAL_REINFORCED = re.compile(r"\b(?:iron|steel|metal)-reinforced\b", re.IGNORECASE)
# A name's own noun comes before the first of these, as "door" does in "door to the tower".
PREPOSITIONS = (
    *("of", "from", "with", "to", "in", "into", "on", "at", "by", "for", "near"),
    *("behind", "beside", "under", "over", "above", "across", "around"),
)
# After "is" or "are", these say who has a thing, as in "sword he is holding".
BEARING = ("holding", "carrying", "wielding", "wearing", "gripping", "clutching", "brandishing")
WITH_A_LOCK = re.compile(
    r"\b(?:(?:un|pad)?locked|lockable"
    r"|(?:with|and) (?:an? )?(?:(?!no )\w+ )?(?:pad)?locks?(?! of))\b",
    re.IGNORECASE,
)

_HYPHEN = re.compile(r"(?<=[a-z'\"])-(?=[a-z0-9])|(?<=[0-9])-(?=[a-z])")
WORD = re.compile(r"""[^\s\-/(),.'"_]+""")


def split(text: str) -> list[str]:
    """The words of a text in lower case, without punctuation."""
    return WORD.findall(text.casefold())


@lru_cache(maxsize=1024)  # One reading asks about the same name several times.
def words(text: str) -> Words:
    """The words of a name, each made singular, so that "Wooden Doors" equals "wood door"."""
    return tuple(map(_singular, split(text)))


def _singular(word: str) -> str:
    """The form by which a word is compared: its singular, and "wood" for "wooden"."""
    if word == "wooden":
        return "wood"
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "ches", "shes", "xes", "lises")):  # The last is for "portcullises".
        return word[:-2]
    return word if word.endswith(("ss", "is", "us")) else word.removesuffix("s") or word


def is_plural(name: str) -> bool:
    """Whether a word, or a name's last word, has a plural's ending. "glass" has none."""
    return name.endswith("s") and words(name)[-1] != split(name)[-1]


def family(substance: str) -> str:
    """The family of a substance: "metal" for iron and steel. An unlisted one is its own family."""
    return SUBSTANCES.get(substance, substance)


@lru_cache(maxsize=1024)  # Finding a row asks for the noun of every name in the catalogue.
def noun_of(name: str) -> str:
    """The main noun of a name, which is its last word before any "of": "wall" in "wall of ice"."""
    head = tuple(takewhile(lambda word: word != "of", words(name)))
    return head[-1] if head else ""


def kind_in(name: str, kinds: Iterable[str]) -> str | None:
    """The longest of the kinds that a name ends with, such as "door" for "cellar door"."""
    ends = (each for each in kinds if words(name)[-len(words(each)) :] == words(each))
    return max(ends, key=len, default=None)


def folded(text: str) -> str:
    """Lower case with spaces for hyphens, and every character still in its place."""
    return _HYPHEN.sub(" ", lowered(text))


def lowered(text: str) -> str:
    """Lower case with every character still in its place, which `str.lower` does not promise."""
    lower = text.lower()
    return lower if len(lower) == len(text) else "".join(letter.lower()[0] for letter in text)
