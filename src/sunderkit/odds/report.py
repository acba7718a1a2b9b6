"""The whole answers of `sunder odds` and `sunder tune`, line by line."""

from collections.abc import Iterable

from sunderkit.model.report import ReportLine, indented, ruling_lines, set_aside_lines
from sunderkit.odds import chart, wording
from sunderkit.odds.bars import filled_cells
from sunderkit.odds.figures import OddsFigures, TuningFigures
from sunderkit.text import percent

_VERDICT_COLOURS = {"fails": "red", "roll": "yellow", "narrate": "green"}
_CHART_ROWS = 10
_BAR_WIDTH = 30
_LEAST_CHANCE_DRAWN = 0.001


def odds_report(odds: OddsFigures, roles: Iterable[str] = ()) -> list[ReportLine]:
    """Return the lines of `sunder odds`. `roles` says what each member of a party uses."""
    return [
        ReportLine(wording.headline(odds), f"bold {_VERDICT_COLOURS[odds.verdict]}"),
        *indented((*wording.details(odds), *roles)),
        *indented(f"Or {wording.other_way(odds, way)}" for way in odds.alternatives),
        *_chart_lines(odds),
        ReportLine(),
        *odds.target.short_report(),
        *indented(wording.party_working(odds) if odds.possible else ()),
        *set_aside_lines(wording.set_aside(odds.time.harms)),
        *ruling_lines(wording.rulings(odds)),
    ]


def tuning_report(tuning: TuningFigures) -> list[ReportLine]:
    """Return the lines of `sunder tune`."""
    return [
        ReportLine(wording.tuned(tuning), "bold"),
        *tuning.target.short_report(),
        *indented(wording.tuning_details(tuning)),
        *set_aside_lines(wording.set_aside(tuning.harms)),
    ]


def _chart_lines(odds: OddsFigures) -> list[ReportLine]:
    """Draw the chance by round as bars. There is no chart if the time taken is certain."""
    curve = chart.curve(odds, _CHART_ROWS)
    if not curve or odds.time.fastest == odds.time.slowest:
        return []
    lines = [ReportLine()]
    labels = chart.labels(odds, [rounds for rounds, _ in curve])
    for label, (rounds, chance) in zip(labels, curve, strict=True):
        is_limit = rounds == odds.within
        filled = filled_cells(chance, _BAR_WIDTH) if chance >= _LEAST_CHANCE_DRAWN else 0
        tail = (
            ("█" * filled, "yellow" if is_limit else "cyan"),
            ("░" * (_BAR_WIDTH - filled), "dim"),
            (f" {percent(chance):>6}", ""),
            ("  < time is up" if is_limit else "", "yellow"),
        )
        lines.append(ReportLine(f"{label}  ", indent=2, tail=tail))
    return lines
