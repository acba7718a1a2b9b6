"""What a campaign adds to a scene's page: its party's Rolls, and news of the campaign."""

from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple

from sunderkit import SunderError, UnknownNameError
from sunderkit.campaigns import Campaign, CampaignGame
from sunderkit.scenes import Scene, SceneStore
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.crews import usable_on, ways_of
from sunderkit.scenes.state import AnyObject
from sunderkit.scenes.storage.listings import SceneListing
from sunderkit.vocabulary.names import words
from sunderkit.web.pages.board import board

# Every card offers the free members. An army is brought to its object first.
_MOST_FREE = 12


class RollButton(NamedTuple):
    name: str
    reading: str
    entry: str | None  # None for the act that they are using.


def campaign_board(store: SceneStore, scene_id: int, find: str) -> dict[str, Any]:
    shown = board(store, scene_id, find)
    scene: Scene = shown["scene"]
    free = free_members(scene)
    crews = {card.thing.id: _crew(scene, card.thing, free) for card in shown["cards"]}
    ways = {each.id: ways_of(scene, each) for each in scene.attackers}
    usable = {
        card.thing.id: {a.id: usable_on(card.thing, ways[a.id]) for a in crews[card.thing.id]}
        for card in shown["cards"]
    }
    now = scene.clock.round
    _mark_free(scene, [shown["turns"]["now"], *shown["turns"]["past"]])
    return shown | {
        "crews": crews,
        "next_up": {id_: _first(now, _armed(crew)) for id_, crew in crews.items()},
        "ways": usable,
        "with_ways": {
            id_: [a.id for a in crew if a.way or usable[id_][a.id]] for id_, crew in crews.items()
        },
        "rolls": {each.id: rolls(scene, each) for each in scene.attackers},
        "campaign_id": campaign_id(store, scene.campaign.name) if scene.campaign else None,
        "news": [*_new_rulings(scene), *(f"It has {each}." for each in scene.offered_party)],
        "version": shown["version"] + stamp(scene.campaign),
    }


def _mark_free(scene: Scene, moments: list[dict[str, Any]]) -> None:
    """For the page's script, which works out who is next while presses wait."""
    members = {each.id for each in scene.attackers if scene.entries_of(each)}
    in_the_way = {each.id for each in scene.objects if not each.is_through}
    for turns in (moment["turns"] for moment in moments):
        free = [turn for turn in turns if turn["id"] in members and turn["on"] not in in_the_way]
        for turn in free if len(free) <= _MOST_FREE else ():
            turn["isFree"] = True


def campaign_id(store: SceneStore, name: str) -> int | None:
    return next((each.id for each in store.campaigns.campaigns() if each.name == name), None)


def stamp_of(store: SceneStore, listing: SceneListing) -> str:
    """The stamp of a scene's campaign, without reading the scene."""
    with suppress(UnknownNameError):
        game = store.campaigns.game(listing.campaign or listing.rules)
        if isinstance(game, CampaignGame) and game.rules == listing.rules:
            return stamp(game.campaign)
    return ""


def stamp(campaign: Campaign | None) -> str:
    """It changes with the campaign, which a scene's revision does not."""
    return sha256(repr(campaign).encode()).hexdigest() if campaign else ""


def free_members(scene: Scene) -> set[int]:
    free = {each.id for each in scene.free_attackers() if scene.entries_of(each)}
    return free if len(free) <= _MOST_FREE else set()


def next_up(scene: Scene, thing: AnyObject, round_: int | None = None) -> int | None:
    """Of its crew who have an attack, the first with a swing left, or else the first."""
    round_ = min(round_ or scene.clock.round, scene.clock.round)
    return _first(round_, _armed(_crew(scene, thing, free_members(scene))))


def _armed(crew: list[AnyAttacker]) -> list[AnyAttacker]:
    """A typed total is damage, so it never falls to someone with a way in or a repair."""
    return [each for each in crew if each.attack]


def _crew(scene: Scene, thing: AnyObject, free: set[int]) -> list[AnyAttacker]:
    """Free members are not offered for what is open already."""
    offered = set() if thing.is_through else free
    return [each for each in scene.attackers if each.on == thing.id or each.id in offered]


def _first(round_: int, crew: list[AnyAttacker]) -> int | None:
    ready = [each for each in crew if each.swings_left(round_)] or crew
    return ready[0].id if ready else None


def rolls(scene: Scene, attacker: AnyAttacker) -> list[RollButton]:
    """For a member: their act in hand, and each other attack as it is now."""
    entries, found = scene.entries_of(attacker), []
    game = scene.game_for(attacker)
    for name in entries:
        with suppress(SunderError):  # It is a way in or a repair.
            attack = game.attack(name)
            found.append(RollButton(name, str(attack), None if attack == attacker.attack else name))
    is_entry = words(attacker.text) in map(words, entries)
    if entries and not (is_entry and attacker.attack):
        found.insert(0, RollButton(attacker.text, str(attacker.act), None))
    return found


def _new_rulings(scene: Scene) -> list[str]:
    """In words, each that the campaign has changed since the scene took its copy."""
    if not scene.campaign:
        return []
    now, own = scene.campaign.switches, scene.house.switches
    rulings = scene.game.rulings.values()
    return [each.said(now) for each in rulings if each.value(now) != each.value(own)]
