"""Alacrity's attacks: Soak first, then vulnerability and resistance."""

import re
from dataclasses import dataclass
from typing import ClassVar, Literal

from sunderkit.damage.attack import (
    HIT_CHANCE,
    HIT_CHANCE_MODIFIER,
    DamageAttack,
    add_up,
    read_parts,
    total,
    written,
)
from sunderkit.dice import Amount, Dice, Expression, Known
from sunderkit.errors import InvalidInputError
from sunderkit.games.alacrity.objects import TYPES, WARDS, AlacrityTarget
from sunderkit.model.attack import Swing
from sunderkit.model.ways import Check
from sunderkit.reading.clauses import Clause, figure, take_words
from sunderkit.reading.modifiers import Modifier
from sunderkit.text import listing, quote, whole

# Each plain type that one word lets past Soak.
_STRONGER = {
    "fire": "magic fire",
    "cold": "magic cold",
    "lightning": "magic lightning",
    "acid": "powerful acid",
}
_PLAIN = {stronger: type_ for type_, stronger in _STRONGER.items()}
_SOAK_ORDER = ("resisted", "ordinary", "vulnerable")

_ROUNDING = "Halves round down."
_MIXED = "Soak comes off once a hit: resisted damage first, then ordinary, then vulnerable."
_STONE = 'Stone takes bludgeoning and siege damage as ordinary. Add "vulnerable to" to change that.'

ATTACK_WORDS = (
    Modifier("Damage type", "{}", "the type of the dice before it", (*TYPES.names, *_PLAIN)),
    HIT_CHANCE_MODIFIER,
    Modifier("Ignore Soak", "ignore soak", "the whole hit skips Soak, warded or not"),
    Modifier("Apply Soak", "apply soak", "none of the hit skips Soak"),
)
_CLAUSES = (
    HIT_CHANCE,
    Clause("soak", "(?:ignores?|ignoring|skips?) soak", lambda _: "ignore"),
    Clause("soak", "appl(?:y|ies) soak", lambda _: "apply"),
)


@dataclass(frozen=True, kw_only=True)
class AlacrityAttack(DamageAttack[AlacrityTarget]):
    rules: ClassVar[str] = "alacrity"

    soak: Literal["ignore", "apply"] | None = None

    @property
    def qualities(self) -> tuple[str, ...]:
        return (f"{self.soak} soak",) if self.soak else ()

    def plain_type(self, type_: str) -> str:
        return _PLAIN.get(type_, type_)

    def skips_soak(self, type_: str, target: AlacrityTarget) -> bool:
        if self.soak:
            return self.soak == "ignore"
        if type_ == "sonic":
            return target.substance == "glass"
        return (type_ == "force" or type_ in _PLAIN) and self.plain_type(type_) not in target.wards

    def reduce(self, damage: dict[str, Amount], target: AlacrityTarget, swing: Swing) -> Amount:
        skipping = {type_: n for type_, n in damage.items() if self.skips_soak(type_, target)}
        soaked = {type_: n for type_, n in damage.items() if type_ not in skipping}
        self._annotate(list(soaked), list(skipping), target, swing)
        if skipping:
            swing.steps.append(f"{written(skipping)} skips Soak")
        free = self._by_trait(skipping, target)

        def after_soak(through: dict[str, Amount]) -> Amount:
            if soaked:
                left = " + ".join(map(str, through.values())) or "0"
                swing.steps.append(f"{written(soaked)} - Soak {target.soak} = {left}")
            return _apply_traits(through, free, swing)

        def soak_up(over: Amount, waiting: dict[str, Amount]) -> Amount:
            """`over` is the damage so far less Soak, so it is negative while Soak is left."""
            if not waiting:
                return after_soak({})
            (trait, amount), *later = waiting.items()
            return (over + amount).split(
                1,
                below=lambda short: soak_up(short, dict(later)),
                reached=lambda through: after_soak({trait: through, **dict(later)}),
            )

        return soak_up(Known(-target.soak), self._by_trait(soaked, target))

    def _trait(self, type_: str, target: AlacrityTarget) -> str:
        if self.plain_type(type_) in target.traits.resistant:
            return "resisted"
        return "vulnerable" if self.plain_type(type_) in target.traits.vulnerable else "ordinary"

    def _by_trait(self, damage: dict[str, Amount], target: AlacrityTarget) -> dict[str, Amount]:
        groups = {
            trait: [n for type_, n in damage.items() if self._trait(type_, target) == trait]
            for trait in _SOAK_ORDER
        }
        return {trait: total(amounts) for trait, amounts in groups.items() if amounts}

    def _annotate(
        self, soaked: list[str], skipping: list[str], target: AlacrityTarget, swing: Swing
    ) -> None:
        if len(soaked) > 1 and target.soak:
            swing.rulings.append(_MIXED)
        if skipping and target.soak and not self.soak:
            swing.rulings.append(
                f'{listing(skipping).capitalize()} damage skips Soak. Add "apply soak" to overrule.'
            )
        for type_ in soaked + skipping:
            if not type_ and target.traits.types:
                swing.notes.append(
                    "Untyped damage counts as ordinary. A type could change the result: "
                    f"it is {listing(target.traits.clauses)}."
                )
            is_ordinary = self._trait(type_, target) == "ordinary"
            if target.substance == "stone" and type_ in ("bludgeoning", "siege") and is_ordinary:
                swing.rulings.append(_STONE)
        for type_ in soaked if target.soak and not self.soak else ():
            if self.plain_type(type_) in target.wards:
                swing.notes.append(f"The ward makes {self.plain_type(type_)} meet Soak.")
            elif type_ in _STRONGER:
                swing.notes.append(
                    f"Plain {type_} meets Soak; {quote(_STRONGER[type_])} would skip it."
                )

    def obstacle(self, target: AlacrityTarget) -> tuple[str, str]:
        skips = [
            type_
            for type_ in ("force", *_PLAIN, "sonic")
            if AlacrityAttack(parts=self.parts).skips_soak(type_, target)
            and self.plain_type(type_) not in target.traits.immune
        ]
        way_round = f"{listing(skips, 'or').capitalize()} would skip Soak." if skips else ""
        return f"Soak {target.soak}", way_round


