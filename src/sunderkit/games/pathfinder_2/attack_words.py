"""The words of a second edition Strike."""

from sunderkit.vocabulary.word_types import Flag
from sunderkit.vocabulary.words import Word

DEADLY = Word("Deadly", "more dice on a critical hit", example="d10", spelt=r"deadly (\d?d\d+)")
FATAL = Word("Fatal", "larger dice on a critical hit", example="d12", spelt=r"fatal 1?(d\d+)")
HIGH_GRADE = Flag("High-grade", "adamantine: up to Hardness 13", spelt="high grade")
SHIELD_BLOCK = Flag("Shield Block", "its bearer takes the same", spelt="shield block(?:s|ed)?")

CRITICAL = Flag("Critical", "double damage", spelt="crit(?:ical)?(?: hit| success)?")
# "not doubled" has "doubled" in it, so this word is looked for first.
BEFORE_DOUBLING = Flag(
    "Before doubling",
    "a critical hit's total, still to be doubled",
    spelt="before doubling|(?:un|(?:not|haven't|hasn't|didn't) (?:yet |been )?)doubled?"
    "(?: it)?(?: yet)?|double (?:it|that)",
    value="before",
)
DOUBLED = Flag(
    "Doubled",
    "a critical hit's total, with the doubling in it",
    spelt="(?:already )?doubled(?: already)?|after doubling|doubling included",
    value="after",
)

NONLETHAL = Flag("Nonlethal", "it does nothing to an object", spelt="non ?lethal")
# These two take away traits that a weapon's name would bring, so they have no picker.
LETHAL = Flag("Lethal", value=False)
NO_OTHER_TRAITS = Flag("No other traits", key="no_other_traits")

# The fields that a weapon's name may set, with their values when it has no such trait.
WITHOUT_TRAITS = {"agile": False, "deadly": "", "fatal": "", "nonlethal": False}

STRIKING_RUNES = {"major striking": 4, "greater striking": 3, "striking": 2}
