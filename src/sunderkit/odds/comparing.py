"""Which way through is quickest."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sunderkit.effort import Budget
from sunderkit.errors import LimitError
from sunderkit.model.acts import Act
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.odds.places import listed
from sunderkit.odds.result import work_budget
from sunderkit.odds.verdict import Odds, assess
from sunderkit.text import quote
from sunderkit.vocabulary.units import Time

# The work that a whole comparison may take. It is more than the budget for one object's odds, so
# that a comparison of just one object is never refused.
_BUDGET = 8.5e9


def compare(
    targets: Iterable[Target],
    attacks: Iterable[Act],
    *,
    within: int | str | None = None,
    stakes: Iterable[str] = (),
    pace: Time | None = None,
) -> list[Odds]:
    """Find which of several objects is quickest to get through, as `sunder compare` does.

    Args:
        targets: The objects to compare.
        attacks: What the party does, in order. A way in that cannot be tried on an object is
            left out there, and that result's `left_out` says why.
        within: The time limit, in rounds or as a time such as "10min".
        stakes: Reasons to roll, from the keys of `STAKES`.
        pace: How long a round takes for everyone, if not the game's usual length.

    Returns:
        The odds against each object, by rising mean time, with the impossible last.

    Raises:
        InvalidInputError: If nobody can act on an object, or an argument cannot be read.
        LimitError: If the comparison would pass the work budget.
    """
    party, stakes = listed(attacks), stakes if isinstance(stakes, str) else [*stakes]
    budget = work_budget()
    with Budget(_BUDGET).attempt():
        routes = []
        for target in targets:
            refusals = {act: why for act in party if (why := _refusal(act, target))}
            # If no act can be made on this target, keep them all, so that `assess` says why not.
            able = [act for act in party if act not in refusals] or party
            odds = assess(target, able, within=within, stakes=stakes, pace=pace, budget=budget)
            routes.append(replace(odds, left_out=tuple(refusals.values())) if refusals else odds)
        return quickest_first(routes)
    raise LimitError("These attacks are too much work to compare on so many objects. Name fewer.")


def quickest_first(routes: Iterable[Odds]) -> list[Odds]:
    """Sort by mean time.

    After those come the odds whose mean is past the work budget, then those that have no mean, and
    last those that are impossible.
    """

    def slowness(odds: Odds) -> tuple[bool, float, bool]:
        return not odds.possible, odds.mean or math.inf, not odds.lacks_mean

    return sorted(routes, key=slowness)


def open_to(party: Sequence[Act], catalogue: Sequence[Target]) -> Sequence[Target]:
    """Return the objects that someone in the party can act on.

    If there are none, return them all, so that comparing them raises a refusal with the cause.
    """
    return [each for each in catalogue if not all(_refusal(a, each) for a in party)] or catalogue


def _refusal(act: Act, target: Target) -> str:
    """Say why a way in is left out for this target, or return "" if the act can be made."""
    if isinstance(act, Way) and (why := act.why_not(target, target.points)):
        return f"{quote(act.phrase)} is left out. {why}"
    return ""
