"""Stored campaigns. Each change is checked whole, and is one transaction."""

import json
import sqlite3
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sunderkit import limits
from sunderkit.campaigns.campaign import Campaign
from sunderkit.campaigns.game import CampaignGame
from sunderkit.campaigns.migrating import migrate_campaign
from sunderkit.database.file import Database, default_home
from sunderkit.database.schema import FORMAT_VERSION
from sunderkit.errors import CampaignError, InvalidInputError, LimitError, UnknownNameError
from sunderkit.games import RULES, game, rules_named
from sunderkit.model.target import Target
from sunderkit.naming import Ref, name_key, pick, pick_whole
from sunderkit.parsing.game import AnyGame
from sunderkit.text import did_you_mean, listing, one_line, quote


class CampaignListing(NamedTuple):
    id: int
    name: str
    rules: str


class CampaignStore:
    """The campaigns in a folder, which are in one database with its scenes.

    A change with a `request` id that was seen before is not made again.
    """

    def __init__(self, home: str | Path | None = None) -> None:
        self.home = default_home() if home is None else Path(home)
        self._database = Database(self.home)

    def campaigns(self) -> list[CampaignListing]:
        with self._database.reading() as connection:
            return _listings(connection)

    def campaign(self, campaign: Ref) -> Campaign:
        with self._database.reading() as connection:
            return _load(connection, pick(campaign, _listings(connection), "campaign"))

    def exactly(self, campaign: Ref) -> CampaignListing:
        """The one with this id or this whole name; a beginning is not enough."""
        return pick_whole(campaign, self.campaigns(), "campaign")

    def game(self, name: str) -> AnyGame:
        """What `-r` means by the name: a game, or a campaign by its whole name."""
        if rules := rules_named(name):
            return game(rules)
        with self._database.reading() as connection:
            return CampaignGame.of(campaign_for(connection, name))

    def new(self, name: str, rules: str, *, request: str | None = None) -> Campaign:
        campaign = Campaign(one_line(name, "campaign's name"), game(rules).rules)
        return self._add(campaign, request, replacing=None)

    def set(
        self,
        campaign: Ref,
        section: str,
        key: str,
        value: object,
        *,
        only_new: bool = False,
        was: str | None = None,
        request: str | None = None,
    ) -> Campaign:
        """`only_new` refuses a key that is taken. `was` is the entry's old key, to rename it."""
        from sunderkit.campaigns.pasting import with_entry_read

        remarks: list[str] = []

        def change(it: Campaign) -> Campaign:
            if only_new:
                it.check_free(section, key)
            it = with_entry_read(it.renamed(section, was, key) if was else it, section, key, value)
            remarks.extend(it.remarks)
            return it

        after = self._change(campaign, change, request, ("set", section, key, value, only_new, was))
        return replace(after, remarks=tuple(remarks))

    def tick(
        self, campaign: Ref, ruling: str, option: str, ticked: bool, *, request: str | None = None
    ) -> Campaign:
        """Add one option to a ruling that is a list, or take it out, and leave the others.

        So two devices that tick different boxes at once both have their way.
        """
        return self._change(
            campaign,
            lambda it: it.with_tick(ruling, option, ticked),
            request,
            ("tick", ruling, option, ticked),
        )

    def keep(
        self,
        campaign: Ref,
        name: str,
        phrase: str,
        shown: Target,
        *,
        force: bool = False,
        request: str | None = None,
    ) -> Campaign:
        """Add an object with the figures of `shown`. With `force` it may replace an entry."""
        from sunderkit.campaigns.keeping import with_kept

        def change(it: Campaign) -> Campaign:
            if not force:
                it.check_free("objects", name, "Choose another name, or replace it.")
            return with_kept(it, name, phrase, shown)

        return self._change(campaign, change, request, ("keep", name, phrase, force))

    def keep_in_new(
        self, campaign: str, name: str, phrase: str, shown: Target, *, request: str | None = None
    ) -> Campaign:
        """Start a campaign with that one object, or else do neither."""
        from sunderkit.campaigns.keeping import with_kept

        empty = Campaign(one_line(campaign, "campaign's name"), shown.rules)
        return self._add(with_kept(empty, name, phrase, shown), request, replacing=None)

    def unset(
        self, campaign: Ref, section: str, key: str, *, request: str | None = None
    ) -> Campaign:
        return self._change(
            campaign, lambda it: it.without(section, key), request, ("unset", section, key)
        )

    def export(self, campaign: Ref) -> bytes:
        """The TOML file."""
        from sunderkit.campaigns.files import write_campaign

        return write_campaign(self.campaign(campaign))

    def restore(
        self,
        data: bytes,
        name: str | None = None,
        *,
        force: bool = False,
        request: str | None = None,
    ) -> Campaign:
        """Import a TOML file, all or nothing. With `force` it replaces one of the same name."""
        from sunderkit.campaigns.files import read_campaign

        return self._add(read_campaign(data, name), request, replacing=force)

    def delete(self, campaign: Ref, *, request: str | None = None) -> Path:
        """Delete a campaign, named exactly, once its export is safe in the returned file."""
        if request is None:
            self.exactly(campaign)  # A mistyped name must not create or migrate the file.

        def delete(connection: sqlite3.Connection) -> str:
            return self._remove(
                connection, pick_whole(campaign, _listings(connection), "campaign")
            ).name

        return self.home / self._once(request, ("delete", campaign), delete)

    def _remove(self, connection: sqlite3.Connection, found: CampaignListing) -> Path:
        from sunderkit.campaigns.files import write_campaign
        from sunderkit.database.files import keep_deleted

        data = write_campaign(_load(connection, found))
        path = keep_deleted(self.home, found.name, ".toml", data)
        connection.execute("DELETE FROM campaigns WHERE id = ?", (found.id,))
        return path

    def _add(self, campaign: Campaign, request: str | None, *, replacing: bool | None) -> Campaign:
        """`replacing` is None where that is not on offer."""
        if rules_named(campaign.name):
            raise InvalidInputError(f"{quote(campaign.name)} is a game's name. Choose another.")
        _check_bytes(campaign)

        def add(connection: sqlite3.Connection) -> None:
            if (old := _named(connection, campaign.name)) and not replacing:
                other = "" if replacing is None else ", or import with --force to replace it"
                raise InvalidInputError(
                    f"There is already a campaign named {quote(old.name)}. "
                    f"Choose another name{other}."
                )
            if old and _load(connection, old) != campaign:
                self._remove(connection, old)
            connection.execute(
                "INSERT OR REPLACE INTO campaigns (id, name, rules, entries) VALUES (?, ?, ?, ?)",
                (old and old.id, campaign.name, campaign.rules, _entries(campaign)),
            )

        asked = {key: value for key, value in asdict(campaign).items() if key != "migrated"}
        self._once(request, ("add", asked, replacing), add)
        return campaign

    def _change(
        self,
        campaign: Ref,
        change: Callable[[Campaign], Campaign],
        request: str | None,
        asked: object,
    ) -> Campaign:
        from sunderkit.campaigns.checking import problems
        from sunderkit.campaigns.removing import check_nothing_builds_on_removed

        def store(connection: sqlite3.Connection) -> None:
            found = pick(campaign, _listings(connection), "campaign")
            before = _load(connection, found)
            after = change(before)
            _check_bytes(after)
            check_nothing_builds_on_removed(before, after)
            if faults := dict(problems(after)):
                # An entry that a later release stops reading must not bar every other change.
                known = dict(problems(before))
                if new := {entry: why for entry, why in faults.items() if entry not in known}:
                    raise CampaignError((entry.path, str(why)) for entry, why in new.items())
            connection.execute(
                "UPDATE campaigns SET entries = ? WHERE id = ?", (_entries(after), found.id)
            )

        id_ = pick(campaign, self.campaigns(), "campaign").id
        migrated = self.campaign(id_).migrated  # This change stores those texts, so it says so.
        self._once(request, (campaign, asked), store)
        return replace(self.campaign(id_), migrated=migrated)

    def _once(
        self, request: str | None, asked: object, change: Callable[[sqlite3.Connection], object]
    ) -> str:
        from sunderkit.database.requests import Receipts, Request

        with self._database.writing() as connection:
            return Receipts(connection).once(Request.of(request, ("campaign", asked)), change)


