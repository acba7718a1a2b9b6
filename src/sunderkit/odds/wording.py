"""The odds in a GM's words, for the command line, the page and JSON alike."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from sunderkit.model.acts import RepairWork
from sunderkit.model.degrees import JAMMED
from sunderkit.model.report import ReportLine, abridged, as_details, indented, texts_shown
from sunderkit.model.target import Target
from sunderkit.model.wording import CARRY_OVER
from sunderkit.odds.alternatives import Alternative
from sunderkit.odds.figures import OddsFigures, TuningFigures
from sunderkit.odds.harm import Harm, one_per_attack, why_never
from sunderkit.odds.result import OVER_BUDGET, TOO_LONG, Bounds
from sunderkit.odds.tools import why_tough, why_wrong
from sunderkit.text import counted, listing, percent, quote, settled
from sunderkit.vocabulary.units import duration, is_long

_WHY_ROLL = {
    "time": "it matters which round it falls in",
    "uncertain": "the outcome is in doubt",
    "consequences": "being slow has a cost",
    "resources": "the effort spends something",
    "plot": "it is a dramatic moment",
}
_LUCK = "On average repairs undo all the damage, so only a run of luck gets through."
_KEEP_UP = "On average repairs undo all the damage, so the time that it takes varies widely."
_UNSETTLED = (
    "The odds could not be worked out far enough to say whether the repairs put it out of reach."
)
_LUCKY = 0.1  # A chance under this takes a run of luck.
MAY_STICK = "A critical failure can jam it so that nobody here can force it."


def _rounds_and_time(rounds: float, seconds: Fraction, by_clock: bool) -> str:
    """Word some rounds as "10 rounds (1 minute)", or with `by_clock` as the time alone."""
    if by_clock:
        return duration(rounds, seconds)
    return f"{counted(rounds, 'round')} ({duration(rounds, seconds, short='clock')})"


def clock_time(odds: OddsFigures, rounds: float) -> str:
    """Word some rounds by the clock, even if they are few, as in "46 seconds"."""
    return duration(rounds, odds.round_seconds, short="clock")


def goes_by_clock(odds: OddsFigures) -> bool:
    """Whether to give times by the clock alone, as for a long job in which acts have paces."""
    rounds = max(odds.p95 or odds.mean or 0, odds.within or 0)
    return odds.time.is_paced and is_long(rounds, odds.round_seconds)


def time_taken(odds: OddsFigures, rounds: float) -> str:
    """Word some rounds, as "3 rounds (30 seconds)" or by the clock alone."""
    return _rounds_and_time(rounds, odds.round_seconds, goes_by_clock(odds))


def _briefly(odds: OddsFigures, rounds: float) -> str:
    """Word some rounds in one unit only: rounds, or else the clock."""
    return time_taken(odds, rounds) if goes_by_clock(odds) else counted(rounds, "round")


def moment(odds: OddsFigures, rounds: int) -> str:
    """Word some rounds for a table: as a bare number, or else by the clock."""
    return time_taken(odds, rounds) if goes_by_clock(odds) else f"{rounds:,}"


def known_chance(bounds: Bounds | None) -> str:
    """Word a chance, or its bounds rounded outwards. Return "" if they say nothing."""
    if bounds is None:
        return ""
    if bounds.least == bounds.most or bounds.most < 0.001 or bounds.least > 0.999:
        return percent(bounds.most if bounds.most < 0.001 else bounds.least)
    steps = 100 if 0.1 <= bounds.least < 0.99 else 1000
    least = math.floor(bounds.least * steps) / steps
    most = math.ceil(bounds.most * 100) / 100
    if least:
        return f"at least {percent(least)}"
    return f"at most {percent(most)}" if most < 1 else ""


def takes_luck(in_time: Bounds | None, median: int | None) -> bool:
    """Whether the figures justify saying that "only a run of luck" beats the repairs."""
    return median is None and (in_time is None or in_time.most < _LUCKY)


def why_left_out(odds: OddsFigures) -> str:
    """Why figures are missing, if the work ran out."""
    time = odds.time
    return TOO_LONG if time.is_paced or time.ways or time.repairs else OVER_BUDGET


def headline(odds: OddsFigures) -> str:
    """The verdict in one plain sentence."""
    in_time = _in_time(odds)
    if odds.verdict == "fails":
        return f"It fails: {_why_it_fails(odds)}."
    if odds.verdict == "narrate":
        return f"Narrate it: with nothing at stake, it gives way {_when(odds)}."
    if not odds.is_settled:
        return f"Roll it, for want of a sure answer{f': {in_time}' if in_time else ''}."
    if odds.time.outrun:
        return f"Roll it: {_outrun(odds)}."
    return f"Roll it: {in_time or listing(_WHY_ROLL[reason] for reason in odds.reasons)}."


def _in_time(odds: OddsFigures) -> str:
    """Word the chance within the time limit, as far as it is known."""
    if not odds.within or not (chance := known_chance(odds.bounds)):
        return ""
    goal = "get through" if odds.time.ways else "break it"
    return f"{chance} to {goal} within {time_taken(odds, odds.within)}"


def _outrun(odds: OddsFigures) -> str:
    """Word the clause of the headline that says that repairs outrun the damage."""
    when = "" if takes_luck(odds.bounds, odds.median) else " in the long run"
    in_time = _in_time(odds)
    return f"repairs outrun the damage{when}{f', with {in_time}' if in_time else ''}"


def _why_it_fails(odds: OddsFigures) -> str:
    time = odds.time
    if odds.reasons == ("outrun",):
        return _outrun(odds)
    if odds.reasons == ("wrong-tool",):
        return "this is the wrong tool"
    if odds.reasons == ("not-in-time",) and odds.within:
        need = "longer" if time.fastest is None else _briefly(odds, time.fastest)
        return f"even the best rolls need {need}, and the limit is {moment(odds, odds.within)}"
    if time.outrun:
        return "repairs outrun the damage, and it can never fall"
    if time.ways:
        return "none of this can ever get through"
    return f"{'these attacks' if time.harms else 'repairs alone'} can never break it"


def _when(odds: OddsFigures) -> str:
    """Word when the object gives way, for a verdict of "narrate"."""
    if odds.mean is None:
        return "in the end"
    if goes_by_clock(odds):
        return f"after about {time_taken(odds, odds.mean)}"
    return f"after about {clock_time(odds, odds.mean)}"


def details(odds: OddsFigures) -> list[str]:
    """How long it takes or why it cannot be done, and any advice, in full."""
    return [*map(str, texts_shown(detail_lines(odds), explain=True))]


def detail_lines(odds: OddsFigures) -> list[ReportLine]:
    """Return the lines under the headline, which `details` gives as text."""
    target = odds.target
    lines = indented([] if odds.is_settled else [_UNSETTLED])
    if not odds.possible:
        lines += indented([*remedies(odds), *why_wrong(target, odds.time), *_ways_to_try(odds)])
    elif odds.reasons == ("wrong-tool",):
        lines += indented(why_wrong(target, odds.time))
        lines += abridged(
            indented([_if_allowed(odds, explain=True)]),
            indented([_if_allowed(odds, explain=False)]),
        )
        lines += indented(_ways_to_try(odds))
    elif odds.time.outrun:
        lines += indented(
            [*_against_repairs(odds), "Stop the repairs, or bring more to bear on it."]
        )
    else:
        lines += _how_long(odds)
    if odds.possible and odds.reasons != ("wrong-tool",):
        harming = dict.fromkeys(harm.attack for harm in odds.time.harms if harm.counts)
        advice = (line.sentence for each in harming for line in target.advice(each))
        lines += indented(dict.fromkeys(advice))
    return lines + indented(odds.left_out)


def _against_repairs(odds: OddsFigures) -> list[str]:
    """Say how long it takes, where repairs outrun the damage."""
    lines = [_LUCK if takes_luck(odds.bounds, odds.median) else _KEEP_UP]
    if odds.median is not None:
        lines.append(f"Even odds by {time_taken(odds, odds.median)}.")
    if odds.within and odds.chance is None:
        lines.append(TOO_LONG)
    return lines


def _if_allowed(odds: OddsFigures, *, explain: bool) -> str:
    """Say how long it would take if the GM allowed the wrong tool."""
    if odds.time.outrun:
        lines = _against_repairs(odds)
    else:
        lines = [*map(str, texts_shown(_how_long(odds), explain=explain))]
    if odds.within and (chance := known_chance(odds.bounds)):
        lines.insert(0, f"{chance} within {time_taken(odds, odds.within)}.")
    said = " ".join(lines)
    return f"If you allow it: {said[0].lower()}{said[1:]}"


def _ways_to_try(odds: OddsFigures) -> list[str]:
    """Suggest ways in that suit the object, unless some have been given."""
    ways = () if odds.alternatives or odds.time.ways else odds.target.other_ways
    said = [_way_to_try(each, odds.target) for each in ways]
    return [f"Other ways in to try: {listing(said, 'or')}."] if ways else []


def _way_to_try(example: str, target: Target) -> str:
    """Quote an example way. A DC that the object can hold is offered as its clause."""
    way, has_dc, _ = example.partition(", dc ")
    clause = target.dc_clause(way.split()[0].removeprefix("lock")) if has_dc else ""
    return f"{quote(way)} (add {quote(clause)} to the object)" if clause else quote(example)


def remedies(odds: OddsFigures) -> list[str]:
    """If it can never break: why each attack fails, and what would work."""
    return [] if odds.possible else odds.time.obstacles(odds.target)


def left_out_of_catalogue(routes: Sequence[OddsFigures], rows: int) -> list[str]:
    """Say what a comparison of a catalogue with `rows` objects had to leave out."""
    lines = []
    if partly := sum(bool(odds.left_out) for odds in routes):
        lines.append(f"On {partly} of these, a way in cannot be tried, and is not counted.")
    if estimated := sum(bool(estimated_dcs(odds)) for odds in routes):
        lines.append(f'On {estimated} of these, a DC is an estimate: add "dc N" for another.')
    if unlisted := rows - len(routes):
        lines.append(
            f"Not listed: {counted(unlisted, 'object')} that none of this can be tried on."
        )
    return lines


def estimated_dcs(odds: OddsFigures) -> list[str]:
    """Name each DC that is an estimate, for a comparison, which does not give the working."""
    checks = (check for _, check in odds.time.ways if check.is_estimate)
    said = (f'DC {c.mark} for {c.label} is an estimate: add "dc N" for another.' for c in checks)
    return [*dict.fromkeys(said)]


def quickest(routes: Sequence[OddsFigures], best: OddsFigures) -> str:
    """The headline of a comparison. `best` is its first route that is not for the wrong tool."""
    if best.reasons != ("wrong-tool",) and best.lacks_mean:
        return "Which is quickest could not be worked out in good time."
    if routes[0].reasons == ("wrong-tool",) and (best is routes[0] or best.mean is None):
        return "These are the wrong tools for any that they could break."
    if best.time.may_stick:
        return "None of them is sure to open, however long it is tried."
    if not best.possible:
        return "None of them can be broken with these attacks."
    if best.mean is None and any(odds.verdict == "roll" for odds in routes):
        return "None of them is sure to fall in any time worth counting."
    if best.mean is None:
        return "None of them is likely to fall in any time worth counting."
    among = " of those worked out" if any(odds.lacks_mean for odds in routes) else ""
    return f"Quickest{among}: {best.target.title}, in {time_taken(best, best.mean)} on average."


def verdict_word(odds: OddsFigures) -> str:
    """Word the verdict for a cell of a table, with the cause in place of "fails"."""
    if not odds.is_settled:
        return "roll (unsure)"
    return odds.reasons[0].replace("-", " ") if odds.verdict == "fails" else odds.verdict


def _how_long(odds: OddsFigures) -> list[ReportLine]:
    """Say how long it takes, for a job that can be done."""
    before, after = [], []
    if odds.verdict == "roll" and known_chance(odds.bounds) and odds.reasons[1:]:
        before.append(f"Also, {listing(_WHY_ROLL[reason] for reason in odds.reasons[1:])}.")
    if odds.time.repairs_keep_up and odds.time.slowest is None:
        after.append(_KEEP_UP)
    if odds.reasons == ("uncertain",):
        after += filter(None, [why_tough(odds.target, odds.time)])
    if odds.is_grind and odds.verdict == "roll":
        after.append("With these tools it is a grind: roll it in bulk, as a scene's work.")
    return [*indented(before), *_time_lines(odds), *indented(after)]


def _time_lines(odds: OddsFigures) -> list[ReportLine]:
    """Give the median, the 95% mark and the mean, or say why one of them is missing.

    The short answer gives each in one unit. It leaves out the mean where the headline has it, as
    that of "narrate" does.
    """
    mean, median, p95 = odds.mean, odds.median, odds.p95
    even = [] if median is None else [f"Even odds by {time_taken(odds, median)}."]
    if odds.time.may_stick:
        return indented([MAY_STICK, *even])
    if mean is None:
        return indented([*even, why_left_out(odds)])
    if median is None or p95 is None:
        full, missing = f"It takes {time_taken(odds, mean)} on average.", [why_left_out(odds)]
    elif odds.time.fastest == odds.time.slowest:
        full, missing = f"It takes exactly {time_taken(odds, median)}.", []
    else:
        average = f"; {_briefly(odds, mean)} on average"
        full = f"Even odds by {time_taken(odds, median)}; 95% by {time_taken(odds, p95)}{average}."
        spread = f"Even odds by {_briefly(odds, median)}; 95% by {_briefly(odds, p95)}"
        brief = f"{spread}{'' if odds.verdict == 'narrate' else average}."
        return abridged(indented([full]), indented([brief]))
    lines = indented([full])
    return [*(as_details(lines) if odds.verdict == "narrate" else lines), *indented(missing)]


def working(target: Target, harms: Sequence[Harm]) -> list[str]:
    """How each attack was read, and what a swing of it does."""
    swings = Counter((harm.attack, harm.attack.label) for harm in harms)
    lines = []
    for harm in one_per_attack(harms):
        name = f"{_count_prefix(swings[harm.attack, harm.attack.label])}{harm.attack}"
        points = harm.points
        if points.least == points.most:
            lines.append(f"{name}: {points.most:,} {target.points_name} a swing")
        else:
            mean = format(settled(points.mean), ",.1f" if points.mean >= 10 else ".2g")
            lines.append(
                f"{name}: harms {percent(harm.chance)} of the time, "
                f"{mean} {target.points_name} a swing on average"
            )
    return lines + list(dict.fromkeys(note for harm in harms if harm.counts for note in harm.notes))


def party_working(odds: OddsFigures) -> list[str]:
    """Say how each attack, way and repair was read, and what it does."""
    time = odds.time
    lines = working(odds.target, time.harms)
    for (way, check), alike in Counter(time.ways).items():
        tries = _tries(check.chance, way.span, odds.round_seconds)
        _, twice, jams = check.chances
        lines.append(f"{_count_prefix(alike)}{check.reading}: {tries}{_degrees(twice, jams)}")
    return lines + _repairs(time.repairs)


def _repairs(repairs: Sequence[RepairWork]) -> list[str]:
    return [
        f"{_count_prefix(alike)}{reading}: to the layer that stands, up to its full figure"
        for reading, alike in Counter(repair.reading for repair in repairs).items()
    ]


def _count_prefix(alike: int) -> str:
    return f"{alike}x " if alike > 1 else ""


def _tries(per_try: float, rounds: int, seconds: Fraction) -> str:
    each = f" of {duration(rounds, seconds)}" if rounds > 1 else ""
    return f"{percent(per_try)} a try{each}"


def _degrees(twice: float, jams: float) -> str:
    """Word a try's chance to count as two successes or to jam the object, if it has one."""
    if twice:
        return f" ({percent(twice)} to count as two)"
    return f" ({percent(jams)} to jam it, for {JAMMED} from then on)" if jams else ""


