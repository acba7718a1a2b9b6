"""Where things go in the page's two drawings: an object's bar, and the chance by round."""

from dataclasses import dataclass

from sunderkit.model.target import Target
from sunderkit.odds.chart import curve as chance_by_round
from sunderkit.odds.chart import is_by_clock, moments
from sunderkit.odds.verdict import Odds

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 384, 24, 184
_MOST_POINTS = 40
_MOST_TICKS = 7


@dataclass(frozen=True)
class Segment:
    """One layer of a bar, in percent of the bar's width. The first to fall is on the right."""

    start: float
    width: float
    filled: float
    breaks: float | None  # Where it breaks, if it has a figure for that.


def segments(target: Target, remaining: int) -> list[Segment]:
    gap = min(1.2, 20 / len(target.layers)) if len(target.layers) > 1 else 0
    scale = (100 - gap * (len(target.layers) - 1)) / target.points
    drawn, before = [], 0
    for number, points in enumerate(reversed(target.layers)):
        left = min(points, max(0, remaining - before))
        measures = before * scale + number * gap, points * scale, left * scale
        start, width, filled = (round(each, 2) for each in measures)
        breaks = round(start + target.broken_at * scale, 2) if target.broken_at else None
        drawn.append(Segment(start, width, filled, breaks))
        before += points
    return drawn


@dataclass(frozen=True)
class Chart:
    by_clock: bool
    curve: list[tuple[str, float]]
    lines: list[list[tuple[float, float]]]  # The attacks, then each other way in.
    round_ticks: list[tuple[float, str]]
    chance_ticks: list[tuple[float, str]]
    deadline: float | None


def chart(odds: Odds) -> Chart | None:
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
