"""Alacrity's objects: Soak, SI, substances and wards."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from sunderkit.damage.target import DamageTarget, Traits
from sunderkit.damage.tools import is_hard_wall, meets_vulnerability
from sunderkit.errors import InvalidInputError
from sunderkit.games.alacrity.estimates import estimate
from sunderkit.games.alacrity.phrase import AlacrityPhrase
from sunderkit.games.alacrity.tables import WARDS, Tables, rulings, say
from sunderkit.model.target import Stat
from sunderkit.model.working import Working
from sunderkit.text import listing
from sunderkit.wording import Line

if TYPE_CHECKING:
    from sunderkit.games.alacrity.attacks import AlacrityAttack

FEEBLE_TOOLS = ("light blade", "arrow", "whip", "fist", "torch")
TOOLS_FOR_STONE = ("pick", "hammer", "siege")


@dataclass(frozen=True, kw_only=True)
class AlacrityTarget(DamageTarget):
    rules = "alacrity"
    round_seconds = 10
    points_name = "SI"
    section_feet = 5
    wrong_tool_ruling = rulings["wrong-tool"]
    lock_clause = "1 success"

    soak: Annotated[int, Stat("Soak")]
    wards: tuple[str, ...] = ()
    pick_dc: None = None  # Its locks have no DC, so this is no `Stat`.

    @property
    def figures(self) -> tuple[str, ...]:
        ward = "warded" if self.wards == WARDS else f"warded against {listing(self.wards)}"
        return (*super().figures, ward) if self.wards else super().figures

    def trying(self, way: str) -> str:
        return "force, strength 10, difficulty 12" if way == "force" else f"{way} 60%"

    def no_dc(self, goal: str, with_own: str) -> InvalidInputError:
        return (say.no_pick_dc if goal == "pick" else say.strength_check).refusal()

    def wrong_tool(self, attack: "AlacrityAttack") -> Line | None:
        types = [part.type for part in attack.parts]
        is_feeble = attack.tool in FEEBLE_TOOLS or {*types} <= {"fire", "cold"}
        if not is_feeble or not is_hard_wall(self) or meets_vulnerability(attack, self):
            return None
        if any(attack.skips_soak(type_, self) for type_ in types):
            return None
        tool = f"the {attack.weapon}" if attack.weapon else say.plain_energy(types=types)
        return say.wrong_tool(tool=tool, substance=self.substance)

    def is_right_tool(self, attack: "AlacrityAttack") -> bool:
        is_made_for_it = attack.tool in TOOLS_FOR_STONE or attack.main_type == "siege"
        return self.substance == "stone" and is_made_for_it

    @property
    def stops_poor_tools(self) -> bool:
        return self.substance == "stone"


def build_target(working: Working[AlacrityPhrase], tables: Tables) -> AlacrityTarget:
    phrase = working.phrase
    if phrase.pick_dc is not None:
        raise say.no_pick_dc.refusal("pick_dc")
    if row := working.find(tables, estimate):
        working.start_from(row, say.catalogue, note=f" ({row.note})" if row.note else "")
        if not working.described:
            working.substance = working.phrase.made_of or row.substance
    else:
        working.start_custom(tables, say.no_traits())
    if phrase.thickness and not working.described:
        working.pass_over_thickness(say.no_thickness)
    working.apply_typed()
    if row and not working.is_estimate:
        working.say(say.starting_points())
    substance, typed = tables.substances.get(working.substance), Traits.typed(phrase)
    own = Traits(substance.vulnerable, substance.resistant) if substance else Traits()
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
