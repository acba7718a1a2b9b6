"""Rolling a crew's work on one object in bulk.

It leaps from one act that changes something to the next, so idle rounds, misses and repairs to a
whole layer cost nothing. An act's place in time is its `turn`: its round, counted from 0, times
the number of acts, plus its place among them.
"""

import heapq
import math
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from sunderkit.effort import spend
from sunderkit.errors import LimitError
from sunderkit.model.attack import AnyAttack
from sunderkit.model.degrees import Chances
from sunderkit.model.target import Target
from sunderkit.model.ways import Check, Way
from sunderkit.scenes.actions.change import Context
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.state import AnyObject

if TYPE_CHECKING:
    from sunderkit.dice.distribution import Distribution

MOST_STEPS = 3_000_000  # Acts that change something, in one piece of work.
_BATCH = 4096  # Of those, between two reports of progress.


@dataclass
class AttackerTally:
    """What one attacker did."""

    attacker: AnyAttacker
    made: int = 0  # Swings, tries or repairs.
    counted: int = 0  # Those that did harm, succeeded or mended something.
    points: int = 0  # Taken or restored.


class _Hand:
    """One swing, try or repair in every span. It draws how many come to nothing, then a result."""

    def __init__(self, tally: AttackerTally, first: int, step: int, rng: Random) -> None:
        self.tally, self.first, self.step = tally, first, step
        self.way, self.mends = tally.attacker.way, tally.attacker.repair is not None
        self.swing: AnyAttack | None = None
        self.is_once = False  # It is a swing of the round under way that later rounds do not have.
        self.chance = self.mean = 0.0
        self._random = rng.random

    def comes_off(self, chance: float) -> None:
        self.chance = chance
        self._log_miss = math.log1p(-chance) if chance < 1 else -math.inf

    def gives(self, points: "Distribution") -> None:
        self.comes_off(points.chance_of_at_least(1))
        if self.chance:
            self._least = max(1, points.start)
            weights = points.weights[self._least - points.start :].tolist()
            self.mean = sum(n * weight for n, weight in enumerate(weights, self._least))
            *self._marks, self._total = accumulate(weights)

    def idle(self) -> int:
        """The turns that pass before one that comes off."""
        drawn = self._random()
        if drawn < self.chance:  # The usual case needs no logarithm.
            return 0
        return self.step * int(math.log(1 - drawn) / self._log_miss)

    def points(self) -> int:
        return self._least + bisect_right(self._marks, self._random() * self._total)

    def made_before(self, turn: int) -> int:
        made = max(0, -((self.first - turn) // self.step))
        return min(made, 1) if self.is_once else made

    def next_turn(self, due: int) -> int | None:
        """The first turn from that one on which it comes off, if there is any."""
        if not self.chance:
            return None
        turn = due + self.idle()
        return None if self.is_once and turn > self.first else turn


class _Act(NamedTuple):
    """One swing, try or repair in the order of a round."""

    tally: AttackerTally
    swing: AnyAttack | None
    round: int  # In which it is first made, counted from 0.
    is_once: bool = False


def _acts_of(tally: AttackerTally, now: int) -> Iterator[_Act]:
    who = tally.attacker
    to_come = who.swings_to_come(now)
    if not to_come:
        for swing in who.swings or [None]:
            yield _Act(tally, swing, who.due_in(now) - 1)
        return
    for place, swing in enumerate(who.swings):
        if place in to_come and to_come[place] != swing:
            yield _Act(tally, to_come[place], 0, is_once=True)
        yield _Act(tally, swing, 0 if to_come.get(place) == swing else who.span)


class Shift:
    """A crew at one object, from the round `now`. `roll` leaves the result in its fields."""

    def __init__(
        self, thing: AnyObject, crew: tuple[AnyAttacker, ...], now: int, context: Context
    ) -> None:
        self.thing = thing
        self.tallies = [AttackerTally(each) for each in crew]
        self.remaining, self.successes = thing.remaining, thing.successes
        self.jammed = thing.jammed
        self.ended_by: AnyAttacker | None = None  # Whoever broke or opened it.
        self.last_swing: AnyAttack | None = None  # The one that broke it.
        self.rounds = self.steps = 0
        self._first_round = now
        self._context = context
        self._hands = self._hands_from(now)
        self._size = len(self._hands)

    @property
    def last_round(self) -> int:
        """The scene's round in which the work ended."""
        return self._first_round + self.rounds - 1

    def _hands_from(self, now: int) -> list[_Hand]:
        # Imported here to keep numpy out of start-up.
        from sunderkit.dice.distribution import distribution
        from sunderkit.odds.harm import harms

        acts = [act for tally in self.tallies for act in _acts_of(tally, now)]
        swings = iter(harms(self.thing.target, tuple(act.swing for act in acts if act.swing)))
        hands = []
        for place, act in enumerate(acts):
            who = act.tally.attacker
            first, step = act.round * len(acts) + place, who.span * len(acts)
            hand = _Hand(act.tally, first, step, self._context.rng)
            hand.swing, hand.is_once = act.swing, act.is_once
            if who.way:
                hand.comes_off(self._most_chance(who.way))
            else:
                hand.gives(distribution(who.repair.dice) if who.repair else next(swings).points)
            hands.append(hand)
        return hands

    def _chances(self, way: Way, remaining: int) -> Chances:
        return _chances(way.check(self.thing.target, remaining, jammed=self.jammed))

    def _most_chance(self, way: Way) -> float:
        """That a try changes anything, whatever the damage. `_tried` scales that down."""
        ends = [self._chances(way, left) for left in (1, self.remaining, self.thing.target.points)]
        return min(1, max(each.success for each in ends) + max(each.jams for each in ends))

    def likely_steps(self, rounds: float) -> float:
        """About how many acts must be rolled in so many rounds, or until it falls."""

        def a_round(figure: Callable[[_Hand], float], *, mends: bool) -> float:
            hands = (h for h in self._hands if h.mends == mends and not (h.way or h.is_once))
            return sum(figure(each) / each.tally.attacker.span for each in hands)

        harm, mended = (a_round(lambda h: h.mean, mends=each) for each in (False, True))
        if harm > mended:
            rounds = min(rounds, (self.remaining - self.thing.target.through_at) / (harm - mended))
        for hand in self._hands:
            if hand.way:
                check = hand.way.check(self.thing.target, self.remaining, jammed=self.jammed)
                if check.chance:
                    rounds = min(rounds, check.needed * hand.tally.attacker.span / check.chance)
        return rounds * a_round(lambda h: h.chance, mends=False) if harm else 0

    def roll(self, rounds: int | None, most_steps: int) -> None:
        """For so many rounds, or until it is through."""
        end = math.inf if rounds is None else rounds * self._size
        last = self._play(end, most_steps)
        self.rounds = -(-last // self._size)
        if self.ended_by:
            self.last_swing = self._hands[(last - 1) % self._size].swing
        for hand in self._hands:
            hand.tally.made += hand.made_before(last)

    def _play(self, end: float, most_steps: int) -> int:
        """The turns that pass."""
        hands, size, target = self._hands, self._size, self.thing.target
        due = self._first_turns()  # A heap of the next turn on which each act does something.
        standing = target.standing(self.remaining)
        full = list(reversed(target.layers))[: len(standing)]  # The one that stands is last.
        top, under = standing[0], sum(standing[1:])
        carries_over, through_at, steps = target.carries_over, target.through_at, 0
        while due and (turn := due[0]) < end:
            hand = hands[turn % size]
            tally, after = hand.tally, turn + hand.step
            if hand.way:
                if self._tried(hand, top + under):
                    self.ended_by = tally.attacker
                    break
                if self.jammed:
                    hand.comes_off(self._most_chance(hand.way))
            elif not hand.mends:
                points = hand.points()
                tally.counted += 1
                while points >= top and full:
                    tally.points += top
                    points = points - top if carries_over else 0
                    full.pop()
                    top = full[-1] if full else 0
                    under -= top
                if full:
                    tally.points += points
                    top -= points
                if top + under <= through_at:
                    self.ended_by = tally.attacker
                    break
            elif top < full[-1]:
                points = min(hand.points(), full[-1] - top)
                tally.counted += 1
                tally.points += points
                top += points
            elif (next_threat := self._next_swing_or_try(due)) is not None:
                # The layer is whole, so the repairs before then have nothing to mend.
                after = hand.first + hand.step * hand.made_before(next_threat)
            else:
                break
            if (again := hand.next_turn(after)) is None:
                heapq.heappop(due)
            else:
                heapq.heapreplace(due, again)
            steps += 1
            if steps % _BATCH == 0:
                part_done = max(turn / end, 1 - (top + under) / self.thing.remaining)
                self._end_batch(steps, most_steps, part_done)
        self.remaining, self.steps = top + under, steps
        return turn + 1 if self.ended_by else int(end)

    def _first_turns(self) -> list[int]:
        """The first turn on which each act changes something, in order."""
        turns = (each.next_turn(each.first) for each in self._hands)
        return sorted(turn for turn in turns if turn is not None)

    def _next_swing_or_try(self, due: list[int]) -> int | None:
        """The earliest of those turns that is not a repair's, if there is one."""
        hands, size = self._hands, self._size
        return min([turn for turn in due if not hands[turn % size].mends], default=None)

    def _end_batch(self, steps: int, most_steps: int, part_done: float) -> None:
        """Account for a batch of steps, refuse to go past the limit, and report progress."""
        spend(_BATCH * 1_500)
        if steps > most_steps:
            raise TooMuchWorkError
        self._context.progress(part_done)

    def _tried(self, hand: _Hand, remaining: int) -> bool:
        """Whether it opens."""
        assert hand.way
        success, twice, jams = self._chances(hand.way, remaining)
        drawn = self._context.rng.random() * hand.chance
        if drawn >= success:
            self.jammed |= drawn < success + jams
            return False
        hand.tally.counted += 1
        if not hand.way.picks:
            return True
        self.successes += 2 if drawn < twice else 1
        target: Target = self.thing.target
        return self.successes >= target.successes


@lru_cache(maxsize=64)
def _chances(check: Check) -> Chances:
    return check.chances


class TooMuchWorkError(LimitError):
    def __init__(self) -> None:
        super().__init__(
            f"That is over {MOST_STEPS:,} swings and repairs to roll at once. "
            "Work for a shorter time, or at a slower pace."
        )
