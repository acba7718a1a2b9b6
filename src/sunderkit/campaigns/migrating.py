"""Bringing the entries of a campaign from an earlier release up to date."""

from collections.abc import Callable
from dataclasses import replace

from sunderkit.campaigns.campaign import Campaign, CampaignEntry
from sunderkit.campaigns.game import CampaignGame
from sunderkit.parsing.migrating import migrate_text
from sunderkit.parsing.offers import works


def migrate_campaign(campaign: Campaign) -> Campaign:
    """The campaign, with each text that is now asked about replaced by its former reading.

    Its `migrated` field has a notice for each entry that changed.
    """
    notices = []
    # An entry that builds on another is refused for that other's text. So each is first read as
    # if it were the only one, and only those that are still refused are read among the rest.
    refused = list(campaign.entries())
    for is_read_alone in (True, False):
        house = CampaignGame.of(campaign)
        refused = [each for each in refused if _is_refused(house, each)]
        if is_read_alone:
            house = CampaignGame.of(replace(campaign, objects={}, attacks={}, party={}))
        for entry in list(refused):
            if change := migrate_text(entry.value, _reader(house, entry)):
                campaign = campaign.with_entry(entry.section, entry.key, change.new)
                notices.append(change.notice(entry.path))
                refused.remove(entry)
    return replace(campaign, migrated=tuple(notices))


def _is_refused(house: CampaignGame, entry: CampaignEntry) -> bool:
    """Whether the entry is an object or an act, and its text does not read."""
    has_phrase = entry.section in ("objects", "attacks", "party")
    return has_phrase and not works(_reader(house, entry), entry.value)


def _reader(house: CampaignGame, entry: CampaignEntry) -> Callable[[str], object]:
    """The call that reads the entry's text."""
    return house.target if entry.section == "objects" else house.act
