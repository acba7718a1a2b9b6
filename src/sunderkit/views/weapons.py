"""What an attack may name: a game's weapons and spells, and a campaign's entries."""

import re
from dataclasses import dataclass

from sunderkit.damage.weapons import Weapon, armory_of, letters
from sunderkit.parsing.game import AnyGame


@dataclass
class WeaponView:
    name: str
    tool: str  # Such as "axe" or "spell".
    dice: str  # At its lowest level. Empty if they must be typed.
    gist: str  # All that the name brings, in a few words.


def weapon_views(game: AnyGame) -> list[WeaponView]:
    armory = armory_of(game)
    return [
        WeaponView(row.name, row.tool, _dice(row), _gist(row, has_type=armory.has_types))
        for row in armory.rows.values()
    ]


def _dice(row: Weapon) -> str:
    return row.dice_at(row.lowest) if row.dice and (row.edition or not row.effect) else ""


def _gist(row: Weapon, *, has_type: bool) -> str:
    if not has_type:
        return row.traits if row.is_wielded else "hit-point damage"
    if row.effect and not row.edition:
        return "destroys outright" if row.effect == "destroys" else "harms only creatures"
    damage = row.dice if " " in row.dice else f"{_dice(row)} {row.type}".strip()
    if (swings := row.swings_at(row.lowest)) > 1:
        damage = f"{swings}x {damage}"
    two_handed = f"{row.two_handed} two-handed" if row.two_handed else ""
    return ", ".join(filter(None, [damage, two_handed, row.traits]))


def completions(game: AnyGame, typed: str) -> dict[str, WeaponView]:
    """Each text that finishes the name at the end of what was typed."""
    campaign = getattr(game, "campaign", None)
    entries = {**campaign.attacks, **getattr(game, "own_entries", {})} if campaign else {}
    named = {letters(name): WeaponView(name, "", "", text) for name, text in entries.items()}
    for view in sorted(weapon_views(game), key=lambda view: not view.dice):
        named.setdefault(letters(view.name), view)
    starts = [found.start() for found in re.finditer(r"\b[^\W\d_]", typed)] if typed else [0]
    for start in starts:
        begun = letters(typed[start:])
        if found := [view for name, view in named.items() if name.startswith(begun)]:
            return {typed[:start] + view.name: view for view in found}
    return {}
