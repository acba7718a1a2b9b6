"""What changes a check in Pathfinder. A check has no natural 1 or 20."""

from collections.abc import Iterator

from sunderkit.games.pathfinder.tables import Tables
from sunderkit.model.aids import TAKE_10, Aid, crowbar, helper, ram


def aids(tables: Tables) -> Iterator[Aid]:
    yield crowbar("+2 to force", bonus=2)
    yield ram("a portable one: +2 to force", bonus=2)
    yield helper("on a ram: +2 more", bonus=2, needs="ram")
    yield TAKE_10
    spelt = "tak(?:e|es|ing) ?(?:20|twenty)"
    yield Aid("take 20", "20, in the time of 20 tries", spelt, "take", takes=20, tries=20)
    for size, bonus in ((each.name, each.forcing) for each in tables.sizes.values()):
        meaning = f"the creature's size: {bonus:+} to force a door"
        yield Aid(size, meaning, group="size", bonus=bonus, needs_muscle=True, doors_only=True)