def stored_campaign(connection: sqlite3.Connection, name: str) -> Campaign | None:
    found = _named(connection, name)
    return found and _load(connection, found)


def campaign_for(connection: sqlite3.Connection, name: str) -> Campaign:
    """For a name that `-r` was given, and that is no game's."""
    if campaign := stored_campaign(connection, name):
        return campaign
    known = {name_key(each): each for each in (*RULES, *(c.name for c in _listings(connection)))}
    hint = (
        did_you_mean(name_key(name), known) or f" Use {listing(list(known.values())[:12], 'or')}."
    )
    raise UnknownNameError(f"{quote(name)} is not a known game or campaign.{hint}")


def _listings(connection: sqlite3.Connection) -> list[CampaignListing]:
    rows = connection.execute("SELECT id, name, rules FROM campaigns ORDER BY id")
    return [CampaignListing(*row) for row in rows]


def _named(connection: sqlite3.Connection, name: str) -> CampaignListing | None:
    return next((c for c in _listings(connection) if name_key(c.name) == name_key(name)), None)


def _load(connection: sqlite3.Connection, found: CampaignListing) -> Campaign:
    (text,) = connection.execute(
        "SELECT entries FROM campaigns WHERE id = ?", (found.id,)
    ).fetchone()
    return _read_stored(found, text)


@lru_cache(maxsize=8)  # Migrating reads every entry, and a server loads them for each request.
def _read_stored(found: CampaignListing, text: str) -> Campaign:
    try:
        sections = json.loads(text)
        is_current = sections.pop("format", None) == FORMAT_VERSION
        campaign = Campaign(found.name, found.rules, **sections)
        rulings = {k: tuple(v) if isinstance(v, list) else v for k, v in campaign.rulings.items()}
    except (TypeError, AttributeError) as error:
        raise ValueError(f"the campaign {found.name} has no known shape") from error
    campaign = replace(campaign, rulings=rulings)
    return campaign if is_current else migrate_campaign(campaign)


def _entries(campaign: Campaign) -> str:
    return json.dumps(campaign.sections | {"format": FORMAT_VERSION})


def _check_bytes(campaign: Campaign) -> None:
    """Whatever is stored must export to a file that imports again."""
    from sunderkit.campaigns.files import write_campaign

    if len(write_campaign(campaign)) > limits.CAMPAIGN_BYTES:
        raise LimitError(f"A campaign may be {limits.CAMPAIGN_BYTES // 10**6} MB at most.")
