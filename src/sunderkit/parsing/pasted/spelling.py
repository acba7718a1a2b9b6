"""Telling a misspelt figure or damage type from a real word that is like one."""

import re
from collections.abc import Collection, Sequence

from sunderkit.lexicon import word_set
from sunderkit.parsing.everyday.checking import is_a_word
from sunderkit.parsing.pasted.wording import say
from sunderkit.text import likely_meant
from sunderkit.vocabulary.word_types import Figure

# The words of figures' names, each with the word that stands before it in that name, if one must.
_NAME_WORDS = dict.fromkeys(("threshold", "hardness", "durability", "integrity", "soak"), "") | {
    "break": "",
    "points": "hit",
    "class": "armou?r",
}
_BESIDE_NUMBER = re.compile(
    r"\b(?P<label>[a-z]{4,})(?=(?P<link>\sof|\sdc|:)?\s?\d)|(?<=\d\s)(?:hit\s)?(?P<unit>[a-z]{4,})"
)
# English words that are a slip away from a figure or a damage type, and name no everyday thing.
_LOOKALIKES = word_set(
    """
    harness harshness hardiness harnesses hardens soap soar sock bleak beak bread bream
    fare fine five file firm fore fired fires fiery farce forge forte cord colt could aced arid avid
    amid prison poisons radiance radian necrosis psychics sonar tonic metal menial spirits sprint
    vanity bled breed blend smashing stashing splashing sloshing piecing thunders
    """
)


def check_figure_names(text: str, figures: Sequence[Figure], given: Collection[str]) -> None:
    """Refuse a sentence in which a figure's name is misspelt beside its number.

    A word counts as misspelt only if it is no known word, its figure is not among the keys that
    are `given`, and it stands as that name would. After a number it could be any counted thing,
    so there the sentence must have another figure.
    """
    names = {
        word
        for figure in figures
        if figure.key not in given
        for word in _NAME_WORDS
        if word.removesuffix("s") in (figure.spelt or figure.name)
    }
    for found in _BESIDE_NUMBER.finditer(text):
        word = found["label"] or found["unit"]
        for meant in likely_meant(word, names)[:1]:
            before = text[max(0, found.end() - len(word) - 8) : found.end() - len(word)]
            if partner := _NAME_WORDS[meant]:
                is_slip = bool(re.search(rf"{partner}\s$", before))
            else:
                is_in_place = (
                    found["link"] == " dc" if meant == "break" else found["label"] or given
                )
                is_slip = bool(is_in_place) and not _is_real(word)
            if is_slip and word.removesuffix("s") != meant.removesuffix("s"):
                raise say.near_miss.refusal(said=word, meant=meant).as_slip(word, [meant])


def check_type_name(item: str, types: Collection[str]) -> None:
    """Refuse an item of a trait's list that is a misspelt damage type.

    Even a real word is a slip if "damage" follows it, as in "lighting damage".
    """
    for word in re.findall(r"\b(?!to\b)[a-z]+", item)[:1]:
        is_condition = word.endswith("ed")  # Such as "poisoned".
        if f"{word} damage" in item or not (is_condition or _is_real(word)):
            for meant in likely_meant(word, types)[:1] if word not in types else ():
                raise say.near_miss.refusal(said=word, meant=meant).as_slip(word, [meant])


def _is_real(word: str) -> bool:
    return word in _LOOKALIKES or is_a_word(word)
