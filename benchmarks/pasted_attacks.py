"""The slowest pasted attacks that fuzzing and searching by hand found: a game and a text each."""

from sunderkit import limits

_HIT = "Maul. Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 10 (2d6 + 3) bludgeoning damage"


def _filled(start: str, piece: str, end: str = "") -> str:
    return start + piece * ((limits.PASTED - len(start) - len(end)) // len(piece)) + end


SLOW_ATTACKS = [
    ("5e", _filled(_HIT, " plus 1 fire")),
]
