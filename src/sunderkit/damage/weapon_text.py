"""Lifting a weapon's name out of an attack's text, with the words that describe it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from sunderkit.damage.weapons import Armory, Mention, Weapon, closer_name
from sunderkit.damage.wording import say
from sunderkit.dice.tokens import LIFTED
from sunderkit.errors import InvalidInputError, Offer
from sunderkit.parsing.lifting import lift, refuse_negative
from sunderkit.vocabulary.words import Values, Word
from sunderkit.wording import Line

_MOST_ENHANCEMENT = 5
_SURE_ENHANCEMENT = 3  # A higher number before a name is as likely a bonus to hit.

# Descriptions that change nothing against an object. A game that has a rule for one lifts it first.
_IDLE = re.compile(
    r"\b(?:mwk?|masterwork|(?:alchemical )?silver(?:ed)?|(?:cold )?iron|steel|mithr[ai]l|wooden"
    r"|keen|thrown|trusty|rusty|enchanted|(?:one|1) ?hand(?:ed)?)\b"
)
_MAGIC = re.compile(rf"\bmagic(?:al)?(?= *(?:[,{LIFTED}]|$))")
_TWO_HANDED = re.compile(r"\b(?:(?:in|with) )?(?:(?:two|2|both) ?hand(?:ed|s)|2h|versatile)\b")


@dataclass
class WeaponText:
    """An attack's text as its words are lifted. Every character that is left keeps its place."""

    typed: str  # As it was typed.
    dice: str  # In lower case, with `LIFTED` over each word that has been read.
    remarks: list[Line] = field(default_factory=list)

    def lift(self, start: int, end: int) -> tuple[int, int]:
        """Blank out a span and any brackets around it, and return the span that was blanked."""
        refuse_negative(self.dice, start, self.typed[start:end])
        if self.dice[start - 1 : start] + self.dice[end : end + 1] in ("()", "[]"):
            start, end = start - 1, end + 1
        self.dice = self.dice[:start] + LIFTED * (end - start) + self.dice[end:]
        return start, end

    def take(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        """Lift every match of the pattern, and return the matches."""
        found = list(pattern.finditer(self.dice))
        for each in found:
            self.lift(*each.span())
        return found

    def take_weapon(self, armory: Armory) -> Mention | None:
        """Lift the weapon that the text names, and return where it is first named.

        A text may name it twice, as "sword" and "longsword". The more exact name counts. Two
        different weapons are refused.
        """
        if not (mentions := [*armory.mentions(self.dice)]):
            return None
        first, name = mentions[0], mentions[0].weapon.name
        for other in mentions[1:]:
            closer = closer_name(name, other.weapon.name)
            if not closer or other.weapon.name == name:
                raise self._two_weapons(name, other)
            name = closer
            self.lift(other.start, other.end)
        start, end = self.lift(first.start, first.end)
        return Mention(armory.rows[name], start, end, first.is_plural)

    def _two_weapons(self, first: str, second: Mention) -> InvalidInputError:
        """The refusal for a text that names a second weapon."""
        before, name = self.typed[: second.start], self.typed[second.start : second.end]
        after = self.typed[second.end :]
        offers = [Offer(f"{before}{second.weapon.type}{after}", "for one hit")]
        if join := re.fullmatch(r"(?i)(.*[a-z]) ?(?:[+,]|\band|\bplus)(.*)", before):
            offers.insert(0, Offer(f"{join[1]} then {join[2]}{name}{after}", "for two swings"))
        return say.two_weapons.refusal(offers=offers, names=[first, second.weapon.name])

    def take_two_handed(self) -> bool:
        return bool(self.take(_TWO_HANDED))

    def set_aside_idle_words(self, *, has_weapon: bool) -> None:
        """Lift words that change nothing, such as "masterwork", with a remark for each."""
        for pattern in (_IDLE, _TWO_HANDED, _MAGIC) if has_weapon else (_IDLE, _TWO_HANDED):
            self.remarks += (say.changes_nothing(said=found[0]) for found in self.take(pattern))

    def record_remarks(self, values: Values) -> None:
        if self.remarks:
            values["remarks"] = tuple(line.sentence for line in self.remarks)

    def enhancement(self, mention: Mention, *, has_attack_roll: bool) -> re.Match[str] | None:
        """The "+1" of "+1 longsword", if it is surely that."""
        most = _MOST_ENHANCEMENT if has_attack_roll else _SURE_ENHANCEMENT
        pattern = rf"[ ,{LIFTED}]*(\+[1-{most}]) [ {LIFTED}]*"
        return re.fullmatch(pattern, self.dice[: mention.start])

    def without(self, mention: Mention) -> str:
        """The text as it was typed, with the weapon's name left out."""
        rest = self.typed[: mention.start] + self.typed[mention.end :]
        return ", ".join(filter(None, map(str.strip, rest.split(","))))


def add_traits(weapon: Weapon, values: Values, words: Iterable[Word]) -> None:
    """Read a weapon's traits as attack words, into `values`. A value that was typed stays."""
    if weapon.traits:
        traits = lift(weapon.traits, (word for word in words if not word.with_dice))
        values.update(traits.values | values)
