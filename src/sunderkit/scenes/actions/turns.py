"""Actions on who swings, and on the rounds that they have to do it in."""

from dataclasses import dataclass, replace
from fractions import Fraction

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.model.acts import Act, check_repeatable
from sunderkit.naming import Ref, name_key
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.attacker import AnyAttacker, Attacker, names_a_dc
from sunderkit.scenes.crews import check_size, left_behind, why_not
from sunderkit.scenes.state import AnyObject, Clock, Scene
from sunderkit.text import checked, listing, one_line, percent, quote
from sunderkit.vocabulary.names import words
from sunderkit.vocabulary.units import read_rounds


@dataclass(frozen=True)
class SetAttacker(Action):
    """Add an attacker, or change one who is known. What is left out stays as it is.

    Args:
        name: The attacker's name or id. With an `attack`, a name that nobody has in full makes
            a new attacker.
        attack: What they usually do: an attack, a way in or a repair. It may end in a pace,
            such as "every 30min".
        on: The object that they work on. An empty text takes them off their object.
        only_new: Whether to refuse a name that is known, in place of changing that attacker.
        new_name: Their new name.
    """

    name: Ref
    attack: str | None = None
    on: Ref | None = None
    only_new: bool = False
    new_name: str | None = None

    def apply(self, scene: Scene, context: Context) -> Change:
        attacker, reading = self._armed(scene)
        old_name = attacker.name
        attacker = self._renamed(scene, attacker)
        before = None if attacker.id == scene.next_id else scene.attacker(attacker.id)
        if before and self.only_new:
            raise _name_in_use(old_name)
        if not before or (before.on, before.span) != (attacker.on, attacker.span):
            attacker = attacker.starting(scene.clock.round)
        after = scene.updated(attacker) if before else _with_new_attacker(scene, attacker)
        thing = None if attacker.on is None else scene.object(attacker.on)
        left = self._left_behind(scene, before, attacker) if before else []
        if thing:
            check_size(after, thing)
        lines = [*reading, *left, *_chance_of_a_try(attacker, thing, left)]
        if not before:
            lines += _similar_name_notice(scene, old_name)
        summary = _attacker_summary(attacker, old_name, thing, is_new=not before)
        about = (thing.id,) if thing else ()
        return Change(None if after == scene else after, summary, tuple(lines), about)

    def _renamed(self, scene: Scene, attacker: AnyAttacker) -> AnyAttacker:
        """The attacker under `new_name`, if that is given and no other attacker has it."""
        if self.new_name is None:
            return attacker
        renamed = replace(attacker, name=one_line(self.new_name, "name"))
        others = (name_key(each.name) for each in scene.attackers if each.id != attacker.id)
        if name_key(renamed.name) in others:
            raise _name_in_use(renamed.name)
        return renamed

    def _left_behind(self, scene: Scene, before: AnyAttacker, after: AnyAttacker) -> list[str]:
        """Lines on any pace or DC that held for the attacker before, and no longer does."""
        lines = left_behind(scene, before, after) if self.attack is None else []
        if not lines and before.is_paced_here and not after.is_paced_here:
            return ["The pace that was set for their work no longer holds."]
        return lines

    def _armed(self, scene: Scene) -> tuple[AnyAttacker, tuple[str, ...]]:
        """The attacker who is meant, with any new attack and object, and lines on its reading.

        Only a name that comes with an attack can make a new attacker.
        """
        if self.attack is None:
            attacker = scene.attacker(self.name)
            return attacker.moved_to(self._place(scene, attacker)), ()
        if isinstance(self.name, str) and self.new_name is None:
            name = one_line(self.name, "name")
            known = next((a for a in scene.attackers if name_key(a.name) == name_key(name)), None)
        else:
            known = scene.attacker(self.name)
        name = known.name if known else name
        entries = scene.party_entries(name) or dict(known.entries if known else ())
        game = scene.game_with(entries)
        strict = game.read_act(self.attack)
        text, act = strict.text, game.act(strict.text)
        check_repeatable([act])
        attacker = known or Attacker(
            id=scene.next_id, name=name, text=text, **Attacker.fields_for(act)
        )
        attacker = _rearmed(scene, attacker, text, act, self._place(scene, attacker))
        return replace(attacker, entries=(*entries.items(),)), strict.lines

    def _place(self, scene: Scene, attacker: AnyAttacker) -> int | None:
        """The id of the object that the attacker is to be on, or None for no object."""
        if self.on is None:
            return attacker.on
        return None if self.on == "" else scene.object(self.on).id


def _with_new_attacker(scene: Scene, attacker: AnyAttacker) -> Scene:
    if len(scene.attackers) >= limits.ATTACKERS:
        raise LimitError(f"A scene holds {limits.ATTACKERS} attackers at most. Dismiss one.")
    return replace(scene, attackers=(*scene.attackers, attacker))


def _similar_name_notice(scene: Scene, name: str) -> list[str]:
    """A warning if a new attacker's name is the beginning of another's, who may have been meant."""
    for each in scene.attackers:
        if name_key(each.name).startswith(name_key(name)):
            return [f"This is a new attacker. To change {each.name}, type that whole name."]
    return []


def _attacker_summary(
    attacker: AnyAttacker, old_name: str, thing: AnyObject | None, *, is_new: bool
) -> str:
    """The log's sentence for an attacker who has joined, or been changed or renamed."""
    does = "attacks" if attacker.attack else "works"
    if attacker.name != old_name:
        opening = f"{old_name} is now {attacker.name}, and {does}"
    elif is_new:
        opening = f"{attacker.name} joins"
    else:
        opening = f"{attacker.name} now {does}"
    return f"{opening} with {attacker.act}, on {thing.name if thing else 'no object'}."


