"""Adding objects to a scene, each under a name that is free."""

from dataclasses import dataclass, replace

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.model.target import Target
from sunderkit.naming import name_key
from sunderkit.parsing.pasted.rooms import lines_on_one_object
from sunderkit.parsing.reading import StrictText
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.secrets import called_secret
from sunderkit.scenes.state import AnyObject, Scene, SceneObject
from sunderkit.text import checked, first_few, listing, one_line, quote, whole

_MOST_NAMED = 6  # The most objects that one notice lists by name.


@dataclass(frozen=True)
class Add(Action):
    """Add an object to the scene, or several numbered copies of one.

    Args:
        object: A phrase such as "strong wooden door", or the object's pasted figures. It may
            give the number of copies, as "3 stone idols" does.
        name: What the GM and the players call it. By default, it is named after its phrase, and
            the players see only its kind.
        count: The number of copies.
        hidden: Whether to keep it from the players' view. By default, it is hidden only if it is
            called secret, hidden or concealed.
        notes: Notes for the GM's eyes only.
        damage: The damage that it has taken already. If the phrase gives the number of copies,
            only the first has taken it.
    """

    object: str
    name: str | None = None
    count: int = 1
    hidden: bool | None = None
    notes: str = ""
    damage: int = 0

    def apply(self, scene: Scene, context: Context) -> Change:
        new_objects = NewObjects(scene)
        wanted = with_typed_count(self, scene)
        strict = new_objects.add(wanted)
        if wanted.count != self.count:
            new_objects.objects[1:] = (replace(each, damage=0) for each in new_objects.objects[1:])
        first, last = new_objects.objects[0], new_objects.objects[-1]
        names = first.name if first is last else f"{first.name} to {last.name}"
        which = "" if last.damage else " the first"
        damaged = f",{which} with {first.points_left} left" if first.damage else ""
        summary = f"Added {names}{', hidden' if first.hidden else ''}{damaged}."
        lines = described(first.target, strict)
        if strict.is_pasted:
            sources, warnings = lines_on_one_object(scene.game, wanted.object)
            lines = (*warnings, *lines, *sources)
        return new_objects.change(summary, lines)


def with_typed_count(wanted: Add, scene: Scene) -> Add:
    """Move any count in the phrase, as in "3 stone idols", to `count`."""
    copies = scene.game.object_parser.copies(wanted.object)
    if copies is None:
        return wanted
    if wanted.count not in (1, copies.number):
        raise InvalidInputError(
            f"{quote(wanted.object)} is {copies.number:,}, but the count is "
            f"{quote(wanted.count, 12)}. Keep one."
        )
    return replace(wanted, object=copies.text, count=copies.number)


class NewObjects:
    """Objects on their way into a scene, each with a name that is free."""

    def __init__(self, scene: Scene) -> None:
        self.objects: list[AnyObject] = []
        self._scene = scene
        self._secrets: dict[str, list[str]] = {}  # The names of those hidden for each such word.
        self._taken = {name_key(each.name) for each in scene.objects}
        self._numbers: dict[str, int] = {}  # The last number tried after each name.
        self._read: dict[str, tuple[StrictText, Target]] = {}  # Each text is read only once.

    def add(
        self,
        wanted: Add,
        *,
        name_is_secret: bool = False,
        target: Target | None = None,
        secret: str = "",
    ) -> StrictText:
        """Add the copies that `wanted` asks for, and return how its text was read.

        With `name_is_secret`, the players do not see its name. A caller that has read the text
        already passes the `target` that it gives, which saves reading it again. `secret` is a word
        that called the object secret in some other text, such as the room that it came from.
        """
        text, game = wanted.object, self._scene.game
        if target:
            self._read[text] = StrictText(text), target
        elif not isinstance(text, str) or text not in self._read:
            reading = game.read_object(text)
            self._read[text] = reading, reading.value
        strict, target = self._read[text]
        count = whole(wanted.count, "The count", 1, limits.OBJECTS)
        if len(self._scene.objects) + len(self.objects) + count > limits.OBJECTS:
            raise TooManyObjectsError
        notes = checked(wanted.notes, "note", limits.NOTES)
        damage = whole(wanted.damage, "The damage", 0, target.points)
        base = target.name if wanted.name is None else one_line(wanted.name, "name")
        if count == 1 and wanted.name is not None and name_key(base) in self._taken:
            raise name_in_use(base)
        if wanted.hidden not in (True, False, None):
            raise InvalidInputError(
                f"hidden must be True, False or None, not {quote(wanted.hidden)}."
            )
        secret = secret or called_secret(game, target, text, strict.text, base)
        if wanted.hidden is not None:
            secret = ""
        for _ in range(count):
            self.objects.append(
                SceneObject(
                    id=self._scene.next_id + len(self.objects),
                    name=self._free_name(base, numbered=count > 1),
                    named=wanted.name is not None and not name_is_secret,
                    phrase=strict.text,
                    target=target,
                    hidden=bool(wanted.hidden or secret),
                    notes=notes,
                    damage=damage,
                    batch=self._scene.next_id,
                )
            )
            if secret:
                self._secrets.setdefault(secret, []).append(self.objects[-1].name)
        return strict

    def _free_name(self, base: str, *, numbered: bool) -> str:
        """Claim the name `base`, with a number after it if it is taken or is one of several."""
        name = f"{base} 1" if numbered else base
        while name_key(name) in self._taken:
            self._numbers[base] = self._numbers.get(base, 1) + 1
            name = f"{base} {self._numbers[base]}"
        self._taken.add(name_key(name))
        return name

    def change(self, summary: str, lines: tuple[str, ...]) -> Change:
        """The change that adds the objects, with a notice for those hidden as secrets."""
        after = replace(self._scene, objects=(*self._scene.objects, *self.objects))
        lines = (*(hidden_for(word, names) for word, names in self._secrets.items()), *lines)
        return Change(after, summary, lines, about=tuple(each.id for each in self.objects))


class TooManyObjectsError(LimitError):
    """The scene would hold more objects than the limit allows."""

    def __init__(self) -> None:
        super().__init__(f"A scene holds {limits.OBJECTS:,} objects at most. Use a second scene.")


def name_in_use(name: str) -> InvalidInputError:
    """The error for a name that another object in the scene has."""
    return InvalidInputError(
        f"There is already an object named {quote(name)}. Choose another name."
    )


def hidden_for(word: str, names: list[str]) -> str:
    """The notice that the named objects are hidden, because a word calls them secret."""
    them = listing(first_few(names, _MOST_NAMED))
    return f"Hidden from the players until revealed, for the word {quote(word)}: {them}."


def described(target: Target, strict: StrictText) -> tuple[str, ...]:
    """The lines that show a new object's reading, its figures and what was assumed."""
    return (*strict.read_as, target.heading, *target.assumptions)
