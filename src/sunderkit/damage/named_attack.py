"""The fields of an attack that names its weapon or spell."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from sunderkit.damage.runes import take_striking
from sunderkit.damage.types import DamageTypes
from sunderkit.damage.weapon_dice import WeaponDice
from sunderkit.damage.weapon_text import add_traits, set_aside_idle_words, take_weapon
from sunderkit.damage.weapons import Armory
from sunderkit.damage.wording import say
from sunderkit.parsing.swing_text import SwingText
from sunderkit.vocabulary.words import Values, Word


class WeaponRules(NamedTuple):
    """What the reading of a weapon needs to know about a game. `DamageAttack` declares each."""

    armory: Armory
    types: DamageTypes
    striking_runes: Mapping[str, int]
    roll_keys: tuple[str, ...]


def read_weapon(
    rules: WeaponRules,
    text: SwingText,
    words: Sequence[Word],
    read_type: Callable[[list[str]], str],
) -> None:
    """Read any weapon or spell in an attack's text, and its dice.

    The weapon's fields are added to `text.values`, with the attack's `parts` among them.
    """
    values = text.values
    has_attack_roll = "to_hit" in values
    rune = take_striking(text, rules.striking_runes, has_attack_roll=has_attack_roll)
    if not (mention := take_weapon(text, rules.armory)):
        if rune:
            text.remarks.append(rune.remark(is_applied=False))
        set_aside_idle_words(text, has_weapon=False)
        return
    weapon = mention.weapon
    if rune and not weapon.is_wielded:
        raise say.no_runes.refusal(name=weapon.name)
    if rune:
        mention = mention._replace(weapon=rune.on(weapon))
    dice = WeaponDice(text, mention, rules.armory, rules.types)
    dice.read(read_type, has_attack_roll=has_attack_roll, has_runes=bool(rules.striking_runes))
    if rune:
        text.remarks.append(rune.remark(is_applied=bool(dice.by_name)))
    _record_weapon(dice, values, words)
    if weapon.never_misses and (rolled := values.keys() & rules.roll_keys):
        text.remarks.append(say.no_roll(name=weapon.name))
        for key in rolled:
            del values[key]


def _record_weapon(dice: WeaponDice, values: Values, words: Sequence[Word]) -> None:
    """Fill in the fields of an attack that follow from its weapon and that weapon's dice."""
    weapon = dice.weapon
    values.update(weapon=weapon.name, parts=dice.parts, times=dice.times)
    add_traits(weapon, values, words)
    if dice.is_enhanced and any(word.key == "magical" for word in words):
        values["magical"] = True
    if dice.by_name and weapon.effect:
        values["by_name"] = dice.by_name
    if dice.by_name and weapon.reload:
        values["every"] = weapon.reload + 1
