"""A total or dice called out for an attacker, and which of their swings it is."""

from collections.abc import Sequence
from typing import NamedTuple

from sunderkit.damage.types import is_same_weapon
from sunderkit.errors import SunderError
from sunderkit.model.attack import AnyAttack
from sunderkit.model.target import Target
from sunderkit.parsing.game import AnyGame
from sunderkit.scenes.actions.words import SwingWords
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.text import listing


class Planned(NamedTuple):
    attack: AnyAttack  # One swing.
    place: int = 0  # Of the attacker's own swing that it uses.


class Call(NamedTuple):
    text: str
    game: AnyGame
    words: SwingWords | None

    def swings(
        self, attacker: AnyAttacker | None, round_: int, targets: Sequence[Target]
    ) -> list[Planned]:
        """Each has the weapon of the attacker's swing that it names, or else of their next."""
        if attacker is None or not attacker.swings:
            return [*map(Planned, self._typed(None))]
        own = attacker.swings
        places = list(dict.fromkeys([*attacker.next_places(round_), *range(len(own))]))
        typed, first = self._typed_by_any(own, places)
        places.insert(0, places.pop(places.index(first)))
        planned = []
        for swing in typed:
            place = max(places, key=lambda place: _likeness(swing, own[place]))
            places.append(places.pop(places.index(place)))
            # An entry is a weapon of its own.
            called = swing if swing.label else own[place].called_out(swing, targets)
            planned.append(Planned(called, place))
        return planned

    def _typed_by_any(
        self, own: Sequence[AnyAttack], places: Sequence[int]
    ) -> tuple[tuple[AnyAttack, ...], int]:
        """With the first place that it reads for: "20 + 4 fire" needs a swing with that rider."""
        refusals = []
        for place in places:
            try:
                return self._typed(own[place]), place
            except SunderError as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def _typed(self, by: AnyAttack | None) -> tuple[AnyAttack, ...]:
        if self.words is None:
            return self.game.attack(self.text, by=by).swings
        first, *later = self.words.typed(self.text, by).swings
        return (first, *(self.game.attack(self.text, by=by).swings[1:] if later else ()))


def _likeness(typed: AnyAttack, own: AnyAttack) -> tuple[bool, bool, bool]:
    """Whether it names that swing's entry, its weapon, and its damage type."""
    said, held = (getattr(each, "weapon", "") for each in (typed, own))
    return (
        bool(typed.label) and typed.label == own.label,
        bool(said and held) and is_same_weapon(said, held),
        bool(typed.main_type) and typed.main_type == own.main_type,
    )


def whose_weapon(attacker: AnyAttacker, made: Sequence[Planned]) -> list[str]:
    """Which of their unlike swings each was taken for, and any qualities that it did not get."""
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
