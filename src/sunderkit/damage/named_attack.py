"""The fields of an attack that names its weapon or spell."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from sunderkit.damage.runes import take_striking
from sunderkit.damage.weapon_dice import WeaponDice
from sunderkit.damage.weapon_text import WeaponText, add_traits
from sunderkit.damage.wording import say
from sunderkit.parsing.lifting import Lifted
from sunderkit.vocabulary.words import Word

if TYPE_CHECKING:
    from sunderkit.damage.attack import DamageAttack


def read_weapon(
    attack_type: "type[DamageAttack[Any]]",
    typed: str,
    lifted: Lifted,
    words: Sequence[Word],
    read_type: Callable[[list[str]], str],
) -> str:
    """Adds any weapon's fields to the values, its `parts` too. Gives the dice that are left."""
    text, values, armory = WeaponText(typed, lifted.dice), lifted.values, attack_type.armory()
    has_bonus = "to_hit" in values
    rune = take_striking(text, attack_type.striking_runes, has_attack_roll=has_bonus)
    if not (mention := text.take_weapon(armory)):
        if rune:
            text.remarks.append(rune.remark(is_applied=False))
        text.set_aside_idle_words(has_weapon=False)
        text.record_remarks(values)
        return text.dice
    weapon = mention.weapon
    if rune and not weapon.is_wielded:
        raise say.no_runes.refusal(name=weapon.name)
    if rune:
        mention = mention._replace(weapon=rune.on(weapon))
    dice = WeaponDice(text, mention, armory, attack_type.types)
    dice.read(read_type, has_attack_roll=has_bonus, has_runes=bool(attack_type.striking_runes))
    if rune:
        text.remarks.append(rune.remark(is_applied=bool(dice.by_name)))
    values.update(weapon=weapon.name, parts=dice.parts, times=dice.times)
    add_traits(weapon, values, words)
    if dice.is_enhanced and any(word.key == "magical" for word in words):
        values["magical"] = True
    if dice.by_name and weapon.effect:
        values["by_name"] = dice.by_name
    if dice.by_name and weapon.reload:
        values["every"] = weapon.reload + 1
    if weapon.never_misses and (rolled := values.keys() & attack_type.roll_keys):
        text.remarks.append(say.no_roll(name=weapon.name))
        for key in rolled:
            del values[key]
    text.record_remarks(values)
    return text.dice
