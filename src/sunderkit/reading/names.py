"""The words of a name, in the form that makes spellings of one name equal."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from sunderkit.errors import InvalidInputError
from sunderkit.text import listing, one_of, plain, quote

Words = tuple[str, ...]

SUBSTANCES = {
    "wood": "wood",
    "stone": "stone",
    "metal": "metal",
    "iron": "metal",
    "steel": "metal",
    "glass": "glass",
}


def split(text: str) -> list[str]:
    return re.findall(r"""[^\s\-/(),.'"_]+""", text.casefold())


def words(text: str) -> Words:
    return tuple(map(_singular, split(text)))


def _singular(word: str) -> str:
    if word == "wooden":
        return "wood"
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "ches", "shes", "xes", "lises")):
        return word[:-2]
    return word if word.endswith(("ss", "is", "us")) else word.removesuffix("s") or word


class Leads:
    """The words that a game lets stand before a name, each with its sort and its value."""

    def __init__(self, leads: Mapping[str, tuple[str, str]]) -> None:
        self._leads = {words(text): meaning for text, meaning in leads.items()}
        self._longest = max(map(len, self._leads))

    def take(self, name: str) -> tuple[defaultdict[str, list[str]], str]:
        """The values that lead the name, by sort, and the rest of the name."""
        found = defaultdict(list)
        typed, start = words(name), 0
        while start < len(typed):
            spans = (typed[start : start + length] for length in range(self._longest, 0, -1))
            lead = next((span for span in spans if span in self._leads), None)
            if lead is None:
                break
            sort, value = self._leads[lead]
            found[sort].append(value)
            start += len(lead)
        return found, " ".join(split(name)[start:]) if start else name


def only_one(values: Iterable[str], what: str) -> str | None:
    distinct = list(dict.fromkeys(values))
    if len(distinct) > 1:
        raise InvalidInputError(f"It has more than one {what}: {listing(distinct)}. Keep one.")
    return distinct[0] if distinct else None


def read_substance(made_of: str, substances: Mapping[str, str] = SUBSTANCES) -> str:
    typed = plain(made_of, "substance").lower().replace("wooden", "wood")
    return substances[one_of(typed, substances, "substance")]


def substance_in(name: str, substances: Mapping[str, str] = SUBSTANCES) -> str | None:
    """The substance that a custom object's name gives."""
    found = sorted({substances[word] for word in words(name) if word in substances})
    if len(found) > 1:
        raise InvalidInputError(
            f'{quote(name)} names {listing(found)}. Say which counts: add "made of {found[0]}".'
        )
    return found[0] if found else None


def read_kind(kind: str | None, name: str, kinds: Iterable[str], listed: str | None) -> str:
    """The kind that was typed, else the catalogue's, else the one that the name ends with."""
    known = list(kinds)
    if kind is not None:
        return one_of(kind, known, "kind")
    ends = (each for each in known if words(name)[-len(words(each)) :] == words(each))
    return listed or max(ends, key=len, default="object")