def rulings(odds: OddsFigures) -> list[str]:
    """List the rulings that this answer followed."""
    target, harms = odds.target, [harm for harm in odds.time.harms if harm.counts]
    found = [*target.rulings, *(ruling for harm in harms for ruling in harm.rulings)]
    if odds.reasons == ("wrong-tool",) and target.wrong_tool_ruling:
        found.insert(0, target.wrong_tool_ruling.said())
    if target.layers[1:] and any(harm.points.most > 1 for harm in harms):
        found.append(CARRY_OVER.said(target.switches, layer=target.layer_name))
    return list(dict.fromkeys(found))


def set_aside(harms: Sequence[Harm]) -> list[str]:
    """The pieces of pasted attacks that changed nothing."""
    return list(dict.fromkeys(piece for harm in harms for piece in harm.attack.set_aside))


def other_way(odds: OddsFigures, way: Alternative) -> str:
    """Word the odds of another way in, on its own."""
    if not way.per_try:
        return f"{way.way}: it cannot succeed."
    seconds = odds.round_seconds
    said = f"{way.way}: {_tries(way.per_try, way.span, seconds)}{_degrees(way.twice, way.jams)}"
    if way.mean is None:
        said += ", and no chance once it is jammed"
    else:
        mean = duration(way.mean, seconds) if way.span > 1 else counted(way.mean, "round")
        said += f", {mean} on average"
    return f"{said}." if way.chance is None else f"{said}, {percent(way.chance)} in time."


