"""A hit in a scene whose party needs no placing first."""

from contextlib import suppress
from dataclasses import dataclass, replace

from sunderkit.errors import SunderError
from sunderkit.reading.names import words
from sunderkit.scenes.actions.change import Change, Context
from sunderkit.scenes.actions.play import Hit
from sunderkit.scenes.crews import check_size, why_not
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
        is_free = member.id in (each.id for each in scene.free_attackers())
        if entries and is_free and not why_not(member, thing):
            # The hit counts even if the object has no room for another attacker.
            with suppress(SunderError):
                check_size(scene.updated(placed := replace(member, on=thing.id)), thing)
                member = placed
        return replace(change, after=change.after.updated(member))
