"""The words of an Alacrity attack."""

from sunderkit.vocabulary.word_types import Flag

IGNORE_SOAK = Flag(
    "Ignore Soak",
    "the whole hit skips Soak, warded or not",
    spelt="(?:(?:ignor|bypass|skipp?)(?:e|es|s|ing)? (?:the |all |its )?|no |past )soak"
    "|straight through soak|soak (?:doesn't|does not) (?:apply|count)",
    value="ignore",
)
APPLY_SOAK = Flag(
    "Apply Soak",
    "none of the hit skips Soak",
    spelt="appl(?:y|ies) soak|(?:but )?soak (?:still )?(?:applies|counts)",
    value="apply",
)
