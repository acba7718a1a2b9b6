"""The whole answers of `sunder odds` and `sunder tune`, line by line."""

from collections.abc import Iterable

from sunderkit.errors import InvalidInputError
from sunderkit.model.deciding import left_out_if_idle
from sunderkit.model.report import (
    Importance,
    ReportLine,
    as_details,
    indented,
    plain_text,
    ruling_lines,
    set_aside_lines,
)
from sunderkit.model.strike import Strike
from sunderkit.model.target import Target
from sunderkit.odds import chart, wording
from sunderkit.odds.bars import filled_cells
from sunderkit.odds.deciding import decisive_rulings
from sunderkit.odds.figures import OddsFigures, TuningFigures
from sunderkit.text import percent

_VERDICT_COLOURS = {"fails": "red", "roll": "yellow", "narrate": "green"}
_CHART_ROWS = 10
_BAR_WIDTH = 30
_LEAST_CHANCE_DRAWN = 0.001
_GAP = ReportLine(importance=Importance.DETAIL)


def explain(answer: Target | Strike | OddsFigures | TuningFigures) -> str:
    """Give an answer in full, as `--explain` does. Printing it gives the short answer.

    Args:
        answer: A `Target`, `Strike`, `Odds` or `Tuning`.

    Returns:
        Its lines, without colour or wrapping.

    Raises:
        InvalidInputError: If it is anything else.
    """
    match answer:
        case Target() | Strike():
            lines = answer.report()
        case OddsFigures():
            lines = odds_report(answer)
        case TuningFigures():
            lines = tuning_report(answer)
        case _:
            raise InvalidInputError("Only a Target, Strike, Odds or Tuning can be explained.")
    return plain_text(lines, explain=True)


def odds_report(odds: OddsFigures, roles: Iterable[str] = ()) -> list[ReportLine]:
    """Return the lines of `sunder odds`. `roles` says what each member of a party uses."""
    bars = _chart_lines(odds)
    return [
        ReportLine(wording.headline(odds), f"bold {_VERDICT_COLOURS[odds.verdict]}"),
        *wording.detail_lines(odds),
        *indented(roles),
        *indented(f"Or {wording.other_way(odds, way)}" for way in odds.alternatives),
        *(bars if odds.verdict == "roll" else as_details(bars)),
        _GAP,
        *odds.target.short_report(),
        *indented(wording.party_working(odds) if odds.possible else ()),
        *set_aside_lines(wording.set_aside(odds.time.harms)),
        *odds_rulings(odds),
    ]


def odds_rulings(odds: OddsFigures) -> list[ReportLine]:
    """Return a line for each ruling that the odds followed.

    A ruling on a swing is left out of the short answer, unless it changed the odds.
    """
    target, harms = odds.target, [harm for harm in odds.time.harms if harm.counts]
    cited = (ruling for harm in harms for ruling in harm.rulings)
    idle = left_out_if_idle(cited, decisive_rulings(target, harms))
    return ruling_lines(wording.rulings(odds), (*target.brief_forms, *idle))


def swing_ruling_lines(odds: OddsFigures) -> list[ReportLine]:
    """Return `odds_rulings` without the object's own, for a page that shows those with it."""
    own = ruling_lines(odds.target.rulings, odds.target.brief_forms)
    return [line for line in odds_rulings(odds) if line not in own]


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
    lines = [_GAP]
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
        # An empty bar tells a GM nothing, unless it is the one for the time limit.
        importance = Importance.ESSENTIAL if filled or is_limit else Importance.DETAIL
        lines.append(ReportLine(f"{label}  ", indent=2, tail=tail, importance=importance))
    return lines
