"""Actions that change or correct an object without a roll."""

import re
from dataclasses import dataclass, replace

from sunderkit import limits
from sunderkit.errors import InvalidInputError
from sunderkit.model.strict_text import strict_object
from sunderkit.naming import Ref, free_name, name_key
from sunderkit.scenes.actions.adding import described, name_in_use
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.text import checked, listing, one_line, quote, whole


def _changed(scene: Scene, thing: AnyObject, summary: str, *lines: str) -> Change:
    if thing == scene.object(thing.id):
        return Change(None, f"Nothing to change. {summary}", about=(thing.id,))
    return Change(scene.updated(thing), summary, lines, about=(thing.id,))


@dataclass(frozen=True)
class Remove(Action):
    """Take an object out of the scene."""

    name: Ref

    def apply(self, scene: Scene, context: Context) -> Change:
        thing = scene.object(self.name)
        crew = scene.attackers_on(thing)
        idle = scene.updated(*(replace(each, on=None) for each in crew))
        lines = [f"Now on no object: {listing(each.name for each in crew)}."] if crew else []
        others = tuple(each for each in scene.objects if each is not thing)
        return Change(replace(idle, objects=others), f"Removed {thing.name}.", tuple(lines))


@dataclass(frozen=True)
class Open(Action):
    """Mark an object as opened without damage."""

    name: Ref

    def apply(self, scene: Scene, context: Context) -> Change:
        thing = replace(scene.object(self.name), opened=True)
        return _changed(scene, thing, f"{thing.name} is open.")


@dataclass(frozen=True)
class Close(Action):
    """Shut an object that was opened. Its lock must be picked afresh, and it is not jammed."""

    name: Ref

    def apply(self, scene: Scene, context: Context) -> Change:
        thing = scene.object(self.name)
        if thing.opened:
            thing = replace(thing, opened=False, successes=0, jammed=False)
        return _changed(scene, thing, f"{thing.name} is shut.")


@dataclass(frozen=True)
class SetRemaining(Action):
    """Set the points that remain, counted over all layers."""

    name: Ref
    remaining: int

    def overwrites(self, scene: Scene) -> AnyObject:
        return scene.object(self.name)

    def apply(self, scene: Scene, context: Context) -> Change:
        thing = scene.object(self.name)
        what = f"The {thing.target.points_name} left in {quote(thing.name)}"
        thing = thing.with_remaining(whole(self.remaining, what, 0, thing.target.points))
        return _changed(scene, thing, f"{thing.name} has {thing.points_left}.")


@dataclass(frozen=True)
class Repair(Action):
    """Give back some points, or all of them."""

    name: Ref
    points: int | None = None

    def apply(self, scene: Scene, context: Context) -> Change:
        thing = scene.object(self.name)
        mended = thing.target.points - thing.remaining
        if self.points is not None:
            mended = min(mended, whole(self.points, "A repair", 1, limits.POINTS * limits.LAYERS))
        thing = thing.with_remaining(thing.remaining + mended)
        how = f"is repaired by {mended:,}" if mended else "is whole"
        return _changed(scene, thing, f"{thing.name} {how}: {thing.points_left}.")


@dataclass(frozen=True)
class Edit(Action):
    """Give an object new figures, a new name or new notes. Its `damage` stays, unless given."""

    name: Ref
    object: str | None = None
    new_name: str | None = None
    notes: str | None = None
    damage: int | None = None

    def overwrites(self, scene: Scene) -> AnyObject:
        return scene.object(self.name)

    def apply(self, scene: Scene, context: Context) -> Change:
        before = thing = scene.object(self.name)
        if (self.object, self.new_name, self.notes, self.damage) == (None,) * 4:
            raise InvalidInputError("Say what to change: the object, its name or its notes.")
        lines: tuple[str, ...] = ()
        others = [each for each in scene.objects if each is not before]
        if self.object is not None:
            strict = strict_object(scene.game, self.object)
            thing = replace(thing, phrase=strict.text, target=scene.game.target(self.object))
            if _goes_by_its_phrase(before) and thing.target.name != before.target.name:
                thing = replace(thing, name=free_name(thing.target.name, others))
            lines += described(thing.target, strict)
            if thing.damage and self.damage is None:
                was = f"{before.points_left}{before.points_detail}, {before.condition}"
                lines += (f"The {thing.damage:,} damage taken so far stays. It had {was}.",)
        if self.damage is not None:
            thing = replace(thing, damage=whole(self.damage, "The damage", 0, thing.target.points))
            lines += (f"It has {thing.points_left} left, and had {before.points_left}.",)
        if self.new_name is not None:
            thing = replace(thing, name=one_line(self.new_name, "name"), named=True)
            if name_key(thing.name) in (name_key(each.name) for each in others):
                raise name_in_use(thing.name)
        if self.notes is not None:
            thing = replace(thing, notes=checked(self.notes, "note", limits.NOTES))
        renamed = f", now {thing.name}" if thing.name != before.name else ""
        summary = f"Edited {before.name}{renamed}."
        if thing.breached != before.breached:
            state = f"now {thing.condition}" if thing.breached else f"no longer {before.condition}"
            if not thing.breached and thing.condition == before.condition:
                state = "in the way again"
            summary += f" It is {state}."
        return _changed(scene, thing, summary, *lines)


def _goes_by_its_phrase(thing: AnyObject) -> bool:
    """Not so for a name that the GM chose, even one that is kept from the players."""
    usual = rf"{re.escape(thing.target.name)}( [0-9]+)?"
    return not thing.named and bool(re.fullmatch(usual, thing.name))
