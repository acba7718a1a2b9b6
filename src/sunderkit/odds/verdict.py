"""Whether to roll: the verdict, with the odds behind it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from sunderkit import limits
from sunderkit.effort import Budget
from sunderkit.errors import InvalidInputError
from sunderkit.model.acts import Act, check_repeatable
from sunderkit.model.attack import check_is_target
from sunderkit.model.progress import Progress, read_progress
from sunderkit.model.report import plain_text
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.odds.alternatives import alternative, as_way
from sunderkit.odds.figures import OddsFigures, Verdict
from sunderkit.odds.places import listed
from sunderkit.odds.report import odds_report
from sunderkit.odds.result import Bounds, TimeToBreak
from sunderkit.odds.stakes import STAKES
from sunderkit.odds.timing import time_to_break
from sunderkit.odds.tools import has_poor_tools, is_grind, is_wrong_tool, why_tough
from sunderkit.text import one_of, quote
from sunderkit.vocabulary.units import Time, read_rounds, round_length

_WORTH_ROLLING = 0.001  # The least chance in time, against repairs that outrun the damage.
# Where repairs outrun the damage, even odds within these rounds are still worth rolling for.
# That happens when the object is all but through already.
_SOON_ENOUGH = limits.ROUNDS // 10


@dataclass(frozen=True)
class Odds(OddsFigures):
    """Whether to roll, and how long it takes. Printing it gives the lines of `sunder odds`.

    Times are in rounds. A figure is None if there is none, or if it is past the work budget.

    Attributes:
        target: The object to get through.
        party: The acts that the verdict is for.
        time: The whole distribution of the time that it takes.
        within: The time limit, if there is one.
        verdict: "fails", "roll" or "narrate".
        reasons: Why: the stakes, or a cause such as "never" or "wrong-tool".
        is_wrong_tool: Whether the game's ruling stops every attack that could harm it. This may be
            true when `reasons` gives a stronger cause, such as "outrun".
        mean: The time that it takes on average.
        median: The time by which the odds are even.
        p95: The time by which the chance is 95%.
        chance: The chance, from 0 to 1, of getting through within the time limit.
        bounds: The least and most that `chance` can be, even where it is past the work budget.
        is_settled: False if figures past the work budget might have made the verdict "fails".
        alternatives: The odds of each other way in, on its own.
    """

    def __str__(self) -> str:
        return plain_text(odds_report(self))


def assess(
    target: Target,
    attacks: Iterable[Act],
    *,
    within: int | str | None = None,
    stakes: Iterable[str] = (),
    ways: Iterable[Way] = (),
    pace: Time | None = None,
    remaining: int | None = None,
    successes: int = 0,
    jammed: bool = False,
    budget: Budget | None = None,
) -> Odds:
    """Say whether to roll, and how long it will take, as `sunder odds` does.

    Args:
        target: The object to get through.
        attacks: What the party does, in order. Ways in and repairs may be among them.
        within: The time limit, in rounds or as a time such as "10min".
        stakes: Reasons to roll, from the keys of `STAKES`.
        ways: Other ways in, each reported on its own. With no attacks, the quickest of them
            gets the verdict.
        pace: How long a round takes for everyone, if not the game's usual length.
        remaining: The points that the target has left. By default it is undamaged.
        successes: The successes so far at picking its lock.
        jammed: Whether a critical failure has made forcing it harder.
        budget: A work budget to share with other calls. By default it has its own.

    Returns:
        The verdict, with the odds behind it.

    Raises:
        InvalidInputError: If nobody acts, an act is of another game or cannot be tried on the
            target, or an argument cannot be read.
        LimitError: If there are too many swings, or a number is past its limit.
    """
    party, others = listed(attacks), [*map(as_way, ways)]
    check_is_target(target)
    check_repeatable(party)
    progress = read_progress(target, remaining, successes, jammed)
    if others and not party:
        party = [quickest_way(others, target, progress)]
    time = time_to_break(
        target, party, remaining=remaining, successes=successes, jammed=jammed, budget=budget
    )
    return assess_under_way(
        target, party, time, progress, within=within, stakes=stakes, ways=others, pace=pace
    )


def quickest_way(ways: Sequence[Way], target: Target, progress: Progress) -> Way:
    """Choose the way that gets the verdict when nobody attacks.

    Args:
        ways: One or more ways in.
        target: The object to get through.
        progress: How far the job has got.

    Returns:
        The way that is quickest on average.
    """
    return min(ways, key=lambda way: alternative(way, target, None, progress).slowness)


def assess_under_way(
    target: Target,
    party: Sequence[Act],
    time: TimeToBreak,
    progress: Progress,
    *,
    within: int | str | None,
    stakes: Iterable[str],
    ways: Sequence[Way],
    pace: Time | None,
) -> Odds:
    """Assess a job whose time to break is known, and may start in the middle of a round.

    Args:
        target: The object to get through.
        party: What the party does, in order.
        time: Their time to break it.
        progress: How far they have got.
        within: As for `assess`.
        stakes: As for `assess`.
        ways: As for `assess`.
        pace: As for `assess`.

    Returns:
        The verdict, with the odds behind it.
    """
    seconds = paced_round(target, [*party, *ways], pace)
    rounds = None if within is None else read_rounds(within, seconds)
    given = _read_stakes(stakes) | ({"time"} if rounds else set())
    alternatives = tuple(alternative(way, target, rounds, progress) for way in ways)

    # The chance in time is asked first, as the figure to keep if the work runs out. Its bounds
    # are asked last, since working out the other figures may narrow them.
    odds = Odds(
        target=target,
        party=tuple(party),
        time=time,
        within=rounds,
        round_seconds=seconds,
        alternatives=alternatives,
        chance=time.within(rounds) if rounds else None,
        median=time.percentile(50),
        mean=time.mean,
        p95=time.percentile(95),
        bounds=time.bounds(rounds) if rounds else None,
    )
    return _with_verdict(odds, given)


def assess_in_stages(
    target: Target, party: Sequence[Act], time: TimeToBreak, within: int | None
) -> Iterator[Odds]:
    """Assess a job that is under way, and yield the odds as each figure is found.

    The cheapest figure comes first, so a caller whose work budget runs out can keep the last
    stage that it got. Only the final stage has a verdict, and none has `p95`.

    Args:
        target: The object to get through.
        party: What the party does, in order.
        time: Their time to break it, which may start in the middle of a round.
        within: The rounds left, counting this one, or None for no limit. It is 0 once time is up.
    """
    odds = Odds(target, tuple(party), time, within, Fraction(target.round_seconds), mean=time.mean)
    yield odds
    if within is not None:
        bounds = time.bounds(within)
        chance = bounds.least if bounds.least == bounds.most else None
        odds = replace(odds, chance=chance, bounds=bounds)
        yield odds
    odds = replace(odds, median=time.percentile(50))
    yield _with_verdict(odds, stakes={"time"} if within else set())


def _with_verdict(odds: Odds, stakes: set[str]) -> Odds:
    """Decide from the figures whether the job fails, is rolled or is narrated, and why."""
    target, time = odds.target, odds.time
    grind = is_grind(target, time, odds.party)
    wrong_tool = is_wrong_tool(target, time, grind=grind)
    is_outrun = _fails_to_repairs(time, odds.bounds, odds.median)
    verdict: Verdict
    reasons: tuple[str, ...]
    if not time.possible:
        verdict, reasons = "fails", ("never",)
    elif is_outrun:
        verdict, reasons = "fails", ("outrun",)
    elif wrong_tool:
        verdict, reasons = "fails", ("wrong-tool",)
    elif odds.chance == 0:
        verdict, reasons = "fails", ("not-in-time",)
    elif stakes:
        verdict, reasons = "roll", tuple(stake for stake in STAKES if stake in stakes)
    elif _is_in_doubt(target, time):
        verdict, reasons = "roll", ("uncertain",)
    else:
        verdict, reasons = "narrate", ("no-pressure",)
    return replace(
        odds,
        verdict=verdict,
        reasons=reasons,
        is_grind=grind,
        is_wrong_tool=wrong_tool,
        is_settled=verdict == "fails" or is_outrun is not None,
    )


def _read_stakes(stakes: Iterable[str]) -> set[str]:
    """Read stakes that are given as a list, or as one text with commas."""
    named = stakes if isinstance(stakes, str) else ",".join(map(str, stakes))
    return {one_of(stake, STAKES, "stake") for stake in named.split(",")} if named else set()


def _fails_to_repairs(time: TimeToBreak, in_time: Bounds | None, median: int | None) -> bool | None:
    """Whether repairs leave nothing worth rolling for. None if what is known does not settle it."""
    if not time.outrun and not time.may_be_outrun:
        return False
    if in_time is None:
        has_a_chance, has_none = median is not None and median <= _SOON_ENOUGH, True
    else:
        has_a_chance, has_none = in_time.least >= _WORTH_ROLLING, in_time.most < _WORTH_ROLLING
    if has_a_chance:
        return False
    return True if time.outrun and has_none else None


def _is_in_doubt(target: Target, time: TimeToBreak) -> bool:
    """Whether the outcome is uncertain enough to roll for, even with nothing at stake."""
    if has_poor_tools(target, time) or time.repairs_keep_up or time.may_stick:
        return True
    return bool(why_tough(target, time))


def paced_round(target: Target, acts: Sequence[Act], pace: Time | None) -> Fraction:
    """Return the seconds in a round. Refuse a pace for everyone if an act has its own."""
    if pace is not None and (paced := [act for act in acts if act.every > 1]):
        raise InvalidInputError(
            f"{quote(paced[0].phrase)} has a pace of its own, so a pace for everyone cannot be "
            'given too. Leave that out, and write "every" and a time on each who is slow.'
        )
    return round_length(target.round_seconds, pace)
