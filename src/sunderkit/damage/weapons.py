"""Weapons and spells by name. Only a text that may name one pays for this module.

`weapons.csv` beside it has the names that all games know. A game's own `weapons.csv` and
`spells.csv` add dice and traits to those rows.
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
_MOST_WORDS = 4  # In one name.

# Puts a weapon's damage types into a game's own words. Gives none if the game lacks the main one.
TypeTranslator = Callable[[tuple[str, ...]], tuple[str, ...]]


@dataclass(frozen=True)
class Weapon:
    """A weapon, a tool or a spell."""

    name: str
    aliases: tuple[str, ...] = ()
    types: tuple[str, ...] = ()  # The best against objects first.
    tool: str = ""  # What sort of tool it is, for a game's common sense.
    groups: tuple[str, ...] = ()  # The looser names that a player may call it by.
    dice: str = ""
    two_handed: str = ""  # Its dice in two hands, if they differ.
    traits: str = ""  # The attack words that come with it.
    reload: int = 0  # The rounds between two shots.
    never_misses: bool = False  # It has no attack roll.
    effect: str = ""  # "creatures" if it harms only those, or "destroys".
    edition: str = ""  # The one edition in which that holds.
    scale: str = ""  # Which level it grows with: "slot", "character" or "caster".
    lowest: int = 1  # The lowest such level at which it is cast.
    grows_at: tuple[str, ...] = ()  # Levels, or ranges such as "2-10".
    grows_by: str = ""  # One more "die" at each, or one more of some swing, such as a "ray".
    lasts: str = ""  # Its lasting damage, which is not counted: "burns", "lingers" or "repeats".
    note: str = ""

    @property
    def type(self) -> str:
        return self.types[0]

    @property
    def is_wielded(self) -> bool:
        """It is no spell, flask or flame."""
        return self.tool not in ("spell", "")

    def dice_at(self, level: int) -> str:
        if self.grows_by != "die":
            return self.dice
        count, sides = self.dice.split("d")
        return f"{int(count) + self._steps(level)}d{sides}"

    def swings_at(self, level: int) -> int:
        return 1 if self.grows_by == "die" else 1 + self._steps(level)

    def _steps(self, level: int) -> int:
        ranges = (each.split("-") for each in self.grows_at)
        return sum(len(range(int(ends[0]), min(int(ends[-1]), level) + 1)) for ends in ranges)

    def spares_objects(self, edition: str) -> bool:
        return self.effect == "creatures" and self.edition in ("", edition)

    def said(self, template: Template, **figures: object) -> Line:
        when = say.in_edition(edition=self.edition) if self.edition else ""
        return template(name=self.name, when=when, **figures)

    def notes(self, every: int) -> Iterator[Line]:
        """What an answer says of it, when it is used once in so many rounds."""
        if self.note:
            yield say.remark(text=self.note)
        if self.lasts:
            yield {"burns": say.burns, "lingers": say.lingers, "repeats": say.repeats}[self.lasts]()
        if every <= self.reload + 1 and self.reload:
            line = say.reloads if every > self.reload else say.reload_left_out
            yield self.said(line, rounds=self.reload, span=self.reload + 1)


class Mention(NamedTuple):
    weapon: Weapon
    start: int
    end: int
    is_plural: bool


class Armory:
    """The weapons and spells of the game whose folder has the file `beside`."""

    def __init__(self, beside: str, translate_types: TypeTranslator | None) -> None:
        rows = dict(_common())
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
        """Each name in lower-case text, however it is spaced. The longest wins."""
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
                return Mention(weapon, start, end, is_plural=spelt != typed)
        return None

    def kinds_of(self, weapon: Weapon) -> list[Weapon]:
        """Those with dice that a name with none may stand for."""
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
    """What is the same in every spelling of a name."""
    return name.lower().replace(" ", "").replace("-", "").replace("'", "")


@cache
def _common() -> dict[str, Weapon]:
    return {row.name: row for row in read_table(__file__, "weapons.csv", Weapon)}


armory = cache(Armory)


def armory_of(game: AnyGame) -> Armory:
    attack_type: Any = game.attack_type
    found: Armory = attack_type.armory()
    return found


def closer_name(one: str, other: str) -> str | None:
    """Of two names for one weapon, such as "sword" and "longsword", the more exact."""
    for name, looser in ((one, other), (other, one)):
        if name == looser or looser in _common().get(name, Weapon(name)).groups:
            return name
    return None
