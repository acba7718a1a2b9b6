"""The scene on the table, and all that the players may know of it."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Lock
from typing import Literal

from sunderkit.errors import SunderError
from sunderkit.scenes import Scene, SceneStore, players_hits, players_names
from sunderkit.scenes.state import AnyObject

Band = Literal["untouched", "scratched", "battered", "failing", "down"]


@dataclass
class SeenObject:
    name: str
    band: Band
    opened: bool
    hits: int  # It rises when a hit lands.


@dataclass
class PlayersView:
    """It has no ids and no revision, whose gaps would betray hidden objects."""

    round: int | None = None  # None when no scene is on the table.
    objects: list[SeenObject] = field(default_factory=list)


def players_view(scene: Scene) -> PlayersView:
    names = players_names(scene)
    revealed = (each for each in scene.objects if each.id in names)
    seen = [SeenObject(names[e.id], _band(e), e.opened, players_hits(scene, e)) for e in revealed]
    return PlayersView(scene.clock.round, seen)


def _band(thing: AnyObject) -> Band:
    left, points = thing.remaining, thing.target.points
    if left in (0, points):
        return "untouched" if left else "down"
    return "scratched" if 3 * left > 2 * points else "battered" if 3 * left > points else "failing"


class Table:
    """It polls the store, since a change may come from the command line in another process."""

    def __init__(self, store: SceneStore) -> None:
        self.is_closing = False
        self._store = store
        self._lock = Lock()
        self._view = PlayersView()
        self._shown: tuple[int, int] | None = None
        self._looked_at = 0.0

    @property
    def scene_id(self) -> int | None:
        on_table = self._store.table()
        return on_table.id if on_table else None

    def view(self, max_age: float = 0) -> PlayersView:
        """However many players ask, the store is read once in `max_age` seconds."""
        with self._lock:
            if time.monotonic() - self._looked_at >= max_age:
                self._looked_at = time.monotonic()
                # An error's message may name files or scenes, so the players keep what they had.
                with suppress(SunderError):
                    self._look()
            return self._view

    def _look(self) -> None:
        on_table = self._store.table()
        latest = (on_table.id, on_table.revision) if on_table else None
        if latest != self._shown:
            self._view = players_view(self._store.scene(latest[0])) if latest else PlayersView()
            self._shown = latest
