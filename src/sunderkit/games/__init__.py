"""The games. Each is a folder with a `GAME` in it, imported when it is first asked for."""

import re
from importlib import import_module

from sunderkit.model.game import AnyGame
from sunderkit.text import one_of, plain

_FOLDERS = {
    "alacrity": "alacrity",
    "epic-path": "epic_path",
    "5e": "fifth_edition",
    "pf1": "pathfinder",
}

RULES = tuple(_FOLDERS)


def game(rules: str) -> AnyGame:
    """The game that `-r` knows by this name."""
    name = one_of(re.sub("[ _]", "-", plain(rules, "game")), RULES, "game")
    found: AnyGame = import_module(f"{__name__}.{_FOLDERS[name]}").GAME
    return found
