"""What the GM's screen shows of a scene, which need not be stored yet."""

from contextlib import suppress
from contextvars import ContextVar
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Any

from sunderkit import UnknownNameError
from sunderkit.campaigns import Campaign, CampaignGame
from sunderkit.games import RULES
from sunderkit.scenes import Entry, Scene, SceneStore, outlooks, players_names
from sunderkit.scenes.actions.taking_a_turn import kind_of_act
from sunderkit.scenes.state import AnyObject
from sunderkit.scenes.storage.listings import SceneListing
from sunderkit.scenes.storage.recent import RecentChange
from sunderkit.scenes.swing_order import first_ready, free_to_join, swing_orders
from sunderkit.scenes.times import place_on_clock
from sunderkit.scenes.unsaved import UNSAVED, unsaved_scene
from sunderkit.vocabulary.units import is_long
from sunderkit.web.pages.cards import Card, card_for, latest_act
from sunderkit.web.pages.people import People

# The revision of what the players are shown, as the server read it before making this answer.
TABLE_REVISION: ContextVar[int] = ContextVar("table_revision", default=0)

_IDLE_AFTER = timedelta(hours=6)
_MOST_CARDS = 60
_RECENT_ENTRIES = 25
_UNDOS_FORESEEN = 10  # The page can show whose swing it is after this many unanswered undos.
_MOST_TURNS_FORESEEN = 120  # Each of those lists every attacker, so an army has fewer of them.


def last_played(store: SceneStore) -> SceneListing | None:
    return max(store.scenes(), key=lambda each: (each.changed_at or "", each.id), default=None)


def is_idle(listing: SceneListing) -> bool:
    """Whether a scene has lain so long that it is probably another night's."""
    if listing.changed_at is None:
        return True
    return datetime.now(UTC) - datetime.fromisoformat(listing.changed_at) > _IDLE_AFTER


def rules_after(store: SceneStore, listing: SceneListing | None) -> str:
    """The game or campaign in which the scene after this one would start."""
    if listing is None:
        return RULES[0]
    is_here = any(each.name == listing.campaign for each in store.campaigns.campaigns())
    return listing.campaign if is_here else listing.rules


def stored_screen(store: SceneStore, listing: SceneListing, find: str = "") -> dict[str, Any]:
    """Return the values for `screen.html`, with a card for each object whose name has `find`."""
    version = stored_version(store, listing, find)  # Read first, so it is never too new.
    scene, recent = store.recent(listing.id, _RECENT_ENTRIES)
    return _screen(store, scene, recent, find) | {
        "version": version,
        "idle_since": (listing.changed_at or "") if is_idle(listing) else None,
        "next_rules": rules_after(store, listing),
    }


def stored_version(store: SceneStore, listing: SceneListing, find: str) -> str:
    """Return a text that changes whenever the screen would, so that a page can poll cheaply."""
    table = store.table()
    shown = (listing.revision, listing.name, is_idle(listing), table and (table.id, table.name))
    return _digest(shown, find, _campaign_of(store, listing))


def unsaved_screen(store: SceneStore, rules: str) -> dict[str, Any]:
    """Return the values for `screen.html` before anything is stored."""
    scene, last = unsaved_scene(store.campaigns.game(rules)), last_played(store)
    campaigns = [each.name for each in store.campaigns.campaigns()]
    return _screen(store, scene, [], "") | {
        "version": _digest(last, campaigns, scene.campaign),
        "last": last,
        "campaigns": campaigns,
    }


def _digest(*values: object) -> str:
    return sha256(repr(values).encode()).hexdigest()[:16]


def _campaign_of(store: SceneStore, listing: SceneListing) -> Campaign | None:
    """A scene's campaign as it is now, without reading the scene."""
    with suppress(UnknownNameError):
        game = store.campaigns.game(listing.campaign or listing.rules)
        if isinstance(game, CampaignGame):
            return game.campaign
    return None


