"""The backup: one JSON file with every campaign, and every scene's export."""

import re
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count

import msgspec

from sunderkit import limits
from sunderkit.campaigns import Campaign, CampaignListing, rows
from sunderkit.campaigns.checking import check_well_formed
from sunderkit.database.file import Database
from sunderkit.database.schema import FORMAT_VERSION
from sunderkit.errors import StorageError, SunderError
from sunderkit.games import rules_named
from sunderkit.model.rulings import Option
from sunderkit.naming import name_key
from sunderkit.scenes.storage.archive import (
    FileFormat,
    Replay,
    decoding,
    exported_name,
    read_archive,
    write_archive,
)
from sunderkit.scenes.storage.ledger import Ledger
from sunderkit.scenes.storage.listings import listings
from sunderkit.text import counted, listing, one_line, quote, short_listing

BACKUP = FileFormat(
    "sunderkit-backup",
    "The file is not a Sunderkit backup. One scene's export, or one campaign's file, is imported "
    "on its own.",
)

_OPENS_AS_JSON = re.compile(rb"[\s\0\xbb\xbf\xef\xfe\xff]*+\{")  # In UTF-8, 16 or 32.
_ROOM_FOR_NUMBER = 10  # The characters that a name must leave for a number after it.


@dataclass(frozen=True)
class _StoredCampaign:
    name: str
    rules: str
    entries: msgspec.Raw  # As the database holds them, with the format that they were written in.


@dataclass(frozen=True)
class _Entries:
    """The types that a campaign's entries must have."""

    rulings: dict[str, Option]
    materials: dict[str, str]
    objects: dict[str, str]
    attacks: dict[str, str]
    party: dict[str, dict[str, str]]


@dataclass(frozen=True)
class _BackupFile:
    format: str
    version: int
    campaigns: list[_StoredCampaign]
    scenes: list[msgspec.Raw]


@dataclass(frozen=True)
class Backup:
    """What a backup holds, once all of it is known to be sound."""

    campaigns: list[Campaign]
    scenes: list[Replay]


@dataclass(frozen=True)
class RestoredItem:
    """What became of one scene or campaign of a backup.

    Attributes:
        id: Its id in the store.
        name: Its name in the store.
        name_in_backup: The name that it had. The two differ if something else has that name.
        is_new: True if it came in, and False if it was there already.
    """

    id: int
    name: str
    name_in_backup: str
    is_new: bool


@dataclass(frozen=True)
class RestoredBackup:
    """What restoring a backup did.

    Attributes:
        campaigns: What became of each campaign, in the backup's order.
        scenes: The same for each scene.
    """

    campaigns: tuple[RestoredItem, ...]
    scenes: tuple[RestoredItem, ...]

    @property
    def lines(self) -> list[str]:
        """Sentences that say what came in, what was renamed, and what was there already."""
        if not (self.campaigns or self.scenes):
            return ["The backup is empty, so nothing came in."]
        new, known = self._named(is_new=True), self._named(is_new=False)
        renamed = (
            f"The {what} {quote(each.name_in_backup)} is here as {quote(each.name)}, "
            "because its name was taken."
            for what, items in self._sorts.items()
            for each in items
            if each.name != each.name_in_backup
        )
        return [
            f"Restored {new}." if new else "Nothing new came in.",
            *renamed,
            *([f"Already here: {known}."] if known else []),
        ]

    @property
    def _sorts(self) -> dict[str, tuple[RestoredItem, ...]]:
        return {"campaign": self.campaigns, "scene": self.scenes}

    def _named(self, *, is_new: bool) -> str:
        """Those that came in, or else the rest, as in '1 campaign ("Coast") and 2 scenes (...)'."""
        groups = []
        for what, items in self._sorts.items():
            if names := [quote(each.name) for each in items if each.is_new == is_new]:
                groups.append(f"{counted(len(names), what)} ({short_listing(names)})")
        return listing(groups) if groups else ""


def todays_file_name() -> str:
    """The usual name for a backup, such as "sunderkit-backup-2026-03-14.json"."""
    return f"{BACKUP.name}-{datetime.now().astimezone():%Y-%m-%d}.json"


def write_backup(database: Database) -> bytes:
    """Everything in the database as it is stored, once it is known that it could be restored."""
    with database.reading() as connection:
        campaigns = [
            _StoredCampaign(e.name, e.rules, msgspec.Raw(rows.stored_entries(connection, e)))
            for e in rows.listings(connection)
        ]
        exports = {e.name: write_archive(Ledger(connection, e.id)) for e in listings(connection)}
    # Checked after the transaction, so that long histories hold up no change.
    for campaign in campaigns:
        _read_campaign(campaign, "backed up")
    for name, export in exports.items():
        _read_scene(name, export, "backed up")
    scenes = [*map(msgspec.Raw, exports.values())]
    return msgspec.json.encode(_BackupFile(BACKUP.name, FORMAT_VERSION, campaigns, scenes)) + b"\n"


