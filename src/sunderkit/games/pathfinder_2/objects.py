"""A second edition object: its Hardness, Broken Threshold, weaknesses and resistances."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self

from sunderkit.damage.estimated_dcs import estimate_dc
from sunderkit.damage.forcing import BreakableTarget
from sunderkit.damage.phrase import adamantine_clause
from sunderkit.damage.target import Traits
from sunderkit.games.pathfinder_2.tables import FOR_THE_LIVING, LOCKS, rulings, say
from sunderkit.model.target import EstimatedDC, Stat
from sunderkit.text import listing
from sunderkit.vocabulary.names import WITH_A_LOCK, noun_of

BENDING_METAL_BARS = 30
FORCING_A_LOCK = 5  # What the DC to force a lock adds to its pick DC.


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
    # The types that an adamantine weapon deals in spite of any resistance or immunity.
    except_adamantine: tuple[str, ...] = ()
    until_broken: bool = False
    # Whether the BT stays as it is when the Hit Points change, instead of being half of them.
    has_own_bt: bool = field(default=False, compare=False)
    is_unsound: bool = False
    is_portcullis: bool = False
    is_force: bool = False  # Disintegrate destroys it with no attack roll.
    is_indestructible: bool = False  # Only disintegrate harms it, and by rolling its damage.

    @staticmethod
    def upgrade_stored(data: dict[str, Any]) -> dict[str, Any]:
        """Give `is_portcullis` to an object that was stored without it, going by its name."""
        return {"is_portcullis": names_portcullis(data["name"])} | data

    @property
    def figures(self) -> tuple[str, ...]:
        traits = {"weakness": self.weaknesses, "resistance": self.resistances}
        amounts = (f"{name} {listing(of)}" for name, of in traits.items() if of)
        exception = adamantine_clause(self.except_adamantine)
        return (*super().figures, *amounts, *filter(None, [exception]))

    @property
    def broken_at(self) -> int | None:
        return self.bt

    @property
    def through_at(self) -> int:
        return (self.bt or 0) if self.until_broken else 0

    def dc_to(self, goal: str, remaining: int) -> tuple[int | None, str]:
        """The DC for a way in. Lifting a portcullis uses the DC to force it open."""
        if self.is_portcullis and goal == "lift":
            return self.break_dc, ""
        if self.is_portcullis and goal == "bend" and self.substance == "metal":
            return BENDING_METAL_BARS, ""
        return super().dc_to(goal, remaining)

    def estimated_dc(self, goal: str, remaining: int) -> EstimatedDC | None:
        """Estimate a missing DC.

        An estimated lock takes as many successes as the printed lock of that DC. As with a printed
        lock, the DC to force a locked thing is at least its pick DC plus `FORCING_A_LOCK`.
        """
        goal = "force" if self.is_portcullis and goal == "lift" else goal
        if (dc := estimate_dc(self, goal, __file__)) is None:
            return None
        if goal == "pick":
            return EstimatedDC(dc, successes=dict(LOCKS.values())[dc])
        lock = estimate_dc(self, "pick", __file__) if WITH_A_LOCK.search(self.title) else None
        return EstimatedDC(max(dc, lock + FORCING_A_LOCK) if lock else dc)

    def condition(self, remaining: int) -> str:
        is_broken = remaining and self.standing(remaining)[0] <= (self.bt or 0)
        return "broken" if is_broken else super().condition(remaining)

    def with_figure(self, figure: int) -> Self | None:
        """The object with these Hit Points, or None if they would not be above its BT."""
        bt = self.bt if self.has_own_bt or self.bt is None else figure // 2
        return replace(self, layers=self.layers_with(figure), bt=bt) if (bt or 0) < figure else None

    def phrase_with(self, figure: int) -> str | None:
        """The phrase for the object with these Hit Points.

        Typing both figures turns an estimate into a custom object, so its BT is spelt out too.
        """
        is_lost = self.bt and self.assumed and not self.has_own_bt and "hardness" in self.stem
        phrase = super().phrase_with(figure)
        return f"{phrase}, bt {figure // 2}" if is_lost else phrase


def names_portcullis(name: str) -> bool:
    return noun_of(name) == noun_of("portcullis")
