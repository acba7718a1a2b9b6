"""What the games' rulings on the wrong tool have in common."""

from typing import Any

from sunderkit.damage.attack import DamageAttack
from sunderkit.damage.target import DamageTarget
from sunderkit.parsing.everyday.substances import family_of


def is_hard_wall(target: DamageTarget) -> bool:
    """Whether the target is a wall of stone or metal that no spell made."""
    is_wall = target.kind == "wall" and not target.is_spell
    return is_wall and family_of(target.substance) in ("stone", "metal")


def meets_vulnerability(attack: DamageAttack[Any], target: DamageTarget) -> bool:
    """Whether the attack has any damage type that the target is vulnerable to."""
    return any(attack.types.plain(part.type) in target.traits.vulnerable for part in attack.parts)
