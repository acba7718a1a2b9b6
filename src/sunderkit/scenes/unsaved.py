"""Scenes in memory, which show what an action would do and store nothing."""

from dataclasses import replace

from sunderkit.campaigns import CampaignGame
from sunderkit.parsing.game import AnyGame
from sunderkit.scenes.actions.campaign import start_in
from sunderkit.scenes.state import Clock, Scene

UNSAVED = 0  # The id of a scene or an object that is not stored. No stored one has it.


def unsaved_scene(game: AnyGame) -> Scene:
    """The scene that would be started in a game or campaign. Its party has the ids it would get."""
    scene = Scene(
        id=UNSAVED,
        name="",
        rules=game.rules,
        revision=0,
        next_id=1,
        clock=Clock(),
        objects=(),
        attackers=(),
        undoable=None,
        redoable=None,
    )
    if not isinstance(game, CampaignGame):
        return scene
    started = start_in(game.campaign, scene).after or scene
    return replace(started, next_id=1 + len(started.attackers))
