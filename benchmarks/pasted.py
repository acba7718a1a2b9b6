"""Pasted text: the slowest that fuzzing and a search of repeated pieces found, and a keystroke."""

import statistics
import time
from contextlib import suppress

from benchmarks.measure import duration, report
from sunderkit import SunderError, game, limits
from sunderkit.web.pages.finding import BoxQuestion, found_part

_HIT = "Maul. Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 10 (2d6 + 3) bludgeoning damage"
_TWENTY = "/".join(f"+{bonus}" for bonus in range(20))
_LIGATURE = "\u2026"  # Cleaning spells it out as three full stops. Greater growth is refused.


def _filled(start: str, piece: str, end: str = "") -> str:
    """A text of the greatest length that may be pasted, with `piece` repeated in its middle."""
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
SENTENCE = (
    "The iron door is 2 inches thick and has hardness 10, 60 hit points and a break DC of 28."
)
KEYSTROKES = 51


def _seconds(read, text, runs=5):
    """The median time that `read` takes to accept or refuse the text."""

    def once():
        start = time.perf_counter()
        with suppress(SunderError):
            read(text)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(runs))


def measure_keystroke():
    """All that the server does for a keystroke, beside one read of the same sentence.

    A keystroke that read the sentence a second time would take over twice as long as one read.
    """
    rules = game("pf1")

    def keystroke(text):
        return found_part(rules, BoxQuestion(typed=text))

    # They take turns, so that a busy moment of the machine slows both alike.
    turns = [
        (_seconds(keystroke, SENTENCE, runs=1), _seconds(rules.target, SENTENCE, runs=1))
        for _ in range(KEYSTROKES)
    ]
    ours, one_read = map(statistics.median, zip(*turns, strict=True))
    report(
        "A keystroke on a pasted sentence",
        duration(ours),
        f"one read of it {duration(one_read)}",
        f"{ours / one_read:.2f}× as long",
        "1.6×",
        ours <= 1.6 * one_read,
    )


def run():
    for what, reader, texts in (
        ("attack", "act", SLOW_ATTACKS),
        ("object", "target", SLOW_OBJECTS),
    ):
        slowest = max(_seconds(getattr(game(rules), reader), text) for rules, text in texts)
        report(f"The slowest pasted {what}", duration(slowest), "", "", "100 ms", slowest < 0.1)
    measure_keystroke()
