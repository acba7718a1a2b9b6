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
from sunderkit.model.ways import Check, Way
from sunderkit.scenes.actions.change import Context
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.state import AnyObject

if TYPE_CHECKING:
    from sunderkit.dice.distribution import Distribution

MOST_STEPS = 3_000_000  # The limit on the acts that change something, in one piece of work.
_BATCH = 4096  # The number of such acts between two reports of progress.


@dataclass
class AttackerTally:
    """What one attacker did."""

    attacker: AnyAttacker
    made: int = 0  # Swings, tries or repairs.
    counted: int = 0  # Those that did harm, succeeded or mended something.
    points: int = 0  # Taken or restored.


class _ActRoller:
    """The dice for one swing, try or repair that an attacker makes once in every span.

    It does not roll each attempt. It draws how many in a row change nothing, and then the result
    of the one that does. `first` is the turn of its first attempt, and `step` is the number of
    turns from one attempt to the next.
    """

    def __init__(self, tally: AttackerTally, first: int, step: int, rng: Random) -> None:
        self.tally, self.first, self.step = tally, first, step
        self.way, self.mends = tally.attacker.way, tally.attacker.repair is not None
        self.swing: AnyAttack | None = None
        self.is_once = False  # It is a swing of the round under way that later rounds do not have.
        self.chance = self.mean = 0.0
        self._random = rng.random

    def set_chance(self, chance: float) -> None:
        """Set the chance that an attempt changes something."""
        self.chance = chance
        self._log_miss = math.log1p(-chance) if chance < 1 else -math.inf

    def set_points(self, points: "Distribution") -> None:
        """Set the distribution of the points that an attempt takes or restores."""
        self.set_chance(points.chance_of_at_least(1))
        if self.chance:
            self._least = max(1, points.start)
            weights = points.weights[self._least - points.start :].tolist()
            self.mean = sum(n * weight for n, weight in enumerate(weights, self._least))
            *self._cumulative, self._total = accumulate(weights)

    def idle_turns(self) -> int:
        """Draw the number of turns that pass before an attempt changes something."""
        drawn = self._random()
        if drawn < self.chance:  # The usual case needs no logarithm.
            return 0
        return self.step * int(math.log(1 - drawn) / self._log_miss)

    def roll_points(self) -> int:
        """Draw the points of an attempt, given that it changes something."""
        return self._least + bisect_right(self._cumulative, self._random() * self._total)

    def made_before(self, turn: int) -> int:
        """The number of attempts that are made before that turn."""
        made = max(0, -((self.first - turn) // self.step))
        return min(made, 1) if self.is_once else made

    def next_turn(self, due: int) -> int | None:
        """Draw the first turn, from `due` on, whose attempt changes something, if any does."""
        if not self.chance:
            return None
        turn = due + self.idle_turns()
        return None if self.is_once and turn > self.first else turn


class _Act(NamedTuple):
    """One swing, try or repair, in the order that they come in a round."""

    tally: AttackerTally
    swing: AnyAttack | None
    round: int  # The round in which it is first made, counted from 0.
    is_once: bool = False


def _acts_of(tally: AttackerTally, now: int) -> Iterator[_Act]:
    """One attacker's swings, try or repair, each with the round in which it first comes.

    A swing that is still to come in the round `now` may differ from its usual self, by its
    multiple attack penalty. It is then an act of its own, which is made only once.
    """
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
    """A crew's work on one object, from the round `now`. `roll` leaves the result in its fields."""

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
        self._rollers = self._rollers_from(now)
        self._turns_per_round = len(self._rollers)

    @property
    def last_round(self) -> int:
        """The scene's round in which the work ended."""
        return self._first_round + self.rounds - 1

    def _rollers_from(self, now: int) -> list[_ActRoller]:
        """A roller for each of the crew's acts, in the order that they come in a round."""
        # Imported here to keep numpy out of start-up.
        from sunderkit.dice.distribution import distribution
        from sunderkit.odds.harm import harms

        acts = [act for tally in self.tallies for act in _acts_of(tally, now)]
        swings = iter(harms(self.thing.target, tuple(act.swing for act in acts if act.swing)))
        rollers = []
        for place, act in enumerate(acts):
            who = act.tally.attacker
            first, step = act.round * len(acts) + place, who.span * len(acts)
            roller = _ActRoller(act.tally, first, step, self._context.rng)
            roller.swing, roller.is_once = act.swing, act.is_once
            if who.way:
                roller.set_chance(self._most_chance(who.way))
            else:
                roller.set_points(
                    distribution(who.repair.dice) if who.repair else next(swings).points
                )
            rollers.append(roller)
        return rollers

    def _chances(self, way: Way, remaining: int) -> Chances:
        return _chances(way.check(self.thing.target, remaining, jammed=self.jammed))

    def _most_chance(self, way: Way) -> float:
        """An upper limit on the chance that a try changes anything, however damaged the object.

        Tries are drawn at this chance. `_try_opens` then discards the excess over the true chance.
        """
        ends = [self._chances(way, left) for left in (1, self.remaining, self.thing.target.points)]
        return min(1, max(each.success for each in ends) + max(each.jams for each in ends))

    def likely_steps(self, rounds: float) -> float:
        """About how many acts must be rolled in so many rounds, or until the object falls."""

        def per_round(figure: Callable[[_ActRoller], float], *, mends: bool) -> float:
            rollers = (
                each
                for each in self._rollers
                if each.mends == mends and not (each.way or each.is_once)
            )
            return sum(figure(each) / each.tally.attacker.span for each in rollers)

        harm, mended = (per_round(lambda each: each.mean, mends=mends) for mends in (False, True))
        if harm > mended:
            rounds = min(rounds, (self.remaining - self.thing.target.through_at) / (harm - mended))
        for roller in self._rollers:
            if roller.way:
                check = roller.way.check(self.thing.target, self.remaining, jammed=self.jammed)
                if check.chance:
                    rounds = min(rounds, check.needed * roller.tally.attacker.span / check.chance)
        return rounds * per_round(lambda each: each.chance, mends=False) if harm else 0

    def roll(self, rounds: int | None, most_steps: int) -> None:
        """Roll so many rounds of work, or with None, until the object is through.

        Raises:
            TooMuchWorkError: If more than about `most_steps` acts change something.
        """
        end = math.inf if rounds is None else rounds * self._turns_per_round
        last = self._play(end, most_steps)
        self.rounds = -(-last // self._turns_per_round)
        if self.ended_by:
            self.last_swing = self._rollers[(last - 1) % self._turns_per_round].swing
        for roller in self._rollers:
            roller.tally.made += roller.made_before(last)

    def _play(self, end: float, most_steps: int) -> int:
        """Play each act that changes something before the turn `end`, and return the turns used.

        This loop runs for every swing that does harm, so it keeps the object's state in locals.
        """
        rollers, size, target = self._rollers, self._turns_per_round, self.thing.target
        due = self._first_turns()  # A heap of the next turn on which each act does something.
        standing = target.standing(self.remaining)
        # The full points of each layer that stands, with the top one last.
        full = list(reversed(target.layers))[: len(standing)]
        top, under = standing[0], sum(standing[1:])  # The points left in the top layer, and below.
        carries_over, through_at, steps = target.carries_over, target.through_at, 0
        while due and (turn := due[0]) < end:
            roller = rollers[turn % size]
            tally, after = roller.tally, turn + roller.step
            if roller.way:
                if self._try_opens(roller, top + under):
                    self.ended_by = tally.attacker
                    break
                if self.jammed:
                    roller.set_chance(self._most_chance(roller.way))
            elif not roller.mends:
                points = roller.roll_points()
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
                points = min(roller.roll_points(), full[-1] - top)
                tally.counted += 1
                tally.points += points
                top += points
            elif (next_threat := self._next_swing_or_try(due)) is not None:
                # The layer is whole, so the repairs before then have nothing to mend.
                after = roller.first + roller.step * roller.made_before(next_threat)
            else:
                break
            if (again := roller.next_turn(after)) is None:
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
        turns = (each.next_turn(each.first) for each in self._rollers)
        return sorted(turn for turn in turns if turn is not None)

    def _next_swing_or_try(self, due: list[int]) -> int | None:
        """The earliest of those turns that is not a repair's, if there is one."""
        rollers, size = self._rollers, self._turns_per_round
        return min([turn for turn in due if not rollers[turn % size].mends], default=None)

    def _end_batch(self, steps: int, most_steps: int, part_done: float) -> None:
        """Account for a batch of steps, refuse to go past the limit, and report progress."""
        spend(_BATCH * 1_500)
        if steps > most_steps:
            raise TooMuchWorkError
        self._context.progress(part_done)

    def _try_opens(self, roller: _ActRoller, remaining: int) -> bool:
        """Settle a try that was drawn at `_most_chance`, and return whether it opens the object."""
        assert roller.way
        success, twice, jams = self._chances(roller.way, remaining)
        drawn = self._context.rng.random() * roller.chance
        if drawn >= success:
            self.jammed |= drawn < success + jams
            return False
        roller.tally.counted += 1
        if not roller.way.picks:
            return True
        self.successes += 2 if drawn < twice else 1
        return self.successes >= roller.way.successes_needed(self.thing.target)


@lru_cache(maxsize=64)
def _chances(check: Check) -> Chances:
    return check.chances


class TooMuchWorkError(LimitError):
    """The work has more swings and repairs than may be rolled at once."""

    def __init__(self) -> None:
        super().__init__(
            f"That is over {MOST_STEPS:,} swings and repairs to roll at once. "
            "Work for a shorter time, or at a slower pace."
        )
