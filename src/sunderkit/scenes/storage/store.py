"""The public face of stored scenes. Every call names its scene, and is one transaction."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Literal

import msgspec

from sunderkit import limits
from sunderkit.campaigns import Campaign, CampaignStore
from sunderkit.campaigns import rows as campaign_rows
from sunderkit.campaigns.files import DELETED_CAMPAIGNS, read_campaign
from sunderkit.database.deleted import DeletedExport
from sunderkit.database.file import Database, default_home
from sunderkit.database.files import read_file
from sunderkit.database.requests import Receipts, Request, written
from sunderkit.errors import InvalidInputError
from sunderkit.games import RULES
from sunderkit.naming import Ref, free_name, pick, pick_whole
from sunderkit.scenes.actions.campaign import start_in
from sunderkit.scenes.actions.change import Action, Change, Context, ProgressCallback
from sunderkit.scenes.players import with_same_hits
from sunderkit.scenes.state import Scene
from sunderkit.scenes.storage import archive, following
from sunderkit.scenes.storage.archive import DELETED_SCENES
from sunderkit.scenes.storage.backup import (
    RestoredBackup,
    read_backup,
    restore_backup,
    write_backup,
)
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
            campaign = None if rules in RULES else campaign_rows.campaign_for(connection, rules)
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
            renames = ledger.renames()
        # Worked out before the lock is taken, so that long work holds up nobody else.
        change = action.apply(before, context)
        if change.after is None and once is None:
            return Outcome(before, entry_for(before, change), changed=False)
        with self._database.writing() as connection:
            ledger = Ledger(connection, before.id)
            if earlier := ledger.answer_to(once):
                return Outcome(ledger.scene(), *earlier)
            if (ledger.listing.revision, ledger.renames()) != (before.revision, renames):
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

    def _restore(
        self, data: bytes, name: str | None, once: Request | None, deleted_file: str = ""
    ) -> Scene:
        """Store an export as a new scene. `deleted_file` is its file, if `delete` left it."""
        # Checked before the lock is taken, so that a long history holds up nobody else.
        exported = archive.read_archive(data, "The file", "restored")
        chosen = one_line(exported.name if name is None else name, "name")

        def restore(connection: sqlite3.Connection) -> int:
            ledger = exported.restore(connection, chosen)
            if renames := following.take_deleted(connection, deleted_file):
                ledger.set_renames(renames)
            return ledger.listing.id

        return self._scene_once(once, restore)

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
            export = archive.write_archive(ledger)
            path = DELETED_SCENES.keep(self.home, ledger.listing.name, export)
            following.note_deleted(connection, ledger, path.name)
            ledger.delete()
            return path.name

        with self._database.writing() as connection:
            once = Request.of(request, ("delete", scene))
            return self.home / Receipts(connection).once(once, delete)

    def deleted(self) -> list[DeletedExport]:
        """List the exports that `delete` has left.

        Returns:
            Each scene's name, file and time of deletion, the latest first.
        """
        return DELETED_SCENES.listed(self.home)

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
        path = DELETED_SCENES.path_of(self.home, file)
        scene = self._restore(read_export(path), name, once, path.name)
        with suppress(OSError):  # The scene is back, and a spare export does no harm.
            path.unlink()
        return scene

    def rename_campaign(self, campaign: Ref, name: str, *, request: str | None = None) -> Campaign:
        """Give a campaign a new name. Its scenes stay in it, and their undo and redo are unaltered.

        Args:
            campaign: The campaign, by its name or id.
            name: Its new name.
            request: An id for this change. If it was seen before, the change is not made again.

        Returns:
            The campaign under its new name.

        Raises:
            InvalidInputError: If a game or another campaign has that name.
            UnknownNameError: If there is no such campaign.
        """
        name = one_line(name, "campaign's name")

        def rename(connection: sqlite3.Connection) -> int:
            found = pick(campaign, campaign_rows.listings(connection), "campaign")
            before = campaign_rows.rename(connection, found, name)
            following.follow_campaign(connection, before, name)
            return found.id

        return self._campaign_once(Request.of(request, ("rename_campaign", campaign, name)), rename)

    def rename_member(
        self, campaign: Ref, member: str, name: str, *, request: str | None = None
    ) -> Campaign:
        """Rename a party member, in the campaign and in all of its scenes.

        They keep their entries, their object and their turn. Old lines of a log keep the old name.

        Args:
            campaign: The campaign, by its name or id.
            member: The member's whole name.
            name: Their new name.
            request: An id for this change. If it was seen before, the change is not made again.

        Returns:
            The campaign after the change.

        Raises:
            InvalidInputError: If another member has that name, or someone beside them in a scene.
            UnknownNameError: If there is no such campaign or member.
        """
        name = one_line(name, "member's name")

        def rename(connection: sqlite3.Connection) -> int:
            found = pick(campaign, campaign_rows.listings(connection), "campaign")
            before = campaign_rows.load(connection, found)
            after = before.with_member_renamed(member, name)
            campaign_rows.check_export_size(after)
            campaign_rows.add(connection, after, found.id)
            following.follow_member(connection, before, before.member(member), name)
            return found.id

        once = Request.of(request, ("rename_member", campaign, member, name))
        return self._campaign_once(once, rename)

    def restore_deleted_campaign(
        self, file: str, name: str | None = None, *, request: str | None = None
    ) -> Campaign:
        """Bring back a deleted campaign, and remove its export from the data folder.

        Its scenes are in it again, unless another campaign of its game has taken its old name.

        Args:
            file: The name of the export, as `campaigns.deleted` lists it.
            name: A name for the campaign. By default, it has the one that it had.
            request: An id for this change. If it was seen before, the change is not made again.

        Returns:
            The campaign.

        Raises:
            InvalidInputError: If the name is taken, or the file is no longer a campaign's.
            CampaignError: If any entries do not read.
            UnknownNameError: If there is no such export.
        """
        restored_from: list[Path] = []

        def restore(connection: sqlite3.Connection) -> int:
            path = DELETED_CAMPAIGNS.path_of(self.home, file)
            campaign = read_campaign(read_file(path, limits.CAMPAIGN_BYTES), name)
            if other := campaign_rows.named(connection, campaign.name):
                raise campaign_rows.name_taken(other)
            as_deleted = Campaign(DELETED_CAMPAIGNS.name_in(path), campaign.rules)
            successor = campaign_rows.named(connection, as_deleted.name)
            if not successor or successor.rules != campaign.rules:
                following.follow_campaign(connection, as_deleted, campaign.name)
            restored_from.append(path)
            return campaign_rows.add(connection, campaign)

        once = Request.of(request, ("restore_deleted_campaign", file, name))
        campaign = self._campaign_once(once, restore)
        for path in restored_from:
            with suppress(OSError):  # The campaign is back, and a spare export does no harm.
                path.unlink()
        return campaign

    def _campaign_once(
        self, once: Request | None, change: Callable[[sqlite3.Connection], int]
    ) -> Campaign:
        """Make a change unless its request was seen, and read the campaign whose id it returns."""
        with self._database.writing() as connection:
            id_ = int(Receipts(connection).once(once, change))
        return self.campaigns.campaign(id_)

    def backup(self) -> bytes:
        """Write out every campaign, and every scene with its history, as of one moment.

        Returns:
            JSON that `restore_backup` is sure to take, in this store or in any other.

        Raises:
            StorageError: If a scene or a campaign is damaged. The message names it.
        """
        return write_backup(self._database)

    def restore_backup(self, data: bytes, *, request: str | None = None) -> RestoredBackup:
        """Bring in all that a backup holds, or else nothing. Nothing is replaced or removed.

        A scene or campaign whose name is taken comes in with a number after its name, unless the
        one that is here is the same. A scene that comes in stays in its own campaign.

        Args:
            data: What `backup` gave.
            request: An id for this change. If it was seen before, the first answer is given again.

        Returns:
            What came in, under which names, and what was here already.

        Raises:
            StorageError: If the data is no backup, is damaged, or is from a newer release.
        """
        once = Request.of(request, ("restore_backup", sha256(data).hexdigest()))
        # Checked before the lock is taken, so that long histories hold up nobody else.
        backup = read_backup(data)

        def restore(connection: sqlite3.Connection) -> str:
            return msgspec.json.encode(restore_backup(connection, backup)).decode()

        with self._database.writing() as connection:
            answer = Receipts(connection).once(once, restore)
        return msgspec.json.decode(answer, type=RestoredBackup)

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
