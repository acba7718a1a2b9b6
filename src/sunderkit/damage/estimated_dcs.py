"""Our estimates of the DCs to force and pick a thing, where its game prints none."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from sunderkit.model.target import Target
from sunderkit.parsing.everyday.substances import family_of
from sunderkit.parsing.everyday.things import Thing, thing_named
from sunderkit.parsing.everyday.words import SIZES
from sunderkit.vocabulary.names import Words, words
from sunderkit.vocabulary.tables import read_table

# What a thing's size adds to the DC to force it. Its lock is no harder to pick for being larger.
TINY_OR_SMALLER = -2
HUGE_OR_LARGER = 5

_WEAK_FAMILIES = ("glass", "ice", "clay", "cloth", "paper", "wax", "straw", "earth", "leather")
_LONGEST_NOUN = 3  # In words, as in "chest of drawers".


@dataclass(frozen=True)
class _Row:
    """A row of a game's estimated_dcs.csv: the DC for one goal and substance, by build."""

    goal: str
    substance: str
    flimsy: int
    plain: int
    sturdy: int
    reinforced: int


class _Construction(NamedTuple):
    build: str
    size: str


def estimate_dc(target: Target, goal: str, beside: str) -> int | None:
    """Estimate the DC to "force" or "pick" the target, from its substance, build and size.

    Args:
        target: The object.
        goal: What a way in tries to do.
        beside: A file in the folder that holds the game's estimated_dcs.csv.

    Returns:
        The DC, or None if the table has none for that goal, or the target does not open that way.
    """
    rows = _rows_by_substance(beside, goal)
    if not rows or not (target.suits_picking if goal == "pick" else target.can_be_shut):
        return None
    family = family_of(target.substance)
    group = "weak" if family in _WEAK_FAMILIES else family
    row = rows.get(target.substance) or rows.get(group) or rows["wood"]
    # The stem is the phrase that made it, even if a campaign's entry has given it another name.
    build, size = _construction_of((target.stem or target.title).partition(",")[0])
    dc: int = getattr(row, "reinforced" if build == "iron-bound" else build)
    return dc + (_size_modifier(size) if goal == "force" else 0)


@cache
def _rows_by_substance(beside: str, goal: str) -> dict[str, _Row]:
    rows = read_table(beside, "estimated_dcs.csv", _Row)
    return {row.substance: row for row in rows if row.goal == goal}


def _size_modifier(size: str) -> int:
    if SIZES.index(size) <= SIZES.index("tiny"):
        return TINY_OR_SMALLER
    return HUGE_OR_LARGER if SIZES.index(size) >= SIZES.index("huge") else 0


def _construction_of(name: str) -> _Construction:
    """The build and size that the words of a name give, or else those usual for its noun."""
    # Imported late, so that only an estimate loads the everyday reader.
    from sunderkit.parsing.everyday.naming import meanings

    typed = words(name)
    runs = (typed[at : at + length] for at in range(len(typed)) for length in (1, 2))
    said = {each.category: each.value for run in runs for each in meanings().get(run, ())}
    thing = _thing_in(typed) or Thing(name)
    usual_build = "reinforced" if "binding" in said else thing.build
    size = SIZES.index(said.get("size", thing.size)) + int(said.get("bigger", 0))
    return _Construction(said.get("build", usual_build), SIZES[min(max(size, 0), len(SIZES) - 1)])


def _thing_in(name: Words) -> Thing | None:
    """The everyday thing that a name ends with, before any "of" or "with" that is no part of it."""
    ends = (*(at for at, word in enumerate(name) if word in ("of", "with")), len(name))
    nouns = (name[max(0, end - n) : end] for n in range(_LONGEST_NOUN, 0, -1) for end in ends)
    return next(filter(None, map(thing_named, nouns)), None)
