"""The words of a fifth edition object."""

from dataclasses import dataclass
from typing import Annotated

from sunderkit.damage.phrase import AdamantinePhrase, BreakDC, DamagePhrase, HitPoints, armor_class
from sunderkit.games.fifth_edition.tables import ObjectRow
from sunderkit.parsing.everyday.words import substance_word
from sunderkit.parsing.phrase import kind_word, thickness_word
from sunderkit.vocabulary.units import Length
from sunderkit.vocabulary.word_types import Amendment, Choice, Figure, Flag

KINDS = ("door", "window", "container", "wall", "vehicle", "object")
FOR_THE_LIVING = ("poison", "psychic")  # Every object is immune to these.
# An object of these sizes is split into Large sections, each with hit points of its own.
SPLIT_SIZES = ("huge", "gargantuan")

_BONUS = Choice("Magic bonus", choices=("+1", "+2", "+3"), leads=True)
_SIZE = Choice("Size", "a Huge one is split into sections", among=lambda t: t.sizes, leads=True)
_BUILD = Choice(
    "Build", "with its size, sets its hit points", choices=("fragile", "resilient"), leads=True
)
_SUBSTANCE = substance_word("Substance", "sets its AC", among=lambda t: t.ac, leads=True)
_THRESHOLD = Figure(
    "Threshold",
    "a smaller hit does nothing",
    example="10",
    spelt="(?:damage )?threshold|dt",
    said="threshold",
)
# On its own, "arcane lock" is read as an object's name, and not as this clause.
_ARCANE_LOCK = Flag(
    "Arcane lock",
    "it cannot be picked; in 2014, +10 to force and pick",
    spelt="(?:an )?arcane lock(?:ed)?(?=.)(?!,)|(?<=[, ])(?:an )?arcane lock(?:ed)?",
    may_lead=True,
)


@dataclass(frozen=True, kw_only=True)
class FifthEditionPhrase(DamagePhrase, AdamantinePhrase):
    required_figures = ("ac", "hp")
    magic_phrasings = ("{}, resistant to all",)
    types_apart = FOR_THE_LIVING

    bonus: Annotated[str | None, _BONUS] = None
    size: Annotated[str | None, _SIZE] = None
    build: Annotated[str | None, _BUILD] = None
    made_of: Annotated[str | None, _SUBSTANCE] = None
    ac: Annotated[Amendment, armor_class()] = None
    hp: HitPoints = None
    threshold: Annotated[Amendment, _THRESHOLD] = None
    break_dc: BreakDC = None
    arcane_lock: Annotated[bool, _ARCANE_LOCK] = False
    thickness: Annotated[Length | None, thickness_word("scales its hit points", "3 in")] = None
    kind: Annotated[str | None, kind_word(KINDS, "what gives way when it is destroyed")] = None

    @property
    def has_size_build_and_substance(self) -> bool:
        """Whether it has the three words from which the rules give both AC and hit points."""
        return bool(self.size and self.build and self.made_of)

    def fits(self, row: ObjectRow) -> bool:
        """Whether the row can stand for this phrase, with no need for an estimate."""
        if self.thickness and not (row.hp_per_inch or row.is_invulnerable):
            return False
        if row.hp_per_inch and self.made_of not in (None, row.substance) and not row.is_spell:
            return False
        if not (self.size or self.build) or isinstance(self.hp, int):
            return True  # Its hit points are the row's own, or were typed in full.
        # The table of sizes needs both a size and a build, and a count of sections if it is split.
        size, build = self.size or row.size, self.build or row.build
        return bool(size and build) and (size not in SPLIT_SIZES or self.sections is not None)
