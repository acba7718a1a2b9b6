"""A Pathfinder object: its hardness, hit points and DCs, and what being broken changes."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from sunderkit import limits
from sunderkit.damage.estimated_dcs import estimate_dc
from sunderkit.damage.forcing import BreakableTarget
from sunderkit.damage.target import Traits
from sunderkit.games.pathfinder.tables import rulings, say
from sunderkit.model.target import EstimatedDC, Stat
from sunderkit.wording import Line

MEDIUM_AC = 3
BROKEN_DC_DROP = 2
_AS_BROKEN = f"{BROKEN_DC_DROP} lower as it is broken"
SPELLS = {"arcane lock": 10, "hold portal": 5}  # What each adds to the break DC, the larger first.


@dataclass(frozen=True, kw_only=True)
class PathfinderTarget(BreakableTarget):
    rules = "pf1"
    wrong_tool_ruling = rulings["wrong-tool"]
    usual_traits = Traits(immune=("nonlethal",))

    hardness: Annotated[int, Stat("Hardness")]
    ac: Annotated[int | None, Stat("AC", least=-limits.VALUE)] = None
    cmd: Annotated[int | None, Stat("CMD")] = None  # Its bearer's, if it is worn or held.
    lift_dc: int | None = None
    bend_dc: int | None = None
    unhalved: tuple[str, ...] = ()  # The energy types whose damage is not halved.
    damage_reduction: int = 0  # Taken off bludgeoning and piercing damage.
    size: str = ""  # Given only where its AC is not the usual one for its size.
    broken_effect: str = field(default="", compare=False)  # What being broken does to gear.
    is_barred: bool = field(default=False, compare=False)
    # The spell that holds the object shut, as a key of SPELLS. If it has both, this is the larger.
    held_by: str = field(default="", compare=False)

    @staticmethod
    def upgrade_stored(data: dict[str, Any]) -> dict[str, Any]:
        """Give `held_by` to an object that was stored without it, going by its title."""
        return {"held_by": next((each for each in SPELLS if each in data["title"]), "")} | data

    @property
    def armor(self) -> tuple[str, int]:
        """The name and the value of the figure that an attack roll must meet: ("AC", 5), say."""
        if self.cmd is not None:
            return "CMD", self.cmd
        return "AC", MEDIUM_AC if self.ac is None else self.ac

    def advice(self, attack: Any) -> tuple[Line, ...]:
        return super().advice(attack) or attack.advice_on_unnamed_tool(self)

    def is_broken(self, remaining: int) -> bool:
        """Whether the section under attack still stands with half or more of its points gone."""
        return remaining > 0 and 2 * self.standing(remaining)[0] <= self.layers[0]

    def condition(self, remaining: int) -> str:
        return "broken" if self.is_broken(remaining) else super().condition(remaining)

    def changes_at(self, remaining: int) -> tuple[str, ...]:
        """What has changed with so many hit points left: a lower break DC, or broken gear."""
        dc, why = self.dc_to("force", remaining)
        effect = self.broken_effect if self.is_broken(remaining) else ""
        return tuple(filter(None, (f"break DC now {dc}" if why else "", effect)))

    def dc_to(self, goal: str, remaining: int) -> tuple[int | None, str]:
        if goal in ("lift", "bend"):
            return self.lift_dc if goal == "lift" else self.bend_dc, ""
        if goal == "pick" and self.is_barred:
            return self.pick_dc, str(say.bar_slipped())
        if goal != "force" or self.break_dc is None or not self.is_broken(remaining):
            return super().dc_to(goal, remaining)
        return self.break_dc - BROKEN_DC_DROP, _AS_BROKEN

    def estimated_dc(self, goal: str, remaining: int) -> EstimatedDC | None:
        """Estimate a missing DC. A spell or being broken changes it, as it would a printed DC."""
        if (dc := estimate_dc(self, goal, __file__)) is None:
            return None
        notes = []
        if self.held_by == "arcane lock" or (self.held_by and goal == "force"):
            dc += SPELLS[self.held_by]
            notes.append(str(say.spell_in_estimate(bonus=SPELLS[self.held_by], spell=self.held_by)))
        if goal == "force" and self.is_broken(remaining):
            dc -= BROKEN_DC_DROP
            notes.append(_AS_BROKEN)
        return EstimatedDC(dc, ", ".join(notes))
