"""A stat block's line, read with a game's own types, weapons and words."""

import re
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from sunderkit import limits
from sunderkit.damage.types import DamageTypes
from sunderkit.damage.weapons import Armory
from sunderkit.dice.notation import without_chat_marks
from sunderkit.dice.parts import PHYSICAL
from sunderkit.errors import SunderError
from sunderkit.parsing.pasted.attack_line import KnownWeapon, Style, Vocabulary
from sunderkit.parsing.pasted.attacks import read_attacks
from sunderkit.parsing.swing_text import SwingText
from sunderkit.scanner import Scan
from sunderkit.text import likely_meant, plain
from sunderkit.vocabulary.words import Word

A = TypeVar("A")

_LONGEST_CLAUSE = 40


class PastedAttack(NamedTuple, Generic[A]):
    """The attack in a stat line, with what was assumed and what was left out in reading it."""

    attack: A
    remarks: tuple[str, ...]
    set_aside: tuple[str, ...]


def read_pasted(
    text: str,
    style: Style,
    words: Sequence[Word],
    read: Callable[[str], A],
    types: DamageTypes,
    armory: Callable[[], Armory],
) -> PastedAttack[A] | None:
    """Rewrite a stat line as a typed attack, and `read` that. None if the text is no stat line.

    `armory` is called only if the line has a name to look up, because it loads the tables.
    """
    vocabulary = Vocabulary(
        types.words,
        lambda name: _weapon_in(name, armory()),
        lambda clause: _is_attack_word(clause, words),
    )
    try:
        if reading := read_attacks(text, style, vocabulary):
            return PastedAttack(read(reading.text), (*reading.remarks,), (*reading.set_aside,))
    except SunderError:
        if mixed := _typed_with_pasted_bits(text, style, read):
            return mixed
        raise
    return _typed_with_pasted_bits(text, style, read)


def _typed_with_pasted_bits(
    text: str, style: Style, read: Callable[[str], A]
) -> PastedAttack[A] | None:
    """A typed attack with bits of a stat line in it, as in "+5 to hit, reach 5 ft., 4d6kh3"."""
    if not style.idle or len(text) > limits.TEXT:
        return None
    line = without_chat_marks(Scan(plain(text, "attack"))).typed()
    if not (idle := [each.strip(" .,:") for each in style.idle.findall(line)]):
        return None
    try:
        rest = re.sub(r"(?: ?,)+ *", ", ", style.idle.sub(",", line)).strip(" ,")
        return PastedAttack(read(rest), remarks=(), set_aside=tuple(idle))
    except SunderError as error:
        if error.is_about_meaning:
            raise
        return None


def _weapon_in(name: str, armory: Armory) -> KnownWeapon | None:
    """The weapon that a name is a kind of: a "bone bow" is a bow, but a "sword arm" no sword."""
    name = name.replace("-", " ")
    for weapon, _, end, _ in armory.mentions(name):
        is_the_noun = weapon.tool == "siege" or re.match(r"$| (?:of|with|flurry)\b", name[end:])
        if is_the_noun and weapon.is_wielded and weapon.type in PHYSICAL:
            return KnownWeapon(weapon.name, weapon.type, "ranged" in weapon.traits)
    return None


def _is_attack_word(clause: str, words: Sequence[Word]) -> bool:
    """Whether a clause is made of the game's attack words, or is a near miss for one."""
    if not 0 < len(clause) <= _LONGEST_CLAUSE:
        return False
    try:
        text = SwingText(Scan(clause), words)
    except SunderError:
        return True  # The strict reader will say what is wrong with it.
    if text.values:
        return not text.rest
    listed = (word.sample for word in words if word.meaning and not word.with_dice)
    return bool(likely_meant(clause.lower(), listed))
