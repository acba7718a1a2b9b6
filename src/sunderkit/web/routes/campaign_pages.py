"""A campaign's own page."""

from collections import defaultdict
from typing import Any, Literal, NamedTuple

from starlette.responses import HTMLResponse

from sunderkit import SunderError, UnknownNameError
from sunderkit.campaigns import CampaignGame, CampaignListing
from sunderkit.campaigns.campaign import CampaignEntry
from sunderkit.campaigns.checking import meanings
from sunderkit.model.rulings import ListRuling, Ruling, written_option
from sunderkit.scenes import SceneStore
from sunderkit.text import quote
from sunderkit.web.routes.dependencies import Store, TheCampaign, html
from sunderkit.web.routing import Router

router = Router(tag="Pages")


class EntryRow(NamedTuple):
    entry: CampaignEntry
    name: str  # For a party entry, without the member's name.
    meaning: str
    is_bad: bool


class Switch(NamedTuple):
    """A ruling's controls. `chosen` is one of the `choices`, or else some of the `ticks`."""

    id: str
    choices: dict[str, str]  # The sentence for each option, the usual one first.
    ticks: list[str]
    chosen: list[str]
    is_switched: bool


@router.get("/campaigns/{campaign}")
def campaign(listing: TheCampaign, store: Store) -> HTMLResponse:
    return html("campaign.html", **_page(store, listing))


@router.get("/parts/campaigns/{campaign}")
def changing_part(listing: TheCampaign, store: Store) -> HTMLResponse:
    return html("campaign_entries.html", **_page(store, listing))


def _page(store: SceneStore, listing: CampaignListing) -> dict[str, Any]:
    campaign = store.campaigns.campaign(listing.id)
    game = CampaignGame.of(campaign)
    sections: dict[str, list[EntryRow]] = defaultdict(list)
    party: dict[str, list[EntryRow]] = defaultdict(list)
    for entry, meaning in meanings(game.campaign):
        member, name = _member_and_name(entry.section, entry.key)
        rows = party[member] if member else sections[entry.section]
        rows.append(EntryRow(entry, name, str(meaning), isinstance(meaning, SunderError)))
    rulings = game.rulings.values()
    return {
        "listing": listing,
        "game": game,
        "migrated": campaign.migrated,
        "party": party,
        "sections": sections,
        "switches": [_switch(each, game) for each in rulings if each.options[1:]],
        "fixed": [each.said() for each in rulings if not each.options[1:]],
        "scenes": [each for each in store.scenes()[::-1] if each.campaign == listing.name],
    }


def _member_and_name(section: str, key: str) -> tuple[str, str]:
    member, _, name = key.rpartition(".") if section == "party" else ("", "", key)
    return member, name


def _switch(ruling: Ruling, game: CampaignGame) -> Switch:
    value, is_list = ruling.value(game.switches), isinstance(ruling, ListRuling)
    choices = {
        written_option(each): ruling.sentence_for(each)
        for each in ([ruling.default] if is_list else ruling.options)
    }
    ticks = [*map(str, ruling.options)] if is_list else []
    chosen = [*value] if isinstance(value, tuple) else [written_option(value)]
    return Switch(ruling.id, choices, ticks, chosen, value != ruling.default)


@router.get("/parts/campaigns/{campaign}/member")
def member_options(listing: TheCampaign, store: Store, name: str) -> HTMLResponse:
    """The form that renames a party member."""
    member = store.campaigns.campaign(listing.id).member(name)
    return html("campaign_member.html", listing=listing, member=member)


@router.get("/parts/campaigns/{campaign}/{section}")
def entry_options(
    listing: TheCampaign,
    section: Literal["party", "objects", "materials", "attacks"],
    store: Store,
    key: str = "",
    member: str = "",
    way: bool = False,
) -> HTMLResponse:
    """The form for the entry with that key, or for a new one."""
    game, entry, name = CampaignGame.of(store.campaigns.campaign(listing.id)), None, ""
    if key:
        if not (entry := game.campaign.entry(section, key)):
            raise UnknownNameError(f"{quote(key)} has been removed.")
        member, name = _member_and_name(section, entry.key)
        way = section in ("party", "attacks") and game.is_way(entry.value)
    return html(
        "campaign_entry.html",
        listing=listing,
        game=game,
        section=section,
        entry=entry,
        name=name,
        member=member,
        way=way,
    )
