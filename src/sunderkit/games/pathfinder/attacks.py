"""Pathfinder's attacks: halving first, then hardness."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

from sunderkit.damage.attack import DamageAttack, Dealt
from sunderkit.dice import Amount
from sunderkit.dice.parts import PHYSICAL
from sunderkit.games.pathfinder.objects import PathfinderTarget
from sunderkit.games.pathfinder.tables import ENERGIES, TYPES, rulings, say
from sunderkit.model.attack import Swing
from sunderkit.reading.lifting import Lifted
from sunderkit.reading.word_types import Flag
from sunderkit.wording import Line

ADAMANTINE_STOPS_AT = 20

_SIEGE = Flag("Siege engine", "ranged, but not halved", form="siege", spelt="siege(?: engine)?")
_EFFECTIVE = Flag("Effective energy", "its energy damage is not halved", form="effective")
_IGNORE = Flag("Ignore hardness", "the GM's call", spelt="(?:ignores?|ignoring) hardness")
# Each of these means something else in plain dice notation.
_CRITICAL = re.compile(
    r"/ ?(1[0-9]-20|[x×][0-9])|[+-][0-9]+/20\b|\bcrit|[^) ] ?[x×] ?[2-5]\b(?!d)|[ (]1[5-9]-20\b"
)
_ATTACK_BONUS = re.compile(r"[+-][0-9]+(/[+-][0-9]+| to hit)")


@dataclass(frozen=True, kw_only=True)
class PathfinderAttack(DamageAttack[PathfinderTarget]):
    rules = "pf1"
    round_seconds = PathfinderTarget.round_seconds
    types = TYPES

    ranged: Annotated[bool, Flag("Ranged", "halved before hardness")] = False
    siege: Annotated[bool, _SIEGE] = False
    adamantine: Annotated[bool, Flag("Adamantine", "ignores hardness below 20")] = False
    effective: Annotated[bool, _EFFECTIVE] = False
    ignore_hardness: Annotated[bool, _IGNORE] = False

    @staticmethod
    def upgrade_stored(data: dict[str, Any]) -> dict[str, Any]:
        """Version 1 kept no weapon's name but this one."""
        return data | {"weapon": "arrow"} if data.get("is_arrow") else data

    @classmethod
    def check_text(cls, lifted: Lifted) -> None:
        if _CRITICAL.search(lifted.bare):
            raise say.no_criticals.refusal()
        if _ATTACK_BONUS.search(lifted.bare):
            raise say.no_attack_bonus.refusal()
        super().check_text(lifted)

    def reduce(self, damage: dict[str, Amount], target: PathfinderTarget, swing: Swing) -> Amount:
        scaled = dict(damage)
        for type_, amount in damage.items():
            if type_ in target.traits.vulnerable:
                scaled[type_] = swing.double(amount, say.vulnerable_to(type=type_))
            elif type_ in ENERGIES and not self.effective:
                scaled[type_] = swing.halve(amount, say.energy(type=type_))
            elif type_ not in ENERGIES and self.ranged and not self.siege:
                scaled[type_] = swing.halve(amount, "ranged")
        if len(damage) > 1 and target.hardness:
            swing.follow(rulings["mixed-damage"])
        total = swing.add_up(list(scaled.values()))
        dealt = Dealt(scaled) if len(scaled) == 1 else total
        if self.ignore_hardness or (self.adamantine and target.hardness < ADAMANTINE_STOPS_AT):
            swing.step(say.ignores(damage=dealt, hardness=target.hardness))
            return total
        points = (total - target.hardness).at_least_zero()
        swing.step(say.hardness(damage=dealt, hardness=target.hardness, points=points))
        return points

    def advice(self, target: PathfinderTarget) -> list[Line]:
        if self.weapon == "arrow" and not self.ranged:
            return [say.arrow()]
        types = {part.type for part in self.parts}
        is_melee = types & {"", *PHYSICAL} and not (self.ranged or self.siege)
        if (
            target.substance == "stone"
            and is_melee
            and not (self.adamantine or self.ignore_hardness)
        ):
            return [say.stone()]
        return [say.rope()] if target.substance == "rope" and "bludgeoning" in types else []

    def obstacle(self, target: PathfinderTarget) -> tuple[str, Line | None]:
        would_help = 0 < target.hardness < ADAMANTINE_STOPS_AT and not self.adamantine
        return f"hardness {target.hardness}", say.adamantine() if would_help else None
