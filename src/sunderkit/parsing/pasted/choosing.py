"""Which reader a text with the shape of a paste is for. What reads strictly keeps its meaning."""

import re
from collections.abc import Callable
from typing import TypeVar

from sunderkit import limits
from sunderkit.errors import SunderError
from sunderkit.parsing.pasted.cleaning import cleaned
from sunderkit.parsing.pasted.objects import ObjectReader, several
from sunderkit.parsing.pasted.subject import is_a_sentence
from sunderkit.parsing.pasted.wording import say
from sunderkit.parsing.phrase import Phrase
from sunderkit.text import plain
from sunderkit.vocabulary.word_types import Adjustment

P = TypeVar("P", bound=Phrase)

_PROSE = re.compile(
    r"(?i)\b(?:has|have|having|had|is|are|was|were|requires?|possesses|takes|can be|can also)\b"
    r"|^\w+ing the |\b(?:stands|lies|sits|hangs|rests|blocks) (?:an?|the) "
)


def read_object(
    text: str, strictly: Callable[[str], P], is_name: Callable[[str], bool], reader: ObjectReader[P]
) -> P:
    text = cleaned(text, "object")
    if not is_name(text) and (lines := reader.one_a_line(text)):
        raise several(lines, len(lines))
    if len(text) > limits.TEXT:
        return reader.one(text)
    is_prose = _PROSE.search(text)
    try:
        phrase = strictly(plain(text, "object"))
    except SunderError:
        if is_prose or "\n" in text or reader.has_figures(text):
            return reader.one(text)
        raise
    if (_PROSE.search(phrase.name) or is_a_sentence(phrase.name)) and any(map(str.isdigit, text)):
        return reader.one(text)
    # Its name ran over several lines, or took in the bare numbers of a table's row.
    if phrase.name not in text if phrase.has_every_figure else reader.has_figures(text):
        return reader.one(text)
    is_signed = any(isinstance(each, Adjustment) for each in vars(phrase).values())
    if is_signed and (is_prose or ":" in text or "\n" in text):
        raise say.never_adjusts.refusal()
    return phrase
