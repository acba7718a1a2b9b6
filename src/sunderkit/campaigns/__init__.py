"""Campaigns: a table's own objects, materials, attacks, rulings and party, over a game's."""

from sunderkit.campaigns.campaign import Campaign
from sunderkit.campaigns.game import CampaignGame
from sunderkit.campaigns.party import Role, roles
from sunderkit.campaigns.rows import CampaignListing
from sunderkit.campaigns.store import CampaignStore

__all__ = ["Campaign", "CampaignGame", "CampaignListing", "CampaignStore", "Role", "roles"]
