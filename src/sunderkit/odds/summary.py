"""The odds in a sentence or two, for an object in a scene. `wording.py` gives them in full."""

from sunderkit.odds.figures import OddsFigures
from sunderkit.odds.tools import why_wrong
from sunderkit.odds.wording import MAY_STICK, known_chance, takes_luck
from sunderkit.text import capitalized
from sunderkit.vocabulary.units import duration

_OUTRUN = "The repairs outrun the damage in the long run."


def summary(odds: OddsFigures) -> str:
    """Word the chance by the deadline, how long the job takes, and any wrong tool."""
    time = odds.time
    # In the last round, the chance "this round" is the chance by the deadline. Say it once.
    is_repeated = odds.median == odds.within == 1 and not (time.outrun or time.may_stick)
    in_time = _by_deadline(odds) if odds.possible and not is_repeated else ""
    said = f"{in_time} {_how_long(odds)}".lstrip()
    if odds.is_wrong_tool:
        return f"It fails: this is the wrong tool. If you allow it: {said[0].lower()}{said[1:]}"
    if odds.possible and why_wrong(odds.target, time):
        return f"{said} That counts those with the wrong tool."
    return said


def unfinished_summary(odds: OddsFigures | None, why: str) -> str:
    """Word what is known before the verdict, and say what is left out and `why`."""
    in_time = _by_deadline(odds) if odds and odds.possible else ""
    average = _on_average(odds) if odds else ""
    missing = "chance by round is" if in_time else "chance is" if average else "odds are"
    return " ".join(filter(None, [in_time, average, f"Its {missing} left out: {why}"]))


def _goal(odds: OddsFigures) -> str:
    return "be through" if odds.time.ways else "fall"


def _time(odds: OddsFigures, rounds: float) -> str:
    return duration(rounds, odds.round_seconds, short="rounds")


def _by_deadline(odds: OddsFigures) -> str:
    """Word the chance by the deadline, or return "" if there is no time left or nothing known."""
    chance = known_chance(odds.bounds) if odds.within else ""
    return f"{capitalized(chance)} to {_goal(odds)} by the deadline." if chance else ""


def _on_average(odds: OddsFigures) -> str:
    """Word the mean time, or that repairs leave it without one. Otherwise return ""."""
    if odds.time.outrun:
        return _OUTRUN
    return f"{_time(odds, odds.mean)} on average." if odds.mean else ""


def _how_long(odds: OddsFigures) -> str:
    """Word how long the job takes, or why it cannot be done."""
    time, median = odds.time, odds.median
    if not odds.possible:
        return f"It can never fall to these attackers. {time.why_never(odds.target)}"
    if time.outrun and takes_luck(odds.bounds, median):
        return "The repairs outrun the damage: only a run of luck will bring it down."
    if time.outrun or time.may_stick:
        even = f"Even odds within {_time(odds, median)}. " if median else ""
        return even + (_OUTRUN if time.outrun else MAY_STICK)
    if median is None:
        if odds.mean is None:
            return f"Too long a job to say when it will {_goal(odds)}."
        rest = "." if known_chance(odds.bounds) else "; too long a job to give its chance."
        return f"{_time(odds, odds.mean)} on average{rest}"
    if median == 1:
        return f"{capitalized(known_chance(time.bounds(1)))} to {_goal(odds)} this round."
    how_sure = f"Sure to {_goal(odds)}" if time.slowest == median else "Even odds"
    return f"{how_sure} within {_time(odds, median)}."
