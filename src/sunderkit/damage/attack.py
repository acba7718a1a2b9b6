"""An attack made of typed damage."""

import re
from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from sunderkit import limits
from sunderkit.damage.attack_roll import (
    LEAST_SURE_ROLL,
    NO_DAMAGE,
    CalledRoll,
    HitChance,
    UsualDamage,
    check_no_later_bonuses,
    check_not_roll_and_damage,
)
from sunderkit.damage.parts import Part, parts_by_type
from sunderkit.damage.target import DamageTarget
from sunderkit.damage.types import DamageTypes, weapon_meant
from sunderkit.damage.wording import say
from sunderkit.dice import D100, ZERO, Amount, Expression, Known, check_limits, parse_typed
from sunderkit.dice.parts import PHYSICAL
from sunderkit.errors import InvalidInputError, Offer
from sunderkit.model.attack import AnyAttack, Attack, Swing
from sunderkit.model.strike import Throw, strike
from sunderkit.parsing.swing_text import SignedNumber, SwingText
from sunderkit.parsing.talk.swings import Dialect, read_talk
from sunderkit.scanner import ReadAs, Scan, Tokens, span_of, texts_of, trimmed
from sunderkit.text import quote, whole
from sunderkit.vocabulary.words import Word
from sunderkit.wording import Line, Template

if TYPE_CHECKING:
    from sunderkit.damage.weapons import Armory, Weapon

D = TypeVar("D", bound=DamageTarget)

_OWN_NAME = re.compile(r'\bnamed "[^"]{1,60}"')


