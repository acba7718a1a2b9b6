"""Swinging at an object."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace

from sunderkit import limits
from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.model.attack import AnyAttack
from sunderkit.model.strike import Strike, Throw, strike
from sunderkit.naming import NameIndex, Ref
from sunderkit.parsing.strict_text import StrictText, strict_act
from sunderkit.scenes.actions.acts import own_act
from sunderkit.scenes.actions.calls import Call, Planned, whose_weapon
from sunderkit.scenes.actions.change import Action, Blow, Change, Context, already_through
from sunderkit.scenes.actions.timing import (
    counts_in,
    having_swung,
    other_round,
    out_of_turn,
    too_late,
)
from sunderkit.scenes.actions.words import SwingWords
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.text import checked, listing, quote, whole


@dataclass(frozen=True)
class Hit(Action):
    """Apply a called-out total, or roll. `also` takes the same roll to more objects.

    With `by`, no attack rolls their act, and a bare total keeps their types and qualities.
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
        if attacker and not attacker.attack and self.attack is None:
            if also or self.words.strip():
                raise InvalidInputError(
                    f"{attacker.name} has no attack, so there is no swing to take words or to "
                    "hit a second object. Give an attack, or leave those out."
                )
            return own_act(scene, named[0], attacker, context, self.round)
        if attacker and not attacker.attack and str(self.attack).strip().isdecimal():
            own = (
                'a repair, use "scene repair"'
                if attacker.repair
                else 'their check, use "scene try"'
            )
            raise InvalidInputError(
                f"{attacker.name} has no attack, so a bare number may not be damage. "
                f"For a hit, write it like {quote(scene.game.examples.total)}. For {own}."
            )
        game = scene.game_for(attacker)
        standing = [each for each in named if each.remaining]
        words = SwingWords(game, self.words) if checked(self.words, "words").strip() else None
        round_ = counts_in(scene, self.round)
        strict = StrictText("")
        if self.attack is not None:
            with suppress(SunderError):  # It may read only with the attacker's own weapon.
                strict = strict_act(game, self.attack)
        called = replace(self, attack=strict.text) if strict.is_pasted else self
        planned = called._planned(scene, attacker, standing, words, round_)
        lines = [already_through(each) for each in named if not each.remaining]
        if not standing:
            return Change(None, " ".join(lines), about=about)

        things, blows, swings = list(standing), [], 0
        # An attacker's own swings stop once they get through, and are kept for something else.
        ends = [0 if self.attack or e.breached else e.target.through_at for e in standing]
        while swings < len(planned) and any(
            each.remaining > end for each, end in zip(things, ends, strict=True)
        ):
            attack, throw = planned[swings].attack, Throw(context.rng)
            swings += 1
            for index, thing in enumerate(things):
                if thing.remaining:
                    result = strike(thing.target, attack, thing.remaining, throw)
                    things[index] = thing.struck(result.remaining, landed=_landed(attack, result))
                    blows.append(Blow(thing.name, result))
        after = scene.updated(*things)
        lines += strict.remarks
        if words and words.set_aside:
            lines.append(f"Set aside, as no use to this swing: {listing(words.set_aside)}.")
        lines += other_round(scene, self.round)
        if any(new.is_through > old.is_through for old, new in zip(standing, things, strict=True)):
            lines += too_late(scene, self.round)
        if attacker:
            made = planned[:swings]
            if self.attack is not None:
                lines += whose_weapon(attacker, made)
            lines += out_of_turn(scene, attacker, round_)
            places = [each.place for each in made]
            after = after.updated(having_swung(scene, attacker, round_, swings, places))
        harm = listing(map(_harm_done, standing, things))
        summary = f"{attacker.name} swings: {harm}." if attacker else f"{harm}."
        return Change(after, summary, tuple(lines), about, tuple(blows), is_play=True, round=round_)

    def _planned(
        self,
        scene: Scene,
        attacker: AnyAttacker | None,
        things: list[AnyObject],
        words: SwingWords | None,
        round_: int,
    ) -> list[Planned]:
        if self.attack is not None:
            call = Call(self.attack, scene.game_for(attacker), words)
            planned = call.swings(attacker, round_, [each.target for each in things])
        elif attacker and attacker.attack:
            planned = [Planned(attacker.swings[at], at) for at in attacker.next_places(round_)]
            if words:
                planned[0] = planned[0]._replace(attack=words.rolled(planned[0].attack))
        else:
            example = quote(scene.game.examples.total)
            raise InvalidInputError(f"Give an attack such as {example}, or say whose it is.")
        if words:
            planned[0] = planned[0]._replace(attack=words.qualified(planned[0].attack))
        made = attacker.swings_used if attacker and attacker.swung_in == round_ else 0
        planned = [p._replace(attack=p.attack.at_place(n)) for n, p in enumerate(planned, made)]
        if self.swings is None:
            return planned
        return planned[: whole(self.swings, "The number of swings", 1, limits.SWINGS)]


def _landed(attack: AnyAttack, result: Strike) -> bool:
    """A total of 0 is how the GM records a miss."""
    is_zero = not re.search("[1-9]", attack.written_dice(as_typed=False))
    return result.landed and (result.points > 0 or not is_zero)


def _harm_done(before: AnyObject, after: AnyObject) -> str:
    lost = before.remaining - after.remaining
    if not lost:
        return f"{after.name} is unharmed"
    is_news = after.breached and (not before.breached or not after.remaining)
    fell = f" and is {after.condition}" if is_news else ""
    return f"{after.name} loses {lost:,} {after.target.points_name}{fell}"
