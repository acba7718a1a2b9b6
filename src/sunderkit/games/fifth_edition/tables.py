"""Fifth edition's tables: AC by substance, hit points by size and build, and named objects."""

from dataclasses import dataclass, replace

from sunderkit.damage.phrase import ALL
from sunderkit.damage.types import DamageTypes
from sunderkit.model.rulings import rulings_in
from sunderkit.parsing.catalogue import Catalogue, Row
from sunderkit.vocabulary.tables import read_table
from sunderkit.wording import Wording

say = Wording(__file__)
rulings = rulings_in(say)

TYPES = DamageTypes(
    (
        "acid",
        "cold",
        "fire",
        "force",
        "lightning",
        "necrotic",
        "poison",
        "psychic",
        "radiant",
        "thunder",
    ),
    has_nonmagical=True,
)


@dataclass(frozen=True, kw_only=True)
class ObjectRow(Row):
    brief = "AC {ac}, HP {hp}"
    main_figures = ("ac", "hp")
    build_dependent_figures = ("break_dc", "break_dc_2014")

    source: str = ""
    size: str = ""  # A row with a size and a build is our ruling, and its figures follow from them.
    build: str = ""
    ac: int = 0
    hp: int = 0
    hp_per_inch: int = 0
    threshold: int | None = None
    break_dc: int | None = None
    # The break DC in the 2014 edition. A row that has one has hit points only in that edition.
    break_dc_2014: int | None = None
    vulnerable: tuple[str, ...] = ()
    resistant: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    yields_to_siege: bool = False  # Siege equipment ignores its immunity to physical damage.
    note: str = ""  # A rule of its own, which changes no figure.

    @property
    def is_invulnerable(self) -> bool:
        """Whether no damage harms it, so that the game gives it no AC or hit points."""
        return ALL in self.immune

    @property
    def figures(self) -> str:
        return ", ".join(say.tables["invulnerable"]) if self.is_invulnerable else super().figures


@dataclass(frozen=True)
class Size:
    """The hit points of each build at one size. Over Large, they are for each Large section."""

    name: str
    fragile: int
    resilient: int


@dataclass(frozen=True)
class SubstanceAC:
    name: str
    ac: int


class Tables:
    def __init__(self, beside: str) -> None:
        self.types = TYPES
        self.sizes = {row.name: row for row in read_table(beside, "sizes.csv", Size)}
        self.ac = {row.name: row.ac for row in read_table(beside, "substances.csv", SubstanceAC)}
        rows = (
            replace(row, ac=self.ac[row.substance], hp=self.hp(row.size, row.build))
            if row.size
            else row
            for table in ("objects.csv", "items.csv")
            for row in read_table(beside, table, ObjectRow)
        )
        self.made_of = {name: name for name in self.ac}
        needs = 'both "ac N" and "hp N"'
        self.objects = Catalogue(rows, custom_needs=needs)

    def hp(self, size: str, build: str) -> int:
        return self.sizes[size].fragile if build == "fragile" else self.sizes[size].resilient
