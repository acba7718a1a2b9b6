"""Forcing something open in Alacrity, which is a Strength check on 2d10."""

import re

from sunderkit.dice import Dice, Expression
from sunderkit.games.alacrity.objects import AlacrityTarget
from sunderkit.games.alacrity.tables import say
from sunderkit.model.ways import Way
from sunderkit.parsing.swing_text import SwingText
from sunderkit.scanner import ReadAs, Scan, texts_of
from sunderkit.text import whole
from sunderkit.vocabulary.word_types import Count

_CHECK_WORDS = (
    Count("Strength", spelt="strength|str", key="strength"),
    Count("Difficulty", spelt="difficulty|diff", key="difficulty"),
)


def read_way(scan: Scan) -> Way | None:
    """Read a Strength check, such as "force, strength 10, difficulty 12".

    It succeeds on 2d10 at or under both figures. Text that is no such check gives None.
    """
    text = SwingText(scan, _CHECK_WORDS)
    if not text.values or "%" in texts_of(scan.tokens):
        return None
    if len(text.values) < 2 or not re.fullmatch("(?:force(?: it)?(?: open)?)?", text.rest):
        raise say.strength_check.refusal()
    scan.mark(scan.unread, ReadAs.NAME)
    mark = min(whole(figure, key.title()) for key, figure in text.values.items())
    return Way(
        rules=AlacrityTarget.rules,
        round_seconds=AlacrityTarget.round_seconds,
        name="force",
        goal="force",
        under=Expression((Dice(2, 10),)),
        mark=mark,
        terms=", ".join(word.says(text.values[word.key]) for word in _CHECK_WORDS),
        note=str(say.lower_mark(**text.values)),
    )
