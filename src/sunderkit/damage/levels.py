"""The level that a spell is cast at."""

import re

from sunderkit.damage.weapons import Weapon
from sunderkit.damage.wording import say
from sunderkit.errors import Offer
from sunderkit.parsing.swing_text import SwingText
from sunderkit.scanner import span_of

_HIGHEST_LEVEL = {"slot": 9, "character": 20, "caster": 40}

_LEVEL = re.compile(
    r"\b(?:(?:up)?cast )?(?:(?:at|as|to) )?(?:"
    r"(?:(?:caster|character|slot|spell) )?(?:level|lvl?|cl|slot)[ :.]*([0-9]+)(?:st|nd|rd|th)?"
    r"|([0-9]+)(?:st|nd|rd|th)(?: (?:level|lvl))?"
    r")(?: (?:spell slot|spell|slot|caster))?\b"
)


def take_level(text: SwingText, spell: Weapon) -> int | None:
    """Read a level such as "at 3rd level", and check it against the spell.

    Gives None if the text has no level, or if the spell is the same at every level.
    """
    if not (levels := text.take(_LEVEL)):
        return None
    (found, tokens), *others = levels
    if others:
        raise say.two_levels.refusal()
    if spell.tool != "spell":
        raise say.no_level.refusal(offers=[Offer("")], span=span_of(tokens), name=spell.name)
    if not spell.grows_at:
        text.remarks.append(say.changes_nothing(said=found[0]))
        return None
    level = int(found[1] or found[2])
    says_caster_level = re.search(r"\bcl|caster|character", found[0])
    says_slot_level = re.search("slot|spell", found[0])
    # An item may cast a spell under its lowest caster level, but "level 3" may be the spell's own.
    least = 1 if says_caster_level else spell.lowest
    is_other_scale = says_caster_level if spell.scale == "slot" else says_slot_level
    if is_other_scale or not least <= level <= _HIGHEST_LEVEL[spell.scale]:
        word = "cl" if spell.scale == "caster" else "level"
        offers = [f"{word} {each}" for each in (level, spell.lowest)]
        raise say.bad_level.refusal(
            offers=offers[1:] if is_other_scale else offers,
            span=span_of(tokens),
            name=spell.name,
            scale=spell.scale,
            least=spell.lowest,
            most=_HIGHEST_LEVEL[spell.scale],
        )
    return level
