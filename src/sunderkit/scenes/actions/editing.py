"""Actions that change or correct an object without a roll."""

import re
from dataclasses import dataclass, replace

from sunderkit import limits
from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.naming import Ref, free_name, name_key
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.pasted.secrecy import secret_word
from sunderkit.parsing.stored_figures import edited_phrase, has_same_figures, phrase_with_figures
from sunderkit.scenes.actions.adding import described, hidden_for, name_in_use
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.secrets import called_secret
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.text import checked, listing, one_line, quote, whole


def _changed(scene: Scene, thing: AnyObject, summary: str, *lines: str) -> Change:
    """The change that puts in a new version of an object, or no change if it is the same."""
    if thing == scene.object(thing.id):
        return Change(None, f"Nothing to change. {summary}", about=(thing.id,))
    return Change(scene.updated(thing), summary, lines, about=(thing.id,))


@dataclass(frozen=True)
class Remove(Action):
    """Take an object out of the scene. Its attackers stay, on no object.

    Args:
        name: The object, by its name or id.
    """

    name: Ref

    def apply(self, scene: Scene, context: Context) -> Change:
        thing = scene.object(self.name)
        crew = scene.attackers_on(thing)
        idle = scene.updated(*(each.moved_to(None) for each in crew))
        lines = [f"Now on no object: {listing(each.name for each in crew)}."] if crew else []
        others = tuple(each for each in scene.objects if each is not thing)
        return Change(replace(idle, objects=others), f"Removed {thing.name}.", tuple(lines))


@dataclass(frozen=True)
class Open(Action):
    """Mark an object as opened without damage.

    Args:
        name: The object, by its name or id.
    """

    name: Ref

    def apply(self, scene: Scene, context: Context) -> Change:
        thing = replace(scene.object(self.name), opened=True)
        return _changed(scene, thing, f"{thing.name} is open.")


@dataclass(frozen=True)
class Close(Action):
    """Shut an object that was opened. Its lock must be picked afresh, and it is not jammed.

    Args:
        name: The object, by its name or id.
    """

    name: Ref

    def apply(self, scene: Scene, context: Context) -> Change:
        thing = scene.object(self.name)
        if thing.opened:
            thing = replace(thing, opened=False, successes=0, jammed=False)
        return _changed(scene, thing, f"{thing.name} is shut.")


@dataclass(frozen=True)
class SetRemaining(Action):
    """Set the points that an object has left.

    Args:
        name: The object, by its name or id.
        remaining: The points left, counted over all of its layers.
    """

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
    """Give an object back some of its points, or all of them, with no roll.

    Args:
        name: The object, by its name or id.
        points: The most points to give back. By default, it is made whole.
    """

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
    """Give an object new figures, a new name or new notes. What is left out stays as it is.

    An edit that calls a visible object secret also hides it.

    Args:
        name: The object, by its name or id.
        object: Its new phrase. Each stored figure that this does not change is kept, even if
            the phrase would give another figure today.
        new_name: Its new name.
        notes: Its new notes, for the GM's eyes only.
        damage: The damage that it has taken, in place of the damage so far.
        reread: Whether to take all of the figures that its phrase gives today.
    """

    name: Ref
    object: str | None = None
    new_name: str | None = None
    notes: str | None = None
    damage: int | None = None
    reread: bool = False

    def overwrites(self, scene: Scene) -> AnyObject:
        return scene.object(self.name)

    def apply(self, scene: Scene, context: Context) -> Change:
        before = thing = scene.object(self.name)
        if (self.object, self.new_name, self.notes, self.damage) == (None,) * 4 and not self.reread:
            raise InvalidInputError("Say what to change: the object, its name or its notes.")
        lines: tuple[str, ...] = ()
        others = [each for each in scene.objects if each is not before]
        if self.object is not None or self.reread:
            thing, lines = self._with_new_figures(scene.game, before)
            if _takes_new_name(scene.game, before, thing):
                thing = replace(thing, name=free_name(thing.target.name, others))
        if self.damage is not None:
            thing = replace(thing, damage=whole(self.damage, "The damage", 0, thing.target.points))
            lines += (f"It has {thing.points_left} left, and had {before.points_left}.",)
        if self.new_name is not None:
            thing = replace(thing, name=one_line(self.new_name, "name"), named=True)
            if name_key(thing.name) in (name_key(each.name) for each in others):
                raise name_in_use(thing.name)
        if self.notes is not None:
            thing = replace(thing, notes=checked(self.notes, "note", limits.NOTES))
        thing, notices = _hidden_if_now_secret(scene.game, before, thing, self.object or "")
        if thing == before:  # An answer with no change has no lines, so its summary says why.
            return _changed(
                scene,
                thing,
                " ".join([_edit_summary(before, thing), *(lines[:1] if self.object else ())]),
            )
        return _changed(scene, thing, _edit_summary(before, thing), *notices, *lines)

    def _with_new_figures(
        self, game: AnyGame, before: AnyObject
    ) -> tuple[AnyObject, tuple[str, ...]]:
        """The object with the phrase and figures that the edit gives, and lines that say so."""
        typed = before.phrase if self.object is None else self.object
        text = typed if self.reread else edited_phrase(game, before.phrase, before.target, typed)
        if text is None:
            return before, _stored_figures_notice(game, before)
        strict = game.read_object(text)
        thing = replace(before, phrase=strict.text, target=strict.value)
        lines = described(thing.target, strict)
        if text != typed:
            lines += (f"Its other stored figures stay, so its phrase is now {quote(text)}.",)
        if thing.damage and self.damage is None:
            was = f"{before.points_left}{before.points_detail}, {before.condition}"
            lines += (f"The {thing.damage:,} damage taken so far stays. It had {was}.",)
        return thing, lines


