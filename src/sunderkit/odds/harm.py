"""Everything that one swing can do to a target."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from sunderkit.dice import Amount, Expression, Known
from sunderkit.dice.distribution import Distribution, distribution
from sunderkit.model.attack import AnyAttack, Swing
from sunderkit.model.target import Target

# The least chance of harm that counts as possible: once in 10^12 swings. It is a little less than
# that, so that rounding cannot rule out the best roll of 12d10, which has just that chance.
_RAREST = 0.999_999e-12


class EveryRollSwing(Swing):
    """A swing that hands a rule the distribution of each roll, in place of one total."""

    def roll(self, dice: Expression, label: str = "") -> Amount:
        return distribution(dice) if dice.terms else Known(dice.constant)


@dataclass(frozen=True)
class Harm:
    """The distribution of the points that one swing takes from one target."""

    attack: AnyAttack
    points: Distribution
    chance: float  # The chance that it takes any points at all.
    notes: tuple[str, ...]
    rulings: tuple[str, ...]

    @property
    def counts(self) -> bool:
        """Whether it does harm often enough to be treated as possible."""
        return self.chance >= _RAREST


def one_per_attack(harms: Sequence[Harm]) -> list[Harm]:
    """Keep one harm for each different attack, in order."""
    return list({(harm.attack, harm.attack.label): harm for harm in harms}.values())


def why_never(target: Target, useless: Sequence[Harm]) -> list[str]:
    """Say why each of the `useless` attacks cannot do harm, and what would work instead."""
    too_rare = "It does harm less than once in a million million swings. Use a stronger attack."

    def why(harm: Harm) -> str:
        if harm.points.most:
            return too_rare
        return " ".join(line.sentence for line in harm.attack.remedy(target))

    return [f"{harm.attack}: {why(harm)}" for harm in one_per_attack(useless)]


def harms(target: Target, swings: tuple[AnyAttack, ...]) -> tuple[Harm, ...]:
    """Return the harm of each swing. Swings that are alike are worked out once."""
    if len(swings) == 1:  # The commonest question need not hash its attack.
        return (_harm(target, swings[0]),)
    # Attacks that are equal may still differ in label or remarks. A harm is reported with those, so
    # it is shared only by attacks that match in every field.
    alike: dict[AnyAttack, list[Harm]] = {}
    found = []
    for attack in swings:
        known = alike.setdefault(attack, [])
        harm = next((each for each in known if _has_same_fields(each.attack, attack)), None)
        if harm is None:
            known.append(harm := _harm(target, attack))
        found.append(harm)
    return tuple(found)


def _has_same_fields(one: AnyAttack, other: AnyAttack) -> bool:
    """Compare two attacks in every field, including those that `==` leaves out."""
    return one is other or all(getattr(one, f.name) == getattr(other, f.name) for f in fields(one))


def _harm(target: Target, attack: AnyAttack) -> Harm:
    swing = EveryRollSwing(target.switches)
    points = Distribution.of(attack.points(target, swing))
    notes = tuple(line.sentence for line in swing.notes)
    return Harm(attack, points, points.chance_of_at_least(1), notes, tuple(swing.rulings))
