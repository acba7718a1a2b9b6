"""What the short answer and the full one say under the summary of a change."""

from collections.abc import Iterable
from dataclasses import replace

from sunderkit.model.report import ReportLine, abridged, indented
from sunderkit.model.strike import decisive_rulings
from sunderkit.model.target import Target
from sunderkit.scenes.storage.history import Entry
from sunderkit.wording import Step


def entry_report(entry: Entry, targets: Iterable[Target] = ()) -> list[ReportLine]:
    """Return the lines under an entry's summary. `targets` are those of its objects."""
    return abridged(indented(entry.steps), indented(brief_steps(entry, targets)))


def brief_steps(entry: Entry, targets: Iterable[Target] = ()) -> tuple[Step, ...]:
    """Return an entry's steps without what they repeat, and without rulings that did nothing."""
    briefly: dict[str | Step, str] = dict(form for each in targets for form in each.brief_forms)
    lines = tuple(filter(None, (briefly.get(line, line) for line in entry.lines)))
    blows = tuple(
        replace(blow, strike=replace(blow.strike, rulings=decisive_rulings([blow.strike])))
        for blow in entry.blows
    )
    steps = replace(entry, lines=lines, blows=blows).steps
    # Swings of one attack on one object have one heading, which comes first and gives the attack.
    has_one_heading = len({(blow.name, blow.strike.attack) for blow in blows}) == 1
    return steps[1:] if has_one_heading and blows[0].strike.restates_attack else steps
