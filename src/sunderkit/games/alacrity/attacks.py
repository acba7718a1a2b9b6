"""Alacrity's attacks: Soak first, then vulnerability and resistance."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from sunderkit.damage.attack import DamageAttack
from sunderkit.damage.parts import Dealt
from sunderkit.damage.tools import is_hard_wall, meets_vulnerability
from sunderkit.dice import Amount, Known
from sunderkit.games.alacrity import attack_words
from sunderkit.games.alacrity.objects import AlacrityTarget
from sunderkit.games.alacrity.tables import STRONGER, TYPES, rulings, say
from sunderkit.model.attack import Swing, total
from sunderkit.wording import Line

FEEBLE_TOOLS = ("light blade", "arrow", "whip", "fist", "torch")
_BLUNT = ("bludgeoning", "siege")
# In a hit of several types, Soak is taken off resisted damage first, and vulnerable damage last.
_SOAK_ORDER = ("resisted", "ordinary", "vulnerable")


@dataclass(frozen=True, kw_only=True)
class AlacrityAttack(DamageAttack[AlacrityTarget]):
    rules = "alacrity"
    round_seconds = AlacrityTarget.round_seconds
    types = TYPES
    folder = __file__

    soak: Annotated[
        Literal["ignore", "apply"] | None, attack_words.IGNORE_SOAK, attack_words.APPLY_SOAK
    ] = None

    def skips_soak(self, type_: str, target: AlacrityTarget) -> bool:
        """Whether damage of this type ignores the target's Soak.

        The attack's own word decides first, then a ward, then a campaign's list, then the rules.
        """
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
        """Take Soak off the hit once, then halve resisted damage and double vulnerable damage."""
        if target.substance == "stone" and not swing.option(rulings["stone"]):
            target = _vulnerable_to_blunt(target)
        if target.burns_by_ruling and not swing.option(rulings["burning"]):
            target = _not_vulnerable_to_fire(target)
        skipping = {type_: n for type_, n in damage.items() if self.skips_soak(type_, target)}
        soaked = {type_: n for type_, n in damage.items() if type_ not in skipping}
        self._cite_soak_rulings(list(soaked), list(skipping), target, swing)
        if "" in damage and target.traits.types:
            swing.note(say.untyped(traits=target.traits.clauses))
        self._note_what_would_skip_soak(list(soaked), target, swing)
        if skipping:
            swing.step(say.skips(damage=Dealt(skipping)))
        unsoaked = _totals_by_trait(skipping, target)

        def after_soak(through: dict[str, Amount]) -> Amount:
            """The SI lost, given the damage of each trait that got through Soak."""
            if soaked:
                swing.step(
                    say.soaked(damage=Dealt(soaked), soak=target.soak, through=through.values())
                )
            is_blunt = any(_trait(t, target) == "ordinary" for t in damage if t in _BLUNT)
            if target.substance == "stone" and is_blunt and "ordinary" in through | unsoaked:
                swing.follow(rulings["stone"])
            is_fiery = any(TYPES.plain(type_) == "fire" for type_ in damage)
            if is_fiery and target.burns_by_ruling and "vulnerable" in through | unsoaked:
                swing.follow(rulings["burning"])
            return _apply_traits(through, unsoaked, swing)

        def soak_up(excess: Amount, waiting: dict[str, Amount]) -> Amount:
            """Set each trait's damage against Soak in turn, until some gets through.

            `excess` is the damage so far less Soak, so it is negative while Soak is left.
            """
            if not waiting:
                return after_soak({})
            (trait, amount), *later = waiting.items()
            return (excess + amount).split(
                1,
                below=lambda shortfall: soak_up(shortfall, dict(later)),
                reached=lambda through: after_soak({trait: through, **dict(later)}),
            )

        in_order = _totals_by_trait(soaked, target)
        if not swing.option(rulings["mixed-damage"]):
            in_order = dict(reversed(in_order.items()))
        return soak_up(Known(-target.soak), in_order)

    def _cite_soak_rulings(
        self, soaked: list[str], skipping: list[str], target: AlacrityTarget, swing: Swing
    ) -> None:
        """Name the rulings that decided how these damage types met Soak or skipped it."""
        if not target.soak:
            return
        if len(soaked) > 1:
            swing.follow(rulings["mixed-damage"])
        if self.soak:  # The attack said "ignore soak" or "apply soak", so no ruling decided it.
            return
        without_house_rules = replace(target, switches=()) if target.switches else target
        if skipping or any(self.skips_soak(type_, without_house_rules) for type_ in soaked):
            swing.follow(rulings["skips-soak"], types=skipping)

    def _note_what_would_skip_soak(
        self, soaked: list[str], target: AlacrityTarget, swing: Swing
    ) -> None:
        """For each type that met Soak, say if a ward held it or its magic form would skip it."""
        if not target.soak or self.soak:
            return
        for type_ in soaked:
            if TYPES.plain(type_) in target.wards:
                swing.note(say.ward_holds(type=TYPES.plain(type_)))
            elif type_ in STRONGER and self.skips_soak(STRONGER[type_], target):
                swing.note(say.stronger_skips(type=type_, stronger=STRONGER[type_]))

    @property
    def is_siege_engine(self) -> bool:
        return "siege" in (self.tool, self.main_type)

    def why_wrong_tool(self, target: AlacrityTarget) -> Line | None:
        """Say why this attack is the wrong tool for the target, or return None if it is not.

        A feeble weapon, or plain fire or cold, is wrong for a wall or a mass of stone or metal.
        """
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
        """Say what Soak stops this attack, and hint at the damage types that would skip it."""
        by_the_rules = replace(self, soak=None)
        skips = [
            type_ if by_the_rules.skips_soak(type_, target) else STRONGER[type_]
            for type_ in TYPES.names
            if by_the_rules.skips_soak(STRONGER.get(type_, type_), target)
            and type_ not in target.traits.immune
        ]
        return f"Soak {target.soak}", say.would_skip(types=skips) if skips else None


def _vulnerable_to_blunt(target: AlacrityTarget) -> AlacrityTarget:
    """The target as it would be without the ruling on stone, to see what that ruling changed."""
    vulnerable = (*target.traits.vulnerable, *_BLUNT)
    return replace(target, traits=replace(target.traits, vulnerable=vulnerable))


def _not_vulnerable_to_fire(target: AlacrityTarget) -> AlacrityTarget:
    """The target as it would be without the ruling on what burns, to see what that changed."""
    vulnerable = tuple(type_ for type_ in target.traits.vulnerable if type_ != "fire")
    return replace(target, traits=replace(target.traits, vulnerable=vulnerable))


def _trait(type_: str, target: AlacrityTarget) -> str:
    """How the target takes this type: "resisted", "vulnerable" or "ordinary"."""
    if TYPES.plain(type_) in target.traits.resistant:
        return "resisted"
    return "vulnerable" if TYPES.plain(type_) in target.traits.vulnerable else "ordinary"


def _totals_by_trait(damage: dict[str, Amount], target: AlacrityTarget) -> dict[str, Amount]:
    """The resisted, ordinary and vulnerable damage, in the order in which they meet Soak."""
    groups = {
        trait: [n for type_, n in damage.items() if _trait(type_, target) == trait]
        for trait in _SOAK_ORDER
    }
    return {trait: total(amounts) for trait, amounts in groups.items() if amounts}


def _apply_traits(through: dict[str, Amount], unsoaked: dict[str, Amount], swing: Swing) -> Amount:
    """Add up a hit, with all its resisted damage halved once and its vulnerable damage doubled.

    `through` got through Soak and `unsoaked` skipped it. Both are keyed by trait.
    """
    results = []
    for trait in (trait for trait in _SOAK_ORDER if trait in through or trait in unsoaked):
        amount = swing.add_up([each[trait] for each in (through, unsoaked) if trait in each])
        if trait == "resisted":
            if amount.can(lambda damage: damage % 2 == 1):
                swing.follow(rulings["halves"])
            amount = swing.halve(amount, trait, round_up=swing.option(rulings["halves"]) == "up")
        elif trait == "vulnerable":
            amount = swing.double(amount, trait)
        results.append(amount)
    return swing.add_up(results)
