"""A hit in a scene whose party needs no placing first."""

from contextlib import suppress
from dataclasses import dataclass, replace

from sunderkit.errors import SunderError
from sunderkit.model.attack import one_round
from sunderkit.reading.names import words
from sunderkit.scenes.actions.change import Change, Context
from sunderkit.scenes.actions.play import Hit
from sunderkit.scenes.state import Scene


@dataclass(frozen=True)
class PartyHit(Hit):
    """A hit that also puts a free member of the party on the object, in the same change.

    A Roll of one of their entries takes their round, however many swings their usual one has.
    """

    def apply(self, scene: Scene, context: Context) -> Change:
        change = super().apply(scene, context)
        if change.after is None or self.by is None:
            return change
        member, thing = change.after.attacker(self.by), scene.object(self.name)
        entries, round_ = scene.entries_of(member), member.swung_in
        is_entry = self.attack and words(self.attack) in map(words, entries)
        # A hit that came late leaves alone a round in which they have swung since.
        if is_entry and self.swings is None and round_ == change.round:
            member = member.having_swung(round_, member.swings_left(round_))
        if entries and member.id in (each.id for each in scene.free_attackers()):
            crew = (each for each in scene.attackers_on(thing) if each.id != member.id)
            # The hit counts even if the object has no room for another attacker.
            with suppress(SunderError):
                one_round(thing.target, (each.attack for each in (*crew, member)))
                member = replace(member, on=thing.id)
        return replace(change, after=change.after.updated(member))
