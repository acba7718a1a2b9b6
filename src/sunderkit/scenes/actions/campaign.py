"""What a scene takes from its campaign: the party, and a copy of the rulings."""

from contextlib import suppress
from dataclasses import dataclass, replace

from sunderkit import limits
from sunderkit.campaigns import Campaign
from sunderkit.campaigns.party import first_entry
from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.actions.turns import SetAttacker
from sunderkit.scenes.attacker import AnyAttacker, Attacker
from sunderkit.scenes.state import House, Scene
from sunderkit.text import listing, quote

_MOST_NAMED = 6  # Objects that a new ruling would have given other figures.


def start_in(campaign: Campaign, scene: Scene) -> Change:
    """The first change of a campaign's scene, which gives it the rulings and the party."""
    started = replace(scene, house=House(campaign.name, campaign.switches), campaign=campaign)
    return Change(_with_new_members(started), f"Started in {campaign.name}.")


def _with_new_members(scene: Scene) -> Scene:
    """The scene with each party member who is not yet in it, armed with their first entry."""
    joining: list[AnyAttacker] = []
    for member in scene.new_members[: limits.ATTACKERS - len(scene.attackers)]:
        entries = scene.party_entries(member)
        game = scene.game_with(entries)
        if entries:
            first = first_entry(game, entries)
            member_in_scene: AnyAttacker = Attacker(
                id=scene.next_id + len(joining),
                name=member,
                text=first,
                entries=(*entries.items(),),
                **Attacker.fields_for(game.act(first)),
            )
            joining.append(member_in_scene.starting(scene.clock.round))
    house = replace(scene.house, members=(*scene.house.members, *scene.new_members))
    return replace(scene, house=house, attackers=(*scene.attackers, *joining))


@dataclass(frozen=True)
class AdoptRulings(Action):
    """Take the campaign's rulings and party as they now are.

    The objects that are already in the scene keep their figures and their damage.
    """

    def apply(self, scene: Scene, context: Context) -> Change:
        if not scene.house.campaign:
            return Change(None, "Nothing to change. This scene is in no campaign.")
        if scene.campaign is None:
            raise InvalidInputError(f"The campaign {quote(scene.house.campaign)} is not here.")
        if not (changes := [*scene.offered_rulings, *scene.offered_party]):
            return Change(None, f"Nothing to change. It is as {scene.campaign.name} is.")
        after = _with_new_members(scene)
        for each in scene.rearmings:
            after = SetAttacker(each.member.id, each.text).apply(after, context).after or after
        switches = scene.campaign.switches
        objects = tuple(replace(each, target=each.target.under(switches)) for each in scene.objects)
        after = replace(after, house=replace(after.house, switches=switches), objects=objects)
        lines = _figures_kept(scene, after) if scene.offered_rulings and objects else ()
        return Change(after, f"Taken from {scene.campaign.name}: {listing(changes)}.", lines)


def _figures_kept(before: Scene, after: Scene) -> tuple[str, ...]:
    """Say that new rulings leave the objects' figures alone, and where that makes a difference."""
    lines = ["Hits follow the new rulings. The objects that are already here keep their figures."]
    games = before.game, after.game
    for phrase, name in {each.phrase: each.name for each in reversed(after.objects)}.items():
        with suppress(SunderError):  # Its house entry may be gone.
            old, new = (game.target(phrase).figures for game in games)
            if old != new:
                lines.append(f"Added again now, {name} would have {', '.join(new)}.")
        if len(lines) > _MOST_NAMED:
            break
    if lines[1:]:
        lines.append("To take those figures, edit the object and type them, or add it again.")
    return tuple(lines)
