"""Finding a weapon's name among an attack's tokens, with the words that describe it."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from sunderkit.damage.weapons import Armory, Weapon, closer_name
from sunderkit.damage.wording import say
from sunderkit.errors import InvalidInputError, Offer
from sunderkit.parsing.swing_text import SwingText, refuse_negated, take_denial
from sunderkit.scanner import ReadAs, Scan, Token, Tokens, span_of
from sunderkit.vocabulary.words import Values, Word

# Descriptions that change nothing against an object. A game that has a rule for one reads it first.
_IDLE = re.compile(
    r"\b(?:mwk?|masterwork|(?:alchemical )?silver(?:ed)?|(?:cold )?iron|steel|mithr[ai]l|wooden"
    r"|keen|thrown|trusty|rusty|enchanted|(?:one|1) ?hand(?:ed)?)\b"
)
_MAGIC = re.compile(r"\bmagic(?:al)?\b")
_TWO_HANDED = re.compile(r"\b(?:(?:in|with) )?(?:(?:two|2|both) ?hand(?:ed|s)|2h|versatile)\b")


class NamedWeapon(NamedTuple):
    """A weapon, with the tokens that name it."""

    weapon: Weapon
    tokens: Tokens
    is_plural: bool

    @property
    def first(self) -> Token:
        return self.tokens[0]

    @property
    def last(self) -> Token:
        return self.tokens[-1]


def take_weapon(text: SwingText, armory: Armory) -> NamedWeapon | None:
    """Read the weapon that the text names.

    A text may name it twice, as "sword" and "longsword". The more exact name counts, in the place
    of the first. Two different weapons are refused.
    """
    scan, spelling = text.scan, text.scan.spelling
    named = [
        NamedWeapon(weapon, scan.with_brackets(tokens), is_plural)
        for weapon, start, end, is_plural in armory.mentions(spelling.line)
        if (tokens := spelling.tokens_in(start, end))
    ]
    if not named:
        return None
    name = named[0].weapon.name
    for other in named[1:]:
        closer = closer_name(name, other.weapon.name)
        if not closer or other.weapon.name == name:
            raise _two_weapons(scan, name, other)
        name = closer
    for each in named:
        refuse_negated(scan, each.tokens)
        scan.mark(each.tokens, ReadAs.NAME)
    return named[0]._replace(weapon=armory.rows[name])


def _two_weapons(scan: Scan, first: str, second: NamedWeapon) -> InvalidInputError:
    """The refusal for a text that names a second weapon."""
    offers = [Offer(scan.rewritten(second.tokens, second.weapon.type), "for one hit")]
    earlier = scan.tokens[: scan.tokens.index(second.first)]
    joins = [
        join
        for word, join in pairwise(earlier)
        if word.kind == "word" and join.text in ("+", ",", "and", "plus")
    ]
    if joins:
        offers.insert(0, Offer(scan.rewritten(joins[-1:], " then "), "for two swings"))
    names = [first, second.weapon.name]
    return say.two_weapons.refusal(offers=offers, span=span_of(scan.tokens), names=names)


def take_two_handed(text: SwingText) -> bool:
    """Read any words that say that the weapon is held in two hands."""
    return bool(text.take(_TWO_HANDED))


def set_aside_idle_words(text: SwingText, *, has_weapon: bool) -> None:
    """Set aside words that change nothing, such as "masterwork", with a remark for each."""
    scan = text.scan
    for match, tokens in (*scan.find(_IDLE), *scan.find(_MAGIC)):
        # "not one-handed" says that the weapon is held in two, which may change its dice.
        if "hand" not in match[0] and (denial := take_denial(scan, tokens)):
            text.set_aside.append(denial)
    idle = [*text.take(_IDLE, ReadAs.SET_ASIDE), *text.take(_TWO_HANDED, ReadAs.SET_ASIDE)]
    for found in scan.find(_MAGIC) if has_weapon else ():
        after = scan.next(found.tokens[-1])
        if (
            not after or after.text == "," or scan.role(after)
        ):  # In "magic fire" it is no idle word.
            scan.mark(found.tokens, ReadAs.SET_ASIDE)
            idle.append(found)
    text.remarks += (say.changes_nothing(said=found.match[0]) for found in idle)


def add_traits(weapon: Weapon, values: Values, words: Iterable[Word]) -> None:
    """Read a weapon's traits as attack words, into `values`. A value that was typed stays."""
    if weapon.traits:
        values.update(SwingText(Scan(weapon.traits), words).values | values)
