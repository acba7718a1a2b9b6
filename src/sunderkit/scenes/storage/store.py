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
    """The scenes in a folder: by default `SUNDER_HOME`, else the user's data folder."""

    def __init__(self, home: str | Path | None = None) -> None:
        self.home = default_home() if home is None else Path(home)
        self.campaigns = CampaignStore(self.home)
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

    def recent(self, scene: Ref, last: int) -> tuple[Scene, list[RecentChange]]:
        """The scene and its last few changes in force, newest first, as of one moment."""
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
        """A scene with all of the `actions` done in it, or no scene at all.

        `rules` is a game, or a campaign whose rulings and party the scene begins with.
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
        """Make a change that gives a scene's id."""
        with self._database.writing() as connection:
            return Ledger(connection, int(Receipts(connection).once(once, change))).scene()

    def cancel(self, request: str) -> bool:
        """Whether that request was applied already. If not, it never will be."""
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
        """Make one change. A `request` id that was seen before gets its first answer again.

        With `since`, an action that overwrites the round or an object is refused if anyone but
        this `device` has changed that after the revision. So is one that reveals an object which
        they have hidden or renamed.
        """
        if not isinstance(action, Action):
            raise InvalidInputError(f"{quote(action)} is not an action, such as NextRound().")
        context, once = Context(rng or Random(), progress), Request.of(request, action)
        device = _device(device)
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
        """Reverse the last change.

        With a revision as `expect`, only if nobody but this `device` has moved on. With `own`
        too, the last change that the device knows of is reversed even so, if the device made it.
        """
        return self._step("undo", scene, expect, request, device, own)

    def redo(
        self,
        scene: Ref,
        *,
        expect: int | None = None,
        request: str | None = None,
        device: str | None = None,
        own: bool = False,
    ) -> Outcome:
        """Reverse the last undo. With `own`, changes before the device's own undo do not matter."""
        return self._step("redo", scene, expect, request, device, own)

    def _step(
        self,
        kind: Literal["undo", "redo"],
        scene: Ref,
        expect: int | None,
        request: str | None,
        device: str | None,
        own: bool,
    ) -> Outcome:
        once = Request.of(request, (kind, expect, "own") if own else (kind, expect))
        device = _device(device)
        with self._database.writing() as connection:
            ledger = Ledger(connection, scene)
            before = ledger.scene()
            if earlier := ledger.answer_to(once):
                return Outcome(before, *earlier)
            change = _own_aim(ledger, kind, expect, device) if own else None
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
        """The whole scene with its history, as JSON that `restore` is sure to take."""
        with self._database.reading() as connection:
            ledger = Ledger(connection, scene)
            data = archive.write_archive(ledger)
        archive.read_archive(data, f"The scene {quote(ledger.listing.name)}", "exported")
        return data

    def restore(self, data: bytes, name: str | None = None, *, request: str | None = None) -> Scene:
        """A new scene from an export. It never takes the place of one of the same name."""
        once = Request.of(request, ("restore", sha256(data).hexdigest(), name))
        return self._restore(data, name, once)

    def _restore(self, data: bytes, name: str | None, once: Request | None) -> Scene:
        # Checked before the lock is taken, so that a long history holds up nobody else.
        exported = archive.read_archive(data, "The file", "restored")
        chosen = one_line(exported.name if name is None else name, "name")
        return self._scene_once(once, lambda db: exported.restore(db, chosen).id)

    def rename(self, scene: Ref, name: str, *, request: str | None = None) -> Scene:
        name = one_line(name, "name")

        def rename(connection: sqlite3.Connection) -> int:
            ledger = Ledger(connection, scene)
            ledger.rename(name)
            return ledger.listing.id

        return self._scene_once(Request.of(request, ("rename", scene, name)), rename)

    def exactly(self, scene: Ref) -> SceneListing:
        """The scene with this id or this whole name; a beginning is not enough."""
        with self._database.reading() as connection:
            return _exactly(connection, scene)

    def delete(self, scene: Ref, *, request: str | None = None) -> Path:
        """Delete a scene, named exactly, once its export is safe in the returned file.

        A damaged scene can be deleted too: the file then holds its data as it was.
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
        """The exports that `delete` has left, the latest first."""
        return deleted.kept(self.home)

    def restore_deleted(
        self, file: str, name: str | None = None, *, request: str | None = None
    ) -> Scene:
        """Bring back one of `deleted`, whose file is then removed."""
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
        """The scene that the players see."""
        with self._database.reading() as connection:
            return next(iter(listings(connection, "on_table = 1")), None)

    def table_revision(self) -> int:
        """It rises with each decision on which scene the players see."""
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
        """Show the players a scene, or none. Only this, and deleting it, changes which.

        With a `table_revision` as `since`, it is refused if anyone but this `device` has decided
        otherwise after that.
        """
        device = _device(device)

        def put(connection: sqlite3.Connection) -> None:
            decide_table(connection, scene, since, device)

        with self._database.writing() as connection:
            Receipts(connection).once(Request.of(request, ("table", scene)), put)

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


def _own_aim(ledger: Ledger, kind: str, seen: int | None, device: str | None) -> Entry | None:
    """If others have moved the scene on: the device's own change that an undo or redo is for."""
    if seen is None or device is None or not 0 <= seen <= ledger.listing.revision:
        return None
    if not ledger.has_moved_on(seen, device):
        return None
    if kind == "undo":
        return own_change_to_undo(ledger, seen, device)
    return ledger.next_to("redo") if is_own_undo_next(ledger, device) else None


def _exactly(connection: sqlite3.Connection, scene: Ref) -> SceneListing:
    return pick_whole(scene, [find(connection, scene)], "scene")


def _device(device: str | None) -> str | None:
    return checked(device, "device") if device else None
