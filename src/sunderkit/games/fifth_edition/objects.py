"""Fifth edition's objects: AC by substance, and hit points by size and build."""

import math
from dataclasses import dataclass, replace
from typing import Annotated, Any

from sunderkit.damage.forcing import BreakableTarget
from sunderkit.damage.phrase import ALL
from sunderkit.damage.target import Traits
from sunderkit.games.fifth_edition.estimates import estimate
from sunderkit.games.fifth_edition.phrase import SPLIT_SIZES, FifthEditionPhrase
from sunderkit.games.fifth_edition.tables import ObjectRow, Tables, rulings, say
from sunderkit.model.target import Stat, Stats
from sunderkit.parsing.working import Working
from sunderkit.vocabulary.units import distance, read_feet
from sunderkit.wording import Line

ORDINARY_LOCK = 15
ARCANE_LOCK_2014 = 10

Sum = Working[FifthEditionPhrase]


@dataclass(frozen=True, kw_only=True)
class FifthEditionTarget(BreakableTarget):
    rules = "5e"
    wrong_tool_ruling = rulings["wrong-tool"]
    usual_traits = Traits(immune=("poison", "psychic"))

    ac: Annotated[int, Stat("AC")]
    threshold: Annotated[int, Stat("threshold")] = 0
    # A wall of force has no AC or hit points. Its one point only records whether it stands.
    is_invulnerable: bool = False

    @property
    def stats(self) -> Stats:
        return {**super().stats, "ac": None, "hp": None} if self.is_invulnerable else super().stats

    @property
    def figures(self) -> tuple[str, ...]:
        return tuple(say.tables["invulnerable"]) if self.is_invulnerable else super().figures

    @staticmethod
    def upgrade_stored(data: dict[str, Any]) -> dict[str, Any]:
        """Version 1 did not mark the spells' walls."""
        return {"is_spell": data["name"] in ("wall of stone", "wall of ice")} | data

    def wrong_tool(self, attack: Any) -> Line | None:
        """The attack decides, since the ruling turns on its weapon and its words."""
        reason: Line | None = attack.why_wrong_tool(self)
        return reason

    def dc_to(self, goal: str, remaining: int) -> tuple[int | None, str]:
        if goal == "pick" and self.pick_dc is None:
            return ORDINARY_LOCK, str(say.ordinary_lock())
        return super().dc_to(goal, remaining)


def build_target(working: Sum, tables: Tables) -> FifthEditionTarget:
    """A catalogue object, a size, build and substance, or a custom one with `ac` and `hp`."""
    phrase = working.phrase
    is_bare = not phrase.name and phrase.size and phrase.build and phrase.made_of
    if row := None if is_bare else _find(working, tables):
        _start_from(row, working)
    elif not is_bare:
        working.start_custom(tables, say.no_change())
    name = f"{phrase.size} {phrase.build} {phrase.made_of}" if is_bare else working.name
    if not working.is_custom and not working.described:
        _by_description(row, tables, working)
    if phrase.thickness and not working.described and not (row and row.hp_per_inch):
        working.pass_over_thickness(say.no_thickness)
    elif phrase.thickness and not working.described and row:
        feet = read_feet(phrase.thickness)
        hp = math.ceil(row.hp_per_inch * feet * 12)
        working.say(say.thickness(feet=distance(feet), per_inch=row.hp_per_inch, hp=hp), hp=hp)
    working.apply_typed()
    is_sealed = phrase.arcane_lock and _add_arcane_lock(working)

    own = FifthEditionTarget.usual_traits
    if row and not row.is_invulnerable:
        own = Traits(row.vulnerable, (), row.immune).over(own)
    if is_invulnerable := bool(row and row.is_invulnerable and phrase.hp is None):
        own = Traits(immune=(ALL,))
        if phrase.ac is not None:
            working.say(say.ac_unused())
    traits = Traits.typed(phrase, can_stack=True).over(own, can_stack=True)
    working.say(say.only_disintegrate() if is_invulnerable else say.traits(traits=traits.clauses))
    return FifthEditionTarget.from_working(
        working, traits, name=name, is_sealed=is_sealed, is_invulnerable=is_invulnerable
    )


def _add_arcane_lock(working: Sum) -> bool:
    """Whether it keeps the object from being picked at all."""
    if working.option(rulings["edition"]) == "2024":
        working.say(say.arcane_lock_2024())
        return True
    if working.figures.get("pick_dc") is None:
        working.say(say.has_ordinary_lock(dc=ORDINARY_LOCK), pick_dc=ORDINARY_LOCK)
    known = [key for key in ("break_dc", "pick_dc") if working.figures.get(key) is not None]
    working.add(say.arcane_lock_2014(), **dict.fromkeys(known, ARCANE_LOCK_2014))
    if "break_dc" not in known:
        working.say(say.no_break_dc())
    return False


def _find(working: Sum, tables: Tables) -> ObjectRow | None:
    phrase = working.phrase
    # In "ice wall" the substance is what tells one wall from the other.
    alike = tables.objects.matches(f"{phrase.made_of} {phrase.name}") if phrase.made_of else []
    if phrase.name and len(alike) == 1 and not phrase.has_every_figure and phrase.fits(alike[0]):
        working.phrase = replace(phrase, name=alike[0].name)
    return working.find(tables, estimate)


def _start_from(row: ObjectRow, working: Sum) -> None:
    working.start_from(row)
    phrase = working.phrase
    if working.is_estimate and row.sections > 1 and phrase.sections is None:
        working.follow(rulings["sections"])
    if (
        not working.described
        and phrase.made_of in row.name.split()
        and not (phrase.size and phrase.build)
    ):
        working.phrase = phrase.changed(made_of=None)
    is_retyped = phrase.has_every_figure or (phrase.size and phrase.build and phrase.made_of)
    if row.size and not working.is_estimate and not is_retyped:
        working.follow(
            rulings["ordinary-objects"],
            name=row.name,
            size=row.size,
            build=row.build,
            substance=row.substance,
        )
    if row.break_dc_2014 and not isinstance(phrase.break_dc, int):
        working.follow(rulings["edition"], name=row.name)
        if working.option(rulings["edition"]) == "2014":
            working.figures["break_dc"] = row.break_dc_2014


def _by_description(row: ObjectRow | None, tables: Tables, working: Sum) -> None:
    """A substance gives the AC, and a size and build the hit points."""
    phrase = working.phrase
    # Naming its own substance changes nothing: a wall of stone has an AC of its own.
    if phrase.made_of and (
        not row or phrase.made_of != row.substance or (phrase.size and phrase.build)
    ):
        ac, working.substance = tables.ac[phrase.made_of], phrase.made_of
        working.say(say.substance(substance=phrase.made_of, ac=ac), ac=ac)
    size, build = phrase.size or (row and row.size), phrase.build or (row and row.build)
    is_split = size in SPLIT_SIZES
    if not (phrase.size or phrase.build) or (
        isinstance(phrase.hp, int) and (is_split or not size or not build)
    ):
        return
    if is_split and phrase.sections is None:
        raise say.how_many_sections.refusal("sections", size=size)
    assert size
    assert build
    if is_split:
        working.say(say.in_sections(size=size))
    hp = tables.hp(size, build)
    working.say(say.size_and_build(size="large" if is_split else size, build=build, hp=hp), hp=hp)
