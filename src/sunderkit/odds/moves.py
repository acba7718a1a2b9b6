"""Turning the acts on a target into the job, in plain numbers, that the solvers take."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise

from sunderkit.dice.distribution import distribution
from sunderkit.model.acts import Act, RepairWork
from sunderkit.model.progress import Progress
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.odds.barriers import in_the_way
from sunderkit.odds.harm import Harm
from sunderkit.odds.places import Place
from sunderkit.odds.solvers.job import Harming, Job, Mending, Move, Trying, Turn


def solver_job(
    target: Target,
    places: Sequence[Place],
    swings: Sequence[Harm],
    progress: Progress,
) -> Job:
    """Turn the party's acts on a target into the plain numbers that the solvers take."""
    layers = in_the_way(target, target.layers[-len(target.standing(progress.remaining)) :])
    left = progress.remaining - target.through_at
    moves: dict[Act, Move] = {harm.attack: Harming(harm.points) for harm in swings}
    for act in dict.fromkeys(place.act for place in places):
        if isinstance(act, Way):
            moves[act] = _trying(act, target, layers, progress.jammed)
        elif isinstance(act, RepairWork):
            moves[act] = Mending(distribution(act.dice))
    if all(isinstance(move, Trying) for move in moves.values()):
        # Nobody deals damage or repairs, so the job can be treated as having one point.
        for act, move in moves.items():
            assert isinstance(move, Trying)
            moves[act] = _held_at(move, left)
        layers, left = (1,), 1
    tops, floors = ([0, *accumulate(reversed(each))] for each in (layers, target.barriers(layers)))
    turns = [Turn(moves[act], first, span) for act, first, span in places]
    return Job(turns, tops, floors, left, progress.successes)


def _trying(way: Way, target: Target, layers: Sequence[int], jammed: bool) -> Trying:
    """Tabulate a way's chances by the points left, with a mark wherever they change.

    Within a layer, more points never make a try easier, so a binary search finds each change.
    """

    @cache
    def chances(remaining: int) -> tuple[float, ...]:
        left = target.through_at + remaining
        check = way.check(target, left, jammed=jammed)
        if check.can_jam:
            return *check.chances, way.check(target, left, jammed=True).chance
        return *check.chances, 0

    points = sum(layers)
    marks = [points]
    for floor, top in reversed([*pairwise([0, *accumulate(reversed(layers))])]):
        if chances(top) != chances(marks[0]):
            marks.insert(0, top)
        while (these := chances(marks[0])) != chances(floor + 1):
            easier, same = floor + 1, min(top, marks[0])
            while same - easier > 1:
                middle = (easier + same) // 2
                easier, same = (easier, middle) if chances(middle) == these else (middle, same)
            marks.insert(0, easier)
    success, twice, jams, if_jammed = zip(*map(chances, marks), strict=True)
    check = way.check(target, target.through_at + points, jammed=jammed)
    return Trying(
        tuple(marks),
        success,
        check.needed,
        twice if any(twice) else (),
        jams if any(jams) else (),
        if_jammed if check.can_jam else (),
    )


def _held_at(way: Trying, remaining: int) -> Trying:
    """Reduce a way to its chances at these points, for a job in which they never change."""
    at = bisect_left(way.marks, remaining)
    by_mark = (each[at : at + 1] for each in (way.chances, way.twice, way.jams, way.jammed))
    chances, twice, jams, jammed = by_mark
    return Trying((1,), chances, way.needed, twice, jams, jammed)
