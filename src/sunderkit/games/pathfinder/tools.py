"""Which weapons smash what, in Pathfinder."""

from typing import TYPE_CHECKING

from sunderkit.damage.tools import meets_vulnerability
from sunderkit.games.pathfinder.tables import say
from sunderkit.wording import Line

if TYPE_CHECKING:
    from sunderkit.games.pathfinder.attacks import PathfinderAttack
    from sunderkit.games.pathfinder.objects import PathfinderTarget

LEAST_HARDNESS_TO_STOP_PIERCING = 5


def wrong_tool(attack: "PathfinderAttack", target: "PathfinderTarget") -> Line | None:
    """Only where the weapon is named, or its type settles it."""
    if _is_exempt(attack, target):
        return None
    types = {part.type for part in attack.parts}
    if target.substance == "rope" and types == {"bludgeoning"}:
        return say.blunt_on_rope()
    name = attack.called or attack.weapon
    is_piercing = attack.main_type == "piercing" if name else types == {"piercing"}
    if is_piercing and target.hardness >= LEAST_HARDNESS_TO_STOP_PIERCING:
        return say.piercing(hardness=target.hardness)
    if name and attack.tool != "hammer" and _is_melee_on_stone(attack, target):
        return say.weapon_on_stone(weapon=name)
    return None


def advice(attack: "PathfinderAttack", target: "PathfinderTarget") -> tuple[Line, ...]:
    """For a tool that is not named."""
    is_unknown = not (attack.weapon or attack.called) and not _is_exempt(attack, target)
    return (say.stone(),) if is_unknown and _is_melee_on_stone(attack, target) else ()


def _is_exempt(attack: "PathfinderAttack", target: "PathfinderTarget") -> bool:
    return (
        attack.tool in ("pick", "siege", "spell")
        or attack.siege
        or attack.adamantine
        or attack.ignore_hardness
        or target.is_spell
        or meets_vulnerability(attack, target)
    )


def _is_melee_on_stone(attack: "PathfinderAttack", target: "PathfinderTarget") -> bool:
    is_melee = attack.main_type in ("", "slashing", "piercing", "bludgeoning") and not attack.ranged
    return is_melee and target.substance == "stone" and target.kind in ("wall", "door")
