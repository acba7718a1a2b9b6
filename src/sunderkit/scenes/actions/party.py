"""A hit that also puts a free party member on the object, so that the GM need not."""

from dataclasses import dataclass, replace

from sunderkit.errors import LimitError
from sunderkit.scenes.actions.change import Change, Context
from sunderkit.scenes.actions.play import Hit
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.crews import check_size, left_behind, why_not
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.vocabulary.names import words


@dataclass(frozen=True)
class PartyHit(Hit):
    """Also put the attacker on the object, in the same change, if they are a free party member.

    Rolling one of a member's entries by its name then takes their whole round, however many
    swings their usual attack has.
    """

    def _make(self, scene: Scene, context: Context) -> Change:
        if self.by is None:
            return super()._make(scene, context)
        before = scene.attacker(self.by)
        is_free = before.id in (each.id for each in scene.free_attackers())
        joins = is_free and scene.entries_of(before)
        placed = put_on(scene, before, scene.object(self.name)) if joins else before
        change = super()._make(scene.updated(placed), context)
        if change.after is None:
            return change
        member = change.after.attacker(self.by)
        entries, round_ = scene.entries_of(member), member.swung_in
        is_entry = self.attack and words(self.attack) in map(words, entries)
        # A hit that came late leaves alone a round in which they have swung since.
        if is_entry and self.swings is None and round_ == change.round:
            member = member.having_swung(round_, member.swings_left(round_))
        lines = (*change.lines, *left_behind(scene, before, placed))
        return replace(change, after=change.after.updated(member), lines=lines)


def put_on(scene: Scene, member: AnyAttacker, thing: AnyObject) -> AnyAttacker:
    """The attacker on the object, if they can work on it. Otherwise as they were."""
    if why_not(member, thing):
        return member
    placed = member.moved_to(thing.id)
    if placed.span != member.span:
        placed = placed.starting(scene.clock.round)
    try:
        check_size(scene.updated(placed), thing)
    except LimitError:  # The hit counts even if the object has no room for another attacker.
        return member
    return placed
