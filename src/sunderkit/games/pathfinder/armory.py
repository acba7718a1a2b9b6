"""Pathfinder's weapons, with the siege engines that no other game has."""

from functools import cache

from sunderkit.damage.weapons import Armory, Weapon, letters
from sunderkit.games.pathfinder.tables import TYPES
from sunderkit.vocabulary.tables import read_table


class PathfinderArmory(Armory):
    """The shared weapons, and Ultimate Combat's engines.

    The engines are kept out of the shared table, since in another game "large ram" is a ram in a
    Large creature's hands, and "heavy ballista" is just a ballista.
    """

    def __init__(self) -> None:
        super().__init__(__file__, TYPES.translate)
        for row in read_table(__file__, "siege_attacks.csv", Weapon):
            self.rows[row.name] = row
            self._by_letters |= {letters(name): row for name in (row.name, *row.aliases)}


armory = cache(PathfinderArmory)