def read_backup(data: bytes) -> Backup:
    """Decode a backup, and check every campaign and scene in it."""
    if not _OPENS_AS_JSON.match(data):
        raise BACKUP.refusal()
    with decoding("The file", "restored"):
        file = BACKUP.decode(data, _BackupFile)
        backup = Backup(
            [_read_campaign(each, "restored") for each in file.campaigns],
            [
                _read_scene(exported_name(each), each, "restored")
                for each in map(bytes, file.scenes)
            ],
        )
        for items in (backup.campaigns, backup.scenes):
            if len({name_key(each.name) for each in items}) < len(items):
                raise ValueError("it has one name twice")
    return backup


def _read_campaign(stored: _StoredCampaign, done: str) -> Campaign:
    """Check and read one campaign. `done` ends a refusal: "restored" or "backed up"."""
    try:
        msgspec.json.decode(stored.entries, type=_Entries)
        name, entries = one_line(stored.name, "name"), str(stored.entries, "utf-8")
        check_well_formed(rows.decode_entries(name, stored.rules, entries)[0])
        campaign = rows.read_stored(name, stored.rules, entries)
        rows.check_export_size(campaign)
    except ValueError as error:
        raise _damaged("campaign", stored.name, error, done) from error
    return campaign


def _read_scene(name: str, export: bytes, done: str) -> Replay:
    """Check and read one scene. `done` ends a refusal: "restored" or "backed up"."""
    try:
        scene = read_archive(export, f"The scene {quote(name)}", done)
        scene.name = one_line(name, "name")
    except StorageError:
        raise
    except SunderError as error:
        raise _damaged("scene", name, error, done) from error
    return scene


def _damaged(what: str, name: str, error: ValueError, done: str) -> StorageError:
    cause = str(error).rstrip(".")
    return StorageError(f"The {what} {quote(name)} is damaged ({cause}). Nothing was {done}.")


def restore_backup(connection: sqlite3.Connection, backup: Backup) -> RestoredBackup:
    """Add all that the backup holds and the database lacks. Nothing that is there is altered."""
    campaigns = tuple(_restore_campaigns(connection, backup.campaigns))
    names = {
        (name_key(campaign.name), campaign.rules): item.name
        for campaign, item in zip(backup.campaigns, campaigns, strict=True)
    }
    return RestoredBackup(campaigns, tuple(_restore_scenes(connection, backup.scenes, names)))


def _restore_campaigns(
    connection: sqlite3.Connection, campaigns: list[Campaign]
) -> Iterator[RestoredItem]:
    reserved = {name_key(each.name) for each in campaigns}
    for campaign in campaigns:
        for name in _names_for(campaign.name, reserved):
            if rules_named(name):  # A game's name would always mean the game.
                continue
            if not (found := rows.named(connection, name)):
                id_ = rows.add(connection, replace(campaign, name=name))
                yield RestoredItem(id_, name, campaign.name, is_new=True)
                break
            if _has_same_entries(connection, found, campaign):
                yield RestoredItem(found.id, found.name, campaign.name, is_new=False)
                break


def _has_same_entries(
    connection: sqlite3.Connection, stored: CampaignListing, campaign: Campaign
) -> bool:
    try:
        here = rows.load(connection, stored)
    except ValueError:  # It is damaged, so the backup's copy is wanted.
        return False
    return replace(here, name=campaign.name) == campaign and here.order == campaign.order


def _restore_scenes(
    connection: sqlite3.Connection, scenes: list[Replay], campaigns: Mapping[tuple[str, str], str]
) -> Iterator[RestoredItem]:
    """`campaigns` gives each campaign's name here, by its name in the backup and its game."""
    reserved = {name_key(each.name) for each in scenes}
    ids = {name_key(each.name): each.id for each in listings(connection)}
    for scene in scenes:
        for name in _names_for(scene.name, reserved):
            if name_key(name) not in ids:
                ledger = scene.restore(connection, name)
                ledger.date_by_last_entry()
                was = ledger.listing.campaign
                if was and (now := campaigns.get((name_key(was), scene.rules), was)) != was:
                    ledger.set_renames(replace(ledger.renames(), campaign=now))
                ids[name_key(name)] = ledger.listing.id
                yield RestoredItem(ledger.listing.id, name, scene.name, is_new=True)
                break
            ledger = Ledger(connection, ids[name_key(name)])
            if scene.is_same_as(ledger):
                yield RestoredItem(ledger.listing.id, ledger.listing.name, scene.name, is_new=False)
                break


def _names_for(name: str, reserved: set[str]) -> Iterator[str]:
    """The names to try in turn: "Vault", "Vault 2" and so on, but none that the backup has too.

    Every restore tries them in this order, so a second one finds what the first brought in.
    """
    yield name
    stem = name[: limits.TEXT - _ROOM_FOR_NUMBER].rstrip()
    numbered = (f"{stem} {number}" for number in count(2))
    yield from (each for each in numbered if name_key(each) not in reserved)
