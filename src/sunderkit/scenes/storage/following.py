"""Telling each scene of a campaign, deleted ones too, that the campaign or a member is renamed."""

import sqlite3
from collections.abc import Callable
from dataclasses import replace

from sunderkit.campaigns import Campaign
from sunderkit.errors import InvalidInputError
from sunderkit.naming import name_key
from sunderkit.scenes.storage.ledger import Ledger
from sunderkit.scenes.storage.listings import listings
from sunderkit.scenes.storage.renames import MemberRename, Renames
from sunderkit.text import quote


def follow_campaign(connection: sqlite3.Connection, campaign: Campaign, name: str) -> None:
    """Tie the campaign's scenes to its new name."""
    _update(connection, campaign, lambda renames, _: replace(renames, campaign=name))


def follow_member(connection: sqlite3.Connection, campaign: Campaign, old: str, new: str) -> None:
    """Rename a member in the campaign's scenes, unless someone else in one has the new name."""
    for ledger in _ledgers(connection, campaign):
        try:
            scene = ledger.scene()
        except ValueError:  # A damaged scene must not bar the rename.
            continue
        if MemberRename(scene.revision, old, new).clashes_in(scene):
            raise InvalidInputError(
                f"The scene {quote(scene.name, 50)} has another attacker named {quote(new, 40)}. "
                "Rename or dismiss them first, or choose another name."
            )
    _update(
        connection, campaign, lambda renames, at: renames.with_member(MemberRename(at, old, new))
    )


def note_deleted(connection: sqlite3.Connection, ledger: Ledger, file: str) -> None:
    """Let a scene that is deleted go on following its campaign, while its export is in `file`."""
    scene = ledger.listing
    connection.execute("DELETE FROM deleted_scenes WHERE file = ?", (file,))
    if scene.campaign:
        connection.execute(
            """INSERT INTO deleted_scenes (file, rules, campaign, revision, renames)
            VALUES (?, ?, ?, ?, ?)""",
            (file, scene.rules, scene.campaign, scene.revision, ledger.stored_renames()),
        )


def take_deleted(connection: sqlite3.Connection, file: str) -> Renames | None:
    """The renames of a deleted scene that is being brought back, if it was in a campaign."""
    row = connection.execute(
        "SELECT renames FROM deleted_scenes WHERE file = ?", (file,)
    ).fetchone()
    connection.execute("DELETE FROM deleted_scenes WHERE file = ?", (file,))
    return Renames.from_json(row[0]) if row else None


def _update(
    connection: sqlite3.Connection, campaign: Campaign, change: Callable[[Renames, int], Renames]
) -> None:
    """Store what `change` makes of each scene's renames, given also the scene's revision."""
    for ledger in _ledgers(connection, campaign):
        ledger.set_renames(change(ledger.renames(), ledger.listing.revision))
    deleted = connection.execute(
        "SELECT file, campaign, revision, renames FROM deleted_scenes WHERE rules = ?",
        (campaign.rules,),
    )
    for file, name, revision, stored in deleted.fetchall():
        renames = Renames.from_json(stored)
        if name_key(renames.campaign or name) == name_key(campaign.name):
            connection.execute(
                "UPDATE deleted_scenes SET renames = ? WHERE file = ?",
                (change(renames, revision).to_json(), file),
            )


def _ledgers(connection: sqlite3.Connection, campaign: Campaign) -> list[Ledger]:
    return [
        Ledger(connection, scene.id)
        for scene in listings(connection, "rules = ?", campaign.rules)
        if scene.campaign and name_key(scene.campaign) == name_key(campaign.name)
    ]
