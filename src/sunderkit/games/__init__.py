"""The games. Each is a folder with a `GAME` in it, imported when it is first asked for."""

import re
from importlib import import_module

from sunderkit.parsing.game import AnyGame
from sunderkit.text import one_of, plain

_FOLDERS = {
    "alacrity": "alacrity",
    "epic-path": "epic_path",
    "5e": "fifth_edition",
    "pf1": "pathfinder",
    "pf2": "pathfinder_2",
}

RULES = tuple(_FOLDERS)


def rules_named(name: str) -> str | None:
    """The game's name as `RULES` has it ("epic-path" for "Epic Path"), or None for any other."""
    spelt = re.sub("[ _]", "-", plain(name, "game")).lower()
    return spelt if spelt in RULES else None


def game(rules: str) -> AnyGame:
    """Get one of the games.

    Args:
        rules: One of `RULES`, in any case, and with spaces or underscores for hyphens.

    Returns:
        The game, which reads objects and attacks by its own rules.

    Raises:
        InvalidInputError: If no game has that name.
    """
    name = rules_named(rules) or one_of(rules, RULES, "game")
    found: AnyGame = import_module(f"{__name__}.{_FOLDERS[name]}").GAME
    return found
