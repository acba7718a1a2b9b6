"""A job in plain numbers: what each act can do, and the rounds in which it falls due."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sunderkit.dice.distribution import Distribution
from sunderkit.model.degrees import Chances
from sunderkit.odds.lazy import lazy

_BATCH = 128  # Roughly the number of acts in one `Batch`.


@dataclass(frozen=True, eq=False)
class Harming:
    """A swing, as the distribution of the points that it takes."""

    points: Distribution


@dataclass(frozen=True, eq=False)
class Mending:
    """A repair, as the distribution of the points that it restores."""

    points: Distribution


@dataclass(frozen=True, eq=False)
class Trying:
    """A way in, as its chances by the points left: `chances[i]` holds up to `marks[i]` points.

    Within one layer, fewer points never make a try harder. The next layer may be harder again.
    """

    marks: tuple[int, ...]
    chances: tuple[float, ...]
    needed: int  # The successes that it takes. All who try share one count of them.
    # With degrees of success, the chances that a try counts twice and that it jams the target. They
    # go by the same `marks`, and `Chances` describes them.
    twice: tuple[float, ...] = ()
    jams: tuple[float, ...] = ()
    jammed: tuple[float, ...] = ()  # Replaces `chances` once the target is jammed.

    def chance(self, remaining: int, *, jammed: bool = False) -> float:
        return ((jammed and self.jammed) or self.chances)[bisect_left(self.marks, remaining)]

    def least_chance(self, *, jammed: bool) -> float:
        return min((jammed and self.jammed) or self.chances)

    @property
    def gets_harder(self) -> bool:
        """Whether losing points can make this way impossible, or no longer certain."""
        return any(
            lower < higher and (lower == 0 or higher == 1)
            for lower, higher in pairwise(self.chances)
        )

    def at(self, remaining: int, *, jammed: bool = False) -> Chances:
        """Return all the chances of one try with these points left."""
        at = bisect_left(self.marks, remaining)
        twice = self.twice[at] if self.twice else 0.0
        jams = self.jams[at] if self.jams and not jammed else 0.0
        return Chances(self.chance(remaining, jammed=jammed), twice, jams)


Move = Harming | Mending | Trying


class Turn(NamedTuple):
    """A move, and the rounds in which it is made."""

    move: Move
    first: int  # The round at whose end it first acts.
    span: int  # The rounds from one act to the next, or 0 if it acts just once.


class Batch(NamedTuple):
    """The acts in some rounds, in order."""

    rounds: list[int]
    moves: list[Move]
    end: int  # The last round that it covers.


class Job:
    """Everything that the solvers need to know about a party's work on one target.

    The job's state is the points that remain, the successes so far, and whether a try has jammed
    the target. The party is through when no points remain.

    `tops` has the points that remain when each layer is whole, rising from 0. For layers of 10 and
    5 points it is [0, 5, 15]. A repair stops at the next of these above, and a swing stops at the
    next of `floors` below. `floors` is the same as `tops`, unless points carry over between layers.
    """

    def __init__(
        self,
        turns: Sequence[Turn],
        tops: Sequence[int],
        floors: Sequence[int],
        remaining: int,
        successes: int,
    ) -> None:
        self.turns = turns  # Those due in the same round act in this order.
        self.tops = tops
        self.floors = floors
        self.remaining = remaining
        self.points = self.top(remaining)  # A layer that has fallen is never rebuilt.
        self.moves = list(dict.fromkeys(turn.move for turn in turns))
        needed = max((m.needed for m in self.moves if isinstance(m, Trying)), default=1)
        self.successes = min(successes, needed - 1)
        # The number of different counts of successes that the lock can have while it is still shut.
        self.tallies = needed - self.successes
        self.can_jam = any(isinstance(m, Trying) and any(m.jams) for m in self.moves)
        # The number of states that share one number of points left.
        self.rows = self.tallies * (2 if self.can_jam else 1)
        self.regular = [turn for turn in turns if turn.span]
        # The lead is the irregular opening rounds. After it, the acts repeat every `period` rounds.
        self.lead = max(0, *(turn.first - turn.span for turn in turns))
        self.period = math.lcm(*(turn.span for turn in self.regular))
        self.acts_a_round = sum(1 / turn.span for turn in self.regular)

    def top(self, remaining: int) -> int:
        """Return the points left when the layer now on top is whole. Repairs stop there."""
        return self.tops[bisect_left(self.tops, remaining)]

    def floor(self, remaining: int) -> int:
        """Return the fewest points that one swing can leave. Its excess is lost."""
        return self.floors[bisect_left(self.floors, remaining) - 1]

    def batches(self, after: int, until: int | None = None) -> Iterator[Batch]:
        """Yield the acts in order, from the round after `after` to `until`, or without end."""
        stride = math.ceil(_BATCH / self.acts_a_round)
        while until is None or after < until:
            end = after + stride if until is None else min(after + stride, until)
            rounds: list[int] = []
            moves: list[Move] = []
            for move, first, span in self.turns:
                if span:
                    due = range(max(first, after + 1 + (first - after - 1) % span), end + 1, span)
                else:
                    due = range(max(first, after + 1), min(first, end) + 1)
                rounds += due
                moves += [move] * len(due)
            order = sorted(range(len(rounds)), key=rounds.__getitem__)
            yield Batch([rounds[at] for at in order], [moves[at] for at in order], end)
            after = end

    @lazy
    def damage_rate(self) -> float:
        """The mean points dealt in a round."""
        return sum(m.points.mean / span for m, _, span in self.regular if isinstance(m, Harming))

    @lazy
    def damage_variance(self) -> float:
        """The variance of the points dealt in a round."""
        return sum(
            float((move.points.totals - move.points.mean) ** 2 @ move.points.weights) / span
            for move, _, span in self.regular
            if isinstance(move, Harming)
        )

    @lazy
    def repair_rate(self) -> float:
        """The mean points mended in a round, if there is always a whole layer to mend."""
        most = max(np.diff(self.tops))
        return sum(
            float(move.points.totals.clip(max=most) @ move.points.weights) / span
            for move, _, span in self.regular
            if isinstance(move, Mending)
        )

    @lazy
    def repairs_keep_up(self) -> bool:
        """Whether repairs undo all the damage on average, and no way in works regardless."""
        mended = self.repair_rate
        return mended > 0 and mended >= self.damage_rate * (1 - 1e-9) and not self.has_sure_way

    @lazy
    def has_sure_way(self) -> bool:
        """Whether some way in can succeed, whatever happens first."""
        ways = (move for move, _, _ in self.regular if isinstance(move, Trying))
        return any(way.least_chance(jammed=self.can_jam) for way in ways)

    def rough_rounds(self, *, with_repairs: bool) -> float:
        """Estimate the rounds that the job takes, only to choose a solver."""
        progress = max(0, self.damage_rate - (self.repair_rate if with_repairs else 0))
        rate = progress / self.remaining + sum(
            (move.least_chance(jammed=self.can_jam) if with_repairs else max(move.chances))
            / move.needed
            / span
            for move, _, span in self.regular
            if isinstance(move, Trying)
        )
        return 1 / rate if rate else math.inf
