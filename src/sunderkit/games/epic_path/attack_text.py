"""Reading the text of an Epic Path attack: its weapon, and what each of its numbers is."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import dropwhile, groupby
from typing import TYPE_CHECKING, Any, TypeVar

from sunderkit.damage.types import LIGHTNING, SHORT_TYPES
from sunderkit.dice import D20, Expression, parse_typed
from sunderkit.dice.parts import PHYSICAL
from sunderkit.dice.symbols import NOTATION
from sunderkit.errors import InvalidInputError, Offer
from sunderkit.games.epic_path import attack_words
from sunderkit.games.epic_path.tables import say
from sunderkit.lexicon import FILLER
from sunderkit.model.attack import AnyAttack
from sunderkit.parsing.swing_text import SignedNumber, SwingText
from sunderkit.parsing.talk.swings import Dialect, read_talk
from sunderkit.scanner import ReadAs, Scan, Token, Tokens, texts_of
from sunderkit.vocabulary.words import Word

if TYPE_CHECKING:
    from sunderkit.damage.weapons import Armory

A = TypeVar("A", bound=AnyAttack)

_HIT_POINT_TYPES = {
    *(*PHYSICAL, *SHORT_TYPES, *LIGHTNING, "acid", "cold", "fire", "force"),
    *("necrotic", "nonlethal", "poison", "psychic", "radiant", "sonic", "thunder"),
}
# A word for magic marks a number as hit-point damage, unless the text speaks of a check.
_MAGIC = {"magic", "magical", "powerful"}
_DICE_WORDS = NOTATION | _HIT_POINT_TYPES | _MAGIC
# A text with no other words, such as "+15 sunder", has no phrase that could be set aside.
_PLAIN_WORDS = _DICE_WORDS | {"sunder", "siege"}
# Phrases that are about a check, and change nothing in it. Sunderkit adds a natural 20's 5 itself.
_IDLE = re.compile(
    r"\bbefore (?:adding )?the (?:\+ ?5|bonus)\b|\bto hit\b(?! points?)|\bshoulders?\b"
)
_TO_HIT = re.compile(r"(?<=[0-9] )to hit\b(?! it| the)")
# Beside a siege weapon, a number this high is surely the total of a check. A lower one may be a
# count of such weapons, or their siege damage.
LEAST_SURE_TOTAL = 10

_MOST_ENHANCEMENT = 5

# What may stand between a number and a weapon's name without changing what the number is.
_SKIPPED = FILLER | {",", ":", "(", ")"}


class AttackText:
    """One swing's text, with its words read.

    Attributes:
        count: How many swings it is, as in "3 catapults +30".
        is_explicit: A word says whether its number is a check, hit points or siege damage.
    """

    def __init__(self, scan: Scan, words: Sequence[Word], armory: Callable[[], "Armory"]) -> None:
        self._scan, self._words, self._armory = scan, words, armory
        context = _set_aside_context(scan)
        self._text = SwingText(scan, words)
        self._text.set_aside += context
        self._values = self._text.values
        self._is_direct = self._values.pop(attack_words.POINTS.key, False)
        self._says_damage = self._values.pop(attack_words.DAMAGE.key, False)
        self._says_check = self._values.pop(attack_words.CHECK.key, False)
        self._says_check |= self._values.pop(attack_words.MANEUVER.key, False)
        self._is_spell = self._is_plural = self._lacks_bonus = False
        self._weapon = self._take_weapon() or self._unnamed_weapon()
        types = {each: each for each in _HIT_POINT_TYPES}
        dialect = Dialect(types, _DICE_WORDS, self._known_words, deals_damage=False)
        self._pass_over_firing()
        read_talk(self._text, dialect, self._weapon, is_plural=self._is_plural)
        self.is_explicit = self._says_check or self._is_direct
        self.count = self._take_count()
        self._set_aside_enhancement_of_total()
        self._text.record_remarks()

    def _known_words(self) -> list[str]:
        """The words that matter in an attack. A misspelt word is matched against these."""
        declared = (each.form.format("").strip() for each in self._words if each.meaning)
        return [*declared, *self._armory().rows, *_HIT_POINT_TYPES]

    def _pass_over_firing(self) -> None:
        """Read the "fire" in "the catapults fire" as a verb, and not as a damage type."""
        verb = self._scan.next(self._weapon[-1]) if self._is_plural else None
        if verb and verb.text == "fire":
            self._scan.mark([verb], ReadAs.TALK)

    def completed(self, attack: A, by: AnyAttack | None) -> A:
        """The attack with any spoken count of swings, and with what the text set aside."""
        return self._text.completed(attack, by)

    def _take_weapon(self) -> Tokens:
        """Record the weapon that the text names, with its qualities, and give its tokens."""
        if NOTATION.issuperset(token.text for token in self._scan.unread if token.kind == "word"):
            return ()
        # The tables of weapons are loaded only for a text that may name one.
        from sunderkit.damage.weapon_text import add_traits, set_aside_idle_words, take_weapon

        name = take_weapon(self._text, self._armory())
        set_aside_idle_words(self._text, has_weapon=name is not None)
        if not name:
            return ()
        weapon = name.weapon
        if not _values_in(self._scan.unread):
            line = say.weapon_alone if weapon.is_wielded else say.no_spells
            raise line.refusal(name=weapon.name)
        if weapon.name == "pick" and "lock" in texts_of(self._scan.tokens):
            raise say.pick_or_lockpick.refusal()
        self._values["weapon"] = weapon.name
        add_traits(weapon, self._values, self._words)
        self._is_spell, self._is_plural = not weapon.is_wielded, name.is_plural
        return name.tokens

    def _unnamed_weapon(self) -> Tokens:
        """The tokens of a "siege" or "sunder weapon" that stands in place of a weapon's name.

        It also notes whether that is plural, as "siege engines" is.
        """
        for word, match, tokens in self._text.found_words:
            after = self._scan.next(tokens[-1])
            is_sunder_weapon = word.key == "sunder" and after and after.text.startswith("weapon")
            if word.key == "siege" or is_sunder_weapon:
                self._is_plural = match[0].endswith("s")
                return tokens
        return ()

    def _around_weapon(self) -> tuple[Tokens, Tokens]:
        """The unread tokens before the weapon and after it. With no weapon, there are none."""
        if not self._weapon:
            return (), ()
        return self._scan.unread_before(self._weapon[0]), self._scan.unread_after(self._weapon[-1])

    def _take_count(self) -> int:
        """Read the number of weapons, such as the 3 of "3 catapults +30". It is 1 if unsaid."""
        before, after = self._around_weapon()
        before = [*dropwhile(lambda token: token.text in _SKIPPED, before)]
        if not before or not before[0].text.isdecimal() or self._text.count.tokens:
            return 1
        count, between = before[0], before[1:]
        if between and not (len(between) == 2 and _is_enhancement(SignedNumber.ending(between))):
            return 1
        if not _values_in(after):
            self._lacks_bonus = self._is_plural and not between
            return 1
        is_few_engines = "siege" in self._values and int(count.text) < LEAST_SURE_TOTAL
        has_bonus = _begins_with_sign(after) and not self._is_direct
        if not (self._is_plural or (is_few_engines and has_bonus)):
            return 1
        self._scan.mark([count], ReadAs.COUNT)
        return int(count.text)

    def _enhancement(self) -> SignedNumber | None:
        """The "+1" right beside the weapon's name, if the text has a bonus or a total as well."""
        before, after = self._around_weapon()
        bonus = SignedNumber.ending(before)
        is_in_a_sum = len(before) > 2 and before[-3].is_value and not before[-2].after_space
        if is_in_a_sum or not _is_enhancement(bonus):
            follows_name = bool(after) and after[0] is self._scan.next(self._weapon[-1])
            after = after[1:] if texts_of(after[:1]) == ["("] else after
            bonus = SignedNumber.starting(after) if follows_name else None
        if not bonus or not _is_enhancement(bonus) or self._is_direct:
            return None
        has_other = any(each.kind == "number" and each not in bonus for each in self._scan.unread)
        return bonus if has_other else None

    def _set_aside_enhancement_of_total(self) -> None:
        """Set aside a weapon's +1 beside a called total, since the player has added it already."""
        if not (bonus := self._enhancement()):
            return
        others = [token for token in _significant(self._scan.unread) if token not in bonus]
        if [token.kind for token in others] == ["number"]:
            self._text.remarks.append(say.total_is_final(bonus=bonus))
            self._scan.mark(bonus, ReadAs.SET_ASIDE)
            self._scan.mark((t for t in self._scan.unread if t.text in ("(", ")")), ReadAs.FILLER)

    def fields(self) -> dict[str, Any]:
        """The attack's form, its dice, and the values of its words."""
        if re.search(r"[+-] ?[0-9]+ ?/", self._text.rest):
            raise say.bonuses_divide.refusal()
        parts = parse_typed(self._scan, lambda words: words[-1], riders=_HIT_POINT_TYPES | _MAGIC)
        dice, values = sum(parts.values(), Expression()), dict(self._values)
        if "area" in values:
            values["area"] = float(values["area"])
        has_type = any(parts)
        self.is_explicit |= has_type
        has_d20 = any(each.sides == 20 for each in dice.all_dice())
        is_unrolled = has_d20 or _begins_with_sign(self._scan.unread)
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
        has_more_numbers = len(re.findall(r"\d+", self._text.rest)) > 1
        if (has_type and has_untyped) or (self._says_damage and has_more_numbers):
            raise say.check_and_damage.refusal()
        if self._is_spell:
            raise say.no_spells.refusal(name=self._values["weapon"])
        return has_type

    def check_numbers_add_up(self, summed: AnyAttack) -> None:
        """Refuse a text whose numbers may not be parts of one sum, such as a total and a bonus.

        `summed` is the attack with all the numbers added, whose phrase a refusal may offer.
        """
        if self._is_direct:
            if self._has_check_before_siege_damage():
                raise say.check_and_siege_damage.refusal(former_reading=summed.phrase)
            return
        if bonus := self._enhancement():
            without, as_sum = self._scan.rewritten(bonus), summed.phrase
            offers = [Offer(without, "if it is counted already"), Offer(as_sum, "to add it")]
            raise say.enhancement.refusal(offers=offers, former_reading=as_sum, bonus=bonus)
        if self._lacks_bonus:
            raise say.weapons_need_bonus.refusal(former_reading=summed.phrase)
        if self._weapon and (both := self._total_and_bonus()):
            raise self._total_or_bonus(*both, summed.phrase)

    def _total_and_bonus(self) -> tuple[Token, SignedNumber] | None:
        """The two numbers of "15 catapult +30" or "15 +30 catapult", which are written apart.

        In "15+30" and "15 + 30" they are written as a sum, so the result is None.
        """
        tokens = _significant(self._scan.unread)
        if texts_of(tokens[:1]) in (["and"], ["+"]) and tokens[1:] and tokens[1].after_space:
            tokens = tokens[1:]
        bonus = SignedNumber.ending(tokens)
        if len(tokens) != 3 or tokens[0].kind != "number" or not bonus:
            return None
        total, order = tokens[0], self._scan.tokens
        between = order[order.index(total) + 1 : order.index(bonus.sign)]
        has_word_between = any(token.kind == "word" for token in between)
        stands_apart = not between and bonus.sign.after_space and not bonus.number.after_space
        return (total, bonus) if has_word_between or stands_apart else None

    def _total_or_bonus(self, total: Token, bonus: SignedNumber, as_sum: str) -> InvalidInputError:
        """The refusal of a text with both a total and a bonus, such as "15 catapult +30"."""
        word = self._scan.next(total)
        counts_second_weapon = (
            total.start > self._weapon[0].start and word and self._scan.role(word)
        )
        if self.count > 1 or self._text.count.tokens or counts_second_weapon:
            return say.two_sorts_of_weapon.refusal(former_reading=as_sum)
        without_total = self._scan.rewritten([total])
        offers = [
            Offer(self._scan.rewritten(bonus), "for the total"),
            Offer(without_total, "to roll the check"),
            Offer(f"{total.text}x {without_total}", "for so many swings"),
            Offer(as_sum, "to add them"),
        ]
        return say.total_or_bonus.refusal(
            offers=offers, former_reading=as_sum, total=total.text, bonus=bonus
        )

    def _has_check_before_siege_damage(self) -> bool:
        """Whether it has both a check and direct damage, as "28 sunder + 2 points" does."""
        scan = self._scan
        if _begins_with_sign(scan.unread):
            return len(_values_in(scan.unread)) > 1
        runs = groupby(scan.tokens, key=lambda token: scan.role(token) in (None, ReadAs.FILLER))
        amounts = sum(is_unread and bool(_values_in(list(run))) for is_unread, run in runs)
        has_check_word = self._says_check or self._values.keys() & {"weapon", "sunder", "siege"}
        return amounts > 1 and bool(has_check_word)


