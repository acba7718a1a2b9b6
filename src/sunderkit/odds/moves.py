"""Acts on a target, as a job in plain numbers."""

from collections.abc import Sequence
from itertools import accumulate

from sunderkit.dice.distribution import distribution
from sunderkit.model.acts import Act, Repair
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.odds.barriers import in_the_way
from sunderkit.odds.harm import Harm
from sunderkit.odds.job import Damage, Job, Mending, Move, Trying, Turn
from sunderkit.odds.places import Place


def job_of(
    target: Target, places: Sequence[Place], swings: Sequence[Harm], left: int, successes: int
) -> Job:
    layers = in_the_way(target, target.layers[-len(target.standing(left)) :])
    left -= target.through_at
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
        return way.check(target, target.through_at + remaining).chance

    marks, chances = [points], [chance(points)]
    while chances[0] != chance(1):
        easier, same = 1, marks[0]
        while same - easier > 1:
            middle = (easier + same) // 2
            easier, same = (easier, middle) if chance(middle) == chances[0] else (middle, same)
        marks.insert(0, easier)
        chances.insert(0, chance(easier))
    return Trying(tuple(marks), tuple(chances), way.check(target, target.points).needed)
