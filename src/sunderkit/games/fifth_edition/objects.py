"""A fifth edition object: its AC, hit points and damage threshold."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from sunderkit.damage.estimated_dcs import estimate_dc
from sunderkit.damage.forcing import BreakableTarget
from sunderkit.damage.phrase import adamantine_clause
from sunderkit.damage.target import Traits
from sunderkit.games.fifth_edition.phrase import FOR_THE_LIVING
from sunderkit.games.fifth_edition.tables import rulings, say
from sunderkit.model.target import EstimatedDC, Stat, Stats

ORDINARY_LOCK_DC = 15
ARCANE_LOCK_2014 = 10  # What that edition's spell adds to the break DC and the pick DC.


@dataclass(frozen=True, kw_only=True)
class FifthEditionTarget(BreakableTarget):
    rules = "5e"
    wrong_tool_ruling = rulings["wrong-tool"]
    usual_traits = Traits(immune=FOR_THE_LIVING)

    ac: Annotated[int, Stat("AC")]
    threshold: Annotated[int, Stat("threshold")] = 0
    # A wall of force has no AC or hit points. Its one point only records whether it stands.
    is_invulnerable: bool = False
    # The types that an adamantine weapon deals in spite of any resistance or immunity.
    except_adamantine: tuple[str, ...] = ()
    has_arcane_lock: bool = field(default=False, compare=False)
    yields_to_siege: bool = False  # A siege attack ignores its immunity to physical damage.

    @property
    def stats(self) -> Stats:
        return {**super().stats, "ac": None, "hp": None} if self.is_invulnerable else super().stats

    @property
    def figures(self) -> tuple[str, ...]:
        if self.is_invulnerable:
            return tuple(say.tables["invulnerable"])
        return (*super().figures, *filter(None, [adamantine_clause(self.except_adamantine)]))

    @staticmethod
    def upgrade_stored(data: dict[str, Any]) -> dict[str, Any]:
        """Mark a spell's wall and an arcane lock, on an object that was stored without those."""
        is_spell = data["name"] in ("wall of stone", "wall of ice")
        return {"is_spell": is_spell, "has_arcane_lock": "arcane lock" in data["title"]} | data

    def dc_to(self, goal: str, remaining: int) -> tuple[int | None, str]:
        if goal == "pick" and self.pick_dc is None:
            return ORDINARY_LOCK_DC, str(say.ordinary_lock())
        return super().dc_to(goal, remaining)

    def estimated_dc(self, goal: str, remaining: int) -> EstimatedDC | None:
        """Estimate a missing DC. In the 2014 edition, an arcane lock adds to the estimate."""
        if (dc := estimate_dc(self, goal, __file__)) is None:
            return None
        if self.has_arcane_lock and not self.is_sealed:
            note = say.spell_in_estimate(bonus=ARCANE_LOCK_2014)
            return EstimatedDC(dc + ARCANE_LOCK_2014, str(note))
        return EstimatedDC(dc)
