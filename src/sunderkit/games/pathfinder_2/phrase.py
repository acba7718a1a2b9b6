"""The words of a second edition object."""

from dataclasses import dataclass, replace
from typing import Annotated

from sunderkit.damage.amounts import amount_list
from sunderkit.damage.phrase import (
    LOCK,
    AdamantinePhrase,
    BreakDC,
    DamagePhrase,
    Hardness,
    HitPoints,
    TypeNames,
    armor_class,
)
from sunderkit.games.pathfinder_2.attack_words import STRIKING_RUNES
from sunderkit.games.pathfinder_2.tables import FOR_THE_LIVING, ObjectRow
from sunderkit.parsing.everyday.words import BUILD, SIZE, substance_word
from sunderkit.parsing.phrase import kind_word, thickness_word
from sunderkit.vocabulary.names import folded
from sunderkit.vocabulary.units import Length
from sunderkit.vocabulary.word_types import Amendment, Choice, Figure, Flag, Number

KINDS = ("door", "container", "wall", "weapon", "armor", "shield", "object")

_BT = Figure("BT", "the Broken Threshold", example="10", spelt="bt|broken threshold")
_WEAKNESS = amount_list("Weakness", "added, if any is dealt", "weakness(?:es)?|weak")
_RESISTANCE = amount_list("Resistance", "taken off", "resistances?|resistant|resists?")
_VERY_STUCK = Flag("Very stuck", "DC 20 to force", leads=True, value=20)
_STUCK = Flag("Stuck", "DC 15 to force", spelt="(?<!very )stuck", leads=True, value=15)
_GRADES = ("low", "standard", "high")
_GRADE = Choice("Grade", "of a precious material", form="{} grade", choices=_GRADES, may_lead=True)
_POTENCY = Choice("Potency", choices=("+1", "+2", "+3"), leads=True)
_STRIKING = Choice("Striking rune", choices=tuple(STRIKING_RUNES), leads=True)
_REINFORCING = Choice(
    "Reinforcing rune",
    "a shield's: more Hardness and HP",
    form="{} reinforcing",
    spelt="(?:an? )?{} reinforcing(?: rune)?",
    among=lambda tables: tables.runes,
    may_lead=True,
)
_RANK = Number(
    "Rank",
    "of the spell that made it",
    example="7",
    spelt="(?:at )?(?:rank ([0-9]+)|([0-9]+)(?:st|nd|rd|th) rank)",
    may_lead=True,
)
_UNTIL = Choice("Until", "when it counts as through", choices=("broken", "destroyed"))
_MADE_OF = substance_word("Made of", "its row of the materials", among=lambda t: t.made_of)


@dataclass(frozen=True, kw_only=True)
class Pathfinder2Phrase(DamagePhrase, AdamantinePhrase):
    required_figures = ("hardness", "hp")
    types_apart = (*FOR_THE_LIVING, "precision")

    stuck: Annotated[int | None, _VERY_STUCK, _STUCK] = None
    potency: Annotated[str | None, _POTENCY] = None
    striking: Annotated[str | None, _STRIKING] = None
    size: Annotated[str | None, SIZE] = None
    build: Annotated[str | None, BUILD] = None
    made_of: Annotated[str | None, _MADE_OF] = None
    grade: Annotated[str | None, _GRADE] = None
    reinforcing: Annotated[str | None, _REINFORCING] = None
    rank: Annotated[int | None, _RANK] = None
    hardness: Hardness = None
    hp: HitPoints = None
    bt: Annotated[Amendment, _BT] = None
    ac: Annotated[Amendment, armor_class("without one, every Strike hits")] = None
    break_dc: BreakDC = None
    weakness: Annotated[TypeNames, _WEAKNESS] = ()
    resistant: Annotated[TypeNames, _RESISTANCE] = ()
    lock: Annotated[str | None, replace(LOCK, meaning="its DC and successes")] = None
    until: Annotated[str | None, _UNTIL] = None
    thickness: Annotated[Length | None, thickness_word("picks a material's row", "1 ft")] = None
    kind: Annotated[str | None, kind_word(KINDS, "a wall must be destroyed")] = None

    def check_name(self) -> None:
        """Refuse a trait in the name, but allow "indestructible shield", a printed item."""
        name = folded(self.name).replace("indestructible shield", "shield")
        DamagePhrase.check_name(replace(self, name=name))

    def fits(self, row: ObjectRow) -> bool:
        return super().fits(row) and self.made_of in (None, row.substance)
