"""Whether the party's tools suit the job."""

from collections.abc import Iterable

from sunderkit.model.acts import Act
from sunderkit.model.target import Target
from sunderkit.odds.result import TOLERANCE, TimeToBreak

GRIND_ROUNDS = 20


def has_poor_tools(target: Target, time: TimeToBreak) -> bool:
    """Whether every swing and try fails more often than not, or is wholly resisted."""
    return all(
        harm.chance < 0.5 - TOLERANCE
        or (harm.attack.is_resisted_by(target) and not target.is_right_tool(harm.attack))
        for harm in time.harms
    ) and all(check.chance < 0.5 for _, check in time.ways)


def is_grind(target: Target, time: TimeToBreak, party: Iterable[Act]) -> bool:
    """Whether the tools are poor, and whoever is quickest must typically act very many times."""
    turns = time.typical_rounds / min(act.span for act in party)
    return turns > GRIND_ROUNDS and has_poor_tools(target, time)


def is_wrong_tool(target: Target, time: TimeToBreak, *, grind: bool) -> bool:
    """Whether common sense rules out every attack that could get through."""
    harming = [harm.attack for harm in time.harms if harm.counts]
    if not target.wrong_tool_ruling or not harming or time.has_way_in:
        return False
    if all(attack.why_wrong_tool(target) for attack in harming):
        return True
    return grind and target.stops_poor_tools and not any(map(target.is_right_tool, harming))


def why_tough(target: Target, time: TimeToBreak) -> str:
    """Say why the game rolls even with nothing at stake, unless a way in is certain."""
    if any(check.chance == 1 for _, check in time.ways) or time.fastest == 0:
        return ""
    why = target.calls_for_roll([harm.attack for harm in time.harms if harm.counts])
    return why.sentence if why else ""


def why_wrong(target: Target, time: TimeToBreak) -> list[str]:
    """Return a sentence for each attack that common sense rules out."""
    lines = filter(None, (harm.attack.why_wrong_tool(target) for harm in time.harms))
    return list(dict.fromkeys(line.sentence for line in lines))
