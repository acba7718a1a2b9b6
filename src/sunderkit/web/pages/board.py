"""What the changing part of a scene's page shows."""

from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from sunderkit.scenes import Entry, Outlook, Scene, SceneStore, outlooks, players_names
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.crews import jam_note
from sunderkit.scenes.state import AnyObject, Clock
from sunderkit.scenes.storage.listings import SceneListing
from sunderkit.scenes.storage.recent import RecentChange
from sunderkit.scenes.times import place_on_clock
from sunderkit.text import counted
from sunderkit.vocabulary.units import distance, is_long
from sunderkit.web.pages.bars import Segment, segments
from sunderkit.wording import Step

# The revision of what the players are shown, as the server read it before making this answer.
TABLE_REVISION: ContextVar[int] = ContextVar("table_revision", default=0)

_MOST_CARDS = 60
_RECENT_ENTRIES = 25
_UNDOS_FORESEEN = 10


@dataclass(frozen=True)
class Card:
    thing: AnyObject
    bar: list[Segment]
    outlook: Outlook | None
    latest: Entry | None
    progress: list[str]


def board(store: SceneStore, scene_id: int, find: str) -> dict[str, Any]:
    table = store.table()
    scene, recent = store.recent(scene_id, _RECENT_ENTRIES)
    found = [each for each in scene.objects if find.strip().casefold() in each.name.casefold()]
    shown = found[:_MOST_CARDS]
    odds = outlooks(scene, shown)
    past = [_turns(each.clock_before, each.attackers_before) for each in recent[:_UNDOS_FORESEEN]]
    return {
        "scene": scene,
        "game": scene.game,
        "find": find,
        "cards": [_card(each, odds.get(each.id), recent) for each in shown],
        "unshown": max(0, len(found) - _MOST_CARDS),
        "log": [each.entry for each in recent],
        "time_passed": _time_passed(scene, recent),
        "now": place_on_clock(scene.clock.round, scene.round_seconds, scene.clock.fight_from),
        "counts_rounds": not is_long((scene.clock.last_round or 1) - 1, scene.round_seconds),
        "seen_as": players_names(scene),
        "free": scene.free_attackers(),
        "table": table,
        "table_revision": TABLE_REVISION.get(),
        "on_table": table is not None and table.id == scene_id,
        "turns": {
            "revision": scene.revision,
            "now": _turns(scene.clock, scene.attackers),
            "past": past,
        },
        "version": version(scene, table, find),
    }


def version(scene: Scene | SceneListing, table: SceneListing | None, find: str) -> str:
    """It changes whenever the board would."""
    return repr((scene.revision, scene.name, table and (table.id, table.name), find))


def _time_passed(scene: Scene, recent: list[RecentChange]) -> Entry | None:
    """The work or rest that led up to this round. Next round is filed under the one it begins."""
    moved = next((e.entry for e in recent if e.clock_before.round != scene.clock.round), None)
    return moved if moved and moved.round != scene.clock.round else None


def _turns(clock: Clock, attackers: Iterable[AnyAttacker]) -> dict[str, Any]:
    turns = [
        {"id": a.id, "on": a.on, "times": a.times, "left": a.swings_left(clock.round)}
        | ({"span": a.span, "actsIn": a.acts_in} if a.span > 1 else {})
        | ({} if a.attack else {"isUnarmed": True})
        for a in attackers
    ]
    return {"round": clock.round, "turns": turns}


def _card(thing: AnyObject, odds: Outlook | None, recent: list[RecentChange]) -> Card:
    progress = _progress(thing)
    if odds:
        odds = replace(odds, notes=tuple(note for note in odds.notes if note not in progress))
    return Card(
        thing,
        segments(thing.target, thing.remaining),
        None if thing.is_through else odds,
        _latest(thing, recent),
        progress,
    )


def _progress(thing: AnyObject) -> list[str]:
    """What its points do not tell: the feet dug, the successes at its lock, and any jam."""
    target, lines = thing.target, []
    if target.feet:
        cleared = target.feet_cleared(thing.remaining)
        lines.append(f"Cleared: {distance(cleared)} of {distance(sum(target.feet))}.")
    if target.successes > 1 and not thing.is_through:
        so_far = min(thing.successes, target.successes - 1)
        lines.append(f"The lock: {so_far} of {target.successes} successes.")
    return lines + jam_note(thing)


def _latest(thing: AnyObject, recent: list[RecentChange]) -> Entry | None:
    """The last swing, try or work at it, or whatever has since made that out of date."""
    for change in recent:
        if change.entry.is_play and thing.id in change.entry.about:
            return _own_part(change.entry, thing)
        if thing.id in change.altered:
            return replace(change.entry, lines=())
    return None


def _own_part(entry: Entry, thing: AnyObject) -> Entry:
    """Of a hit or work on several objects, what it did to this one."""
    if len(entry.about) == 1:
        return entry
    if not entry.blows:
        return replace(entry, lines=_own_report(entry, entry.about.index(thing.id)))
    # Blows hold names, which may have changed since. If all were struck, their order tells.
    struck = list(dict.fromkeys(blow.name for blow in entry.blows))
    name = struck[entry.about.index(thing.id)] if len(struck) == len(entry.about) else thing.name
    return replace(
        entry,
        summary=f"In one hit with {counted(len(entry.about) - 1, 'other object')}.",
        lines=tuple(line for line in entry.lines if str(line).startswith(f"{name} is ")),
        blows=tuple(blow for blow in entry.blows if blow.name == name),
    )


def _own_report(work: Entry, place: int) -> tuple[str | Step, ...]:
    """Work gives each object in turn a step, with its crew's deeds indented below."""
    reports: list[list[str | Step]] = []
    for line in work.lines:
        if isinstance(line, Step):
            reports.append([line])
        elif reports and line.startswith(" "):
            reports[-1].append(line)
    return tuple(reports[place]) if place < len(reports) else ()
