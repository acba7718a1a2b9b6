"""The public face of stored scenes. Every call names its scene, and is one transaction."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from random import Random
from typing import Literal

from sunderkit.errors import InvalidInputError
from sunderkit.games import game
from sunderkit.scenes.actions.change import Action, Change, Context, Progress
from sunderkit.scenes.naming import Ref, name_key
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.scenes.storage import archive
from sunderkit.scenes.storage.database import Database, default_home
from sunderkit.scenes.storage.files import write_file
from sunderkit.scenes.storage.history import Entry
from sunderkit.scenes.storage.ledger import Ledger, SceneListing, find, listings
from sunderkit.scenes.storage.requests import Request
from sunderkit.scenes.storage.slots import edits_between
from sunderkit.text import capitalized, one_line, quote


@dataclass(frozen=True)
class Outcome:
    scene: Scene  # As it now stands.
    entry: Entry
    changed: bool  # If not, the entry says why, and is not in the log.

    @property
    def objects(self) -> tuple[AnyObject, ...]:
        """Those that the entry is about."""
        by_id = {each.id: each for each in self.scene.objects}
        return tuple(by_id[id_] for id_ in self.entry.about if id_ in by_id)


class SceneStore:
    """The scenes in a folder: by default `SUNDER_HOME`, else the user's data folder."""

    def __init__(self, home: str | Path | None = None) -> None:
        self.home = default_home() if home is None else Path(home)
        self._database = Database(self.home)

    def scenes(self) -> list[SceneListing]:
        with self._database.reading() as connection:
            return listings(connection)

    def scene(self, scene: Ref) -> Scene:
        with self._database.reading() as connection:
            return Ledger(connection, scene).scene()

    def log(self, scene: Ref, last: int | None = None) -> list[Entry]:
        """The changes in force, oldest first: all of them, or the last few."""
        with self._database.reading() as connection:
            return Ledger(connection, scene).in_force(last)

    def new(self, name: str, rules: str) -> Scene:
        name, rules = one_line(name, "name"), game(rules).rules
        with self._database.writing() as connection:
            return Ledger.create(connection, name, rules).scene()

    def do(
        self,
        scene: Ref,
        action: Action,
        *,
        rng: Random | None = None,
        request: str | None = None,
        progress: Progress = lambda _: None,
    ) -> Outcome:
        """Make one change. A `request` id that was seen before gets its first answer again."""
        if not isinstance(action, Action):
            raise InvalidInputError(f"{quote(action)} is not an action, such as NextRound().")
        context, once = Context(rng or Random(), progress), Request.of(request, action)
        with self._database.reading() as connection:
            ledger = Ledger(connection, scene)
            before, earlier = ledger.scene(), ledger.answer_to(once)
        if earlier:
            return Outcome(before, earlier, changed=True)
        # Worked out before the lock is taken, so that long work holds up nobody else.
        change = action.apply(before, context)
        if change.after is None:
            return Outcome(before, _entry(before, change), changed=False)
        with self._database.writing() as connection:
            ledger = Ledger(connection, before.id)
            if earlier := ledger.answer_to(once):
                return Outcome(ledger.scene(), earlier, changed=True)
            if ledger.listing.revision != before.revision:
                before = ledger.scene()
                change = action.apply(before, context)
            entry = _entry(before, change)
            if change.after is not None:
                ledger.record(entry, edits_between(before, change.after), once)
            return Outcome(ledger.scene(), entry, changed=change.after is not None)

    def undo(self, scene: Ref, *, expect: int | None = None, request: str | None = None) -> Outcome:
        """Reverse the last change. With `expect`, only if the scene is at that revision."""
        return self._step("undo", scene, expect, request)

    def redo(self, scene: Ref, *, expect: int | None = None, request: str | None = None) -> Outcome:
        return self._step("redo", scene, expect, request)

    def _step(
        self, kind: Literal["undo", "redo"], scene: Ref, expect: int | None, request: str | None
    ) -> Outcome:
        once = Request.of(request, (kind, expect))
        with self._database.writing() as connection:
            ledger = Ledger(connection, scene)
            if not (entry := ledger.answer_to(once)):
                ledger.expect(expect)
                if not (change := ledger.next_to(kind)):
                    raise InvalidInputError(
                        f"There is nothing to {kind} in {quote(ledger.listing.name)}."
                    )
                summary = f"{'Undone' if kind == 'undo' else 'Redone'}: {change.summary}"
                entry = _entry(ledger.scene(), Change(None, summary, about=change.about), kind)
                ledger.record(entry, request=once)
            return Outcome(ledger.scene(), entry, changed=True)

    def export(self, scene: Ref) -> bytes:
        """The whole scene with its history, as JSON that `restore` is sure to take."""
        with self._database.reading() as connection:
            ledger = Ledger(connection, scene)
            data = archive.write_archive(ledger)
        archive.read_archive(data, f"The scene {quote(ledger.listing.name)}", "exported")
        return data

    def restore(self, data: bytes, name: str | None = None) -> Scene:
        """A new scene from an export. It never takes the place of one of the same name."""
        # Checked before the lock is taken, so that a long history holds up nobody else.
        exported = archive.read_archive(data, "The file", "restored")
        name = one_line(exported.name if name is None else name, "name")
        with self._database.writing() as connection:
            return exported.restore(connection, name)

    def exactly(self, scene: Ref) -> SceneListing:
        """The scene with this id or this whole name; a beginning is not enough."""
        with self._database.reading() as connection:
            found = find(connection, scene)
        if isinstance(scene, str) and name_key(scene) != name_key(found.name):
            raise InvalidInputError(
                f"{quote(scene)} is not enough. Type all of {quote(found.name)}."
            )
        return found

    def delete(self, scene: Ref) -> Path:
        """Delete a scene, named exactly, once its export is safe in the returned file.

        A damaged scene can be deleted too: the file then holds its data as it was.
        """
        found = self.exactly(scene)
        stem = "deleted-" + "-".join(re.findall(r"\w+", found.name[:40]))
        with self._database.writing() as connection:
            ledger = Ledger(connection, found.id)
            data = archive.write_archive(ledger)
            paths = (self.home / f"{stem}-{number}.json" for number in count(1))
            path = next(path for path in paths if not path.exists())
            write_file(path, data)
            ledger.delete()
        return path

    def current(self) -> SceneListing | None:
        """The scene that the command line acts on by default."""
        with self._database.reading() as connection:
            return next(iter(listings(connection, "is_current = 1")), None)

    def use(self, scene: Ref) -> Scene:
        """Make a scene the command line's current one."""
        with self._database.writing() as connection:
            ledger = Ledger(connection, scene)
            ledger.make_current()
            return ledger.scene()


def _entry(
    scene: Scene, change: Change, kind: Literal["change", "undo", "redo"] = "change"
) -> Entry:
    return Entry(
        revision=scene.revision + 1,
        kind=kind,
        at=datetime.now(UTC).isoformat(timespec="seconds"),
        round=scene.clock.round,
        summary=capitalized(change.summary),
        lines=change.lines,
        about=change.about,
        blows=change.blows,
        is_play=change.is_play,
    )
