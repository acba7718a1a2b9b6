"""The public face of stored scenes. Every call names its scene, and is one transaction."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Literal

from sunderkit.campaigns.store import CampaignStore, campaign_for
from sunderkit.database.file import Database, default_home
from sunderkit.database.files import keep_deleted
from sunderkit.database.requests import Receipts, Request, written
from sunderkit.errors import InvalidInputError
from sunderkit.games import RULES
from sunderkit.naming import Ref, free_name, pick_whole
from sunderkit.scenes.actions.campaign import start_in
from sunderkit.scenes.actions.change import Action, Change, Context, ProgressCallback
from sunderkit.scenes.players import with_same_hits
from sunderkit.scenes.state import Scene
from sunderkit.scenes.storage import archive, deleted
from sunderkit.scenes.storage.deleted import DeletedScene
from sunderkit.scenes.storage.history import Entry, undoing
from sunderkit.scenes.storage.intake import read_export
from sunderkit.scenes.storage.ledger import Ledger
from sunderkit.scenes.storage.listings import SceneListing, find, listings
from sunderkit.scenes.storage.outcome import Outcome, entry_for, record_change
from sunderkit.scenes.storage.recent import RecentChange, recent_changes
from sunderkit.scenes.storage.table import decide_table, table_revision
from sunderkit.scenes.storage.taking_back import is_own_undo_next, own_change_to_undo, taking_back
from sunderkit.text import checked, one_line, quote


class SceneStore:
    """The scenes that are stored in a folder. Threads and processes may share it.

    A call names its scene by id, by name, or by a beginning or a word that no other name has.
    Each change is one transaction, so it is stored whole or not at all.

    Besides the errors that it lists, any call raises `StorageError` if the file is damaged or
    cannot be used, and `AmbiguousNameError` for a name that fits several scenes. A call with a
    `request` raises `StaleError` if that id was cancelled, or was used for another change.

    Args:
        home: The folder. By default it is `SUNDER_HOME`, or else the user's data folder.

    Attributes:
        home: The folder in use.
        campaigns: The campaigns in the same folder.
    """

    def __init__(self, home: str | Path | None = None) -> None:
        self.home = default_home() if home is None else Path(home)
        self.campaigns = CampaignStore(self.home)
        self._database = Database(self.home)

    def scenes(self) -> list[SceneListing]:
        """List the scenes.

        Returns:
            A listing for each scene, oldest first.
        """
        with self._database.reading() as connection:
            return listings(connection)

    def scene(self, scene: Ref) -> Scene:
        """Read a scene as it now stands.

        Args:
            scene: The scene, by its name or id.

        Returns:
            A snapshot, which later changes do not alter.

        Raises:
            UnknownNameError: If there is no such scene.
        """
        with self._database.reading() as connection:
            return Ledger(connection, scene).scene()

    def log(self, scene: Ref, last: int | None = None) -> list[Entry]:
        """List the changes that are in force in a scene, without those that were undone.

        Args:
            scene: The scene, by its name or id.
            last: How many of the latest to give. By default, all.

        Returns:
            The entries, oldest first.

        Raises:
            UnknownNameError: If there is no such scene.
        """
        with self._database.reading() as connection:
            return Ledger(connection, scene).in_force(last)

    def recent(self, scene: Ref, last: int) -> tuple[Scene, list[RecentChange]]:
        """Read a scene and its latest changes, both as of the same moment.

        Args:
            scene: The scene, by its name or id.
            last: How many of the changes in force to give.

        Returns:
            The scene, and the changes with the newest first.

        Raises:
            UnknownNameError: If there is no such scene.
        """
        with self._database.reading() as connection:
            ledger = Ledger(connection, scene)
            state = ledger.scene()
            return state, recent_changes(ledger, state, last)

    def new(
        self,
        name: str,
        rules: str,
        *,
        actions: Iterable[Action] = (),
        number_if_taken: bool = False,
        request: str | None = None,
    ) -> Scene:
        """Start a scene.

        Args:
            name: Its name.
            rules: A game, or a campaign whose rulings and party the scene begins with.
            actions: Actions to do in it at once. If one is refused, no scene is made.
            number_if_taken: Whether to put a number after a name that another scene has.
            request: An id for this change. If it was seen before, the first answer is given again.

        Returns:
            The new scene.

        Raises:
            InvalidInputError: If the name is taken, and `number_if_taken` is false.
            SunderError: If there is no such game or campaign, or an action is refused.
        """
        name, actions = one_line(name, "name"), tuple(actions)
        rules = self.campaigns.game(rules).name

        def create(connection: sqlite3.Connection) -> int:
            free = free_name(name, listings(connection)) if number_if_taken else name
            campaign = None if rules in RULES else campaign_for(connection, rules)
            ledger = Ledger.create(connection, free, campaign.rules if campaign else rules)
            if campaign:
                before = ledger.scene()
                record_change(ledger, before, start_in(campaign, before), kind="start")
            for action in actions:
                before = ledger.scene()
                record_change(
                    ledger, before, action.apply(before, Context(Random(), lambda _: None))
                )
            return ledger.listing.id

        once = Request.of(request, ("new", name, rules, number_if_taken, *map(written, actions)))
        return self._scene_once(once, create)

    def _scene_once(
        self, once: Request | None, change: Callable[[sqlite3.Connection], int]
    ) -> Scene:
        """Make a change unless its request was seen, and read the scene whose id it returns."""
        with self._database.writing() as connection:
            return Ledger(connection, int(Receipts(connection).once(once, change))).scene()

    def cancel(self, request: str) -> bool:
        """Make sure that a request which has not yet arrived is never applied.

        Args:
            request: The id that the change was sent with.

        Returns:
            True if it is too late, because the request has been applied already.

        Raises:
            InvalidInputError: If the id is not text.
        """
        with self._database.writing() as connection:
            return Receipts(connection).cancel(checked(request, "request id"))

    def do(
        self,
        scene: Ref,
        action: Action,
        *,
        rng: Random | None = None,
        request: str | None = None,
        since: int | None = None,
        device: str | None = None,
        progress: ProgressCallback = lambda _: None,
    ) -> Outcome:
        """Do one action in a scene, and record it so that it can be undone.

        Args:
            scene: The scene, by its name or id.
            action: What to do, such as `Hit("Door", "14")`.
            rng: The dice. Pass a seeded `Random` for rolls that can be repeated.
            request: An id for this change. If it was seen before, the first answer is given again.
            since: The scene's revision as the caller last saw it.
            device: An id for the caller's device, whose own changes never make it stale.
            progress: Called during slow work with the part that is done, from 0 to 1.

        Returns:
            The scene afterwards, and the entry that says what happened.

        Raises:
            StaleError: If the action would overwrite the round or an object that another device
                has changed after `since`, or reveal an object that it has hidden or renamed.
            SunderError: If there is no such scene, or the action is refused.
        """
        if not isinstance(action, Action):
            raise InvalidInputError(f"{quote(action)} is not an action, such as NextRound().")
        context, once = Context(rng or Random(), progress), Request.of(request, action)
        device = _checked_device(device)
        with self._database.reading() as connection:
            ledger = Ledger(connection, scene)
            before = ledger.scene()
            if earlier := ledger.answer_to(once):
                return Outcome(before, *earlier)
            ledger.expect_untouched(action.overwrites(before), since, device)
        # Worked out before the lock is taken, so that long work holds up nobody else.
        change = action.apply(before, context)
        if change.after is None and once is None:
            return Outcome(before, entry_for(before, change), changed=False)
        with self._database.writing() as connection:
            ledger = Ledger(connection, before.id)
            if earlier := ledger.answer_to(once):
                return Outcome(ledger.scene(), *earlier)
            if ledger.listing.revision != before.revision:
                before = ledger.scene()
                ledger.expect_untouched(action.overwrites(before), since, device)
                change = action.apply(before, context)
            entry = record_change(ledger, before, change, once, device, since=since)
            return Outcome(ledger.after_change(), entry, changed=change.after is not None)

    def undo(
        self,
        scene: Ref,
        *,
        expect: int | None = None,
        request: str | None = None,
        device: str | None = None,
        own: bool = False,
    ) -> Outcome:
        """Reverse the last change exactly.

        Args:
            scene: The scene, by its name or id.
            expect: The scene's revision as the caller last saw it.
            request: An id for this change. If it was seen before, the first answer is given again.
            device: An id for the caller's device, whose own changes never make it stale.
            own: Whether to take back the last change that `device` knows of, if it made that
                change itself, even though another device has changed the scene since.

        Returns:
            The scene afterwards, and the entry that says what was undone.

        Raises:
            InvalidInputError: If there is nothing to undo.
            StaleError: If another device has changed the scene after `expect`. With `own`, only
                if the device's change cannot be taken back on its own.
            UnknownNameError: If there is no such scene.
        """
        return self._undo_or_redo("undo", scene, expect, request, device, own)

    def redo(
        self,
        scene: Ref,
        *,
        expect: int | None = None,
        request: str | None = None,
        device: str | None = None,
        own: bool = False,
    ) -> Outcome:
        """Put back the last change that was undone, with the same dice.

        Args:
            scene: The scene, by its name or id.
            expect: The scene's revision as the caller last saw it.
            request: An id for this change. If it was seen before, the first answer is given again.
            device: An id for the caller's device, whose own changes never make it stale.
            own: Whether to disregard others' changes that came before the device's own undo.

        Returns:
            The scene afterwards, and the entry that says what was redone.

        Raises:
            InvalidInputError: If there is nothing to redo.
            StaleError: If another device has changed the scene after `expect`.
            UnknownNameError: If there is no such scene.
        """
        return self._undo_or_redo("redo", scene, expect, request, device, own)

    def _undo_or_redo(
        self,
        kind: Literal["undo", "redo"],
        scene: Ref,
        expect: int | None,
        request: str | None,
        device: str | None,
        own: bool,
    ) -> Outcome:
        """Undo or redo, with the arguments of those two methods."""
        once = Request.of(request, (kind, expect, "own") if own else (kind, expect))
        device = _checked_device(device)
        with self._database.writing() as connection:
            ledger = Ledger(connection, scene)
            before = ledger.scene()
            if earlier := ledger.answer_to(once):
                return Outcome(before, *earlier)
            change = _own_change_meant(ledger, kind, expect, device) if own else None
            if change is None:
                ledger.expect(expect, device)
                change = ledger.next_to(kind)
            if change is None:
                raise InvalidInputError(f"There is nothing to {kind} in {quote(before.name)}.")
            if change == ledger.next_to(kind):
                edits = ledger.edits(change.revision)
                ledger.expect_no_late_reveal(
                    undoing(edits) if kind == "undo" else edits, expect, device
                )
                summary = f"{'Undone' if kind == 'undo' else 'Redone'}: {change.summary}"
                entry = entry_for(before, Change(None, summary, about=change.about), kind)
                ledger.record(entry, request=once, device=device)
            else:
                reverse = taking_back(ledger, before, change)
                entry = record_change(
                    ledger, before, reverse, once, device, since=expect, takes_back=change.revision
                )
            after = ledger.after_change()
            after = ledger.remember(after, with_same_hits(before, after))
            return Outcome(after, entry, changed=True)

    def export(self, scene: Ref) -> bytes:
        """Write out a whole scene with its history.

        Args:
            scene: The scene, by its name or id.

        Returns:
            JSON that `restore` is sure to take.

        Raises:
            StorageError: If the scene is damaged, so that its export could not be restored.
            UnknownNameError: If there is no such scene.
        """
        with self._database.reading() as connection:
            ledger = Ledger(connection, scene)
            data = archive.write_archive(ledger)
        archive.read_archive(data, f"The scene {quote(ledger.listing.name)}", "exported")
        return data

    def restore(self, data: bytes, name: str | None = None, *, request: str | None = None) -> Scene:
        """Make a new scene from an export. It never takes the place of one of the same name.

        Args:
            data: What `export` gave.
            name: A name for the scene. By default, it has the one in the export.
            request: An id for this change. If it was seen before, the first answer is given again.

        Returns:
            The new scene, with its history.

        Raises:
            InvalidInputError: If the name is taken.
            LimitError: If it has more objects or attackers than a scene holds.
            StorageError: If the data is no export, is damaged, or is from a newer release.
        """
        once = Request.of(request, ("restore", sha256(data).hexdigest(), name))
        return self._restore(data, name, once)

    def _restore(self, data: bytes, name: str | None, once: Request | None) -> Scene:
        # Checked before the lock is taken, so that a long history holds up nobody else.
        exported = archive.read_archive(data, "The file", "restored")
        chosen = one_line(exported.name if name is None else name, "name")
        return self._scene_once(once, lambda db: exported.restore(db, chosen).id)

    def rename(self, scene: Ref, name: str, *, request: str | None = None) -> Scene:
        """Give a scene a new name.

        Args:
            scene: The scene, by its name or id.
            name: Its new name.
            request: An id for this change. If it was seen before, the first answer is given again.

        Returns:
            The scene under its new name.

        Raises:
            InvalidInputError: If another scene has that name.
            UnknownNameError: If there is no such scene.
        """
        name = one_line(name, "name")

        def rename(connection: sqlite3.Connection) -> int:
            ledger = Ledger(connection, scene)
            ledger.rename(name)
            return ledger.listing.id

        return self._scene_once(Request.of(request, ("rename", scene, name)), rename)

    def exactly(self, scene: Ref) -> SceneListing:
        """Find a scene as `delete` does, for which a beginning of its name is not enough.

        Args:
            scene: The scene, by its whole name or its id.

        Returns:
            The scene's listing.

        Raises:
            InvalidInputError: If only part of the name was given.
            UnknownNameError: If there is no such scene.
        """
        with self._database.reading() as connection:
            return _exactly(connection, scene)

    def delete(self, scene: Ref, *, request: str | None = None) -> Path:
        """Delete a scene, once its export is safe in the data folder.

        A damaged scene can be deleted too. The export then holds its data as it was.

        Args:
            scene: The scene, by its whole name or its id.
            request: An id for this change. If it was seen before, the first answer is given again.

        Returns:
            The path of the export, whose name `restore_deleted` takes.

        Raises:
            InvalidInputError: If only part of the name was given.
            UnknownNameError: If there is no such scene.
        """
        if request is None:
            self.exactly(scene)  # A mistyped name must not create or migrate the file.

        def delete(connection: sqlite3.Connection) -> str:
            ledger = Ledger(connection, _exactly(connection, scene).id)
            path = keep_deleted(
                self.home, ledger.listing.name, ".json", archive.write_archive(ledger)
            )
            ledger.delete()
            return path.name

        with self._database.writing() as connection:
            once = Request.of(request, ("delete", scene))
            return self.home / Receipts(connection).once(once, delete)

    def deleted(self) -> list[DeletedScene]:
        """List the exports that `delete` has left.

        Returns:
            Each scene's name, file and time of deletion, the latest first.
        """
        return deleted.kept(self.home)

    def restore_deleted(
        self, file: str, name: str | None = None, *, request: str | None = None
    ) -> Scene:
        """Bring back a deleted scene, and remove its export from the data folder.

        Args:
            file: The name of the export, as `deleted` lists it.
            name: A name for the scene. By default, it has the one that it had.
            request: An id for this change. If it was seen before, the first answer is given again.

        Returns:
            The scene, with its history.

        Raises:
            InvalidInputError: If the name is taken.
            StorageError: If the export is damaged.
            UnknownNameError: If there is no such export.
        """
        once = Request.of(request, ("restore_deleted", file, name))
        with self._database.reading() as connection:
            earlier = Receipts(connection).answer_to(once)
        if earlier:
            return self.scene(int(earlier[0]))
        path = deleted.path_of(self.home, file)
        scene = self._restore(read_export(path), name, once)
        with suppress(OSError):  # The scene is back, and a spare export does no harm.
            path.unlink()
        return scene

    def table(self) -> SceneListing | None:
        """Find the scene that is on the table, which is the one that the players see.

        Returns:
            Its listing, or None if they see no scene.
        """
        with self._database.reading() as connection:
            return next(iter(listings(connection, "on_table = 1")), None)

    def table_revision(self) -> int:
        """Count the choices that have been made of which scene the players see.

        Returns:
            The number to pass to `set_table` as `since`.
        """
        with self._database.reading() as connection:
            return table_revision(connection)

    def set_table(
        self,
        scene: Ref | None,
        *,
        request: str | None = None,
        since: int | None = None,
        device: str | None = None,
    ) -> None:
        """Show the players a scene, or none. Only this, or deleting the scene, changes which.

        Args:
            scene: The scene, by its name or id. None shows them nothing.
            request: An id for this change. If it was seen before, the first answer is given again.
            since: The `table_revision` as the caller last saw it.
            device: An id for the caller's device, whose own changes never make it stale.

        Raises:
            StaleError: If another device has chosen otherwise after `since`.
            UnknownNameError: If there is no such scene.
        """
        device = _checked_device(device)

        def put(connection: sqlite3.Connection) -> None:
            decide_table(connection, scene, since, device)

        with self._database.writing() as connection:
            Receipts(connection).once(Request.of(request, ("table", scene)), put)

    def current(self) -> SceneListing | None:
        """Find the scene that the command line acts on by default.

        Returns:
            Its listing, or None if there is no current scene.
        """
        with self._database.reading() as connection:
            return next(iter(listings(connection, "is_current = 1")), None)

    def use(self, scene: Ref) -> Scene:
        """Make a scene the one that the command line acts on by default.

        Args:
            scene: The scene, by its name or id.

        Returns:
            The scene.

        Raises:
            UnknownNameError: If there is no such scene.
        """
        with self._database.writing() as connection:
            ledger = Ledger(connection, scene)
            ledger.make_current()
            return ledger.scene()


def _own_change_meant(
    ledger: Ledger, kind: str, seen: int | None, device: str | None
) -> Entry | None:
    """The device's own change that its undo or redo is meant for, if others have acted since.

    It is None if nobody else has changed the scene after the revision `seen`, or if the change
    that is meant is not the device's own.
    """
    if seen is None or device is None or not 0 <= seen <= ledger.listing.revision:
        return None
    if not ledger.has_moved_on(seen, device):
        return None
    if kind == "undo":
        return own_change_to_undo(ledger, seen, device)
    return ledger.next_to("redo") if is_own_undo_next(ledger, device) else None


def _exactly(connection: sqlite3.Connection, scene: Ref) -> SceneListing:
    return pick_whole(scene, [find(connection, scene)], "scene")


def _checked_device(device: str | None) -> str | None:
    return checked(device, "device") if device else None
