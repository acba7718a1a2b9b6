"""What a material, a size and other words add to the figures of an Epic Path row."""

from sunderkit.games.epic_path.estimates import has_size_of_users
from sunderkit.games.epic_path.finding import listed_material
from sunderkit.games.epic_path.phrase import EpicPathPhrase
from sunderkit.games.epic_path.tables import ObjectRow, SizeOrMaterial, Tables, rulings, say
from sunderkit.parsing.working import Working

SHUTTERS_DURABILITY = -2
WALL_WORK_BONUSES = {"buttresses": (5, 5), "ramparts": (10, 20)}  # To DC and to Durability.


def add_bonuses(row: ObjectRow, working: Working[EpicPathPhrase], tables: Tables) -> None:
    """Add each bonus to the row's figures. Durability ends at 1 or more."""
    phrase = working.phrase
    material, size = _material_and_size(working, tables)
    if material and material.as_iron:
        _take_figures_of_iron(row, material, working, tables)
    if phrase.shutters:
        working.add_bonus("Shutters", dc=0, durability=SHUTTERS_DURABILITY)
    _add_wall_works(working)
    if material and not material.as_iron:
        note = f" ({material.note})" if material.note else ""
        working.add_bonus(material.name + note, dc=material.dc, durability=material.durability)
    if phrase.reinforced_with:
        _add_reinforcement(phrase.reinforced_with, working, tables)
    if size:
        line = say.sized_as if size.counts_as else say.sized
        why = line(size=size.name, counts_as=size.counts_as)
        working.add_bonus(why, dc=size.dc, durability=size.durability)
    if working["durability"] < 1:
        working.add_line(say.raised(), durability=1)
        working.follow(rulings["least-durability"])


def _material_and_size(
    working: Working[EpicPathPhrase], tables: Tables
) -> tuple[SizeOrMaterial | None, SizeOrMaterial | None]:
    """The material and size that were typed. A described thing has them in its name."""
    material, size = working.phrase.material, working.phrase.size
    if name := working.parsed_name:
        material = name.special_of(tables.special)
        size = name.size_from("medium") if has_size_of_users(name) else None
    return tables.solids[material] if material else None, tables.sizes[size] if size else None


def _take_figures_of_iron(
    row: ObjectRow, material: SizeOrMaterial, working: Working[EpicPathPhrase], tables: Tables
) -> None:
    """Ironwood adds no bonus. It gives the object the figures of the nearest row of iron."""
    iron = tables.objects.matches(row.ironwood_as)[0]
    line = say.as_iron(material=material.name, name=iron.name, figures=iron.figures)
    working.add_line(line, dc=iron.dc, durability=iron.durability)
    working.follow(rulings["ironwood"], name=iron.name)


def _add_wall_works(working: Working[EpicPathPhrase]) -> None:
    """Add the bonuses of a curtain wall's buttresses and ramparts."""
    works = working.phrase.wall_works
    for work in works:
        dc, durability = WALL_WORK_BONUSES[work]
        working.add_bonus(work, dc=dc, durability=durability)
    if len(works) > 1:
        working.follow(rulings["works-stack"])


def _add_reinforcement(material: str, working: Working[EpicPathPhrase], tables: Tables) -> None:
    """Add half of the material's bonuses, rounded down, and none of its penalties."""
    listed = tables.solids[listed_material(material, working)]
    dc, durability = listed.dc, listed.durability
    if house_material := working.materials.get(material):
        dc += house_material.adds("dc")
        durability += house_material.adds("durability")
        working.rulings.append(house_material.definition)
    why = say.reinforced(material=material)
    working.add_bonus(why, dc=max(0, dc) // 2, durability=max(0, durability) // 2)
    working.follow(rulings["reinforcing"], is_decisive=bool(dc or durability))