def _rearmed(
    scene: Scene, before: AnyAttacker, text: str, act: Act, place: int | None
) -> AnyAttacker:
    """The attacker with a new act, on the object whose id is `place`.

    The pace of their work on that object still holds, and so does a DC that was typed because
    the object has none, unless the new text gives its own.
    """
    after = before.with_typed_act(text, act, place)
    if place is None:
        return after
    if after.way and not names_a_dc(text) and (dc := before.dc_for(place, after.way)) is not None:
        thing = scene.object(place)
        if after.way.with_dc(dc).overruled_dc(thing.target, thing.remaining) is None:
            after = after.with_dc_here(dc)
    stays_at_work = before.on == place and before.is_paced_here and not after.repair
    if stays_at_work and "every" not in words(text):
        after = replace(after.paced(before.act.every, scene.clock.round), acts_in=before.acts_in)
    return after


def _chance_of_a_try(attacker: AnyAttacker, thing: AnyObject | None, left: list[str]) -> list[str]:
    """The line that gives the chance of an attacker's way in, if that is their act.

    `left` has the lines on a DC or pace that they have just left behind. If the way cannot be
    tried without it, the refusal begins with those lines.
    """
    way = attacker.way
    if way is None:
        return []
    if thing is None:
        return [] if way.dc is None else [f"DC {way.dc} holds only where an object has no DC."]
    if left and (why := way.why_not(thing.target, thing.remaining)):
        raise InvalidInputError(" ".join([*left, why]))
    check = way.check(thing.target, thing.remaining, jammed=thing.jammed)
    return [f"{check.reading}: {percent(check.chance)} a try"]


def _name_in_use(name: str) -> InvalidInputError:
    return InvalidInputError(f"There is already an attacker named {quote(name)}.")


@dataclass(frozen=True)
class Gather(Action):
    """Move every free attacker onto an object.

    An attacker is free if they are on nothing, or on something that is broken or open.

    Args:
        name: The object, by its name or id.
    """

    name: Ref

    def apply(self, scene: Scene, context: Context) -> Change:
        thing = scene.object(self.name)
        free = [each for each in scene.free_attackers() if each.on != thing.id]
        unable = tuple(filter(None, (why_not(each, thing) for each in free)))
        free = [each for each in free if not why_not(each, thing)]
        if not free:
            return Change(None, "No attacker is free, so nothing changes.", unable, (thing.id,))
        moved = [each.moved_to(thing.id).starting(scene.clock.round) for each in free]
        after = scene.updated(*moved)
        left = [
            line for pair in zip(free, moved, strict=True) for line in left_behind(scene, *pair)
        ]
        check_size(after, thing)
        summary = f"Now on {thing.name}: {listing(each.name for each in free)}."
        return Change(after, summary, (*left, *unable), (thing.id,))


@dataclass(frozen=True)
class Dismiss(Action):
    """Take an attacker out of the scene.

    Args:
        name: The attacker, by their name or id.
    """

    name: Ref

    def apply(self, scene: Scene, context: Context) -> Change:
        gone = scene.attacker(self.name)
        others = tuple(each for each in scene.attackers if each is not gone)
        about = () if gone.on is None else (gone.on,)
        return Change(replace(scene, attackers=others), f"Dismissed {gone.name}.", about=about)


@dataclass(frozen=True)
class NextRound(Action):
    """Start the next round, in which everyone has their swings again.

    Those who act only every few rounds come one round nearer to their next act.
    """

    def overwrites(self, scene: Scene) -> Clock:
        return scene.clock

    def apply(self, scene: Scene, context: Context) -> Change:
        now = scene.clock.round + 1
        after = scene.at_round(now)
        begins = f"A new round begins: {after.when}." if after.is_long else f"Round {now:,} begins."
        standing = {each.id for each in scene.objects if not each.is_through}
        paced = (each for each in scene.attackers if each.span > 1 and each.on in standing)
        due = [each.name for each in paced if each.swings_left(now)]
        lines = (f"Due this round: {listing(due)}.",) if due else ()
        return Change(after, after.with_deadline(begins), lines, scene.under_attack, round=now)


@dataclass(frozen=True)
class Deadline(Action):
    """Set the scene's deadline, or clear it.

    Args:
        rounds: The rounds until the deadline, counting this one, or a time such as "10min".
            No value (null, or None in Python) clears the deadline.
        label: What happens then, such as "Guards arrive". By default, an earlier label stays.
    """

    rounds: int | str | None
    label: str = ""

    def apply(self, scene: Scene, context: Context) -> Change:
        clock = replace(scene.clock, last_round=None, label="")
        if self.rounds is not None:
            seconds = Fraction(scene.round_seconds)
            rounds = read_rounds(self.rounds, seconds, "The deadline")
            label = " ".join(checked(self.label, "label").split()) or scene.clock.label
            clock = replace(clock, last_round=clock.round + rounds - 1, label=label)
        after = replace(scene, clock=clock)
        summary = f"{after.deadline or 'No deadline'}."
        if clock == scene.clock:
            return Change(None, summary, about=scene.under_attack)
        if scene.deadline and clock.last_round is not None:
            summary += f" This replaces the earlier deadline ({scene.deadline})."
        return Change(after, summary, about=scene.under_attack)
