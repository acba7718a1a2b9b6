"""Alacrity's own ways in: a Strength check on 2d10, and an effect that simply opens a thing."""

import re

from sunderkit.dice import D100, Dice, Expression
from sunderkit.games.alacrity.objects import AlacrityTarget
from sunderkit.games.alacrity.tables import say
from sunderkit.model.ways import Way
from sunderkit.parsing.swing_text import SwingText
from sunderkit.parsing.talk.ways import set_aside_rest, take_goal
from sunderkit.scanner import ReadAs, Scan, texts_of
from sunderkit.text import whole
from sunderkit.vocabulary.word_types import Count

_CHECK_WORDS = (
    Count("Strength", spelt="(?:strength|str)(?: check| roll)?(?: is| of)?", key="strength"),
    Count("Difficulty", spelt="(?:difficulty|diff)(?: is| of)?", key="difficulty"),
)
# Effects that simply open a thing.
_OPENING_EFFECT = re.compile(
    r"\b(?:knock(?! (?:it|the|down|in)\b)|passwall|chime of opening"
    r"|(?:open(?:ing)?|unlock(?:ing)?|open locks?)(?= spell\b))(?: spell)?\b"
)


def read_way(scan: Scan) -> Way | None:
    """Read a Strength check, or an effect that simply opens the object. None if it is neither."""
    if any(token.is_value for token in scan.unread):
        return _read_strength_check(scan)
    if not (effects := scan.take(_OPENING_EFFECT, ReadAs.NAME)):
        return None
    scan.take(re.compile(r"\b(?:spell|wand|scroll)\b"), ReadAs.TALK)
    return Way(
        rules=AlacrityTarget.rules,
        round_seconds=AlacrityTarget.round_seconds,
        name=effects[0].match[0],
        under=D100,
        mark=100,
        note=", ".join(filter(None, [str(say.always_opens()), set_aside_rest(scan, ())])),
    )


def _read_strength_check(scan: Scan) -> Way | None:
    """Read "force, strength 10, difficulty 12", which succeeds on 2d10 at or under both figures."""
    text = SwingText(scan, _CHECK_WORDS)
    if not text.values or "%" in texts_of(scan.tokens):
        return None
    said = take_goal(scan)
    is_other_goal = said is not None and said.goal == "pick" and said.is_sure
    if len(text.values) < 2 or is_other_goal or any(token.is_value for token in scan.unread):
        raise say.strength_check.refusal()
    set_aside = set_aside_rest(scan, ("difficulty",))
    mark = min(whole(figure, key.title()) for key, figure in text.values.items())
    return Way(
        rules=AlacrityTarget.rules,
        round_seconds=AlacrityTarget.round_seconds,
        name="force",
        goal="force",
        under=Expression((Dice(2, 10),)),
        mark=mark,
        terms=", ".join(word.says(text.values[word.key]) for word in _CHECK_WORDS),
        note=", ".join(filter(None, [str(say.lower_mark(**text.values)), set_aside])),
    )
