"""Alacrity Fantasy: Material Soak and Structural Integrity."""

from sunderkit.games.alacrity.attacks import AlacrityAttack
from sunderkit.games.alacrity.building import build_target
from sunderkit.games.alacrity.objects import AlacrityTarget
from sunderkit.games.alacrity.phrase import AlacrityPhrase
from sunderkit.games.alacrity.tables import Tables, say
from sunderkit.games.alacrity.ways import read_way
from sunderkit.parsing.game import Game

GAME = Game(
    wording=say,
    tables=Tables(__file__),
    phrase_type=AlacrityPhrase,
    target_type=AlacrityTarget,
    attack_type=AlacrityAttack,
    build_target=build_target,
    read_own_way=read_way,
)
build = GAME.builder(AlacrityPhrase)