def tuning_details(tuning: TuningFigures) -> list[str]:
    """Return the lines under the headline of `tune`: the working, and what to type."""
    lines = working(tuning.target, tuning.harms) + _repairs(tuning.repairs)
    if not any(harm.counts for harm in tuning.harms):
        lines = why_never(tuning.target, tuning.harms)
    if tuning.phrase:
        lines.append(f'To use it, type "{tuning.phrase}".')
    if tuning.wanted < 0.01:
        lines.append(f"The chance is in percent, so you asked for {tuning.wanted * 100:g}%.")
    return lines


def tuned(tuning: TuningFigures) -> str:
    """The answer to `tune` in one sentence."""
    target = tuning.target
    by_clock = tuning.is_paced and is_long(tuning.within, tuning.round_seconds)
    limit = _rounds_and_time(tuning.within, tuning.round_seconds, by_clock)
    each = f" in each {target.layer_name}" if len(target.layers) > 1 else ""
    if target.last_share != (1, 1):
        each = " (before its thickness counts)"
    if tuning.points is None or tuning.chance is None:
        return (
            f"No {target.points_name} will do: even {tuning.least:,}{each} falls within {limit} "
            f"less than {tuning.wanted * 100:g}% of the time."
        )
    most = f"{tuning.points:,}{' (the limit)' if tuning.is_at_limit else ''}"
    return (
        f"Give it {target.points_name} {most}{each} at most: "
        f"{percent(tuning.chance)} to break it within {limit}."
    )
