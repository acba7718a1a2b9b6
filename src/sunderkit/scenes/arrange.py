"""Actions that set a scene up, correct it or move its clock. None rolls dice."""

from dataclasses import dataclass, replace
from fractions import Fraction

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.model.attack import one_round
from sunderkit.model.target import Target
from sunderkit.model.units import read_rounds
from sunderkit.scenes.actions import Action, Change, Context
from sunderkit.scenes.naming import Ref, name_key
from sunderkit.scenes.state import AnyObject, Attacker, Scene, SceneObject
from sunderkit.text import checked, listing, one_line, quote, whole


@dataclass(frozen=True)
class Add(Action):
    """Add an object, or numbered copies of one."""

    object: str
    name: str | None = None
    count: int = 1
    hidden: bool = False
    notes: str = ""

    def apply(self, scene: Scene, context: Context) -> Change:
        newcomers = Newcomers(scene)
        newcomers.add(self)
        first, last = newcomers.objects[0], newcomers.objects[-1]
        names = first.name if first is last else f"{first.name} to {last.name}"
        summary = f"Added {names}{', hidden' if self.hidden else ''}."
        return newcomers.change(summary, _described(first.target))


class Newcomers:
    """Objects on their way into a scene, each with a name that is free."""

    def __init__(self, scene: Scene) -> None:
        self.objects: list[AnyObject] = []
        self._scene = scene
        self._taken = {name_key(each.name) for each in scene.objects}
        self._numbers: dict[str, int] = {}
        self._targets: dict[str, Target] = {}

    def add(self, wanted: Add, *, name_is_secret: bool = False) -> None:
        phrase = one_line(wanted.object, "object")
        if phrase not in self._targets:
            self._targets[phrase] = self._scene.game.target(phrase)
        target = self._targets[phrase]
        count = whole(wanted.count, "The count", 1, limits.OBJECTS)
        if len(self._scene.objects) + len(self.objects) + count > limits.OBJECTS:
            raise TooManyObjectsError
        notes = checked(wanted.notes, "note", limits.NOTES)
        base = target.name if wanted.name is None else one_line(wanted.name, "name")
        if count == 1 and wanted.name is not None and name_key(base) in self._taken:
            raise _name_in_use(base)
        if wanted.hidden not in (True, False):
            raise InvalidInputError(f"hidden must be True or False, not {quote(wanted.hidden)}.")
        for _ in range(count):
            self.objects.append(
                SceneObject(
                    id=self._scene.next_id + len(self.objects),
                    name=self._free_name(base, numbered=count > 1),
                    named=wanted.name is not None and not name_is_secret,
                    phrase=phrase,
                    target=target,
                    hidden=bool(wanted.hidden),
                    notes=notes,
                )
            )

    def _free_name(self, base: str, *, numbered: bool) -> str:
        name = f"{base} 1" if numbered else base
        while name_key(name) in self._taken:
            self._numbers[base] = self._numbers.get(base, 1) + 1
            name = f"{base} {self._numbers[base]}"
        self._taken.add(name_key(name))
        return name

    def change(self, summary: str, lines: tuple[str, ...]) -> Change:
        after = replace(self._scene, objects=(*self._scene.objects, *self.objects))
        return Change(after, summary, lines, about=tuple(each.id for each in self.objects))


class TooManyObjectsError(LimitError):
    def __init__(self) -> None:
        super().__init__(f"A scene holds {limits.OBJECTS:,} objects at most. Use a second scene.")


def _name_in_use(name: str) -> InvalidInputError:
    return InvalidInputError(
        f"There is already an object named {quote(name)}. Choose another name."
    )


def _described(target: Target) -> tuple[str, ...]:
    return (target.description, *target.assumptions)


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
class Hide(Action):
    """Keep an object from the players' view."""

    name: Ref

    def apply(self, scene: Scene, context: Context) -> Change:
        thing = replace(scene.object(self.name), hidden=True)
        return _changed(scene, thing, f"{thing.name} is hidden from the players.")


@dataclass(frozen=True)
class Reveal(Action):
    """Show an object in the players' view."""

    name: Ref

    def apply(self, scene: Scene, context: Context) -> Change:
        thing = replace(scene.object(self.name), hidden=False)
        return _changed(scene, thing, f"{thing.name} is revealed to the players.")


@dataclass(frozen=True)
class Open(Action):
    """Mark an object as opened without damage."""

    name: Ref

    def apply(self, scene: Scene, context: Context) -> Change:
        thing = replace(scene.object(self.name), opened=True)
        return _changed(scene, thing, f"{thing.name} is open.")


@dataclass(frozen=True)
class Close(Action):
    """Shut an object that was opened."""

    name: Ref

    def apply(self, scene: Scene, context: Context) -> Change:
        thing = replace(scene.object(self.name), opened=False)
        return _changed(scene, thing, f"{thing.name} is shut.")


