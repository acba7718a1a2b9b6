"""A way in as people say it: "shoulder it, +4 str", or "Kessa tries the lock, 70% skill"."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from sunderkit.lexicon import DAMAGE_WORDS, FILLER, TALK, TARGETS, TYPE_NAMES, either
from sunderkit.parsing.swing_text import typed_pieces
from sunderkit.parsing.talk.other_words import set_aside_other_words
from sunderkit.parsing.talk.wording import say
from sunderkit.scanner import ReadAs, Scan, Token, Tokens, texts_of
from sunderkit.text import quote

LOCK_SKILLS = r"lock ?pick(?:s|ing)?|thievery|disable device|thie(?:ves|f)'?s? tools"
_IT = rf"(?:it|(?:the|that|a) (?:\w+ )?{either(TARGETS)})"
_BLOW = r"(?:kick|bash|break|bust|smash|batter|knock|ram|shove|push|pull)(?:s|es|ed|ing)?"


class _GoalPhrase(NamedTuple):
    """Words that say what a way tries to do.

    Attributes:
        goal: What that is: "pick", "force", "lift" or "bend".
        pattern: The words.
        is_sure: They mean a way even beside a total. The others could then be a hit.
    """

    goal: str
    pattern: re.Pattern[str]
    is_sure: bool = True


def _phrase(goal: str, words: str, *, is_sure: bool = True) -> _GoalPhrase:
    return _GoalPhrase(goal, re.compile(rf"\b(?:{words})(?![\w'])"), is_sure)


# The first that a text has decides: in "athletics +15 to lift it", the goal is to lift.
_GOAL_PHRASES = (
    _phrase("lift", r"lift(?:s|ing)?|hoists?|(?:raise|heave)s? the (?:portcullis|gate|grate)"),
    _phrase("bend", r"bend(?:s|ing)?"),
    _phrase(
        "pick",
        rf"pick(?:s|ing|ed)? (?:at )?(?:it|(?:the |a |that )?(?:\w+ )?(?:pad)?locks?)"
        rf"|{LOCK_SKILLS}|sleight of hand|open(?:s|ing)? (?:the |a )?locks?|unlocks?|disable"
        r"|picking|picks|tools"
        r"|(?:to|^) ?pick|dex(?:terity)?",
    ),
    _phrase(
        "force",
        r"(?<![0-9] )force|forc(?:es|ed|ing)|pr(?:y|ies|ied|ying)|pri[sz]es?|levers?|jimm(?:y|ies)"
        r"|force(?= (?:it|open|the)\b)|athletics|strength|str|shoulder(?:s|ing)?"
        r"|barges?|wrench(?:es)?|bursts?",
    ),
    _phrase(
        "force",
        rf"{_BLOW} (?:{_IT} )?(?:in|down|open)|(?:kick|shove)(?:s|ing|ed)? {_IT}",
        is_sure=False,
    ),
    _phrase("pick", r"(?:pad)?locks?|tumblers|keyhole", is_sure=False),
)
_KNOWN_WORDS = ("athletics", "thievery", "strength", "force", "lockpick")


class SpokenGoal(NamedTuple):
    """What a spoken way tries to do, and whether a total beside those words is surely a way's."""

    goal: str
    is_sure: bool


def take_goal(scan: Scan) -> SpokenGoal | None:
    """Read every phrase that says what a way tries to do. None if there is none.

    Raises:
        InvalidInputError: If the text speaks both of picking and of forcing.
    """
    found = [phrase for phrase in _GOAL_PHRASES if scan.take(phrase.pattern, ReadAs.NAME)]
    if {"pick", "force"} <= {phrase.goal for phrase in found if phrase.is_sure}:
        raise say.two_goals.refusal()
    return SpokenGoal(found[0].goal, found[0].is_sure) if found else None


def speaks_of_damage(scan: Scan) -> bool:
    """Whether the unread words are those of an attack, such as a damage type or "to hit"."""
    words = texts_of(scan.unread)
    has_damage = not (TYPE_NAMES | DAMAGE_WORDS - {"weapon"}).isdisjoint(words)
    return has_damage or "to hit" in " ".join(words)


def has_more_arithmetic(scan: Scan) -> bool:
    """Whether a number or a sign is still unread. A dash is a sign if it touches only a number."""

    def is_sign(token: Token) -> bool:
        after = scan.next(token)
        is_minus = token.after_space and after is not None and not after.after_space
        return token.text in ("+", "*", "/", "%", "=") or (token.text == "-" and is_minus)

    return any(token.is_value or is_sign(token) for token in scan.unread)


def is_only_talk(scan: Scan, tokens: Tokens) -> bool:
    """Whether the unread words among the tokens are all filler, talk or a character's name."""
    words = (token for token in tokens if token.kind == "word" and not scan.role(token))
    return all(word.text in TALK | FILLER or _is_name(scan, word) for word in words)


def _is_name(scan: Scan, token: Token) -> bool:
    return token is scan.tokens[0] and scan.typed([token]).istitle()


def set_aside_rest(scan: Scan, aids: Iterable[str], earlier: Iterable[Tokens] = ()) -> str:
    """Read the words that are left of a way, and list in a note those and any `earlier` pieces."""
    known = [*aids, *_KNOWN_WORDS]
    pieces = [*earlier, *set_aside_other_words(scan, FILLER | {"and"}, lambda: known)]
    scan.mark((token for token in scan.unread if not token.is_value), ReadAs.FILLER)
    return str(say.set_aside(said=[*map(quote, typed_pieces(scan, pieces))])) if pieces else ""
