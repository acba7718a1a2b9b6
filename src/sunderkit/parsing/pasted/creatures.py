"""Telling a creature from an object, by the shape of its stat block or by its noun."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal

from sunderkit.parsing.everyday.dictionary import is_english
from sunderkit.parsing.everyday.substances import substance_named
from sunderkit.parsing.pasted.blocks import Document
from sunderkit.parsing.pasted.english import SIZES
from sunderkit.parsing.pasted.topics import Topic
from sunderkit.parsing.pasted.word_classes import sort_of

# A "doubtful" topic has signs of both sorts. An "unknown" one has no sign of either.
Nature = Literal["object", "creature", "doubtful", "unknown"]

_TYPES = (
    "aberration|animal|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid"
    "|monstrosity|ooze|outsider|plant|swarm|undead|vermin"
)
# Words that only a creature's stat block has.
_SURE_SIGNS = re.compile(
    rf"\b(?:{SIZES}),?\s(?:\w+,?\s)?(?:{_TYPES})\b(?! [a-z])|\bcreature\s-?\d"
    r"|\b(?:lawful|chaotic|neutral)\s(?:good|evil|neutral)\b|\bunaligned\b|\bany\salignment"
    r"|\bstr\b.{1,20}\bdex\b|\bchallenge:?\s\d|\bstat\sblock|\b(?:statistics|stats)\sof\b"
)
# Signs of a creature. A vehicle, a trap or a siege engine may have one, but seldom two.
_SIGNS = tuple(
    re.compile(sign)
    for sign in (
        r"\b(?:hit\spoints|hp):?\s\d+\s\(\d+d\d+",
        r"\b(?:speed|fly|swim)(?:\sof|:)?\s\d",
        r"\b(?:passive\sperception|darkvision|blindsight|senses)\b|\bperception\s\+",
        r"\bto\shit\b|\battack\sroll|\bmultiattack|\bmelee\b",
        r"\binit(?:iative)?:?\s[+-]|\bcr\s\d|\blanguages\b",
    )
)
_SAID_TO_BE_OBJECT = re.compile(
    rf"\b(?:(?:{SIZES})(?:\s\w+ing)?|an|is\san?)\s(?:object|vehicle|ship)\b|\b(?:hazard|vehicle)\s-?\d"
)
_SIGNS_OF_OBJECT = re.compile(
    r"\bobject\simmunities|\b(?:per|each|every|foot|ft\.?)\s(?:\w+\s)?sections?\b"
    r"|\bpoison,?\s(?:and\s)?psychic"
)
_ACTS = re.compile(
    r"\b(?:attacks?(?!\s(?:against|made|with\sadv))|fights?|flees?|lurks?|patrols?"
    r"|sleeps?|crouch(?:es)?|wields?|speaks?|ambush(?:es)?|animat\w+|surrenders?|bites?|prowls?"
    r"|guards?\sthe|roosts?|nests?|waits?|hunts?|killed|slain|dies)\b"
)
_ACTS_ALIVE = re.compile(rf"\b(?:he|she|who)\b|{_ACTS.pattern}")
_MOVES_ITSELF = re.compile(r"\b(?:animate[ds]?|living|flying|awakened|construct|to\slife)\b")
_COMES_TO_LIFE = re.compile(r"\b(?:animates|(?:come|spring)s?\sto\slife|rug\sof\ssmothering)\b")
_ATTACKS_PEOPLE = re.compile(
    r"(?:\band|\bit|\))\sattacks\s(?:any|intruders|the\s(?:party|pcs|char))"
)
_ATTACK_LINE = re.compile(r"(?i)\bto\shit\b|\battack\sroll|^(?:melee|ranged)\b")
_MOST_BLOCKS = 25  # The most lines or paragraphs in one stat block.


def nature_of(topic: Topic, line: str, *, needs_armor_class: bool) -> Nature:
    """Whether a topic is an object, a creature, or may be either. `line` is the text in lower case.

    With `needs_armor_class`, the game's objects have only figures that its creatures have too.
    """
    said = "\n".join(line[start:end] for start, end in dict.fromkeys(topic.extents))
    if _SAID_TO_BE_OBJECT.search(said):
        return "object"
    if _SURE_SIGNS.search(said):
        return "creature"
    signs = sum(bool(sign.search(said)) for sign in _SIGNS)
    is_like_object = _has_figures_of_object(topic, said, needs_armor_class)
    if topic.is_creature:
        is_named_for_one = topic.is_title or topic.name[0].isupper() or topic.sort == "beast"
        return "object" if is_like_object and not signs and is_named_for_one else "creature"
    if signs > 1:
        return "doubtful" if topic.sort == "thing" or is_like_object else "creature"
    if topic.sort == "thing" and _is_animated(topic, said):
        return "doubtful"
    if is_like_object:
        return "object"
    # The word lists call a "hulk" solid too, so only the table of things outweighs a sign of life.
    if topic.sort == "thing" and sort_of(topic.name) == "unknown" and (signs or _ACTS.search(said)):
        return "doubtful"
    return _nature_by_noun(topic, is_lively=bool(signs or _ACTS_ALIVE.search(said)))


def _nature_by_noun(topic: Topic, *, is_lively: bool) -> Nature:
    """The nature of a topic whose figures may be an object's or a creature's."""
    if topic.sort == "thing":
        return "doubtful" if topic.is_doubtful else "object"
    if topic.sort == "either":
        is_carving = any(map(substance_named, topic.modifiers))  # Such as a stone lion.
        return "creature" if is_lively else "object" if is_carving else "doubtful"
    is_of_a_people = any(sort_of(word) in ("person", "beast") for word in topic.modifiers)
    if is_lively or is_of_a_people:
        return "doubtful"
    # A title such as "Control console" is no name, as a name would have capitals throughout.
    has_small_word = topic.is_title and any(map(str.islower, topic.name.split()[1:]))
    is_known = topic.is_solid or is_english(topic.head)
    is_common_noun = has_small_word or (is_known and not topic.may_be_a_name)
    return (
        "object" if is_common_noun or substance_named(topic.head) or not topic.name else "unknown"
    )


def _is_animated(topic: Topic, said: str) -> bool:
    """Whether a thing is said to move and fight, as an animated suit of armour does."""
    is_named_so = not topic.modifiers.isdisjoint(("animated", "awakened", "flying"))
    is_lively = _MOVES_ITSELF.search(said) and _ACTS_ALIVE.search(said)
    is_named_so |= bool(_COMES_TO_LIFE.search(said))
    return bool(is_named_so or is_lively or _ATTACKS_PEOPLE.search(said))


def _has_figures_of_object(topic: Topic, said: str, needs_armor_class: bool) -> bool:
    """Whether a topic has a figure that creatures lack, such as a threshold or a hardness."""
    # A DC is no sign, as it may be for a thing that is only named nearby.
    keys = {each.key for each in topic.statements if topic.is_title or not each.is_check}
    own = keys - {"", "ac", "hp", "immune", "resistant", "vulnerable", "weakness", "cmd"}
    return bool(own or (needs_armor_class and _SIGNS_OF_OBJECT.search(said)))


def attack_lines(topic: Topic, document: Document, end: int) -> Iterator[str]:
    """The lines of a creature's stat block that may be attacks. Its text stops at `end`."""
    start = topic.statements[0].start
    first = bisect_right(document.blocks, start, key=lambda block: block.end)
    for block in document.blocks[first : first + _MOST_BLOCKS]:
        if block.kind == "heading" or block.start >= end:
            return
        text = document.text[max(block.start, start) : min(block.end, end)]
        if not _ATTACK_LINE.search(text):
            continue
        if block.start > start:
            yield text
        sentences = re.split(r"(?<=\.) (?=[A-Z])", text)
        for at, sentence in enumerate(sentences):
            if re.match(r"(?:Melee|Ranged) [\w ]+:", sentence):  # Its name and damage stand apart.
                yield " ".join(sentences[max(0, at - 1) : at + 2])
            if _ATTACK_LINE.search(sentence):
                yield sentence
