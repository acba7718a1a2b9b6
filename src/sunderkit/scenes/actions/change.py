"""An action, and the change that it works out."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from sunderkit.model.strike import Strike
from sunderkit.scenes.state import AnyObject, Clock, Scene
from sunderkit.wording import Step

# Called during a long job with the part of it that is done, from 0 to 1.
ProgressCallback = Callable[[float], None]


@dataclass(frozen=True)
class Blow:
    """One swing's strike on one object."""

    name: str
    strike: Strike


@dataclass(frozen=True)
class Change:
    after: Scene | None  # None if nothing happened, so that there is nothing to record.
    summary: str
    lines: tuple[str | Step, ...] = ()
    about: tuple[int, ...] = ()  # The ids of the objects concerned.
    blows: tuple[Blow, ...] = ()
    is_play: bool = False  # A swing, a try or work, as against arranging the scene.
    round: int | None = None  # Where the log files it, if not under the round that it began in.


@dataclass(frozen=True)
class Context:
    rng: Random
    progress: ProgressCallback


class Action(ABC):
    # The web API takes actions as request bodies, and must not ignore a mistyped key.
    __pydantic_config__: ClassVar = {"extra": "forbid"}

    @abstractmethod
    def apply(self, scene: Scene, context: Context) -> Change: ...

    def overwrites(self, scene: Scene) -> AnyObject | Clock | None:
        """The object or round that it must not replace unseen, if another device has changed it."""
        return None


def already_through(thing: AnyObject) -> str:
    state = thing.condition if thing.breached else "open"
    return f"{thing.name} is already {state}, so nothing changes."
