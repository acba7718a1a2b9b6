"""The odds in a GM's words, for the command line, the page and JSON alike."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from sunderkit.model.acts import Repair
from sunderkit.model.target import Target
from sunderkit.odds.alternatives import Alternative
from sunderkit.odds.harm import Harm, one_per_attack, why_never
from sunderkit.odds.result import OVER_BUDGET
from sunderkit.odds.tuning import Tuning
from sunderkit.odds.verdict import Odds
from sunderkit.reading.units import clock, duration, span
from sunderkit.text import counted, listing, percent, quote

_WHY_ROLL = {
    "time": "it matters which round it falls in",
    "uncertain": "the outcome is in doubt",
    "consequences": "being slow has a cost",
    "resources": "the effort spends something",
    "plot": "it is a dramatic moment",
}
_TOO_LONG = "This job is too long, or its paces too unlike, to work out in full in good time."
_LUCK = "On average repairs undo all the damage, so only a run of luck gets through."
# Steps of the clock that a chart may take, in seconds.
_CLOCK_STEPS = [60 * minutes for minutes in (1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720)]
_DAY = 86_400


def _span(rounds: float, seconds: Fraction, is_paced: bool) -> str:
    """Those who work to a pace of their own count the clock, not the rounds."""
    return duration(rounds, seconds) if is_paced else span(rounds, seconds)


def time_taken(odds: Odds, rounds: float) -> str:
    return _span(rounds, odds.round_seconds, odds.time.is_paced)


def moment(odds: Odds, rounds: int) -> str:
    """A point on the chart, without the word "round"."""
    return time_taken(odds, rounds) if odds.time.is_paced else f"{rounds:,}"


def why_left_out(odds: Odds) -> str:
    """Why figures are missing, if the work ran out."""
    time = odds.time
    return _TOO_LONG if time.is_paced or time.ways or time.repairs else OVER_BUDGET


def headline(odds: Odds) -> str:
    """The verdict in one plain sentence."""
    time = odds.time
    goal = "get through" if time.ways else "break it"
    in_time = ""
    if odds.within and odds.chance is not None:
        in_time = f"{percent(odds.chance)} to {goal} within {time_taken(odds, odds.within)}"
    if time.outrun:
        lead = "It fails" if odds.verdict == "fails" else "Roll it"
        if not odds.possible:
            return f"{lead}: repairs outrun the damage, and it can never fall."
        return f"{lead}: repairs outrun the damage{f', with {in_time}' if in_time else ''}."
    if not odds.possible:
        if time.ways:
            return "It fails: none of this can ever get through."
        return f"It fails: {'these attacks' if time.harms else 'repairs alone'} can never break it."
    about = "a very long time"
    if odds.mean is not None:
        long = time_taken(odds, odds.mean)
        about = f"about {long if time.is_paced else clock(odds.mean * odds.round_seconds)}"
    if odds.reasons == ("wrong-tool",):
        return f"It fails: this is the wrong tool, and would take {about}."
    if odds.reasons == ("not-in-time",) and odds.within:
        limit = moment(odds, odds.within)
        need = f"more than {limit}"
        if time.fastest is not None:
            need = moment(odds, time.fastest) if time.is_paced else counted(time.fastest, "round")
        return f"It fails: even the best rolls need {need}, and the limit is {limit}."
    if odds.verdict == "narrate":
        return f"Narrate it: with nothing at stake, it gives way after {about}."
    if in_time:
        return f"Roll it: {in_time}."
    return f"Roll it: {listing(_WHY_ROLL[reason] for reason in odds.reasons)}."


def details(odds: Odds) -> list[str]:
    """How long it takes or why it cannot be done, and any advice."""
    target = odds.target
    attacks = dict.fromkeys(harm.attack for harm in odds.time.harms)
    if not odds.possible:
        lines = remedies(odds)
        if not odds.alternatives and not odds.time.ways:
            lines.append(f"Other ways in to try: {listing(map(quote, target.other_ways), 'or')}.")
    elif odds.time.outrun:
        lines = [_LUCK, "Stop the repairs, or bring more to bear on it."]
        if odds.median is not None:
            lines.insert(1, f"Even odds by {time_taken(odds, odds.median)}.")
    else:
        lines = _how_long(odds)
    if odds.time.outrun and odds.within and odds.chance is None:
        lines.append(_TOO_LONG)
    advice = (line.sentence for each in attacks for line in each.advice(target))
    return lines + list(dict.fromkeys(advice))


def remedies(odds: Odds) -> list[str]:
    """If it can never break: why each attack fails, and what would work."""
    return [] if odds.possible else odds.time.obstacles(odds.target)


def verdict_word(odds: Odds) -> str:
    return odds.reasons[0].replace("-", " ") if odds.verdict == "fails" else odds.verdict


def _how_long(odds: Odds) -> list[str]:
    mean = odds.mean
    lines = []
    if odds.verdict == "roll" and odds.within and odds.chance is not None and odds.reasons[1:]:
        lines.append(f"Also, {listing(_WHY_ROLL[reason] for reason in odds.reasons[1:])}.")
    if odds.reasons == ("wrong-tool",) and odds.within and odds.chance is not None:
        lines.append(f"If allowed: {percent(odds.chance)} within {time_taken(odds, odds.within)}.")
    if mean is None:
        lines.append(why_left_out(odds))
    elif odds.median is None or odds.p95 is None:
        lines += [f"It takes {time_taken(odds, mean)} on average.", why_left_out(odds)]
    elif odds.time.fastest == odds.time.slowest:
        lines.append(f"It takes exactly {time_taken(odds, odds.median)}.")
    else:
        average = time_taken(odds, mean) if odds.time.is_paced else counted(mean, "round")
        lines.append(
            f"Even odds by {time_taken(odds, odds.median)}; 95% by {time_taken(odds, odds.p95)}; "
            f"{average} on average."
        )
    if odds.time.repairs_keep_up and odds.time.slowest is None:
        lines.append(_LUCK)
    if odds.is_grind and odds.verdict == "roll":
        lines.append("With these tools it is a grind: roll it in bulk, as a scene's work.")
    return lines


def working(target: Target, harms: Sequence[Harm]) -> list[str]:
    """How each attack was read, and what a swing of it does."""
    swings = Counter(harm.attack for harm in harms)
    lines = []
    for harm in one_per_attack(harms):
        name = f"{swings[harm.attack]}x {harm.attack}" if swings[harm.attack] > 1 else harm.attack
        points = harm.points
        if points.least == points.most:
            lines.append(f"{name}: {points.most:,} {target.points_name} a swing")
        else:
            mean = f"{points.mean:,.1f}" if points.mean >= 10 else f"{points.mean:.2g}"
            lines.append(
                f"{name}: harms {percent(harm.chance)} of the time, "
                f"{mean} {target.points_name} a swing on average"
            )
    return lines + list(dict.fromkeys(note for harm in harms if harm.counts for note in harm.notes))


def party_working(odds: Odds) -> list[str]:
    """As `working`, with the ways and repairs."""
    time = odds.time
    lines = working(odds.target, time.harms)
    for (way, check), alike in Counter(time.ways).items():
        tries = _tries(check.chance, way.span, odds.round_seconds)
        lines.append(f"{_times(alike)}{check.reading}: {tries}")
    return lines + _repairs(time.repairs)


def _repairs(repairs: Sequence[Repair]) -> list[str]:
    return [
        f"{_times(alike)}{repair.reading}: to the layer that stands, up to its full figure"
        for repair, alike in Counter(repairs).items()
    ]


def _times(alike: int) -> str:
    return f"{alike}x " if alike > 1 else ""


def _tries(per_try: float, rounds: int, seconds: Fraction) -> str:
    each = f" of {duration(rounds, seconds)}" if rounds > 1 else ""
    return f"{percent(per_try)} a try{each}"


def rulings(odds: Odds) -> list[str]:
    wrong_tool = [odds.target.wrong_tool_ruling or ""] if odds.reasons == ("wrong-tool",) else []
    swings = (ruling for harm in odds.time.harms for ruling in harm.rulings)
    return list(dict.fromkeys([*wrong_tool, *odds.target.rulings, *swings]))


def other_way(odds: Odds, way: Alternative) -> str:
    if way.mean is None:
        return f"{way.way}: it cannot succeed."
    seconds = odds.round_seconds
    mean = duration(way.mean, seconds) if way.span > 1 else counted(way.mean, "round")
    said = f"{way.way}: {_tries(way.per_try, way.span, seconds)}, {mean} on average"
    return f"{said}." if way.chance is None else f"{said}, {percent(way.chance)} in time."


def curve(odds: Odds, most: int) -> list[tuple[int, float]]:
    """The chance by round, at up to about so many evenly spaced rounds and the time limit."""
    if odds.p95 is None:
        return []
    last = odds.p95 if not odds.within or odds.within > 2 * odds.p95 else max(odds.p95, odds.within)
    # A long job's early rounds are all zero, unless another way in shares the chart.
    first = 1 if last <= most or odds.alternatives else odds.time.percentile(1) or 1
    least = -(-(last - first + 1) // most)
    step = _clock_step(least, odds.round_seconds) if odds.time.is_paced else _round_step(least)
    rounds = {*range(max(step, first - first % step), last + step, step)}
    rounds |= {odds.within} if odds.within and odds.within <= 2 * odds.p95 else set()
    chances = ((each, odds.time.chance_by(each)) for each in sorted(rounds))
    return [(each, chance) for each, chance in chances if chance is not None]


def _round_step(least: int) -> int:
    unit: int = 10 ** (len(str(least)) - 1)
    return next(unit * factor for factor in (1, 2, 3, 5, 10) if unit * factor >= least)


def _clock_step(least: int, round_seconds: Fraction) -> int:
    seconds = least * round_seconds
    if seconds < _CLOCK_STEPS[0] / 2:
        return _round_step(least)
    days = _round_step(-(-seconds // _DAY))
    step = next((step for step in _CLOCK_STEPS if step >= seconds), days * _DAY)
    return -(-step // round_seconds)


def tuning_details(tuning: Tuning) -> list[str]:
    lines = working(tuning.target, tuning.harms) + _repairs(tuning.repairs)
    if not any(harm.counts for harm in tuning.harms):
        lines = why_never(tuning.target, tuning.harms)
    if tuning.phrase:
        lines.append(f'To use it, type "{tuning.phrase}".')
    if tuning.wanted < 0.01:
        lines.append(f"The chance is in percent, so you asked for {tuning.wanted * 100:g}%.")
    return lines


def tuned(tuning: Tuning) -> str:
    """The answer to `tune` in one sentence."""
    target = tuning.target
    limit = _span(tuning.within, tuning.round_seconds, tuning.is_paced)
    each = f" in each {target.layer_name}" if len(target.layers) > 1 else ""
    if target.last_share != (1, 1):
        each = " (before its thickness counts)"
    if tuning.points is None or tuning.chance is None:
        return (
            f"No {target.points_name} will do: even 1{each} falls within {limit} "
            f"less than {tuning.wanted * 100:g}% of the time."
        )
    most = f"{tuning.points:,}{' (the limit)' if tuning.is_at_limit else ''}"
    return (
        f"Give it {target.points_name} {most}{each} at most: "
        f"{percent(tuning.chance)} to break it within {limit}."
    )
