"""Whether a swing hits: a chance in percent, or the d20 attack roll of the games with one."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import Annotated, NamedTuple

from sunderkit.damage.wording import say
from sunderkit.dice import Amount, Expression, parse
from sunderkit.errors import Offer
from sunderkit.model.attack import Swing
from sunderkit.parsing.swing_text import SignedNumber, SwingText
from sunderkit.scanner import ReadAs, Scan, Spelling, texts_of
from sunderkit.vocabulary.word_types import Number
from sunderkit.vocabulary.words import Word

_BONUS_AFTER_DAMAGE = re.compile(r"\b[0-9]*d[0-9]+[+-][0-9]+ [a-z ]{1,40} \+[0-9]+(?= ?(?:,|$))")

HitChance = Annotated[
    int | None,
    Number(
        "Chance to hit",
        "otherwise swings hit",
        form="{}% to hit",
        example="60",
        spelt=r"([0-9.]+) ?% (?:chance )?to (?:hit|land|connect)",
    ),
]

# It has no picker, as a called roll is for one swing and a picker is for an attacker's usual one.
CalledRoll = Annotated[
    int | None, Number("Attack roll", form="{} to hit", spelt=r"(?<![+-])(?<![+-] )([0-9]+) to hit")
]
# Beside dice, a lower number with no sign is as likely to be a bonus as a total that was rolled.
LEAST_SURE_ROLL = 10
_HIGHEST_LIKELY_ROLL = 60
NO_DAMAGE = "damage"  # The `word` of the refusal of an attack roll that comes with no damage.


class UsualDamage(NamedTuple):
    """The damage of an attacker's usual swing, which is rolled if they call only an attack roll."""

    parts: dict[str, Expression]
    weapon: str
    main_type: str


class _AttackBonus(Word):
    """A bonus to hit, which may have dice in it, as in "+5+1d4 to hit"."""

    def read(self, text: str) -> Expression:
        return parse(text)

    def picked(self, value: Expression | None) -> str:
        return "" if value is None else value.signed


TO_HIT = _AttackBonus(
    "Attack bonus",
    "without one there is no attack roll",
    form="{} to hit",
    example="+7",
    spelt=r"(?:^|(?<=[,:] )|(?<=,))(?:1?d20 ?)?((?:[+-] ?[0-9]+(?:d[0-9]+)? ?)+)to hit"
    r"|([+-][0-9]+) to hit",
)


def against(
    armor: tuple[str, int],
    natural: Amount,
    bonus: Expression,
    swing: Swing,
    hit: Callable[[], Amount],
) -> Amount:
    """The points of a swing whose d20 shows `natural`: `hit()` if it hits, or else none.

    `armor` is the figure to meet, as its name and its number, such as ("AC", 15).
    """
    name, mark = armor
    rest = swing.roll(bonus, "bonus")
    total = natural + rest
    swing.step(say.to_hit(terms=(natural, rest), total=total))

    def reached(total: Amount) -> Amount:
        swing.step(say.hits(total=total, name=name, mark=mark))
        return hit()

    return total.split(
        mark, below=lambda n: swing.miss(say.misses(total=n, name=name, mark=mark)), reached=reached
    )


def check_signed(text: SwingText, roll_keys: Iterable[str]) -> None:
    """Refuse a bonus to hit that has no sign, and an attack with two ways of rolling to hit."""
    if "to hit" in text.rest:
        raise say.unsigned_bonus.refusal("to_hit")
    if len(text.values.keys() & {*roll_keys}) > 1:
        raise say.two_rolls.refusal("to_hit")


def check_one_bonus(scan: Scan) -> None:
    """Refuse "2d12+4 axe +12", where the +12 is as likely to be to hit as to be damage."""
    for found in Spelling(scan.tokens).find(_BONUS_AFTER_DAMAGE):
        bonus = SignedNumber(*found.tokens[-2:])
        if not scan.role(bonus.number):
            offers = [Offer(f"{bonus} to hit"), Offer(f"{bonus} damage")]
            raise say.bonus_or_damage.refusal(offers=offers, span=bonus.span, said=bonus)


def check_not_roll_and_damage(text: SwingText, roll_keys: Collection[str]) -> None:
    """Ask about "rolled a 12, 9 damage", whose first total is likely the attack roll."""
    scan = text.scan
    values = [token for token in scan.unread if token.is_value]
    if "to_hit" not in roll_keys or text.values.keys() & roll_keys or len(values) < 2:
        return
    first, second = values[:2]
    if not first.text.isdecimal() or not 1 <= int(first.text) <= _HIGHEST_LIKELY_ROLL:
        return
    between = scan.tokens[scan.tokens.index(first) + 1 : scan.tokens.index(second)]
    joins = {",", ";", "and"} if "rolled" in texts_of(scan.tokens) else {",", ";"}
    is_apart = all(each.text in joins or scan.role(each) is ReadAs.TALK for each in between)
    is_bare = second.after_space and {*texts_of(scan.unread_before(first))} <= {","}
    if is_apart and is_bare:
        offers = [Offer(" to hit, ", "for a roll"), Offer(" then ", "for two hits")]
        offers.append(Offer(" + ", "for one"))
        span = first.end, second.start
        raise say.roll_or_damage.refusal(offers=offers, span=span, first=first.text)


def check_no_later_bonuses(text: SwingText) -> None:
    """Refuse a full attack's "+12/+7", which plain dice notation would take for a division."""
    if found := re.search(r"([+-][0-9]+)(?:/[+-][0-9]+)+", text.rest):
        raise say.later_bonuses.refusal("to_hit", said=found[0], first=found[1])
