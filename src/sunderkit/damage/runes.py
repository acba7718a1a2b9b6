"""A weapon's runes, in a game where "+1" adds to the attack roll and "striking" to the dice."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from sunderkit.damage.weapons import Weapon
from sunderkit.damage.wording import say
from sunderkit.parsing.swing_text import SignedNumber, SwingText
from sunderkit.scanner import Scan, Token, texts_of
from sunderkit.wording import Line

_MOST_POTENCY = 3


class StrikingRune(NamedTuple):
    name: str
    dice: int  # How many of its own dice the weapon rolls.

    def on(self, weapon: Weapon) -> Weapon:
        """The weapon with that many dice. One that deals a flat 1 has, in effect, a d1."""

        def more(dice: str) -> str:
            return f"{self.dice}d{dice.rpartition('d')[2]}" if dice else ""

        return replace(weapon, dice=more(weapon.dice), two_handed=more(weapon.two_handed))

    def remark(self, *, is_applied: bool) -> Line:
        line = say.striking_added if is_applied else say.striking_included
        return line(rune=self.name, count=self.dice)


def take_striking(
    text: SwingText, runes: Mapping[str, int], *, has_attack_roll: bool
) -> StrikingRune | None:
    """The striking rune that the text names. Any "+1" before it is read too."""
    if not runes:
        return None
    potency = rf"(?<![^ ,(\[])(\+[1-{_MOST_POTENCY}]),? "
    found = text.take(re.compile(rf"(?:{potency})?\b({'|'.join(runes)})(?: runes?)?\b"))
    if not found:
        return None
    if found[1:]:
        raise say.two_runes.refusal()
    bonus, name = found[0].match.groups()
    if bonus:
        text.remarks.append(potency_remark(int(bonus), has_attack_roll=has_attack_roll))
    return StrikingRune(name, runes[name])


def potency_after_damage(scan: Scan, name: Token) -> SignedNumber | None:
    """The "+1" before a weapon's name, if the damage before that can take no further modifier.

    So it is the "+1" of "1d8+4 +1 longsword", but not that of "1d8 +1 longsword".
    """
    before = scan.unread_before(name)
    bonus = SignedNumber.ending(before)
    if not bonus or not bonus.is_plus(up_to=_MOST_POTENCY) or not bonus.sign.after_space:
        return None
    earlier = before[:-2]
    last_value = next((token for token in reversed(earlier) if token.kind != "word"), None)
    follows_number = last_value is not None and last_value.kind == "number"
    is_set_off = "," in texts_of(earlier[-1:]) or {"with", "using"} & {*texts_of(earlier[-2:])}
    return bonus if follows_number or is_set_off else None


def potency_remark(bonus: int, *, has_attack_roll: bool) -> Line:
    """The line that says that a weapon's "+1" is for the attack roll, not for damage."""
    return (say.potency_included if has_attack_roll else say.potency_unused)(bonus=bonus)
