"""Second edition's objects: Hardness, the Broken Threshold, weaknesses and locks."""

import re
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self

from sunderkit.damage.forcing import BreakableTarget
from sunderkit.damage.target import Traits
from sunderkit.games.pathfinder_2.estimates import FORMS, estimate
from sunderkit.games.pathfinder_2.phrase import Pathfinder2Phrase
from sunderkit.games.pathfinder_2.tables import FOR_THE_LIVING, ObjectRow, Tables, rulings, say
from sunderkit.model.target import Stat
from sunderkit.parsing.working import Working
from sunderkit.text import listing
from sunderkit.vocabulary.names import folded, noun_of
from sunderkit.wording import Line

FORCING_A_LOCK = 5  # Over its pick DC.
BENDING_METAL_BARS = 30

Sum = Working[Pathfinder2Phrase]


@dataclass(frozen=True, kw_only=True)
class Pathfinder2Target(BreakableTarget):
    rules = "pf2"
    has_degrees = True
    lock_clause = "simple lock"
    without_crowbar = str(say.prying())
    usual_traits = Traits(immune=FOR_THE_LIVING)
    wrong_tool_ruling = rulings["wrong-tool"]

    hardness: Annotated[int, Stat("Hardness")]
    bt: Annotated[int | None, Stat("BT")] = None
    ac: Annotated[int | None, Stat("AC")] = None
    weaknesses: tuple[str, ...] = ()  # Each as "fire 5".
    resistances: tuple[str, ...] = ()
    until_broken: bool = False
    has_own_bt: bool = field(default=False, compare=False)  # It stays when the HP change.
    is_unsound: bool = False
    is_portcullis: bool = False
    is_force: bool = False  # Disintegrate destroys it with no attack roll.

    @staticmethod
    def upgrade_stored(data: dict[str, Any]) -> dict[str, Any]:
        """A portcullis from before the field for one is known by its name."""
        return {"is_portcullis": _is_portcullis(data["name"])} | data

    @property
    def figures(self) -> tuple[str, ...]:
        traits = {"weakness": self.weaknesses, "resistance": self.resistances}
        return (*super().figures, *(f"{name} {listing(of)}" for name, of in traits.items() if of))

    @property
    def broken_at(self) -> int | None:
        return self.bt

    @property
    def through_at(self) -> int:
        return (self.bt or 0) if self.until_broken else 0

    def dc_to(self, goal: str, remaining: int) -> tuple[int | None, str]:
        """Lifting a portcullis is forcing it open."""
        if self.is_portcullis and goal == "lift":
            return self.break_dc, ""
        if self.is_portcullis and goal == "bend" and self.substance == "metal":
            return BENDING_METAL_BARS, ""
        return super().dc_to(goal, remaining)

    def condition(self, remaining: int) -> str:
        is_broken = remaining and self.standing(remaining)[0] <= (self.bt or 0)
        return "broken" if is_broken else super().condition(remaining)

    def with_figure(self, figure: int) -> Self | None:
        bt = self.bt if self.has_own_bt or self.bt is None else figure // 2
        return replace(self, layers=self.layers_with(figure), bt=bt) if (bt or 0) < figure else None

    def phrase_with(self, figure: int) -> str | None:
        """Typed in full, an estimate becomes a custom object, which has no BT unless told."""
        is_lost = self.bt and self.assumed and not self.has_own_bt and "hardness" in self.stem
        phrase = super().phrase_with(figure)
        return f"{phrase}, bt {figure // 2}" if is_lost else phrase

    def wrong_tool(self, attack: Any) -> Line | None:
        """The attack decides, since the ruling turns on its weapon and its words."""
        reason: Line | None = attack.why_wrong_tool(self)
        return reason


