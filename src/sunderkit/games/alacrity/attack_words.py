"""The words of an Alacrity attack."""

from sunderkit.vocabulary.word_types import Flag

IGNORE_SOAK = Flag(
    "Ignore Soak",
    "the whole hit skips Soak, warded or not",
    spelt="(?:(?:ignor|bypass|skipp?)(?:e|es|s|ing)? (?:the |all |its )?|no )soak",
    value="ignore",
)
APPLY_SOAK = Flag(
    "Apply Soak",
    "none of the hit skips Soak",
    spelt="appl(?:y|ies) soak",
    value="apply",
)
