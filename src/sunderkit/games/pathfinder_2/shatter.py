"""The spell shatter, whose rank sets its dice and the Hardness that it ignores."""

import re
from dataclasses import replace

from sunderkit.dice import Dice, Expression
from sunderkit.games.pathfinder_2.tables import HIGHEST_RANK, say
from sunderkit.model.attack import Swing
from sunderkit.parsing.swing_text import SwingText

NAME = "shatter"
LOWEST_RANK = 2

_RANK = re.compile(
    r"\b(?:(?:heightened|cast) )?(?:(?:at|to) )?"
    r"(?:(?:rank|level|lvl) ([0-9]+)|([0-9]+)(?:st|nd|rd|th)(?: (?:rank|level))?)\b"
)


def take_rank(text: SwingText) -> int:
    """Read the rank in a text such as "shatter, rank 4". Return 0 if it gives none."""
    if all(token.text != NAME for token in text.scan.unread) or not (found := text.take(_RANK)):
        return 0
    if len(found) > 1:
        raise say.two_ranks.refusal()
    rank = int(found[0].match[1] or found[0].match[2])
    if not LOWEST_RANK <= rank <= HIGHEST_RANK:
        raise say.bad_rank.refusal(name=NAME, least=LOWEST_RANK, most=HIGHEST_RANK)
    return rank


def heightened(dice: Expression, rank: int) -> Expression:
    """The damage at a rank, given the damage at the lowest, which begins with the spell's dice."""
    return replace(dice, dice=(Dice(max(rank, LOWEST_RANK), 10), *dice.dice[1:]))


def rank_of(dice: Expression) -> int:
    """The rank above the lowest at which shatter rolls these dice, or 0 if there is none."""
    count = sum(each.count for each in dice.dice if each.sides == 10)
    return count if LOWEST_RANK < count <= HIGHEST_RANK else 0


def hardness_met(hardness: int, rank: int, swing: Swing) -> int:
    """The Hardness that counts against the spell, which is either all of it or none.

    A `rank` of 0 means that none was typed, so the lowest is assumed.
    """
    if not rank:
        rank = LOWEST_RANK
        swing.note(say.shatter_rank(rank=rank))
    if hardness > (most := 2 * rank):
        swing.note(say.shatter_too_hard(rank=rank, most=most))
        return hardness
    swing.step(say.shatter_ignores(rank=rank, most=most))
    return 0
