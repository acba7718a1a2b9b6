"""Second edition's objects, materials and damage types."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sunderkit.damage.types import DamageTypes
from sunderkit.model.rulings import rulings_in
from sunderkit.parsing.catalogue import Catalogue, Row
from sunderkit.vocabulary.tables import read_table
from sunderkit.wording import Wording

say = Wording(__file__)
rulings = rulings_in(say)

HIGHEST_RANK = 10
CRITICAL_HITS = "critical hits"
FOR_THE_LIVING = ("bleed", "poison", "mental", "spirit", "vitality", "void")
_OLD_NAMES = {"positive": "vitality", "negative": "void"}
_OLD_NAMES |= dict.fromkeys(("good", "evil", "lawful", "chaotic"), "spirit")

# Each ruling on a doubtful figure, with the names of the rows that rest on it.
ROWS_BY_RULING = {
    rulings["manacles"]: (
        "poor manacles",
        "simple manacles",
        "average manacles",
        "good manacles",
        "superior manacles",
    ),
    rulings["sturdy-shield"]: ("sturdy shield",),
    rulings["specific-shields"]: ("arrow-catching shield", "forge warden"),
    rulings["ships"]: ("airship", "galley", "sailing ship"),
    rulings["hazard-immunities"]: (
        "bottomless pit's trapdoor",
        "bottomless pit",
        "darkside mirror",
        "telekinetic swarm trap's cloud",
        "telekinetic swarm trap",
    ),
}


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
    form: str = "item"  # Or "thin item", "structure", "buckler" or "shield".
    bt: int | None = None
    ac: int | None = None
    break_dc: int | None = None
    immune: tuple[str, ...] = ()
    weakness: tuple[str, ...] = ()
    is_unsound: bool = False  # A stone wall that yields to any tool.
    is_force: bool = False
    is_indestructible: bool = False  # Only disintegrate harms it.
    successes: int | None = None  # The successes that picking its lock takes.
    precious: str = ""  # The precious material that its name has in it.
    main_part: str = ""  # For a hazard with no figures of its own, the part whose figures it has.
    rank: int = 0  # The lowest rank of the spell that makes it.
    rank_step: int = 0  # A spell's wall gains `hp_per_step` each time its rank rises this much.
    hp_per_step: int = 0


@dataclass(frozen=True)
class Example:
    name: str
    kind: str
    material: str


@dataclass(frozen=True)
class Precious:
    material: str
    form: str
    grade: str  # The table lists a material's lowest grade first.
    hardness: int
    hp: int
    bt: int


@dataclass(frozen=True)
class ReinforcingRune:
    """What a rune adds to a shield's figures, and the most that it raises them to."""

    grade: str
    hardness: int
    hp: int
    most_hardness: int
    most_hp: int


class Tables:
    def __init__(self, beside: str) -> None:
        self.materials = read_table(beside, "materials.csv", ObjectRow)
        by_name = {row.name: row for row in self.materials}
        examples = (
            replace(by_name[each.material], name=each.name, kind=each.kind, aliases=())
            for each in read_table(beside, "examples.csv", Example)
        )
        self.precious = read_table(beside, "precious.csv", Precious)
        self.special = {row.material: "metal" for row in self.precious}
        self.special |= {"darkwood": "wood", "dragonhide": "leather"}
        vehicles = read_table(beside, "vehicles.csv", ObjectRow)
        rows = [
            *read_table(beside, "objects.csv", ObjectRow),
            *self.materials,
            *self._shields(read_table(beside, "shields.csv", ObjectRow)),
            *(replace(row, kind="vehicle") for row in vehicles),
            *_hazards(read_table(beside, "hazards.csv", ObjectRow)),
        ]
        needs = 'both "hardness N" and "hp N"'
        # The table of materials would make a warship far weaker than the printed ships.
        alike = {"warship": next(row for row in rows if row.name == "galley")}
        self.objects = Catalogue(rows, needs, more=lambda: alike, examples=examples)
        self.runes = {row.grade: row for row in read_table(beside, "runes.csv", ReinforcingRune)}
        self.made_of = {row.substance: row.substance for row in self.materials} | self.special
        self.types = TYPES
        self.locks = LOCKS

    def _shields(self, magical: list[ObjectRow]) -> Iterator[ObjectRow]:
        """The magic shields, then those of each precious material in its lowest grade."""
        for row in magical:
            yield replace(row, kind="shield", form="shield", whole_name=True)
        lowest: dict[str, Precious] = {}
        for each in self.precious:
            if each.form in ("buckler", "shield"):
                lowest.setdefault(f"{each.material} {each.form}", each)
        lowest["darkwood tower shield"] = lowest["darkwood shield"]
        for name, each in lowest.items():
            yield ObjectRow(
                name=name,
                kind="shield",
                substance=self.special[each.material],
                form=each.form,
                hardness=each.hardness,
                hp=each.hp,
                bt=each.bt,
                precious=each.material,
                whole_name=True,
            )


def _hazards(rows: list[ObjectRow]) -> Iterator[ObjectRow]:
    """The hazards and their parts. One that has only parts gets the figures of its first."""
    named = {row.name for row in rows}
    for row in (replace(each, whole_name=True) for each in rows):
        if row.part_of and row.part_of not in named:
            named.add(row.part_of)
            part = row.name.removeprefix(f"{row.part_of}'s ")
            yield replace(row, name=row.part_of, part_of="", main_part=part)
        yield row
