"""The words of a fifth edition attack."""

from sunderkit.games.fifth_edition import ways
from sunderkit.vocabulary.word_types import Flag, Number

CRIT_RANGE = Number(
    "Critical range",
    "the least natural roll that is a critical hit",
    form="crit {}",
    example="19",
    spelt=r"crit(?:ical)?s?(?: range| on(?: an?)?)?:? ?"
    r"(1[5-9]|20|[0-9]+(?= *(?:[,;)]|$|-20)))(?:-20| or 20|s|\+(?![0-9]))?"
    r"|(?<=[a-z0-9,] )(1[5-9])-20|(?<=\()(1[5-9])-20",
)
CRITICAL = Flag("Critical", "its dice are rolled twice", spelt="crit(?:ical)?(?: hit)?")
ADAMANTINE = Flag("Adamantine", "each hit is a critical hit")
MAGICAL = Flag(
    "Magical",
    "traits against nonmagical damage do not apply",
    spelt="magic(?:al)?(?! ?missile)",
)
ADVANTAGE, DISADVANTAGE = (
    Flag(aid.name.title(), aid.meaning, spelt=f"(?:with )?{aid.spelt}")
    for aid in (ways.ADVANTAGE, ways.DISADVANTAGE)
)
SIEGE = Flag(
    "Siege monster",
    "double damage to objects",
    form="siege",
    spelt="siege(?: monster)?",
)
