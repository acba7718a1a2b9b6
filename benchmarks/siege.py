"""The odds of a long siege in the library, against plain stepping and the import of numpy."""

import math
import statistics
import time
from collections import defaultdict

import sunderkit
from benchmarks.measure import IMPORT_NUMPY, duration, report, side_by_side
from sunderkit.dice.distribution import distribution

GAME = sunderkit.game("epic-path")
WALL = "castle curtain wall with buttresses, 20 ft thick"
DC, LAYER, LAYERS = 70, 80, 4  # The wall's DC, each layer's durability, and how many it has.
MINUTE, DAY = 10, 14_400  # In rounds.
BONUSES = (46, 47, 48, 50, 52)  # Of the five siege engines.
REPAIR, STRONG_REPAIR, REPAIR_MINUTES = 1, 20, 1440
# For each siege, the minutes between one engine's shots, in the order of BONUSES.
SIEGES = {
    "round paces": (20, 30, 45, 60, 120),
    "paces with no common period": (23, 29, 47, 61, 113),
}


def ours(minutes, days, repair=REPAIR):
    """Sunderkit's chance of a breach within `days`, and its mean time, with nothing cached."""
    distribution.cache_clear()
    acts = [f"+{b} siege, every {m}min" for b, m in zip(BONUSES, minutes, strict=True)]
    acts.append(f"repair {repair}, every {REPAIR_MINUTES}min")
    wall = GAME.target(WALL)
    odds = sunderkit.assess(wall, map(GAME.act, acts), within=f"{days}d")
    return odds.chance, odds.mean


def swing(bonus):
    """The chance of each number of points that one shot takes off the wall."""
    chances = defaultdict(float)
    for natural in range(1, 21):
        total = natural + bonus + (5 if natural == 20 else 0)
        chances[0 if natural == 1 or total < DC else 1 + (total - DC) // 5] += 1 / 20
    return chances


def oracle(minutes, days):
    """The chance of a breach within `days`, by stepping through every shot and repair.

    `states` holds the chance of each number of points left. Neither a shot nor a repair goes past
    the edge of the current layer.
    """
    swings = [swing(bonus) for bonus in BONUSES]
    states = {LAYERS * LAYER: 1.0}
    for minute in range(1, days * DAY // MINUTE + 1):
        for chances, pace in zip(swings, minutes, strict=True):
            if minute % pace == 0:
                after = defaultdict(float)
                for left, chance in states.items():
                    floor = max(0, (left - 1) // LAYER * LAYER)
                    for points, likelihood in chances.items():
                        after[max(left - points, floor)] += chance * likelihood
                states = after
        if minute % REPAIR_MINUTES == 0:
            after = defaultdict(float)
            for left, chance in states.items():
                after[min(left + REPAIR, -(-left // LAYER) * LAYER)] += chance
            states = after
    return states.get(0, 0.0)


def timed(work, *arguments, runs=5):
    """The median seconds that `work` takes, and its answer."""
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        answer = work(*arguments)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), answer


def run():
    [(numpy_time, _)] = side_by_side(IMPORT_NUMPY)
    for name, minutes in SIEGES.items():
        work = f"A 30-day siege, {name}"
        ours(minutes, 1)  # A warm-up, so that imports and compiling patterns are not timed.
        our_time, (chance, _) = timed(ours, minutes, 30)
        oracle_time, expected = timed(oracle, minutes, 30, runs=3)
        if not math.isclose(chance, expected, rel_tol=1e-9):
            raise SystemExit(f"{work}: {chance} is not the oracle's {expected}")
        mine, share, speed = duration(our_time), our_time / numpy_time, oracle_time / our_time
        numpy = f"import numpy {duration(numpy_time)}"
        report(work, mine, numpy, f"{share:.2f}× as long", "3× at most", share <= 3)
        plain = f"plain stepping {duration(oracle_time)}"
        report(f"{work}, again", mine, plain, f"{speed:,.1f}× as fast", "20×", speed >= 20)
        # Strong repairs keep the wall standing, so the solver must work through every day.
        short, long = (timed(ours, minutes, days, STRONG_REPAIR)[0] for days in (30, 300))
        report(
            f"300 days against strong repairs, {name}",
            duration(long),
            f"30 days {duration(short)}",
            f"{long / short:.1f}× as long",
            "11× at most",
            long <= 11 * short,
        )
