"""A weapon's runes, in a game where "+1" adds to the attack roll and "striking" to the dice."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from sunderkit.damage.weapon_text import WeaponText
from sunderkit.damage.weapons import Weapon
from sunderkit.damage.wording import say
from sunderkit.dice.tokens import LIFTED
from sunderkit.wording import Line

_POTENCY = rf"(?<![^ ,(\[{LIFTED}])(\+[1-3])"
# The end of damage that can take no further modifier: a number and any type, a comma, or "with".
_WHOLE_DAMAGE = r"(?:(?<![\w<=>])\d+(?: [a-z]+)*|,|\b(?:with|using)(?: [a-z]+)?)"
# The "+1" of "1d8+4 +1 longsword", but not that of "1d8 +1 longsword", which is a modifier.
POTENCY_AFTER_DAMAGE = re.compile(rf"{_WHOLE_DAMAGE}[ ,{LIFTED}]*{_POTENCY} [ {LIFTED}]*$")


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
    text: WeaponText, runes: Mapping[str, int], *, has_attack_roll: bool
) -> StrikingRune | None:
    """The striking rune that the text names. Any "+1" before it is lifted too."""
    if not runes:
        return None
    found = text.take(re.compile(rf"(?:{_POTENCY},? )?\b({'|'.join(runes)})(?: runes?)?\b"))
    if not found:
        return None
    if found[1:]:
        raise say.two_runes.refusal()
    potency, name = found[0].groups()
    if potency:
        text.remarks.append(potency_remark(int(potency), has_attack_roll=has_attack_roll))
    return StrikingRune(name, runes[name])


def potency_remark(bonus: int, *, has_attack_roll: bool) -> Line:
    """The line that says that a weapon's "+1" is for the attack roll, not for damage."""
    return (say.potency_included if has_attack_roll else say.potency_unused)(bonus=bonus)
