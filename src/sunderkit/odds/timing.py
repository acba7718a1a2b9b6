"""The time that it takes to get through a target: from the party's acts to the solver for them."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from sunderkit import limits
from sunderkit.dice.distribution import distribution
from sunderkit.effort import Budget
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.model.acts import Act, Repair
from sunderkit.model.attack import Attack, each_swing, one_round
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.odds.harm import Harm, harms
from sunderkit.odds.in_step import InStep
from sunderkit.odds.job import Damage, Job, Mending, Move, Trying, Turn
from sunderkit.odds.mixed import Mixed
from sunderkit.odds.result import TimeToBreak
from sunderkit.text import quote, whole


class _Place(NamedTuple):
    """One swing, try or repair in the order of acting."""

    act: Act
    due: int
    span: int  # 0 if it acts just once.


def time_to_break(
    target: Target,
    attacks: Iterable[Act],
    *,
    remaining: int | None = None,
    still_to_swing: Iterable[Act] | None = None,
    due: Iterable[int] | None = None,
    successes: int = 0,
    budget: Budget | None = None,
) -> TimeToBreak:
    """How long the target stands when each attack, way and repair acts once in its span, in order.

    For a job under way, give the points `remaining` and the `successes` at its lock. This round
    counts as the first: `still_to_swing` is what is left of those who act each round, and `due`
    has the round in which each of `attacks` next acts.
    """
    party = _places(target, attacks, due)
    left = target.points if remaining is None else whole(remaining, "remaining", 0, target.points)
    whole(successes, "successes")
    each_round = [place.act for place in party if place.due == place.span == 1]
    waiting = each_round
    if still_to_swing is not None:
        waiting = [place.act for place in _places(target, still_to_swing, None) if place.span == 1]
    acts = [place.act for place in party]
    swings = tuple(act for act in acts + waiting if isinstance(act, Attack))
    if not party or len(each_round) > limits.SWINGS:
        one_round(target, (act for act in each_round if isinstance(act, Attack)))
    every = harms(target, swings)
    barriers = target.barriers(target.standing(left))
    _, first, span = party[0]
    if not left or (
        len(swings) == len(acts + waiting)
        and len(party) <= limits.SWINGS
        and all(place[1:] == (first, span) for place in party)
        and (each_round or not waiting)
    ):
        opening = None if waiting == each_round else every[len(party) :]
        return InStep(barriers, every[: len(party)], opening, budget, due=first, span=span)

    places = party if waiting == each_round else _with_opening(party, waiting)
    return Mixed(
        _job(target, places, every, left, successes),
        every[: sum(isinstance(act, Attack) for act in acts)],
        [(act, act.check(target, left)) for act in acts if isinstance(act, Way)],
        [act for act in acts if isinstance(act, Repair)],
        budget,
    )


def listed(acts: Iterable[Act]) -> list[Act]:
    if isinstance(acts, str) or not isinstance(acts, Iterable):
        raise InvalidInputError("Give the attacks as a list.")
    return list(acts)


def _places(target: Target, given: Iterable[Act], due: Iterable[int] | None) -> list[_Place]:
    each_swing(target, (), may_be_none=True)
    acts = listed(given)
    firsts: Sequence[int | None] = [None] * len(acts)
    if due is not None:
        firsts = [whole(each, "The round that an act is due", 1, limits.ROUNDS) for each in due]
    if len(firsts) != len(acts):
        raise InvalidInputError(f"Give one round in `due` for each of the {len(acts)} acts.")
    if len(acts) > limits.ATTACKERS:
        raise LimitError(f"That is {len(acts)} attackers; the limit is {limits.ATTACKERS}.")
    for act in acts:
        if isinstance(act, Way | Repair) and act.rules != target.rules:
            raise InvalidInputError(
                f"{quote(act.phrase)} was read with {act.rules}, and {quote(target.name)} with "
                f"{target.rules}. Read both with one game."
            )
    return [
        _Place(one, first or one.span, one.span)
        for act, first in zip(acts, firsts, strict=True)
        for one in ([act] if isinstance(act, Way | Repair) else each_swing(target, [act]))
    ]


def _with_opening(party: Sequence[_Place], waiting: Sequence[Act]) -> list[_Place]:
    """Those who act each round begin in the next, and in this one the waiting take their places."""
    left = list(waiting)
    places = []
    for place in reversed(party):
        is_each_round = place.due == place.span == 1
        places.append(place._replace(due=2) if is_each_round else place)
        if is_each_round and left[-1:] == [place.act]:
            places.append(_Place(left.pop(), 1, 0))
    return [*(_Place(act, 1, 0) for act in left), *reversed(places)]


def _job(
    target: Target, places: Sequence[_Place], swings: Sequence[Harm], left: int, successes: int
) -> Job:
    layers = target.layers[-len(target.standing(left)) :]
    moves: dict[Act, Move] = {harm.attack: Damage(harm.points) for harm in swings}
    for act in dict.fromkeys(place.act for place in places):
        if isinstance(act, Way):
            moves[act] = _trying(act, target, sum(layers))
        elif isinstance(act, Repair):
            moves[act] = Mending(distribution(act.dice))
    if all(isinstance(move, Trying) for move in moves.values()):
        # The points never change, so one stands for them all.
        for act, move in moves.items():
            assert isinstance(move, Trying)
            moves[act] = Trying((1,), (move.chance(left),), move.needed)
        layers, left = (1,), 1
    tops, floors = ([0, *accumulate(reversed(each))] for each in (layers, target.barriers(layers)))
    turns = [Turn(moves[act], first, span) for act, first, span in places]
    return Job(turns, tops, floors, left, successes)


def _trying(way: Way, target: Target, points: int) -> Trying:
    """Its chance never rises with the points left, so halving finds each place that it changes."""

    def chance(remaining: int) -> float:
        return way.check(target, remaining).chance

    marks, chances = [points], [chance(points)]
    while chances[0] != chance(1):
        easier, same = 1, marks[0]
        while same - easier > 1:
            middle = (easier + same) // 2
            easier, same = (easier, middle) if chance(middle) == chances[0] else (middle, same)
        marks.insert(0, easier)
        chances.insert(0, chance(easier))
    return Trying(tuple(marks), tuple(chances), way.check(target, points).needed)
