"""Pathfinder's attacks: halving first, then hardness."""

import re
from dataclasses import dataclass
from typing import ClassVar

from sunderkit.damage.attack import (
    HIT_CHANCE,
    HIT_CHANCE_MODIFIER,
    DamageAttack,
    add_up,
    read_parts,
    written,
)
from sunderkit.damage.forcing import Forcing, read_forcing
from sunderkit.damage.types import PHYSICAL
from sunderkit.dice import Amount
from sunderkit.errors import InvalidInputError
from sunderkit.games.pathfinder.objects import PathfinderTarget
from sunderkit.games.pathfinder.tables import ENERGIES, SIZE_BONUS, TYPES
from sunderkit.model.attack import Swing
from sunderkit.model.target import Target
from sunderkit.reading.clauses import Clause, any_of, take_words
from sunderkit.reading.modifiers import Modifier

ADAMANTINE_STOPS_AT = 20

_MELEE_TYPES = {"", *PHYSICAL}
_STONE_ADVICE = (
    "Most melee weapons barely mark stone. The figures assume one that does, like a pick."
)
_ROPE_ADVICE = (
    "A club or other blunt weapon cannot cut a rope. The figures assume that you allow it."
)
_QUALITIES = ("ranged", "siege", "adamantine", "effective", "ignore_hardness")

ATTACK_WORDS = (
    Modifier("Damage type", "{}", "the type of the dice before it", TYPES.names),
    HIT_CHANCE_MODIFIER,
    Modifier("Ranged", "ranged", "halved before hardness"),
    Modifier("Siege engine", "siege", "ranged, but not halved"),
    Modifier("Adamantine", "adamantine", "ignores hardness below 20"),
    Modifier("Effective energy", "effective", "its energy damage is not halved"),
    Modifier("Ignore hardness", "ignore hardness", "the GM's call"),
)
_CLAUSES = (
    HIT_CHANCE,
    Clause("ranged", "ranged"),
    Clause("siege", "siege(?: engine)?"),
    Clause("adamantine", "adamantine"),
    Clause("effective", "effective"),
    Clause("ignore_hardness", "(?:ignores?|ignoring) hardness"),
)
# Each of these means something else in plain dice notation.
_FROM_A_STAT_BLOCK = {
    r"/ ?(1[0-9]-20|[x×][0-9])|[+-][0-9]+/20\b|\bcrit": (
        "Objects are immune to critical hits. Leave out the critical range and multiplier."
    ),
    r"[+-][0-9]+(/[+-][0-9]+| to hit)": (
        'Swings hit, so leave out the attack bonus. Add "60% to hit" for a chance, or "2x" first.'
    ),
    rf"^[0-9d+\- ]+ plus [0-9]*d[0-9]+ ({any_of(ENERGIES)})": (
        'Give the weapon\'s dice their own type, as in "2d6+9 slashing plus 1d6 fire".'
    ),
}


@dataclass(frozen=True, kw_only=True)
class PathfinderAttack(DamageAttack[PathfinderTarget]):
    rules: ClassVar[str] = "pf1"

    ranged: bool = False
    siege: bool = False
    adamantine: bool = False
    effective: bool = False
    ignore_hardness: bool = False
    is_arrow: bool = False  # It changes only the advice.

    @property
    def qualities(self) -> tuple[str, ...]:
        return tuple(word.replace("_", " ") for word in _QUALITIES if getattr(self, word))

    def _why_halved(self, type_: str) -> str | None:
        if type_ in ENERGIES:
            return None if self.effective else f"{type_} is energy"
        return "ranged" if self.ranged and not self.siege else None

    def reduce(self, damage: dict[str, Amount], target: PathfinderTarget, swing: Swing) -> Amount:
        scaled = {}
        for type_, amount in damage.items():
            scaled[type_] = amount
            if type_ in target.traits.vulnerable:
                scaled[type_] = swing.double(amount, f"vulnerable to {type_}")
            elif why := self._why_halved(type_):
                scaled[type_] = swing.halve(amount, why)
        if len(damage) > 1 and target.hardness:
            swing.rulings.append(
                "Each type is doubled or halved first; hardness comes off the sum once."
            )
        total = add_up(list(scaled.values()), swing)
        dealt = written(scaled) if len(scaled) == 1 else total
        if self.ignore_hardness or (self.adamantine and target.hardness < ADAMANTINE_STOPS_AT):
            swing.steps.append(f"{dealt} ignores hardness {target.hardness}")
            return total
        points = (total - target.hardness).at_least_zero()
        swing.steps.append(f"{dealt} - hardness {target.hardness} = {points}")
        return points

    def advice(self, target: PathfinderTarget) -> tuple[str, ...]:
        if self.is_arrow and not self.ranged:
            return ('An arrow gives only the type. If it was shot, add "ranged" to halve it.',)
        types = {part.type for part in self.parts}
        is_melee = bool(types & _MELEE_TYPES) and not (self.ranged or self.siege)
        if (
            target.substance == "stone"
            and is_melee
            and not (self.adamantine or self.ignore_hardness)
        ):
            return (_STONE_ADVICE,)
        return (_ROPE_ADVICE,) if target.substance == "rope" and "bludgeoning" in types else ()

    def obstacle(self, target: PathfinderTarget) -> tuple[str, str]:
        would_help = 0 < target.hardness < ADAMANTINE_STOPS_AT and not self.adamantine
        return f"hardness {target.hardness}", "An adamantine weapon would ignore it." * would_help


@dataclass(frozen=True)
class _SizedForcing(Forcing):
    size: str = "medium"

    def extra(self, target: Target) -> tuple[int, str]:
        if self.size == "medium":
            return 0, ""
        if target.kind != "door":
            return 0, "size counts only against doors"
        return SIZE_BONUS[self.size], f"{SIZE_BONUS[self.size]:+} for {self.size.title()}"


def read_attack(text: str) -> PathfinderAttack:
    for pattern, why in _FROM_A_STAT_BLOCK.items():
        if re.search(pattern, text, re.IGNORECASE):
            raise InvalidInputError(why)
    dice, words = take_words(text, _CLAUSES)
    parts = read_parts(dice, lambda typed: TYPES.read(typed, ATTACK_WORDS))
    return PathfinderAttack(parts=parts, is_arrow="arrow" in dice, **words)


def read_way(text: str) -> Forcing | None:
    """A Strength check against the break DC, with no natural 1 or 20."""
    found = read_forcing(text, (Clause("size", f"({any_of(SIZE_BONUS)})", str),))
    return found and _SizedForcing(found[0].bonus, found[0].dc, **found[1])
