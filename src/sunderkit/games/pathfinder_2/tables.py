"""Second edition's objects, materials and damage types."""

from dataclasses import dataclass, replace

from sunderkit.damage.types import DamageTypes
from sunderkit.model.rulings import rulings_in
from sunderkit.parsing.catalogue import Catalogue, Row
from sunderkit.vocabulary.tables import read_table
from sunderkit.wording import Wording

say = Wording(__file__)
rulings = rulings_in(say)

CRITICAL_HITS = "critical hits"
FOR_THE_LIVING = ("bleed", "poison", "mental", "spirit", "vitality", "void")
_OLD_NAMES = {"positive": "vitality", "negative": "void"}
_OLD_NAMES |= dict.fromkeys(("good", "evil", "lawful", "chaotic"), "spirit")


class _Types(DamageTypes):
    def for_trait(self, trait: str) -> tuple[str, ...]:
        return (*self.names, CRITICAL_HITS) if trait == "immune" else ()


TYPES = _Types(
    ("acid", "cold", "electricity", "fire", "force", "sonic", "precision", *FOR_THE_LIVING),
    aliases=tuple(_OLD_NAMES.items()),
)


# The pick DC of each quality of lock, and the successes that it takes.
LOCKS = {
    "poor": (15, 2),
    "simple": (20, 3),
    "average": (25, 4),
    "good": (30, 5),
    "superior": (40, 6),
}


@dataclass(frozen=True, kw_only=True)
class ObjectRow(Row):
    brief = "Hardness {hardness}, HP {hp}"
    main_figures = ("hardness", "hp")
    scales = False

    hardness: int
    hp: int
    form: str = "item"  # Or "thin item", or "structure".
    bt: int | None = None
    ac: int | None = None
    break_dc: int | None = None
    immune: tuple[str, ...] = ()
    weakness: tuple[str, ...] = ()
    is_unsound: bool = False  # A stone wall that yields to any tool.
    is_force: bool = False


@dataclass(frozen=True)
class Example:
    name: str
    kind: str
    material: str


@dataclass(frozen=True)
class Precious:
    material: str
    form: str
    grade: str  # The lowest comes first.
    hardness: int
    hp: int
    bt: int


class Tables:
    def __init__(self, beside: str) -> None:
        self.materials = read_table(beside, "materials.csv", ObjectRow)
        by_name = {row.name: row for row in self.materials}
        examples = (
            replace(by_name[each.material], name=each.name, kind=each.kind, aliases=())
            for each in read_table(beside, "examples.csv", Example)
        )
        rows = [*read_table(beside, "objects.csv", ObjectRow), *self.materials]
        needs = 'both "hardness N" and "hp N"'
        self.objects = Catalogue(rows, needs, examples=examples)
        self.precious = read_table(beside, "precious.csv", Precious)
        self.special = {row.material: "metal" for row in self.precious}
        self.special |= {"darkwood": "wood", "dragonhide": "leather"}
        self.made_of = {row.substance: row.substance for row in self.materials} | self.special
        self.types = TYPES
        self.locks = LOCKS
