"""The words of a Pathfinder object."""

from dataclasses import dataclass
from typing import Annotated

from sunderkit.damage.phrase import (
    FITTED,
    LOCK,
    BreakDC,
    DamagePhrase,
    Hardness,
    HitPoints,
    armor_class,
)
from sunderkit.games.pathfinder.tables import ObjectRow
from sunderkit.parsing.everyday.words import BUILD, SIZE, substance_word
from sunderkit.parsing.phrase import kind_word, thickness_word
from sunderkit.vocabulary.names import family, words
from sunderkit.vocabulary.units import Length
from sunderkit.vocabulary.word_types import Amendment, Choice, Count, Figure, Flag, Number

KINDS = ("door", "container", "wall", "weapon", "armor", "shield", "magic item", "object")

_STUCK = Flag("Stuck", "the door table's break DC", leads=True)
_LOCKED = Flag("Locked", "the door table's break DC", spelt="(?<!arcane )locked", leads=True)
_ENHANCEMENT = Number(
    "Enhancement",
    "weapons, armour and shields",
    form="+{}",
    choices=("1", "2", "3", "4", "5"),
    spelt=r"\+([0-9]+)(?![./0-9]| ?(?:hp|hit point|hardness|break dc)s?(?![ :=]*[+-]?\d))",
    leads=True,
)
_TREATED = Flag("Magically treated", "walls: tougher, and +20 break DC", leads=True)
_ARCANE_LOCK = Flag(
    "Arcane lock",
    "+10 to force and pick",
    spelt="(?:an )?arcane lock(?:ed)?",
    may_lead=True,
)
_BAR = Choice(
    "Bar",
    "doors: its break DC",
    form="{} bar",
    among=lambda t: t.bars,
    spelt=f"{FITTED}{{}} bar",
)
_CMD = Figure("CMD", "its bearer's, to sunder worn or held gear", example="22")
_BARRED = Flag("Barred", "doors: a wooden bar, unless it has another", leads=True)
_MADE_OF = substance_word("Made of", "its hardness and hit points", among=lambda t: t.made_of)
_CASTER_LEVEL = Count(
    "Caster level", "a spell's wall", form="cl {}", example="9", spelt="cl|caster level"
)


@dataclass(frozen=True, kw_only=True)
class PathfinderPhrase(DamagePhrase):
    required_figures = ("hardness", "hp")
    magic_phrasings = ("+1 {}", "magically treated {}", "{}, arcane lock")

    stuck: Annotated[bool, _STUCK] = False
    locked: Annotated[bool, _LOCKED] = False
    barred: Annotated[bool, _BARRED] = False
    enhancement: Annotated[int, _ENHANCEMENT] = 0
    magically_treated: Annotated[bool, _TREATED] = False
    size: Annotated[str | None, SIZE] = None
    build: Annotated[str | None, BUILD] = None
    hardness: Hardness = None
    hp: HitPoints = None
    break_dc: BreakDC = None
    ac: Annotated[Amendment, armor_class("for an attack roll; else by its size")] = None
    cmd: Annotated[Amendment, _CMD] = None
    thickness: Annotated[Length | None, thickness_word("scales its hit points", "4 in")] = None
    caster_level: Annotated[int | None, _CASTER_LEVEL] = None
    lock: Annotated[str | None, LOCK] = None
    bar: Annotated[str | None, _BAR] = None
    arcane_lock: Annotated[bool, _ARCANE_LOCK] = False
    # `locks.spells_on` reads this field by the spell's name.
    hold_portal: Annotated[bool, Flag("Hold portal", "+5 break DC")] = False
    made_of: Annotated[str | None, _MADE_OF] = None
    kind: Annotated[str | None, kind_word(KINDS, "what gives way when it is destroyed")] = None

    def check_name(self) -> None:
        """Refuse a trait in the name, but allow "cloak of resistance", which is an item's name."""
        if words(self.name)[-3:] != ("cloak", "of", "resistance"):
            super().check_name()

    def fits(self, row: ObjectRow) -> bool:
        is_its_own = not self.made_of or family(self.made_of) == family(row.substance)
        return is_its_own and not (self.size or self.build or (self.thickness and not row.inches))
