"""Break doors, walls and chests in tabletop games: figures, hits and computed odds."""

from importlib import import_module
from typing import TYPE_CHECKING

from sunderkit import games
from sunderkit.errors import (
    AmbiguousNameError,
    CampaignError,
    InvalidInputError,
    LimitError,
    SheetError,
    StaleError,
    StorageError,
    SunderError,
    UnknownNameError,
)
from sunderkit.games import RULES
from sunderkit.model.attack import Attack
from sunderkit.model.strike import Strike, hit
from sunderkit.model.target import Target
from sunderkit.odds.stakes import STAKES
from sunderkit.parsing.game import AnyGame, Game

__version__ = "0.2.0"

__all__ = [
    "RULES",
    "STAKES",
    "AmbiguousNameError",
    "Attack",
    "CampaignError",
    "Game",
    "InvalidInputError",
    "LimitError",
    "Odds",
    "SheetError",
    "StaleError",
    "StorageError",
    "Strike",
    "SunderError",
    "Target",
    "TimeToBreak",
    "Tuning",
    "UnknownNameError",
    "assess",
    "compare",
    "explain",
    "game",
    "hit",
    "roles",
    "time_to_break",
    "tune",
]


def game(rules: str) -> AnyGame:
    """Get a game, which reads objects and attacks.

    Args:
        rules: What `-r` takes: one of `RULES`, or the name of a stored campaign.

    Returns:
        The game, with the campaign's entries and rulings if it is one.

    Raises:
        UnknownNameError: If no game or campaign has that name.
        StorageError: If the stored campaigns cannot be read.
    """
    if games.rules_named(rules):
        return games.game(rules)
    from sunderkit.campaigns import CampaignStore  # Only a campaign pays for the database.

    return CampaignStore().game(rules)


if TYPE_CHECKING:
    from sunderkit.campaigns.party import roles
    from sunderkit.odds.comparing import compare
    from sunderkit.odds.report import explain
    from sunderkit.odds.result import TimeToBreak
    from sunderkit.odds.timing import time_to_break
    from sunderkit.odds.tuning import Tuning, tune
    from sunderkit.odds.verdict import Odds, assess
else:
    # These need numpy or the database, whose imports would double the time of `sunder show`.
    _ON_DEMAND = {
        "roles": "campaigns.party",
        "compare": "odds.comparing",
        "explain": "odds.report",
        "TimeToBreak": "odds.result",
        "time_to_break": "odds.timing",
        "Tuning": "odds.tuning",
        "tune": "odds.tuning",
        "Odds": "odds.verdict",
        "assess": "odds.verdict",
    }

    def __getattr__(name: str) -> object:
        if name not in _ON_DEMAND:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_ON_DEMAND[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_ON_DEMAND})