def _edit_summary(before: AnyObject, thing: AnyObject) -> str:
    """The log's sentence for an edit."""
    renamed = f", now {thing.name}" if thing.name != before.name else ""
    summary = f"Edited {before.name}{renamed}."
    if thing.breached != before.breached:
        state = f"now {thing.condition}" if thing.breached else f"no longer {before.condition}"
        if not thing.breached and thing.condition == before.condition:
            state = "in the way again"
        summary += f" It is {state}."
    return f"{summary} It is now hidden." if thing.hidden != before.hidden else summary


def _stored_figures_notice(game: AnyGame, thing: AnyObject) -> tuple[str, ...]:
    """A notice, if the object's phrase no longer gives the figures that are stored for it."""
    try:
        today = game.target(thing.phrase)
    except SunderError:
        return ()
    if has_same_figures(today, thing.target):
        return ()
    return (
        f"It keeps its stored figures, though {quote(thing.phrase)} now gives "
        f"{', '.join(today.figures)}. To take those, type them.",
    )


def _hidden_if_now_secret(
    game: AnyGame, before: AnyObject, thing: AnyObject, typed: str
) -> tuple[AnyObject, tuple[str, ...]]:
    """The edited object, hidden if the edit has made it a secret, and a notice of that.

    An object that was a secret before, and that the GM has revealed, stays in view.
    """
    is_same_text = (thing.name, thing.phrase) == (before.name, before.phrase)
    if thing.hidden or (is_same_text and thing.target == before.target):
        return thing, ()
    if is_same_text:  # It was read again, and its house entry may have become a secret since.
        was_secret = secret_word(f"{before.phrase}, {before.name}")
    else:
        was_secret = called_secret(game, before.target, before.phrase, before.name)
    if was_secret:
        gives_it_away = thing.named and thing.name != before.name and secret_word(thing.name)
        return thing, (
            "It is not hidden, so the players see its new name.",
        ) if gives_it_away else ()
    if word := called_secret(game, thing.target, typed, thing.phrase, thing.name):
        return replace(thing, hidden=True), (hidden_for(word, [thing.name]),)
    return thing, ()


def _takes_new_name(game: AnyGame, before: AnyObject, thing: AnyObject) -> bool:
    """Whether an edit has made the object another thing, whose name it should take.

    A phrase that changed only so as to keep the stored figures does not count.
    """
    if not _goes_by_its_phrase(before) or thing.target.name == before.target.name:
        return False
    kept = phrase_with_figures(game, before.phrase, before.target)
    return kept is None or game.target(kept).name != thing.target.name


def _goes_by_its_phrase(thing: AnyObject) -> bool:
    """Whether the object's name came from its phrase, and was not chosen by the GM."""
    usual = rf"{re.escape(thing.target.name)}( [0-9]+)?"
    return not thing.named and bool(re.fullmatch(usual, thing.name))
