"""Which reader a text with the shape of a paste is for. What reads strictly keeps its meaning."""

import re
from collections.abc import Callable
from typing import TypeVar

from sunderkit import limits
from sunderkit.errors import SunderError
from sunderkit.parsing.pasted.cleaning import normalised, without_markup
from sunderkit.parsing.pasted.nouns import is_a_sentence
from sunderkit.parsing.pasted.objects import ObjectReader, several
from sunderkit.parsing.pasted.wording import say
from sunderkit.parsing.phrase import Phrase
from sunderkit.text import plain
from sunderkit.vocabulary.word_types import Adjustment

P = TypeVar("P", bound=Phrase)

_PROSE = re.compile(
    r"(?i)\b(?:has|have|having|had|is|are|was|were|requires?|possesses|takes|can be|can also)\b"
    r"|^\w+ing the |\b(?:stands|lies|sits|hangs|rests|blocks) (?:an?|the) "
)


def read_strictly_or_as_prose(
    text: str,
    read_strictly: Callable[[str], P],
    is_name: Callable[[str], bool],
    prose: ObjectReader[P],
) -> P:
    """The phrase for text that has the shape of a paste, but may be a typed phrase all the same.

    The strict reading wins, unless it is refused or has taken a book's words for a name.
    `is_name` says whether a text is the name of a row in the catalogue.
    """
    marked_up = normalised(text, "object")
    text = without_markup(marked_up)
    if not is_name(text) and (lines := prose.one_a_line(text)):
        raise several(lines, len(lines))
    if len(text) > limits.TEXT:
        return prose.one(marked_up)
    is_prose = _PROSE.search(text)
    try:
        phrase = read_strictly(plain(text, "object"))
    except SunderError:
        if is_prose or "\n" in text or prose.has_figures(text):
            return prose.one(marked_up)
        raise
    if _took_prose_for_name(phrase, text, prose):
        return prose.one(marked_up)
    # In a book "hardness +2" may be a figure or a change to one, so it is not guessed at.
    is_signed = any(isinstance(each, Adjustment) for each in vars(phrase).values())
    if is_signed and (is_prose or ":" in text or "\n" in text):
        raise say.never_adjusts.refusal()
    return phrase


def _took_prose_for_name(phrase: P, text: str, prose: ObjectReader[P]) -> bool:
    """Whether the strict reading of a text has a sentence, several lines or figures as its name."""
    if (_PROSE.search(phrase.name) or is_a_sentence(phrase.name)) and any(map(str.isdigit, text)):
        return True
    if phrase.has_required_figures:
        return phrase.name not in text  # The name ran over several lines.
    return prose.has_figures(text)  # The name took in the bare numbers of a table's row.
