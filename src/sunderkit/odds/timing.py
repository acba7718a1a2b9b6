"""The time that it takes to get through a target: from the party's acts to the solver for them."""

from collections.abc import Iterable
from typing import cast

from sunderkit import limits
from sunderkit.effort import Budget
from sunderkit.model.acts import Act, Repair
from sunderkit.model.attack import AnyAttack, Attack, one_round
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.odds.barriers import barriers
from sunderkit.odds.harm import harms
from sunderkit.odds.places import listed, places_of, with_opening
from sunderkit.odds.result import TimeToBreak
from sunderkit.odds.solvers.in_step import InStep
from sunderkit.text import whole


def time_to_break(
    target: Target,
    attacks: Iterable[Act],
    *,
    remaining: int | None = None,
    still_to_swing: Iterable[Act] | None = None,
    due: Iterable[int] | None = None,
    next_swings: Iterable[AnyAttack | None] | None = None,
    successes: int = 0,
    jammed: bool = False,
    budget: Budget | None = None,
) -> TimeToBreak:
    """How long the target stands when each attack, way and repair acts once in its span, in order.

    For a job under way, give the points `remaining`, the `successes` at its lock, and whether a
    critical failure has `jammed` it. This round counts as the first: `still_to_swing` is what is
    left of those who act each round, and `due` has the round in which each of `attacks` next acts.
    `next_swings` has, for each of `attacks`, None or a swing to make in its place that one time.
    """
    attacks = listed(attacks)
    is_whole = (remaining, still_to_swing, due, next_swings) == (None,) * 4 and not successes
    if is_whole and all(isinstance(act, Attack) and act.every == 1 for act in attacks):
        # The commonest question needs no order of acting worked out.
        swings = one_round(target, cast("list[AnyAttack]", attacks))
        return InStep(barriers(target, target.layers), harms(target, swings), None, budget)

    party = places_of(target, attacks, due, next_swings)
    left = target.points if remaining is None else whole(remaining, "remaining", 0, target.points)
    whole(successes, "successes")
    each_round = [place.act for place in party if place.due == place.span == 1]
    waiting = each_round
    if still_to_swing is not None:
        waiting = [
            place.act for place in places_of(target, still_to_swing, None) if place.span == 1
        ]
    acts = [place.act for place in party]
    is_fresh_round = waiting == each_round
    everyone = acts if is_fresh_round else acts + waiting
    swings = tuple(act for act in everyone if isinstance(act, Attack))
    in_a_round = [act for act in each_round if isinstance(act, Attack)]
    if not party or len(in_a_round) > limits.SWINGS:
        one_round(target, in_a_round)  # It says what is wrong.
    every = harms(target, swings)
    to_break = barriers(target, target.standing(left))
    _, first, span = party[0]
    if not to_break or (
        len(swings) == len(everyone)
        and len(party) <= limits.SWINGS
        and all(place[1:] == (first, span) for place in party)
        and (each_round or not waiting)
    ):
        opening = None if is_fresh_round else every[len(party) :]
        return InStep(to_break, every[: len(party)], opening, budget, due=first, span=span)

    # Only these questions pay for importing their solvers.
    from sunderkit.odds.moves import job_of
    from sunderkit.odds.solvers.mixed import Mixed

    places = party if is_fresh_round else with_opening(party, waiting)
    return Mixed(
        job_of(target, places, every, left, successes, jammed),
        every[: sum(isinstance(act, Attack) for act in acts)],
        [(act, act.check(target, left, jammed=jammed)) for act in acts if isinstance(act, Way)],
        [act for act in acts if isinstance(act, Repair)],
        budget,
    )