@dataclass(frozen=True)
class SetRemaining(Action):
    """Set the points that remain, counted over all layers."""

    name: Ref
    remaining: int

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
    """Give an object new figures, a new name or new notes. The damage taken so far stays."""

    name: Ref
    object: str | None = None
    new_name: str | None = None
    notes: str | None = None

    def apply(self, scene: Scene, context: Context) -> Change:
        before = thing = scene.object(self.name)
        if (self.object, self.new_name, self.notes) == (None, None, None):
            raise InvalidInputError("Say what to change: the object, its name or its notes.")
        lines: tuple[str, ...] = ()
        if self.object is not None:
            phrase = one_line(self.object, "object")
            thing = replace(thing, phrase=phrase, target=scene.game.target(phrase))
            lines += _described(thing.target)
            if thing.damage:
                was = f"{before.points_left}{before.layers_left}, {before.condition}"
                lines += (f"The {thing.damage:,} damage taken so far stays. It had {was}.",)
        if self.new_name is not None:
            thing = replace(thing, name=one_line(self.new_name, "name"), named=True)
            others = (each for each in scene.objects if each is not before)
            if name_key(thing.name) in (name_key(each.name) for each in others):
                raise _name_in_use(thing.name)
        if self.notes is not None:
            thing = replace(thing, notes=checked(self.notes, "note", limits.NOTES))
        renamed = f", now {thing.name}" if thing.name != before.name else ""
        return _changed(scene, thing, f"Edited {before.name}{renamed}.", *lines)


@dataclass(frozen=True)
class SetAttacker(Action):
    """Remember an attacker, or change one who has that very name.

    What is left out stays as it was. An empty `on` takes them off their object.
    """

    name: str
    attack: str | None = None
    on: Ref | None = None

    def apply(self, scene: Scene, context: Context) -> Change:
        name = one_line(self.name, "name")
        if self.attack is None:
            attacker = scene.attacker(name)
        else:
            text, attack = one_line(self.attack, "attack"), scene.game.attack(self.attack)
            known = (each for each in scene.attackers if name_key(each.name) == name_key(name))
            new = Attacker(id=scene.next_id, name=name, text=text, attack=attack)
            attacker = replace(next(known, new), text=text, attack=attack)
        if self.on is not None:
            attacker = replace(attacker, on=None if self.on == "" else scene.object(self.on).id)
        is_new = attacker.id == scene.next_id
        if is_new and len(scene.attackers) >= limits.ATTACKERS:
            raise LimitError(f"A scene holds {limits.ATTACKERS} attackers at most. Dismiss one.")
        joined = replace(scene, attackers=(*scene.attackers, attacker))
        after = joined if is_new else scene.updated(attacker)
        thing = None if attacker.on is None else scene.object(attacker.on)
        if thing:
            one_round(thing.target, (each.attack for each in after.attackers_on(thing)))
        where = thing.name if thing else "no object"
        summary = f"{attacker.name} {'joins' if is_new else 'now attacks'} with {attacker.attack}"
        longer = (
            each for each in scene.attackers if name_key(each.name).startswith(name_key(name))
        )
        lines = [
            f"This is a new attacker. To change {each.name}, type that whole name."
            for each in longer
        ]
        return Change(
            None if after == scene else after,
            f"{summary}, on {where}.",
            tuple(lines[:1] if is_new else ()),
            (thing.id,) if thing else (),
        )


@dataclass(frozen=True)
class Dismiss(Action):
    """Forget an attacker."""

    name: Ref

    def apply(self, scene: Scene, context: Context) -> Change:
        gone = scene.attacker(self.name)
        others = tuple(each for each in scene.attackers if each is not gone)
        about = () if gone.on is None else (gone.on,)
        return Change(replace(scene, attackers=others), f"Dismissed {gone.name}.", about=about)


@dataclass(frozen=True)
class NextRound(Action):
    """Start the next round, in which everyone has their swings again."""

    def apply(self, scene: Scene, context: Context) -> Change:
        clock = replace(scene.clock, round=scene.clock.round + 1)
        summary = f"Round {clock.round:,} begins." + (
            f" {clock.deadline}." if clock.deadline else ""
        )
        return Change(replace(scene, clock=clock), summary, about=_under_attack(scene))


@dataclass(frozen=True)
class Deadline(Action):
    """Set a deadline in so many rounds, counting this one, or in a time. None clears it."""

    rounds: int | str | None
    label: str = ""

    def apply(self, scene: Scene, context: Context) -> Change:
        clock = replace(scene.clock, last_round=None, label="")
        if self.rounds is not None:
            seconds = Fraction(scene.game.target_type.round_seconds)
            rounds = read_rounds(self.rounds, seconds, "The deadline")
            label = " ".join(checked(self.label, "label").split()) or scene.clock.label
            clock = replace(clock, last_round=clock.round + rounds - 1, label=label)
        after = None if clock == scene.clock else replace(scene, clock=clock)
        return Change(after, f"{clock.deadline or 'No deadline'}.", about=_under_attack(scene))


def _under_attack(scene: Scene) -> tuple[int, ...]:
    worked_on = {each.on for each in scene.attackers}
    return tuple(each.id for each in scene.objects if each.id in worked_on)
