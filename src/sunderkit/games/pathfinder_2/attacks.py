"""Second edition's Strikes: degrees of success, critical hits, weaknesses and Hardness."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Self

from sunderkit.damage.amounts import highest
from sunderkit.damage.attack import DamageAttack, Dealt, Part
from sunderkit.damage.attack_roll import TO_HIT, check_signed
from sunderkit.dice import D20, ZERO, Amount, Dice, Expression, check_limits, parse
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
        if (bonus := self.to_hit) is None or (ac := target.ac) is None:
            if self.to_hit is not None:
                swing.note(say.no_ac())
            return self._hit(target, swing)

        def by_degree(natural: Amount, step: int) -> Amount:
            """A natural 20 or 1 moves the degree of success a `step`."""
            rest = swing.roll(bonus, "bonus")
            total = natural + rest - self.penalty
            terms = [natural, rest, *([-self.penalty] if self.penalty else [])]
            roll = {1: say.natural_20, 0: say.roll, -1: say.natural_1}[step]

            def outcome(degree: Line, attack: Self | None) -> Callable[[Amount], Amount]:
                def branch(total: Amount) -> Amount:
                    line = roll(terms=terms, total=total, ac=ac, degree=degree)
                    if attack is None:
                        return swing.miss(line)
                    swing.step(line)
                    return attack._hit(target, swing)

                return branch

            hit, critical = (
                outcome(say.hit(), self),
                outcome(say.critical(), replace(self, critical=True)),
            )
            to_hit, to_be_critical = {1: (ac - 9, ac), 0: (ac, ac + 10), -1: (ac + 10, None)}[step]
            return total.split(
                to_hit,
                below=outcome(say.miss(), None),
                reached=lambda n: (
                    n.split(to_be_critical, below=hit, reached=critical)
                    if to_be_critical is not None
                    else hit(n)
                ),
            )

        return swing.roll(D20).split(
            2,
            below=lambda one: by_degree(one, -1),
            reached=lambda n: n.split(
                20, below=lambda usual: by_degree(usual, 0), reached=lambda top: by_degree(top, 1)
            ),
        )

    def _hit(self, target: Pathfinder2Target, swing: Swing) -> Amount:
        def larger(part: Part) -> Part:
            if part.type != self.main_type or not part.dice.dice:
                return part
            first, *others = part.dice.dice
            fatal = Dice(first.count, int(self.fatal[1:]))
            return Part(part.type, replace(part.dice, dice=(fatal, *others)))

        parts = map(larger, self.parts) if self.critical and self.fatal else self.parts
        return self.damage(parts, target, swing)

    def reduce(self, damage: dict[str, Amount], target: Pathfinder2Target, swing: Swing) -> Amount:
        damage = self._as_dealt(dict(damage), target, swing)
        for type_, amount in damage.items():
            weakness, resistance = (
                highest(t, type_) for t in (target.weaknesses, target.resistances)
            )
            if weakness:
                damage[type_] = amount.map(lambda n, more=weakness: n + more * (n > 0))  # type: ignore[misc]
                swing.step(
                    say.weakness(amount=amount, type=type_, by=weakness, result=damage[type_])
                )
            if resistance:
                amount, damage[type_] = damage[type_], (damage[type_] - resistance).at_least_zero()
                swing.step(
                    say.resistance(amount=amount, type=type_, by=resistance, result=damage[type_])
                )
            if not type_ and (target.weaknesses or target.resistances):
                swing.note(say.untyped())
        total, hardness = swing.add_up([*damage.values()]), target.hardness
        if self.adamantine and hardness <= (
            HIGH_GRADE_HARDNESS if self.high_grade else ADAMANTINE_HARDNESS
        ):
            hardness //= 2
            swing.step(say.halves_hardness(hardness=target.hardness, half=hardness))
        elif self.adamantine:
            swing.note(say.too_hard())
        points = (total - hardness).at_least_zero()
        dealt = Dealt(damage) if len(damage) == 1 else total
        swing.step(say.hardness(damage=dealt, hardness=hardness, points=points))
        return points

    def _as_dealt(
        self, damage: dict[str, Amount], target: Pathfinder2Target, swing: Swing
    ) -> dict[str, Amount]:
        """With the weapon's own additions, and a critical hit's."""
        main = self.main_type
        # Precision damage is of the weapon's type.
        precision = (
            [damage.pop("precision")] if "precision" in damage and main != "precision" else []
        )
        if main in damage:
            if self._weapon_dice and damage[main].can(lambda n: n < 1):
                damage[main] = damage[main].map(lambda n: n + (n < 1))
                swing.step(say.at_least_1())
            if self.razing:
                damage[main] += 2 * self._weapon_dice
                razed = say.razing(by=2 * self._weapon_dice, result=damage[main])
                (swing.step if self._weapon_dice else swing.note)(
                    razed if self._weapon_dice else say.razing_total()
                )
            damage[main] = swing.add_up([damage[main], *precision])
        if not self.critical:
            return damage
        if CRITICAL_HITS in target.traits.immune:
            swing.step(say.not_doubled())
        else:
            damage = {type_: swing.double(n, say.critical()) for type_, n in damage.items()}
        if main in damage:
            extra = (
                swing.roll(dice, label)
                for dice, label in zip(self._critical_dice, ("more", "more still"), strict=False)
            )
            damage[main] = swing.add_up([damage[main], *extra])
        return damage

    def faults(self, target: Pathfinder2Target) -> list[Line]:
        return [say.lethal()] if self.nonlethal else super().faults(target)

    def obstacle(self, target: Pathfinder2Target) -> tuple[str, Line | None]:
        would_help = 1 < target.hardness <= ADAMANTINE_HARDNESS and not self.adamantine
        return f"Hardness {target.hardness}", say.adamantine() if would_help else None
