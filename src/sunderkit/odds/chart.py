"""The chance by round, at the rounds that a chart shows."""

from collections.abc import Sequence
from fractions import Fraction

from sunderkit.odds.figures import OddsFigures
from sunderkit.odds.wording import goes_by_clock
from sunderkit.vocabulary.units import duration

# Steps of the clock that a chart may take, in seconds.
_CLOCK_STEPS = [60 * minutes for minutes in (1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720)]
_DAY = 86_400


def curve(odds: OddsFigures, most: int) -> list[tuple[int, float]]:
    """Return the chance at about `most` evenly spaced rounds, and at the time limit."""
    if odds.p95 is None:
        return []
    last = odds.p95 if not odds.within or odds.within > 2 * odds.p95 else max(odds.p95, odds.within)
    # A long job's early rounds are all zero, unless another way in shares the chart.
    first = 1 if last <= most or odds.alternatives else odds.time.percentile(1) or 1
    least = -(-(last - first + 1) // most)
    step = _round_step(least)
    if is_by_clock(odds):
        step = _clock_step(least, odds.round_seconds)
    rounds = {*range(max(step, first - first % step), last + step, step)}
    rounds |= {odds.within} if odds.within and odds.within <= 2 * odds.p95 else set()
    chances = ((each, odds.time.chance_by(each)) for each in sorted(rounds))
    return [(each, chance) for each, chance in chances if chance is not None]


def _round_step(least: int) -> int:
    """Return the lowest round number, such as 20 or 500, that is at least `least`."""
    unit: int = 10 ** (len(str(least)) - 1)
    return next(unit * factor for factor in (1, 2, 3, 5, 10) if unit * factor >= least)


def _clock_step(least: int, round_seconds: Fraction) -> int:
    """Return a step of at least `least` rounds that is a round time on the clock."""
    seconds = least * round_seconds
    if seconds < _CLOCK_STEPS[0] / 2:
        return _round_step(least)
    days = _round_step(-(-seconds // _DAY))
    step = next((step for step in _CLOCK_STEPS if step >= seconds), days * _DAY)
    return -(-step // round_seconds)


def moments(odds: OddsFigures, rounds: Sequence[int]) -> list[str]:
    """Word each of some rounds: as a bare number, or by the clock for a long job."""
    if is_by_clock(odds):
        return [duration(each, odds.round_seconds) for each in rounds]
    return [f"{each:,}" for each in rounds]


def labels(odds: OddsFigures, rounds: Sequence[int]) -> list[str]:
    """Word the labels of the chart's rows, padded to one width."""
    unit, said = "" if is_by_clock(odds) else "round ", moments(odds, rounds)
    width = max(map(len, said))
    return [unit + label.rjust(width) for label in said]


def is_by_clock(odds: OddsFigures) -> bool:
    """Whether the chart gives times in place of rounds."""
    return goes_by_clock(odds) or (odds.p95 or 0) * odds.round_seconds >= _DAY
