"""Actions that swing at an object, or try another way in."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from sunderkit import limits
from sunderkit.errors import InvalidInputError
from sunderkit.model.attack import AnyAttack
from sunderkit.model.strike import Strike, Throw, strike
from sunderkit.naming import NameIndex, Ref
from sunderkit.scenes.actions.change import Action, Blow, Change, Context
from sunderkit.scenes.actions.words import SwingWords
from sunderkit.scenes.state import MOST_COUNTED, AnyAttacker, AnyObject, Scene
from sunderkit.text import checked, listing, percent, quote, whole


def already_down(thing: AnyObject) -> str:
    return f"{thing.name} is already {thing.target.fallen}, so nothing changes."


@dataclass(frozen=True)
class Hit(Action):
    """Apply a called-out total, or roll. `also` takes the same roll to more objects.

    With `by`, no attack rolls theirs, and a bare total keeps their types and qualities.
    `words` hold for the first swing only. `swings` makes just so many.
    `round` is the one that it was made in: if that is over, it uses no swing of the present one.
    """

    name: Ref
    attack: str | None = None
    by: Ref | None = None
    also: tuple[Ref, ...] = ()
    words: str = ""
    swings: int | None = None
    round: int | None = None

    def apply(self, scene: Scene, context: Context) -> Change:
        also = (self.also,) if isinstance(self.also, Ref) else self.also
        named = list(map(NameIndex(scene.objects, "object").pick, (self.name, *also)))
        about = tuple(each.id for each in named)
        times = Counter(about)
        if twice := next((each for each in named if times[each.id] > 1), None):
            raise InvalidInputError(f"{quote(twice.name)} is named twice. One shot hits it once.")
        attacker = None if self.by is None else scene.attacker(self.by)
        game = scene.game_for(attacker)
        standing = [each for each in named if not each.breached]
        words = SwingWords(game, self.words) if checked(self.words, "words").strip() else None
        round_ = _counts_in(scene, self.round)
        attacks = self._attacks(scene, attacker, standing, words, round_)
        lines = [already_down(each) for each in named if each.breached]
        if not standing:
            return Change(None, " ".join(lines), about=about)

        things, blows, swings = list(standing), [], 0
        while swings < len(attacks) and not all(each.breached for each in things):
            attack, throw = attacks[swings], Throw(context.rng)
            swings += 1
            for index, thing in enumerate(things):
                if not thing.breached:
                    result = strike(thing.target, attack, thing.remaining, throw)
                    things[index] = thing.struck(result.remaining, landed=_landed(attack, result))
                    blows.append(Blow(thing.name, result))
        after = scene.updated(*things)
        if words and words.set_aside:
            lines.append(f"Set aside, as no use to this swing: {listing(words.set_aside)}.")
        lines += _other_round(scene, self.round)
        if attacker:
            lines += _left_off(attacker, attacks[0]) + _second_swing(attacker, round_)
            after = after.updated(_having_swung(scene, attacker, round_, swings))
        harm = listing(map(_harm_done, standing, things))
        summary = f"{attacker.name} swings: {harm}." if attacker else f"{harm}."
        return Change(after, summary, tuple(lines), about, tuple(blows), is_play=True, round=round_)

    def _attacks(
        self,
        scene: Scene,
        attacker: AnyAttacker | None,
        things: list[AnyObject],
        words: SwingWords | None,
        round_: int,
    ) -> list[AnyAttack]:
        """One for each swing."""
        usual, game = attacker.attack if attacker else None, scene.game_for(attacker)

        def read(words: SwingWords | None) -> AnyAttack:
            if self.attack is not None:
                text = self.attack
                typed = words.typed(text, usual) if words else game.attack(text, by=usual)
                if typed.label:
                    return typed  # An entry is a weapon of its own.
                return usual.called_out(typed, [e.target for e in things]) if usual else typed
            if attacker is None:
                example = quote(scene.game.examples.total)
                raise InvalidInputError(f"Give an attack such as {example}, or say whose it is.")
            times = attacker.swings_left(round_) or attacker.attack.times
            rolled: AnyAttack = replace(attacker.attack, times=times)
            return words.rolled(rolled) if words else rolled

        first = read(words)
        times = first.times
        if self.swings is not None:
            times = min(times, whole(self.swings, "The number of swings", 1, limits.SWINGS))
        if words is None:
            return [first] * times
        return [words.qualified(first), *(read(None) for _ in range(times - 1))]


def _landed(attack: AnyAttack, result: Strike) -> bool:
    """A total of 0 is how the GM records a miss."""
    is_zero = not re.search("[1-9]", attack.written_dice(as_typed=False))
    return result.landed and (result.points > 0 or not is_zero)


def _harm_done(before: AnyObject, after: AnyObject) -> str:
    lost = before.remaining - after.remaining
    if not lost:
        return f"{after.name} is unharmed"
    fell = f" and is {after.target.fallen}" if after.breached else ""
    return f"{after.name} loses {lost:,} {after.target.points_name}{fell}"


def _left_off(attacker: AnyAttacker, attack: AnyAttack) -> list[str]:
    if attack.label or not (qualities := attacker.attack.left_off(attack)):
        return []
    return [
        f"This is not {attacker.name}'s usual weapon, so these are left off: {listing(qualities)}."
    ]


def _counts_in(scene: Scene, made_in: int | None) -> int:
    """A round that has not begun, since its start was cancelled or undone, can hold no swing."""
    if made_in is None:
        return scene.clock.round
    return min(whole(made_in, "The round", 1, MOST_COUNTED), scene.clock.round)


def _other_round(scene: Scene, made_in: int | None) -> list[str]:
    now = scene.clock.round
    if made_in is None or made_in == now:
        return []
    if made_in > now:
        return [f"Made for round {made_in:,}, which has not begun, so it counts in round {now:,}."]
    return [f"Made in round {made_in:,}, so it uses no swing of round {now:,}."]


def _having_swung(scene: Scene, attacker: AnyAttacker, round_: int, swings: int) -> AnyAttacker:
    """Only their latest round's swings are counted, and a late one must not replace that count."""
    if round_ < attacker.swung_in <= scene.clock.round:
        return attacker
    return attacker.having_swung(round_, swings)


