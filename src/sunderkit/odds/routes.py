"""Which way through is quickest."""

from collections.abc import Iterable

from sunderkit.model.attack import AnyAttack
from sunderkit.model.target import Target
from sunderkit.model.units import Time
from sunderkit.odds.timing import work_budget
from sunderkit.odds.verdict import Odds, assess


def compare(
    targets: Iterable[Target],
    attacks: Iterable[AnyAttack],
    *,
    within: int | str | None = None,
    pace: Time | None = None,
) -> list[Odds]:
    """The odds against each target, by rising mean, with the impossible last."""
    party = list(attacks)
    budget = work_budget()
    routes = [assess(each, party, within=within, pace=pace, budget=budget) for each in targets]
    return sorted(routes, key=lambda odds: (not odds.possible, odds.mean))