def _apply_traits(through: dict[str, Amount], free: dict[str, Amount], swing: Swing) -> Amount:
    """Halve all the resisted damage once, and double the vulnerable."""
    results = []
    for trait in _SOAK_ORDER:
        if trait not in through and trait not in free:
            continue
        parts = [each[trait] for each in (through, free) if trait in each]
        amount = add_up(parts, swing)
        if trait == "resisted":
            swing.rulings += [_ROUNDING] * amount.can(lambda damage: damage % 2 == 1)
            amount = swing.halve(amount, trait)
        elif trait == "vulnerable":
            amount = swing.double(amount, trait)
        results.append(amount)
    return add_up(results, swing)


def _read_type(words: list[str]) -> str:
    strength = {"magic", "magical", "powerful"} & set(words)
    rest = [word for word in words if word not in strength]
    if not rest:
        raise InvalidInputError(f'{quote(words[0])} needs a damage type, as in "magic fire".')
    type_ = TYPES.read(rest, ATTACK_WORDS)
    if "powerful" in strength and type_ != "acid":
        mend = f' Write "magic {type_}" to skip Soak.' if type_ in WARDS else ""
        raise InvalidInputError(f'"powerful" goes only with acid.{mend}')
    return _STRONGER.get(type_, type_) if strength else type_


def read_attack(text: str) -> AlacrityAttack:
    dice, words = take_words(text, _CLAUSES)
    return AlacrityAttack(parts=read_parts(dice, _read_type), **words)


def read_way(text: str) -> Check | None:
    """A Strength check: 2d10 at or under both the Strength and the difficulty."""
    clauses = (figure("strength", "strength|str"), figure("difficulty", "difficulty|diff"))
    label, marks = take_words(text, clauses)
    if not marks or "%" in text:
        return None
    if len(marks) < 2 or not re.fullmatch("(?:force(?: it)?(?: open)?)?", label):
        raise InvalidInputError('Write a Strength check as "force, strength 10, difficulty 12".')
    strength, difficulty = (whole(marks[key], key.title()) for key in ("strength", "difficulty"))
    note = f"the lower of Strength {strength} and difficulty {difficulty}"
    dice = Expression((Dice(2, 10),))
    return Check("force", dice, min(strength, difficulty), roll_under=True, note=note)