def _second_swing(attacker: AnyAttacker, round_: int) -> list[str]:
    if attacker.swings_left(round_):
        return []
    return [f"{attacker.name} had already swung in round {round_:,}."]


@dataclass(frozen=True)
class Try(Action):
    """Roll another way in, such as "pick 60%". It takes the round of the attacker it is `by`.

    `round` is as for a hit.
    """

    name: Ref
    way: str
    by: Ref | None = None
    round: int | None = None

    def apply(self, scene: Scene, context: Context) -> Change:
        thing = scene.object(self.name)
        attacker = None if self.by is None else scene.attacker(self.by)
        way = scene.game_for(attacker).way(self.way)
        round_ = _counts_in(scene, self.round)
        if thing.is_through:
            is_open = f"{thing.name} is already open, so nothing changes."
            return Change(
                None, already_down(thing) if thing.breached else is_open, about=(thing.id,)
            )
        check = way.check(thing.target, thing.remaining)
        success, working = check.attempt(context.rng)
        lines = [f"{check.reading}: {percent(check.chance)} a try", working]
        lines += _other_round(scene, self.round)
        after = scene.updated(replace(thing, opened=success))
        if attacker:
            lines += _second_swing(attacker, round_)
            after = after.updated(_having_swung(scene, attacker, round_, attacker.attack.times))
        result = f"{thing.name} {'is open' if success else 'holds'} ({check.label})."
        summary = f"{attacker.name} tries: {result}" if attacker else result
        return Change(after, summary, tuple(lines), (thing.id,), is_play=True, round=round_)
