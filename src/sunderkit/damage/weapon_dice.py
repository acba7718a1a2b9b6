"""The damage of an attack that names its weapon or spell: typed, or from the game's table."""

import re
from collections.abc import Callable
from dataclasses import replace

from sunderkit.damage.levels import take_level
from sunderkit.damage.runes import POTENCY_AFTER_DAMAGE, potency_remark
from sunderkit.damage.types import DamageTypes
from sunderkit.damage.weapon_text import WeaponText
from sunderkit.damage.weapons import Armory, Mention
from sunderkit.damage.wording import say
from sunderkit.dice import Expression, parse_typed
from sunderkit.dice.parts import PHYSICAL, written_part
from sunderkit.dice.tokens import LIFTED, NAMED
from sunderkit.errors import InvalidInputError, Offer
from sunderkit.lexicon import DAMAGE_WORDS, FILLER, either

Parts = dict[str, Expression]

_MOST_OFFERS = 4

_SPACING = f" ,{LIFTED}"
_GAP = f"[{_SPACING}]*"
_JOIN = r"(?:[+-]|\b(?:plus|minus|and)\b)"
_AFTER_DICE = re.compile(rf"(?:[0-9)%!]|k[hl])(?:[ ,(\[{LIFTED}]|\b{either(FILLER)}\b)*$")
_SIGNED_NUMBER = re.compile(rf"{_GAP}([+-] ?([0-9]+))(?![0-9d])(?:[ {LIFTED}]*([a-z]+))?")
_BONUS_BEFORE_NAME = re.compile(rf"(?<=[ ,])(\+[1-5]) [ {LIFTED}]*$")
_BONUS_AFTER_NAME = re.compile(r" (\+[1-5])(?= *(?:,|$))")
_TO_DAMAGE = re.compile(r"\bto(?= (?:damage|dmg)\b)")


