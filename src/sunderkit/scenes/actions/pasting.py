"""Adding the objects in a room's description, and any of its creatures as attackers."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from sunderkit import limits
from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.model.target import Target
from sunderkit.naming import name_key
from sunderkit.parsing.found import FoundObjects
from sunderkit.parsing.pasted.rooms import (
    Candidate,
    brief_assumptions,
    candidates_in,
    left_out,
    nothing_found,
    room_in,
    source_lines,
    unused_checks,
)
from sunderkit.scenes.actions.adding import Add, NewObjects, with_typed_count
from sunderkit.scenes.actions.change import Action, Change, Context
from sunderkit.scenes.actions.turns import SetAttacker
from sunderkit.scenes.secrets import called_secret
from sunderkit.scenes.state import Scene
from sunderkit.text import checked, counted, listing, one_line, quote, whole

_MOST_NAMED = 6


@dataclass(frozen=True)
class Paste(Action):
    """Add every object whose figures a text gives, as one change.

    What the text has is numbered from 1: its sure objects in their order, then the doubtful
    ones, then the creatures that have an attack. By default only the sure objects are added. The
    answer gives the numbers of the rest, and says what to check about each doubtful one.

    An object is doubtful if it may be a creature, if its name or the owner of a figure is a guess,
    or if a DC, a figure or a trait near it was not accounted for.

    Args:
        text: A room's description, or the phrase or figures of a single object.
        only: The numbers of those to add, in place of all the sure objects.
        name: What to call the object. It is refused if more than one would be added.
        count: The number of copies of each object.
        hidden: Whether to keep them from the players' view. By default, each is hidden only if
            the text calls that one secret.
        notes: Notes on each object, for the GM's eyes only.
        doubtful: Whether to add all the doubtful objects too, whatever the doubt.
        attackers: Whether to add, as attackers, all the creatures that have an attack too.
        edits: By number, text to use in place of what was read: an object's phrase, or an
            attacker's "name: attack". An object that the text calls secret is still hidden.
    """

    text: str
    only: tuple[int, ...] | None = None
    name: str | None = None
    count: int = 1
    hidden: bool | None = None
    notes: str = ""
    doubtful: bool = False
    attackers: bool = False
    edits: dict[int, str] | None = None

    def apply(self, scene: Scene, context: Context) -> Change:
        room = room_in(scene.game, scene.game.object_parser.attempt(self.text))
        if room is None:
            return self._add_the_one_object(scene, context)
        candidates = candidates_in(room)
        if not candidates:
            raise InvalidInputError(nothing_found(room))
        chosen = self._chosen(candidates)
        # Whoever gave numbers has seen the list, so is not told again what else it has.
        others = [each for each in candidates if each not in chosen and self.only is None]
        if not chosen:
            lines = ("The text has no sure object.", *_how_to_add(others), *left_out(room))
            raise InvalidInputError("\n".join(lines))
        change = self._add_objects(scene, room, [each for each in chosen if each.found])
        change = self._with_attackers(change, [each for each in chosen if not each.found], context)
        notices = (*_how_to_add(others), *left_out(room), *unused_checks(room))
        return replace(change, lines=(*change.lines, *notices))

    def _add_the_one_object(self, scene: Scene, context: Context) -> Change:
        """Add a text that is no room's description. It is number 1, and there is no other."""
        self._chosen([Candidate(1, "object", self.text)])
        if not self.edits:
            return self._add(self.text).apply(scene, context)
        read = scene.game.read_object(self.text)
        is_secret = self.hidden is None and called_secret(scene.game, read.value, read.text)
        edited = self._add(self.edits[1])
        return (replace(edited, hidden=True) if is_secret else edited).apply(scene, context)

    def _chosen(self, candidates: list[Candidate]) -> list[Candidate]:
        """The candidates to add. A number that is none of theirs is refused."""
        kinds = {"object": self.only is None, "doubtful": self.doubtful, "attacker": self.attackers}
        numbers = {
            whole(each, "An object's place", 1, len(candidates)) for each in self.only or ()
        } | {each.number for each in candidates if kinds[each.kind]}
        if self.only is not None and not numbers:
            raise InvalidInputError("No object is chosen. Choose at least one.")
        for number in self.edits or ():
            if number not in numbers:
                raise InvalidInputError(
                    f"Number {quote(number, 12)} is edited, but is not among those to add."
                )
        return [each for each in candidates if each.number in numbers]

    def _add(self, phrase: str) -> Add:
        return Add(phrase, self.name, self.count, self.hidden, self.notes)

    def _add_objects(
        self, scene: Scene, room: FoundObjects[Target], chosen: list[Candidate]
    ) -> Change:
        """The change that adds the chosen objects. Its summary is empty if there are none."""
        if self.name is not None and len(chosen) != 1:
            raise InvalidInputError(
                f"The name {quote(self.name)} is for one object, and this would add "
                f"{len(chosen):,}. Leave it out, and rename them afterwards."
            )
        new_objects = NewObjects(scene)
        lines: list[str] = []
        for each in chosen:
            lines += self._add_object(scene, new_objects, each)
            assumed = brief_assumptions(room, new_objects.objects[-1].target)
            lines += (f"  {line}" for line in assumed)
        names = [each.name for each in new_objects.objects]
        if not names:
            return Change(scene, "")
        added = listing(names) if len(names) <= _MOST_NAMED else counted(len(names), "object")
        hidden = sum(each.hidden for each in new_objects.objects)
        how = ", hidden" if hidden == len(names) else f", {hidden:,} of them hidden"
        return new_objects.change(f"Added {added}{how if hidden else ''}.", tuple(lines))

    def _add_object(self, scene: Scene, new_objects: NewObjects, chosen: Candidate) -> list[str]:
        """Put one object, as read or as edited, among the new ones. Return the lines about it."""
        found, before = chosen.found, len(new_objects.objects)
        assert found
        text = (self.edits or {}).get(chosen.number, found.phrase)
        if text == found.phrase:
            new_objects.add(self._add(text), target=found.target)
            reading, sources = f"read as {quote(text, limits.TEXT)}", source_lines(found)
            sources += found.doubts
        else:
            secret = called_secret(scene.game, found.target, found.phrase)
            with _blaming_edit(chosen.number, text):
                new_objects.add(with_typed_count(self._add(text), scene), secret=secret)
            was, now = quote(found.phrase, limits.TEXT), quote(text, limits.TEXT)
            reading, sources = f"changed from {was} to {now}", []
        name = new_objects.objects[before].name
        return [f"{name}: {reading}.", *(f"  {each}" for each in sources)]

    def _with_attackers(self, change: Change, chosen: list[Candidate], context: Context) -> Change:
        """The change, which now also adds the chosen creatures as attackers."""
        scene, lines, names = change.after, list(change.lines), []
        assert scene
        for each in chosen:
            scene = _with_next_id_free(scene)
            text = (self.edits or {}).get(each.number, each.text)
            with _blaming_edit(each.number, text):
                name, colon, attack = checked(text, "attacker", limits.PASTED).partition(":")
                if not colon:
                    raise InvalidInputError("Give a name, a colon and then the attack.")
                names.append(_free_attacker_name(scene, one_line(name, "name")))
                joined = SetAttacker(names[-1], attack.strip()).apply(scene, context)
            assert joined.after
            scene = joined.after
            lines += (joined.summary, *joined.lines)
        if not names:
            return change
        who = listing(names) if len(names) <= _MOST_NAMED else counted(len(names), "creature")
        joins = f"{who} {'join as attackers' if names[1:] else 'joins as an attacker'}."
        summary = f"{change.summary} {joins}".lstrip()
        return replace(change, after=scene, summary=summary, lines=tuple(lines))


