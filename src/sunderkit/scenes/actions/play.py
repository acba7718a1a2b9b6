"""Swinging at an object."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from sunderkit import limits
from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.model.attack import AnyAttack
from sunderkit.model.report import set_aside_lines
from sunderkit.model.strike import Strike, Throw, strike
from sunderkit.naming import NameIndex, Ref
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.reading import StrictText
from sunderkit.parsing.talk.names import is_weighty_name, text_without_name, without_name
from sunderkit.scenes.actions.acts import roll_usual_act
from sunderkit.scenes.actions.calls import CalledAttack, PlannedSwing, whose_weapon
from sunderkit.scenes.actions.change import (
    Action,
    Blow,
    Change,
    Context,
    ObjectLines,
    already_through,
)
from sunderkit.scenes.actions.speaker import (
    check_objects_named,
    credited,
    named_attackers,
    speaker_of,
)
from sunderkit.scenes.actions.timing import (
    counts_in,
    having_swung,
    other_round,
    out_of_turn,
    too_late,
)
from sunderkit.scenes.actions.words import SwingWords, set_aside_notice
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.text import checked, listing, quote, whole


@dataclass(frozen=True)
class Hit(Action):
    """Hit an object: apply a total that a player called out, or roll an attack.

    Args:
        name: The object, by its name or id.
        attack: A total such as "14 slashing", dice to roll, or a pasted stat line. A total of 0
            records a miss. An attack roll alone, such as "18 to hit", rolls the attacker's own
            damage if it hits. Leave it out to roll the usual act of the attacker in `by`.
        by: The attacker whose turn this uses. A bare total keeps their weapon's damage types
            and qualities. By default it is any attacker whom `attack` names.
        also: More objects that the same roll hits.
        words: Attack words, such as "advantage", that hold for the first swing only.
        swings: The most swings to make. By default, all of them are made.
        round: The round in which it was made, for one that may arrive late. If that round is
            over, it is logged there and uses nothing of the present round.
    """

    name: Ref
    attack: str | None = None
    by: Ref | None = None
    also: tuple[Ref, ...] = ()
    words: str = ""
    swings: int | None = None
    round: int | None = None

    def apply(self, scene: Scene, context: Context) -> Change:
        if speaker := speaker_of(scene, self.attack, self.by):
            return credited(replace(self, by=speaker.id)._make(scene, context), speaker)
        return self._make(scene, context)

    def _make(self, scene: Scene, context: Context) -> Change:
        """Work out the hit, once `by` is settled."""
        named = self._objects(scene)
        check_objects_named(scene, self.attack, named)
        attacker = None if self.by is None else scene.attacker(self.by)
        if attacker and not attacker.attack:
            self._check_for_non_attacker(scene, attacker, len(named))
            if self.attack is None:
                return roll_usual_act(scene, named[0], attacker, context, self.round)
        return self._without_weighty_name(scene, attacker)._swing_at(
            named, scene, attacker, context
        )

    def _without_weighty_name(self, scene: Scene, attacker: AnyAttacker | None) -> "Hit":
        """The hit without a leading name such as Max, which the attack's reader would refuse."""
        is_weighty = attacker is not None and is_weighty_name(attacker.name)
        if attacker and self.attack and is_weighty and named_attackers(scene, self.attack):
            return replace(self, attack=text_without_name(self.attack, attacker.name))
        return self

    def _objects(self, scene: Scene) -> list[AnyObject]:
        """The objects in `name` and `also`, none of which may be named twice."""
        also = (self.also,) if isinstance(self.also, Ref) else self.also
        named = list(map(NameIndex(scene.objects, "object").pick, (self.name, *also)))
        times = Counter(each.id for each in named)
        if twice := next((each for each in named if times[each.id] > 1), None):
            raise InvalidInputError(f"{quote(twice.name)} is named twice. One shot hits it once.")
        return named

    def _check_for_non_attacker(self, scene: Scene, who: AnyAttacker, object_count: int) -> None:
        """Refuse what has no clear meaning for someone whose act is a way in or a repair."""
        if self.attack is None:
            if object_count > 1 or self.words.strip():
                raise InvalidInputError(
                    f"{who.name} has no attack, so there is no swing to take words or to "
                    "hit a second object. Give an attack, or leave those out."
                )
        elif _may_be_own_total(self.attack, who, scene.game_for(who)):
            own, action = ("a repair", "repair") if who.repair else ("their check", "try")
            raise InvalidInputError(
                f"{who.name} has no attack, so that may be {own}. If so, enter it as a {action}. "
                f"For a hit, write it like {quote(scene.game.examples.total)}."
            ).with_command_advice(f'A {action} is "scene {action}".')

    def _swing_at(
        self, named: list[AnyObject], scene: Scene, attacker: AnyAttacker | None, context: Context
    ) -> Change:
        """Read the attack, roll its swings at those objects, and describe what happened."""
        game, about = scene.game_for(attacker), tuple(each.id for each in named)
        standing = [each for each in named if each.remaining]
        words = SwingWords(game, self.words) if checked(self.words, "words").strip() else None
        round_ = counts_in(scene, self.round)
        strict = self._strict_attack(game)
        hit = replace(self, attack=strict.text) if strict.is_pasted else self
        planned = hit._planned(scene, attacker, standing, words, round_)
        lines = [already_through(each) for each in named if not each.remaining]
        if not standing:
            return Change(None, " ".join(lines), about=about)

        struck, blows, made = self._roll_swings(planned, standing, context.rng)
        after = scene.updated(*struck)
        lines += strict.remarks
        set_aside = (piece for each in made for piece in each.attack.set_aside)
        lines += (str(line.text) for line in set_aside_lines(set_aside))
        if words and words.set_aside:
            lines.append(set_aside_notice(words.set_aside, "swing"))
        lines += self._timing_lines(scene, standing, struck)
        harm = listing(map(_harm_done, standing, struck))
        if attacker:
            if self.attack is not None:
                lines += whose_weapon(attacker, made)
            lines += out_of_turn(scene, attacker, round_)
            places = [each.place for each in made]
            after = after.updated(having_swung(scene, attacker, round_, len(made), places))
        summary = f"{attacker.name} swings: {harm}." if attacker else f"{harm}."
        by_object = tuple(
            ObjectLines(each.id, () if each.remaining else (already_through(each),))
            for each in named
        )
        return Change(
            after,
            summary,
            tuple(lines),
            about,
            tuple(blows),
            is_play=True,
            round=round_,
            by_object=by_object,
        )

    def _strict_attack(self, game: AnyGame) -> StrictText:
        """The attack as strict text, with remarks if it was pasted. It is empty if unreadable."""
        if self.attack is not None:
            with suppress(SunderError):  # The text may make sense only with the attacker's weapon.
                return game.read_act(self.attack)
        return StrictText("")

    def _roll_swings(
        self, planned: list[PlannedSwing], standing: list[AnyObject], rng: Random
    ) -> tuple[list[AnyObject], list[Blow], list[PlannedSwing]]:
        """Roll the swings in order, until no object is left to hit.

        Returns the objects as they are afterwards, each blow, and the swings that were made.
        """
        things = list(standing)
        blows: list[Blow] = []
        made: list[PlannedSwing] = []
        # An attacker's own swings stop once they get through, and are kept for something else.
        stops = [0 if self.attack or each.breached else each.target.through_at for each in things]
        for swing in planned:
            if all(each.remaining <= stop for each, stop in zip(things, stops, strict=True)):
                break
            made.append(swing)
            throw = Throw(rng)  # Every object takes the same roll.
            for index, thing in enumerate(things):
                if thing.remaining:
                    result = strike(thing.target, swing.attack, thing.remaining, throw)
                    landed = _landed(swing.attack, result)
                    things[index] = thing.struck(result.remaining, landed=landed)
                    blows.append(Blow(thing.name, result, thing.id))
        return things, blows, made

    def _timing_lines(
        self, scene: Scene, before: list[AnyObject], after: list[AnyObject]
    ) -> list[str]:
        """Say if the hit was made for another round, or got through only after the deadline."""
        lines = other_round(scene, self.round)
        if any(
            new.is_through and not old.is_through for old, new in zip(before, after, strict=True)
        ):
            lines += too_late(scene, self.round)
        return lines

    def _planned(
        self,
        scene: Scene,
        attacker: AnyAttacker | None,
        things: list[AnyObject],
        words: SwingWords | None,
        round_: int,
    ) -> list[PlannedSwing]:
        """The swings to make, in order: those that were typed, or else the attacker's own."""
        if self.attack is not None:
            call = CalledAttack(self.attack, scene.game_for(attacker), words)
            planned = call.swings(attacker, round_, [each.target for each in things])
        elif attacker and attacker.attack:
            planned = [PlannedSwing(attacker.swings[at], at) for at in attacker.next_places(round_)]
            if words:
                planned[0] = planned[0]._replace(attack=words.rolled(planned[0].attack))
        else:
            example = quote(scene.game.examples.total)
            raise InvalidInputError(f"Give an attack such as {example}, or say whose it is.")
        if attacker:
            planned = [p._replace(attack=without_name(p.attack, attacker.name)) for p in planned]
        if words:
            first = planned[0].attack
            qualified = replace(words.qualified(first), set_aside=first.set_aside)
            planned[0] = planned[0]._replace(attack=qualified)
        made = attacker.swings_used if attacker and attacker.swung_in == round_ else 0
        planned = [p._replace(attack=p.attack.at_place(n)) for n, p in enumerate(planned, made)]
        if self.swings is None:
            return planned
        return planned[: whole(self.swings, "The number of swings", 1, limits.SWINGS)]


def _may_be_own_total(text: str, who: AnyAttacker, game: AnyGame) -> bool:
    """Whether a hit by someone with no attack is a total with no sign of being damage."""
    try:
        way = game.way(text, called=True)
    except SunderError:
        return False
    if way.total is None or game.attack_type.in_place_of(way):
        return False
    try:
        is_bare = game.attack(text) == game.attack(str(way.total))
    except SunderError:
        return True
    return is_bare or (who.way is not None and way.aim == who.way.aim)


def _landed(attack: AnyAttack, result: Strike) -> bool:
    """Whether the players saw the swing connect. The GM records a miss as a total of 0."""
    return result.landed and (result.points > 0 or not attack.is_total_of_zero)


def _harm_done(before: AnyObject, after: AnyObject) -> str:
    """What a hit did to one object, such as "Door loses 7 hit points" or "Door is unharmed"."""
    lost = before.remaining - after.remaining
    if not lost:
        return f"{after.name} is unharmed"
    is_news = after.breached and (not before.breached or not after.remaining)
    fell = f" and is {after.condition}" if is_news else ""
    return f"{after.name} loses {lost:,} {after.target.points_name}{fell}"
