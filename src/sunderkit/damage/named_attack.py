"""The fields of an attack that names its weapon or spell."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sunderkit.damage.attack_roll import UsualDamage, check_not_roll_and_damage, check_one_bonus
from sunderkit.damage.runes import take_striking
from sunderkit.damage.types import DamageTypes, is_same_weapon
from sunderkit.damage.weapon_dice import WeaponDice
from sunderkit.damage.weapon_text import NamedWeapon, add_traits, set_aside_idle_words, take_weapon
from sunderkit.damage.weapons import Armory, Weapon
from sunderkit.damage.wording import say
from sunderkit.parsing.swing_text import SwingText
from sunderkit.parsing.talk.swings import Dialect, read_talk
from sunderkit.vocabulary.words import Values, Word


class WeaponRules(NamedTuple):
    """What the reading of a weapon needs to know about a game. `DamageAttack` declares each."""

    armory: Armory
    types: DamageTypes
    striking_runes: Mapping[str, int]
    roll_keys: tuple[str, ...]
    dialect: Dialect


def read_weapon(
    rules: WeaponRules, text: SwingText, words: Sequence[Word], usual: UsualDamage | None
) -> None:
    """Read any weapon or spell in an attack's text, and its dice.

    The weapon's fields are added to `text.values`, with the attack's `parts` among them. Any
    `usual` damage takes the place of the table's dice, if it is of the weapon that is named.
    """
    values = text.values
    has_attack_roll = "to_hit" in values
    rune = take_striking(text, rules.striking_runes, has_attack_roll=has_attack_roll)
    if not (mention := take_weapon(text, rules.armory)):
        if rune:
            text.remarks.append(rune.remark(is_applied=False))
        set_aside_idle_words(text, has_weapon=False)
        _read_other_words(rules, text, None)
        return
    weapon = mention.weapon
    if rune and not weapon.is_wielded:
        raise say.no_runes.refusal(name=weapon.name)
    if rune:
        mention = mention._replace(weapon=rune.on(weapon))
    if usual and _is_usual_weapon(usual, weapon):
        _read_other_words(rules, text, mention)
        values.update(weapon=weapon.name, parts=usual.parts)
        add_traits(weapon, values, words)
        return
    dice = WeaponDice(text, mention, rules.armory, rules.types)
    _read_other_words(rules, text, mention)
    check_not_roll_and_damage(text, rules.roll_keys)
    dice.read(has_attack_roll=has_attack_roll, has_runes=bool(rules.striking_runes))
    if rune:
        text.remarks.append(rune.remark(is_applied=bool(dice.by_name)))
    _record_weapon(dice, values, words)
    if weapon.never_misses and (rolled := values.keys() & rules.roll_keys):
        text.remarks.append(say.no_roll(name=weapon.name))
        for key in rolled:
            del values[key]


def _is_usual_weapon(usual: UsualDamage, named: Weapon) -> bool:
    """Whether the named weapon is the usual one, or could be if that one has no name."""
    if usual.weapon:
        return is_same_weapon(usual.weapon, named.name)
    return usual.main_type in ("", *named.types)


def _read_other_words(rules: WeaponRules, text: SwingText, name: NamedWeapon | None) -> None:
    """Read any table talk, and refuse a last bonus that may be one to hit."""
    read_talk(
        text, rules.dialect, name.tokens if name else (), is_plural=bool(name and name.is_plural)
    )
    if "to_hit" in rules.roll_keys and not text.values.keys() & {*rules.roll_keys}:
        check_one_bonus(text.scan)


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
