"""Long work: a dig or a siege, rolled in bulk."""

import heapq
import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import TYPE_CHECKING

import sunderkit
from sunderkit import limits
from sunderkit.effort import spend
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.naming import Ref
from sunderkit.reading.units import distance, read_rounds, round_length, span
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.actions.play import already_down
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.text import counted, listing, quote
from sunderkit.wording import Step

if TYPE_CHECKING:
    from sunderkit.odds.harm import Harm

_BATCH = 4096  # Harmful swings between two reports of progress.


@dataclass(frozen=True)
class Work(Action):
    """Its attackers keep at it for a `duration` (rounds or a time), or else until it falls."""

    name: Ref
    duration: int | str | None = None
    pace: str | None = None

    def apply(self, scene: Scene, context: Context) -> Change:
        thing, now = scene.object(self.name), scene.clock.round
        seconds = round_length(thing.target.round_seconds, self.pace)
        allowed = None if self.duration is None else read_rounds(self.duration, seconds)
        if thing.breached:
            return Change(None, already_down(thing), about=(thing.id,))
        crew = scene.attackers_on(thing)
        harms = _harms(scene, thing, seconds, until_it_falls=allowed is None)

        waiting = [
            n >= a.attack.times - a.swings_left(now) for a in crew for n in range(a.attack.times)
        ]
        if not any(waiting):
            now, waiting = now + 1, [True] * len(waiting)
        layers = thing.target.barriers(thing.target.standing(thing.remaining))
        remaining, turns, harmful = _roll(layers, harms, waiting, allowed, context)
        rounds = -(-turns // len(harms))

        worked = thing.struck(remaining, landed=harmful > 0)
        # The scene counts the game's own rounds, so that a deadline keeps its place in time.
        passed = math.ceil(rounds * seconds / thing.target.round_seconds)
        # It falls during the last of them; otherwise that round is over.
        clock = replace(scene.clock, round=now + passed - worked.breached)
        spent = [a.having_swung(clock.round, a.attack.times) for a in crew if worked.breached]
        result = f"is {thing.target.fallen}" if worked.breached else "still stands"
        swings = turns - waiting[:turns].count(False)
        points = f"{thing.target.points_name} {thing.remaining:,} → {remaining:,}"
        names = listing(each.name for each in crew)
        lines: tuple[str | Step, ...] = (
            Step(f"{names}: {counted(swings, 'swing')}, of which {harmful:,} did harm", points),
            *_cleared(thing, remaining),
            *[harms[(turns - 1) % len(harms)].attack.breach(thing.target)] * worked.breached,
            clock.with_deadline(f"It is now round {clock.round:,}."),
        )
        after = replace(scene.updated(worked, *spent), clock=clock)
        summary = f"{thing.name} {result} after {span(rounds, seconds)} of work."
        return Change(after, summary, lines, (thing.id,), is_play=True)


def _harms(
    scene: Scene, thing: AnyObject, seconds: Fraction, *, until_it_falls: bool
) -> Sequence["Harm"]:
    """What each swing of a round can do, once the job is known to be one that can end."""
    attacks = [each.attack for each in scene.attackers_on(thing)]
    if not attacks:
        raise InvalidInputError(f"Nobody is working on {quote(thing.name)}. Put an attacker on it.")
    time = sunderkit.time_to_break(thing.target, attacks, remaining=thing.remaining)
    if time.mean is None:
        why = time.why_never(thing.target)
        raise InvalidInputError(f"The work on {quote(thing.name)} can never finish. {why}")
    if until_it_falls and time.mean > limits.ROUNDS:
        raise LimitError(
            f"{quote(thing.name)} would take about {span(round(time.mean), seconds)}, past the "
            f"limit of {limits.ROUNDS:,} rounds. Say how long to work for."
        )
    return time.harms


def _cleared(thing: AnyObject, remaining: int) -> list[str]:
    target = thing.target
    if not target.feet:
        return []
    before, after = target.feet_cleared(thing.remaining), target.feet_cleared(remaining)
    in_all = f"{distance(after)} of {distance(sum(target.feet))} in all"
    return [f"{distance(after - before)} cleared: {in_all}."]


class _Swinger:
    """Draws one swing's harmful results, and the misses between them, from its distribution."""

    def __init__(self, harm: "Harm", rng: Random) -> None:
        self._random = rng.random
        self._least = max(1, harm.points.start)
        self._marks = list(
            accumulate(harm.points.weights[self._least - harm.points.start :].tolist())
        )
        self._total = self._marks.pop()
        self._log_miss = math.log1p(-harm.chance) if harm.chance < 1 else -math.inf

    def misses(self) -> int:
        return int(math.log(1 - self._random()) / self._log_miss)

    def points(self) -> int:
        return self._least + bisect_right(self._marks, self._random() * self._total)


def _roll(
    layers: tuple[int, ...],
    harms: Sequence["Harm"],
    waiting: list[bool],
    rounds: int | None,
    context: Context,
) -> tuple[int, int, int]:
    """The points left, the turns that passed, and the swings that did harm.

    It leaps from one harmful swing to the next, so rare hits cost no more than common ones.
    """
    per_round, at_start = len(harms), sum(layers)
    swingers = {n: _Swinger(harm, context.rng) for n, harm in enumerate(harms) if harm.chance}
    due = sorted(n + per_round * (each.misses() + (not waiting[n])) for n, each in swingers.items())
    end = math.inf if rounds is None else rounds * per_round
    top, *under = layers
    harmful = 0
    while (turn := due[0]) < end:
        swinger = swingers[turn % per_round]
        harmful += 1
        top -= swinger.points()
        if top <= 0:
            if not under:
                return 0, turn + 1, harmful
            top = under.pop(0)
        heapq.heapreplace(due, turn + per_round * (swinger.misses() + 1))
        if harmful % _BATCH == 0:
            spend(_BATCH * 1_500)
            context.progress(max(turn / end, 1 - (top + sum(under)) / at_start))
    return top + sum(under), int(end), harmful
