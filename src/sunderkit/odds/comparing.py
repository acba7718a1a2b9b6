"""Which way through is quickest."""

import math
from collections.abc import Iterable

from sunderkit.effort import Budget
from sunderkit.errors import LimitError
from sunderkit.model.acts import Act
from sunderkit.model.target import Target
from sunderkit.odds.places import listed
from sunderkit.odds.result import work_budget
from sunderkit.odds.verdict import Odds, assess
from sunderkit.reading.units import Time

# Above the budget for several layers, so that such an object alone is never refused.
_BUDGET = 8.5e9


def compare(
    targets: Iterable[Target],
    attacks: Iterable[Act],
    *,
    within: int | str | None = None,
    pace: Time | None = None,
) -> list[Odds]:
    """The odds against each target, by rising mean, with the impossible last."""
    party = listed(attacks)
    budget = work_budget()
    with Budget(_BUDGET).attempt():
        routes = [assess(each, party, within=within, pace=pace, budget=budget) for each in targets]
        return sorted(routes, key=lambda odds: (not odds.possible, odds.mean or math.inf))
    raise LimitError("These attacks are too much work to compare on so many objects. Name fewer.")
