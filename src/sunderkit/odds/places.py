"""The order of acting."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.model.acts import Act, RepairWork
from sunderkit.model.attack import AnyAttack, check_is_target, each_swing
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.text import quote, whole


class Place(NamedTuple):
    """One swing, try or repair in the order of acting."""

    act: Act
    due: int  # The round in which it next acts.
    span: int  # The rounds from one act to the next, or 0 if it acts just once.


def listed(acts: Iterable[Act]) -> list[Act]:
    """Make a list of a caller's acts, and refuse a single text or value."""
    if isinstance(acts, str) or not isinstance(acts, Iterable):
        raise InvalidInputError("Give the attacks as a list.")
    return list(acts)


def places_of(
    target: Target,
    given: Iterable[Act],
    due: Iterable[int] | None,
    next_swings: Iterable[AnyAttack | None] | None = None,
) -> list[Place]:
    """Check a caller's acts, and lay them out as single swings, tries and repairs."""
    check_is_target(target)
    acts = listed(given)
    firsts: Sequence[int | None] = [None] * len(acts)
    if due is not None:
        firsts = [whole(each, "The round that an act is due", 1, limits.ROUNDS) for each in due]
    if len(firsts) != len(acts):
        raise InvalidInputError(f"Give one round in `due` for each of the {len(acts)} acts.")
    instead = [None] * len(acts) if next_swings is None else list(next_swings)
    if len(instead) != len(acts):
        raise InvalidInputError(f"Give one of `next_swings` for each of the {len(acts)} acts.")
    if len(acts) > limits.ATTACKERS:
        raise LimitError(f"That is {len(acts)} attackers; the limit is {limits.ATTACKERS}.")
    for act in acts:
        if isinstance(act, (Way, RepairWork)) and act.rules != target.rules:
            raise InvalidInputError(
                f"{quote(act.phrase)} was read with {act.rules}, and {quote(target.name)} with "
                f"{target.rules}. Read both with one game."
            )
    return [
        place
        for act, first, swing in zip(acts, firsts, instead, strict=True)
        for place in _places(target, act, first, swing)
    ]


def _places(target: Target, act: Act, due: int | None, instead: AnyAttack | None) -> list[Place]:
    """Lay out one act. A swing that is made `instead` takes its next turn, and only that."""
    singles = [act] if isinstance(act, (Way, RepairWork)) else each_swing(target, [act])
    first = due or act.span
    once = () if instead is None or instead == act else each_swing(target, [instead])
    return [
        *(Place(swing, first, 0) for swing in once),
        *(Place(one, first + (act.span if once else 0), one.span) for one in singles),
    ]


def with_opening(party: Sequence[Place], waiting: Sequence[Act]) -> list[Place]:
    """Lay out a job that begins in the middle of a round.

    Those who act each round start in round 2. Each act that is `waiting` is made once in round 1,
    in its owner's place in the order.
    """
    left = list(waiting)
    places = []
    for place in reversed(party):
        is_each_round = place.due == place.span == 1
        places.append(place._replace(due=2) if is_each_round else place)
        if is_each_round and left[-1:] == [place.act]:
            places.append(Place(left.pop(), 1, 0))
    return [*(Place(act, 1, 0) for act in left), *reversed(places)]
