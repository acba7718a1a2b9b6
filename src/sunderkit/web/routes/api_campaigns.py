"""Campaigns as JSON. No route is async: checking a large campaign would stall the event loop."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta
from starlette.responses import Response

from sunderkit import limits
from sunderkit.campaigns import Campaign
from sunderkit.campaigns.campaign import SECTIONS
from sunderkit.campaigns.files import DELETED_CAMPAIGNS
from sunderkit.database.deleted import DeletedExport
from sunderkit.errors import CampaignError, InvalidInputError
from sunderkit.model.target import Target
from sunderkit.scenes import SceneStore
from sunderkit.text import one_line, quote
from sunderkit.views.campaigns import (
    CampaignListingView,
    CampaignView,
    campaign_listing_view,
    campaign_view,
)
from sunderkit.views.files import ExportView
from sunderkit.web.routes.dependencies import (
    FILE_BODY,
    RequestId,
    Store,
    TheCampaign,
    Upload,
    attachment,
    campaign_or_404,
    scene_or_404,
)
from sunderkit.web.routing import Body, Router

router = Router(prefix="/api/campaigns", tag="Campaigns")


class NewCampaign(Body):
    name: str
    rules: str


class NewCampaignName(Body):
    name: str


class NewMemberName(Body):
    member: Annotated[str, Meta(description="Their whole name now.")]
    name: str


class UndeleteCampaign(Body):
    file: Annotated[str, Meta(description="As `GET /api/campaigns/deleted` lists it.")]
    name: Annotated[str | None, Meta(description="By default, the name that it had.")] = None


class EntryKey(Body):
    section: Annotated[str, Meta(description=", ".join(SECTIONS))]
    key: Annotated[
        str, Meta(description="In the party it is Member.entry, or a member to unset them.")
    ]


class NewEntry(EntryKey):
    value: Annotated[
        str | bool | int | list[str], Meta(description="A phrase, or a ruling's option.")
    ]
    member: Annotated[
        str | None, Meta(description="In the party, in place of the key's first part.")
    ] = None
    only_new: Annotated[bool, Meta(description="Refuse a key that is taken.")] = False
    was: Annotated[str | None, Meta(description="The whole key that it had, to rename it.")] = None


class Tick(Body):
    ruling: Annotated[str, Meta(description="The id of a ruling that takes a list.")]
    option: str
    ticked: bool


class Keep(Body):
    name: Annotated[str, Meta(description="The entry's.")]
    object: Annotated[str | int, Meta(description="A phrase with `rules`, or an id with `scene`.")]
    rules: Annotated[
        str | None, Meta(description="The game or campaign that reads the phrase.")
    ] = None
    scene: int | None = None
    campaign: Annotated[int | None, Meta(description="The id of the one to keep it in.")] = None
    new_campaign: Annotated[
        str, Meta(description="With no `campaign`, the name of one to start.")
    ] = ""
    force: Annotated[bool, Meta(description="Replace an entry of that name.")] = False


@dataclass
class StoredCampaign(CampaignView):
    id: int


@dataclass
class ChangedCampaign(StoredCampaign):
    summary: str


def _changed(store: SceneStore, campaign: Campaign, summary: str) -> ChangedCampaign:
    with campaign_or_404():
        id_ = store.campaigns.exactly(campaign.name).id
    summary = " ".join([summary, *campaign.remarks, *campaign.migrated])
    return ChangedCampaign(**vars(campaign_view(campaign)), id=id_, summary=summary)


@router.get("")
def list_campaigns(store: Store) -> list[CampaignListingView]:
    return [campaign_listing_view(each) for each in store.campaigns.campaigns()]


@router.post("", status_code=201)
def new_campaign(body: NewCampaign, store: Store, once: RequestId = None) -> ChangedCampaign:
    campaign = store.campaigns.new(body.name, body.rules, request=once)
    return _changed(store, campaign, f"Started {campaign.name}.")


# The body's limit is above a campaign's, so that the refusal names the campaign's own limit.
@router.post("/import", status_code=201, max_body_size=limits.SHEET_BYTES, openapi_extra=FILE_BODY)
def import_campaign(
    data: Upload, store: Store, name: str | None = None, force: bool = False, once: RequestId = None
) -> ChangedCampaign:
    """From its TOML file, all or nothing. `force` replaces one of the same name."""
    campaign = store.campaigns.restore(data, name, force=force, request=once)
    return _changed(store, campaign, f"Imported {campaign.name}.")


@router.post("/keep")
def keep_object(body: Keep, store: Store, once: RequestId = None) -> ChangedCampaign:
    """Make an object a house entry, with the figures that it has where it is shown."""
    kept = (body.name, *_shown(body, store))
    if body.campaign is None:
        campaign = store.campaigns.keep_in_new(body.new_campaign, *kept, request=once)
    else:
        with campaign_or_404():
            store.campaigns.exactly(body.campaign)
        campaign = store.campaigns.keep(body.campaign, *kept, force=body.force, request=once)
    return _changed(store, campaign, f"Kept as {quote(body.name)} in {campaign.name}.")


def _shown(body: Keep, store: SceneStore) -> tuple[str, Target]:
    if body.scene is not None and body.rules is None:
        with scene_or_404():
            scene = store.scene(body.scene)
        thing = scene.object(body.object)
        return thing.phrase, thing.target
    if body.scene is None and body.rules is not None and isinstance(body.object, str):
        return body.object, store.campaigns.game(body.rules).target(body.object)
    raise InvalidInputError("Give either rules and an object's phrase, or a scene and its object.")


@router.get("/deleted")
def list_deleted_campaigns(store: Store) -> list[DeletedExport]:
    """The campaigns that can be brought back, the latest first."""
    return store.campaigns.deleted()


@router.post("/deleted/restore", status_code=201)
def restore_deleted_campaign(
    body: UndeleteCampaign, store: Store, once: RequestId = None
) -> ChangedCampaign:
    """Bring back a deleted campaign. Its scenes are in it again."""
    campaign = store.restore_deleted_campaign(body.file, body.name, request=once)
    return _changed(store, campaign, f"Brought back {campaign.name}.")


@router.get("/{campaign}")
def show_campaign(listing: TheCampaign, store: Store) -> StoredCampaign:
    view = campaign_view(store.campaigns.campaign(listing.id))
    return StoredCampaign(**vars(view), id=listing.id)


@router.delete("/{campaign}")
def delete_campaign(campaign: int, store: Store, once: RequestId = None) -> ExportView:
    """Delete a campaign, leaving its file in the data folder. Its scenes stay."""
    # The campaign is not looked up first, as a request that is sent again would find it gone.
    with campaign_or_404():
        path = store.campaigns.delete(campaign, request=once)
    return ExportView(DELETED_CAMPAIGNS.name_in(path), str(path))


@router.get("/{campaign}/export.toml")
def export_campaign(listing: TheCampaign, store: Store) -> Response:
    data = store.campaigns.export(listing.id)
    return attachment(data, f"{listing.name}.toml", "application/toml")


@router.post("/{campaign}/rename")
def rename_campaign(
    listing: TheCampaign, body: NewCampaignName, store: Store, once: RequestId = None
) -> ChangedCampaign:
    """Give a campaign a new name. Its scenes stay in it."""
    campaign = store.rename_campaign(listing.id, body.name, request=once)
    return _changed(store, campaign, f"The campaign is now {campaign.name}.")


@router.post("/{campaign}/rename-member")
def rename_member(
    listing: TheCampaign, body: NewMemberName, store: Store, once: RequestId = None
) -> ChangedCampaign:
    """Rename a party member, in the campaign and in all of its scenes."""
    campaign = store.rename_member(listing.id, body.member, body.name, request=once)
    return _changed(store, campaign, f"{body.member} is now {body.name} in {campaign.name}.")


@router.post("/{campaign}/set")
def set_entry(
    listing: TheCampaign, body: NewEntry, store: Store, once: RequestId = None
) -> ChangedCampaign:
    """Add or change one entry, or switch a ruling."""
    key = body.key
    if body.member is not None:
        if "." in key:
            raise InvalidInputError(f"The name {quote(key)} cannot have a full stop in it.")
        member = one_line(body.member, "member's name")
        key = f"{member}.{key}"
    try:
        campaign = store.campaigns.set(
            listing.id,
            body.section,
            key,
            body.value,
            only_new=body.only_new,
            was=body.was,
            request=once,
        )
    except CampaignError as error:
        [(path, why), *others] = error.problems
        if others or path.casefold() != f"{body.section}.{key}".casefold():
            raise
        raise InvalidInputError(why) from error  # It need not be told which entry.
    return _changed(store, campaign, f"Set {key} in {campaign.name}.")


@router.post("/{campaign}/tick")
def tick_option(
    listing: TheCampaign, body: Tick, store: Store, once: RequestId = None
) -> ChangedCampaign:
    """Add one option to a ruling's list or remove it, and leave the others as they now are."""
    campaign = store.campaigns.tick(listing.id, body.ruling, body.option, body.ticked, request=once)
    return _changed(store, campaign, f"Set {body.ruling} in {campaign.name}.")


@router.post("/{campaign}/unset")
def unset_entry(
    listing: TheCampaign, body: EntryKey, store: Store, once: RequestId = None
) -> ChangedCampaign:
    """Remove one entry or a whole member, or put a ruling back as usual."""
    campaign = store.campaigns.unset(listing.id, body.section, body.key, request=once)
    return _changed(store, campaign, f"Removed {body.key} from {campaign.name}.")