def _set_aside_context(scan: Scan) -> list[Tokens]:
    """Set aside phrases that a declared word would misread, such as "the huge door"."""
    if _PLAIN_WORDS.issuperset(token.text for token in scan.tokens if token.kind == "word"):
        return []
    # Its patterns take some milliseconds to compile, which a plain total need not wait for.
    from sunderkit.parsing.talk.attack_phrases import set_aside_context

    if scan.find(_TO_HIT) and len(_values_in(scan.unread)) > 1:
        raise say.check_and_damage.refusal()
    idle = [found.tokens for found in scan.take(_IDLE, ReadAs.SET_ASIDE)]
    return idle + set_aside_context(scan)


def _values_in(tokens: Tokens) -> Tokens:
    """The dice and numbers among the tokens."""
    return [token for token in tokens if token.is_value]


def _significant(tokens: Tokens) -> Tokens:
    """The tokens without filler, commas or brackets."""
    return [token for token in tokens if token.text not in _SKIPPED]


def _begins_with_sign(tokens: Tokens) -> bool:
    return texts_of(_significant(tokens)[:1]) in (["+"], ["-"])


def _is_enhancement(bonus: SignedNumber | None) -> bool:
    """Whether the bonus could be a magic weapon's own."""
    return bonus is not None and bonus.is_plus(up_to=_MOST_ENHANCEMENT)


def _split_off_d20(check: Expression) -> tuple[Expression, Expression]:
    """Split a check such as "d20+7" into its d20 and its bonus. It must keep just one d20."""
    first, *others = (dice for dice in check.all_dice() if dice.sides == 20)
    if others or first not in check.dice or first.kept > 1 or first.explode or first.sign < 0:
        raise say.one_d20.refusal()
    return Expression((first,)), replace(check, dice=tuple(d for d in check.dice if d != first))
