"""The scene on the table, and all that the players may know of it."""

import time
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from threading import Lock
from typing import Literal, NamedTuple

from sunderkit.errors import SunderError
from sunderkit.scenes import Scene, SceneStore, players_hits, players_names
from sunderkit.scenes.state import AnyObject

Band = Literal["untouched", "scratched", "battered", "failing", "down"]

_FLASH_SECONDS = 2.5


@dataclass(frozen=True)
class SeenObject:
    name: str
    band: Band
    opened: bool
    hits: int  # The hits that the players have seen land.


@dataclass(frozen=True)
class PlayersView:
    """It has no ids and no revision, whose gaps would betray hidden objects."""

    round: int | None = None  # None when no scene is on the table.
    objects: tuple[SeenObject, ...] = ()


@dataclass(frozen=True)
class PageView(PlayersView):
    """The view, with what only the players' page has and the JSON does not."""

    when: str = ""  # The round, as the page's heading says it.


class Showing(NamedTuple):
    view: PageView
    struck: frozenset[str]  # The names of the objects that a hit has just landed on.


def players_view(scene: Scene) -> PageView:
    things = {each.id: each for each in scene.objects}
    named = ((name, things[id_]) for id_, name in players_names(scene).items())
    seen = [SeenObject(name, _band(e), e.opened, players_hits(scene, e)) for name, e in named]
    return PageView(scene.clock.round, tuple(seen), scene.when)


def _band(thing: AnyObject) -> Band:
    """Say roughly how damaged an object is, in thirds of the way to being through."""
    spare = thing.target.through_at
    left, points = max(0, thing.remaining - spare), thing.target.points - spare
    if left in (0, points):
        return "untouched" if left else "down"
    return "scratched" if 3 * left > 2 * points else "battered" if 3 * left > points else "failing"


def _hit_times(
    before: Scene, after: Scene, earlier: dict[int, float], now: float
) -> dict[int, float]:
    """When each object was last hit, by id, unless that has been undone or repaired since."""
    things, times = {each.id: each for each in before.objects}, {}
    for new in after.objects:
        old = things.get(new.id, new)
        has_changed = (new.hits_seen, new.damage) != (old.hits_seen, old.damage)
        if has_changed and players_hits(after, new) > players_hits(before, old):
            times[new.id] = now
        elif new.id in earlier and not has_changed and new.name == old.name:
            times[new.id] = earlier[new.id]
    return times


class PlayersTable:
    """The players' view, kept up to date by polling, as another process may change the store."""

    def __init__(self, store: SceneStore) -> None:
        self.waiting: set[str] = set()  # The browsers that have a request held open.
        self._store = store
        self._lock = Lock()
        self._scene: Scene | None = None
        self._view = PageView()
        self._looked_at = -inf
        self._flashes: dict[int, tuple[str, float]] = {}  # By object id: name, time of the hit.

    @property
    def scene_id(self) -> int | None:
        on_table = self._store.table()
        return on_table.id if on_table else None

    def look(self, max_age: float = 0) -> Showing:
        """Return what the players see now. The store is read at most once in `max_age` seconds."""
        with self._lock:
            now = time.monotonic()
            if now - self._looked_at >= max_age:
                # An error's message may name files or scenes, so the players keep what they had.
                with suppress(SunderError):
                    self._catch_up(now)
                    self._looked_at = now
            struck = (name for name, at in self._flashes.values() if now - at < _FLASH_SECONDS)
            return Showing(self._view, frozenset(struck))

    def _catch_up(self, now: float) -> None:
        """Reread the scene on the table if it has changed, and note which objects were hit."""
        on_table, before = self._store.table(), self._scene
        if on_table is None:
            self._scene, self._view, self._flashes = None, PageView(), {}
        elif before is None or (before.id, before.revision) != (on_table.id, on_table.revision):
            scene = self._store.scene(on_table.id)
            hit_at = {}
            # After a spell with nobody watching, a hit may be long past.
            if before and before.id == scene.id and now - self._looked_at < _FLASH_SECONDS:
                earlier = {id_: at for id_, (_, at) in self._flashes.items()}
                hit_at = _hit_times(before, scene, earlier, now)
            names = players_names(scene)
            self._scene, self._view = scene, players_view(scene)
            self._flashes = {id_: (names[id_], at) for id_, at in hit_at.items() if id_ in names}
