"""A scene's clock in the GM's words: rounds for a fight, and days and hours beyond that."""

from typing import NamedTuple

from sunderkit.vocabulary.units import duration, is_long


class Moment(NamedTuple):
    """A point in a scene. As text it is "round 3", "day 2, 14:30" or "day 2, 14:30, round 3"."""

    day: int | None  # None until the scene has run long.
    time: str  # The hour and minute, if there is a day.
    round: int | None  # Of the scene, or of a fight on that day. None if nobody counts rounds.

    def __str__(self) -> str:
        on_clock = [f"day {self.day:,}", self.time] if self.day else []
        return ", ".join(on_clock if self.round is None else [*on_clock, f"round {self.round:,}"])


def place_on_clock(round_: int, round_seconds: int, fight_from: int | None = None) -> Moment:
    """Place a round on the scene's clock. `fight_from` is the first round of any fight.

    A scene starts on day 1 at 00:00. The minute is the one that the round ends in, so that a shot
    at the end of half an hour and the round after it are both at 00:30.
    """
    if not is_long(round_ - 1, round_seconds):
        return Moment(None, "", round_)
    hours, minute = divmod(round_ * round_seconds // 60, 60)
    days, hour = divmod(hours, 24)
    fight_round = None if fight_from is None or round_ < fight_from else round_ - fight_from + 1
    return Moment(days + 1, f"{hour:02}:{minute:02}", fight_round)


def moment(round_: int, round_seconds: int, fight_from: int | None = None) -> str:
    """Word the `Moment` of a round."""
    return str(place_on_clock(round_, round_seconds, fight_from))


def time_left(rounds: int, round_seconds: int, *, by_clock: bool = False) -> str:
    """Word the time until a deadline, given the rounds left counting this one.

    With `by_clock`, even a few minutes are given as minutes and not as rounds.
    """
    if rounds < 2:
        return "this is the last round" if rounds else "time is up"
    if is_long(rounds, round_seconds) or (by_clock and rounds * round_seconds >= 60):
        return f"{duration(rounds, round_seconds, short='minutes')} left"
    return f"{duration(rounds, round_seconds, short='rounds')} left, counting this one"