@contextmanager
def _blaming_edit(number: int, text: str) -> Iterator[None]:
    """Start any refusal with the number and the text that it is about, as a room has several."""
    try:
        yield
    except SunderError as refusal:
        quoted = quote(text, limits.TEXT)
        why = str(refusal).removeprefix(f"{quoted}: ")
        raise InvalidInputError(
            f"Nothing was added. Mend number {number}, {quoted}: {why}"
        ) from refusal


def _with_next_id_free(scene: Scene) -> Scene:
    """Move `next_id` past what this change has added. The store does so only between changes."""
    used = [each.id for each in scene.objects] + [each.id for each in scene.attackers]
    return replace(scene, next_id=max([scene.next_id, *(each + 1 for each in used)]))


def _free_attacker_name(scene: Scene, name: str) -> str:
    """The name, with a number after it if an attacker has it, so that none is overwritten."""
    taken = {name_key(each.name) for each in scene.attackers}
    numbered = (f"{name} {number}" for number in range(2, len(taken) + 2))
    return next(each for each in (name, *numbered) if name_key(each) not in taken)


def _how_to_add(others: list[Candidate]) -> list[str]:
    """Lines that list what was left out by default, and say how to ask for it."""
    if not others:
        return []
    numbers = [each.number for each in others]
    return [
        *(
            f"Not added: number {each.number}, {quote(each.text, limits.TEXT)}"
            + (f". {each.doubt}" if each.found else ", can join as an attacker.")
            for each in others
        ),
        f"To add {'them' if others[1:] else 'it'}, paste again with "
        f'--only {",".join(map(str, numbers))} (from a program, "only": {numbers}).',
    ]
