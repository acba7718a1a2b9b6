"""How long a job takes on the best rolls, or the worst, in whole numbers.

If two runs of a job make the same roll, the one that had fewer points left never ends up with more.
So no rolls can be quicker than the best, or slower than the worst. The exception is a way in that
gets harder as a layer falls, which `reachable.py` handles.
"""

import math
from bisect import bisect_left
from fractions import Fraction

from sunderkit.effort import spend
from sunderkit.odds.solvers.job import Harming, Job, Mending, Move, Trying
from sunderkit.odds.solvers.reachable import NEVER, Extreme, Reachable

_MOST_ACTS = 250_000
_EFFORT_PER_ACT = 600


def extreme(job: Job, *, best: bool) -> Extreme:
    """Find when a job ends on the best rolls, or on the worst."""
    walk = _Walk(job, best)
    found = walk.finish()
    if not any(isinstance(move, Trying) and move.gets_harder for move in job.moves):
        return found
    # A way in gets harder only when a layer falls, so the best rolls are right if none fell. The
    # worst rolls are right if they never end, since no other rolls can be slower than that.
    is_proved = not walk.has_felled_a_layer if best else found.falls is None
    return found if is_proved else Reachable(job, best=best).finish()


class _Walk:
    """Follows a job act by act, with every roll at its best or at its worst."""

    def __init__(self, job: Job, best: bool) -> None:
        self._job = job
        self._best = best
        self._amounts = {
            move: move.points.most if isinstance(move, Harming) == best else move.points.least
            for move in job.moves
            if not isinstance(move, Trying)
        }
        self._ways = [move for move in job.moves if isinstance(move, Trying)]
        # The points left at which a layer ends or a way's chance changes. Between two such edges,
        # each act has the same effect however many points are left.
        self._edges = sorted({*job.tops, *(mark for way in self._ways for mark in way.marks)})
        self._remaining = self._lowest = self._highest = job.remaining
        self._successes = job.successes
        self._was_capped = self._is_jammed = False
        self._acts = 0
        self.has_felled_a_layer = False

    def finish(self) -> Extreme:
        """Follow the job period by period, skipping those that would all go alike."""
        job = self._job
        if ended := self._follow(0, job.lead):
            return ended
        now = job.lead
        while True:
            remaining, tried = self._remaining, (self._successes, self._is_jammed)
            self._lowest, self._highest, self._was_capped = remaining, remaining, False
            if ended := self._follow(now, now + job.period):
                return ended
            now += job.period
            if (self._successes, self._is_jammed) != tried:
                continue
            if (gain := remaining - self._remaining) <= 0:
                return NEVER
            edge = self._edges[bisect_left(self._edges, self._highest) - 1]
            if not self._was_capped and self._lowest > edge:
                alike = (self._lowest - edge - 1) // gain
                now += alike * job.period
                self._remaining -= alike * gain

    def _follow(self, after: int, until: int) -> Extreme | None:
        """Make the acts of some rounds, and return how the job ends if that is settled."""
        for count, batch in enumerate(self._job.batches(after, until)):
            # One period may have too many acts to follow, so check now and then for a proof that
            # the target can never fall.
            if count % 64 == 0 and after >= self._job.lead and self._is_safe():
                return NEVER
            self._acts += len(batch.moves) + 20
            spend(_EFFORT_PER_ACT * (len(batch.moves) + 20))
            for round_, move in zip(batch.rounds, batch.moves, strict=True):
                self._act(move)
                if not self._remaining:
                    return Extreme(round_, round_ - 1)
            if self._acts > _MOST_ACTS:
                return Extreme(None, batch.end)
        return None

    def _act(self, move: Move) -> None:
        left = self._remaining
        if isinstance(move, Harming):
            self._remaining = max(left - self._amounts[move], self._job.floor(left))
            self._lowest = min(self._lowest, self._remaining)
            self.has_felled_a_layer |= self._remaining <= self._job.tops[-2]
        elif isinstance(move, Mending):
            self._remaining = min(left + self._amounts[move], self._job.top(left))
            self._highest = max(self._highest, self._remaining)
            self._was_capped |= self._remaining < left + self._amounts[move]
        elif self._succeeds(move, left):
            self._successes += 2 if move.twice and self._is_lucky(move.at(left).twice) else 1
            if self._successes >= move.needed:
                self._remaining = 0
        elif move.jams and not self._is_lucky(1 - move.at(left).jams):
            self._is_jammed = True

    def _succeeds(self, way: Trying, remaining: int) -> bool:
        return self._is_lucky(way.chance(remaining, jammed=self._is_jammed))

    def _is_lucky(self, chance: float) -> bool:
        """Whether a good result with this chance happens.

        On the best rolls it happens if it is possible, and on the worst only if it is certain.
        """
        return chance > 0 if self._best else chance == 1

    def _is_safe(self) -> bool:
        """Whether the target is sure never to fall, however the paces line up."""
        lowest = self._remaining - self._deepest_dip()
        below = self._job.tops[bisect_left(self._job.tops, self._remaining) - 1]
        return lowest > below and not any(self._succeeds(way, int(lowest)) for way in self._ways)

    def _deepest_dip(self) -> float:
        """Bound how far the points can ever drop below their present total."""
        damage, repairs = (
            [(self._amounts[m], span) for m, _, span in self._job.regular if isinstance(m, sort)]
            for sort in (Harming, Mending)
        )
        if not any(points for points, _ in damage):
            return 0
        dips = [math.inf]
        for mended, between in repairs:
            if (dealt := sum(points * -(-between // span) for points, span in damage)) <= mended:
                dips.append(dealt)
        if sum(Fraction(*each) for each in damage) <= sum(Fraction(*each) for each in repairs):
            dips.append(sum(points for points, _ in damage + repairs))
        return min(dips)
