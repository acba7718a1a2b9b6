"""The odds in a GM's words, for the command line, the page and JSON alike."""

from collections import Counter
from collections.abc import Sequence

from sunderkit.model.target import Target
from sunderkit.odds.harm import Harm, one_per_attack, why_never
from sunderkit.odds.timing import OVER_BUDGET
from sunderkit.odds.tuning import Tuning
from sunderkit.odds.verdict import Alternative, Odds
from sunderkit.reading.units import clock, span
from sunderkit.text import counted, listing, percent, quote

_WHY_ROLL = {
    "time": "it matters which round it falls in",
    "uncertain": "the outcome is in doubt",
    "consequences": "being slow has a cost",
    "resources": "the effort spends something",
    "plot": "it is a dramatic moment",
}


def headline(odds: Odds) -> str:
    """The verdict in one plain sentence."""
    if odds.mean is None or odds.time.fastest is None:
        return "It fails: these attacks can never break it."
    about = f"about {clock(odds.mean * odds.round_seconds)}"
    if odds.reasons == ("wrong-tool",):
        return f"It fails: this is the wrong tool, and would take {about}."
    if odds.reasons == ("not-in-time",):
        fastest = counted(odds.time.fastest, "round")
        return f"It fails: even the best rolls need {fastest}, and the limit is {odds.within:,}."
    if odds.verdict == "narrate":
        return f"Narrate it: with nothing at stake, it gives way after {about}."
    if odds.within and odds.chance is not None:
        limit = span(odds.within, odds.round_seconds)
        return f"Roll it: {percent(odds.chance)} to break it within {limit}."
    return f"Roll it: {listing(_WHY_ROLL[reason] for reason in odds.reasons)}."


def details(odds: Odds) -> list[str]:
    """How long it takes or why it cannot be done, and any advice."""
    target = odds.target
    attacks = dict.fromkeys(harm.attack for harm in odds.time.harms)
    if odds.mean is None:
        lines = remedies(odds)
        if not odds.alternatives:
            lines.append(f"Other ways in to try: {listing(map(quote, target.other_ways), 'or')}.")
    else:
        lines = _how_long(odds, odds.mean)
    advice = (line.sentence for each in attacks for line in each.advice(target))
    return lines + list(dict.fromkeys(advice))


def remedies(odds: Odds) -> list[str]:
    """If it can never break: why each attack fails, and what would work."""
    return [] if odds.possible else why_never(odds.target, odds.time.harms)


def verdict_word(odds: Odds) -> str:
    return odds.reasons[0].replace("-", " ") if odds.verdict == "fails" else odds.verdict


def _how_long(odds: Odds, mean: float) -> list[str]:
    seconds = odds.round_seconds
    lines = []
    if odds.verdict == "roll" and odds.within and odds.chance is not None and odds.reasons[1:]:
        lines.append(f"Also, {listing(_WHY_ROLL[reason] for reason in odds.reasons[1:])}.")
    if odds.reasons == ("wrong-tool",) and odds.within and odds.chance is not None:
        lines.append(f"If allowed: {percent(odds.chance)} within {span(odds.within, seconds)}.")
    if odds.median is None or odds.p95 is None:
        lines += [f"It takes {span(mean, seconds)} on average.", OVER_BUDGET]
    elif odds.time.fastest == odds.time.slowest:
        lines.append(f"It takes exactly {span(odds.median, seconds)}.")
    else:
        lines.append(
            f"Even odds by {span(odds.median, seconds)}; 95% by {span(odds.p95, seconds)}; "
            f"{counted(mean, 'round')} on average."
        )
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


def rulings(odds: Odds) -> list[str]:
    wrong_tool = [odds.target.wrong_tool_ruling or ""] if odds.reasons == ("wrong-tool",) else []
    swings = (ruling for harm in odds.time.harms for ruling in harm.rulings)
    return list(dict.fromkeys([*wrong_tool, *odds.target.rulings, *swings]))


def other_way(odds: Odds, way: Alternative) -> str:
    if way.mean is None:
        return f"{way.way}: it cannot succeed."
    said = f"{way.way}: {percent(way.per_try)} a try, {counted(way.mean, 'round')} on average"
    return f"{said}." if way.chance is None else f"{said}, {percent(way.chance)} in time."


def curve(odds: Odds, most: int) -> list[tuple[int, float]]:
    """The chance by round, at up to about so many evenly spaced rounds and the time limit."""
    if odds.p95 is None:
        return []
    last = odds.p95 if not odds.within or odds.within > 2 * odds.p95 else max(odds.p95, odds.within)
    # A long job's early rounds are all zero, unless another way in shares the chart.
    first = 1 if last <= most or odds.alternatives else odds.time.percentile(1) or 1
    step = _round_step(-(-(last - first + 1) // most))
    rounds = {*range(max(step, first - first % step), last + step, step)}
    rounds |= {odds.within} if odds.within and odds.within <= 2 * odds.p95 else set()
    return [(each, odds.time.chance_by(each) or 0.0) for each in sorted(rounds)]


def _round_step(least: int) -> int:
    unit: int = 10 ** (len(str(least)) - 1)
    return next(unit * factor for factor in (1, 2, 3, 5, 10) if unit * factor >= least)


def tuning_details(tuning: Tuning) -> list[str]:
    lines = working(tuning.target, tuning.harms)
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
    limit = span(tuning.within, tuning.round_seconds)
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
