"""Trying another way in."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.model.ways import Way
from sunderkit.naming import Ref
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.talk.names import text_without_name
from sunderkit.parsing.talk.try_totals import plain_total
from sunderkit.scenes.actions.acts import try_way
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.actions.play import Hit
from sunderkit.scenes.actions.speaker import (
    check_objects_named,
    credited,
    named_attackers,
    speaker_of,
)
from sunderkit.scenes.attacker import AnyAttacker, names_a_dc
from sunderkit.scenes.crews import usable_on, ways_of
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.text import checked, first_few, listing, plain, quote, whole

_NATURAL = re.compile(r"(?<![a-z])(?:with )?(?:an? )?nat(?:ural)? ?([0-9]{1,9})\b", re.IGNORECASE)
_ADDS_A_BONUS = re.compile(r" ?(?:\+|plus|minus) ?[0-9]", re.IGNORECASE)


@dataclass(frozen=True)
class Try(Action):
    """Try another way into an object, such as picking its lock or forcing it.

    Args:
        name: The object, by its name or id.
        way: A check to roll, such as "pick 60%", or a player's total, such as "force 22". Where
            checks have degrees of success, "nat 20" or "nat 1" may follow a total. Leave it out
            to roll the way of the attacker in `by`: the one in hand, or else a party member's
            only one that suits the object. Someone who has no way makes their usual act.
        by: The attacker whose round this uses. A bare total is for the way that they are using,
            or for a party member's only way in. By default it is any attacker whom `way` names.
        round: The round in which it was made, for one that may arrive late. If that round is
            over, it is logged there and uses nothing of the present round.
    """

    name: Ref
    way: str | None = None
    by: Ref | None = None
    round: int | None = None

    def apply(self, scene: Scene, context: Context) -> Change:
        if speaker := speaker_of(scene, self.way, self.by):
            return credited(replace(self, by=speaker.id).apply(scene, context), speaker)
        thing = scene.object(self.name)
        check_objects_named(scene, self.way, [thing])
        attacker = None if self.by is None else scene.attacker(self.by)
        if self.way is None:
            if attacker is None:
                example = quote(scene.game.examples.ways[0])
                raise InvalidInputError(f"Give a way in such as {example}, or say whose it is.")
            if not attacker.way and (entry := _entry_to_try(scene, attacker, thing)):
                return replace(self, way=entry).apply(scene, context)
            return Hit(thing.id, by=attacker.id, round=self.round).apply(scene, context)
        _check_not_natural_alone(self.way)
        text, natural = without_natural(self.way) if thing.target.has_degrees else (self.way, None)
        if attacker and named_attackers(scene, text):
            text = text_without_name(text, attacker.name)
        way = called_way(scene.game_for(attacker), text)
        has_typed_dc = names_a_dc(text)
        way = way.with_dc(way.dc, yields=not has_typed_dc)
        if attacker and (own := attacker.way_on(thing.id) or _only_way(scene, attacker, thing)):
            called = own.called_out(way)
            way = replace(
                called, note=", ".join(filter(None, dict.fromkeys([called.note, way.note])))
            )
        if attacker and not has_typed_dc and (dc := attacker.dc_for(thing.id, way)) is not None:
            way = way.with_dc(dc)
        if scene.game.attack_type.in_place_of(way):
            return Hit(thing.id, way.phrase, by=self.by, round=self.round).apply(scene, context)
        return try_way(scene, thing, way, attacker, context, self.round, natural)


def called_way(game: AnyGame, text: str) -> Way:
    """Read a way in or a total. The total may be said as a sum, or with a comment on it."""
    try:
        return game.way(text, called=True)
    except SunderError:
        with suppress(SunderError):
            said = plain_total(plain(text, "way in"))
            way = game.way(said.text, called=True)
            if way.total is not None:
                return replace(way, note=", ".join(filter(None, [said.note, way.note])))
        raise


def _check_not_natural_alone(text: str) -> None:
    """Ask for the total of a try that gives only what the die showed."""
    found = _NATURAL.search(checked(text, "way in"))
    if found and not re.search("[0-9]", _NATURAL.sub("", text)):
        raise InvalidInputError(
            f"A natural {int(found[1])} is only the die. Give the total, with the bonus in it."
        )


def without_natural(text: str) -> tuple[str, int | None]:
    """Split a text such as "force 22, nat 20" into the way and the natural roll, if any."""
    if not (found := _NATURAL.search(checked(text, "way in"))):
        return text, None
    if _ADDS_A_BONUS.match(text, found.end()):  # In "nat 20 plus 7", the die is part of the sum.
        kept = f"{text[: found.start()]}{text[found.start(1) :]}"
        return kept, whole(int(found[1]), "A natural roll", 1, 20)
    rest = f"{text[: found.start()].rstrip(' ,;(')} {text[found.end() :].lstrip(' )')}"
    return rest.strip(" ,;"), whole(int(found[1]), "A natural roll", 1, 20)


def _entry_to_try(scene: Scene, member: AnyAttacker, thing: AnyObject) -> str | None:
    """The name of the party member's way into the object, or None if they have no ways.

    It is refused if several suit the object, or none does: a try never falls back on a weapon.
    """
    ways = ways_of(scene, member)
    if not ways or thing.is_through:
        return None
    usable = [*usable_on(thing, ways)]
    if len(usable) > 1:
        names = listing(map(quote, first_few(usable, 4)), "or")
        raise InvalidInputError(f"{member.name} has several ways in. Name one: {names}.")
    if not usable:
        why = next(iter(ways.values())).why_not(thing.target, thing.remaining)
        raise InvalidInputError(f"{member.name} has no way into {thing.name}. {why}")
    return usable[0]


def _only_way(scene: Scene, member: AnyAttacker, thing: AnyObject) -> Way | None:
    """The party member's way into the object, if just one of their entries can be used on it."""
    ways = [*usable_on(thing, ways_of(scene, member)).values()]
    return ways[0] if len(ways) == 1 else None
