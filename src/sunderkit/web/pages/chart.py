"""Where things go in the chart of the chance by round."""

from dataclasses import dataclass

from sunderkit.odds.chart import curve as chance_by_round
from sunderkit.odds.chart import is_by_clock, moments
from sunderkit.odds.verdict import Odds

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 384, 24, 184
_MOST_POINTS = 40
_MOST_TICKS = 7


@dataclass(frozen=True)
class Chart:
    """The lines, ticks and deadline of the chart, in the coordinates of its SVG."""

    by_clock: bool
    curve: list[tuple[str, float]]
    lines: list[list[tuple[float, float]]]  # The attacks, then each other way in.
    round_ticks: list[tuple[float, str]]
    chance_ticks: list[tuple[float, str]]
    deadline: float | None


def chart(odds: Odds) -> Chart | None:
    """Lay out the chart of the chance by round, or return None if that is not known."""
    curve = chance_by_round(odds, _MOST_POINTS)
    if not curve:
        return None
    rounds = [each for each, _ in curve]
    first = rounds[0] if len(rounds) > 1 else 0

    def x(round_: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (round_ - first) / (rounds[-1] - first), 1)

    def y(chance: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * chance, 1)

    ways = ([(each, way.chance_by(each)) for each in rounds] for way in odds.alternatives)
    said = dict(zip(rounds, moments(odds, rounds), strict=True))
    width = max(map(len, said.values()))
    ticks = rounds[:: -(-len(rounds) // (_MOST_TICKS if width < 6 else 3))]
    if width > 10:
        ticks = sorted({rounds[0], rounds[-1]})
    return Chart(
        by_clock=is_by_clock(odds),
        curve=[(said[each], chance) for each, chance in curve],
        lines=[[(x(each), y(chance)) for each, chance in line] for line in (curve, *ways)],
        round_ticks=[(x(each), said[each]) for each in ticks],
        chance_ticks=[(y(each / 100), f"{each}%") for each in (0, 50, 100)],
        deadline=x(odds.within) if odds.within and odds.within in rounds else None,
    )