class WeaponDice:
    """Works out the damage of an attack that names a weapon.

    Call `read`, and then take `parts` and `times`. What it assumes goes into the text's remarks.
    """

    def __init__(
        self, text: WeaponText, mention: Mention, armory: Armory, types: DamageTypes
    ) -> None:
        self._text, self._mention, self._armory, self._types = text, mention, armory, types
        self.weapon = mention.weapon
        self.parts: Parts = {}
        self.times = 1
        self.is_enhanced = False
        self.by_name = ""  # If the table's dice were used, text that gives these parts again.

    def read(
        self, read_type: Callable[[list[str]], str], *, has_attack_roll: bool, has_runes: bool
    ) -> None:
        """Read the dice that were typed, or take the table's, or add the one to the other.

        In a game that `has_runes`, a weapon's "+1" adds nothing to its damage.
        """
        text = self._text
        level, is_two_handed = take_level(text, self.weapon), text.take_two_handed()
        text.set_aside_idle_words(has_weapon=True)
        text.take(_TO_DAMAGE)
        enhancement = self._take_enhancement(has_attack_roll, has_runes)
        self._refuse_counted_weapons()
        self._take_type_alone()
        adds = self._adds_to_own_dice(has_attack_roll)
        typed = self._typed_parts(read_type, is_own=not adds, has_attack_roll=has_attack_roll)
        has_own = any(map(self._is_own, typed))
        self._remark_on_type(is_typed=has_own and not adds and "" not in typed)
        if enhancement:
            adds = adds or not has_own
            if has_runes:
                text.remarks.append(potency_remark(enhancement, has_attack_roll=has_attack_roll))
            elif has_own:
                text.remarks.append(say.enhancement_included(bonus=enhancement))
            else:
                text.remarks.append(say.enhancement_added(bonus=enhancement))
                typed = {"": Expression(constant=enhancement)} | typed
        if typed and not adds:
            self._use_typed(self._merged({}, typed), level)
        else:
            self._use_table(self._merged({}, typed), level, is_two_handed=is_two_handed)
        if is_two_handed and not (self.by_name and self.weapon.two_handed):
            text.remarks.append(say.changes_nothing(said="two-handed"))

    def _remark_on_type(self, *, is_typed: bool) -> None:
        """Say which of a weapon's several types counts, unless the text gives one."""
        weapon = self.weapon
        if len(weapon.types) > 1 and not is_typed:
            self._text.remarks.append(say.better_type(types=weapon.types, type=weapon.type))

    def _take_enhancement(self, has_attack_roll: bool, has_runes: bool) -> int:
        """Lift the "+1" of a magic weapon, and return its number, or 0 if there is none."""
        found = self._text.enhancement(self._mention, has_attack_roll=has_attack_roll)
        if has_runes and not found:
            found = POTENCY_AFTER_DAMAGE.search(self._text.dice, 0, self._mention.start)
        found = found or self._enhancement_beside_total()
        if not found:
            return 0
        self._text.lift(*found.span(1))
        self.is_enhanced = True
        return int(found[1])

    def _enhancement_beside_total(self) -> re.Match[str] | None:
        """The +1 of "14 with my +1 longsword" or "14 longsword +1", which is in the 14 already."""
        dice, (_, start, end, _) = self._text.dice, self._mention
        if re.search(r"d[0-9%]", dice) or not re.match(rf"{_GAP}[0-9]", dice):
            return None
        return _BONUS_BEFORE_NAME.search(dice, 0, start) or _BONUS_AFTER_NAME.match(dice, end)

    def _refuse_counted_weapons(self) -> None:
        """Refuse "3 daggers", which could be 3 damage or three swings."""
        _, start, end, is_plural = self._mention
        found = re.search(r"(?<![\dd+-])(\d+) $", self._text.dice[:start])
        if is_plural and found:
            offers = [
                Offer(f"{found[1]} {self.weapon.name}", "for damage"),
                Offer(f"{found[1]}x {self.weapon.name}", "for that many swings"),
            ]
            raise say.weapons_counted.refusal("", offers, (found.start(), end), count=found[1])

    def _take_type_alone(self) -> None:
        """Read a type with no dice, as in "dagger, piercing", as the type of the table's dice."""
        found = re.fullmatch(rf"{_GAP}([a-z]+)(?: damage)?{_GAP}", self._text.dice)
        if found and (type_ := self._types.words.get(found[1])) and self._is_own(type_):
            self._text.lift(*found.span(1))
            self.weapon = replace(self.weapon, types=(type_,))

    def _adds_to_own_dice(self, has_attack_roll: bool) -> bool:
        """Whether what was typed adds to the table's dice, as in "rapier + 3d6"."""
        dice, start = self._text.dice, self._mention.start
        if join := re.search(r"(\+|\bplus|\band) *$", dice[:start]):
            self._text.lift(*join.span(1))
            return True
        if not (signed := _SIGNED_NUMBER.match(dice)):
            return re.match(_GAP + _JOIN, dice) is not None and not dice[:start].strip(_SPACING)
        dice_follow = re.match(rf"{_GAP}\(?d?[0-9]", dice[signed.end(1) :])
        says_damage = signed[3] in DAMAGE_WORDS or signed[3] in self._types.words
        if says_damage or (has_attack_roll and not dice_follow):
            return True
        raise self._unclear_bonus(signed, dice_follow=bool(dice_follow))

    def _unclear_bonus(self, signed: re.Match[str], *, dice_follow: bool) -> InvalidInputError:
        """The refusal for "greataxe +4", where the number could be to hit or damage."""
        start, end = signed.span(1)
        before, after = self._text.typed[:start], self._text.typed[end:]
        offers = [Offer(f"{before}{signed[1]} to hit{after}", "for the attack roll")]
        if dice_follow:
            offers.append(Offer(f"{before}{after}", "for the damage alone"))
        elif self.weapon.dice:
            offers.append(Offer(f"{before}{signed[1]} damage{after}", "to add it to the dice"))
        else:
            offers.append(Offer(f"{before}{signed[2]}{after}", "for damage"))
        return say.bonus_by_name.refusal(offers=offers)

    def _typed_parts(
        self, read_type: Callable[[list[str]], str], *, is_own: bool, has_attack_roll: bool
    ) -> Parts:
        """The damage that was typed, by type. The type is "" where only the weapon gives it.

        `is_own` says that the dice are the weapon's own, not an addition. Its name then acts as
        the type of the dice before it, as in "1d8+4 longsword + 1d6 fire".
        """
        text, (_, start, end, _) = self._text, self._mention
        if is_own and _AFTER_DICE.search(text.dice, 0, start):
            text.dice = text.dice[:start] + NAMED * (end - start) + text.dice[end:]
        if all(word in FILLER for word in re.findall(rf"[^ ,;{LIFTED}]+", text.dice)):
            return {}
        is_by_name = False

        def type_of(words: list[str]) -> str:
            nonlocal is_by_name
            others = [word for word in words if word != NAMED]
            is_by_name = is_by_name or not others
            return read_type(others) if others else self.weapon.type

        riders = [type_ for type_ in self._types.word.choices if type_ != self.weapon.type]
        parts = parse_typed(text.dice, type_of, riders, has_attack_roll=has_attack_roll)
        is_unsaid = is_by_name and "" not in parts
        return {("" if is_unsaid and t == self.weapon.type else t): d for t, d in parts.items()}

    def _is_own(self, type_: str) -> bool:
        """Whether damage of this type could be the weapon's own, not an extra such as fire.

        Any physical type will do for a physical weapon, since a sword has a pommel and a point.
        """
        own, plain = self.weapon.type, self._types.plain
        return not type_ or plain(type_) == plain(own) or {type_, own} <= {*PHYSICAL}

    def _merged(self, parts: Parts, more: Parts) -> Parts:
        """The sum of two sets of parts. Untyped damage in `more` gets the weapon's type."""
        total = dict(parts)
        for typed, dice in more.items():
            is_own = typed in ("", self._types.plain(self.weapon.type))
            type_ = self.weapon.type if is_own else typed
            total[type_] = total.get(type_, Expression()) + dice
        return total

    def _table_parts(self, dice: str) -> Parts:
        """The parts of a cell of dice from the weapon's table."""
        return self._merged({}, parse_typed(dice or "0", " ".join))

    def _use_typed(self, typed: Parts, level: int | None) -> None:
        """Take the typed dice in place of the table's. Refuses them if they lack its own types."""
        weapon, text = self.weapon, self._text
        if not any(map(self._is_own, typed)):
            rest = text.without(self._mention)
            offers = [Offer(f"{rest} + {weapon.name}", "for both"), Offer(rest, "for that alone")]
            raise say.not_its_type.refusal(offers=offers, name=weapon.name, type=weapon.type)
        if len(listed := self._table_parts(weapon.dice)) > 1 and not listed.keys() <= typed.keys():
            raise say.has_two_types.refusal(name=weapon.name, types=[*listed], dice=weapon.dice)
        self.parts = typed
        is_rolled = any(dice.terms for dice in typed.values())
        if level and weapon.grows_by != "die" and is_rolled:
            self.times = weapon.swings_at(level)
        elif level:
            text.remarks.append(say.typed_over_level(level=level))

    def _use_table(self, more: Parts, level: int | None, *, is_two_handed: bool) -> None:
        """Take the table's dice at the given level, and add the typed damage `more` to them."""
        weapon = self.weapon
        if not (weapon.dice or weapon.effect):
            raise self._no_dice()
        at = level or weapon.lowest
        if weapon.grows_at and not level and (weapon.edition or not weapon.effect):
            line = say.lowest_caster_level if weapon.scale == "caster" else say.lowest_level
            self._text.remarks.append(line(name=weapon.name, scale=weapon.scale, at=at))
        self.times = weapon.swings_at(at)
        if self.times > 1:
            self._text.remarks.append(say.several(count=self.times, swing=weapon.grows_by))
        dice = weapon.two_handed if is_two_handed and weapon.two_handed else weapon.dice_at(at)
        self.parts = self._merged(self._table_parts(dice), more)
        self.by_name = (
            weapon.name if weapon.dice_at(at) == weapon.dice else f"{weapon.name} level {at}"
        )
        for type_, extra in more.items():
            self.by_name += f" + {written_part(extra, type_)}"

    def _no_dice(self) -> InvalidInputError:
        """The refusal for a name with no dice in the table, such as "sword"."""
        _, start, end, _ = self._mention
        kinds = self._armory.kinds_of(self.weapon)[:_MOST_OFFERS]
        return say.no_dice.refusal(
            offers=[Offer(kind.name, f"for {kind.dice}") for kind in kinds],
            span=(start, end),
            name=self.weapon.name,
        )
