"""A way in, reported on its own."""

import math
from dataclasses import dataclass

from sunderkit.errors import InvalidInputError
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.text import quote


@dataclass(frozen=True)
class Alternative:
    """Another way in, tried once in each span."""

    way: str
    per_try: float
    mean: float | None  # In rounds.
    chance: float | None  # Within the time limit, if there is one.
    successes: int = 1  # That it takes.
    span: int = 1  # The rounds that a try takes.

    def chance_by(self, rounds: int) -> float:
        return _enough_successes(self.per_try, rounds // self.span, self.successes)


def as_way(way: object) -> Way:
    if not isinstance(way, Way):
        raise InvalidInputError(f"{quote(way)} is not a way in. Read it with game.way().")
    return way


def alternative(way: Way, target: Target, rounds: int | None) -> Alternative:
    check = way.check(target, target.points, on_trust=True)
    per_try = check.chance
    return Alternative(
        check.reading,
        per_try,
        way.span * check.needed / per_try if per_try else None,
        _enough_successes(per_try, rounds // way.span, check.needed) if rounds else None,
        check.needed,
        way.span,
    )


def _enough_successes(per_try: float, tries: int, needed: int) -> float:
    if tries < needed:
        return 0.0
    if per_try in (0, 1):
        return per_try
    hit, miss = math.log(per_try), math.log1p(-per_try)
    log_ways, too_few = 0.0, 0.0
    for won in range(1, needed):
        log_ways += math.log((tries - won + 1) / won)
        too_few += math.exp(log_ways + won * hit + (tries - won) * miss)
    return min(max(-math.expm1(tries * miss) - too_few, 1e-300), 1 - 2**-53)
