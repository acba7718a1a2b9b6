"""Fifth edition's attacks: the attack roll, critical hits, traits and the threshold."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

from sunderkit.damage.attack import DamageAttack, Dealt, Part
from sunderkit.dice import ZERO, Amount, Expression, check_limits, parse
from sunderkit.games.fifth_edition.objects import FifthEditionTarget
from sunderkit.games.fifth_edition.tables import TYPES, rulings, say
from sunderkit.games.fifth_edition.ways import ADVANTAGE, DISADVANTAGE
from sunderkit.model.aids import d20
from sunderkit.model.attack import Swing
from sunderkit.reading.lifting import Lifted
from sunderkit.reading.word_types import Flag
from sunderkit.reading.words import Word
from sunderkit.wording import Line, Template


class _Bonus(Word):
    def read(self, text: str) -> Expression:
        return parse(text)

    def picked(self, value: Expression | None) -> str:
        return "" if value is None else value.signed


_TO_HIT = _Bonus(
    "Attack bonus",
    "without one there is no attack roll",
    form="{} to hit",
    example="+7",
    spelt=r"(?:^|(?<=[,:] )|(?<=,))(?:1?d20 ?)?((?:[+-] ?[0-9]+(?:d[0-9]+)? ?)+)to hit"
    r"|([+-][0-9]+) to hit",
)
_ADVANTAGE, _DISADVANTAGE = (
    Flag(aid.name.title(), aid.meaning, spelt=f"(?:with )?{aid.spelt}")
    for aid in (ADVANTAGE, DISADVANTAGE)
)
_SIEGE = Flag("Siege monster", "double damage to objects", form="siege", spelt="siege(?: monster)?")
# The parts of a pasted attack line that have no bearing on an object.
_STAT_BLOCK = Flag(
    "Stat block",
    spelt=r"^(?:[a-z ]+\. )?(?:melee|ranged)[a-z ]* attack:|(?:reach|range) [0-9/]+ ft\.?"
    r"|one (?:target|creature)\.?|hit:",
    key="set_aside",
)


@dataclass(frozen=True, kw_only=True)
class FifthEditionAttack(DamageAttack[FifthEditionTarget]):
    rules = "5e"
    round_seconds = FifthEditionTarget.round_seconds
    types = TYPES

    to_hit: Annotated[Expression | None, _TO_HIT] = None  # If there is an attack roll.
    advantage: Annotated[bool, _ADVANTAGE] = False
    disadvantage: Annotated[bool, _DISADVANTAGE] = False
    siege: Annotated[bool, _SIEGE] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_limits(self.to_hit or Expression(), *(part.dice for part in self.parts))

    @staticmethod
    def upgrade_stored(data: dict[str, Any]) -> dict[str, Any]:
        """Version 1 had one field for advantage and disadvantage."""
        return data | {data["edge"]: True} if data.get("edge") else data

    @classmethod
    def bound_words(cls, tables: Any) -> tuple[Word, ...]:
        """Its attack roll takes the place of a chance to hit."""
        return (
            *(word for word in super().bound_words(tables) if word.key != "hit_chance"),
            _STAT_BLOCK,
        )

    @classmethod
    def check_text(cls, lifted: Lifted) -> None:
        lifted.values.pop(_STAT_BLOCK.key, None)
        if re.search(r"\bto hit\b|^(?:1?d20 ?)?\+[0-9]+,|^\+[0-9]+$", lifted.bare):
            raise say.unsigned_bonus.refusal("to_hit")
        if "to_hit" not in lifted.values and lifted.values.keys() & {"advantage", "disadvantage"}:
            raise say.advantage_needs_roll.refusal("to_hit")
        super().check_text(lifted)

    @property
    def best_parts(self) -> tuple[Part, ...]:
        if self.to_hit is None:
            return self.parts
        return tuple(Part(part.type, part.dice.with_dice_twice()) for part in self.parts)

    def weapon_alone(self) -> Self:
        return replace(super().weapon_alone(), to_hit=None, advantage=False, disadvantage=False)

    def hit_points(self, target: FifthEditionTarget, swing: Swing) -> Amount:
        if (bonus := self.to_hit) is None:
            return self.damage(self.parts, target, swing)

        def critical(_: Amount) -> Amount:
            swing.step(say.critical())
            return self.damage(self.best_parts, target, swing)

        def hit(total: Amount) -> Amount:
            swing.step(say.hits(total=total, ac=target.ac))
            return self.damage(self.parts, target, swing)

        def against_ac(natural: Amount) -> Amount:
            rest = swing.roll(bonus, "bonus")
            total = natural + rest
            swing.step(say.to_hit(terms=(natural, rest), total=total))
            return total.split(
                target.ac,
                below=lambda n: swing.miss(say.misses(total=n, ac=target.ac)),
                reached=hit,
            )

        dice = d20(advantage=self.advantage, disadvantage=self.disadvantage)
        return swing.naturals(swing.roll(dice), usual=against_ac, twenty=critical)

    def reduce(self, damage: dict[str, Amount], target: FifthEditionTarget, swing: Swing) -> Amount:
        steps_before = len(swing.steps)
        amounts = []
        for type_, amount in damage.items():
            if self.siege:
                amount = swing.double(amount, "siege")
            if type_ in target.traits.resistant:
                amount = swing.halve(amount, say.resisted(type=type_))
            if type_ in target.traits.vulnerable:
                amount = swing.double(amount, say.vulnerable_to(type=type_))
            if not type_ and (target.traits.resistant or target.traits.vulnerable):
                swing.note(say.untyped(traits=target.traits.clauses))
            amounts.append(amount)
        points = swing.add_up(amounts)
        if target.threshold:
            if self.siege or len(damage) > 1 or {*damage} & {*target.traits.types}:
                swing.follow(rulings["threshold"])
            return _past_threshold(points, target.threshold, swing)
        if len(swing.steps) == steps_before:
            swing.step(say.in_full(damage=Dealt(damage)))
        return points

    def obstacle(self, target: FifthEditionTarget) -> tuple[str, Line | None]:
        if not target.threshold:
            return "it", None
        return f"threshold {target.threshold}", None if self.siege else say.siege_doubles()


def _past_threshold(points: Amount, threshold: int, swing: Swing) -> Amount:
    def gate(result: Amount, line: Template) -> Amount:
        swing.step(line(points=points, threshold=threshold))
        return result

    return points.split(
        threshold,
        below=lambda _: gate(ZERO, say.under_threshold),
        reached=lambda whole: gate(whole, say.meets_threshold),
    )
