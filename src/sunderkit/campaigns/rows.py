"""The campaigns' rows in the database, inside the caller's transaction."""

import json
import sqlite3
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from sunderkit import limits
from sunderkit.campaigns.campaign import Campaign, read_campaign_name
from sunderkit.campaigns.checking import problems
from sunderkit.campaigns.files import write_campaign
from sunderkit.campaigns.migrating import migrate_campaign
from sunderkit.campaigns.removing import check_nothing_builds_on_removed
from sunderkit.database.schema import FORMAT_VERSION
from sunderkit.errors import CampaignError, InvalidInputError, LimitError, UnknownNameError
from sunderkit.games import RULES
from sunderkit.naming import name_key
from sunderkit.text import did_you_mean, listing, quote


class CampaignListing(NamedTuple):
    """A stored campaign, without its entries.

    Attributes:
        id: Its number in the store.
        name: Its name, which `-r` takes.
        rules: The name of the game that it builds on.
    """

    id: int
    name: str
    rules: str


def listings(connection: sqlite3.Connection) -> list[CampaignListing]:
    rows = connection.execute("SELECT id, name, rules FROM campaigns ORDER BY id")
    return [CampaignListing(*row) for row in rows]


def named(connection: sqlite3.Connection, name: str) -> CampaignListing | None:
    return next((c for c in listings(connection) if name_key(c.name) == name_key(name)), None)


def stored_campaign(connection: sqlite3.Connection, name: str) -> Campaign | None:
    """The campaign with this whole name, or None."""
    found = named(connection, name)
    return found and load(connection, found)


def campaign_for(connection: sqlite3.Connection, name: str) -> Campaign:
    """The campaign for a name that `-r` was given and that is no game's, or else a refusal."""
    if campaign := stored_campaign(connection, name):
        return campaign
    known = {name_key(each): each for each in (*RULES, *(c.name for c in listings(connection)))}
    hint = (
        did_you_mean(name_key(name), known) or f" Use {listing(list(known.values())[:12], 'or')}."
    )
    raise UnknownNameError(f"{quote(name)} is not a known game or campaign.{hint}")


def load(connection: sqlite3.Connection, found: CampaignListing) -> Campaign:
    return read_stored(found.name, found.rules, stored_entries(connection, found))


def stored_entries(connection: sqlite3.Connection, found: CampaignListing) -> str:
    """The JSON of a campaign's entries, as it was written."""
    row = connection.execute("SELECT entries FROM campaigns WHERE id = ?", (found.id,)).fetchone()
    return str(row[0])


@lru_cache(maxsize=8)  # Migrating reads every entry, and a server loads them for each request.
def read_stored(name: str, rules: str, entries: str) -> Campaign:
    """A campaign from its stored JSON, brought up to date if an earlier release wrote it."""
    campaign, is_current = decode_entries(name, rules, entries)
    return campaign if is_current else migrate_campaign(campaign)


def decode_entries(name: str, rules: str, entries: str) -> tuple[Campaign, bool]:
    """A campaign just as its stored JSON has it, and whether that is in today's format."""
    try:
        sections = json.loads(entries)
        is_current = sections.pop("format", None) == FORMAT_VERSION
        campaign = Campaign(name, rules, **sections)
        rulings = {k: tuple(v) if isinstance(v, list) else v for k, v in campaign.rulings.items()}
    except (TypeError, AttributeError) as error:
        raise ValueError(f"the campaign {name} has no known shape") from error
    return replace(campaign, rulings=rulings), is_current


def add(connection: sqlite3.Connection, campaign: Campaign, id_: int | None = None) -> int:
    """Store a campaign whose name is free, or put it in place of the one with that id."""
    row = connection.execute(
        "INSERT OR REPLACE INTO campaigns (id, name, rules, entries) VALUES (?, ?, ?, ?)",
        (id_, campaign.name, campaign.rules, _encode_entries(campaign)),
    )
    return row.lastrowid or 0


def change(
    connection: sqlite3.Connection, found: CampaignListing, make: Callable[[Campaign], Campaign]
) -> Campaign:
    """Store what `make` makes of a campaign, unless that spoils an entry. Return it as it was."""
    before = load(connection, found)
    after = make(before)
    check_export_size(after)
    check_nothing_builds_on_removed(before, after)
    if faults := dict(problems(after)):
        # An entry that a later release stops reading must not bar every other change.
        known = dict(problems(before))
        if new := {entry: why for entry, why in faults.items() if entry not in known}:
            raise CampaignError((entry.path, str(why)) for entry, why in new.items())
    add(connection, after, found.id)
    return before


def rename(connection: sqlite3.Connection, found: CampaignListing, name: str) -> Campaign:
    """Give a campaign a name that no game and no other campaign has. Return it as it was."""
    name = read_campaign_name(name)
    if (other := named(connection, name)) and other != found:
        raise name_taken(other)
    return change(connection, found, lambda it: replace(it, name=name))


def name_taken(by: CampaignListing) -> InvalidInputError:
    return InvalidInputError(
        f"There is already a campaign named {quote(by.name)}. Choose another name."
    )


def check_export_size(campaign: Campaign) -> None:
    """Refuse a campaign whose export would be too large to import again."""
    if len(write_campaign(campaign)) > limits.CAMPAIGN_BYTES:
        raise LimitError(f"A campaign may be {limits.CAMPAIGN_BYTES // 10**6} MB at most.")


def _encode_entries(campaign: Campaign) -> str:
    return json.dumps(campaign.sections | {"format": FORMAT_VERSION})
