"""The JSON of `odds`, `compare` and `tune`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sunderkit.odds import wording
from sunderkit.odds.alternatives import Alternative
from sunderkit.odds.figures import Verdict
from sunderkit.odds.tuning import Tuning
from sunderkit.odds.verdict import Odds
from sunderkit.text import listing
from sunderkit.views.objects import ObjectView, object_view

if TYPE_CHECKING:
    from sunderkit.campaigns import Role


@dataclass
class RoleView:
    """The entry that a member of the party uses, or None if they cannot help."""

    member: str
    entry: str | None


@dataclass
class OddsView:
    """The JSON of `sunder odds`, and of each row of `sunder compare`."""

    object: ObjectView
    verdict: Verdict
    reasons: list[str]
    summary: str
    details: list[str]
    possible: bool
    outrun: bool
    mean: float | None
    median: int | None
    p95: int | None
    mean_seconds: float | None
    within: int | None
    chance: float | None
    chance_at_least: float | None
    chance_at_most: float | None
    settled: bool
    over_budget: bool
    alternatives: list[Alternative]
    party: list[RoleView]
    working: list[str]
    rulings: list[str]
    set_aside: list[str]


@dataclass
class TuningView:
    """The JSON of `sunder tune`."""

    object: ObjectView
    summary: str
    points: int | None
    phrase: str | None
    chance: float | None
    working: list[str]


def odds_view(odds: Odds, party: Sequence["Role"] = ()) -> OddsView:
    """Turn odds into the data behind `sunder odds --json`.

    Args:
        odds: The result of `assess`, or one of those of `compare`.
        party: What each member uses, if a campaign's party was asked.

    Returns:
        The figures, with their wording.
    """
    return OddsView(
        object=object_view(odds.target),
        verdict=odds.verdict,
        reasons=list(odds.reasons),
        summary=wording.headline(odds),
        details=[*wording.details(odds), *who_does_what(party)],
        party=[RoleView(role.member, role.entry) for role in party],
        possible=odds.possible,
        outrun=odds.time.outrun,
        mean=odds.mean,
        median=odds.median,
        p95=odds.p95,
        mean_seconds=odds.mean_seconds,
        within=odds.within,
        chance=odds.chance,
        chance_at_least=odds.bounds.least if odds.bounds else None,
        chance_at_most=odds.bounds.most if odds.bounds else None,
        settled=odds.is_settled,
        over_budget=odds.time.over_budget,
        alternatives=list(odds.alternatives),
        working=wording.party_working(odds),
        rulings=wording.rulings(odds),
        set_aside=wording.set_aside(odds.time.harms),
    )


def who_does_what(party: Sequence["Role"]) -> list[str]:
    """Say which entry each member of a campaign's party uses, and what any of them lacks."""
    lacking = (line for role in party for line in role.lacking)
    return [f"{listing(map(str, party))}.", *lacking] if party else []


def tuning_view(tuning: Tuning) -> TuningView:
    """Turn a tuning into the data behind `sunder tune --json`.

    Args:
        tuning: The result of `tune`.

    Returns:
        The figure to type, with its wording.
    """
    return TuningView(
        object=object_view(tuning.target),
        summary=wording.tuned(tuning),
        points=tuning.points,
        phrase=tuning.phrase,
        chance=tuning.chance,
        working=wording.tuning_details(tuning),
    )
