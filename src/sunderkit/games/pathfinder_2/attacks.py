"""Second edition's Strikes: degrees of success, critical hits, weaknesses and Hardness."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Any, Literal, Self

from sunderkit.damage.amounts import highest
from sunderkit.damage.attack import DamageAttack
from sunderkit.damage.attack_roll import TO_HIT, check_signed
from sunderkit.damage.parts import Dealt, Part
from sunderkit.damage.tools import is_hard_wall
from sunderkit.dice import D20, ZERO, Amount, Dice, Expression, check_limits, parse
from sunderkit.dice.parts import PHYSICAL
from sunderkit.errors import Offer
from sunderkit.games.pathfinder_2 import attack_words, shatter
from sunderkit.games.pathfinder_2.degrees import roll_strike
from sunderkit.games.pathfinder_2.objects import Pathfinder2Target
from sunderkit.games.pathfinder_2.tables import CRITICAL_HITS, TYPES, say
from sunderkit.model.attack import AnyAttack, Swing, total
from sunderkit.parsing.swing_text import SwingText
from sunderkit.scanner import Scan
from sunderkit.vocabulary.word_types import Flag
from sunderkit.vocabulary.words import Word, words_of
from sunderkit.wording import Line, Template

ADAMANTINE_HARDNESS, HIGH_GRADE_HARDNESS = 10, 13
DISINTEGRATE_DICE = "12d10"  # At its lowest rank.


@dataclass(frozen=True, kw_only=True)
class Pathfinder2Attack(DamageAttack[Pathfinder2Target]):
    rules = "pf2"
    round_seconds = Pathfinder2Target.round_seconds
    types = TYPES
    folder = __file__
    has_stat_lines = True
    roll_keys = (*DamageAttack.roll_keys, "to_hit", "penalty", "critical", "doubling")
    striking_runes = attack_words.STRIKING_RUNES

    to_hit: Annotated[Expression | None, TO_HIT] = None
    penalty: int = 0  # The multiple attack penalty, from its place in the round.
    agile: Annotated[bool, Flag("Agile", "later Strikes take -4 and -8")] = False
    deadly: Annotated[str, attack_words.DEADLY] = ""
    fatal: Annotated[str, attack_words.FATAL] = ""
    critical: Annotated[bool, attack_words.CRITICAL] = False
    # Whether a critical hit's total was called out before its doubling, or after.
    doubling: Annotated[
        Literal["", "before", "after"], attack_words.BEFORE_DOUBLING, attack_words.DOUBLED
    ] = ""
    razing: Annotated[bool, Flag("Razing", "+2 for each weapon die")] = False
    adamantine: Annotated[bool, Flag("Adamantine", "halves Hardness up to 10")] = False
    high_grade: Annotated[bool, attack_words.HIGH_GRADE] = False
    siege: Annotated[bool, Flag("Siege", "a proper tool for any wall")] = False
    nonlethal: Annotated[bool, attack_words.NONLETHAL, attack_words.LETHAL] = False
    shield_block: Annotated[bool, attack_words.SHIELD_BLOCK] = False
    rank: int = 0  # The rank that shatter is cast at, or 0 if that was not said.
    # Its text said whether it is lethal, and did not leave that to its weapon's name.
    says_if_lethal: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.to_hit or self.deadly or self.fatal:
            check_limits(
                self.to_hit or D20, *self._extra_critical_dice, *(p.dice for p in self.parts)
            )
        if self.high_grade and not self.adamantine:
            raise say.only_adamantine.refusal("high_grade")
        if self.doubling == "after" and not self._is_total:
            raise say.dice_not_doubled.refusal("doubling")
        if self.critical and self._is_total and not self.doubling:
            # A typed critical total must say whether it is doubled. One that was stored without
            # saying is taken as not yet doubled.
            object.__setattr__(self, "doubling", "before")

    @classmethod
    def bound_words(cls, tables: Any) -> tuple[Word, ...]:
        """The attack's words, with "doubled" and then "critical" last.

        A scene adds words to a total one at a time, and a critical total is refused unless it
        already says whether it is doubled.
        """
        words = [*super().bound_words(tables), attack_words.NO_OTHER_TRAITS]
        last = {"doubling": 1, "critical": 2}
        return tuple(sorted(words, key=lambda word: last.get(word.key, 0)))

    @classmethod
    def read_words(cls, scan: Scan, words: Sequence[Word]) -> SwingText:
        text = super().read_words(scan, words)
        check_signed(text, ("hit_chance", "to_hit"))
        return text

    @classmethod
    def from_text(cls, text: SwingText, words: Sequence[Word], by: AnyAttack | None) -> Self:
        """Make the attack. A critical total must say whether it has been doubled."""
        values = text.values
        if values.pop(attack_words.NO_OTHER_TRAITS.key, False):
            values.update(attack_words.WITHOUT_TRAITS | values)
        values["says_if_lethal"] = "nonlethal" in values
        values["rank"] = shatter.take_rank(text)
        attack = super().from_text(text, words, by)
        if attack.weapon == shatter.NAME:
            attack = attack._heightened(text)
        if attack.doubling and "doubling" not in values:
            offers, end = _doubling_offers(""), (text.scan.tokens[-1].end,) * 2
            raise say.is_it_doubled.refusal("doubling", offers, end, offers[1].text)
        return attack

    def _heightened(self, text: SwingText) -> Self:
        """Shatter with the dice of its rank, or if its dice were typed, with the rank of those."""
        own = next(part for part in self.parts if part.type == "sonic")
        is_typed = any(each.kind == "dice" and "d10" in each.text for each in text.scan.tokens)
        if is_typed or all(each.sides != 10 for each in own.dice.dice):
            return replace(self, rank=self.rank or shatter.rank_of(own.dice))
        dice = shatter.heightened(own.dice, self.rank)
        parts = tuple(Part(own.type, dice) if part is own else part for part in self.parts)
        return replace(self, parts=parts)

    def at_place(self, place: int) -> Self:
        """The Strike with its multiple attack penalty. The first of a round has place 0."""
        penalty = 0 if self.to_hit is None else min(place, 2) * (4 if self.agile else 5)
        return self if penalty == self.penalty else replace(self, penalty=penalty)

    def qualities(self, *, as_typed: bool = False) -> tuple[str, ...]:
        said = [*super().qualities(as_typed=as_typed)]
        lacks = self._missing_weapon_traits()
        if as_typed and lacks - {"nonlethal"}:
            said.append(attack_words.NO_OTHER_TRAITS.form)
        elif "nonlethal" in lacks:
            said.append(attack_words.LETHAL.form)
        if self.rank and self.weapon == shatter.NAME:
            said.append(f"rank {self.rank}")
        if self.penalty and not as_typed:
            said.append(str(say.penalty(by=self.penalty)))
        return tuple(said)

    def _missing_weapon_traits(self) -> set[str]:
        """The traits that its weapon usually has, such as "agile", but that this attack lacks."""
        if not (row := self.row) or not row.traits:
            return set()
        usual = SwingText(Scan(row.traits), words_of(type(self))).values.keys()
        return {key for key in usual & attack_words.WITHOUT_TRAITS.keys() if not getattr(self, key)}

    def called_out(self, typed: Self, targets: Sequence[Pathfinder2Target] | None) -> Self:
        """Complete what a player called out with the details of this, their usual attack.

        A call of "15 fist" is lethal if this attacker's own fist is, unless the call says
        otherwise.
        """
        row = typed.row
        is_own_weapon = row and (self.weapon or self.called) in (row.name, *row.aliases)
        if is_own_weapon and not typed.says_if_lethal:
            typed = replace(typed, nonlethal=self.nonlethal)
        called = super().called_out(typed, targets)
        return replace(called, nonlethal=typed.nonlethal) if typed.says_if_lethal else called

    @property
    def _is_total(self) -> bool:
        """Whether its weapon's damage is a number that was called out, and not dice."""
        main = next(part for part in self.parts if part.type == self.main_type)
        return not main.dice.terms and not self.destroys

    @property
    def _is_critical(self) -> bool:
        return self.critical or bool(self.doubling)

    @property
    def _weapon_dice_count(self) -> int:
        """How many damage dice the weapon rolls. A called total has none."""
        dice = next(part.dice.dice for part in self.parts if part.type == self.main_type)
        return dice[0].count if dice else 0

    @property
    def _extra_critical_dice(self) -> list[Expression]:
        """The deadly and fatal dice, which a critical hit adds after its doubling."""
        count = (
            str(min(3, max(1, self._weapon_dice_count - 1))) if self.deadly.startswith("d") else ""
        )
        return [parse(each) for each in (count + self.deadly, self.fatal) if each]

    @property
    def best_parts(self) -> tuple[Part, ...]:
        """The damage of its best hit, which is doubled if it can be a critical hit."""
        if self.to_hit is None and not self._is_critical:
            return self.parts
        return tuple(
            part if part.type in self._doubled_types else Part(part.type, part.dice + part.dice)
            for part in self.parts
        )

    @property
    def _doubled_types(self) -> set[str]:
        """The damage types whose totals were called out already doubled. Dice never are."""
        is_doubled = self.doubling == "after"
        return {part.type for part in self.parts if is_doubled and not part.dice.terms}

    def is_covered_by(self, trait: tuple[str, ...], type_: str) -> bool:
        """Whether a list of immunities covers this type. Precision is of the weapon's type too."""
        return type_ in trait or (type_ == "precision" and self.main_type in trait)

    def hit_points(self, target: Pathfinder2Target, swing: Swing) -> Amount:
        """Roll the Strike, if it has a roll, and give the Hit Points that the target loses."""
        if self.nonlethal:
            swing.step(say.nonlethal())
            return ZERO
        if target.is_indestructible and self.weapon != "disintegrate":
            swing.step(say.unharmed())
            return ZERO
        if target.is_indestructible and self.destroys:
            swing.note(say.disintegrate_rolls(dice=DISINTEGRATE_DICE))
            parts = (Part(self.main_type, parse(DISINTEGRATE_DICE)),)
            return replace(self, parts=parts, by_name="").hit_points(target, swing)
        if self.shield_block:
            self._note_limits_of_block(target, swing)
        hit = partial(self._hit, target, swing)
        if self.destroys and target.is_force:  # Disintegrate needs no attack roll against force.
            return hit(False)
        if self.to_hit is not None and target.ac is not None:
            return roll_strike(self.to_hit, self.penalty, target.ac, swing, hit)
        if self.to_hit is not None:
            swing.note(say.no_ac())
        return hit(self._is_critical or self._is_ten_over(target))

    def _note_limits_of_block(self, target: Pathfinder2Target, swing: Swing) -> None:
        """Add a note for each way in which this Shield Block is unusual.

        The object may not be a shield, the damage may not be physical, or the shield may be immune
        to a type that would still hurt its bearer.
        """
        types = [part.type for part in self.parts]
        if target.kind != "shield":
            swing.note(say.block_needs_shield())
        if self.main_type not in ("", *PHYSICAL):
            swing.note(say.block_needs_physical())
        if immune := [each for each in types if self.is_covered_by(target.traits.immune, each)]:
            swing.note(say.bearer_not_immune(types=immune))

    def armor(self, target: Pathfinder2Target) -> tuple[str, int] | None:
        return None if target.ac is None else ("AC", target.ac)

    def called_hit_template(self, target: Pathfinder2Target) -> Template:
        is_critical = self._is_critical or self._is_ten_over(target)
        return say.called_critical if is_critical else super().called_hit_template(target)

    def _is_ten_over(self, target: Pathfinder2Target) -> bool:
        """Whether a called attack roll beats the AC by enough for a critical hit."""
        roll = self.attack_roll
        return roll is not None and target.ac is not None and roll >= target.ac + 10

    def check_against(self, target: Pathfinder2Target) -> None:
        """Ask whether a total is doubled already, if its called attack roll is a critical hit."""
        if self._is_ten_over(target) and self._is_total and not self.doubling:
            offers = _doubling_offers(self.phrase)
            raise say.ten_over.refusal("doubling", offers, roll=self.attack_roll, ac=target.ac)

    def _hit(self, target: Pathfinder2Target, swing: Swing, critical: bool) -> Amount:
        parts = map(self._with_fatal_dice, self.parts) if critical and self.fatal else self.parts
        attack = replace(self, critical=True) if critical else self
        if passing := [
            part.type
            for part in self.parts
            if self._ignores_traits(target, part.type)
            and (part.type in target.traits.immune or highest(target.resistances, part.type))
        ]:
            swing.step(say.adamantine_passes(types=passing))
        return attack.damage(parts, self._as_met(target), swing)

    def _ignores_traits(self, target: Pathfinder2Target, type_: str) -> bool:
        """Whether it is adamantine, and the target's traits against that type except adamantine."""
        return self.adamantine and type_ in target.except_adamantine

    def _as_met(self, target: Pathfinder2Target) -> Pathfinder2Target:
        """The target without the immunities that this attack ignores for being adamantine."""
        if not (self.adamantine and target.except_adamantine):
            return target
        traits = target.traits.letting_through(target.except_adamantine, TYPES.names)
        return replace(target, traits=traits)

    def is_resisted_by(self, target: Pathfinder2Target) -> bool:
        return super().is_resisted_by(self._as_met(target))

    def _with_fatal_dice(self, part: Part) -> Part:
        """The part with its weapon dice raised to the fatal size, if it is the main one."""
        if part.type != self.main_type or not part.dice.dice:
            return part
        first, *others = part.dice.dice
        fatal = Dice(first.count, int(self.fatal[1:]))
        return Part(part.type, replace(part.dice, dice=(fatal, *others)))

    def reduce(self, damage: dict[str, Amount], target: Pathfinder2Target, swing: Swing) -> Amount:
        """Add the weapon's extras, apply weaknesses and resistances, then take off Hardness."""
        dealt = self._damage_dealt(dict(damage), target, swing)
        felt = {
            type_: _after_weakness_and_resistance(
                amount, type_, target, swing, is_resisted=not self._ignores_traits(target, type_)
            )
            for type_, amount in dealt.items()
        }
        whole, hardness = swing.add_up([*felt.values()]), target.hardness
        own_hardness = HIGH_GRADE_HARDNESS if self.high_grade else ADAMANTINE_HARDNESS
        if self.weapon == shatter.NAME:
            hardness = shatter.hardness_met(hardness, self.rank, swing)
        elif self.adamantine and hardness <= own_hardness:
            hardness //= 2
            swing.step(say.halves_hardness(hardness=target.hardness, half=hardness))
        elif self.adamantine:
            swing.note(say.too_hard())
        if self.shield_block:
            # The shield's weaknesses and resistances are not its bearer's.
            taken = (total(dealt.values()) - hardness).at_least_zero()
            swing.step(say.bearer_takes(points=taken, hardness=hardness))
        points = (whole - hardness).at_least_zero()
        said = Dealt(felt) if len(felt) == 1 else whole
        swing.step(say.hardness(damage=said, hardness=hardness, points=points))
        return points

    def _damage_dealt(
        self, damage: dict[str, Amount], target: Pathfinder2Target, swing: Swing
    ) -> dict[str, Amount]:
        """The damage by type after the minimum of 1, razing, precision and a critical hit."""
        main = self.main_type
        if main in damage:
            if self._weapon_dice_count and damage[main].can(lambda n: n < 1):
                damage[main] = damage[main].map(lambda n: n + (n < 1))
                swing.step(say.at_least_1())
            if self.razing and (more := 2 * self._weapon_dice_count):
                damage[main] += more
                swing.step(say.razing(by=more, result=damage[main]))
            elif self.razing:
                swing.note(say.razing_total())
        if self._doubled_types:
            return self._merge_precision(self._settle_doubled_totals(damage, target, swing), swing)
        damage = self._merge_precision(damage, swing)
        return self._double_critical(damage, target, swing) if self._is_critical else damage

    def _merge_precision(self, damage: dict[str, Amount], swing: Swing) -> dict[str, Amount]:
        """Count any precision damage as damage of the weapon's own type."""
        main = self.main_type
        if main != "precision" and main in damage and "precision" in damage:
            damage[main] = swing.add_up([damage[main], damage.pop("precision")])
        return damage

    def _double_critical(
        self, damage: dict[str, Amount], target: Pathfinder2Target, swing: Swing
    ) -> dict[str, Amount]:
        """Double a critical hit, unless the object is immune, and add deadly or fatal dice."""
        if CRITICAL_HITS in target.traits.immune:
            swing.step(say.not_doubled())
        else:
            damage = {type_: swing.double(n, say.critical()) for type_, n in damage.items()}
        if self.fatal and not self._weapon_dice_count:
            swing.note(say.fatal_total(dice=self.fatal))
        if (main := self.main_type) in damage:
            extra = map(swing.roll, self._extra_critical_dice, ("more", "more still"))
            damage[main] = swing.add_up([damage[main], *extra])
        return damage

    def _settle_doubled_totals(
        self, damage: dict[str, Amount], target: Pathfinder2Target, swing: Swing
    ) -> dict[str, Amount]:
        """Finish a critical hit whose totals the player has doubled already.

        Dice beside the totals are doubled now. If the object is immune to critical hits, the
        totals are halved instead.
        """
        if self.deadly or self.fatal:
            swing.note(say.extra_dice_included())
        doubled, is_immune = self._doubled_types, CRITICAL_HITS in target.traits.immune
        for type_, amount in damage.items():
            if type_ in doubled and is_immune:
                damage[type_] = swing.halve(amount, say.immune_to_criticals())
            elif type_ not in doubled and not is_immune:
                damage[type_] = swing.double(amount, say.critical())
        return damage

    def faults(self, target: Pathfinder2Target) -> list[Line]:
        if target.is_indestructible and self.weapon != "disintegrate":
            return [say.indestructible()]
        return [say.lethal()] if self.nonlethal else super().faults(self._as_met(target))

    def why_wrong_tool(self, target: Pathfinder2Target) -> Line | None:
        """Say why this attack is the wrong tool for the target, or return None if it is not.

        An ordinary weapon that is named is wrong for a sound wall of stone or metal.
        """
        weapon = self.weapon if self.row and self.row.is_wielded else self.called
        is_proper = self.tool in ("pick", "hammer", "siege") or self.siege
        if not weapon or is_proper or self.razing or self.adamantine or target.is_unsound:
            return None
        return say.wrong_tool(weapon=weapon) if is_hard_wall(target) else None

    def obstacle(self, target: Pathfinder2Target) -> tuple[str, Line | None]:
        would_help = 1 < target.hardness <= ADAMANTINE_HARDNESS and not self.adamantine
        return f"Hardness {target.hardness}", say.adamantine() if would_help else None


def _doubling_offers(text: str) -> list[Offer]:
    """The text with each of the two answers to whether its total is doubled already."""
    return [
        Offer(f"{text}, {attack_words.DOUBLED.form}", "if the doubling is in it"),
        Offer(f"{text}, {attack_words.BEFORE_DOUBLING.form}", "to double it"),
    ]


def _after_weakness_and_resistance(
    amount: Amount, type_: str, target: Pathfinder2Target, swing: Swing, *, is_resisted: bool
) -> Amount:
    """Damage of one type, with the highest weakness added and the highest resistance taken off."""
    if not type_ and (target.weaknesses or target.resistances):
        swing.note(say.untyped())
    if weakness := highest(target.weaknesses, type_):
        before, amount = amount, amount.map(lambda n: n + weakness * (n > 0))
        swing.step(say.weakness(amount=before, type=type_, by=weakness, result=amount))
    if is_resisted and (resistance := highest(target.resistances, type_)):
        before, amount = amount, (amount - resistance).at_least_zero()
        swing.step(say.resistance(amount=before, type=type_, by=resistance, result=amount))
    return amount
