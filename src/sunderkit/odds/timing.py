"""The time that it takes to get through a target: from the party's acts to the solver for them."""

from collections.abc import Iterable, Sequence
from typing import cast

from sunderkit import limits
from sunderkit.effort import Budget
from sunderkit.model.acts import Act, RepairWork
from sunderkit.model.attack import AnyAttack, Attack, one_round
from sunderkit.model.progress import Progress, read_progress
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.odds.barriers import barriers
from sunderkit.odds.harm import harms
from sunderkit.odds.places import Place, listed, places_of, with_opening
from sunderkit.odds.result import TimeToBreak
from sunderkit.odds.solvers.in_step import InStep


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
    """Work out how long a target stands when everyone acts once in their span, in order.

    For a job that is under way, this round counts as the first.

    Args:
        target: The object to get through.
        attacks: What the party does, in order. Ways in and repairs may be among them.
        remaining: The points that the target has left. By default it is undamaged.
        still_to_swing: What is yet to come this round from those who act each round.
        due: The round in which each of `attacks` next acts. By default, the end of its span.
        next_swings: For each of `attacks`, None or a swing to make in its place that one time.
        successes: The successes so far at picking its lock.
        jammed: Whether a critical failure has made forcing it harder.
        budget: A work budget to share with other calls. By default it has its own.

    Returns:
        The distribution of the rounds that it takes.

    Raises:
        InvalidInputError: If nobody acts, an act is of another game or cannot be tried on the
            target, or `due` or `next_swings` does not match `attacks` in length.
        LimitError: If there are too many swings or attackers, or a number is past its limit.
    """
    attacks = listed(attacks)
    is_fresh = (remaining, still_to_swing, due, next_swings) == (None,) * 4 and not successes
    if is_fresh and all(isinstance(act, Attack) and act.every == 1 for act in attacks):
        # The commonest question needs no order of acting worked out.
        swings = one_round(target, cast("list[AnyAttack]", attacks))
        return InStep(barriers(target, target.layers), harms(target, swings), None, budget)

    party = places_of(target, attacks, due, next_swings)
    progress = read_progress(target, remaining, successes, jammed)
    waiting = _acting_each_round(party)
    if still_to_swing is not None:
        places = places_of(target, still_to_swing, None)
        waiting = [place.act for place in places if place.span == 1]
    _check_swings_in_a_round(target, party)
    return _time_from(target, progress, party, waiting, budget)


def _acting_each_round(party: Sequence[Place]) -> list[Act]:
    return [place.act for place in party if place.due == place.span == 1]


def _attacks_among(acts: Iterable[Act]) -> tuple[AnyAttack, ...]:
    return tuple(act for act in acts if isinstance(act, Attack))


def _check_swings_in_a_round(target: Target, party: Sequence[Place]) -> None:
    """Refuse an empty party, or one with too many swings in each round."""
    swings = _attacks_among(_acting_each_round(party))
    if not party or len(swings) > limits.SWINGS:
        one_round(target, swings)  # It raises the refusal that fits.


def _time_from(
    target: Target,
    progress: Progress,
    party: Sequence[Place],
    waiting: Sequence[Act],
    budget: Budget | None,
) -> TimeToBreak:
    """Choose the solver for a job. `waiting` is the acts that are still to come this round."""
    acts = [place.act for place in party]
    is_fresh_round = waiting == _acting_each_round(party)
    party_swings = _attacks_among(acts)
    opening_swings = () if is_fresh_round else _attacks_among(waiting)
    all_harms = harms(target, party_swings + opening_swings)
    to_break = barriers(target, target.standing(progress.remaining))
    if not to_break or _is_in_step(party, waiting):
        opening = None if is_fresh_round else all_harms[len(party) :]
        _, due, span = party[0]
        return InStep(to_break, all_harms[: len(party)], opening, budget, due=due, span=span)

    # Plain attacks are the usual question, and should not wait for these solvers to import.
    from sunderkit.odds.moves import solver_job
    from sunderkit.odds.solvers.mixed import Mixed

    places = party if is_fresh_round else with_opening(party, waiting)
    ways = [act for act in acts if isinstance(act, Way)]
    return Mixed(
        solver_job(target, places, all_harms, progress),
        all_harms[: len(party_swings)],
        [(way, way.check(target, progress.remaining, jammed=progress.jammed)) for way in ways],
        [act for act in acts if isinstance(act, RepairWork)],
        budget,
    )


def _is_in_step(party: Sequence[Place], waiting: Sequence[Act]) -> bool:
    """Whether everyone attacks, and in the same rounds, so that the quick solver will do."""
    acts = [*(place.act for place in party), *waiting]
    if len(party) > limits.SWINGS or not all(isinstance(act, Attack) for act in acts):
        return False
    if len({(place.due, place.span) for place in party}) > 1:
        return False
    return not waiting or bool(_acting_each_round(party))
