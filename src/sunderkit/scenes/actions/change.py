"""An action, and the change that it works out."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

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
    object_id: int | None = None  # Release 0.2.0 and earlier stored only the name.


@dataclass(frozen=True)
class ObjectLines:
    """Those of a change's lines that are about just one of its objects."""

    object_id: int
    lines: tuple[str | Step, ...] = ()


@dataclass(frozen=True)
class Change:
    """What an action has worked out, before the store records it.

    Attributes:
        after: The scene afterwards. It is None if nothing happened, so there is nothing to record.
        summary: One sentence for the log.
        lines: The details under the summary.
        about: The ids of the objects concerned.
        blows: Each swing's strike on each object.
        is_play: Whether it is a swing, a try or work, as against arranging the scene.
        round: The round that the log files it under, if not the one that it began in.
        by_object: Each object's own lines, for a hit or work on several.
    """

    after: Scene | None
    summary: str
    lines: tuple[str | Step, ...] = ()
    about: tuple[int, ...] = ()
    blows: tuple[Blow, ...] = ()
    is_play: bool = False
    round: int | None = None
    by_object: tuple[ObjectLines, ...] = ()


@dataclass(frozen=True)
class Context:
    """What an action needs besides the scene: dice, and a way to report on slow work."""

    rng: Random = field(default_factory=Random)
    progress: ProgressCallback = lambda _: None


class Action(ABC):
    """Something to do in a scene. Pass one to `SceneStore.do`, which records it for undo.

    An action is a plain value, and its fields are also the body of its request in the JSON API.
    An object or attacker may be given by id, by name, or by a beginning or a word of the name
    that no other has.
    """

    @abstractmethod
    def apply(self, scene: Scene, context: Context) -> Change:
        """Work out what the action does to a scene, and store nothing.

        Args:
            scene: The scene as it stands.
            context: The dice to roll, and the callback for progress.

        Returns:
            The scene afterwards, with the sentences for the log.

        Raises:
            SunderError: If a name matches nothing, or a value is unreadable or past a limit.
        """

    def overwrites(self, scene: Scene) -> AnyObject | Clock | None:
        """Name the part of the scene that this action replaces outright.

        The store refuses the action if another device has changed that part unseen.

        Args:
            scene: The scene as it stands.

        Returns:
            An object or the clock, or None if the action is safe after any other change.
        """
        return None


def already_through(thing: AnyObject) -> str:
    """The sentence for an act on an object that is broken or open already."""
    state = thing.condition if thing.breached else "open"
    return f"{thing.name} is already {state}, so nothing changes."
