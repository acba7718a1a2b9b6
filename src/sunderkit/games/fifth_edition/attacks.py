"""Fifth edition's attacks: the attack roll, critical hits, traits and the threshold."""

import re
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

from sunderkit.damage.attack import DamageAttack, Part, add_up, read_parts, written
from sunderkit.damage.forcing import Forcing, read_forcing
from sunderkit.dice import D20, ZERO, Amount, Dice, Expression, check_limits, parse
from sunderkit.errors import InvalidInputError
from sunderkit.games.fifth_edition.objects import FifthEditionTarget
from sunderkit.games.fifth_edition.tables import TYPES
from sunderkit.model.attack import Swing
from sunderkit.reading.clauses import Clause, take_words
from sunderkit.reading.modifiers import Modifier
from sunderkit.text import listing

Edge = Literal["advantage", "disadvantage"]

_D20S = {
    None: D20,
    "advantage": Expression((Dice(2, 20, keep=1),)),
    "disadvantage": Expression((Dice(2, 20, keep=1, keep_lowest=True),)),
}
_THRESHOLD = "The threshold is compared with the whole hit, after traits and siege doubling."

ATTACK_WORDS = (
    Modifier("Damage type", "{}", "the type of the dice before it", TYPES.names),
    Modifier("Attack bonus", "{} to hit", "without one there is no attack roll", example="+7"),
    Modifier("Advantage", "advantage", "the better of two d20s"),
    Modifier("Disadvantage", "disadvantage", "the worse of two d20s"),
    Modifier("Siege monster", "siege", "double damage to objects"),
)
_EDGES = (Clause("advantage", "adv(?:antage)?"), Clause("disadvantage", "disadv(?:antage)?"))
# The parts of a pasted attack line that have no bearing on an object.
_STAT_BLOCK = re.compile(
    r"^(?:[a-z ]+\. )?(?:melee|ranged)[a-z ]* attack:|\b(?:reach|range) [0-9/]+ ft\.?"
    r"|\bone (?:target|creature)\.?|\bhit:",
    re.IGNORECASE,
)
_BONUS = r"[+-] ?[0-9]+(?:d[0-9]+)?"
_CLAUSES = (
    # Only a bonus that stands apart from the damage may have several terms.
    Clause("to_hit", rf"(?:^|(?<=, )|(?<=,))(?:1?d20 ?)?((?:{_BONUS} ?)+)to hit", str),
    Clause("to_hit", r"([+-][0-9]+) to hit", str),
    *_EDGES,
    Clause("siege", "siege(?: monster)?"),
)


@dataclass(frozen=True, kw_only=True)
class FifthEditionAttack(DamageAttack[FifthEditionTarget]):
    rules: ClassVar[str] = "5e"

    to_hit: Expression | None = None  # The attack bonus, if there is an attack roll.
    edge: Edge | None = None
    siege: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_limits(self.to_hit or Expression(), *(part.dice for part in self.parts))

    @property
    def qualities(self) -> tuple[str, ...]:
        roll = "" if self.to_hit is None else f"{self.to_hit.signed} to hit"
        return tuple(filter(None, (roll, self.edge, "siege" * self.siege)))

    @property
    def best_parts(self) -> tuple[Part, ...]:
        if self.to_hit is None:
            return self.parts
        return tuple(Part(part.type, part.dice.with_dice_twice()) for part in self.parts)

    def sure_to_hit(self) -> Self:
        return replace(self, to_hit=None, edge=None)

    def points(self, target: FifthEditionTarget, swing: Swing) -> Amount:
        if (bonus := self.to_hit) is None:
            return self.damage(self.parts, target, swing)

        def critical(_: Amount) -> Amount:
            swing.steps.append("A natural 20 hits, and rolls the damage dice twice")
            return self.damage(self.best_parts, target, swing)

        def against_ac(natural: Amount) -> Amount:
            def hit(total: Amount) -> Amount:
                swing.steps.append(f"{total} against AC {target.ac}: a hit")
                return self.damage(self.parts, target, swing)

            rest = swing.roll(bonus, "bonus")
            total = natural + rest
            swing.steps.append(f"{natural} + {rest} = {total} to hit".replace("+ -", "- "))
            return total.split(
                target.ac,
                below=lambda short: swing.miss(f"{short} against AC {target.ac}: a miss"),
                reached=hit,
            )

        return swing.naturals(swing.roll(_D20S[self.edge]), usual=against_ac, twenty=critical)

    def reduce(self, damage: dict[str, Amount], target: FifthEditionTarget, swing: Swing) -> Amount:
        steps_before = len(swing.steps)
        amounts = []
        for type_, amount in damage.items():
            if type_ in target.traits.resistant:
                amount = swing.halve(amount, f"{type_} resisted")
            if type_ in target.traits.vulnerable:
                amount = swing.double(amount, f"vulnerable to {type_}")
            if not type_ and (target.traits.resistant or target.traits.vulnerable):
                swing.notes.append(
                    f"A type could change the result: it is {listing(target.traits.clauses)}."
                )
            amounts.append(amount)
        points = add_up(amounts, swing)
        if self.siege:
            points = swing.double(points, "siege")
        if target.threshold:
            if self.siege or len(damage) > 1 or {*damage} & {*target.traits.types}:
                swing.rulings.append(_THRESHOLD)
            return _past_threshold(points, target.threshold, swing)
        if len(swing.steps) == steps_before:
            swing.steps.append(f"{written(damage)} in full")
        return points

    def obstacle(self, target: FifthEditionTarget) -> tuple[str, str]:
        if not target.threshold:
            return "it", ""
        return (
            f"threshold {target.threshold}",
            "" if self.siege else "A siege monster deals double.",
        )


def _past_threshold(points: Amount, threshold: int, swing: Swing) -> Amount:
    def gate(result: Amount, words: str) -> Amount:
        swing.steps.append(f"{points} {words} threshold {threshold} = {result}")
        return result

    return points.split(
        threshold, below=lambda _: gate(ZERO, "is under"), reached=lambda all_: gate(all_, "meets")
    )


def _edge(words: dict[str, object]) -> Edge | None:
    """Advantage and disadvantage cancel out."""
    better, worse = (bool(words.pop(key, False)) for key in ("advantage", "disadvantage"))
    return None if better == worse else "advantage" if better else "disadvantage"


def read_attack(text: str) -> FifthEditionAttack:
    dice, words = take_words(_STAT_BLOCK.sub(",", text).strip(" ,"), _CLAUSES)
    if re.search(r"\bto hit\b|^(?:1?d20 ?)?\+[0-9]+,|^\+[0-9]+$", dice):
        raise InvalidInputError(
            'Write an attack roll with its signed bonus, as in "+7 to hit, 1d12+4 slashing". '
            "If the player has rolled and hit, give just the damage."
        )
    if "to_hit" in words:
        words["to_hit"] = parse(words["to_hit"])
    elif words.keys() & {"advantage", "disadvantage"}:
        raise InvalidInputError('Only an attack roll has advantage. Add its bonus: "+7 to hit".')
    parts = read_parts(dice, lambda typed: TYPES.read(typed, ATTACK_WORDS))
    return FifthEditionAttack(parts=parts, edge=_edge(words), **words)


def read_way(text: str) -> Forcing | None:
    """A d20 check against the break DC, with no natural 1 or 20."""
    found = read_forcing(text, _EDGES)
    if not found:
        return None
    forcing, words = found
    return replace(forcing, d20=_D20S[_edge(words)])
