"""Whether every entry of a campaign reads."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from sunderkit import limits
from sunderkit.campaigns.attacks import ENHANCEMENT
from sunderkit.campaigns.campaign import (
    Campaign,
    CampaignEntry,
    read_name,
    read_ruling,
    read_section,
    ruling_id,
)
from sunderkit.campaigns.game import CampaignGame
from sunderkit.campaigns.wording import say
from sunderkit.errors import InvalidInputError, LimitError, SunderError
from sunderkit.games import game
from sunderkit.parsing.reading import ReadAttempt
from sunderkit.parsing.sequence import has_then
from sunderkit.scanner import Scan
from sunderkit.text import checked, one_line, quote


def check_size(entries: int, members: int) -> None:
    """Refuse a campaign with more entries, or a party with more members, than the limits."""
    if entries > limits.ENTRIES:
        raise LimitError(
            f"That is {entries:,} entries; the limit in a campaign is {limits.ENTRIES:,}."
        )
    if members > limits.ATTACKERS:
        raise LimitError(
            f"That is {members:,} members; the limit in a party is {limits.ATTACKERS}."
        )


def check_well_formed(campaign: Campaign) -> None:
    """Refuse a game, a name, a ruling or a size that no stored campaign could have.

    Its phrases need not read, since a later release may stop reading one that is stored.
    """
    if game(campaign.rules).rules != campaign.rules:
        raise InvalidInputError(f"{quote(campaign.rules)} is not how a game's name is stored.")
    check_size(len(list(campaign.entries())), len(campaign.party))
    for ruling in campaign.rulings.items():
        if read_ruling(campaign.rules, *ruling) != ruling:
            raise InvalidInputError(f"The ruling {quote(ruling[0])} is not as it would be stored.")
    for member, entries in campaign.party.items():
        if not entries:
            raise InvalidInputError(f"{quote(member)} has no entry.")
        one_line(member, "member's name")
    for entries in (
        campaign.materials,
        campaign.objects,
        campaign.attacks,
        *campaign.party.values(),
    ):
        for name, text in entries.items():
            read_name(name)
            checked(text, "entry", limits.CAMPAIGN_BYTES)


def problems(campaign: Campaign) -> Iterator[tuple[CampaignEntry, SunderError]]:
    """Each bad entry, with its refusal."""
    return ((entry, why) for entry, why in meanings(campaign) if isinstance(why, SunderError))


def meanings(campaign: Campaign) -> Iterator[tuple[CampaignEntry, str | SunderError]]:
    """Each entry, with how it is read or why it is not."""
    entries = list(campaign.entries())
    check_size(len(entries), len(campaign.party))
    house = CampaignGame.of(campaign)
    members = {name: house.with_entries(own) for name, own in campaign.party.items()}
    for entry in entries:
        try:
            yield entry, _meaning(house, members, entry)
        except SunderError as refusal:
            yield entry, refusal


def meaning_of(campaign: Campaign, section: str, key: str) -> str:
    """How an entry is read, in one line. For a ruling, it need not have been switched."""
    house, section = CampaignGame.of(campaign), read_section(section)
    if section == "rulings":
        return house.rulings[ruling_id(campaign.rules, key)].said(house.switches)
    entry = campaign.entry(section, key)
    assert entry
    members = {name: house.with_entries(own) for name, own in campaign.party.items()}
    return _meaning(house, members, entry)


def _meaning(house: CampaignGame, members: Mapping[str, CampaignGame], entry: CampaignEntry) -> str:
    """How an entry is read, in one line. `members` has the game as each party member uses it."""
    if entry.section == "rulings":
        return house.rulings[entry.key].said(house.switches)
    if entry.section == "materials":
        material = house.materials[entry.key]
        return say.material(
            name=entry.key, phrase=replace(material.clauses, name=material.substance)
        ).sentence
    if entry.section == "objects":
        return house.resolve(house.phrase_type(entry.key))[1].description
    member, _, name = entry.key.rpartition(".") if entry.section == "party" else ("", "", entry.key)
    # Refuse a name that could be typed as an attack, such as "2d6". A weapon's bare name is
    # allowed: it has no figure in it, and the entry wins over the weapon.
    bare = name[found.end() :] if (found := ENHANCEMENT.match(name)) else name
    has_figure = re.search("[0-9%]", bare) or has_then(Scan(bare))
    reading = ReadAttempt.of(game(house.rules).read_act, bare).reading if has_figure else None
    if (reading and not reading.is_spoken) or "+" in bare:
        raise say.name_is_attack.refusal()
    return str(members.get(member, house).act(name))
