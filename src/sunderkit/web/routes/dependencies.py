"""What routes are handed: the store, the table, the lanes, and what their request names."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from sunderkit.campaigns import CampaignListing
from sunderkit.errors import UnknownNameError
from sunderkit.scenes import SceneStore
from sunderkit.scenes.storage.intake import ExportIntake
from sunderkit.scenes.storage.listings import SceneListing
from sunderkit.web.pages.rendering import render
from sunderkit.web.routing import Depends, Header
from sunderkit.web.server.lanes import Lanes
from sunderkit.web.table import PlayersTable


def html(template: str, **context: Any) -> HTMLResponse:
    return HTMLResponse(render(template, **context))


def attachment(data: bytes, filename: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(filename, safe='')}"
    return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})


FILE_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


async def _upload(request: Request) -> bytes:
    return await request.body()


async def _export_upload(request: Request) -> bytes:
    length = request.headers.get("content-length", "")
    intake = ExportIntake(int(length) if length.isdecimal() else 0)
    async for piece in request.stream():
        intake.add(piece)
    return intake.whole()


Upload = Annotated[bytes, Depends(_upload)]
ExportUpload = Annotated[bytes, Depends(_export_upload)]
RequestId = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key", description="A change sent again with its key is applied once."
    ),
]


async def _store(request: Request) -> SceneStore:
    store: SceneStore = request.app.state.store
    return store


async def _table(request: Request) -> PlayersTable:
    table: PlayersTable = request.app.state.table
    return table


async def _lanes(request: Request) -> Lanes:
    lanes: Lanes = request.app.state.lanes
    return lanes


Store = Annotated[SceneStore, Depends(_store)]
TheTable = Annotated[PlayersTable, Depends(_table)]
TheLanes = Annotated[Lanes, Depends(_lanes)]


@contextmanager
def scene_or_404() -> Iterator[None]:
    try:
        yield
    except UnknownNameError as error:
        raise HTTPException(404, "There is no such scene. It may have been deleted.") from error


def _listing(scene: int, store: Store) -> SceneListing:
    with scene_or_404():
        return store.exactly(scene)


Listing = Annotated[SceneListing, Depends(_listing)]


async def _scene_id(listing: Listing) -> int:
    return listing.id


SceneId = Annotated[int, Depends(_scene_id)]


@contextmanager
def campaign_or_404() -> Iterator[None]:
    try:
        yield
    except UnknownNameError as error:
        raise HTTPException(404, "There is no such campaign. It may have been deleted.") from error


def _campaign(campaign: int, store: Store) -> CampaignListing:
    with campaign_or_404():
        return store.campaigns.exactly(campaign)


TheCampaign = Annotated[CampaignListing, Depends(_campaign)]
