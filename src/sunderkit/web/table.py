"""The scene on the table, and all that the players may know of it."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from threading import Lock
from typing import Literal

from sunderkit.errors import SunderError
from sunderkit.scenes import Scene, SceneStore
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


def players_names(scene: Scene) -> dict[int, str]:
    """What the players call each revealed object, by its id."""
    revealed = [each for each in scene.objects if not each.hidden]
    given = {each.name.casefold() for each in revealed if each.named}

    @cache
    def free_names(kind: str) -> Iterator[str]:
        numbered = (f"{kind.capitalize()} {number}" for number in count(1))
        return (name for name in numbered if name.casefold() not in given)

    return {e.id: e.name if e.named else next(free_names(e.target.kind)) for e in revealed}


def players_view(scene: Scene) -> PlayersView:
    names = players_names(scene)
    revealed = (each for each in scene.objects if each.id in names)
    seen = [SeenObject(names[e.id], _band(e), e.opened, e.hits_seen) for e in revealed]
    return PlayersView(scene.clock.round, seen)


def _band(thing: AnyObject) -> Band:
    left, points = thing.remaining, thing.target.points
    if left in (0, points):
        return "untouched" if left else "down"
    return "scratched" if 3 * left > 2 * points else "battered" if 3 * left > points else "failing"


class Table:
    """It polls the store, since a change may come from the command line in another process."""

    def __init__(self, store: SceneStore) -> None:
        current = store.current()
        self.scene_id = current.id if current else None
        self.is_closing = False
        self._store = store
        self._lock = Lock()
        self._view = PlayersView()
        self._shown: tuple[int, int] | None = None
        self._looked_at = 0.0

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
        on_table = (each for each in self._store.scenes() if each.id == self.scene_id)
        latest = next(((each.id, each.revision) for each in on_table), None)
        if latest != self._shown:
            self._view = players_view(self._store.scene(latest[0])) if latest else PlayersView()
            self._shown = latest

    def offer(self, scene: Scene) -> Scene:
        """Put a new scene on the table if none is there."""
        if self.view().round is None:
            self.scene_id = scene.id
        return scene
