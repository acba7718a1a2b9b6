"""Weapons and spells by name.

`weapons.csv` beside this module has the names that all games know. A game's own `weapons.csv` and
`spells.csv` add dice and traits to those rows. To keep the command quick to start, the module is
imported only once a text may name a weapon.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from sunderkit.damage.wording import say
from sunderkit.parsing.game import AnyGame
from sunderkit.vocabulary.tables import read_table
from sunderkit.wording import Line, Template

_WORD = re.compile(r"[a-z]+(?:'s?)?")
_PLURALS = ("ae", "ves")  # The endings of aliases such as "ballistae" and "knives".
_MOST_WORDS = 4  # In one name.

# Puts a weapon's damage types into a game's own words. Gives none if the game lacks the main one.
TypeTranslator = Callable[[tuple[str, ...]], tuple[str, ...]]


@dataclass(frozen=True)
class Weapon:
    """A weapon, a tool or a spell."""

    name: str
    aliases: tuple[str, ...] = ()
    types: tuple[str, ...] = ()  # The best against objects first.
    tool: str = ""  # Such as "pick" or "light blade", for the rulings on the wrong tool.
    groups: tuple[str, ...] = ()  # The looser names that a player may call it by.
    dice: str = ""
    two_handed: str = ""  # Its dice in two hands, if they differ.
    traits: str = ""  # The attack words that come with it.
    reload: int = 0  # The rounds between two shots.
    never_misses: bool = False  # It has no attack roll.
    effect: str = ""  # "creatures" if it harms only those, or "destroys".
    edition: str = ""  # If given, the effect holds only in this edition.
    scale: str = ""  # Which level it grows with: "slot", "character" or "caster".
    lowest: int = 1  # The lowest such level at which it is cast.
    grows_at: tuple[str, ...] = ()  # The levels at which it grows, or ranges such as "2-10".
    grows_by: str = ""  # What it gains at each: a "die", or a swing such as a "ray".
    lasts: str = ""  # Its lasting damage, which is not counted: "burns", "lingers" or "repeats".
    note: str = ""

    @property
    def type(self) -> str:
        return self.types[0]

    @property
    def is_wielded(self) -> bool:
        """Whether it is a weapon or a tool, as against a spell, a flask or a flame."""
        return self.tool not in ("spell", "")

    def dice_at(self, level: int) -> str:
        if self.grows_by != "die":
            return self.dice
        count, sides = self.dice.split("d")
        return f"{int(count) + self._times_grown(level)}d{sides}"

    def swings_at(self, level: int) -> int:
        return 1 if self.grows_by == "die" else 1 + self._times_grown(level)

    def _times_grown(self, level: int) -> int:
        """How many of the levels in `grows_at` are at or below this one."""
        ranges = (each.split("-") for each in self.grows_at)
        return sum(len(range(int(ends[0]), min(int(ends[-1]), level) + 1)) for ends in ranges)

    def spares_objects(self, edition: str) -> bool:
        """Whether, in that edition, it harms only creatures."""
        return self.effect == "creatures" and self.edition in ("", edition)

    def said(self, template: Template, **figures: object) -> Line:
        """Fill in a line's template with this weapon's name and any edition."""
        when = say.in_edition(edition=self.edition) if self.edition else ""
        return template(name=self.name, when=when, **figures)

    def notes(self, every: int) -> Iterator[Line]:
        """What an answer notes about the weapon, when it is used once in `every` rounds."""
        if self.note:
            yield say.remark(text=self.note)
        if self.lasts:
            yield {"burns": say.burns, "lingers": say.lingers, "repeats": say.repeats}[self.lasts]()
        if every <= self.reload + 1 and self.reload:
            line = say.reloads if every > self.reload else say.reload_left_out
            yield self.said(line, rounds=self.reload, span=self.reload + 1)


class Mention(NamedTuple):
    """A place in a text that names a weapon."""

    weapon: Weapon
    start: int
    end: int
    is_plural: bool


class Armory:
    """The weapons and spells of one game.

    `beside` is any file in the game's folder. `translate_types` is None in a game that has no
    damage types.
    """

    def __init__(self, beside: str, translate_types: TypeTranslator | None) -> None:
        rows = dict(_shared_rows())
        for table in ("weapons.csv", "spells.csv"):
            if Path(beside).with_name(table).exists():
                for row in read_table(beside, table, Weapon):
                    given = {k: v for k, v in vars(row).items() if v != getattr(Weapon, k, None)}
                    rows[row.name] = replace(rows[row.name], **given)
        self.has_types = translate_types is not None
        self.rows = _translated(rows, translate_types) if translate_types else rows
        self._by_letters = {
            letters(name): row for row in self.rows.values() for name in (row.name, *row.aliases)
        }

    def mentions(self, line: str) -> Iterator[Mention]:
        """Each weapon that lower-case text names, however it is spaced. The longest name wins."""
        words, at = list(_WORD.finditer(line)), 0
        while at < len(words):
            runs = (words[at : at + count] for count in range(_MOST_WORDS, 0, -1))
            found = (self._mention(line, run[0].start(), run[-1].end()) for run in runs)
            if mention := next(filter(None, found), None):
                yield mention
                at = sum(word.start() < mention.end for word in words)
            else:
                at += 1

    def _mention(self, line: str, start: int, end: int) -> Mention | None:
        typed = letters(line[start:end])
        for spelt in (typed, typed.removesuffix("s"), typed.removesuffix("es")):
            if weapon := self._by_letters.get(spelt):
                return Mention(
                    weapon, start, end, is_plural=spelt != typed or typed.endswith(_PLURALS)
                )
        return None

    def kinds_of(self, weapon: Weapon) -> list[Weapon]:
        """The weapons with dice that a loose name, such as "sword", may stand for."""
        for group in (weapon.name, *weapon.groups[:1]):
            if kinds := [row for row in self.rows.values() if row.dice and group in row.groups]:
                return kinds
        return []


def _translated(rows: dict[str, Weapon], translate_types: TypeTranslator) -> dict[str, Weapon]:
    """The weapons with a game's own words for their types, less those of a type that it lacks."""
    return {
        name: row if types == row.types else replace(row, types=types)
        for name, row in rows.items()
        if (types := translate_types(row.types))
    }


def letters(name: str) -> str:
    """A name in lower case without spaces, hyphens or apostrophes, to compare spellings by."""
    return name.lower().replace(" ", "").replace("-", "").replace("'", "")


@cache
def _shared_rows() -> dict[str, Weapon]:
    return {row.name: row for row in read_table(__file__, "weapons.csv", Weapon)}


armory = cache(Armory)


def armory_of(game: AnyGame) -> Armory:
    attack_type: Any = game.attack_type
    found: Armory = attack_type.armory()
    return found


def closer_name(one: str, other: str) -> str | None:
    """The more exact of two names, such as "sword" and "longsword". None for two weapons."""
    for name, looser in ((one, other), (other, one)):
        if name == looser or looser in _shared_rows().get(name, Weapon(name)).groups:
            return name
    return None
