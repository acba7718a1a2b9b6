"""An Alacrity object: its Soak, SI and wards, and what its construction calls for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any

from sunderkit.damage.target import DamageTarget
from sunderkit.errors import InvalidInputError
from sunderkit.games.alacrity.tables import WARDS, rulings, say
from sunderkit.model.target import Stat
from sunderkit.parsing.everyday.substances import family_of
from sunderkit.text import listing
from sunderkit.wording import Line

if TYPE_CHECKING:
    from sunderkit.games.alacrity.construction import Construction

TOOLS_FOR_STONE = ("pick", "hammer", "siege")
BURNING = ("paper", "straw", "cloth", "ice")  # The game itself says only that wood burns.

# The line of an object's working that quotes the phrase of a campaign's entry.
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
    pick_dc: None = None  # Locks have no DC in this game, so this field is not a `Stat`.
    # The name from which the object's construction is read. It is kept when a campaign's entry
    # gives the object another name.
    read_as: str = field(default="", compare=False)

    @property
    def figures(self) -> tuple[str, ...]:
        ward = "warded" if self.wards == WARDS else f"warded against {listing(self.wards)}"
        return (*super().figures, ward) if self.wards else super().figures

    def trying(self, way: str) -> str:
        """An example of how to type a try at forcing it or picking its lock."""
        return "force, strength 10, difficulty 12" if way == "force" else f"{way} 60%"

    def no_dc(self, goal: str, with_own: str) -> InvalidInputError:
        """The refusal of a d20 try. Alacrity has Strength checks and percentages, and no DCs."""
        return (say.no_pick_dc if goal == "pick" else say.strength_check).refusal()

    def calls_for_roll(self, attacks: Sequence[Any]) -> Line | None:
        """Say why the table should roll even with nothing at stake, or return None.

        The game rolls for a reinforced object, unless a siege engine attacks it.
        """
        if (
            any(attack.is_siege_engine for attack in attacks)
            or not self._construction.is_reinforced
        ):
            return None
        return say.very_tough()

    @property
    def is_hard_mass(self) -> bool:
        """Whether it is one solid mass of stone or metal, such as an anvil."""
        is_hard = family_of(self.substance) in ("stone", "metal")
        return is_hard and self.kind not in ("door", "container") and self._construction.is_solid

    @property
    def _construction(self) -> "Construction":
        # Imported late, so that only a verdict loads the tables of everyday things.
        from sunderkit.games.alacrity.construction import construction_of

        return construction_of((self.read_as or self._stored_phrase).partition(",")[0])

    @property
    def _stored_phrase(self) -> str:
        """The phrase that made an object stored without `read_as`.

        The title of a campaign's entry is only its name, so its phrase comes from its working.
        """
        texts = [found[1] for line in self.working if (found := _HOUSE_ENTRY.fullmatch(line))]
        return texts[-1] if texts else self.title

    def is_right_tool(self, attack: Any) -> bool:
        is_made_for_it = attack.tool in TOOLS_FOR_STONE or attack.is_siege_engine
        return self.substance == "stone" and is_made_for_it

    @property
    def burns_by_ruling(self) -> bool:
        """Whether it is vulnerable to fire, and of a substance that our ruling makes so."""
        return self.substance in BURNING and "fire" in self.traits.vulnerable

    @property
    def stops_poor_tools(self) -> bool:
        return self.substance == "stone"
