"""Fifth edition: AC, hit points and the damage threshold."""

from sunderkit.games.fifth_edition.attacks import (
    ATTACK_WORDS,
    FifthEditionAttack,
    read_attack,
    read_way,
)
from sunderkit.games.fifth_edition.objects import MODIFIERS, FifthEditionTarget, build, read_object
from sunderkit.games.fifth_edition.tables import CATALOGUE
from sunderkit.model.game import Examples, Game

__all__ = ["GAME", "FifthEditionAttack", "FifthEditionTarget", "build"]

GAME = Game(
    title="Fifth edition",
    target_type=FifthEditionTarget,
    attack_type=FifthEditionAttack,
    table=CATALOGUE,
    modifiers=MODIFIERS,
    attack_words=ATTACK_WORDS,
    examples=Examples(
        objects=("large iron door", "manacles", "wall of stone, 2 sections", "chest"),
        attacks=("+7 to hit, 1d12+4 slashing", "+5 to hit, 1d6+3 piercing"),
        total="14 slashing",
        ways=("pick 60%", "force +5, dc 20, advantage", "lift +7 dc 20"),
    ),
    read_object=read_object,
    build_target=build,
    read_attack=read_attack,
    read_way=read_way,
)
