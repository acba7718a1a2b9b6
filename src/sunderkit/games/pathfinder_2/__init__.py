"""Pathfinder second edition: Hardness, Hit Points and the Broken Threshold."""

from sunderkit.games.pathfinder_2.attacks import Pathfinder2Attack
from sunderkit.games.pathfinder_2.building import build_target
from sunderkit.games.pathfinder_2.objects import Pathfinder2Target
from sunderkit.games.pathfinder_2.phrase import Pathfinder2Phrase
from sunderkit.games.pathfinder_2.tables import Tables, say
from sunderkit.model.aids import crowbar
from sunderkit.parsing.game import Game

GAME = Game(
    wording=say,
    tables=Tables(__file__),
    phrase_type=Pathfinder2Phrase,
    target_type=Pathfinder2Target,
    attack_type=Pathfinder2Attack,
    build_target=build_target,
    aids=lambda tables: [crowbar("it only saves the -2 for prying")],
)
build = GAME.builder(Pathfinder2Phrase)
