"""The odds in a GM's words, for the command line, the page and JSON alike."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from sunderkit.model.acts import Repair
from sunderkit.model.degrees import JAMMED
from sunderkit.model.target import Target
from sunderkit.model.wording import CARRY_OVER
from sunderkit.odds.alternatives import Alternative
from sunderkit.odds.harm import Harm, one_per_attack, why_never
from sunderkit.odds.result import OVER_BUDGET
from sunderkit.odds.tools import why_tough, why_wrong
from sunderkit.odds.tuning import Tuning
from sunderkit.odds.verdict import Odds
from sunderkit.reading.units import clock, duration, span
from sunderkit.text import counted, listing, percent, quote, settled

_WHY_ROLL = {
    "time": "it matters which round it falls in",
    "uncertain": "the outcome is in doubt",
    "consequences": "being slow has a cost",
    "resources": "the effort spends something",
    "plot": "it is a dramatic moment",
}
_TOO_LONG = "This job is too long, or its paces too unlike, to work out in full in good time."
_LUCK = "On average repairs undo all the damage, so only a run of luck gets through."
MAY_STICK = "A critical failure can jam it so that nobody here can force it."
_LONGEST_FIGHT = 600


def _span(rounds: float, seconds: Fraction, by_clock: bool) -> str:
    return duration(rounds, seconds) if by_clock else span(rounds, seconds)


def goes_by_clock(odds: Odds) -> bool:
    """Outside a fight, those who work to paces of their own do not count rounds."""
    rounds = max(odds.p95 or odds.mean or 0, odds.within or 0)
    return odds.time.is_paced and rounds * odds.round_seconds >= _LONGEST_FIGHT


def time_taken(odds: Odds, rounds: float) -> str:
    return _span(rounds, odds.round_seconds, goes_by_clock(odds))


def _briefly(odds: Odds, rounds: float) -> str:
    return time_taken(odds, rounds) if goes_by_clock(odds) else counted(rounds, "round")


def moment(odds: Odds, rounds: int) -> str:
    """A time, or a bare number of rounds."""
    return time_taken(odds, rounds) if goes_by_clock(odds) else f"{rounds:,}"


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
        about = f"about {long if goes_by_clock(odds) else clock(odds.mean * odds.round_seconds)}"
    if odds.reasons == ("wrong-tool",):
        return "It fails: this is the wrong tool."
    if odds.reasons == ("not-in-time",) and odds.within:
        limit = moment(odds, odds.within)
        need = "longer" if time.fastest is None else _briefly(odds, time.fastest)
        return f"It fails: even the best rolls need {need}, and the limit is {limit}."
    if odds.verdict == "narrate":
        return f"Narrate it: with nothing at stake, it gives way after {about}."
    if in_time:
        return f"Roll it: {in_time}."
    return f"Roll it: {listing(_WHY_ROLL[reason] for reason in odds.reasons)}."


def details(odds: Odds) -> list[str]:
    """How long it takes or why it cannot be done, and any advice."""
    target = odds.target
    if not odds.possible:
        lines = [*remedies(odds), *why_wrong(target, odds.time), *_ways_to_try(odds)]
    elif odds.reasons == ("wrong-tool",):
        lines = [*why_wrong(target, odds.time), _if_allowed(odds), *_ways_to_try(odds)]
    elif odds.time.outrun:
        lines = [_LUCK, "Stop the repairs, or bring more to bear on it."]
        if odds.median is not None:
            lines.insert(1, f"Even odds by {time_taken(odds, odds.median)}.")
    else:
        lines = _how_long(odds)
    if odds.time.outrun and odds.within and odds.chance is None:
        lines.append(_TOO_LONG)
    if odds.possible and odds.reasons != ("wrong-tool",):
        harming = dict.fromkeys(harm.attack for harm in odds.time.harms if harm.counts)
        lines += dict.fromkeys(line.sentence for each in harming for line in target.advice(each))
    return [*lines, *odds.left_out]


def _if_allowed(odds: Odds) -> str:
    lines = _how_long(odds)
    if odds.within and odds.chance is not None:
        lines.insert(0, f"{percent(odds.chance)} within {time_taken(odds, odds.within)}.")
    said = " ".join(lines)
    return f"If you allow it: {said[0].lower()}{said[1:]}"


def _ways_to_try(odds: Odds) -> list[str]:
    ways = () if odds.alternatives or odds.time.ways else odds.target.other_ways
    return [f"Other ways in to try: {listing(map(quote, ways), 'or')}."] if ways else []


def remedies(odds: Odds) -> list[str]:
    """If it can never break: why each attack fails, and what would work."""
    return [] if odds.possible else odds.time.obstacles(odds.target)


def left_out_of_catalogue(routes: Sequence[Odds], rows: int) -> list[str]:
    lines = []
    if partly := sum(bool(odds.left_out) for odds in routes):
        lines.append(f"On {partly} of these, a way in cannot be tried, and is not counted.")
    if unlisted := rows - len(routes):
        lines.append(
            f"Not listed: {counted(unlisted, 'object')} that none of this can be tried on."
        )
    return lines


def verdict_word(odds: Odds) -> str:
    return odds.reasons[0].replace("-", " ") if odds.verdict == "fails" else odds.verdict


def _how_long(odds: Odds) -> list[str]:
    mean = odds.mean
    lines = []
    if odds.verdict == "roll" and odds.within and odds.chance is not None and odds.reasons[1:]:
        lines.append(f"Also, {listing(_WHY_ROLL[reason] for reason in odds.reasons[1:])}.")
    if odds.time.may_stick:
        lines.append(MAY_STICK)
        if odds.median is not None:
            lines.append(f"Even odds by {time_taken(odds, odds.median)}.")
    elif mean is None:
        lines.append(why_left_out(odds))
    elif odds.median is None or odds.p95 is None:
        lines += [f"It takes {time_taken(odds, mean)} on average.", why_left_out(odds)]
    elif odds.time.fastest == odds.time.slowest:
        lines.append(f"It takes exactly {time_taken(odds, odds.median)}.")
    else:
        lines.append(
            f"Even odds by {time_taken(odds, odds.median)}; 95% by {time_taken(odds, odds.p95)}; "
            f"{_briefly(odds, mean)} on average."
        )
    if odds.time.repairs_keep_up and odds.time.slowest is None:
        lines.append(_LUCK)
    if odds.reasons == ("uncertain",):
        lines += filter(None, [why_tough(odds.target, odds.time)])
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
            mean = format(settled(points.mean), ",.1f" if points.mean >= 10 else ".2g")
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
        _, twice, jams = check.chances
        lines.append(f"{_times(alike)}{check.reading}: {tries}{_degrees(twice, jams)}")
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


def _degrees(twice: float, jams: float) -> str:
    if twice:
        return f" ({percent(twice)} to count as two)"
    return f" ({percent(jams)} to jam it, for {JAMMED} from then on)" if jams else ""


def rulings(odds: Odds) -> list[str]:
    """Those that changed this answer."""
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


def other_way(odds: Odds, way: Alternative) -> str:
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
    by_clock = tuning.is_paced and tuning.within * tuning.round_seconds >= _LONGEST_FIGHT
    limit = _span(tuning.within, tuning.round_seconds, by_clock)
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
