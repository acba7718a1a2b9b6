"""A scene's time in the GM's words: rounds for a fight, and days and hours beyond that."""

from sunderkit.text import counted
from sunderkit.vocabulary.units import duration

_FIGHT_SECONDS = 600


def is_long(rounds: float, round_seconds: int) -> bool:
    """Whether so many rounds are longer than anyone counts in rounds."""
    return rounds * round_seconds >= _FIGHT_SECONDS


def length(rounds: float, round_seconds: int, *, by_clock: bool = False) -> str:
    """A length of time in words, such as "4 rounds" or "1 day 9 hours".

    With `by_clock`, even a few minutes are given as minutes and not as rounds.
    """
    if is_long(rounds, round_seconds):
        return duration(round(rounds), round_seconds)
    if by_clock and (minutes := int(rounds * round_seconds // 60)):
        return counted(minutes, "minute")
    return counted(rounds, "round")


def moment(round_: int, round_seconds: int, fight_from: int | None = None) -> str:
    """Such as "round 3", "day 2, 14:30", or in a fight on that day, "day 2, 14:30, round 3".

    A scene starts on day 1 at 00:00. The minute is the one that the round ends in, so that a shot
    at the end of half an hour and the round after it are both at 00:30.
    """
    if not is_long(round_ - 1, round_seconds):
        return f"round {round_:,}"
    hours, minute = divmod(round_ * round_seconds // 60, 60)
    days, hour = divmod(hours, 24)
    said = f"day {days + 1:,}, {hour:02}:{minute:02}"
    if fight_from is None or round_ < fight_from:
        return said
    return f"{said}, round {round_ - fight_from + 1:,}"


def time_left(rounds: int, round_seconds: int, *, by_clock: bool = False) -> str:
    """The time until a deadline in words, given the rounds left counting this one."""
    if rounds < 2:
        return "this is the last round" if rounds else "time is up"
    left = length(rounds, round_seconds, by_clock=by_clock)
    return f"{left} left, counting this one" if left.endswith("rounds") else f"{left} left"
