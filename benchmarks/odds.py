"""Mean, median and p95 in the library, against icepool."""

import math
import statistics
import time

import icepool

import sunderkit
from benchmarks.measure import duration, report
from sunderkit.dice.distribution import distribution

GAME = sunderkit.game("epic-path")


def ours(phrase, attack):
    """Sunderkit's mean, median and 95th percentile of the rounds to break, with nothing cached."""
    distribution.cache_clear()
    to_break = sunderkit.time_to_break(GAME.target(phrase), [GAME.attack(attack)])
    return to_break.mean, to_break.percentile(50), to_break.percentile(95)


def swing_of(bonus, dc):
    """An icepool die of the points that one Epic Path sunder takes off."""

    def points(natural):
        total = natural + bonus + (5 if natural == 20 else 0)
        return 0 if natural == 1 or total < dc else 1 + (total - dc) // 5

    return icepool.d20.map(points)


def chance_by_round(swing, durability, until):
    """The chance of being through by each round from 0, until that chance reaches `until`."""
    total, chances = icepool.Die([0]), [0.0]
    while chances[-1] < until:
        total = (total + swing).clip(max_outcome=durability)
        chances.append(total.quantity(durability) / total.denominator())
    return chances


def one_layer(bonus, dc, durability):
    """icepool's mean, median and 95th percentile of the rounds to break one layer."""
    swing = swing_of(bonus, dc)
    chances = chance_by_round(swing, durability, until=0.95)
    median = next(rounds for rounds, chance in enumerate(chances) if chance >= 0.5)
    return float(swing.mean_time_to_sum(durability)), median, len(chances) - 1


def ten_layers(bonus, dc, durability):
    """icepool's mean, median and 95th percentile of the rounds to break ten layers in turn."""
    swing = swing_of(bonus, dc)
    chances = chance_by_round(swing, durability, until=1 - 1e-9)
    weights = {n: round((chances[n] - chances[n - 1]) * 1e12) for n in range(1, len(chances))}
    wall = 10 @ icepool.Die({rounds: weight for rounds, weight in weights.items() if weight})
    return 10 * float(swing.mean_time_to_sum(durability)), wall.quantile(50), wall.quantile(95)


def timed(work, *arguments):
    start = time.perf_counter()
    answer = work(*arguments)
    return time.perf_counter() - start, answer


def run():
    for work, phrase, bonus, peer, dc, durability, runs, target in (
        ("Natural stone, +35", "natural stone", 35, one_layer, 50, 200, 5, 350),
        ("The same, 50 ft thick", "natural stone, 50 ft thick", 35, ten_layers, 50, 200, 3, 300),
        ("Sturdy wood door, +15", "sturdy wood door", 15, one_layer, 23, 5, 201, 1.5),
    ):
        ours("rope", "+1")  # A warm-up, so that imports and compiling patterns are not timed.
        our_times, peer_times = [], []
        for shift in range(runs):
            # Raising DC and bonus together keeps the work alike while no input repeats.
            fresh = f"{phrase}, dc {dc + shift}", f"+{bonus + shift} sunder"
            our_time, answer = timed(ours, *fresh)
            peer_time, expected = timed(peer, bonus + shift, dc + shift, durability)
            if not math.isclose(answer[0], expected[0], rel_tol=1e-9) or answer[1:] != expected[1:]:
                raise SystemExit(f"{work}: {answer} is not icepool's {expected}")
            our_times.append(our_time)
            peer_times.append(peer_time)
        our_time, peer_time = map(statistics.median, (our_times, peer_times))
        speed = peer_time / our_time
        yardstick = f"icepool {duration(peer_time)}"
        report(
            work,
            duration(our_time),
            yardstick,
            f"{speed:,.1f}× as fast",
            f"{target}×",
            speed >= target,
        )
