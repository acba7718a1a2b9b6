"""A scene to try things on, made from any game's own examples."""

from sunderkit.parsing.game import AnyGame
from sunderkit.scenes import Action, Add, Deadline, Gather, SetAttacker


def sample_actions(game: AnyGame) -> list[Action]:
    examples = game.examples
    door, irons, wall, chest = examples.objects
    first, second = examples.attacks
    two = [
        SetAttacker("Fighter", first, on="Cell door"),
        SetAttacker("Rogue", second, on="Cell door"),
    ]
    return [
        Add(door, "Cell door", notes="Rusted at the hinges"),
        Add(irons, "Irons"),
        Add(wall, "Outer wall", notes="Faces the canal"),
        Add(chest, "Strongbox", hidden=True, notes="Under the warden's desk"),
        *([Gather("Cell door")] if game.party else two),
        Deadline(4, "Guards"),
    ]
