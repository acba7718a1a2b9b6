"""Stored campaigns. Each change is checked whole, and is one transaction."""

import sqlite3
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

from sunderkit.campaigns import rows
from sunderkit.campaigns.campaign import Campaign, read_campaign_name
from sunderkit.campaigns.files import DELETED_CAMPAIGNS, read_campaign, write_campaign
from sunderkit.campaigns.game import CampaignGame
from sunderkit.campaigns.keeping import with_kept
from sunderkit.campaigns.pasting import with_entry_read
from sunderkit.campaigns.rows import CampaignListing
from sunderkit.database.deleted import DeletedExport
from sunderkit.database.file import Database, default_home
from sunderkit.games import game, rules_named
from sunderkit.model.target import Target
from sunderkit.naming import Ref, pick, pick_whole
from sunderkit.parsing.game import AnyGame


class CampaignStore:
    """The campaigns in a folder, which are in one database with its scenes.

    Each change is checked whole, and is made completely or not at all. Any call may raise
    `StorageError` for a file that cannot be used, and any change `StaleError` for a `request` id
    that was cancelled or used for another change.

    The changes that a campaign's scenes must follow are calls of `SceneStore`: `rename_campaign`,
    `rename_member` and `restore_deleted_campaign`.

    Args:
        home: The folder. By default it is the one that the `sunder` command uses.
    """

    def __init__(self, home: str | Path | None = None) -> None:
        self.home = default_home() if home is None else Path(home)
        self._database = Database(self.home)

    def campaigns(self) -> list[CampaignListing]:
        """List the campaigns.

        Returns:
            The id, name and game of each, oldest first.
        """
        with self._database.reading() as connection:
            return rows.listings(connection)

    def campaign(self, campaign: Ref) -> Campaign:
        """Load one campaign.

        Args:
            campaign: Its id, its name, or a beginning or a word of its name that no other has.

        Returns:
            The campaign with all its entries.

        Raises:
            UnknownNameError: If no campaign matches.
            AmbiguousNameError: If several do.
        """
        with self._database.reading() as connection:
            return rows.load(connection, pick(campaign, rows.listings(connection), "campaign"))

    def exactly(self, campaign: Ref) -> CampaignListing:
        """Find a campaign without guessing from a part of its name.

        Args:
            campaign: Its id or its whole name.

        Returns:
            Its listing.

        Raises:
            SunderError: If no campaign has that id or name.
        """
        return pick_whole(campaign, self.campaigns(), "campaign")

    def game(self, name: str) -> AnyGame:
        """Give the rules that `-r` means by a name.

        Args:
            name: A game's name, or a campaign's whole name.

        Returns:
            The game, with the campaign's entries over it if the name is a campaign's.

        Raises:
            UnknownNameError: If it is neither.
        """
        if rules := rules_named(name):
            return game(rules)
        with self._database.reading() as connection:
            return CampaignGame.of(rows.campaign_for(connection, name))

    def new(self, name: str, rules: str, *, request: str | None = None) -> Campaign:
        """Start an empty campaign.

        Args:
            name: Its name.
            rules: The name of the game that it builds on.
            request: An id for this change. If it was seen before, the change is not made again.

        Returns:
            The new campaign.

        Raises:
            InvalidInputError: If a game or another campaign has the name.
            UnknownNameError: If there is no such game.
        """
        campaign = Campaign(read_campaign_name(name), game(rules).rules)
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
        """Add or replace an entry, or switch a ruling.

        Args:
            campaign: Its id, its name, or a beginning or a word of its name that no other has.
            section: "rulings", "materials", "objects", "attacks" or "party".
            key: The entry's name or the ruling's id. In the party it is like "Bron.axe".
            value: A phrase or a pasted text, or the ruling's option.
            only_new: Whether to refuse a key that is taken.
            was: The entry's old key, to rename it.
            request: An id for this change. If it was seen before, the change is not made again.

        Returns:
            The campaign after the change. Its `remarks` say how a paste was read.

        Raises:
            UnknownNameError: If no campaign matches.
            AmbiguousNameError: If several do.
            InvalidInputError: If the section, the key or the option is not allowed.
            CampaignError: If the change would leave an entry that does not read.
        """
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

        Args:
            campaign: Its id, its name, or a beginning or a word of its name that no other has.
            ruling: The ruling's id.
            option: One of its options.
            ticked: True to add the option, and False to take it out.
            request: An id for this change. If it was seen before, the change is not made again.

        Returns:
            The campaign after the change.

        Raises:
            UnknownNameError: If no campaign matches.
            AmbiguousNameError: If several do.
            InvalidInputError: If the ruling is no list, or lacks the option.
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
        """Keep an object as a house entry, with the figures that it has now.

        Args:
            campaign: Its id, its name, or a beginning or a word of its name that no other has.
            name: The new entry's name.
            phrase: The text that the object was read from.
            shown: The object whose figures the entry must give.
            force: Whether it may replace an entry of that name.
            request: An id for this change. If it was seen before, the change is not made again.

        Returns:
            The campaign after the change.

        Raises:
            UnknownNameError: If no campaign matches.
            AmbiguousNameError: If several do.
            InvalidInputError: If the name is taken, or no entry could give those figures.
        """

        def change(it: Campaign) -> Campaign:
            if not force:
                it.check_free("objects", name, "Choose another name, or replace it.")
            return with_kept(it, name, phrase, shown)

        return self._change(campaign, change, request, ("keep", name, phrase, force))

    def keep_in_new(
        self, campaign: str, name: str, phrase: str, shown: Target, *, request: str | None = None
    ) -> Campaign:
        """Start a campaign with one kept object, or else do neither.

        Args:
            campaign: The new campaign's name.
            name: The new entry's name.
            phrase: The text that the object was read from.
            shown: The object whose figures the entry must give.
            request: An id for this change. If it was seen before, the change is not made again.

        Returns:
            The new campaign, of the object's game.

        Raises:
            InvalidInputError: If the campaign's name is taken, or no entry could give the figures.
        """
        empty = Campaign(read_campaign_name(campaign), shown.rules)
        return self._add(with_kept(empty, name, phrase, shown), request, replacing=None)

    def unset(
        self, campaign: Ref, section: str, key: str, *, request: str | None = None
    ) -> Campaign:
        """Remove an entry or a party member, or put a ruling back to its default.

        Args:
            campaign: Its id, its name, or a beginning or a word of its name that no other has.
            section: "rulings", "materials", "objects", "attacks" or "party".
            key: The entry's name or the ruling's id. In the party it is like "Bron.axe".
            request: An id for this change. If it was seen before, the change is not made again.

        Returns:
            The campaign after the change.

        Raises:
            UnknownNameError: If there is no such campaign or entry.
            AmbiguousNameError: If several campaigns match.
            CampaignError: If another entry builds on it.
        """
        return self._change(
            campaign, lambda it: it.without(section, key), request, ("unset", section, key)
        )

    def export(self, campaign: Ref) -> bytes:
        """Write a campaign as a file that people can edit.

        Args:
            campaign: Its id, its name, or a beginning or a word of its name that no other has.

        Returns:
            The bytes of a TOML file, which `restore` takes.

        Raises:
            UnknownNameError: If no campaign matches.
            AmbiguousNameError: If several do.
        """
        return write_campaign(self.campaign(campaign))

    def restore(
        self,
        data: bytes,
        name: str | None = None,
        *,
        force: bool = False,
        request: str | None = None,
    ) -> Campaign:
        """Import a campaign's file, all or nothing.

        Args:
            data: The bytes of a TOML file.
            name: A name to use in place of the file's.
            force: Whether it may replace a campaign of that name, whose export is then kept.
            request: An id for this change. If it was seen before, the change is not made again.

        Returns:
            The imported campaign.

        Raises:
            InvalidInputError: If the file is no campaign, or its name is taken.
            CampaignError: If any entries do not read. It lists them all.
            LimitError: If the file is past a limit.
        """
        return self._add(read_campaign(data, name), request, replacing=force)

    def delete(self, campaign: Ref, *, request: str | None = None) -> Path:
        """Delete a campaign, once its export is safe in a file.

        Args:
            campaign: Its id or its whole name.
            request: An id for this change. If it was seen before, the change is not made again.

        Returns:
            The path of that file.

        Raises:
            SunderError: If no campaign has that id or name.
        """
        if request is None:
            self.exactly(campaign)  # A mistyped name must not create or migrate the file.

        def delete(connection: sqlite3.Connection) -> str:
            return self._remove(
                connection, pick_whole(campaign, rows.listings(connection), "campaign")
            ).name

        return self.home / self._write_once(request, ("delete", campaign), delete)

    def deleted(self) -> list[DeletedExport]:
        """List the exports that deleting or replacing a campaign has left.

        Returns:
            Each campaign's name, file and time of deletion, the latest first.
        """
        return DELETED_CAMPAIGNS.listed(self.home)

    def _remove(self, connection: sqlite3.Connection, found: CampaignListing) -> Path:
        """Delete the campaign's row, and give the path of the export that is kept."""
        data = write_campaign(rows.load(connection, found))
        path = DELETED_CAMPAIGNS.keep(self.home, found.name, data)
        connection.execute("DELETE FROM campaigns WHERE id = ?", (found.id,))
        return path

    def _add(self, campaign: Campaign, request: str | None, *, replacing: bool | None) -> Campaign:
        """Store a new campaign. `replacing` is None for a caller that has no way to replace one."""
        rows.check_export_size(campaign)

        def add(connection: sqlite3.Connection) -> None:
            if (old := rows.named(connection, campaign.name)) and not replacing:
                advice = "" if replacing is None else "To replace it, import with --force."
                raise rows.name_taken(old).with_command_advice(advice)
            if old and rows.load(connection, old) != campaign:
                self._remove(connection, old)
            rows.add(connection, campaign, old.id if old else None)

        asked = {key: value for key, value in asdict(campaign).items() if key != "migrated"}
        self._write_once(request, ("add", asked, replacing), add)
        return campaign

    def _change(
        self,
        campaign: Ref,
        change: Callable[[Campaign], Campaign],
        request: str | None,
        asked: object,
    ) -> Campaign:
        """Store what `change` makes of a campaign, unless that spoils an entry.

        `asked` describes the change, to tell a repeated `request` from an id that was used twice.
        """
        migrated: list[str] = []  # Notices of the old texts that this change stores rewritten.

        def store(connection: sqlite3.Connection) -> None:
            found = pick(campaign, rows.listings(connection), "campaign")
            migrated.extend(rows.change(connection, found, change).migrated)

        id_ = pick(campaign, self.campaigns(), "campaign").id
        self._write_once(request, (campaign, asked), store)
        return replace(self.campaign(id_), migrated=tuple(migrated))

    def _write_once(
        self, request: str | None, asked: object, change: Callable[[sqlite3.Connection], object]
    ) -> str:
        """Run `change` in a transaction, or give its first result if `request` is a repeat."""
        # Imported late: it loads hashlib, and a command that only reads a campaign needs neither.
        from sunderkit.database.requests import Receipts, Request

        with self._database.writing() as connection:
            return Receipts(connection).once(Request.of(request, ("campaign", asked)), change)
