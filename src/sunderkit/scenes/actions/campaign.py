"""What a scene takes from its campaign: the party, and a copy of the rulings."""

from dataclasses import dataclass, replace

from sunderkit.campaigns import Campaign, CampaignGame
from sunderkit.errors import InvalidInputError
from sunderkit.model.attack import Attack
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.state import AnyAttacker, Attacker, House, Scene
from sunderkit.text import listing, quote


def start_in(campaign: Campaign, scene: Scene) -> Change:
    """A new scene's first entry, which is not undone."""
    game = CampaignGame.of(campaign)
    party: list[AnyAttacker] = []
    for member, entries in campaign.party.items():
        own = game.with_entries(entries)
        if not entries:
            continue
        acts = {name: own.act(name) for name in entries}
        first = next((name for name in acts if isinstance(acts[name], Attack)), next(iter(acts)))
        # Spelt out, so that the scene needs no house attack from its campaign.
        spelt = tuple((name, own.spelt_out(name)) for name in entries)
        act, id_ = Attacker.fields_for(acts[first]), scene.next_id + len(party)
        joining: AnyAttacker = Attacker(id=id_, name=member, text=first, entries=spelt, **act)
        party.append(joining.starting(scene.clock.round))
    after = replace(scene, house=House(campaign.name, campaign.switches), attackers=tuple(party))
    return Change(after, f"Started in {campaign.name}.")


@dataclass(frozen=True)
class AdoptRulings(Action):
    """Take the campaign's rulings as they now are. Figures and damage stay."""

    def apply(self, scene: Scene, context: Context) -> Change:
        if not scene.house.campaign:
            return Change(None, "Nothing to change. This scene is in no campaign.")
        if scene.campaign is None:
            raise InvalidInputError(f"The campaign {quote(scene.house.campaign)} is not here.")
        if not (changes := scene.offered_rulings):
            return Change(None, f"Nothing to change. It has the rulings of {scene.campaign.name}.")
        switches = scene.campaign.switches
        objects = tuple(replace(each, target=each.target.under(switches)) for each in scene.objects)
        after = replace(scene, house=replace(scene.house, switches=switches), objects=objects)
        return Change(after, f"Took the rulings of {scene.campaign.name}: {listing(changes)}.")
