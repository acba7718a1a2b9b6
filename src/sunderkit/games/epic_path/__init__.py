"""Epic Path: Sunder DC and Durability."""

from sunderkit.games.epic_path.attacks import EpicPathAttack
from sunderkit.games.epic_path.objects import build
from sunderkit.games.epic_path.phrases import ATTACK_WORDS, MODIFIERS, read_attack, read_object
from sunderkit.games.epic_path.tables import CATALOGUE
from sunderkit.games.epic_path.target import EpicPathTarget
from sunderkit.model.game import Examples, Game

__all__ = ["GAME", "EpicPathAttack", "EpicPathTarget", "build"]

GAME = Game(
    title="Epic Path",
    target_type=EpicPathTarget,
    attack_type=EpicPathAttack,
    table=CATALOGUE,
    modifiers=MODIFIERS,
    attack_words=ATTACK_WORDS,
    examples=Examples(
        objects=("reinforced wood door", "manacles", "brick wall, 7 ft thick", "steel chest"),
        attacks=("+19 sunder", "+15"),
        total="28 sunder",
        ways=("pick 60%", "lift +7 dc 20"),
    ),
    read_object=read_object,
    build_target=build,
    read_attack=read_attack,
)
