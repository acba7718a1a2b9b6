"""Fifth edition's attacks: the attack roll, critical hits, traits and the threshold."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from sunderkit.damage.attack import DamageAttack
from sunderkit.damage.attack_roll import TO_HIT, against
from sunderkit.damage.parts import Dealt, Part
from sunderkit.damage.phrase import ALL, NONMAGICAL
from sunderkit.damage.target import Traits
from sunderkit.damage.tools import is_hard_wall, meets_vulnerability
from sunderkit.dice import ZERO, Amount, Expression, check_limits
from sunderkit.dice.parts import PHYSICAL
from sunderkit.games.fifth_edition import attack_words
from sunderkit.games.fifth_edition.objects import FifthEditionTarget
from sunderkit.games.fifth_edition.tables import TYPES, rulings, say
from sunderkit.model.aids import d20
from sunderkit.model.attack import Swing
from sunderkit.parsing.swing_text import SwingText
from sunderkit.scanner import ReadAs, Scan
from sunderkit.text import whole
from sunderkit.vocabulary.words import Word
from sunderkit.wording import Line, Template

EDGES_AND_POINTS = ("light blade", "blade", "spear", "arrow")
LARGEST_BOAT = 50  # The hit points of a rowboat, which is Large.
LARGE_SECTION = 27  # The hit points of a Large, resilient object.

_RECKLESS = re.compile(r"(?<!not )\breckless(?:ly)?\b")  # A barbarian's way to get advantage.


@dataclass(frozen=True, kw_only=True)
class FifthEditionAttack(DamageAttack[FifthEditionTarget]):
    rules = "5e"
    round_seconds = FifthEditionTarget.round_seconds
    types = TYPES
    folder = __file__
    has_stat_lines = True
    reads_critical_range = True
    natural_1_misses = True
    roll_keys = (
        *DamageAttack.roll_keys,
        "to_hit",
        "advantage",
        "disadvantage",
        "crit_range",
        "critical",
    )

    # The bonus to hit, or None if there is no attack roll.
    to_hit: Annotated[Expression | None, TO_HIT] = None
    advantage: Annotated[bool, attack_words.ADVANTAGE] = False
    disadvantage: Annotated[bool, attack_words.DISADVANTAGE] = False
    crit_range: Annotated[int | None, attack_words.CRIT_RANGE] = None
    critical: Annotated[bool, attack_words.CRITICAL] = False
    adamantine: Annotated[bool, attack_words.ADAMANTINE] = False
    magical: Annotated[bool, attack_words.MAGICAL] = False
    siege: Annotated[bool, attack_words.SIEGE] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_limits(self.to_hit or Expression(), *(part.dice for part in self.parts))
        if self.crit_range is not None:
            whole(self.crit_range, "A critical range", 2, 20, word="crit_range")

    @staticmethod
    def upgrade_stored(data: dict[str, Any]) -> dict[str, Any]:
        """Convert format version 1's single field for advantage and disadvantage."""
        return data | {data["edge"]: True} if data.get("edge") else data

    @classmethod
    def bound_words(cls, tables: Any) -> tuple[Word, ...]:
        """The attack's words, less a chance to hit: this game has an attack roll for that."""
        return tuple(word for word in super().bound_words(tables) if word.key != "hit_chance")

    @classmethod
    def read_words(cls, scan: Scan, words: Sequence[Word]) -> SwingText:
        """Read the words. Refuse a bonus with no "to hit", and a word for a roll with no bonus."""
        text = super().read_words(scan, words)
        if re.search(r"\bto hit\b|^(?:1?d20 ?)?\+[0-9]+,|^\+[0-9]+$", text.rest):
            raise say.unsigned_bonus.refusal("to_hit")
        if "to_hit" in text.values and scan.take(_RECKLESS, ReadAs.WORD):
            text.values["advantage"] = True
        has_roll = text.values.keys() & {"to_hit", "attack_roll"}
        if not has_roll and text.values.keys() & {"advantage", "disadvantage"}:
            raise say.advantage_needs_roll.refusal("to_hit")
        if "to_hit" not in text.values and "crit_range" in text.values:
            least = text.values.pop("crit_range")
            found = next(each for each in text.found_words if each.word.key == "crit_range")
            if not found.match[0].endswith("-20"):  # In "crit 19", the 19 may be the damage.
                raise say.range_needs_roll.refusal("to_hit", least=least)
            scan.mark(found.tokens, ReadAs.SET_ASIDE, again=True)
            text.set_aside.append(found.tokens)
        return text

    @property
    def best_parts(self) -> tuple[Part, ...]:
        """The damage of its best hit, which has its dice twice if it can be a critical hit."""
        if self.to_hit is None and not (self.critical or self.adamantine):
            return self.parts
        return tuple(Part(part.type, part.dice.with_dice_twice()) for part in self.parts)

    def is_covered_by(self, trait: tuple[str, ...], type_: str) -> bool:
        """Whether a list of immunities, resistances or vulnerabilities covers this type."""
        if type_ in trait or ALL in trait:
            return True
        is_listed = any(f"{NONMAGICAL} {each}" in trait for each in (type_, "damage"))
        return is_listed and not (self.magical or self.tool == "spell")

    def _as_met(self, target: FifthEditionTarget) -> FifthEditionTarget:
        """The target without the traits that this attack ignores for being adamantine or siege."""
        if self._is_siege_against(target):
            return replace(target, traits=target.traits.letting_through(PHYSICAL, TYPES.names))
        if not (self.adamantine and target.except_adamantine):
            return target
        traits = target.traits.letting_through(target.except_adamantine, TYPES.names)
        return replace(target, traits=traits)

    def _is_siege_against(self, target: FifthEditionTarget) -> bool:
        """Whether it is a siege attack, and the target's immunity gives way to those."""
        return target.yields_to_siege and (self.siege or self.tool == "siege")

    def is_resisted_by(self, target: FifthEditionTarget) -> bool:
        return super().is_resisted_by(self._as_met(target))

    def damage(self, parts: Iterable[Part], target: FifthEditionTarget, swing: Swing) -> Amount:
        met = self._as_met(target)
        stopped, still_stopped = (
            each.traits.resistant + each.traits.immune for each in (target, met)
        )
        if passing := [
            part.type or "damage"
            for part in self.parts
            if self.is_covered_by(stopped, part.type)
            and not self.is_covered_by(still_stopped, part.type)
        ]:
            line = say.siege_passes if self._is_siege_against(target) else say.adamantine_passes
            swing.step(line(types=passing))
        return super().damage(parts, met, swing)

    def armor(self, target: FifthEditionTarget) -> tuple[str, int] | None:
        return None if target.is_invulnerable else ("AC", target.ac)

    def edition(self, target: FifthEditionTarget) -> str:
        return str(rulings["edition"].value(target.switches))

    def destroyed_outright(self, target: FifthEditionTarget) -> tuple[int, Template]:
        """The hit points that disintegrate takes. A ship loses only one Large section's worth."""
        if target.kind == "vehicle" and target.layers[0] > LARGEST_BOAT:
            return LARGE_SECTION, say.destroys_part
        return super().destroyed_outright(target)

    def hit_points(self, target: FifthEditionTarget, swing: Swing) -> Amount:
        """Make the attack roll, if there is one, and give the hit points that the target loses."""

        def critical_damage(why: Line) -> Amount:
            if any(part.dice.terms for part in self.parts) or self.to_hit is not None:
                swing.step(why)
            else:
                swing.note(say.total_has_critical())
            return self.damage(self.best_parts, target, swing)

        def hit() -> Amount:
            if self.adamantine:
                return critical_damage(say.adamantine())
            if self.critical:
                return critical_damage(say.called_critical())
            return self.damage(self.parts, target, swing)

        if self.adamantine:
            swing.note(say.adamantine_source())
        if (bonus := self.to_hit) is None or target.is_invulnerable:
            return hit()

        def critical(natural: Amount) -> Amount:
            return critical_damage(say.critical(natural=natural))

        def against_ac(natural: Amount) -> Amount:
            return against(("AC", target.ac), natural, bonus, swing, hit)

        def usual(natural: Amount) -> Amount:
            if self.crit_range is None:
                return against_ac(natural)
            return natural.split(self.crit_range, below=against_ac, reached=critical)

        dice = d20(advantage=self.advantage, disadvantage=self.disadvantage)
        return swing.naturals(swing.roll(dice), usual=usual, twenty=critical)

    def reduce(self, damage: dict[str, Amount], target: FifthEditionTarget, swing: Swing) -> Amount:
        """Apply siege damage, resistance and vulnerability to each type, then the threshold."""
        if target.threshold and not swing.option(rulings["threshold"]):
            # The threshold ruling is off only in a trial of whether it changed the result. Each
            # damage type then has to meet the threshold alone, as it was rolled.
            damage = {t: _past_threshold(n, target.threshold, swing) for t, n in damage.items()}
            target = replace(target, threshold=0)
        steps_before = len(swing.steps)
        amounts = []
        for type_, amount in damage.items():
            if self.siege:
                amount = swing.double(amount, "siege")
            if self.is_covered_by(target.traits.resistant, type_):
                amount = swing.halve(amount, say.resisted(type=type_ or "damage"))
            if self.is_covered_by(target.traits.vulnerable, type_):
                amount = swing.double(amount, say.vulnerable_to(type=type_ or "damage"))
            if not type_ and _tells_types_apart(target.traits):
                swing.note(say.untyped(traits=target.traits.clauses))
            amounts.append(amount)
        points = swing.add_up(amounts)
        if target.threshold:
            if (
                self.siege
                or len(damage) > 1
                or any(self.is_covered_by(target.traits.types, t) for t in damage)
            ):
                swing.follow(rulings["threshold"])
            return _past_threshold(points, target.threshold, swing)
        if len(swing.steps) == steps_before:
            swing.step(say.in_full(damage=Dealt(damage)))
        return points

    def faults(self, target: FifthEditionTarget) -> list[Line]:
        def is_stopped(attack: FifthEditionAttack) -> bool:
            immune = attack._as_met(target).traits.immune
            return all(attack.is_covered_by(immune, part.type) for part in self.parts)

        if target.is_invulnerable:
            return [say.invulnerable(), say.only_disintegrate()]
        is_adamantine_enough = is_stopped(self) and not is_stopped(replace(self, adamantine=True))
        way_round = [say.needs_adamantine()] if is_adamantine_enough else []
        if is_stopped(self) and not is_stopped(replace(self, magical=True)):
            return [say.needs_magic(), *way_round]
        return [*super().faults(self._as_met(target)), *way_round]

    def why_wrong_tool(self, target: FifthEditionTarget) -> Line | None:
        """Say why this attack is the wrong tool for the target, or return None if it is not.

        An ordinary blade or point is wrong for a wall of stone or metal.
        """
        if self.tool not in EDGES_AND_POINTS or not is_hard_wall(target):
            return None
        if self.siege or self.adamantine or meets_vulnerability(self, target):
            return None
        return say.wrong_tool(weapon=self.weapon, substance=target.substance)

    def obstacle(self, target: FifthEditionTarget) -> tuple[str, Line | None]:
        if not target.threshold:
            return "it", None
        return f"threshold {target.threshold}", None if self.siege else say.siege_doubles()


def _tells_types_apart(traits: Traits) -> bool:
    """Whether a hit's type matters to the object, beyond every object's own immunities."""
    listed = traits.beyond(FifthEditionTarget.usual_traits).types
    return any(each not in (ALL, f"{NONMAGICAL} damage") for each in listed)


def _past_threshold(points: Amount, threshold: int, swing: Swing) -> Amount:
    """All of the damage if it meets the threshold, and none of it otherwise."""

    def gate(result: Amount, line: Template) -> Amount:
        swing.step(line(points=points, threshold=threshold))
        return result

    return points.split(
        threshold,
        below=lambda _: gate(ZERO, say.under_threshold),
        reached=lambda whole: gate(whole, say.meets_threshold),
    )
