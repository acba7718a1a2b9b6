"""The words of a Pathfinder attack."""

from sunderkit.vocabulary.word_types import Flag
from sunderkit.vocabulary.words import Word

RANGED = Flag("Ranged", "halved before hardness", spelt="ranged|thrown")
SIEGE = Flag("Siege engine", "ranged, but not halved", form="siege", spelt="siege(?: engine)?")
ADAMANTINE = Flag("Adamantine", "ignores hardness below 20")
EFFECTIVE = Flag(
    "Effective energy",
    "its energy damage is not halved",
    form="effective",
    spelt="effective|(?:not|don't) halved?(?: it)?",
)
IGNORE_HARDNESS = Flag(
    "Ignore hardness",
    "the GM's call",
    spelt="(?:(?:ignor|bypass)(?:e|es|ing)? (?:the |all |its )?|no )hardness",
)
FULL_ATTACK = Word("Full attack", spelt=r"([+-][0-9]+(?:/[+-][0-9]+)+)(?: to hit)?", key="bonuses")
