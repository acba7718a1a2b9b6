"""A weapon's name in a Sunder check. Only a text that may have one pays for this module."""

import re
from collections.abc import Sequence

from sunderkit.damage.weapon_text import WeaponText, add_traits
from sunderkit.damage.weapons import Armory
from sunderkit.errors import Offer
from sunderkit.games.epic_path.tables import say
from sunderkit.reading.lifting import Lifted
from sunderkit.reading.words import Word


def read_tool(
    typed: str, lifted: Lifted, words: Sequence[Word], armory: Armory
) -> tuple[str, bool]:
    """Adds the weapon and its qualities to the values. Gives the dice, and whether it is energy."""
    text = WeaponText(typed, lifted.dice)
    mention = text.take_weapon(armory)
    text.set_aside_idle_words(has_weapon=mention is not None)
    text.record_remarks(lifted.values)
    if not mention:
        return text.dice, False
    weapon = mention.weapon
    if not re.search("[0-9]", text.dice):
        raise (say.weapon_alone if weapon.is_wielded else say.no_spells).refusal(name=weapon.name)
    if (found := text.enhancement(mention)) and re.search("[0-9]", text.dice[mention.end :]):
        raise say.enhancement.refusal(offers=[Offer("")], span=found.span(1), bonus=found[1])
    lifted.values["weapon"] = weapon.name
    add_traits(weapon, lifted.values, words)
    return text.dice, not weapon.is_wielded
