"""Second edition's Strikes: degrees of success, critical hits, weaknesses and Hardness."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Self

from sunderkit.damage.amounts import highest
from sunderkit.damage.attack import DamageAttack
from sunderkit.damage.attack_roll import TO_HIT, check_signed
from sunderkit.damage.parts import Dealt, Part
from sunderkit.dice import D20, ZERO, Amount, Dice, Expression, check_limits, parse
from sunderkit.games.pathfinder_2.degrees import roll_strike
from sunderkit.games.pathfinder_2.objects import Pathfinder2Target
from sunderkit.games.pathfinder_2.tables import CRITICAL_HITS, TYPES, say
from sunderkit.model.attack import Swing
from sunderkit.reading.lifting import Lifted
from sunderkit.reading.word_types import Flag
from sunderkit.reading.words import Word
from sunderkit.wording import Line

ADAMANTINE_HARDNESS, HIGH_GRADE_HARDNESS = 10, 13

_DEADLY = Word("Deadly", "more dice on a critical hit", example="d10", spelt=r"deadly (\d?d\d+)")
_FATAL = Word("Fatal", "larger dice on a critical hit", example="d12", spelt=r"fatal 1?(d\d+)")
_CRITICAL = Flag("Critical", "double damage", spelt="crit(?:ical)?(?: hit| success)?")
_HIGH_GRADE = Flag("High-grade", "adamantine: up to Hardness 13", spelt="high grade")


@dataclass(frozen=True, kw_only=True)
class Pathfinder2Attack(DamageAttack[Pathfinder2Target]):
    rules = "pf2"
    round_seconds = Pathfinder2Target.round_seconds
    types = TYPES
    folder = __file__
    has_stat_lines = True
    roll_keys = ("hit_chance", "to_hit", "penalty", "critical")

    to_hit: Annotated[Expression | None, TO_HIT] = None
    penalty: int = 0  # The multiple attack penalty, from its place in the round.
    agile: Annotated[bool, Flag("Agile", "later Strikes take -4 and -8")] = False
    deadly: Annotated[str, _DEADLY] = ""
    fatal: Annotated[str, _FATAL] = ""
    critical: Annotated[bool, _CRITICAL] = False
    razing: Annotated[bool, Flag("Razing", "+2 for each weapon die")] = False
    adamantine: Annotated[bool, Flag("Adamantine", "halves Hardness up to 10")] = False
    high_grade: Annotated[bool, _HIGH_GRADE] = False
    siege: Annotated[bool, Flag("Siege", "a proper tool for any wall")] = False
    nonlethal: Annotated[bool, Flag("Nonlethal", "it does nothing to an object")] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.to_hit or self.deadly or self.fatal:
            check_limits(self.to_hit or D20, *self._critical_dice, *(p.dice for p in self.parts))
        if self.high_grade and not self.adamantine:
            raise say.only_adamantine.refusal("high_grade")

    @classmethod
    def check_text(cls, lifted: Lifted) -> None:
        check_signed(lifted, cls.roll_keys[:2])

    def at_place(self, place: int) -> Self:
        penalty = 0 if self.to_hit is None else min(place, 2) * (4 if self.agile else 5)
        return self if penalty == self.penalty else replace(self, penalty=penalty)

    def qualities(self, *, as_typed: bool = False) -> tuple[str, ...]:
        said = super().qualities(as_typed=as_typed)
        return (*said, str(say.penalty(by=self.penalty))) if self.penalty and not as_typed else said

    @property
    def _weapon_dice(self) -> int:
        dice = next(part.dice.dice for part in self.parts if part.type == self.main_type)
        return dice[0].count if dice else 0

    @property
    def _critical_dice(self) -> list[Expression]:
        """Those that are added after the doubling."""
        count = str(min(3, max(1, self._weapon_dice - 1))) if self.deadly.startswith("d") else ""
        return [parse(each) for each in (count + self.deadly, self.fatal) if each]

    @property
    def best_parts(self) -> tuple[Part, ...]:
        if self.to_hit is None and not self.critical:
            return self.parts
        return tuple(Part(part.type, part.dice + part.dice) for part in self.parts)

    def hit_points(self, target: Pathfinder2Target, swing: Swing) -> Amount:
        if self.nonlethal:
            swing.step(say.nonlethal())
            return ZERO
        hit = partial(self._hit, target, swing)
        if self.to_hit is not None and target.ac is not None:
            return roll_strike(self.to_hit, self.penalty, target.ac, swing, hit)
        if self.to_hit is not None:
            swing.note(say.no_ac())
        return hit(self.critical)

    def _hit(self, target: Pathfinder2Target, swing: Swing, critical: bool) -> Amount:
        parts = map(self._with_fatal_dice, self.parts) if critical and self.fatal else self.parts
        return (replace(self, critical=True) if critical else self).damage(parts, target, swing)

    def _with_fatal_dice(self, part: Part) -> Part:
        if part.type != self.main_type or not part.dice.dice:
            return part
        first, *others = part.dice.dice
        fatal = Dice(first.count, int(self.fatal[1:]))
        return Part(part.type, replace(part.dice, dice=(fatal, *others)))

    def reduce(self, damage: dict[str, Amount], target: Pathfinder2Target, swing: Swing) -> Amount:
        dealt = self._as_dealt(dict(damage), target, swing)
        felt = {type_: _as_felt(amount, type_, target, swing) for type_, amount in dealt.items()}
        total, hardness = swing.add_up([*felt.values()]), target.hardness
        own_hardness = HIGH_GRADE_HARDNESS if self.high_grade else ADAMANTINE_HARDNESS
        if self.adamantine and hardness <= own_hardness:
            hardness //= 2
            swing.step(say.halves_hardness(hardness=target.hardness, half=hardness))
        elif self.adamantine:
            swing.note(say.too_hard())
        points = (total - hardness).at_least_zero()
        said = Dealt(felt) if len(felt) == 1 else total
        swing.step(say.hardness(damage=said, hardness=hardness, points=points))
        return points

    def _as_dealt(
        self, damage: dict[str, Amount], target: Pathfinder2Target, swing: Swing
    ) -> dict[str, Amount]:
        """With the weapon's own additions, and a critical hit's."""
        main = self.main_type
        if main in damage:
            if self._weapon_dice and damage[main].can(lambda n: n < 1):
                damage[main] = damage[main].map(lambda n: n + (n < 1))
                swing.step(say.at_least_1())
            if self.razing and (more := 2 * self._weapon_dice):
                damage[main] += more
                swing.step(say.razing(by=more, result=damage[main]))
            elif self.razing:
                swing.note(say.razing_total())
            if main != "precision" and "precision" in damage:  # It is of the weapon's type.
                damage[main] = swing.add_up([damage[main], damage.pop("precision")])
        if not self.critical:
            return damage
        if CRITICAL_HITS in target.traits.immune:
            swing.step(say.not_doubled())
        else:
            damage = {type_: swing.double(n, say.critical()) for type_, n in damage.items()}
        if self.fatal and not self._weapon_dice:
            swing.note(say.fatal_total(dice=self.fatal))
        if main in damage:
            extra = map(swing.roll, self._critical_dice, ("more", "more still"))
            damage[main] = swing.add_up([damage[main], *extra])
        return damage

    def faults(self, target: Pathfinder2Target) -> list[Line]:
        return [say.lethal()] if self.nonlethal else super().faults(target)

    def obstacle(self, target: Pathfinder2Target) -> tuple[str, Line | None]:
        would_help = 1 < target.hardness <= ADAMANTINE_HARDNESS and not self.adamantine
        return f"Hardness {target.hardness}", say.adamantine() if would_help else None


def _as_felt(amount: Amount, type_: str, target: Pathfinder2Target, swing: Swing) -> Amount:
    """After its weakness and its resistance."""
    if not type_ and (target.weaknesses or target.resistances):
        swing.note(say.untyped())
    if weakness := highest(target.weaknesses, type_):
        before, amount = amount, amount.map(lambda n: n + weakness * (n > 0))
        swing.step(say.weakness(amount=before, type=type_, by=weakness, result=amount))
    if resistance := highest(target.resistances, type_):
        before, amount = amount, (amount - resistance).at_least_zero()
        swing.step(say.resistance(amount=before, type=type_, by=resistance, result=amount))
    return amount
