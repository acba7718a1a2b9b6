"""Epic Path's attacks: the Sunder check and its siege damage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from sunderkit.damage.types import weapon_meant
from sunderkit.dice import D20, ZERO, Amount, Expression, Known, check_limits
from sunderkit.errors import Offer
from sunderkit.games.epic_path import attack_words
from sunderkit.games.epic_path.attack_text import LEAST_SURE_TOTAL, AttackText
from sunderkit.games.epic_path.objects import EpicPathTarget, broken_means
from sunderkit.games.epic_path.tables import rulings, say
from sunderkit.model.aids import TAKE_10
from sunderkit.model.attack import AnyAttack, Attack, Swing
from sunderkit.scanner import Scan
from sunderkit.text import whole
from sunderkit.vocabulary.units import distance
from sunderkit.vocabulary.words import Word
from sunderkit.wording import Line

if TYPE_CHECKING:
    from sunderkit.damage.weapons import Armory
    from sunderkit.model.ways import Way

NATURAL_20_BONUS = 5


def siege_damage(total: Amount, dc: int) -> Amount:
    """One point for meeting the DC, and one more for each full 5 over."""
    return total.map(lambda check: (check >= dc) * (1 + (check - dc) // 5))


@dataclass(frozen=True, kw_only=True)
class EpicPathAttack(Attack[EpicPathTarget]):
    rules = "epic-path"
    round_seconds = EpicPathTarget.round_seconds

    # A "check" is still to be rolled, and a "total" has been. "points" are siege damage that needs
    # no check. "hit points" are ordinary damage, which does nothing to an object.
    form: Literal["check", "total", "points", "hit points"]
    dice: Expression  # A check's bonus, or else the whole amount.
    d20: Expression = Expression()  # A check's natural roll.
    # What the d20 showed, if it was called out.
    natural: Annotated[int | None, attack_words.NATURAL] = None
    take_10: Annotated[bool, attack_words.TAKE_10] = False
    no_naturals: Annotated[bool, attack_words.NO_NATURALS] = False
    weapon: Annotated[str, attack_words.WEAPON] = ""
    sunder: Annotated[bool, attack_words.SUNDER] = False
    siege: Annotated[bool, attack_words.SIEGE] = False
    allowed: Annotated[bool, attack_words.ALLOWED] = False
    size: Annotated[str, attack_words.SIZE] = "medium"
    area: Annotated[float | None, attack_words.AREA] = None  # In feet.
    remarks: tuple[str, ...] = field(default=(), compare=False)  # What was assumed in reading it.

    def __post_init__(self) -> None:
        super().__post_init__()
        check_limits(self.d20, self.dice)
        if self.natural is not None:
            whole(self.natural, "A natural roll", 1, 20, word="natural")

    @classmethod
    def bound_words(cls, tables: Any) -> tuple[Word, ...]:
        """The words in the order that they are looked for: "siege damage" before "siege", say."""
        declared = (word for word in super().bound_words(tables) if not word.with_dice)
        first = (attack_words.POINTS, attack_words.MANEUVER)
        return (*first, *declared, attack_words.DAMAGE, attack_words.CHECK)

    @classmethod
    def armory(cls) -> "Armory":
        from sunderkit.damage.weapons import armory

        return armory(__file__, None)

    @classmethod
    def read(cls, scan: Scan, words: Sequence[Word], by: AnyAttack | None) -> Self:
        said = AttackText(scan, words, cls.armory)
        attack = cls(times=said.count, **said.fields())
        attack._check_words()
        said.check_numbers_add_up(attack)
        deals_siege_damage = isinstance(by, cls) and by.form == "points"
        if not (said.is_explicit or deals_siege_damage):
            attack._ask_if_siege_damage()
        return said.completed(attack, by)

    @classmethod
    def in_place_of(cls, way: "Way") -> Self | None:
        """Turn a try at forcing into a Sunder check, unless the GM gave the try its own DC."""
        if way.goal != "force" or way.mark is not None:
            return None
        remarks = tuple(filter(None, [str(say.forcing_is_sunder()), way.note]))
        if way.total is not None:
            return cls(form="total", dice=Expression(constant=way.total), remarks=remarks)
        take_10 = TAKE_10 in way.aids
        return cls(form="check", d20=D20, dice=way.bonus, take_10=take_10, remarks=remarks)

    @property
    def _is_low_siege_total(self) -> bool:
        """Whether it is a siege weapon's total so low that it could pass for siege damage."""
        is_low = self.form == "total" and self.dice.constant < LEAST_SURE_TOTAL
        return self.siege and is_low and not self.natural

    def _ask_if_siege_damage(self) -> None:
        """Refuse a siege weapon's number that may be its siege damage, and offer both readings."""
        if self._is_low_siege_total:
            question, other_meaning = say.siege_damage_or_check, "for a check"
        elif self.siege and self.form == "hit points":
            question, other_meaning = say.siege_damage_or_hit_points, "for hit points"
        else:
            return
        direct = replace(self, form="points", siege=False, weapon="")
        offers = [Offer(direct.phrase, "to deal that"), Offer(self.phrase, other_meaning)]
        raise question.refusal(offers=offers, former_reading=self.phrase)

    def _check_words(self) -> None:
        """Refuse words that contradict each other or the attack's form."""
        if self.area and not self.siege and self.form != "points":
            raise say.area_needs_siege.refusal("area")
        if self.form == "points" and self.weapon and not (self.sunder or self.siege):
            raise say.points_have_no_weapon.refusal(weapon=self.weapon)
        if self.take_10 and self.natural:
            raise say.ten_has_no_natural.refusal("take_10")
        if self.take_10 and self.form == "total":
            raise say.ten_needs_bonus.refusal("take_10", dice=self.dice)
        if self.form in ("points", "hit points") and (self.take_10 or self.natural):
            raise say.only_checks.refusal()

    @property
    def is_total_of_zero(self) -> bool:
        return self.form != "check" and self.dice == Expression()

    def written_dice(self, *, as_typed: bool) -> str:
        """Its number or dice, as text that reads back (`as_typed`) or as words for a person."""
        if self.form == "check":
            is_plain = self.d20 == D20 and (as_typed or self.take_10)
            check = self.dice.signed if is_plain else str(self.d20 + self.dice)
            return check if as_typed else f"check {check}"
        if self.form == "total":
            if not as_typed:
                return f"check total {self.dice}"
            return f"{self.dice} total" if self._is_low_siege_total else str(self.dice)
        if self.form == "points":
            return f"{self.dice} siege damage"
        return f"{self.dice} slashing" if as_typed else f"{self.dice} hit-point damage"

    def _lacks_sunder_weapon(self, target: EpicPathTarget) -> bool:
        return target.needs_sunder and not (self.sunder or self.siege or self.allowed)

    def _has_naturals(self, target: EpicPathTarget) -> bool:
        """Whether a natural 1 always fails and a natural 20 adds 5."""
        return bool(rulings["naturals"].value(target.switches)) and not self.no_naturals

    def points(self, target: EpicPathTarget, swing: Swing) -> Amount:
        for remark in self.remarks:
            swing.note(say.remark(text=remark))
        if self.form == "hit points":
            swing.step(say.hit_points())
            swing.note(say.make_a_check())
            return ZERO
        if self.form == "points":
            points = swing.roll(self.dice).at_least_zero()
            swing.step(say.direct(points=points))
            return points
        if self.weapon and not (self.sunder or self.siege):
            swing.note(say.plain_weapon(weapon=self.weapon))
        if self._lacks_sunder_weapon(target):
            swing.step(say.no_sunder())
            swing.note(say.add_sunder())
            return ZERO
        if self.allowed and target.needs_sunder:
            swing.note(say.allowed())
        return self._roll_check(target, swing)

    def _roll_check(self, target: EpicPathTarget, swing: Swing) -> Amount:
        """Make the Sunder check, and give the siege damage that it deals."""

        def settle(natural: Amount, *natural_20_bonus: int) -> Amount:
            """The siege damage for this roll of the d20, which a called total includes."""
            typed = swing.roll(self.dice, "bonus")
            terms = [typed] if self.form == "total" else [natural, typed]
            total = (typed if self.form == "total" else natural + typed) + sum(natural_20_bonus)
            sum_line = say.check_sum_20 if natural_20_bonus else say.check_sum
            adding = sum_line(terms=[*terms, *natural_20_bonus], total=total)
            check = adding if natural_20_bonus or len(terms) > 1 else total
            points = siege_damage(total, target.dc)
            swing.landed = points != ZERO
            result = say.meets_dc if swing.landed else say.misses_dc
            swing.step(result(check=check, dc=target.dc, over=total - target.dc, points=points))
            return points

        if self.take_10:
            return settle(Known(10))
        if self.form == "total" and not self.natural:
            return settle(ZERO)
        natural = Known(self.natural) if self.natural else swing.roll(self.d20)
        if self._has_naturals(target):
            return swing.naturals(
                natural, usual=settle, twenty=lambda die: settle(die, NATURAL_20_BONUS)
            )
        if not self.no_naturals and natural.can(lambda die: (die == 1) | (die == 20)):
            swing.follow(rulings["naturals"])
        return settle(natural)

    def weapon_alone(self) -> Self:
        """The attack without what belongs to one roll or to its pace."""
        return replace(
            self,
            times=1,
            every=1,
            d20=Expression(),
            natural=None,
            take_10=False,
            remarks=(),
            set_aside=(),
        )

    def called_out(self, typed: Self, targets: Sequence[EpicPathTarget] | None) -> Self:
        """Complete what a player called out with the details of this, their usual attack.

        Direct damage, or a call that names another weapon, is left as it was typed.
        """
        if typed.form == "points":
            return typed
        if typed.weapon:
            if not (own := self.weapon and weapon_meant(self.weapon, typed.weapon)):
                return typed
            typed = replace(typed, weapon=own)
        is_unrolled = typed.form == "check" and not typed.natural
        weapon = replace(self.weapon_alone(), take_10=self.take_10 and is_unrolled)
        is_direct = self.form == "points" and typed.form != "check" and not typed.natural
        return replace(weapon, **(replace(typed, form="points") if is_direct else typed).given())

    def remedy(self, target: EpicPathTarget) -> list[Line]:
        reasons = list(self._reasons_for_no_damage(target)) or [say.too_rare(dc=target.dc)]
        return [*(say.remark(text=remark) for remark in self.remarks), *reasons]

    def _reasons_for_no_damage(self, target: EpicPathTarget) -> Iterator[Line]:
        if self.form == "points":
            yield say.no_points()
            return
        if self.form == "hit points":
            yield say.takes_a_check(dc=target.dc)
        if self._lacks_sunder_weapon(target):
            yield say.takes_sunder()
        best = self._best_check(target)
        if self.natural == 1 and self._has_naturals(target):
            yield say.always_fails()
        elif best < target.dc and self.form != "hit points":
            line = say.takes_total if self.form == "total" else say.takes_bonus
            yield line(
                best=best, dc=target.dc, least=self.dice.constant + target.dc - best, dice=self.dice
            )

    def _best_check(self, target: EpicPathTarget) -> int:
        """The highest total that its check can reach."""
        highest_roll = 10 if self.take_10 else self.natural or self.d20.bounds()[1]
        best = (0 if self.form == "total" else highest_roll) + self.dice.bounds()[1]
        has_bonus = highest_roll == 20 and self._has_naturals(target)
        return best + NATURAL_20_BONUS if has_bonus else best

    def breach(self, target: EpicPathTarget) -> str:
        """What breaking the target achieves. A siege area or the breaker's size sets the hole."""
        if self.area and target.kind == "wall":
            return str(say.area_broken(area=distance(self.area)))
        if "{breaker}" in say.tables["broken"][target.kind]:
            return broken_means(target.kind, f"a {self.size.title()} creature")
        return target.when_broken
