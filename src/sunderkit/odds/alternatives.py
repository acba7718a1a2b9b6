"""A way in, reported on its own."""

import math
from dataclasses import dataclass, replace

from sunderkit.errors import InvalidInputError
from sunderkit.model.progress import Progress
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.text import quote

_ALMOST_ONE = 1 - 2**-53  # The most that a chance may be if it is not a certainty.


@dataclass(frozen=True)
class Alternative:
    """Another way in, tried once in each span."""

    way: str
    per_try: float
    mean: float | None  # In rounds. None if it may never succeed.
    chance: float | None  # Within the time limit, if there is one.
    successes: int = 1  # The successes that it still takes.
    span: int = 1  # The rounds that a try takes.
    twice: float = 0.0  # The part of `per_try` that counts as two successes.
    jams: float = 0.0  # The chance that a try makes later ones harder.
    per_try_jammed: float | None = None  # The chance of a try once it is jammed.

    @property
    def slowness(self) -> tuple[bool, float]:
        """A key to sort ways by. One that may never succeed still beats one that cannot."""
        return not self.per_try, self.mean or math.inf

    def chance_by(self, rounds: int) -> float:
        """Return the chance that it has got through within some rounds."""
        tries = rounds // self.span
        if self.per_try_jammed is not None:
            return _chance_with_jams(self.per_try, self.jams, self.per_try_jammed, tries)
        if not self.twice:
            return _chance_of_successes(self.per_try, tries, self.successes)
        wins = _wins_needed(self.twice / self.per_try, self.successes)
        chances = {count: _chance_of_successes(self.per_try, tries, count) for count in wins}
        if set(chances.values()) == {1}:
            return 1.0
        return min(sum(wins[count] * chances[count] for count in wins), _ALMOST_ONE)


def as_way(way: object) -> Way:
    """Return the value if it is a way in, and refuse anything else that a caller passes."""
    if not isinstance(way, Way):
        raise InvalidInputError(f"{quote(way)} is not a way in. Read it with game.way().")
    return way


def alternative(
    way: Way, target: Target, rounds: int | None, progress: Progress | None = None
) -> Alternative:
    """Work out a way's odds on its own, within any time limit. By default the target is fresh."""
    progress = progress or Progress(target.points)
    check = way.check(target, progress.remaining, on_trust=True, jammed=progress.jammed)
    per_try, twice, jams = check.chances
    needed = max(1, check.needed - progress.successes) if way.picks else check.needed
    once_jammed, tries = None, None
    if per_try and jams:
        once_jammed = way.check(target, progress.remaining, jammed=True).chance
        tries = (1 + jams / once_jammed) / (per_try + jams) if once_jammed else None
    elif per_try:
        wins = _wins_needed(twice / per_try, needed)
        tries = sum(count * chance for count, chance in wins.items()) / per_try
    mean = None if tries is None else way.span * tries
    found = Alternative(
        check.reading, per_try, mean, None, needed, way.span, twice, jams, once_jammed
    )
    return replace(found, chance=found.chance_by(rounds)) if rounds else found


def _wins_needed(twice: float, needed: int) -> dict[int, float]:
    """Map each number of successful tries to the chance that it takes exactly that many.

    `twice` is the share of successful tries that count as two of the `needed` successes.
    """
    if not twice:
        return {needed: 1.0}

    def enough(wins: int) -> float:
        return sum(
            math.comb(wins, doubled) * twice**doubled * (1 - twice) ** (wins - doubled)
            for doubled in range(needed - wins, wins + 1)
        )

    chances = {wins: enough(wins) - enough(wins - 1) for wins in range(1, needed + 1)}
    return {wins: chance for wins, chance in chances.items() if chance > 0}


def _chance_with_jams(per_try: float, jams: float, jammed: float, tries: int) -> float:
    """Return the chance of forcing an object in some tries, when a try may jam it.

    It holds if no try succeeds or jams it, or if one jams it and the rest all fail. `jammed`
    is the chance of a try after that.
    """
    if not tries:
        return 0.0
    idle, fails = max(0, 1 - per_try - jams), 1 - jammed
    holds = idle**tries + jams * (fails**tries - idle**tries) / (fails - idle)
    return min(1 - holds, _ALMOST_ONE)


def _chance_of_successes(per_try: float, tries: int, needed: int) -> float:
    """Return the binomial chance of at least `needed` successes in some tries."""
    if tries < needed:
        return 0.0
    if per_try in (0, 1):
        return per_try
    hit, miss = math.log(per_try), math.log1p(-per_try)
    log_ways, too_few = 0.0, 0.0
    for won in range(1, needed):
        log_ways += math.log((tries - won + 1) / won)
        too_few += math.exp(log_ways + won * hit + (tries - won) * miss)
    return min(max(-math.expm1(tries * miss) - too_few, 1e-300), _ALMOST_ONE)
