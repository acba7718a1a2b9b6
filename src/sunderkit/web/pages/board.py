"""What the changing part of a scene's page shows."""

from collections import defaultdict
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from sunderkit.scenes import Entry, Outlook, Scene, SceneStore, outlooks, players_names
from sunderkit.scenes.crews import jam_note, lock_note
from sunderkit.scenes.report import brief_steps
from sunderkit.scenes.state import AnyObject
from sunderkit.scenes.storage.listings import SceneListing
from sunderkit.scenes.storage.recent import RecentChange
from sunderkit.scenes.swing_order import first_ready, free_members, swing_orders
from sunderkit.scenes.times import place_on_clock
from sunderkit.vocabulary.units import distance, is_long
from sunderkit.web.pages.bars import Segment, segments
from sunderkit.wording import Step

# The revision of what the players are shown, as the server read it before making this answer.
TABLE_REVISION: ContextVar[int] = ContextVar("table_revision", default=0)

_MOST_CARDS = 60
_RECENT_ENTRIES = 25
_UNDOS_FORESEEN = 10  # The page can show whose swing it is after this many unanswered undos.


@dataclass(frozen=True)
class Card:
    """One object on the board. `latest` is the last thing that happened to it."""

    thing: AnyObject
    bar: list[Segment]
    outlook: Outlook | None
    latest: Entry | None
    progress: list[str]

    @property
    def latest_steps(self) -> tuple[Step, ...]:
        """The short working of the last thing that happened. The log has it in full."""
        return brief_steps(self.latest) if self.latest else ()


def board(store: SceneStore, scene_id: int, find: str) -> dict[str, Any]:
    """Return the values for `board.html`, with a card for each object whose name has `find`."""
    table = store.table()
    scene, recent = store.recent(scene_id, _RECENT_ENTRIES)
    found = [each for each in scene.objects if find.strip().casefold() in each.name.casefold()]
    shown = found[:_MOST_CARDS]
    odds = outlooks(scene, shown)
    after_each_undo = (
        replace(scene, clock=each.clock_before, attackers=each.attackers_before)
        for each in recent[:_UNDOS_FORESEEN]
    )
    orders = swing_orders(scene, shown)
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
        "next_up": {id_: first_ready(order, scene.clock.round) for id_, order in orders.items()},
        "table": table,
        "table_revision": TABLE_REVISION.get(),
        "on_table": table is not None and table.id == scene_id,
        "turns": {
            "revision": scene.revision,
            "objects": [each.id for each in shown],
            "now": _turns(scene, shown),
            "past": [_turns(each, shown) for each in after_each_undo],
        },
        "version": version(scene, table, find),
    }


def version(scene: Scene | SceneListing, table: SceneListing | None, find: str) -> str:
    """Return a text that changes whenever the board would, so that a page can poll cheaply."""
    return repr((scene.revision, scene.name, table and (table.id, table.name), find))


def _time_passed(scene: Scene, recent: list[RecentChange]) -> Entry | None:
    """Find the entry for the work or rest that brought the clock to this round, if any.

    A plain "Next round" is not one. It is told apart by being filed under the round it begins.
    """
    moved = next((e.entry for e in recent if e.clock_before.round != scene.clock.round), None)
    return moved if moved and moved.round != scene.clock.round else None


def _turns(scene: Scene, shown: list[AnyObject]) -> dict[str, Any]:
    """Tell `turns.js` which objects each attacker takes turns at, and their swings left.

    The script ticks swings off from these while presses are still on their way to the server.
    """
    now, free = scene.clock.round, free_members(scene)
    swings_at = defaultdict(list)
    for object_id, order in swing_orders(scene, shown).items():
        for each in order:
            swings_at[each.id].append(object_id)
    turns = [
        {"id": a.id, "swingsAt": swings_at[a.id], "times": a.times, "left": a.swings_left(now)}
        | ({"span": a.span, "actsIn": a.acts_in} if a.span > 1 else {})
        | ({"isFree": True} if a.id in free and a.attack else {})
        for a in scene.attackers
    ]
    return {"round": now, "turns": turns}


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
    """Word the progress that an object's points do not show: feet dug, lock successes, a jam."""
    target, lines = thing.target, []
    if target.feet:
        cleared = target.feet_cleared(thing.remaining)
        lines.append(f"Cleared: {distance(cleared)} of {distance(sum(target.feet))}.")
    if target.successes > 1 and not thing.is_through:
        lines.append(lock_note(thing.successes, target.successes))
    return lines + jam_note(thing)


def _latest(thing: AnyObject, recent: list[RecentChange]) -> Entry | None:
    """Find the last swing, try or work on an object, or a later edit that changed its state."""
    for change in recent:
        if change.entry.is_play and thing.id in change.entry.about:
            return change.entry.part_about(thing)
        if thing.id in change.altered:
            return replace(change.entry, lines=())
    return None