def build_target(working: Sum, tables: Tables) -> Pathfinder2Target:
    row, precious = _find(working, tables)
    phrase = working.phrase
    if row:
        working.start_from(row)
    else:
        working.start_custom(tables, say.no_change())
    if row and precious:
        _make_precious(precious, row.form, working, tables)
    elif phrase.grade:
        raise say.only_precious.refusal("grade", materials=tables.special)
    if phrase.thickness and not working.described:
        working.pass_over_thickness(say.no_thickness)
    dc, successes = tables.locks.get(phrase.lock or "", (None, None))
    if phrase.lock:
        working.say(say.lock(quality=phrase.lock, dc=dc, successes=successes), pick_dc=dc)
    _apply_typed(working)

    until = phrase.until or ("destroyed" if working.kind == "wall" else "broken")
    if bt := working.figures.get("bt"):
        working.say((say.until_broken if until == "broken" else say.until_destroyed)(bt=bt))
    elif phrase.until == "broken":
        raise say.never_broken.refusal("until")
    weaknesses = (*(row.weakness if row else ()), *phrase.weakness)
    felt = {each.split()[0] for each in weaknesses}
    usual = (each for each in (*FOR_THE_LIVING, *(row.immune if row else ())) if each not in felt)
    is_weakened = working.described and working.described.description.build == "flimsy"
    return Pathfinder2Target.from_working(
        working,
        Traits(immune=tuple(dict.fromkeys((*usual, *phrase.immune)))),
        weaknesses=weaknesses,
        resistances=(*phrase.resistant,),
        until_broken=until == "broken",
        has_own_bt=phrase.bt is not None,
        is_unsound=bool(is_weakened or (row and row.is_unsound)),
        is_portcullis=_is_portcullis(working.name),
        is_force=bool(row and row.is_force),
        successes=successes,
    )


def _is_portcullis(name: str) -> bool:
    return noun_of(name) == noun_of("portcullis")


def _find(working: Sum, tables: Tables) -> tuple[ObjectRow | None, str | None]:
    """Its row, and any precious material."""
    name = folded(working.phrase.name)
    if (lock := re.fullmatch(r"(\w+) lock", name)) and lock[1] in tables.locks:
        working.phrase = replace(working.phrase, name="lock", lock=lock[1])
    bare = re.fullmatch(r"(thin )?(.*?)( thin item| item| structure)?", name)
    if bare and bare[2] in tables.special and not working.phrase.has_every_figure:
        form = FORMS[0] if bare[1] else (bare[3] or "item").strip()
        plain = (row for row in tables.materials if row.substance == tables.special[bare[2]])
        return replace(next(plain), name=name, form=form), bare[2]
    row = working.find(tables, estimate, lambda name, t: name.as_plain(t.special, t.made_of))
    return row, working.said.special_of(tables.special) if working.said else None


def _make_precious(material: str, form: str, working: Sum, tables: Tables) -> None:
    rows = [row for row in tables.precious if row.material == material]
    form = form if any(row.form == form for row in rows) else "item"
    grades = {row.grade: row for row in rows if row.form == form}
    if (grade := working.phrase.grade or next(iter(grades))) not in grades:
        raise say.no_such_grade.refusal("grade", material=material, grades=grades)
    row, is_weakened = grades[grade], working.described and working.described.weakened_by
    hp = row.hp // 2 if is_weakened else row.hp
    line = say.precious(grade=grade, material=material, form=form, hardness=row.hardness, hp=hp)
    working.say(line, hardness=row.hardness, hp=hp, bt=row.bt)
    working.substance = material
    if not working.phrase.grade and len(grades) > 1:
        working.follow(rulings["grade"])


def _apply_typed(working: Sum) -> None:
    """The BT follows the Hit Points, and the DC to force it is the highest that applies."""
    phrase, figures = working.phrase, working.figures
    if figures.get("bt"):
        figures["bt"] = working["hp"] // 2
    if phrase.stuck:
        working.say(
            say.stuck(dc=phrase.stuck), break_dc=max(phrase.stuck, figures.get("break_dc") or 0)
        )
    working.apply_typed()
    if phrase.hp is not None and phrase.bt is None and figures.get("bt"):
        figures["bt"] = working["hp"] // 2
        working.follow(rulings["half"])
    figures["bt"] = figures.get("bt") or None
    if (figures["bt"] or 0) >= working["hp"] > 0:
        raise say.bt_too_high.refusal("bt", bt=figures["bt"], hp=working["hp"])
    if (lock := figures.get("pick_dc")) is not None and not isinstance(phrase.break_dc, int):
        dc = max(lock + FORCING_A_LOCK, figures.get("break_dc") or 0)
        working.say(say.forcing_a_lock(dc=dc), break_dc=dc)
