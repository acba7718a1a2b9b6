"""Reading the text of an Epic Path attack: its weapon, and what each of its numbers is."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sunderkit.damage.types import LIGHTNING, SHORT_TYPES
from sunderkit.dice import D20, Expression, parse_typed
from sunderkit.dice.parts import PHYSICAL
from sunderkit.dice.tokens import LIFTED, NOTATION
from sunderkit.errors import InvalidInputError, Offer
from sunderkit.games.epic_path import attack_words
from sunderkit.games.epic_path.tables import say
from sunderkit.lexicon import FILLER, either
from sunderkit.parsing.lifting import found_words, lift
from sunderkit.text import did_you_mean
from sunderkit.vocabulary.words import Word, forms

if TYPE_CHECKING:
    from sunderkit.damage.weapons import Armory

_HIT_POINT_TYPES = {
    *(*PHYSICAL, *SHORT_TYPES, *LIGHTNING, "acid", "cold", "fire", "force"),
    *("necrotic", "nonlethal", "poison", "psychic", "radiant", "sonic", "thunder"),
    *("magic", "magical", "powerful"),
}
# A lower number beside a siege weapon may be a count of such weapons, or their siege damage.
LEAST_SURE_TOTAL = 10

_WORDS = re.compile("[a-z]{2,}")
# What may stand between a number and a weapon's name: spaces, filler and words already read.
_GAP = rf"(?:[ ,:(){LIFTED}]|\b{either(FILLER)}\b)*+"
_SIGN_FIRST = re.compile(rf"{_GAP}[+-]")
_NUMBER_ALONE = re.compile(rf"{_GAP}([0-9]+){_GAP}")
# A number, then a bonus that is set apart from it by a word, or by a space before its sign alone.
_TOTAL_AND_BONUS = re.compile(
    rf"(?:{_GAP}(?:and|\+ ))?{_GAP}(?P<total>[0-9]+)(?=[ ,]*[a-z{LIFTED}]| +[+-][0-9]){_GAP}"
    rf"(?P<bonus>[+-] ?[0-9]+){_GAP}"
)
# A weapon's own bonus stands right beside its name, as in "+1 longsword" and "longsword +1".
_ENHANCEMENT_BEFORE = re.compile(rf"(?<![0-9])(\+[1-5]) [ {LIFTED}]*$")
_ENHANCEMENT_AFTER = re.compile(r" ?\(?(\+[1-5])(?![0-9d])")
_ANY_BONUS_OR_TOTAL = re.compile(r"(?<![0-9d])[0-9]+(?![0-9d])")


class AttackText:
    """One swing's text, with its words read.

    Attributes:
        count: How many swings it is, as in "3 catapults +30".
        is_explicit: A word says whether its number is a check, hit points or siege damage.
    """

    def __init__(self, text: str, words: Sequence[Word], armory: Callable[[], "Armory"]) -> None:
        self._text, self._words, self._armory = text, words, armory
        # The notation is as long as the text. What has been read is blanked out in it.
        self._notation, self._values = lift(text, words)
        self._is_direct = self._values.pop(attack_words.POINTS.key, False)
        self._says_damage = self._values.pop(attack_words.DAMAGE.key, False)
        self._says_check = self._values.pop(attack_words.CHECK.key, False)
        self._says_check |= self._values.pop(attack_words.MANEUVER.key, False)
        self._is_spell = self._is_plural = self._lacks_bonus = False
        self._weapon_span = self._take_weapon() or self._unnamed_weapon_span()
        self.is_explicit = self._says_check or self._is_direct
        self.count = self._take_count()
        self._set_aside_enhancement_of_total()

    def _take_weapon(self) -> tuple[int, int] | None:
        """Record the weapon that the text names, with its qualities, and give its span."""
        if NOTATION.issuperset(_WORDS.findall(self._notation)):
            return None
        # The tables of weapons are loaded only for a text that may name one.
        from sunderkit.damage.weapon_text import WeaponText, add_traits

        text = WeaponText(self._text, self._notation)
        mention = text.take_weapon(self._armory())
        text.set_aside_idle_words(has_weapon=mention is not None)
        text.record_remarks(self._values)
        self._notation = text.dice
        if not mention:
            return None
        weapon = mention.weapon
        if not re.search("[0-9]", text.dice):
            line = say.weapon_alone if weapon.is_wielded else say.no_spells
            raise line.refusal(name=weapon.name)
        self._values["weapon"] = weapon.name
        add_traits(weapon, self._values, self._words)
        self._is_spell, self._is_plural = not weapon.is_wielded, mention.is_plural
        return mention.start, mention.end

    def _unnamed_weapon_span(self) -> tuple[int, int] | None:
        """The span of a "siege" or "sunder weapon" that stands in place of a weapon's name."""
        if not self._values.keys() & {"siege", "sunder"}:
            return None
        for word, found, (start, end) in found_words(self._text, self._words):
            if word.key == "siege" or self._text[start:].lower().startswith("sunder weapon"):
                self._is_plural = found[0].endswith("s")
                return start, end
        return None

    def _around_weapon(self) -> tuple[str, str]:
        """The notation before the weapon and after it. Both are empty if there is no weapon."""
        if self._weapon_span is None:
            return "", ""
        start, end = self._weapon_span
        return self._notation[:start], self._notation[end:]

    def _blank_out(self, start: int, end: int) -> None:
        self._notation = self._notation[:start] + " " * (end - start) + self._notation[end:]

    def _take_count(self) -> int:
        """Take out the number of weapons, such as the 3 of "3 catapults +30". It is 1 if unsaid."""
        before, after = self._around_weapon()
        count = re.fullmatch(rf" *([0-9]+) (\+[1-5] )?[ {LIFTED}]*", before)
        if not count or not re.search("[0-9]", after):
            self._lacks_bonus = bool(count and not count[2]) and self._is_plural
            return 1
        is_few_engines = "siege" in self._values and int(count[1]) < LEAST_SURE_TOTAL
        has_bonus = _SIGN_FIRST.match(after) and not self._is_direct
        if not (self._is_plural or (is_few_engines and has_bonus)):
            return 1
        self._blank_out(*count.span(1))
        return int(count[1])

    def _enhancement_span(self) -> tuple[int, int] | None:
        """The span of a "+1" beside the weapon, if the text has a bonus or a total as well."""
        before, after = self._around_weapon()
        if found := _ENHANCEMENT_BEFORE.search(before):
            start, end = found.span(1)
        elif found := _ENHANCEMENT_AFTER.match(after):
            start, end = (at + len(self._notation) - len(after) for at in found.span(1))
        else:
            return None
        rest = self._notation[:start] + " " + self._notation[end:]
        return (start, end) if _ANY_BONUS_OR_TOTAL.search(rest) and not self._is_direct else None

    def _set_aside_enhancement_of_total(self) -> None:
        """Set aside a weapon's +1 beside a called total, since the player has added it already."""
        if not (span := self._enhancement_span()):
            return
        start, end = span
        if _NUMBER_ALONE.fullmatch(self._notation[:start] + " " + self._notation[end:]):
            remark = str(say.total_is_final(bonus=self._notation[start:end]))
            self._values["remarks"] = (*self._values.get("remarks", ()), remark)
            self._notation = re.sub(r"[()]", " ", self._notation)
            self._blank_out(start, end)

    def fields(self) -> dict[str, Any]:
        """The attack's form, its dice, and the values of its words."""
        if re.search(r"[+-] ?[0-9]+ ?/", self._notation):
            raise say.bonuses_divide.refusal()
        parts = parse_typed(self._notation, self._read_type, riders=_HIT_POINT_TYPES)
        dice, values = sum(parts.values(), Expression()), dict(self._values)
        if "area" in values:
            values["area"] = float(values["area"])
        has_type = any(parts)
        self.is_explicit |= has_type
        has_d20 = any(each.sides == 20 for each in dice.all_dice())
        is_unrolled = has_d20 or bool(_SIGN_FIRST.match(self._notation))
        if self._is_direct:
            return {"form": "hit points" if has_type else "points", "dice": dice, **values}
        if self._is_hit_points(is_unrolled, has_type, "" in parts):
            return {"form": "hit points", "dice": dice, **values}
        if is_unrolled:
            d20, bonus = _split_off_d20(dice) if has_d20 else (D20, dice)
            return {"form": "check", "d20": d20, "dice": bonus, **values}
        return {"form": "hit points" if dice.terms else "total", "dice": dice, **values}

    def _is_hit_points(self, is_unrolled: bool, has_type: bool, has_untyped: bool) -> bool:
        """Whether it is hit-point damage. A text that has both that and a check is refused."""
        has_check_word = bool(self._values.keys() - {"weapon", "remarks"})
        if not (self._says_check or is_unrolled or has_check_word):
            return has_type or self._says_damage or self._is_spell
        has_more_numbers = len(re.findall(r"\d+", self._notation)) > 1
        if (has_type and has_untyped) or (self._says_damage and has_more_numbers):
            raise say.check_and_damage.refusal()
        if self._is_spell:
            raise say.no_spells.refusal(name=self._values["weapon"])
        return has_type

    def _read_type(self, typed: list[str]) -> str:
        """The hit-point damage type that these leftover words name. Any other word is refused."""
        for word in (word for word in typed if word not in _HIT_POINT_TYPES):
            known = [*(w.sample for w in self._words), *self._armory().rows, *_HIT_POINT_TYPES]
            hint = did_you_mean(word, known) or f" A check takes {forms(self._words)}"
            raise say.unknown_word.refusal(said=word, hint=hint)
        return typed[-1]

    def check_numbers_add_up(self, as_sum: str) -> None:
        """Refuse a text whose numbers may not be parts of one sum, such as a total and a bonus.

        `as_sum` is the attack's phrase with all the numbers added, which a refusal may offer.
        """
        if self._is_direct:
            if self._has_check_before_siege_damage():
                raise say.check_and_siege_damage.refusal(former_reading=as_sum)
            return
        if span := self._enhancement_span():
            without = self._text[: span[0]] + self._text[span[1] :]
            offers = [Offer(without, "if it is counted already"), Offer(as_sum, "to add it")]
            bonus = self._notation[slice(*span)]
            raise say.enhancement.refusal(offers=offers, former_reading=as_sum, bonus=bonus)
        if self._lacks_bonus:
            raise say.weapons_need_bonus.refusal(former_reading=as_sum)
        if self._weapon_span and (found := _TOTAL_AND_BONUS.fullmatch(self._notation)):
            raise self._total_or_bonus(found, as_sum)

    def _total_or_bonus(self, found: re.Match[str], as_sum: str) -> InvalidInputError:
        """The refusal of a text with both a total and a bonus, such as "15 catapult +30"."""
        _, after = self._around_weapon()
        if self.count > 1 or re.search(rf"[0-9] +{LIFTED}+ *[+-]", after):
            return say.two_sorts_of_weapon.refusal(former_reading=as_sum)
        total, bonus = found["total"], found["bonus"]
        without_total = self._text[: found.start("total")] + self._text[found.end("total") :]
        without_bonus = self._text[: found.start("bonus")] + self._text[found.end("bonus") :]
        offers = [
            Offer(without_bonus, "for the total"),
            Offer(without_total, "to roll the check"),
            Offer(f"{total}x {without_total}", "for so many swings"),
            Offer(as_sum, "to add them"),
        ]
        return say.total_or_bonus.refusal(
            offers=offers, former_reading=as_sum, total=total, bonus=bonus
        )

    def _has_check_before_siege_damage(self) -> bool:
        """Whether it has both a check and direct damage, as "28 sunder + 2 points" does."""
        pieces = [each for each in self._notation.split(LIFTED) if re.search("[0-9]", each)]
        if _SIGN_FIRST.match(self._notation):
            return len(re.findall("[0-9d]+", self._notation)) > 1
        has_check_word = self._says_check or self._values.keys() & {"weapon", "sunder", "siege"}
        return len(pieces) > 1 and bool(has_check_word)


def _split_off_d20(check: Expression) -> tuple[Expression, Expression]:
    """Split a check such as "d20+7" into its d20 and its bonus. It must keep just one d20."""
    first, *others = (dice for dice in check.all_dice() if dice.sides == 20)
    if others or first not in check.dice or first.kept > 1 or first.explode or first.sign < 0:
        raise say.one_d20.refusal()
    return Expression((first,)), replace(check, dice=tuple(d for d in check.dice if d != first))
