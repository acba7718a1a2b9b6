"""The words of an Epic Path attack."""

from sunderkit.model import aids
from sunderkit.vocabulary.units import LENGTH
from sunderkit.vocabulary.word_types import Choice, Flag, Measure, Number
from sunderkit.vocabulary.words import Word

NATURAL = Number(
    "Natural roll",
    "after a total: 20 adds 5, and 1 fails",
    form="nat {}",
    choices=("20", "1"),
    spelt="nat(?:ural)? ?([0-9]+)|rolled an? (1|20)(?=,.*[0-9])",
    said="natural {}",
)
TAKE_10 = Flag("Take 10", aids.TAKE_10.meaning, spelt=aids.TAKE_10.spelt)
NO_NATURALS = Flag("No naturals", "a natural 1 or 20 is a plain roll", spelt="no naturals?")
WEAPON = Word("Weapon", form="{}", with_dice=True)
# In "to sunder", the word names the manoeuvre and does not give the weapon the Sunder quality, so
# these spellings are looked for before the quality's. Players also call the check by the figure
# that it adds: Might, or Maneuver Offense.
MANEUVER = Flag(
    "Sunder check",
    spelt=r"(?:i |we )?(?:(?:try|tries|trying|attempts?|rolls?) )?to sunder(?: it)?"
    r"|(?:i|we|he|she|they) sunders?(?: it)?"
    r"|(?:(?:on|for) (?:the|an?|my|his|her|their) )?"
    r"sunder (?:check|roll|attempt|man[oe]+uv(?:er|re))"
    r"|(?:on|for) (?:(?:the|my|his|her|their) )?sunder"
    r"|sunder(?:s|ing|ed)? it|sunder(?:s|ing|ed)?(?= (?:with|using) )"
    r"|^sunder(?:s|ing|ed)?(?=[ :]+[-+d0-9 ]+,? ?(?:with|using) )"
    r"|sunder(?= (?:the|that|this|a|his|her) )|sunder(?:s|ed)"
    r"|sundering(?! (?!the |that |for |at )[a-z])"
    r"|might|(?:man[oe]+uv(?:er|re)|man\.?) ?,? ?off(?:en[sc]e)?|mo|man[oe]+uv(?:er|re)",
    key="names_maneuver",
)
SUNDER = Flag(
    "Sunder weapon",
    "it has the Sunder quality",
    form="sunder",
    spelt="sunder(?:ing)?(?: quality)?",
    said="Sunder weapon",
)
SIEGE = Flag(
    "Siege weapon",
    "it has the Sunder quality, and may have an area",
    form="siege",
    spelt="siege(?: engines?| weapons)?",
    said="siege weapon",
)
ALLOWED = Flag(
    "GM allows it",
    "no Sunder weapon is needed",
    form="allowed",
    spelt="allowed|allows? it",
    said="allowed by the GM",
)
SIZE = Choice(
    "Breaker's size", "the size of the hole", form="{}", among=lambda t: t.sizes, said="{} breaker"
)
AREA = Measure(
    "Siege area",
    "a siege weapon's: the size of the hole in a wall",
    form="area {}",
    example="10 ft",
    spelt=rf"area (?:of )?({LENGTH} ?(?:ft|feet|foot|inch(?:es)?|in|['\"])?)",
)
# The last three words say what the number is. "siege damage" is looked for before "siege".
POINTS = Flag(
    "Direct damage",
    "the number is points dealt, with no check",
    form="siege damage",
    spelt=r"(?:points? of )?siege (?:damage|dmg|points?)|(?<!hit )(?:points?|pts?)(?! of)",
    key="is_direct",
)
DAMAGE = Flag("Damage", spelt="hit points?|hp|damage|dmg", key="says_damage")
CHECK = Flag("Check", spelt="check|total|roll(?:ed|s)?", key="says_check")
