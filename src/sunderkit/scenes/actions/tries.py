"""Trying another way in."""

from dataclasses import dataclass

from sunderkit.errors import InvalidInputError
from sunderkit.model.ways import Way
from sunderkit.naming import Ref
from sunderkit.scenes.actions.acts import try_way
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.actions.play import Hit
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.crews import usable_on, ways_of
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.text import quote


@dataclass(frozen=True)
class Try(Action):
    """Roll another way in, such as "pick 60%", or apply a player's total, such as "force 22".

    It takes the round of the attacker it is `by`. With no way it rolls their own act, and a bare
    total is for their way in hand, or a member's only one. `round` is as for a hit.
    """

    name: Ref
    way: str | None = None
    by: Ref | None = None
    round: int | None = None

    def apply(self, scene: Scene, context: Context) -> Change:
        thing = scene.object(self.name)
        attacker = None if self.by is None else scene.attacker(self.by)
        if self.way is None:
            if attacker is None:
                example = quote(scene.game.examples.ways[0])
                raise InvalidInputError(f"Give a way in such as {example}, or say whose it is.")
            return Hit(thing.id, by=attacker.id, round=self.round).apply(scene, context)
        way = scene.game_for(attacker).way(self.way, called=True)
        if attacker and (own := attacker.way or _only_way(scene, attacker, thing)):
            way = own.called_out(way)
        return try_way(scene, thing, way, attacker, context, self.round)


def _only_way(scene: Scene, member: AnyAttacker, thing: AnyObject) -> Way | None:
    ways = [*usable_on(thing, ways_of(scene, member)).values()]
    return ways[0] if len(ways) == 1 else None
