"""A number that is only said to be rolled, as in "I got a 17". It may be to hit, or damage."""

import re
from collections.abc import Callable

from sunderkit.errors import Offer
from sunderkit.lexicon import DAMAGE_TYPES, DAMAGE_WORDS, TYPE_NAMES, word_set
from sunderkit.parsing.sequence import split_at_then
from sunderkit.parsing.talk.spelling import respell
from sunderkit.parsing.talk.wording import say
from sunderkit.scanner import Scan, Token, texts_of

_ROLLED = re.compile(r"\b(?:roll(?:s|ed|ing)?|gets?|got)(?: is| of|:)? (?:an? )?[0-9]+\b")
_TO_HIT = re.compile(r"\bto hit\b")
_WORDS_OF_DAMAGE = (
    DAMAGE_WORDS - {"weapon"}
    | TYPE_NAMES
    | word_set(" ".join(["hp pts", *(each.after_amount for each in DAMAGE_TYPES)]))
)


def check_no_bare_roll(text: str, may_be_to_hit: Callable[[int], bool]) -> None:
    """Ask about each swing whose one number is "rolled" or "got", with no word for what it is.

    `may_be_to_hit` says whether a number could be the attacker's roll to hit.
    """
    parts = split_at_then(Scan(text))
    rolls = [roll for part in parts if (roll := _bare_roll(part))]
    if not any(may_be_to_hit(int(roll.text)) for roll in rolls):
        return

    def with_label(label: str) -> Offer:
        labelled = text
        for roll in reversed(rolls):
            labelled = f"{labelled[: roll.end]} {label}{labelled[roll.end :]}"
        return Offer(labelled)

    offers = [with_label("to hit"), with_label("damage")]
    raise say.roll_to_hit_or_damage.refusal(offers=offers, roll=rolls[0].text)


def _bare_roll(scan: Scan) -> Token | None:
    """The swing's only number, if it is said to be rolled, and no word says that it is damage."""
    respell(scan)
    found = scan.find(_ROLLED)
    if not found or not _WORDS_OF_DAMAGE.isdisjoint(texts_of(scan.tokens)):
        return None
    roll = found[0].tokens[-1]
    if _TO_HIT.search(scan.spelling.line):
        return None
    others = (each for each in scan.unread if each.is_value and each is not roll)
    return roll if all(_is_weapons_bonus(scan, each) for each in others) else None


def _is_weapons_bonus(scan: Scan, value: Token) -> bool:
    """Whether the value is like the 1 of "got a 19 with my +1 maul"."""
    sign, after = scan.previous(value), scan.next(value)
    is_signed = sign is not None and sign.text == "+" and not value.after_space
    return value.kind == "number" and is_signed and after is not None and after.kind == "word"
