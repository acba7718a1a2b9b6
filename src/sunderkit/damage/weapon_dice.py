"""The damage of an attack that names its weapon or spell: typed, or from the game's table."""

import re
from dataclasses import replace

from sunderkit.damage.levels import take_level
from sunderkit.damage.runes import potency_after_damage, potency_remark
from sunderkit.damage.types import DamageTypes
from sunderkit.damage.weapon_text import NamedWeapon, set_aside_idle_words, take_two_handed
from sunderkit.damage.weapons import Armory
from sunderkit.damage.wording import say
from sunderkit.dice import Expression, parse_typed
from sunderkit.dice.parts import PHYSICAL, written_part
from sunderkit.errors import InvalidInputError, Offer
from sunderkit.lexicon import DAMAGE_WORDS, FILLER
from sunderkit.parsing.swing_text import SignedNumber, SwingText
from sunderkit.scanner import ReadAs, Scan, Tokens, span_of, texts_of, trimmed

Parts = dict[str, Expression]

_MOST_OFFERS = 4
_MOST_ENHANCEMENT = 5
_SURE_ENHANCEMENT = 3  # A higher number before a name is as likely a bonus to hit.

_ARTICLES = FILLER - DAMAGE_WORDS  # With "with", "using" and "of".
_TO_DAMAGE = re.compile(r"\bto(?= (?:damage|dmg)\b)")


