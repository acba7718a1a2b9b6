"""Actions on who swings, and on the rounds that they have to do it in."""

from dataclasses import dataclass, replace
from fractions import Fraction

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.model.strict_text import strict_act
from sunderkit.naming import Ref, name_key
from sunderkit.reading.units import read_rounds
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.attacker import AnyAttacker, Attacker
from sunderkit.scenes.crews import check_size, why_not
from sunderkit.scenes.state import Clock, Scene
from sunderkit.scenes.times import is_long
from sunderkit.text import checked, listing, one_line, percent, quote


@dataclass(frozen=True)
class SetAttacker(Action):
    """Remember an attacker, or change one who has that very name or id.

    `attack` may be a way in or a repair. What is left out stays as it was.
    An empty `on` takes them off their object.
    """

    name: Ref
    attack: str | None = None
    on: Ref | None = None
    only_new: bool = False  # Refuse a name that is known, in place of changing them.
    new_name: str | None = None

    def apply(self, scene: Scene, context: Context) -> Change:
        attacker, reading = self._armed(scene)
        name = attacker.name
        if self.new_name is not None:
            attacker = replace(attacker, name=one_line(self.new_name, "name"))
            others = (name_key(each.name) for each in scene.attackers if each.id != attacker.id)
            if name_key(attacker.name) in others:
                raise _name_in_use(attacker.name)
        if self.on is not None:
            attacker = replace(attacker, on=None if self.on == "" else scene.object(self.on).id)
        is_new = attacker.id == scene.next_id
        if self.only_new and not is_new:
            raise _name_in_use(name)
        if is_new and len(scene.attackers) >= limits.ATTACKERS:
            raise LimitError(f"A scene holds {limits.ATTACKERS} attackers at most. Dismiss one.")
        was = None if is_new else scene.attacker(attacker.id)
        if not was or (was.on, was.span) != (attacker.on, attacker.span):
            attacker = attacker.starting(scene.clock.round)
        joined = replace(scene, attackers=(*scene.attackers, attacker))
        after = joined if is_new else scene.updated(attacker)
        thing = None if attacker.on is None else scene.object(attacker.on)
        tries = []
        if thing:
            check_size(after, thing)
            if attacker.way:
                check = attacker.way.check(thing.target, thing.remaining, jammed=thing.jammed)
                tries.append(f"{check.reading}: {percent(check.chance)} a try")
        where = thing.name if thing else "no object"
        does = "attacks" if attacker.attack else "works"
        summary = f"{attacker.name} {'joins' if is_new else f'now {does}'} with {attacker.act}"
        if attacker.name != name:
            summary = f"{name} is now {attacker.name}, and {does} with {attacker.act}"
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
            (*reading, *tries, *(lines[:1] if is_new else ())),
            (thing.id,) if thing else (),
        )

    def _armed(self, scene: Scene) -> tuple[AnyAttacker, tuple[str, ...]]:
        """The attacker meant, with any new attack, and how a pasted one was read.

        Only a name with an attack makes a new attacker.
        """
        if self.attack is None:
            return scene.attacker(self.name), ()
        if isinstance(self.name, str) and self.new_name is None:
            name = one_line(self.name, "name")
            known = next((a for a in scene.attackers if name_key(a.name) == name_key(name)), None)
        else:
            known = scene.attacker(self.name)
        name = known.name if known else name
        entries = scene.party_entries(name) or dict(known.entries if known else ())
        game = scene.game_with(entries)
        strict = strict_act(game, self.attack)
        text, act = strict.text, Attacker.fields_for(game.act(strict.text))
        attacker = known or Attacker(id=scene.next_id, name=name, text=text, **act)
        return replace(attacker, text=text, entries=(*entries.items(),), **act), strict.lines


def _name_in_use(name: str) -> InvalidInputError:
    return InvalidInputError(f"There is already an attacker named {quote(name)}.")


@dataclass(frozen=True)
class Gather(Action):
    """Move every free attacker onto an object: those on nothing, or on something down or open."""

    name: Ref

    def apply(self, scene: Scene, context: Context) -> Change:
        thing = scene.object(self.name)
        free = [each for each in scene.free_attackers() if each.on != thing.id]
        unable = tuple(filter(None, (why_not(each, thing) for each in free)))
        free = [each for each in free if not why_not(each, thing)]
        if not free:
            return Change(None, "No attacker is free, so nothing changes.", unable, (thing.id,))
        after = scene.updated(*(replace(a, on=thing.id).starting(scene.clock.round) for a in free))
        check_size(after, thing)
        summary = f"Now on {thing.name}: {listing(each.name for each in free)}."
        return Change(after, summary, unable, (thing.id,))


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
    """Start the next round, in which everyone has their swings again, and spans move on."""

    def overwrites(self, scene: Scene) -> Clock:
        return scene.clock

    def apply(self, scene: Scene, context: Context) -> Change:
        now = scene.clock.round + 1
        after = scene.at_round(now)
        begins = f"Round {now:,} begins."
        if is_long(now - 1, scene.round_seconds):
            begins = f"A new round begins: {after.when}."
        standing = {each.id for each in scene.objects if not each.is_through}
        paced = (each for each in scene.attackers if each.span > 1 and each.on in standing)
        due = [each.name for each in paced if each.swings_left(now)]
        lines = (f"Due this round: {listing(due)}.",) if due else ()
        return Change(after, after.with_deadline(begins), lines, scene.under_attack, round=now)


@dataclass(frozen=True)
class Deadline(Action):
    """Set a deadline in so many rounds, counting this one, or in a time. None clears it."""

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
