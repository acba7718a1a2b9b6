"""Actions that decide whether the players see an object."""

from dataclasses import dataclass, replace

from sunderkit.naming import Ref
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.state import Scene


def _with_hidden(scene: Scene, name: Ref, hidden: bool, outcome: str) -> Change:
    thing = scene.object(name)
    summary = f"{thing.name} {outcome}"
    if thing.hidden == hidden:
        return Change(None, f"Nothing to change. {summary}", about=(thing.id,))
    return Change(scene.updated(replace(thing, hidden=hidden)), summary, about=(thing.id,))


@dataclass(frozen=True)
class Hide(Action):
    """Keep an object from the players' view.

    Args:
        name: The object, by its name or id.
    """

    name: Ref

    def apply(self, scene: Scene, context: Context) -> Change:
        return _with_hidden(scene, self.name, True, "is hidden from the players.")


@dataclass(frozen=True)
class Reveal(Action):
    """Show an object in the players' view.

    Args:
        name: The object, by its name or id.
    """

    name: Ref

    def apply(self, scene: Scene, context: Context) -> Change:
        return _with_hidden(scene, self.name, False, "is revealed to the players.")
