"""The JSON of `campaign` and `rulings`."""

from dataclasses import dataclass

from sunderkit.campaigns import Campaign, CampaignListing
from sunderkit.model.rulings import Option
from sunderkit.parsing.game import AnyGame


@dataclass
class CampaignListingView:
    id: int
    name: str
    rules: str


@dataclass
class CampaignView:
    name: str
    rules: str
    rulings: dict[str, Option]
    materials: dict[str, str]
    objects: dict[str, str]
    attacks: dict[str, str]
    party: dict[str, dict[str, str]]
    migrated: list[str]  # A notice for each text from an earlier release that was rewritten.


@dataclass
class RulingView:
    id: str
    options: list[Option]  # One that cannot be switched has just one.
    value: Option
    default: Option
    text: str


def campaign_listing_view(campaign: CampaignListing) -> CampaignListingView:
    return CampaignListingView(*campaign)


def campaign_view(campaign: Campaign) -> CampaignView:
    return CampaignView(
        name=campaign.name,
        rules=campaign.rules,
        rulings=dict(campaign.rulings),
        materials=dict(campaign.materials),
        objects=dict(campaign.objects),
        attacks=dict(campaign.attacks),
        party={member: dict(entries) for member, entries in campaign.party.items()},
        migrated=list(campaign.migrated),
    )


def ruling_views(game: AnyGame) -> list[RulingView]:
    return [
        RulingView(
            each.id,
            [*each.options],
            each.value(game.switches),
            each.default,
            each.said(game.switches),
        )
        for each in game.rulings.values()
    ]
