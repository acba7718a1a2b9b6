"""A total or dice called out for an attacker, and which of their swings it is."""

from collections.abc import Sequence
from typing import NamedTuple

from sunderkit import limits
from sunderkit.damage.attack import DamageAttack
from sunderkit.damage.types import is_same_weapon
from sunderkit.errors import SunderError
from sunderkit.model.attack import AnyAttack
from sunderkit.model.target import Target
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.talk.bare_rolls import check_no_bare_roll
from sunderkit.scenes.actions.words import SwingWords
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.text import listing, plain


class PlannedSwing(NamedTuple):
    """One swing that is about to be made."""

    attack: AnyAttack
    place: int = 0  # Which of the attacker's own swings it uses up, counted from 0.


class CalledAttack(NamedTuple):
    """The text of an attack that was called out, with the game and any words to read it with."""

    text: str
    game: AnyGame
    words: SwingWords | None

    def swings(
        self, attacker: AnyAttacker | None, round_: int, targets: Sequence[Target]
    ) -> list[PlannedSwing]:
        """The swings in the text, each matched to one of the attacker's own.

        A swing takes the weapon of the one that it is most like, or else of their next.
        """
        if attacker is None or not attacker.swings:
            return [*map(PlannedSwing, self._typed(None))]
        own = attacker.swings
        places = list(dict.fromkeys([*attacker.next_places(round_), *range(len(own))]))
        typed, first = self._typed_by_any(own, places)
        self._check_totals_are_damage(typed, own)
        places.insert(0, places.pop(places.index(first)))
        planned = []
        for swing in typed:
            place = max(places, key=lambda place: _likeness(swing, own[place]))
            places.append(places.pop(places.index(place)))  # The next swing prefers another.
            # A swing that names an entry has that entry's weapon already.
            called = swing if swing.label else own[place].called_out(swing, targets)
            planned.append(PlannedSwing(called, place))
        return planned

    def _check_totals_are_damage(
        self, typed: Sequence[AnyAttack], own: Sequence[AnyAttack]
    ) -> None:
        """Ask about "I rolled a 17", if that was read as damage but may be the roll to hit."""
        is_short = len(self.text) <= limits.TEXT
        if is_short and any(getattr(each, "attack_roll", None) is None for each in typed):
            line = plain(self.text, "attack")
            check_no_bare_roll(line, lambda roll: any(_may_roll_to_hit(e, roll) for e in own))

    def _typed_by_any(
        self, own: Sequence[AnyAttack], places: Sequence[int]
    ) -> tuple[tuple[AnyAttack, ...], int]:
        """The swings in the text, and the first of those places whose swing it can be read with.

        For example, "20 + 4 fire" can be read only with a swing that has fire damage.
        """
        refusals = []
        for place in places:
            try:
                return self._typed(own[place]), place
            except SunderError as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def _typed(self, by: AnyAttack | None) -> tuple[AnyAttack, ...]:
        """The swings in the text, read with `by` as the usual attack. The first takes the words."""
        if self.words is None:
            return self.game.attack(self.text, by=by).swings
        first, *later = self.words.typed(self.text, by).swings
        return (first, *(self.game.attack(self.text, by=by).swings[1:] if later else ()))


def _may_roll_to_hit(swing: AnyAttack, roll: int) -> bool:
    """Whether a number may be the swing's attack roll.

    It may if the swing has a bonus to hit, or if its game has them and its dice fall short.
    """
    if not isinstance(swing, DamageAttack) or "to_hit" not in swing.roll_keys:
        return False
    most_damage = sum(part.dice.bounds()[1] for part in swing.parts)
    return "to_hit" in swing.given() or roll > most_damage


def _likeness(typed: AnyAttack, own: AnyAttack) -> tuple[bool, bool, bool]:
    """Whether a typed swing names the entry, the weapon and the damage type of an own swing."""
    said, held = (getattr(each, "weapon", "") for each in (typed, own))
    return (
        bool(typed.label) and typed.label == own.label,
        bool(said and held) and is_same_weapon(said, held),
        bool(typed.main_type) and typed.main_type == own.main_type,
    )


def whose_weapon(attacker: AnyAttacker, made: Sequence[PlannedSwing]) -> list[str]:
    """Lines on which of an attacker's swings each one counted as, and on qualities left off."""
    if not attacker.attack:
        return []
    lines = []
    for attack, place in made:
        own = attacker.swings[place]
        if attacker.attack.then:
            which = f"swing {place + 1} of {attacker.times}"
            lines.append(f"Counted as {attacker.name}'s {which}: {own.reading}.")
        if not attack.label and (qualities := own.left_off(attack)):
            lines.append(
                f"This is not {attacker.name}'s usual weapon, so these are left off: "
                f"{listing(qualities)}."
            )
    return list(dict.fromkeys(lines))
