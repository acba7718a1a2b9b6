"""A scene to try things on, made from any game's own examples."""

from itertools import count

from sunderkit.scenes import Action, Add, Deadline, Scene, SceneStore, SetAttacker
from sunderkit.scenes.naming import name_key


def free_name(store: SceneStore, wanted: str) -> str:
    taken = {name_key(each.name) for each in store.scenes()}
    names = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if name_key(name) not in taken)


def set_up_sample(store: SceneStore, scene: Scene) -> Scene:
    examples = scene.game.examples
    door, irons, wall, chest = examples.objects
    first, second = examples.attacks
    actions: list[Action] = [
        Add(door, "Cell door", notes="Rusted at the hinges"),
        Add(irons, "Irons"),
        Add(wall, "Outer wall", notes="Faces the canal"),
        Add(chest, "Strongbox", hidden=True, notes="Under the warden's desk"),
        SetAttacker("Fighter", first, on="Cell door"),
        SetAttacker("Rogue", second, on="Cell door"),
        Deadline(4, "Guards"),
    ]
    for action in actions:
        scene = store.do(scene.id, action).scene
    return scene
