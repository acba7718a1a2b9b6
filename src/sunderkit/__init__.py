"""Break doors, walls and chests in tabletop games: figures, hits and computed odds."""

from importlib import import_module
from typing import TYPE_CHECKING

from sunderkit.errors import (
    AmbiguousNameError,
    InvalidInputError,
    LimitError,
    SheetError,
    StaleError,
    StorageError,
    SunderError,
    UnknownNameError,
)
from sunderkit.games import RULES, game
from sunderkit.model.attack import Attack
from sunderkit.model.game import Game
from sunderkit.model.strike import Strike, hit
from sunderkit.model.target import Target
from sunderkit.odds.stakes import STAKES

__version__ = "0.2.0"

__all__ = [
    "RULES",
    "STAKES",
    "AmbiguousNameError",
    "Attack",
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
    "game",
    "hit",
    "time_to_break",
    "tune",
]

if TYPE_CHECKING:
    from sunderkit.odds.comparing import compare
    from sunderkit.odds.timing import TimeToBreak, time_to_break
    from sunderkit.odds.tuning import Tuning, tune
    from sunderkit.odds.verdict import Odds, assess
else:
    # These need numpy, whose import takes longer than all of `sunder show`.
    _ON_DEMAND = {
        "compare": "odds.comparing",
        "TimeToBreak": "odds.timing",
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
