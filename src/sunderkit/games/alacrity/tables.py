"""Alacrity's objects, substances and damage types."""

from dataclasses import dataclass, replace
from fractions import Fraction

from sunderkit.damage.types import DamageTypes
from sunderkit.model.rulings import rulings_in
from sunderkit.parsing.catalogue import Catalogue, Row
from sunderkit.vocabulary.tables import read_table
from sunderkit.vocabulary.words import Word
from sunderkit.wording import Wording

say = Wording(__file__)
rulings = rulings_in(say)

WARDS = ("force", "fire", "cold", "lightning")
# The form of each plain type that skips Soak, such as "magic fire" for "fire".
STRONGER = {type_: f"magic {type_}" for type_ in WARDS[1:]} | {"acid": "powerful acid"}


class AlacrityTypes(DamageTypes):
    """The damage types, some of which have a stronger form: "magic fire", "powerful acid"."""

    @property
    def word(self) -> Word:
        return replace(super().word, choices=(*self.names, *STRONGER.values()))

    def plain(self, type_: str) -> str:
        """The type without its strength: "fire" for "magic fire"."""
        return type_.rpartition(" ")[2]

    def read(self, words: list[str]) -> str:
        strength = {*self.qualifiers} & set(words)
        if not (rest := [word for word in words if word not in strength]):
            raise say.strength_alone.refusal(said=words[0])
        type_ = super().read(rest)
        if "powerful" in strength and type_ != "acid":
            raise say.powerful_only_acid.refusal()
        return STRONGER.get(type_, type_) if strength else type_


TYPES = AlacrityTypes(
    ("siege", "acid", "sonic", *WARDS), qualifiers=("magic", "magical", "powerful")
)


@dataclass(frozen=True, kw_only=True)
class ObjectRow(Row):
    brief = "Soak {soak}, SI {si}"
    main_figures = ("soak", "si")

    soak: int
    si: int
    note: str = ""


@dataclass(frozen=True)
class AlacritySubstance:
    name: str
    # The rules give a substance neither Soak nor strength. These are our own, for estimates.
    soak: int
    strength: Fraction  # Its SI as a multiple of wood's.
    vulnerable: tuple[str, ...] = ()
    resistant: tuple[str, ...] = ()


class Tables:
    def __init__(self, beside: str) -> None:
        rows = read_table(beside, "objects.csv", ObjectRow)
        self.objects = Catalogue(rows, custom_needs='both "soak N" and "si N"')
        self.types = TYPES
        self.substances = {
            row.name: row for row in read_table(beside, "substances.csv", AlacritySubstance)
        }
        self.made_of = {name: name for name in self.substances}
