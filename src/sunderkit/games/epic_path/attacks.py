"""Epic Path's attacks: the Sunder check and its siege damage."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

from sunderkit.dice import ZERO, Amount, Expression, Known, check_limits
from sunderkit.games.epic_path.target import HOLED_KINDS, EpicPathTarget, broken_means
from sunderkit.model.attack import Attack, Swing
from sunderkit.reading.units import distance

NATURAL_20_BONUS = 5

_NO_HIT_POINTS = "Hit-point damage does nothing to an object"


def siege_damage(total: Amount, dc: int) -> Amount:
    """One point for meeting the DC, and one more for each full 5 over."""
    return ((total - dc) // 5 + 1).at_least_zero()


@dataclass(frozen=True, kw_only=True)
class EpicPathAttack(Attack[EpicPathTarget]):
    rules: ClassVar[str] = "epic-path"

    # A check is still to be rolled and a total has been; points need no check.
    form: Literal["check", "total", "points", "hit points"]
    dice: Expression  # A check's bonus, or else the whole amount.
    d20: Expression = Expression()  # A check's natural roll.
    natural: int | None = None  # What the d20 showed, if it was called out.
    take_10: bool = False
    no_naturals: bool = False
    sunder: bool = False
    siege: bool = False
    allowed: bool = False
    weapon: str = ""
    size: str = "medium"
    area: float | None = None  # In feet.

    def __post_init__(self) -> None:
        super().__post_init__()
        check_limits(self.d20, self.dice)

    @property
    def reading(self) -> str:
        amount = {
            "check": f"check {self.dice.signed if self.take_10 else self.d20 + self.dice}",
            "total": f"check total {self.dice}",
            "points": f"{self.dice} siege damage",
            "hit points": f"{self.dice} hit-point damage",
        }[self.form]
        words = {
            f"natural {self.natural}": self.natural,
            "take 10": self.take_10,
            "no naturals": self.no_naturals,
            self.weapon: self.weapon,
            "Sunder weapon": self.sunder,
            "siege weapon": self.siege,
            "allowed by the GM": self.allowed,
            f"{self.size} breaker": self.size != "medium",
            f"area {distance(self.area or 0)}": self.area,
        }
        return ", ".join([amount, *(word for word, given in words.items() if given)])

    def _lacks_weapon(self, target: EpicPathTarget) -> bool:
        return target.needs_sunder and not (self.sunder or self.siege or self.allowed)

    def points(self, target: EpicPathTarget, swing: Swing) -> Amount:
        if self.form == "hit points":
            swing.steps.append(f"{_NO_HIT_POINTS} = 0")
            swing.notes.append('Make a Sunder check ("+15", or a total), or deal "3 siege damage".')
            return ZERO
        if self.form == "points":
            points = swing.roll(self.dice).at_least_zero()
            swing.steps.append(f"{points} siege damage, with no check")
            return points
        if self.weapon and not (self.sunder or self.siege):
            swing.notes.append(f"The {self.weapon} makes a check without the Sunder quality.")
        if self._lacks_weapon(target):
            swing.steps.append("No Sunder weapon = 0")
            swing.notes.append(
                'Add "sunder" if the weapon has the quality, or "allowed" to let it work.'
            )
            return ZERO
        if self.allowed and target.needs_sunder:
            swing.notes.append("The GM allows it without a Sunder weapon.")
        return self._check(target.dc, swing)

    def _check(self, dc: int, swing: Swing) -> Amount:
        def against_dc(total: Amount, working: str) -> Amount:
            points = siege_damage(total, dc)
            swing.landed = points != ZERO
            margin = f"{total - dc} over" if swing.landed else "short"
            swing.steps.append(f"{working} against DC {dc}: {margin} = {points}")
            return points

        def settle(natural: Amount, extra: int = 0) -> Amount:
            rest = swing.roll(self.dice, "bonus")
            total = (rest if self.form == "total" else natural + rest) + extra
            working = str(rest) if self.form == "total" else f"{natural} + {rest}"
            working = working.replace("+ -", "- ")
            working += f" + {extra} for the natural 20" if extra else ""
            return against_dc(total, working if " " not in working else f"{working} = {total}")

        if self.take_10:
            return settle(Known(10))
        if self.natural:
            natural: Amount = Known(self.natural)
        elif self.form == "total":
            return settle(ZERO)
        else:
            natural = swing.roll(self.d20)
        if self.no_naturals:
            return settle(natural)
        return swing.naturals(
            natural, usual=settle, twenty=lambda die: settle(die, NATURAL_20_BONUS)
        )

    def called_out(self, typed: Self, targets: Sequence[EpicPathTarget]) -> Self:
        if typed.form == "points" or typed.weapon:
            return typed
        is_unrolled = typed.form == "check" and not typed.natural
        weapon = replace(
            self, times=1, d20=Expression(), natural=None, take_10=self.take_10 and is_unrolled
        )
        is_direct = self.form == "points" and typed.form != "check" and not typed.natural
        return replace(weapon, **(replace(typed, form="points") if is_direct else typed).given())

    def remedy(self, target: EpicPathTarget) -> str:
        if self.form == "points":
            return "It deals no siege damage. It needs at least 1."
        reasons = []
        if self.form == "hit points":
            reasons.append(
                f"{_NO_HIT_POINTS}: it takes a Sunder check against DC {target.dc}, "
                'such as "+15", with no damage type.'
            )
        if self._lacks_weapon(target):
            reasons.append(
                'It needs a Sunder weapon: add "sunder" or "siege", or "allowed" to waive that.'
            )
        if self.form == "hit points":
            return " ".join(reasons)
        if self.natural == 1 and not self.no_naturals:
            return " ".join([*reasons, "A natural 1 always fails."])
        highest = 10 if self.take_10 else self.natural or self.d20.bounds()[1]
        die = 0 if self.form == "total" else highest
        die += NATURAL_20_BONUS if highest == 20 and not self.no_naturals else 0
        best = die + self.dice.bounds()[1]
        if best < target.dc:
            least = self.dice.constant + target.dc - best
            needs = f"a total of {least}" if self.form == "total" else f"a bonus of {least:+}"
            reasons.append(
                f"Its best is {best}, short of DC {target.dc}: it takes {needs} or more."
            )
            if self.form == "total":
                reasons.append(f'If {self.dice} is a bonus, write "{self.dice.signed}".')
        return " ".join(reasons) or f"It all but never reaches DC {target.dc}. Raise its bonus."

    def breach(self, target: EpicPathTarget) -> str:
        if self.area and target.kind == "wall":
            return f"There is a hole as large as the {distance(self.area)} area, one layer deep."
        if target.kind in HOLED_KINDS:
            return broken_means(target.kind, f"a {self.size.title()} creature")
        return target.when_broken
