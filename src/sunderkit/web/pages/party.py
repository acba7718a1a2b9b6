"""What a campaign adds to a scene's page: its party's Rolls, and news of the campaign."""

from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple

from sunderkit import SunderError, UnknownNameError
from sunderkit.campaigns import Campaign, CampaignGame
from sunderkit.scenes import Scene, SceneStore
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.crews import usable_on, ways_of
from sunderkit.scenes.storage.listings import SceneListing
from sunderkit.scenes.swing_order import free_members, within_reach
from sunderkit.vocabulary.names import words
from sunderkit.web.pages.board import board


class RollButton(NamedTuple):
    """A button that rolls one of a party member's attacks."""

    name: str
    reading: str
    entry: str | None  # None for the act that they are using.


def campaign_board(store: SceneStore, scene_id: int, find: str) -> dict[str, Any]:
    """Return the values of `board`, with the party's buttons and the campaign's news added."""
    shown = board(store, scene_id, find)
    scene: Scene = shown["scene"]
    free = free_members(scene)
    crews = {card.thing.id: within_reach(scene, card.thing, free) for card in shown["cards"]}
    ways = {each.id: ways_of(scene, each) for each in scene.attackers}
    usable = {
        card.thing.id: {a.id: usable_on(card.thing, ways[a.id]) for a in crews[card.thing.id]}
        for card in shown["cards"]
    }
    return shown | {
        "crews": crews,
        "ways": usable,
        "with_ways": {
            id_: [a.id for a in crew if a.way or usable[id_][a.id]] for id_, crew in crews.items()
        },
        "rolls": {each.id: rolls(scene, each) for each in scene.attackers},
        "campaign_id": campaign_id(store, scene.campaign.name) if scene.campaign else None,
        "news": [*_new_rulings(scene), *(f"It has {each}." for each in scene.offered_party)],
        "version": shown["version"] + stamp(scene.campaign),
    }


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
    """Return a text that changes whenever the campaign does, as a scene's revision does not."""
    return sha256(repr(campaign).encode()).hexdigest() if campaign else ""


def rolls(scene: Scene, attacker: AnyAttacker) -> list[RollButton]:
    """Return a party member's buttons: their act in hand, and each other attack they have."""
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
    """Word each ruling that the campaign has changed since the scene took its copy."""
    if not scene.campaign:
        return []
    now, own = scene.campaign.switches, scene.house.switches
    rulings = scene.game.rulings.values()
    return [each.said(now) for each in rulings if each.value(now) != each.value(own)]
