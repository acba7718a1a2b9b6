"""The JSON of `odds`, `compare` and `tune`."""

from dataclasses import dataclass

from sunderkit.odds import wording
from sunderkit.odds.tuning import Tuning
from sunderkit.odds.verdict import Alternative, Odds, Verdict
from sunderkit.views.objects import ObjectView, object_view


@dataclass
class OddsView:
    object: ObjectView
    verdict: Verdict
    reasons: list[str]
    summary: str
    details: list[str]
    possible: bool
    mean: float | None
    median: int | None
    p95: int | None
    mean_seconds: float | None
    within: int | None
    chance: float | None
    alternatives: list[Alternative]
    working: list[str]
    rulings: list[str]


@dataclass
class TuningView:
    object: ObjectView
    summary: str
    points: int | None
    phrase: str | None
    chance: float | None
    working: list[str]


def odds_view(odds: Odds) -> OddsView:
    return OddsView(
        object=object_view(odds.target),
        verdict=odds.verdict,
        reasons=list(odds.reasons),
        summary=wording.headline(odds),
        details=wording.details(odds),
        possible=odds.possible,
        mean=odds.mean,
        median=odds.median,
        p95=odds.p95,
        mean_seconds=odds.mean_seconds,
        within=odds.within,
        chance=odds.chance,
        alternatives=list(odds.alternatives),
        working=wording.working(odds.target, odds.time.harms),
        rulings=wording.rulings(odds),
    )


def tuning_view(tuning: Tuning) -> TuningView:
    return TuningView(
        object=object_view(tuning.target),
        summary=wording.tuned(tuning),
        points=tuning.points,
        phrase=tuning.phrase,
        chance=tuning.chance,
        working=wording.tuning_details(tuning),
    )
