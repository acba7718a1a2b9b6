"""Pathfinder first edition: hardness, hit points and the break DC."""

from sunderkit.games.pathfinder.attacks import PathfinderAttack
from sunderkit.games.pathfinder.building import build_target
from sunderkit.games.pathfinder.objects import PathfinderTarget
from sunderkit.games.pathfinder.phrase import PathfinderPhrase
from sunderkit.games.pathfinder.tables import Tables, say
from sunderkit.games.pathfinder.ways import aids
from sunderkit.parsing.game import Game

GAME = Game(
    wording=say,
    tables=Tables(__file__),
    phrase_type=PathfinderPhrase,
    target_type=PathfinderTarget,
    attack_type=PathfinderAttack,
    build_target=build_target,
    aids=aids,
)
build = GAME.builder(PathfinderPhrase)
