"""Alacrity's objects: Soak, SI, substances and wards."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any

from sunderkit.damage.target import DamageTarget, Traits
from sunderkit.errors import InvalidInputError
from sunderkit.games.alacrity.estimates import estimate
from sunderkit.games.alacrity.phrase import AlacrityPhrase
from sunderkit.games.alacrity.tables import WARDS, Tables, rulings, say
from sunderkit.model.target import Stat
from sunderkit.parsing.everyday.substances import family_of
from sunderkit.parsing.working import Working
from sunderkit.text import counted, listing
from sunderkit.vocabulary.units import distance, read_feet
from sunderkit.wording import Line

if TYPE_CHECKING:
    from sunderkit.games.alacrity.make import Make

TOOLS_FOR_STONE = ("pick", "hammer", "siege")
ROWS_IN_SECTIONS = ("iron gate bars",)  # Besides walls.

_HOUSE_ENTRY = re.compile(r'A house entry of .*" is "(.*)"\.')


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
    # The name that the rules read. A campaign's entry keeps it, under a name of its own.
    read_as: str = field(default="", compare=False)

    @property
    def figures(self) -> tuple[str, ...]:
        ward = "warded" if self.wards == WARDS else f"warded against {listing(self.wards)}"
        return (*super().figures, ward) if self.wards else super().figures

    def trying(self, way: str) -> str:
        return "force, strength 10, difficulty 12" if way == "force" else f"{way} 60%"

    def no_dc(self, goal: str, with_own: str) -> InvalidInputError:
        return (say.no_pick_dc if goal == "pick" else say.strength_check).refusal()

    def wrong_tool(self, attack: Any) -> Line | None:
        """The attack decides, since the ruling turns on its weapon and its words."""
        reason: Line | None = attack.why_wrong_tool(self)
        return reason

    def calls_for_roll(self, attacks: Sequence[Any]) -> Line | None:
        if any(attack.is_siege_engine for attack in attacks) or not self._make.is_reinforced:
            return None
        return say.very_tough()

    @property
    def is_hard_mass(self) -> bool:
        is_hard = family_of(self.substance) in ("stone", "metal")
        return is_hard and self.kind not in ("door", "container") and self._make.is_solid

    @property
    def _make(self) -> "Make":
        from sunderkit.games.alacrity.make import make_of  # Only a verdict pays for its tables.

        return make_of((self.read_as or self._stored_phrase).partition(",")[0])

    @property
    def _stored_phrase(self) -> str:
        """For an object stored without `read_as`. Only its working has a house entry's text."""
        texts = [found[1] for line in self.working if (found := _HOUSE_ENTRY.fullmatch(line))]
        return texts[-1] if texts else self.title

    def is_right_tool(self, attack: Any) -> bool:
        is_made_for_it = attack.tool in TOOLS_FOR_STONE or attack.is_siege_engine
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
    return AlacrityTarget.from_working(
        working,
        typed.over(own),
        sections=_sections_across(working),
        wards=wards,
        read_as=working.title(working.name),
    )


def _sections_across(working: Working[AlacrityPhrase]) -> int | None:
    """The sections in a typed width or length of wall, rounding up."""
    phrase = working.phrase
    if (across := phrase.width or phrase.length) is None:
        return None
    feet = read_feet(across)
    said = f"{distance(feet)} {'wide' if phrase.width else 'long'}"
    if working.kind != "wall" and working.name not in ROWS_IN_SECTIONS:
        line = say.width_passed_over(said=said)
        working.say(line)
        working.assumed = f"{working.assumed} {line.sentence}".lstrip()
        return None
    if phrase.width and phrase.length:
        raise say.wide_and_long.refusal("width")
    sections = math.ceil(feet / AlacrityTarget.section_feet)
    in_sections = counted(sections, "section")
    if phrase.sections not in (None, sections):
        raise say.width_or_sections.refusal("sections", said=said, sections=in_sections)
    working.say(say.width(said=said, sections=in_sections))
    return sections


def _wards(phrase: AlacrityPhrase) -> tuple[str, ...]:
    assert isinstance(phrase.warded, tuple)
    if other := [type_ for type_ in phrase.warded if type_ not in WARDS]:
        raise say.no_such_ward.refusal("warded", wards=WARDS, type=other[0])
    return tuple(type_ for type_ in WARDS if type_ in phrase.warded)
