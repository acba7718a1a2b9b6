"""The slowest pasted texts that fuzzing and a search of repeated pieces found."""

import statistics
import time
from contextlib import suppress

from benchmarks.measure import duration, report
from sunderkit import SunderError, game, limits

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
SLOW_OBJECTS = [
    ("epic-path", _filled("", "x 1 2\n")),
    ("alacrity", _filled(":", "soak 1 si 1 ")),
    ("5e", _filled("", "The old iron door has AC 1 and hp 1. ")),
    ("5e", _filled("The gate has AC 9 and 9 hp, immune to ", _LIGATURE)),
    ("5e", _filled("", _LIGATURE, " (AC 9, 9 hp)")),
    ("pf1", _filled("", "Door Hardness 1, Door HP 2; ")),
]


def _seconds(read, text):
    def once():
        start = time.perf_counter()
        with suppress(SunderError):
            read(text)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(5))


def run():
    for what, reader, texts in (
        ("attack", "act", SLOW_ATTACKS),
        ("object", "target", SLOW_OBJECTS),
    ):
        slowest = max(_seconds(getattr(game(rules), reader), text) for rules, text in texts)
        report(f"The slowest pasted {what}", duration(slowest), "", "", "100 ms", slowest < 0.1)
