"""Fifth edition: AC, hit points and the damage threshold."""

from sunderkit.games.fifth_edition.attacks import FifthEditionAttack
from sunderkit.games.fifth_edition.building import build_target
from sunderkit.games.fifth_edition.objects import FifthEditionTarget
from sunderkit.games.fifth_edition.phrase import FifthEditionPhrase
from sunderkit.games.fifth_edition.tables import Tables, say
from sunderkit.games.fifth_edition.ways import AIDS
from sunderkit.parsing.game import Game

GAME = Game(
    wording=say,
    tables=Tables(__file__),
    phrase_type=FifthEditionPhrase,
    target_type=FifthEditionTarget,
    attack_type=FifthEditionAttack,
    build_target=build_target,
    aids=lambda tables: AIDS,
)
build = GAME.builder(FifthEditionPhrase)
