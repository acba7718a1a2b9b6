"""Where things go in an object's bar."""

from dataclasses import dataclass

from sunderkit.model.target import Target


@dataclass(frozen=True)
class Segment:
    """One layer of a bar, in percent of the bar's width. The first to fall is on the right."""

    start: float
    width: float
    filled: float
    breaks: float | None  # Where it breaks, if it has a figure for that.


def segments(target: Target, remaining: int) -> list[Segment]:
    """Lay out an object's bar, with a segment for each layer."""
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
