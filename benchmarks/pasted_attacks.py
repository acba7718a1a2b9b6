"""The slowest pasted attacks that fuzzing and searching by hand found: a game and a text each."""

from sunderkit import limits

_HIT = "Maul. Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 10 (2d6 + 3) bludgeoning damage"
_TWENTY = "/".join(f"+{bonus}" for bonus in range(20))
_LIGATURE = "\ufdfa"  # Cleaning spells it out as 18 characters.


def _filled(start: str, piece: str, end: str = "") -> str:
    return start + piece * ((limits.PASTED - len(start) - len(end)) // len(piece)) + end


SLOW_ATTACKS = [
    ("5e", _filled(_HIT, _LIGATURE)),
    ("5e", _filled("", _LIGATURE, _HIT)),
    ("5e", f"Maul. Melee Weapon Attack{': ' * 220} Hit: 11 bludgeoning damage."),
    ("5e", " then ".join([f"maul{': ' * 240}x"] * 4)),
    ("5e", _filled(_HIT, " then 1" + "+1" * 48)),
    ("5e", _filled("1", " then 1" + "+1" * 48)),
    ("pf1", _filled("", _LIGATURE, "Melee axe +1 (1d6)")),
    ("pf1", _filled(f"Melee axe {_TWENTY} (1d6{' plus 1+1+1+1+1+1 fire' * 8})\nA", _LIGATURE)),
    ("pf1", f"Melee axe {_TWENTY} (1d6), {'my ' * 38}"),
    ("pf1", f"Melee axe {_TWENTY} (1d6), {': ' * 58}"),
]
