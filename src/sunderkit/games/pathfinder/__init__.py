"""Pathfinder first edition: hardness, hit points and the break DC."""

from sunderkit.games.pathfinder.attacks import ATTACK_WORDS, PathfinderAttack, read_attack, read_way
from sunderkit.games.pathfinder.objects import MODIFIERS, PathfinderTarget, build, read_object
from sunderkit.games.pathfinder.tables import CATALOGUE
from sunderkit.model.game import Examples, Game

__all__ = ["GAME", "PathfinderAttack", "PathfinderTarget", "build"]

GAME = Game(
    title="Pathfinder first edition",
    target_type=PathfinderTarget,
    attack_type=PathfinderAttack,
    table=CATALOGUE,
    modifiers=MODIFIERS,
    attack_words=ATTACK_WORDS,
    examples=Examples(
        objects=("locked iron door", "manacles", "masonry wall, 2 sections", "treasure chest"),
        attacks=("2d6+12 slashing", "1d10+9 bludgeoning"),
        total="14 slashing",
        ways=("pick 60%", "force +9, large", "lift +7 dc 20"),
    ),
    read_object=read_object,
    build_target=build,
    read_attack=read_attack,
    read_way=read_way,
)
