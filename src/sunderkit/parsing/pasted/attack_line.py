"""The values that each game reads its stat lines into, and the strict text that they become.

Strict text is what a user could have typed, such as "+7 to hit, 1d12+4 slashing".
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from sunderkit import limits
from sunderkit.dice.parts import PHYSICAL
from sunderkit.parsing.pasted.attack_damage import PrintedDamage, PrintedTerm
from sunderkit.parsing.pasted.attack_names import plain_name, usual_type
from sunderkit.parsing.pasted.wording import say
from sunderkit.text import whole
from sunderkit.wording import Line

_LONGEST_SWING = 200  # In characters, as a swing's text may be repeated for a whole round.
_TWO_HANDED = re.compile(r"(?i)(?:(?:in|with) )?(?:(?:two|2|both)[ -]?hand(?:ed|s)|2h|versatile)")
_ENERGY_IN_NAME = {
    "flaming": "fire",
    "frost": "cold",
    "icy burst": "cold",
    "shock": "lightning",
    "shocking burst": "lightning",
    "corrosive": "acid",
}


class KnownWeapon(NamedTuple):
    """A weapon in the game's table, with its type of damage."""

    name: str
    type: str
    is_ranged: bool


@dataclass(frozen=True)
class Vocabulary:
    """What the game's strict reader knows."""

    types: Mapping[str, str]  # The damage type for each word that names one.
    weapon_in: Callable[[str], KnownWeapon | None]
    is_word: Callable[[str], bool]  # Whether a clause is only attack words, even misspelt.


@dataclass
class PrintedAttack:
    """One weapon of a stat line."""

    name: str
    bonuses: Sequence[str]  # One for each swing. With none, there is no attack roll.
    damage: PrintedDamage
    count: int = 1
    words: Sequence[str] = ()  # The strict words that the line gives it.
    is_melee: bool = False  # The line calls it melee, though it may have a ranged weapon's name.


@dataclass
class StatLine:
    """A printed line of attacks, with the text around it and the pieces that were not used."""

    entries: list[PrintedAttack] = field(default_factory=list)
    before: str = ""  # The text before the stat line.
    after: str = ""  # The text after it.
    set_aside: list[str] = field(default_factory=list)
    remarks: list[Line] = field(default_factory=list)


@dataclass(frozen=True)
class Style:
    """A game's own way of printing an attack."""

    mark: re.Pattern[str]  # What every such line has near its start.
    read: Callable[[str, Vocabulary], StatLine]  # Reads a text that has the mark.
    name_words: Mapping[str, str]  # Patterns in a weapon's name, with the strict word for each.
    left_out: Callable[[str], Iterable[Line]] = lambda prose: ()  # Remarks on what follows it.
    idle: re.Pattern[str] | None = None  # Bits of a line that may stand in a typed attack.


def is_two_handed(clause: str) -> bool:
    return _TWO_HANDED.fullmatch(clause) is not None


def strict_runs(
    line: StatLine, typed: Sequence[str], times: int, style: Style, vocabulary: Vocabulary
) -> list[str]:
    """The strict text for each run of equal swings, such as "2x +5 to hit, 1d6 slashing".

    `typed` has the clauses that the user added, and `times` is how often the line is repeated in a
    round. Whatever is left out is added to the line's `set_aside` and `remarks`.
    """
    swings = sum(each.count * max(1, len(each.bonuses)) for each in line.entries)
    for count in (*(each.count for each in line.entries), times * swings):
        whole(count, "The number of swings in a round", 1, limits.SWINGS)
    texts: list[str] = []
    for entry in line.entries:
        swing = _swing_text(entry, typed, line, style, vocabulary)
        if len(swing) > _LONGEST_SWING:
            raise say.unclear.refusal(said=swing)
        rolled = [f"{bonus} to hit, {swing}" for bonus in entry.bonuses] or [swing]
        texts += rolled * entry.count
    runs = ((len([*alike]), text) for text, alike in groupby(texts * times))
    return [f"{count}x {text}" if count > 1 else text for count, text in runs]


def _swing_text(
    entry: PrintedAttack, typed: Sequence[str], line: StatLine, style: Style, vocabulary: Vocabulary
) -> str:
    """The strict text for one swing of a weapon, without its attack bonus."""
    damage, printed = entry.damage, entry.name.lower()
    first, *more = damage.terms
    if damage.two_handed and any(map(is_two_handed, typed)):
        first, typed = damage.two_handed, [each for each in typed if not is_two_handed(each)]
        damage.set_aside = [each for each in damage.set_aside if "hand" not in each]
    words = [*entry.words]
    for pattern, word in style.name_words.items():
        if re.search(pattern, printed):
            words.append(word)
            printed = re.sub(pattern, " ", printed)
    name, idle = plain_name(printed)
    line.set_aside += [*idle, *damage.set_aside]
    line.remarks += [*damage.remarks, *_missing_energy_remarks(name, damage.terms, vocabulary)]
    dice, names = _first_term(first, name, entry, vocabulary)
    terms = " + ".join([dice, *map(str, more)])
    return ", ".join([terms, *names, *dict.fromkeys(map(str.lower, (*words, *typed)))])


def _first_term(
    term: PrintedTerm, name: str, entry: PrintedAttack, vocabulary: Vocabulary
) -> tuple[str, list[str]]:
    """The strict text for a weapon's first term of damage, and the clauses that name it."""
    named = [f'named "{name}"'] if name else []
    usual = usual_type(name)
    known = None if usual else vocabulary.weapon_in(name)
    if not known or term.type not in ("", *PHYSICAL) or (known.is_ranged and entry.is_melee):
        return str(
            PrintedTerm(term.dice, term.type or usual or (known.type if known else ""))
        ), named
    if name.replace(" ", "").removesuffix("s") == known.name.replace(" ", "").removesuffix("s"):
        named = []
    if term.type:
        return str(term), [known.name, *named]
    return f"{term.dice} {known.name}", named


def _missing_energy_remarks(
    name: str, terms: Sequence[PrintedTerm], vocabulary: Vocabulary
) -> list[Line]:
    """A remark for each word such as "flaming" in a name whose damage the line does not print."""
    named = ((said, vocabulary.types[type_]) for said, type_ in _ENERGY_IN_NAME.items())
    return [
        say.not_printed(said=said, type=type_)
        for said, type_ in named
        if f" {said} " in f" {name}" and all(term.type != type_ for term in terms)
    ]