class WeaponDice:
    """Works out the damage of an attack that names a weapon.

    Making one reads the weapon's level and the words that describe it. Once any other words are
    read, call `read`, and then take `parts` and `times`. What it assumes goes into the remarks.
    """

    def __init__(
        self, text: SwingText, name: NamedWeapon, armory: Armory, types: DamageTypes
    ) -> None:
        self._text, self._scan, self._name = text, text.scan, name
        self._armory, self._types = armory, types
        self.weapon = name.weapon
        self.parts: Parts = {}
        self.times = 1
        self.is_enhanced = False
        self.by_name = ""  # If the table's dice were used, text that gives these parts again.
        self._level, self._is_two_handed = take_level(text, self.weapon), take_two_handed(text)
        set_aside_idle_words(text, has_weapon=True)
        text.take(_TO_DAMAGE)

    def read(self, *, has_attack_roll: bool, has_runes: bool) -> None:
        """Read the dice that were typed, or take the table's, or add the one to the other.

        In a game that `has_runes`, a weapon's "+1" adds nothing to its damage.
        """
        text, level, is_two_handed = self._text, self._level, self._is_two_handed
        enhancement = self._take_enhancement(has_attack_roll, has_runes)
        self._refuse_counted_weapons()
        self._take_type_alone()
        adds = self._adds_to_own_dice(has_attack_roll)
        typed = self._typed_parts(is_own=not adds, has_attack_roll=has_attack_roll)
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

    @property
    def _before(self) -> Tokens:
        """The unread tokens before the weapon's name."""
        return self._scan.unread_before(self._name.first)

    @property
    def _rest(self) -> Tokens:
        """All the unread tokens, without a comma at either end."""
        return trimmed(self._scan.unread, ",")

    def _take_enhancement(self, has_attack_roll: bool, has_runes: bool) -> int:
        """Read the "+1" of a magic weapon, and return its number, or 0 if there is none."""
        bonus = self._leading_enhancement(has_attack_roll)
        if has_runes and not bonus:
            bonus = potency_after_damage(self._scan, self._name.first)
        if not (bonus := bonus or self._enhancement_beside_total()):
            return 0
        self._scan.mark(bonus, ReadAs.WORD)
        self.is_enhanced = True
        return bonus.value

    def _leading_enhancement(self, has_attack_roll: bool) -> SignedNumber | None:
        """The "+1" of a text that begins "+1 longsword", if it is surely that."""
        bonus = SignedNumber.ending(self._before)
        most = _MOST_ENHANCEMENT if has_attack_roll else _SURE_ENHANCEMENT
        is_first = all(token.text in FILLER | {","} for token in self._before[:-2])
        return bonus if bonus and is_first and bonus.is_plus(up_to=most) else None

    def _enhancement_beside_total(self) -> SignedNumber | None:
        """The +1 of "14 with my +1 longsword" or "longsword +1, 14", which is in the 14 already."""
        rest = self._rest
        if any(token.kind == "dice" for token in rest):
            return None
        after = self._scan.unread_after(self._name.last)
        ends_clause = texts_of(after[2:3]) in ([], [","])
        behind = SignedNumber.starting(after) if ends_clause else None
        for bonus in filter(None, (SignedNumber.ending(self._before), behind)):
            others = trimmed([token for token in rest if token not in bonus], ",")
            total = next((token for token in others if token.text not in FILLER), None)
            is_apart = bonus.sign.after_space or bonus.sign is self._scan.tokens[0]
            has_total = total is not None and total.kind == "number"
            if has_total and is_apart and bonus.is_plus(up_to=_MOST_ENHANCEMENT):
                return bonus
        return None

    def _refuse_counted_weapons(self) -> None:
        """Refuse "3 daggers", which could be 3 damage or three swings."""
        count = self._scan.previous(self._name.first)
        if not self._name.is_plural or not count or count.kind != "number":
            return
        is_modifier = not count.after_space and texts_of(self._before[-2:-1]) in (["+"], ["-"])
        if not is_modifier and not self._scan.role(count):
            offers = [
                Offer(f"{count.text} {self.weapon.name}", "for damage"),
                Offer(f"{count.text}x {self.weapon.name}", "for that many swings"),
            ]
            span = count.start, self._name.last.end
            raise say.weapons_counted.refusal(offers=offers, span=span, count=count.text)

    def _take_type_alone(self) -> None:
        """Read a type with no dice, as in "dagger, piercing", as the type of the table's dice."""
        word, *more = texts_of(self._rest) or [""]
        type_ = self._types.words.get(word)
        if type_ and more in ([], ["damage"]) and self._is_own(type_):
            self._scan.mark(self._rest[:1], ReadAs.WORD)
            self.weapon = replace(self.weapon, types=(type_,))

    def _adds_to_own_dice(self, has_attack_roll: bool) -> bool:
        """Whether what was typed adds to the table's dice, as in "rapier + 3d6"."""
        join = self._scan.previous(self._name.first)
        if join and join.text in ("+", "plus", "and") and not self._scan.role(join):
            self._scan.mark([join], ReadAs.WORD)
            return True
        rest = trimmed([each for each in self._rest if each.text not in _ARTICLES], ",")
        if not (signed := SignedNumber.starting(rest)):
            rest = self._rest
            begins_with_join = bool(rest) and rest[0].text in ("+", "-", "plus", "minus", "and")
            return begins_with_join and not trimmed(self._before, ",")
        next_word = "".join(texts_of(rest[2:3]))
        later = trimmed(rest[2:], ",(")
        dice_follow = bool(later) and later[0].is_value
        says_damage = next_word in DAMAGE_WORDS or next_word in self._types.words
        if says_damage or (has_attack_roll and not dice_follow):
            return True
        raise self._unclear_bonus(signed, dice_follow=dice_follow)

    def _unclear_bonus(self, bonus: SignedNumber, *, dice_follow: bool) -> InvalidInputError:
        """The refusal for "greataxe +4", where the number could be to hit or damage."""
        offers = [Offer(f"{bonus} to hit", "for the attack roll")]
        if dice_follow:
            offers.append(Offer("", "for the damage alone"))
        elif self.weapon.dice:
            offers.append(Offer(f"{bonus} damage", "to add it to the dice"))
        else:
            offers.append(Offer(bonus.number.text, "for damage"))
        # After filler, as in "with my axe +4", the number was once taken for the whole damage.
        former = f"({bonus.value})" if self._rest[0] is not bonus.sign else None
        return say.bonus_by_name.refusal(offers=offers, span=bonus.span, former_reading=former)

    def _typed_parts(self, *, is_own: bool, has_attack_roll: bool) -> Parts:
        """The damage that was typed, by type. The type is "" where only the weapon gives it.

        `is_own` says that the dice are the weapon's own, not an addition. Its name then acts as
        the type of the dice before it, as in "1d8+4 longsword + 1d6 fire".
        """
        if all(token.text in FILLER or token.text in (",", ";") for token in self._scan.unread):
            return {}
        is_by_name = False

        def type_of(words: list[str]) -> str:
            nonlocal is_by_name
            is_by_name = is_by_name or not words
            return self._types.read(words) if words else self.weapon.type

        parts = parse_typed(
            self._scan,
            type_of,
            riders=[type_ for type_ in self._types.word.choices if type_ != self.weapon.type],
            has_attack_roll=has_attack_roll,
            weapon=self._name.first if is_own and self._follows_dice() else None,
        )
        is_unsaid = is_by_name and "" not in parts
        return {("" if is_unsaid and t == self.weapon.type else t): d for t, d in parts.items()}

    def _follows_dice(self) -> bool:
        """Whether nothing but filler stands between some dice or a total and the weapon's name."""
        skipped = FILLER | {",", "(", "["}
        last = next((each for each in reversed(self._before) if each.text not in skipped), None)
        return last is not None and (last.is_value or last.text == ")")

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
        return self._merged({}, parse_typed(Scan(dice or "0"), " ".join))

    def _use_typed(self, typed: Parts, level: int | None) -> None:
        """Take the typed dice in place of the table's. Refuses them if they lack its own types."""
        weapon, text = self.weapon, self._text
        if not any(map(self._is_own, typed)):
            clauses = self._scan.rewritten(self._name.tokens).split(",")
            rest = ", ".join(filter(None, map(str.strip, clauses)))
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
        kinds = self._armory.kinds_of(self.weapon)[:_MOST_OFFERS]
        return say.no_dice.refusal(
            offers=[Offer(kind.name, f"for {kind.dice}") for kind in kinds],
            span=span_of(self._name.tokens),
            name=self.weapon.name,
        )
