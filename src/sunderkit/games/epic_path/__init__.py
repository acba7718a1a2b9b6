"""Epic Path: Sunder DC and Durability."""

from sunderkit.games.epic_path.attacks import EpicPathAttack
from sunderkit.games.epic_path.building import build_target
from sunderkit.games.epic_path.objects import EpicPathTarget
from sunderkit.games.epic_path.phrase import EpicPathPhrase
from sunderkit.games.epic_path.tables import Tables, say
from sunderkit.model.aids import TAKE_10
from sunderkit.parsing.game import Game

GAME = Game(
    wording=say,
    tables=Tables(__file__),
    phrase_type=EpicPathPhrase,
    target_type=EpicPathTarget,
    attack_type=EpicPathAttack,
    build_target=build_target,
    aids=lambda tables: [TAKE_10],
    pick_is_weapon=True,
)
build = GAME.builder(EpicPathPhrase)
