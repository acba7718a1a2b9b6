"""Adding the objects in a room's description."""

from dataclasses import dataclass

from sunderkit.errors import InvalidInputError
from sunderkit.parsing.rooms import nothing_found, several_objects
from sunderkit.scenes.actions.adding import Add, NewObjects
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.state import Scene
from sunderkit.text import counted, listing, quote, whole

_MOST_NAMED = 6


@dataclass(frozen=True)
class Paste(Action):
    """Add every object whose figures a text gives, as one change.

    Args:
        text: A room's description, or the phrase or figures of a single object.
        only: The objects to add, by their places in the text, counted from 1. By default, all.
        name: What to call the object. It is refused if more than one would be added.
        count: The number of copies of each object.
        hidden: Whether to keep them from the players' view. By default, each is hidden only if
            the text calls that one secret.
        notes: Notes on each object, for the GM's eyes only.
    """

    text: str
    only: tuple[int, ...] | None = None
    name: str | None = None
    count: int = 1
    hidden: bool | None = None
    notes: str = ""

    def apply(self, scene: Scene, context: Context) -> Change:
        room = several_objects(scene.game, self.text)
        if room is None:
            self._places(1)  # This refuses a choice of any object but the first.
            return self._add(self.text).apply(scene, context)
        if not room.found:
            raise InvalidInputError(" ".join(nothing_found(room.skipped)))
        places = self._places(len(room.found))
        if self.name is not None and len(places) > 1:
            raise InvalidInputError(
                f"The name {quote(self.name)} is for one object, and this would add "
                f"{len(places):,}. Leave it out, and rename them afterwards."
            )
        new_objects = NewObjects(scene)
        lines: list[str] = []
        for found in (room.found[place - 1] for place in places):
            new_objects.add(self._add(found.phrase), target=found.target)
            lines.append(f'{new_objects.objects[-self.count].name}: read as "{found.phrase}".')
            lines += (f"  {each}" for each in found.target.assumptions)
        names = [each.name for each in new_objects.objects]
        added = listing(names) if len(names) <= _MOST_NAMED else counted(len(names), "object")
        hidden = sum(each.hidden for each in new_objects.objects)
        how = ", hidden" if hidden == len(names) else f", {hidden:,} of them hidden"
        summary = f"Added {added}{how if hidden else ''}."
        return new_objects.change(summary, (*lines, *room.skipped))

    def _add(self, phrase: str) -> Add:
        return Add(phrase, self.name, self.count, self.hidden, self.notes)

    def _places(self, found: int) -> list[int]:
        """The places, from 1, of the objects to add, out of the number that were found."""
        if self.only is None:
            return list(range(1, found + 1))
        if not self.only:
            raise InvalidInputError("No object is chosen. Choose at least one.")
        return sorted({whole(each, "An object's place", 1, found) for each in self.only})
