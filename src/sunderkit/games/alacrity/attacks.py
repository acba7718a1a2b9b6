"""Alacrity's attacks: Soak first, then vulnerability and resistance."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from sunderkit.damage.attack import DamageAttack
from sunderkit.damage.parts import Dealt
from sunderkit.damage.tools import is_hard_wall, meets_vulnerability
from sunderkit.dice import Amount, Dice, Expression, Known
from sunderkit.games.alacrity.objects import AlacrityTarget
from sunderkit.games.alacrity.tables import STRONGER, TYPES, rulings, say
from sunderkit.model.attack import Swing, total
from sunderkit.model.ways import Way
from sunderkit.parsing.lifting import lift
from sunderkit.text import whole
from sunderkit.vocabulary.word_types import Count, Flag
from sunderkit.wording import Line

FEEBLE_TOOLS = ("light blade", "arrow", "whip", "fist", "torch")
_BLUNT = ("bludgeoning", "siege")
_SOAK_ORDER = ("resisted", "ordinary", "vulnerable")

_IGNORE = Flag(
    "Ignore Soak",
    "the whole hit skips Soak, warded or not",
    spelt="(?:ignores?|ignoring|skips?) soak",
    cue="soak",
    value="ignore",
)
_APPLY = Flag(
    "Apply Soak",
    "none of the hit skips Soak",
    spelt="appl(?:y|ies) soak",
    cue="soak",
    value="apply",
)
_MARKS = (
    Count("Strength", spelt="strength|str", key="strength"),
    Count("Difficulty", spelt="difficulty|diff", key="difficulty"),
)


@dataclass(frozen=True, kw_only=True)
class AlacrityAttack(DamageAttack[AlacrityTarget]):
    rules = "alacrity"
    round_seconds = AlacrityTarget.round_seconds
    types = TYPES
    folder = __file__

    soak: Annotated[Literal["ignore", "apply"] | None, _IGNORE, _APPLY] = None

    def skips_soak(self, type_: str, target: AlacrityTarget) -> bool:
        if self.soak:
            return self.soak == "ignore"
        if TYPES.plain(type_) in target.wards:
            return False
        if isinstance(listed := rulings["skips-soak"].value(target.switches), tuple):
            return TYPES.plain(type_) in listed
        if type_ == "sonic":
            return target.substance == "glass"
        return type_ == "force" or type_ in STRONGER.values()

    def reduce(self, damage: dict[str, Amount], target: AlacrityTarget, swing: Swing) -> Amount:
        skipping = {type_: n for type_, n in damage.items() if self.skips_soak(type_, target)}
        soaked = {type_: n for type_, n in damage.items() if type_ not in skipping}
        self._annotate(list(soaked), list(skipping), target, swing)
        if skipping:
            swing.step(say.skips(damage=Dealt(skipping)))
        free = _by_trait(skipping, target)

        def after_soak(through: dict[str, Amount]) -> Amount:
            if soaked:
                swing.step(
                    say.soaked(damage=Dealt(soaked), soak=target.soak, through=through.values())
                )
            is_blunt = any(_trait(t, target) == "ordinary" for t in damage if t in _BLUNT)
            if target.substance == "stone" and is_blunt and "ordinary" in through | free:
                swing.follow(rulings["stone"])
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

        return soak_up(Known(-target.soak), _by_trait(soaked, target))

    def _annotate(
        self, soaked: list[str], skipping: list[str], target: AlacrityTarget, swing: Swing
    ) -> None:
        if len(soaked) > 1 and target.soak:
            swing.follow(rulings["mixed-damage"])
        if target.soak and not self.soak:
            usual = replace(target, switches=()) if target.switches else target
            if skipping or any(self.skips_soak(type_, usual) for type_ in soaked):
                swing.follow(rulings["skips-soak"], types=skipping)
        for type_ in soaked + skipping:
            if not type_ and target.traits.types:
                swing.note(say.untyped(traits=target.traits.clauses))
        for type_ in soaked if target.soak and not self.soak else ():
            if TYPES.plain(type_) in target.wards:
                swing.note(say.ward_holds(type=TYPES.plain(type_)))
            elif type_ in STRONGER and self.skips_soak(STRONGER[type_], target):
                swing.note(say.stronger_skips(type=type_, stronger=STRONGER[type_]))

    @property
    def is_siege_engine(self) -> bool:
        return "siege" in (self.tool, self.main_type)

    def why_wrong_tool(self, target: AlacrityTarget) -> Line | None:
        """Why it is no use here: a feeble weapon, or plain fire or cold, on stone or metal."""
        types = [part.type for part in self.parts]
        is_feeble = self.tool in FEEBLE_TOOLS or {*types} <= {"fire", "cold"}
        if not is_feeble or meets_vulnerability(self, target):
            return None
        if not is_hard_wall(target) and not target.is_hard_mass:
            return None
        if any(self.skips_soak(type_, target) for type_ in types):
            return None
        tool = f"the {self.weapon}" if self.weapon else say.plain_energy(types=types)
        shape = "wall" if target.kind == "wall" else "solid mass"
        return say.wrong_tool(tool=tool, shape=shape, substance=target.substance)

    def obstacle(self, target: AlacrityTarget) -> tuple[str, Line | None]:
        bare = replace(self, soak=None)
        skips = [
            type_ if bare.skips_soak(type_, target) else STRONGER[type_]
            for type_ in TYPES.names
            if bare.skips_soak(STRONGER.get(type_, type_), target)
            and type_ not in target.traits.immune
        ]
        return f"Soak {target.soak}", say.would_skip(types=skips) if skips else None


def _trait(type_: str, target: AlacrityTarget) -> str:
    if TYPES.plain(type_) in target.traits.resistant:
        return "resisted"
    return "vulnerable" if TYPES.plain(type_) in target.traits.vulnerable else "ordinary"


def _by_trait(damage: dict[str, Amount], target: AlacrityTarget) -> dict[str, Amount]:
    groups = {
        trait: [n for type_, n in damage.items() if _trait(type_, target) == trait]
        for trait in _SOAK_ORDER
    }
    return {trait: total(amounts) for trait, amounts in groups.items() if amounts}


def _apply_traits(through: dict[str, Amount], free: dict[str, Amount], swing: Swing) -> Amount:
    """Halve all the resisted damage once, and double the vulnerable."""
    results = []
    for trait in (trait for trait in _SOAK_ORDER if trait in through or trait in free):
        amount = swing.add_up([each[trait] for each in (through, free) if trait in each])
        if trait == "resisted":
            if amount.can(lambda damage: damage % 2 == 1):
                swing.follow(rulings["halves"])
            amount = swing.halve(amount, trait, round_up=swing.option(rulings["halves"]) == "up")
        elif trait == "vulnerable":
            amount = swing.double(amount, trait)
        results.append(amount)
    return swing.add_up(results)


def read_way(text: str) -> Way | None:
    """A Strength check: 2d10 at or under both the Strength and the difficulty."""
    lifted = lift(text, _MARKS)
    if not lifted.values or "%" in text:
        return None
    if len(lifted.values) < 2 or not re.fullmatch("(?:force(?: it)?(?: open)?)?", lifted.bare):
        raise say.strength_check.refusal()
    mark = min(whole(mark, key.title()) for key, mark in lifted.values.items())
    return Way(
        rules=AlacrityTarget.rules,
        round_seconds=AlacrityTarget.round_seconds,
        name="force",
        goal="force",
        under=Expression((Dice(2, 10),)),
        mark=mark,
        terms=", ".join(word.says(lifted.values[word.key]) for word in _MARKS),
        note=str(say.lower_mark(**lifted.values)),
    )
