"""Alacrity Fantasy: Material Soak and Structural Integrity."""

from sunderkit.games.alacrity.attacks import ATTACK_WORDS, AlacrityAttack, read_attack, read_way
from sunderkit.games.alacrity.objects import (
    CATALOGUE,
    MODIFIERS,
    AlacrityTarget,
    build,
    read_object,
)
from sunderkit.model.game import Examples, Game

__all__ = ["GAME", "AlacrityAttack", "AlacrityTarget", "build"]

GAME = Game(
    title="Alacrity",
    target_type=AlacrityTarget,
    attack_type=AlacrityAttack,
    table=CATALOGUE,
    modifiers=MODIFIERS,
    attack_words=ATTACK_WORDS,
    examples=Examples(
        objects=(
            "reinforced wooden door",
            "iron manacles",
            "thin stone wall, 2 sections",
            "small wooden chest",
        ),
        attacks=("2d10 slashing", "2d10+2 bludgeoning, 60% to hit"),
        total="14 slashing",
        ways=("pick 60%", "force, strength 10, difficulty 12", "lift +7 dc 20"),
    ),
    read_object=read_object,
    build_target=build,
    read_attack=read_attack,
    read_way=read_way,
)
