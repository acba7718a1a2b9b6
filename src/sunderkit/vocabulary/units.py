"""Lengths and times: reading them, and saying them."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Literal

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.lexicon import SPELT_NUMBER, either, read_number
from sunderkit.text import counted, plain, quote, settled, whole

_NUMBER = r"(?:[0-9]+[ -])?[0-9]+/[0-9]+|[0-9]*\.[0-9]+|[0-9]+"
_MEASURE = re.compile(rf"({_NUMBER})[ -]?(''|['\"]|[a-z]+)\.? ?(?:and )?")

# A pattern for a length. It takes any unit, or none, so that `read_feet` can explain a wrong one.
LENGTH = (
    rf"""-?(?:{_NUMBER})(?: ?(?:'|ft\.?|feet|foot) ?(?:{_NUMBER}))?(?: ?(?:''|['"]|[a-z]+\.?))??"""
)

_METRE = 1 / Fraction("0.3048")
_FEET = {
    name: Fraction(feet)
    for feet, names in (
        (1, "ft feet foot '"),
        (Fraction(1, 12), "in inch inches \" ''"),
        (3, "yd yds yard yards"),
        (_METRE, "m metre metres meter meters"),
        (_METRE / 100, "cm centimetre centimetres centimeter centimeters"),
    )
    for name in names.split()
}
_LENGTH_UNIT = "|".join(sorted(_FEET, key=len, reverse=True))
LENGTH_UNITS = frozenset(_FEET)
# A stricter pattern that needs a known unit, for where the text could also be part of a name.
LENGTH_WITH_UNIT = (
    rf"-?(?:{_NUMBER}|{SPELT_NUMBER}) ?(?:{_LENGTH_UNIT})\.?"
    rf"(?: ?(?:{_NUMBER}) ?(?:{_LENGTH_UNIT})\.?)?"
)
_SECONDS = {
    name: Fraction(seconds)
    for seconds, names in (
        (1, "s sec secs second seconds"),
        (60, "m min mins minute minutes"),
        (3600, "h hr hrs hour hours"),
        (86400, "d day days"),
        (7 * 86400, "w wk wks week weeks"),
        (14 * 86400, "fortnight fortnights"),
    )
    for name in names.split()
}
_ROUND_UNITS = ("round", "rounds", "rd", "rds", "rnd", "rnds")
# The words that stand for a number before a unit of time, as "other" does in "every other day".
_AMOUNTS = {"a": 1, "an": 1, "other": 2, "couple": 2, "a couple": 2, "dozen": 12, "a dozen": 12}
_PARTS = {"half": Fraction(1, 2), "quarter": Fraction(1, 4), "quarters": Fraction(1, 4)}
# An amount of one unit: "90 sec", "two and a half days", "half an hour" or "an hour and a half".
_TIME_TERM = re.compile(
    rf"""(?:(?P<amount>{_NUMBER}|{SPELT_NUMBER}|{either(_AMOUNTS)}\b)(?:[ ]of)?
            (?:[ ]and[ ]a[ ](?P<part_before>half|quarter))?[ -]?
          | (?={either(_PARTS)}))
        (?:(?P<part>{either(_PARTS)})(?:[ ]of)?(?:[ ]an?)?[ ])?
        (?P<unit>{either((*_SECONDS, *_ROUND_UNITS))})(?![a-z])
        (?:[ ]and[ ]a[ ](?P<part_after>half|quarter)\b)?""",
    re.VERBOSE,
)
_TERM = "(?x:{})".format(re.sub(r"\?P<\w+>", "?:", _TIME_TERM.pattern))  # It captures nothing.
# A pattern for a time. Without "and", "a" starts no term: "10 minutes a second wave arrives".
TIME = rf"{_TERM}(?:\.?(?: ?and | ?(?!an? )){_TERM})*(?!\w)"
_WHOLE_TIME = re.compile(rf"{TIME}\.?")
_BEFORE_A_TIME = re.compile(r"^(?:for|in|within|after|(?:once )?every|each) ")
_BARE_UNIT = re.compile(r"^(?=(?:second|minute|hour|day|week|fortnight|round)\b)")
# Times that people say, but whose length only the GM knows.
_VAGUE_TIME = re.compile(
    r"(?:(?:an?|the|all|one|this|until|till|[0-9]+) )?(?:(?:long|short) )?"
    r"(?:overnight|(?:to)?night|morning|afternoon|evening|dawn|dusk|(?:mid)?night|noon|tomorrow"
    r"|while|rest|watch|turn|month|year)s?|all day|(?:a few|several|some) \w+"
)

Length = str | float | Fraction  # Text with its unit, or feet.
Time = str | float | Fraction  # Text with its unit, or seconds.
ShortTime = Literal["neatest", "rounds", "minutes", "clock"]  # See `duration`.

_LONGEST_FIGHT_SECONDS = 600
_YEAR_SECONDS = 365 * 86400


def read_feet(length: Length) -> Fraction:
    """A length in feet, from a number of feet or from text such as "2 ft 6 in" or "ten feet"."""
    if isinstance(length, str) and length[:1].isalpha():
        length = re.sub(rf"^(?i:{SPELT_NUMBER})", lambda spelt: str(read_number(spelt[0])), length)
    form = 'a number with ft or in, such as "10 ft"'
    return _read_quantity(length, _sum_in_feet, "length", form, limits.VALUE)


def read_seconds(time: Time, round_seconds: int | Fraction | None = None) -> Fraction:
    """A time in seconds, from a number of seconds or from text such as "an hour and a half".

    The text may count in rounds only if `round_seconds` is given.
    """
    if isinstance(time, str):
        _check_is_definite(time)
    return _read_quantity(
        time,
        lambda text: _sum_in_seconds(text, round_seconds),
        "time",
        'one like "10min", "2 hours" or "a day"',
        limits.VALUE * 86400,
    )


def is_time(text: str) -> bool:
    """Whether the text is meant as a time: one with a unit, or a vague one such as "overnight"."""
    line = _time_line(text.lower())
    return bool(_WHOLE_TIME.fullmatch(line) or _VAGUE_TIME.fullmatch(line))


def is_in_rounds(text: str) -> bool:
    """Whether the text is a time whose only unit is the round, such as "two rounds"."""
    units = {term["unit"] for term in _TIME_TERM.finditer(_time_line(text.lower()))}
    return bool(units) and units <= set(_ROUND_UNITS)


def _check_is_definite(time: str) -> None:
    """Refuse a time that is dice, or whose length only the GM knows."""
    line = _time_line(plain(time, "time").lower())
    if dice := re.search(r"(?<![a-z0-9])([0-9]*)d([0-9]+)", line):
        days = dice.expand(r' For days, leave a space: "\1d \2h".') if dice[1] else ""
        raise InvalidInputError(f"{quote(dice[0])} is dice. Roll them, and give the time.{days}")
    if _VAGUE_TIME.fullmatch(line):
        raise InvalidInputError(
            f'{quote(time)} has no fixed length. Say how long, such as "8 hours" or "30 days".'
        )


def _time_line(text: str) -> str:
    """A lower-case time without commas, hyphens or a word such as "for". "day" becomes "1 day"."""
    line = " ".join(re.sub(r"(?<=[a-z])-(?=[a-z])|(?<=[a-z.]),", " ", text).split())
    return _BARE_UNIT.sub("1 ", _BEFORE_A_TIME.sub("", line))


def _sum_in_seconds(text: str, round_seconds: int | Fraction | None) -> Fraction:
    """Add up text such as "1h 30min". Raises KeyError or ValueError if it is not such text."""
    if not _WHOLE_TIME.fullmatch(line := _time_line(text)):
        raise ValueError(text)
    rounds = dict.fromkeys(_ROUND_UNITS, Fraction(round_seconds)) if round_seconds else {}
    seconds = _SECONDS | rounds
    # The full stop of "1 hr.30 min" is no decimal point.
    terms = _TIME_TERM.finditer(re.sub(r"(?<=[a-z])\.", " ", line))
    return sum((_units_in(term) * seconds[term["unit"]] for term in terms), Fraction())


def _units_in(term: re.Match[str]) -> Fraction:
    """How many of its unit a match of `_TIME_TERM` gives."""
    said = term["amount"] or "a"
    amount = _AMOUNTS.get(said) or (read_number(said) if said[0].isalpha() else _number(said))
    extra = _PARTS.get(term["part_before"], 0) + _PARTS.get(term["part_after"], 0)
    return Fraction(amount * _PARTS.get(term["part"], 1) + extra)


def _number(text: str) -> Fraction:
    """The value of text that `_NUMBER` matches, such as "1.5" or "2 1/2"."""
    return sum(map(Fraction, re.split("[ -]", text)), Fraction())


def _read_quantity(
    given: Length, add_up: Callable[[str], Fraction], what: str, form: str, most: int
) -> Fraction:
    """Read a positive length or time. `what` and `form` name and describe it in a refusal."""
    try:
        amount = add_up(plain(given, what).lower()) if isinstance(given, str) else given
        amount = Fraction(str(amount))
    except LimitError:
        raise
    except (KeyError, ValueError, ZeroDivisionError):
        raise InvalidInputError(f"{quote(given)} is not a {what}. Write {form}.") from None
    if amount < Fraction(1, 10**6):
        raise InvalidInputError(f"The {what} {quote(given)} is too small. Give one above zero.")
    if amount > most:
        raise LimitError(f"The {what} {quote(given)} is past the limit of {limits.VALUE:,}.")
    return amount


def _sum_in_feet(text: str) -> Fraction:
    """Add up text such as "2 ft 6 in". Raises KeyError or ValueError if it is not such text."""
    if _MEASURE.sub("", text):
        raise ValueError(text)
    measures = _MEASURE.findall(text)
    return sum((_number(number) * _FEET[unit] for number, unit in measures), Fraction())


def read_rounds(span: int | str, round_seconds: Fraction, what: str = "The time limit") -> int:
    """Read a time limit as rounds. A time such as "10min" gives the whole rounds that fit in it."""
    if isinstance(span, str):
        if found := re.fullmatch(r"(-?[0-9]+) ?(?:rounds?)?", plain(span, "time").lower()):
            span = int(found[1])
        elif re.fullmatch(r"[0-9.,/ -]+", span):
            raise InvalidInputError(
                f'{quote(span)} is not whole rounds. Write a plain number, or a time like "10min".'
            )
        elif (seconds := read_seconds(span, round_seconds)) < round_seconds:
            one_round = duration(1, round_seconds, short="clock")
            raise InvalidInputError(
                f"{quote(span)} is less than one round of {one_round}. Allow longer."
            )
        else:
            span = math.floor(seconds / round_seconds)
    return whole(span, f"{what}, in rounds,", 1, limits.ROUNDS)


def read_span(text: str, round_seconds: int | Fraction) -> int:
    """Read a span as rounds. Unlike `read_rounds`, refuse a time that is not whole rounds."""
    if re.fullmatch(r"[0-9.,/ -]+(?:rounds?)?", plain(text, "time").lower()):
        return read_rounds(re.sub("(?i) ?rounds?", "", text), Fraction(round_seconds), "A span")
    rounds = read_seconds(text, round_seconds) / round_seconds
    if rounds.denominator > 1:
        nearest = filter(None, (math.floor(rounds), math.ceil(rounds)))
        one_round = duration(1, round_seconds, short="clock")
        raise InvalidInputError(
            f"{quote(text)} is not a whole number of rounds of {one_round}.",
            offers=[counted(each, "round").replace(",", "") for each in nearest],
        )
    return whole(int(rounds), "A span, in rounds,", 1, limits.ROUNDS)


def is_long(rounds: float, round_seconds: int | Fraction) -> bool:
    """Whether so many rounds are longer than anyone counts in rounds."""
    return rounds * round_seconds >= _LONGEST_FIGHT_SECONDS


def duration(
    rounds: float,
    round_seconds: int | Fraction,
    *,
    short: ShortTime = "neatest",
    exact: bool = False,
) -> str:
    """Word a length of time. Every time that is shown comes from here, so that they all agree.

    Ten minutes or more is rounded down to two units, as in "25 minutes" or "1 day 9 hours". Ten
    years or more is given in years.

    Args:
        rounds: The length of time.
        round_seconds: The length of a round.
        short: How to word less than ten minutes. "rounds" gives "15 rounds". "clock" gives
            "1.5 minutes" or "46 seconds". "minutes" rounds down to "1 minute". "neatest" gives
            minutes if they are whole, and otherwise rounds. Under a minute, all but "clock" give
            rounds.
        exact: Whether to give a long time in every unit that `read_span` needs to read it back.
    """
    seconds = Fraction(settled(rounds) if isinstance(rounds, float) else rounds) * round_seconds
    if seconds < _LONGEST_FIGHT_SECONDS:
        return _short_time(rounds, seconds, short)
    if seconds >= 10 * _YEAR_SECONDS and not exact:
        return counted(round(seconds / _YEAR_SECONDS), "year")
    parts: list[str] = []
    for size, unit in ((86400, "day"), (3600, "hour"), (60, "minute"), (1, "second")):
        amount, seconds = divmod(seconds, size)
        if (amount or parts) and (exact or size > 1):
            parts.append(counted(amount, unit) if amount else "")
    said = " ".join(filter(None, parts if exact else parts[:2]))
    return said.replace(",", "") if exact else said


def _short_time(rounds: float, seconds: Fraction, style: ShortTime) -> str:
    """Word a time of less than ten minutes, in one of the styles that `duration` describes."""
    minutes, odd_seconds = divmod(seconds, 60)
    if style == "clock":
        if minutes:
            return _in_one_unit(seconds / 60, "minute", tenths_under=10)
        return _in_one_unit(seconds, "second", tenths_under=3)
    if minutes and (style == "minutes" or (style == "neatest" and not odd_seconds)):
        return counted(minutes, "minute")
    return counted(rounds if rounds == int(rounds) else round(settled(rounds), 1), "round")


def _in_one_unit(amount: Fraction, unit: str, *, tenths_under: int) -> str:
    """Word an amount to the nearest whole unit, or to the nearest tenth if it is small."""
    return counted(round(settled(float(amount)), 1 if amount < tenths_under else None), unit)


def round_length(usual_seconds: int, pace: Time | None) -> Fraction:
    """The seconds in a round: the `pace` if one is given, or else the game's usual length."""
    return Fraction(usual_seconds) if pace is None else read_seconds(pace)


def distance(feet: float | Fraction) -> str:
    """A length for display, in inches if it is under a foot."""
    amount, unit = (feet * 12, "in") if 0 < feet < 1 else (feet, "ft")
    return f"{float(amount):,.6g} {unit}"


def written_length(feet: Fraction) -> str:
    """A length as text that `read_feet` reads back exactly, where `distance` might round."""
    shown = distance(feet).replace(",", "")
    if "e" not in shown and read_feet(shown) == feet:
        return shown
    return f"{feet * 12} in"