def _screen(
    store: SceneStore, scene: Scene, recent: list[RecentChange], find: str
) -> dict[str, Any]:
    table = store.table()
    found = [each for each in scene.objects if find.strip().casefold() in each.name.casefold()]
    # What was added last comes first, where its preview stood.
    found.sort(key=lambda each: -each.batch)
    cards = _cards(scene, found[:_MOST_CARDS], recent)
    undos = min(_UNDOS_FORESEEN, _MOST_TURNS_FORESEEN // max(1, len(scene.attackers)))
    after_each_undo = (
        replace(scene, clock=each.clock_before, attackers=each.attackers_before)
        for each in recent[:undos]
    )
    campaigns = {each.name: each.id for each in store.campaigns.campaigns()}
    return {
        "scene": scene,
        "game": scene.game,
        "is_stored": scene.id != UNSAVED,
        "find": find,
        "cards": cards,
        "likeliest": _likeliest_card(cards),
        "unshown": max(0, len(found) - _MOST_CARDS),
        "log": [each.entry for each in recent],
        "time_passed": _time_passed(scene, recent),
        "now": place_on_clock(scene.clock.round, scene.round_seconds, scene.clock.fight_from),
        "counts_rounds": not is_long((scene.clock.last_round or 1) - 1, scene.round_seconds),
        "goes_by_shots": _goes_by_shots(scene),
        "seen_as": players_names(scene),
        "has_free_attackers": bool(scene.free_attackers()),
        "table": table,
        "table_revision": TABLE_REVISION.get(),
        "on_table": table is not None and table.id == scene.id,
        "campaign_id": campaigns.get(scene.campaign.name) if scene.campaign else None,
        "news": [*_new_rulings(scene), *(f"It has {each}." for each in scene.offered_party)],
        "turns": {
            "revision": scene.revision,
            "now": _turns(scene),
            "past": [*map(_turns, after_each_undo)],
        },
    }


def _cards(scene: Scene, things: list[AnyObject], recent: list[RecentChange]) -> list[Card]:
    odds, orders, people = outlooks(scene, things), swing_orders(scene, things), People(scene)
    return [
        card_for(
            scene,
            each,
            people.at(each),
            first_ready(orders[each.id], scene.clock.round),
            odds.get(each.id),
            latest_act(each, recent),
        )
        for each in things
    ]


def _likeliest_card(cards: list[Card]) -> int | None:
    """The id of the object to open first: one that stands, and was hit last or has a crew."""

    def promise(card: Card) -> tuple[bool, int, bool]:
        return (
            not card.thing.is_through,
            card.latest.revision if card.latest else 0,
            bool(card.outlook),
        )

    return max(cards, key=promise).thing.id if cards else None


def _goes_by_shots(scene: Scene) -> bool:
    """Whether all who are at work have a pace, and nobody is counting the rounds of a fight."""
    standing = {each.id for each in scene.objects if not each.is_through}
    at_work = [each for each in scene.attackers if each.on in standing]
    are_all_paced = bool(at_work) and all(each.span > 1 for each in at_work)
    return are_all_paced and scene.clock.fight_from is None


def _time_passed(scene: Scene, recent: list[RecentChange]) -> Entry | None:
    """Find the entry for the work or rest that brought the clock to this round, if any.

    A plain "Next round" is not one. It is told apart by being filed under the round it begins.
    """
    moved = next((e.entry for e in recent if e.clock_before.round != scene.clock.round), None)
    return moved if moved and moved.round != scene.clock.round else None


def _turns(scene: Scene) -> dict[str, Any]:
    """Describe each attacker's turn for `turns.js`, which counts off presses that are unsent."""
    now, free = scene.clock.round, free_to_join(scene)
    turns = [
        {
            "id": each.id,
            "on": each.on,
            "isFree": each.id in free,
            "kind": kind_of_act(each.act),
            "times": each.times,
            "left": each.swings_left(now),
            "swungIn": each.swung_in,
            "swingsUsed": each.swings_used,
        }
        | ({"span": each.span, "actsIn": each.acts_in} if each.span > 1 else {})
        for each in scene.attackers
    ]
    return {"round": now, "turns": turns}


def _new_rulings(scene: Scene) -> list[str]:
    """Word each ruling that the campaign has changed since the scene took its copy."""
    if not scene.campaign:
        return []
    now, own = scene.campaign.switches, scene.house.switches
    rulings = scene.game.rulings.values()
    return [each.said(now) for each in rulings if each.value(now) != each.value(own)]
