"""Alacrity's objects: Soak, SI, substances and wards."""

from dataclasses import dataclass
from typing import Annotated

from sunderkit.damage.target import DamageTarget, Traits
from sunderkit.errors import InvalidInputError
from sunderkit.games.alacrity.phrase import AlacrityPhrase
from sunderkit.games.alacrity.tables import WARDS, Tables, rulings, say
from sunderkit.model.target import Stat
from sunderkit.model.working import Working
from sunderkit.reading.names import substance_in
from sunderkit.text import listing


@dataclass(frozen=True, kw_only=True)
class AlacrityTarget(DamageTarget):
    rules = "alacrity"
    round_seconds = 10
    points_name = "SI"
    section_feet = 5
    lock_clause = "1 success"

    soak: Annotated[int, Stat("Soak")]
    wards: tuple[str, ...] = ()
    pick_dc: None = None  # Its locks have no DC, so this is no `Stat`.

    @property
    def figures(self) -> tuple[str, ...]:
        ward = "warded" if self.wards == WARDS else f"warded against {listing(self.wards)}"
        return (*super().figures, ward) if self.wards else super().figures

    @property
    def other_ways(self) -> tuple[str, ...]:
        force = "force, strength 10, difficulty 12"
        return (force, "pick 60%") if self.can_be_picked else (force,)

    def no_dc(self, goal: str, with_own: str) -> InvalidInputError:
        return (say.no_pick_dc if goal == "pick" else say.strength_check).refusal()

    @property
    def wrong_tool_ruling(self) -> str | None:
        return rulings["wrong-tool"].said() if self.substance == "stone" else None


def build_target(working: Working[AlacrityPhrase], tables: Tables) -> AlacrityTarget:
    phrase = working.phrase
    if phrase.thickness:
        raise say.no_thickness.refusal("thickness")
    if phrase.pick_dc is not None:
        raise say.no_pick_dc.refusal("pick_dc")
    if row := tables.objects.row_or_custom(phrase.name, has_every_figure=phrase.has_every_figure):
        working.start_from(row, say.catalogue, note=f" ({row.note})" if row.note else "")
        working.substance = phrase.made_of or row.substance
    else:
        substance = phrase.made_of or substance_in(phrase.name)
        working.start_custom(substance, say.no_traits(), tables.objects)
    working.apply_typed()
    if row:
        working.say(say.starting_points())
    own, typed = tables.substances.get(working.substance, Traits()), Traits.typed(phrase)
    if own.clauses:
        working.say(say.substance(substance=working.substance, traits=own.clauses))
    for trait in typed.clauses:
        working.say(say.typed_trait(trait=trait))
    if wards := _wards(phrase):
        working.say(say.warded(wards=wards))
    return AlacrityTarget.from_working(working, typed.over(own), wards=wards)


def _wards(phrase: AlacrityPhrase) -> tuple[str, ...]:
    assert isinstance(phrase.warded, tuple)
    if other := [type_ for type_ in phrase.warded if type_ not in WARDS]:
        raise say.no_such_ward.refusal("warded", wards=WARDS, type=other[0])
    return tuple(type_ for type_ in WARDS if type_ in phrase.warded)
