"""How tough a target can be and still fall in time."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.model.acts import Act, check_repeatable
from sunderkit.model.report import plain_text
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.odds.barriers import barriers
from sunderkit.odds.figures import TuningFigures, highest_figure
from sunderkit.odds.places import listed
from sunderkit.odds.report import tuning_report
from sunderkit.odds.result import OVER_BUDGET, TOLERANCE, TOO_LONG, Bounds, TimeToBreak, work_budget
from sunderkit.odds.solvers.in_step import InStep
from sunderkit.odds.timing import time_to_break
from sunderkit.odds.verdict import paced_round
from sunderkit.text import quote
from sunderkit.vocabulary.units import Time, read_rounds


@dataclass(frozen=True)
class Tuning(TuningFigures):
    """How tough a target can be. Printing it gives the lines of `sunder tune`.

    Attributes:
        target: The object as it was given.
        within: The time limit, in rounds.
        wanted: The chance that was asked for, from 0 to 1.
        points: The highest figure to type that meets that chance, or None if none does.
        phrase: The object's phrase with that figure.
        chance: The chance, from 0 to 1, that it falls in time with that figure.
        least: The lowest figure that it can have, if even that is too tough.
    """

    def __str__(self) -> str:
        return plain_text(tuning_report(self))


def tune(
    target: Target,
    attacks: Iterable[Act],
    *,
    within: int | str,
    chance: float | str,
    pace: Time | None = None,
) -> Tuning:
    """Find the most points with which a target still falls in time, as `sunder tune` does.

    Args:
        target: The object to tune.
        attacks: The party's attacks, in order, with any repairs.
        within: The time limit, in rounds or as a time such as "10min".
        chance: How often it should fall in time, in percent.
        pace: How long a round takes for everyone, if not the game's usual length.

    Returns:
        The figure to type, and the chance that it gives.

    Raises:
        InvalidInputError: If a way in is among the attacks, or an argument cannot be read.
        LimitError: If the search would pass the work budget, or a number is past its limit.
    """
    party = listed(attacks)
    check_repeatable(party)
    for act in party:
        if isinstance(act, Way):
            raise InvalidInputError(
                f"{quote(act.phrase)} is a way in, and {target.points_name} is tuned against "
                "damage alone. Leave it out, or ask for its odds."
            )
    as_it_is = time_to_break(target, party)
    swings = as_it_is.harms
    seconds = paced_round(target, party, pace)
    rounds = read_rounds(within, seconds)
    wanted = _read_chance(chance)
    highest = highest_figure(target)
    budget = work_budget()
    is_plain = not as_it_is.is_paced and not as_it_is.repairs

    def time_with(points: int) -> TimeToBreak | None:
        # A new figure changes only the layers, so the target need not be built again.
        if is_plain and target.broken_at is None:
            return InStep(target.barriers(target.layers_with(points)), swings, budget=budget)
        if (tuned := target.with_figure(points)) is None:
            return None
        if is_plain:
            return InStep(barriers(tuned, tuned.layers), swings, budget=budget)
        return time_to_break(tuned, party, budget=budget)

    @cache
    def bounds_with(points: int) -> Bounds | None:
        """Bound the chance in time with this figure. None if the figure is too low to have."""
        return None if (time := time_with(points)) is None else time.bounds(rounds)

    def too_much_work() -> LimitError:
        if is_plain:
            return LimitError(f"{OVER_BUDGET} Tune fewer {target.layer_name}s or fewer rounds.")
        return LimitError(f"{TOO_LONG} Tune it to a shorter time limit.")

    def too_tough(points: int) -> bool:
        enough = wanted - (0 if wanted == 1 else min(TOLERANCE, wanted / 2))
        if (known := bounds_with(points)) and known.least < enough <= known.most:
            raise too_much_work()
        return known is not None and known.most < enough

    dealt = rounds * sum(harm.points.mean / harm.attack.span for harm in swings)
    guess = round(dealt * highest / sum(target.layers_with(highest)))
    points = _highest_that_falls(too_tough, min(max(guess, 1), highest), highest)
    known = bounds_with(points) if points else None
    if known and known.least != known.most:
        raise too_much_work()
    found = known.least if known else None
    return Tuning(
        target,
        swings,
        rounds,
        seconds,
        wanted,
        None if found is None else points,
        found,
        as_it_is.repairs,
        as_it_is.is_paced,
        points + 1 if found is None else 1,
    )


def _highest_that_falls(too_tough: Callable[[int], bool], guess: int, highest: int) -> int:
    """Find the highest figure that is not too tough, or 0 if there is none.

    The search works outwards from a guess, since a figure far above the answer is slow to solve.
    """
    low, high, step = guess, guess, math.isqrt(guess)
    while low > 0 and too_tough(low):
        low, high, step = max(0, low - step), low, step * 2
    while high <= highest and not too_tough(high):
        low, high, step = high, min(highest + 1, high + step), step * 2
    return bisect_left(range(high), True, lo=low + 1, key=too_tough) - 1


def _read_chance(chance: float | str) -> float:
    try:
        percent = float(str(chance).strip().removesuffix("%"))
    except ValueError:
        percent = math.nan
    if not 0 < percent <= 100:
        raise InvalidInputError(
            f"The chance {quote(chance)} is not a percentage above 0 and up to 100. Try 70."
        )
    return percent / 100
