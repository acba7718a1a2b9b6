"""A scene's time in the GM's words: rounds for a fight, and days and hours beyond that."""

from sunderkit.reading.units import duration
from sunderkit.text import counted

_FIGHT_SECONDS = 600


def is_long(rounds: float, round_seconds: int) -> bool:
    """Whether it is longer than anyone counts in rounds."""
    return rounds * round_seconds >= _FIGHT_SECONDS


def length(rounds: float, round_seconds: int) -> str:
    """Such as "4 rounds" or "1 day 9 hours"."""
    if is_long(rounds, round_seconds):
        return duration(round(rounds), round_seconds)
    return counted(rounds, "round")


def moment(round_: int, round_seconds: int) -> str:
    """When that round begins: "round 3", or "day 2, 14:30". A scene starts on day 1 at 00:00."""
    if not is_long(round_ - 1, round_seconds):
        return f"round {round_:,}"
    minutes, second = divmod((round_ - 1) * round_seconds, 60)
    hours, minute = divmod(minutes, 60)
    days, hour = divmod(hours, 24)
    said = f"day {days + 1:,}, {hour:02}:{minute:02}"
    return f"{said}:{second:02}" if second else said


def time_left(rounds: int, round_seconds: int) -> str:
    """Until a deadline, counting this round."""
    if rounds < 2:
        return "this is the last round" if rounds else "time is up"
    left = f"{length(rounds, round_seconds)} left"
    return left if is_long(rounds, round_seconds) else f"{left}, counting this one"
