"""Pathfinder's attacks: halving first, then hardness."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, Self

from sunderkit.damage.attack import DamageAttack
from sunderkit.damage.attack_roll import TO_HIT, against, check_signed
from sunderkit.damage.parts import Dealt
from sunderkit.damage.tools import meets_vulnerability
from sunderkit.dice import D20, Amount, Expression, check_limits, parse
from sunderkit.dice.parts import PHYSICAL
from sunderkit.games.pathfinder import attack_words
from sunderkit.games.pathfinder.objects import PathfinderTarget
from sunderkit.games.pathfinder.tables import ENERGIES, TYPES, rulings, say
from sunderkit.model.attack import AnyAttack, Swing
from sunderkit.parsing.swing_text import SwingText
from sunderkit.scanner import ReadAs, Scan, texts_of
from sunderkit.vocabulary.words import Word
from sunderkit.wording import Line, Template

if TYPE_CHECKING:
    from sunderkit.damage.weapons import Armory

ADAMANTINE_STOPS_AT = 20
LEAST_HARDNESS_TO_STOP_PIERCING = 5
# How many 10-foot cubes a Huge or larger object fills. Its size is told from its AC, unless its row
# gives one.
_CUBES_BY_SIZE = {"huge": 2, "gargantuan": 4, "colossal": 8}
_SIZE_BY_AC: dict[int | None, str] = {1: "huge", -1: "gargantuan", -5: "colossal"}

_SHOOTING = {"shoot", "shoots", "shooting", "fires", "fired", "looses"}
_THROWING = {"throw", "throws", "threw", "hurl", "hurls"}

# A weapon's threat range or multiplier, such as "19-20/x2". Objects take no critical hits.
_CRITICAL_RANGE = re.compile(
    r"(?:/ ?|(?<![-+*/] )(?<=[ (])|[-+] (?=1[5-9]-20 ?/? ?[x×])|\bcrit(?:ical)?(?: range)? )"
    r"1[5-9]-20\b(?: ?/? ?[x×][2-5])?"
    r"|(?:/20)?/ ?[x×][2-5]\b|\bcrit 1[5-9](?= *(?:,|$))"
)
# Any other notation for a critical hit is refused, since it means something else in dice notation.
_CRITICAL_NOTATION = re.compile(r"[+-][0-9]+/20\b|\bcrit|/ ?[x×][0-9]|[^) ] ?[x×] ?[2-5]\b(?!d)")


@dataclass(frozen=True, kw_only=True)
class PathfinderAttack(DamageAttack[PathfinderTarget]):
    rules = "pf1"
    round_seconds = PathfinderTarget.round_seconds
    types = TYPES
    folder = __file__
    has_stat_lines = True
    reads_critical_range = True
    natural_1_misses = True
    roll_keys = (*DamageAttack.roll_keys, "to_hit")

    # The bonus to hit, or None if there is no attack roll.
    to_hit: Annotated[Expression | None, TO_HIT] = None
    ranged: Annotated[bool, attack_words.RANGED] = False
    siege: Annotated[bool, attack_words.SIEGE] = False
    adamantine: Annotated[bool, attack_words.ADAMANTINE] = False
    effective: Annotated[bool, attack_words.EFFECTIVE] = False
    ignore_hardness: Annotated[bool, attack_words.IGNORE_HARDNESS] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.to_hit is not None:
            check_limits(self.to_hit, *(part.dice for part in self.parts))

    @staticmethod
    def upgrade_stored(data: dict[str, Any]) -> dict[str, Any]:
        """Name the weapon of a stored arrow attack. Format version 1 had only `is_arrow`."""
        return data | {"weapon": "arrow"} if data.get("is_arrow") else data

    @classmethod
    def armory(cls) -> "Armory":
        # Imported late, so that a command that names no weapon starts without their tables.
        from sunderkit.games.pathfinder.armory import armory

        return armory()

    @classmethod
    def bound_words(cls, tables: Any) -> tuple[Word, ...]:
        return (attack_words.FULL_ATTACK, *super().bound_words(tables))

    @classmethod
    def read(cls, scan: Scan, words: Sequence[Word], by: AnyAttack | None) -> Self:
        """Read an attack. A weapon that is said to be shot or thrown is ranged."""
        attack = super().read(scan, words, by)
        verbs = (_SHOOTING | _THROWING).intersection(texts_of(scan.tokens))
        is_missile = attack.tool != "spell" and attack.main_type in ("", *PHYSICAL)
        if not verbs or not is_missile or attack.siege:
            return attack
        if verbs & _SHOOTING and not attack.weapon and isinstance(by, cls):
            is_usual_weapon = attack.main_type in ("", by.main_type)
            if is_usual_weapon and by._melee_weapon:
                raise say.shot_with_melee.refusal(weapon=by._melee_weapon)
        return replace(
            attack, ranged=True, then=tuple(replace(e, ranged=True) for e in attack.then)
        )

    @property
    def _melee_weapon(self) -> str:
        """The name of its weapon, or "" if it has none or is not made in melee."""
        is_melee = not (self.ranged or self.siege or self.tool == "spell")
        return (self.weapon or self.called or self.label) if is_melee else ""

    @classmethod
    def read_words(cls, scan: Scan, words: Sequence[Word]) -> SwingText:
        """Read the words. A critical range such as "19-20" is set aside, and not subtracted."""
        ranges = scan.take(_CRITICAL_RANGE, ReadAs.SET_ASIDE)
        text = super().read_words(scan, words)
        if _CRITICAL_NOTATION.search(text.rest):
            raise say.no_criticals.refusal()
        check_signed(text, (*cls.roll_keys, attack_words.FULL_ATTACK.key))
        text.remarks += (say.range_set_aside(said=each.match[0].strip("/ ")) for each in ranges)
        return text

    @classmethod
    def from_text(cls, text: SwingText, words: Sequence[Word], by: AnyAttack | None) -> Self:
        """Make the attack. A full attack such as "+11/+6" has one swing for each bonus."""
        if not (bonuses := text.values.pop(attack_words.FULL_ATTACK.key, "")):
            return super().from_text(text, words, by)
        text.values["to_hit"], *later = map(parse, bonuses.split("/"))
        first = super().from_text(text, words, by)
        if first.to_hit is None or first.times > 1:
            raise say.no_full_attack.refusal(name=first.weapon)
        return first.followed_by(replace(first, to_hit=each, every=1, remarks=()) for each in later)

    def armor(self, target: PathfinderTarget) -> tuple[str, int]:
        return target.armor

    def destroyed_outright(self, target: PathfinderTarget) -> tuple[int, Template]:
        """The hit points that disintegrate takes: one 10-foot cube's share of a huge object."""
        size = target.size or _SIZE_BY_AC.get(target.ac, "")
        if len(target.layers) == 1 and size in _CUBES_BY_SIZE:
            return -(-target.points // _CUBES_BY_SIZE[size]), say.destroys_share
        return super().destroyed_outright(target)

    def hit_points(self, target: PathfinderTarget, swing: Swing) -> Amount:
        """Make the attack roll, if there is one, and give the hit points that the target loses."""

        def hit() -> Amount:
            return self.damage(self.parts, target, swing)

        def natural_20(_: Amount) -> Amount:
            swing.step(say.natural_20())
            return hit()

        if (bonus := self.to_hit) is None:
            return hit()
        return swing.naturals(
            swing.roll(D20),
            usual=lambda natural: against(target.armor, natural, bonus, swing, hit),
            twenty=natural_20,
        )

    def reduce(self, damage: dict[str, Amount], target: PathfinderTarget, swing: Swing) -> Amount:
        """Double vulnerable damage, halve energy and ranged damage, then take off hardness."""
        scaled = dict(damage)
        for type_, amount in damage.items():
            if type_ in target.traits.vulnerable:
                scaled[type_] = swing.double(amount, say.vulnerable_to(type=type_))
            elif type_ in ENERGIES and not (self.effective or type_ in target.unhalved):
                scaled[type_] = swing.halve(amount, say.energy(type=type_))
            elif type_ not in ENERGIES and self.ranged and not self.siege:
                scaled[type_] = swing.halve(amount, "ranged")
            if target.damage_reduction and type_ in ("bludgeoning", "piercing"):
                left = (scaled[type_] - target.damage_reduction).at_least_zero()
                swing.step(say.reduced(damage=scaled[type_], dr=target.damage_reduction, left=left))
                scaled[type_] = left
        if len(damage) > 1 and target.hardness:
            swing.follow(rulings["mixed-damage"])
        total = swing.add_up(list(scaled.values()))
        dealt = Dealt(scaled) if len(scaled) == 1 else total
        if self.ignore_hardness or (self.adamantine and target.hardness < ADAMANTINE_STOPS_AT):
            swing.step(say.ignores(damage=dealt, hardness=target.hardness))
            return total
        # The ruling on mixed damage is off only in a trial of whether it changed the result.
        # Hardness then comes off each type separately.
        if not swing.option(rulings["mixed-damage"]):
            return swing.add_up([(n - target.hardness).at_least_zero() for n in scaled.values()])
        points = (total - target.hardness).at_least_zero()
        swing.step(say.hardness(damage=dealt, hardness=target.hardness, points=points))
        return points

    def obstacle(self, target: PathfinderTarget) -> tuple[str, Line | None]:
        would_help = 0 < target.hardness < ADAMANTINE_STOPS_AT and not self.adamantine
        return f"hardness {target.hardness}", say.adamantine() if would_help else None

    def why_wrong_tool(self, target: PathfinderTarget) -> Line | None:
        """Say why this attack is the wrong tool for the target, or return None if it is not.

        The ruling applies only if the weapon's name or the damage type shows what the tool is.
        """
        if self._is_always_a_proper_tool(target):
            return None
        types = {part.type for part in self.parts}
        if target.substance == "rope" and types == {"bludgeoning"}:
            return say.blunt_on_rope()
        name = self.called or self.weapon
        is_piercing = self.main_type == "piercing" if name else types == {"piercing"}
        if is_piercing and target.hardness >= LEAST_HARDNESS_TO_STOP_PIERCING:
            return say.piercing(hardness=target.hardness)
        if name and self.tool != "hammer" and self._is_melee_on_stone(target):
            return say.weapon_on_stone(weapon=name)
        return None

    def advice_on_unnamed_tool(self, target: PathfinderTarget) -> tuple[Line, ...]:
        """A reminder that few weapons harm stone, for a melee attack that names no weapon."""
        is_unknown = not (self.weapon or self.called) and not self._is_always_a_proper_tool(target)
        return (say.stone(),) if is_unknown and self._is_melee_on_stone(target) else ()

    def _is_always_a_proper_tool(self, target: PathfinderTarget) -> bool:
        return (
            self.tool in ("pick", "siege", "spell")
            or self.siege
            or self.adamantine
            or self.ignore_hardness
            or target.is_spell
            or meets_vulnerability(self, target)
        )

    def _is_melee_on_stone(self, target: PathfinderTarget) -> bool:
        is_melee = self.main_type in ("", "slashing", "piercing", "bludgeoning") and not self.ranged
        return is_melee and target.substance == "stone" and target.kind in ("wall", "door")