@dataclass(frozen=True, kw_only=True)
class DamageAttack(Attack[D]):
    """An attack in a game with damage types. Each such game subclasses it with its own rules."""

    types: ClassVar[DamageTypes]
    folder: ClassVar[str]  # Any file beside the game's tables of weapons and spells.
    # Whether stat lines can be pasted. If so, `STYLE` in the game's pasted_attacks.py reads them.
    has_stat_lines: ClassVar[bool] = False
    reads_critical_range: ClassVar[bool] = False  # Whether its own words take a "19-20".
    natural_1_misses: ClassVar[bool] = False  # Whether it does so whatever the roll's total.
    # The fields that decide whether it hits.
    roll_keys: ClassVar[tuple[str, ...]] = ("hit_chance", "attack_roll")
    # Each striking rune, with the number of dice that a weapon rolls with it. In a game that has
    # any, a weapon's "+1" is a rune too, and adds to the attack roll alone.
    striking_runes: ClassVar[Mapping[str, int]] = {}

    parts: tuple[Part, ...]
    hit_chance: HitChance = None  # In percent.
    attack_roll: CalledRoll = None  # The total that a player rolled to hit.
    weapon: str = ""  # The name of its weapon or spell in the game's armory.
    called: str = ""  # A name of its own, such as "tail", which brings no dice or rule.
    # For a spell with a special effect, its text if it was cast by name with the table's dice.
    # Only then does the effect apply: typing other dice overrules it.
    by_name: str = ""
    remarks: tuple[str, ...] = field(default=(), compare=False)  # What was assumed in reading it.

    def __post_init__(self) -> None:
        super().__post_init__()
        whole(len(self.parts), "The number of damage types", 1)
        whole(self.hit_chance or 0, "A percentage", 0, 100)
        whole(self.attack_roll or 0, "An attack roll")
        if len({part.type for part in self.parts}) < len(self.parts):
            raise InvalidInputError("Each damage type must be one part.")
        check_limits(*(part.dice for part in self.parts))

    @classmethod
    def bound_words(cls, tables: Any) -> tuple[Word, ...]:
        return (cls.types.word, *super().bound_words(tables))

    @classmethod
    def read(cls, scan: Scan, words: Sequence[Word], by: AnyAttack | None) -> Self:
        own_name = _take_own_name(scan)
        has_natural = not {"nat", "natural"}.isdisjoint(texts_of(scan.unread))
        context = cls._read_phrases(scan, words)
        text = cls.read_words(scan, words)
        if has_natural or "attack_roll" in text.values:
            text.is_roll_alone = not any(token.is_value for token in scan.unread)
        text.set_aside += context
        if own_name:
            text.values["called"] = own_name
        attack = cls.from_text(text, words, by)
        return text.completed(attack._with_called_roll_checked(text, by), by)

    @classmethod
    def _read_phrases(cls, scan: Scan, words: Sequence[Word]) -> list[Tokens]:
        """Read table talk that a declared word would misread, and give what it sets aside."""
        said = {token.text for token in scan.tokens if token.kind == "word"}
        if said <= cls.types.plain_words and not scan.has_read(ReadAs.WORKING):
            return []
        # Its patterns take some milliseconds to compile, which a plain total need not wait for.
        from sunderkit.parsing.talk import attack_phrases

        context = attack_phrases.set_aside_context(scan)
        if not cls.reads_critical_range:
            context += attack_phrases.set_aside_critical_range(scan)
        attack_phrases.respell_attack_rolls(scan)
        if cls.natural_1_misses:
            context += attack_phrases.take_natural_1(scan)
        has_criticals = any(word.key == "critical" for word in words)
        return context + attack_phrases.take_natural_20(scan, is_critical=has_criticals)

    def _with_called_roll_checked(self, text: SwingText, by: AnyAttack | None) -> Self:
        """Refuse a called attack roll that may be a bonus or a chance, or has one beside it."""
        if self.attack_roll is None:
            return self
        if text.values.keys() & {"to_hit", "hit_chance"}:
            raise say.two_rolls.refusal("to_hit")
        if (by and text.is_roll_alone) or not any(part.dice.terms for part in self.parts):
            return self
        roll, has_bonuses = self.attack_roll, "to_hit" in self.roll_keys
        if roll >= LEAST_SURE_ROLL and has_bonuses:
            return replace(self, remarks=(*self.remarks, str(say.roll_is_total(roll=roll))))
        found = next(each for each in text.found_words if each.word.key == "attack_roll")
        meant = Offer(f"+{roll} to hit" if has_bonuses else f"{roll}% to hit", "to roll it")
        raise say.roll_or_bonus.refusal("to_hit", [meant], span_of(found.tokens), roll=roll)

    @classmethod
    def read_pasted(
        cls, text: str, words: Sequence[Word], read: Callable[[str], Self]
    ) -> Self | None:
        if not cls.has_stat_lines:
            return None
        from sunderkit.damage.pasted_attack import read_pasted

        style = import_module("..pasted_attacks", cls.__module__).STYLE
        pasted = read_pasted(text, style, words, read, cls.types, cls.armory)
        if pasted is None:
            return None
        remarks = (*pasted.attack.remarks, *pasted.remarks)
        return replace(pasted.attack, remarks=remarks, set_aside=pasted.set_aside)

    @classmethod
    def read_words(cls, scan: Scan, words: Sequence[Word]) -> SwingText:
        """Read the attack's declared words. A game extends this to refuse what would mislead."""
        return SwingText(scan, words)

    @classmethod
    def from_text(cls, text: SwingText, words: Sequence[Word], by: AnyAttack | None) -> Self:
        """Build the attack from a text whose declared words are read, with its weapon and dice.

        `by` is the attacker's usual attack, which tells which damage types are extras. It also
        gives the dice, if the text calls only an attack roll.
        """
        scan, values = text.scan, text.values
        usual = by._usual_damage if text.is_roll_alone and isinstance(by, DamageAttack) else None
        if "to_hit" in cls.roll_keys:
            check_no_later_bonuses(text)
        dialect = Dialect(cls.types.words, cls.types.plain_words, lambda: cls._known_words(words))
        if cls.types.plain_words.issuperset(t.text for t in scan.unread if t.kind == "word"):
            read_talk(text, dialect, (), is_plural=False)
        else:
            # The tables of weapons are loaded only for a text that may name one.
            from sunderkit.damage.named_attack import WeaponRules, read_weapon

            rules = WeaponRules(cls.armory(), cls.types, cls.striking_runes, cls.roll_keys, dialect)
            read_weapon(rules, text, words, usual)
        if "parts" not in values and text.is_roll_alone:
            if not usual or not cls.types.words.keys().isdisjoint(texts_of(scan.unread)):
                raise say.no_damage.refusal(NO_DAMAGE)
            values["parts"] = usual.parts
        if "parts" not in values:
            check_not_roll_and_damage(text, cls.roll_keys)
            _refuse_leading_sign(scan)
            riders = by.riders if isinstance(by, DamageAttack) else ()
            has_roll = "to_hit" in values
            values["parts"] = parse_typed(scan, cls.types.read, riders, has_attack_roll=has_roll)
        text.record_remarks()
        attack = cls(parts=parts_by_type(values.pop("parts").items()), **values)
        if not text.extras:
            return attack
        extras = ((type_ or attack.main_type, dice) for type_, dice in text.extras)
        own = ((part.type, part.dice) for part in attack.parts)
        return replace(attack, parts=parts_by_type([*own, *extras]))

    @property
    def _usual_damage(self) -> UsualDamage:
        dice = {part.type: part.dice for part in self.parts}
        return UsualDamage(dice, self.weapon or self.called, self.main_type)

    def check_repeatable(self) -> None:
        for swing in (self, *self.then):
            if swing.attack_roll is not None:
                figure, usual = ("bonus", "+7") if "to_hit" in self.roll_keys else ("chance", "60%")
                raise say.roll_not_repeated.refusal(
                    roll=swing.attack_roll, figure=figure, usual=usual
                )

    @classmethod
    def _known_words(cls, words: Sequence[Word]) -> list[str]:
        """The words that matter in an attack, which a misspelt one may be meant for."""
        declared = (each.form.format("").strip() for each in words if each.meaning)
        return [*cls.types.names, *cls.types.qualifiers, *declared, *cls.armory().rows]

    @classmethod
    def armory(cls) -> "Armory":
        """The game's weapons and spells, which are loaded on first use."""
        from sunderkit.damage.weapons import armory

        return armory(cls.folder, cls.types.translate)

    @abstractmethod
    def reduce(self, damage: dict[str, Amount], target: D, swing: Swing) -> Amount:
        """The points that get through, given the total of each type that can harm the target."""

    @abstractmethod
    def obstacle(self, target: D) -> tuple[str, Line | None]:
        """The figure that stops small hits ("Soak 5"), and any line on getting round it."""

    @property
    def best_parts(self) -> tuple[Part, ...]:
        """The dice of its best kind of hit."""
        return self.parts

    @property
    def is_total_of_zero(self) -> bool:
        return all(part.dice == Expression() for part in self.parts)

    @property
    def main_type(self) -> str:
        """The type of the weapon's own damage: the first physical or untyped part, or the first."""
        types = [part.type for part in self.parts]
        return next((type_ for type_ in types if type_ in ("", *PHYSICAL)), types[0])

    @property
    def row(self) -> "Weapon | None":
        """The armory's row for its weapon or spell, if it names one."""
        return self.armory().rows.get(self.weapon) if self.weapon else None

    @property
    def tool(self) -> str:
        """What sort of tool its weapon is, such as "light blade" or "pick". With none, ""."""
        return row.tool if (row := self.row) else ""

    @property
    def destroys(self) -> bool:
        """Whether it is a spell, such as disintegrate, that needs no damage to destroy."""
        return bool(self.by_name and (row := self.row) and row.effect == "destroys")

    @property
    def riders(self) -> list[str]:
        """The types of its extra damage, such as the fire of a flaming sword."""
        return [part.type for part in self.parts if part.type != self.main_type]

    def with_type(self, type_: str) -> Self:
        if type_ == self.main_type:
            return self
        totals = parts_by_type(
            (type_ if p.type == self.main_type else p.type, p.dice) for p in self.parts
        )
        return replace(self, parts=totals, weapon="", called="", by_name="", remarks=())

    def weapon_alone(self) -> Self:
        no_roll: dict[str, Any] = {key: getattr(type(self), key) for key in self.roll_keys}
        alone = replace(self, times=1, then=(), every=1, by_name="", **no_roll)
        return replace(alone, remarks=(), set_aside=())

    def written_dice(self, *, as_typed: bool) -> str:
        if self.called and as_typed:
            return f'{self._dice_and_weapon(as_typed=True)}, named "{self.called}"'
        if self.called and not self.by_name:
            return f"{' + '.join(map(str, self.parts))}, {self.called}"
        return self._dice_and_weapon(as_typed=as_typed)

    def _dice_and_weapon(self, *, as_typed: bool) -> str:
        """The damage and weapon as text. `as_typed` gives "1d8+4 longsword", which reads back."""
        parts = [*map(str, self.parts)]
        if not (row := self.row):
            return " + ".join(parts)
        if self.by_name and (as_typed or not row.edition):
            return self.by_name
        if as_typed and parts[0].startswith("-"):  # Beside a name, it would read as a bonus.
            parts[0] = f"({self.parts[0].dice}) {self.parts[0].type}"
        own = next((at for at, part in enumerate(self.parts) if part.type == row.type), None)
        if own is None or not as_typed:
            return f"{' + '.join(parts)}, {row.name}"
        parts[own] = parts[own].removesuffix(row.type) + row.name
        return " + ".join(parts)

    def points(self, target: D, swing: Swing) -> Amount:
        for remark in self.remarks:
            swing.note(say.remark(text=remark))
        if row := self.row:
            for line in self._weapon_notes(row, target):
                swing.note(line)
            if self.by_name and row.spares_objects(self.edition(target)):
                swing.step(row.said(say.only_creatures))
                return ZERO
        if miss := self._miss_of_called_roll(target, swing):
            return swing.miss(miss)
        if self.hit_chance is None:
            return self.hit_points(target, swing)
        return swing.roll(D100, "to hit").split(
            self.hit_chance + 1,
            below=lambda _: self.hit_points(target, swing),
            reached=lambda n: swing.miss(say.over_chance(rolled=n, chance=self.hit_chance)),
        )

    def armor(self, target: D) -> tuple[str, int] | None:
        """The name and value of the figure that an attack roll must meet, if the target has one."""
        return None

    def _miss_of_called_roll(self, target: D, swing: Swing) -> Line | None:
        """The line that says that a called attack roll misses. A hit is recorded as a step."""
        if self.attack_roll is None:
            return None
        if not (armor := self.armor(target)):
            swing.note(say.no_armor(total=self.attack_roll))
            return None
        figures = {"total": self.attack_roll, "name": armor[0], "mark": armor[1]}
        if self.attack_roll < armor[1]:
            return say.misses(**figures)
        swing.step(self.called_hit_template(target)(**figures))
        return None

    def called_hit_template(self, target: D) -> Template:
        """The wording of the step for a called attack roll that meets the target's armor."""
        return say.hits

    def edition(self, target: D) -> str:
        """The edition in play, in a game whose spells differ between editions."""
        return ""

    def _weapon_notes(self, row: "Weapon", target: D) -> Iterator[Line]:
        """The notes about the weapon, with one on how typing dice overrules a spell's effect."""
        if row.spares_objects(self.edition(target)):
            typed = replace(self.weapon_alone(), label="").written_dice(as_typed=True)
            yield say.overrule(dice=typed) if self.by_name else row.said(say.overruled)
        if row.effect == "destroys" and not self.by_name:
            yield row.said(say.destroys_without_dice)
        yield from row.notes(self.every)

    def destroyed_outright(self, target: D) -> tuple[int, Template]:
        """The points that a spell such as disintegrate takes, and the line that says so."""
        return max(target.layers), say.destroys_cube if target.layers[1:] else say.destroys

    def hit_points(self, target: D, swing: Swing) -> Amount:
        """The points that a swing takes once it has passed any percent chance to hit."""
        return self.damage(self.parts, target, swing)

    def damage(self, parts: Iterable[Part], target: D, swing: Swing) -> Amount:
        """Roll the parts, drop those that the target is immune to, and `reduce` the rest."""
        if self.destroys and (row := self.row):
            points, line = self.destroyed_outright(target)
            swing.step(row.said(line, points=points))
            return Known(points)
        damage = {}
        for part in parts:
            amount = swing.roll(part.dice, part.type or "damage")
            if self.is_covered_by(target.traits.immune, part.type):
                swing.step(say.immune(amount=amount, type=part.type or "damage"))
                continue
            if amount.can(lambda rolled: rolled < 0):
                swing.step(say.under_zero(amount=amount, type=part.type or "damage"))
                amount = amount.at_least_zero()
            damage[part.type] = amount
        return self.reduce(damage, target, swing) if damage else ZERO

    def is_resisted_by(self, target: D) -> bool:
        resisted = target.traits.resistant + target.traits.immune
        return not self.destroys and all(self.is_covered_by(resisted, p.type) for p in self.parts)

    def is_covered_by(self, trait: tuple[str, ...], type_: str) -> bool:
        """Whether its damage of that type is among those that a trait lists."""
        return self.types.plain(type_) in trait

    def called_out(self, typed: Self, targets: Sequence[D] | None) -> Self:
        if self.riders and [part.type for part in typed.parts] == [""]:
            self._check_split(typed.parts[0].dice.bounds(tail=False)[1], targets)
        # The weapon that both name, "" if there is none, or None if they name different weapons.
        weapon = weapon_meant(self.weapon or self.called, typed.weapon or typed.called)
        if weapon and weapon not in (self.weapon, typed.weapon):
            weapon = ""  # It is a name such as "tail", which is not in the armory.
        if weapon and typed.weapon not in ("", weapon):
            # A player with a rapier said "sword", so the rapier's damage type counts.
            typed = replace(typed.with_type(self.main_type), weapon=weapon)
        parts = parts_by_type((part.type or self.main_type, part.dice) for part in typed.parts)
        called = replace(typed, parts=parts)
        own = {self.main_type} if self.main_type else {"", *PHYSICAL}
        own |= set(PHYSICAL) & {*self.riders, *(self.row.types if self.row else ())}
        if weapon is None or own.isdisjoint(part.type for part in parts):
            return called
        return replace(self.weapon_alone(), **called.given())

    def _check_split(self, amount: int, targets: Sequence[D] | None) -> None:
        """Refuse one untyped total for an attack of several types, if the split would matter.

        It tries the most uneven splits against each target. With no `targets`, it always refuses.
        """
        types = [part.type for part in self.parts]
        shares = [{type_: amount} for type_ in types]
        if amount >= len(types):
            shares += [dict.fromkeys(types, 1) | {t: amount - len(types) + 1} for t in types]

        def differs(target: D) -> bool:
            return len({self._with_totals(share).points_against(target) for share in shares}) > 1

        names = (
            ["some objects"]
            if targets is None
            else [quote(t.name) for t in filter(differs, targets)]
        )
        if names:
            even = self._with_totals(dict.fromkeys(types, max(1, amount // len(types))))
            example = Offer(even.written_dice(as_typed=False), "with the totals rolled")
            first, *others = (type_ or "weapon" for type_ in types)
            raise say.split_matters.refusal(
                offers=[example], types=[first.capitalize(), *others], name=names[0]
            )

    def _with_totals(self, totals: dict[str, int]) -> Self:
        """One swing of this weapon that deals exactly these totals, by type."""
        parts = tuple(Part(type_, Expression(constant=n)) for type_, n in totals.items())
        return replace(self.weapon_alone(), parts=parts)

    def points_against(self, target: D) -> int:
        """The points that an attack with no dice takes."""
        return strike(target, self, target.points, Throw()).points

    def remedy(self, target: D) -> list[Line]:
        return [*self.faults(target), *(say.remark(text=each) for each in self.remarks)]

    def faults(self, target: D) -> list[Line]:
        """The lines that explain why the attack cannot harm the target, and what it would take."""
        if self.hit_chance == 0:
            return [say.never_hits()]
        if self.attack_roll is not None and (armor := self.armor(target)):
            name, mark = armor
            if self.attack_roll < mark:
                return [say.called_roll_misses(total=self.attack_roll, name=name, mark=mark)]
        if self.by_name and (row := self.row) and row.spares_objects(self.edition(target)):
            return [row.said(say.spares_objects), *self._weapon_notes(row, target)]
        harmful = [
            p for p in self.best_parts if not self.is_covered_by(target.traits.immune, p.type)
        ]
        if not harmful:
            return [say.all_immune(types=[part.type or "all damage" for part in self.parts])]

        def least_that_harms(type_: str) -> int:
            amounts = range(limits.VALUE + 1)
            return bisect_left(
                amounts, 1, key=lambda n: self._with_totals({type_: n}).points_against(target)
            )

        needed, type_ = min((least_that_harms(part.type), part.type) for part in harmful)
        figure, way_round = self.obstacle(target)
        best = sum(max(0, part.dice.bounds()[1]) for part in harmful)
        too_weak = say.too_weak(best=best, figure=figure, needed=needed, type=type_ or "damage")
        return [too_weak, way_round] if way_round else [too_weak]


def _take_own_name(scan: Scan) -> str:
    """Read the clause that gives an attack a name of its own, as in `named "tail"`."""
    clauses = scan.take(_OWN_NAME, ReadAs.NAME)
    if len(clauses) > 1:
        raise InvalidInputError('It has "named" twice. Keep one.')
    return scan.typed(clauses[0].tokens[2:-1]).lower() if clauses else ""


def _refuse_leading_sign(scan: Scan) -> None:
    """Refuse "+7 slashing" and "ranged -2", whose numbers are more likely bonuses than damage."""
    if not (rest := trimmed(scan.unread, ",")):
        return
    is_plus = rest[0].text == "+" and SignedNumber.starting(rest)
    follows_word = any(scan.role(token) for token in scan.tokens[: scan.tokens.index(rest[0])])
    if is_plus or (rest[0].text == "-" and follows_word):
        raise _bonus_before_damage(scan, rest) or say.bonus_as_damage.refusal(
            offers=[Offer("", "for damage")], span=span_of(rest[:1])
        )


def _bonus_before_damage(scan: Scan, rest: Tokens) -> InvalidInputError | None:
    """The refusal of "+7 2d6+4 slashing", which offers the bonus as the attack roll's."""
    bonus, after = SignedNumber.starting(rest), trimmed(rest[2:], ",")
    if not (bonus and after and after[0].is_value):
        return None
    offer = Offer(f"{scan.typed(rest[:2])} to hit, ", "for an attack roll")
    return say.bonus_as_damage.refusal(offers=[offer], span=(rest[0].start, after[0].start))
