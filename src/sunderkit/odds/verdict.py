"""Whether to roll: the verdict, with the odds behind it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from sunderkit.effort import Budget
from sunderkit.errors import InvalidInputError
from sunderkit.model.attack import AnyAttack
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.odds.stakes import STAKES
from sunderkit.odds.timing import TOLERANCE, TimeToBreak, time_to_break
from sunderkit.reading.units import Time, read_rounds, round_length
from sunderkit.text import one_of, quote

Verdict = Literal["fails", "roll", "narrate"]

GRIND_ROUNDS = 20


@dataclass(frozen=True)
class Alternative:
    """Another way in, tried once a round."""

    way: str
    per_try: float
    mean: float | None
    chance: float | None  # Within the time limit, if there is one.

    def chance_by(self, rounds: int) -> float:
        return _any_success(self.per_try, rounds)


@dataclass(frozen=True)
class Odds:
    target: Target
    time: TimeToBreak
    within: int | None  # In rounds.
    round_seconds: Fraction
    verdict: Verdict
    reasons: tuple[str, ...]
    is_grind: bool
    mean: float | None
    median: int | None
    p95: int | None
    chance: float | None
    alternatives: tuple[Alternative, ...]

    @property
    def possible(self) -> bool:
        return self.time.possible

    @property
    def mean_seconds(self) -> float | None:
        return None if self.mean is None else self.mean * float(self.round_seconds)


def assess(
    target: Target,
    attacks: Iterable[AnyAttack],
    *,
    within: int | str | None = None,
    stakes: Iterable[str] = (),
    ways: Iterable[Way] = (),
    pace: Time | None = None,
    budget: Budget | None = None,
) -> Odds:
    """Should we roll, and how long will it take?

    `within` is rounds or a time such as "10min". `pace` is how long a round takes.
    """
    time = time_to_break(target, attacks, budget=budget)
    seconds = round_length(target.round_seconds, pace)
    rounds = None if within is None else read_rounds(within, seconds)
    listed = stakes if isinstance(stakes, str) else ",".join(map(str, stakes))
    stakes = listed.split(",") if listed else []
    given = {one_of(stake, STAKES, "stake") for stake in stakes} | ({"time"} if rounds else set())
    alternatives = tuple(_alternative(way, target, rounds) for way in ways)

    median = time.percentile(50)
    has_poor_tools = all(
        harm.chance < 0.5 - TOLERANCE or harm.attack.is_resisted_by(target) for harm in time.harms
    )
    is_grind = has_poor_tools and (median or time.mean or 0) > GRIND_ROUNDS
    verdict: Verdict
    reasons: tuple[str, ...]
    if time.fastest is None:
        verdict, reasons = "fails", ("never",)
    elif is_grind and target.wrong_tool_ruling:
        verdict, reasons = "fails", ("wrong-tool",)
    elif rounds and time.fastest > rounds:
        verdict, reasons = "fails", ("not-in-time",)
    elif given:
        verdict, reasons = "roll", tuple(stake for stake in STAKES if stake in given)
    elif has_poor_tools:
        verdict, reasons = "roll", ("uncertain",)
    else:
        verdict, reasons = "narrate", ("no-pressure",)
    return Odds(
        target=target,
        time=time,
        within=rounds,
        round_seconds=seconds,
        verdict=verdict,
        reasons=reasons,
        is_grind=is_grind,
        mean=time.mean,
        median=median,
        p95=time.percentile(95),
        chance=time.within(rounds) if rounds else None,
        alternatives=alternatives,
    )


def _alternative(way: Way, target: Target, rounds: int | None) -> Alternative:
    if not isinstance(way, Way):
        raise InvalidInputError(f"{quote(way)} is not a way in. Read it with game.way().")
    check = way.check(target, target.points, on_trust=True)
    per_try = check.chance
    return Alternative(
        check.reading,
        per_try,
        1 / per_try if per_try else None,
        _any_success(per_try, rounds) if rounds else None,
    )


def _any_success(per_try: float, tries: int) -> float:
    if per_try in (0, 1):
        return per_try
    return min(-math.expm1(tries * math.log1p(-per_try)), 1 - 2**-53)
