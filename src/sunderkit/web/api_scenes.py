"""Scenes as JSON. The GM's page makes every change through these routes too."""

import sys
from random import Random
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

import sunderkit
from sunderkit import limits, scenes
from sunderkit.scenes import Action, Outcome
from sunderkit.views import scenes as views
from sunderkit.web.dependencies import Listing, SceneId, Store, TheTable
from sunderkit.web.sample import free_name, set_up_sample

router = APIRouter(prefix="/api", tags=["Scenes"])

ACTIONS: dict[str, type[Action]] = {
    "add": scenes.Add,
    "remove": scenes.Remove,
    "hide": scenes.Hide,
    "reveal": scenes.Reveal,
    "edit": scenes.Edit,
    "attacker": scenes.SetAttacker,
    "gather": scenes.Gather,
    "dismiss": scenes.Dismiss,
    "hit": scenes.Hit,
    "try": scenes.Try,
    "open": scenes.Open,
    "close": scenes.Close,
    "set": scenes.SetRemaining,
    "repair": scenes.Repair,
    "next": scenes.NextRound,
    "deadline": scenes.Deadline,
    "work": scenes.Work,
}
_FILE_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewScene(_Body):
    rules: str
    name: str | None = Field(None, description="By default, the game's title.")
    sample: bool = Field(False, description="Fill it with a jailbreak to try things on.")


class Step(_Body):
    revision: int = Field(description="The scene's, as last seen. If it has moved, this is a 409.")


class OnTable(_Body):
    scene: int | None = Field(description="A scene's id, or null to clear the table.")


async def _upload(request: Request) -> bytes:
    return await request.body()


Upload = Annotated[bytes, Depends(_upload)]
RequestId = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key", description="A change sent again with its key is applied once."
    ),
]


def _stored(request: Request) -> None:
    request.scope["sunderkit.ticket"].must_finish = True


def _answer(request: Request, outcome: Outcome) -> views.OutcomeView:
    _stored(request)
    return views.outcome_view(outcome)


@router.get("/scenes")
def list_scenes(store: Store) -> list[views.ListingView]:
    return [views.listing_view(each) for each in store.scenes()]


@router.post("/scenes", status_code=201)
def new_scene(body: NewScene, store: Store, table: TheTable) -> views.SceneView:
    """Start a scene. It goes on the table if none is there."""
    game = sunderkit.game(body.rules)
    usual = f"Sample jailbreak ({game.title})" if body.sample else f"{game.title} night"
    scene = store.new(free_name(store, usual) if body.name is None else body.name, game.rules)
    return views.scene_view(table.offer(set_up_sample(store, scene) if body.sample else scene))


# An export has no limit on its size. None here would mean the application's own small one.
@router.post("/restore", status_code=201, max_body_size=sys.maxsize, openapi_extra=_FILE_BODY)
def restore(
    request: Request, data: Upload, store: Store, name: str | None = None
) -> views.SceneView:
    """Make a new scene from a JSON export."""
    scene = store.restore(data, name)
    _stored(request)
    return views.scene_view(scene)


@router.get("/table")
def on_table(table: TheTable) -> OnTable:
    """Which scene do the players see?"""
    return OnTable(scene=table.scene_id if table.view().round else None)


@router.post("/table")
def put_on_table(body: OnTable, store: Store, table: TheTable) -> OnTable:
    """Choose the scene that the players see."""
    table.scene_id = None if body.scene is None else store.exactly(body.scene).id
    return body


@router.get("/scenes/{scene}")
def show_scene(scene_id: SceneId, store: Store) -> views.SceneView:
    return views.scene_view(store.scene(scene_id))


@router.delete("/scenes/{scene}")
def delete_scene(listing: Listing, store: Store) -> views.ExportView:
    """Delete a scene, leaving its export in the data folder."""
    return views.ExportView(listing.name, str(store.delete(listing.id)))


@router.get("/scenes/{scene}/log")
def log(
    scene_id: SceneId, store: Store, last: Annotated[int | None, Query(ge=1, le=10**9)] = None
) -> list[views.EntryView]:
    """The changes in force, oldest first."""
    return [views.entry_view(entry) for entry in store.log(scene_id, last)]


@router.get("/scenes/{scene}/export.{format}", response_class=Response)
def export(listing: Listing, format: Literal["json", "csv"], store: Store) -> Response:
    """The whole scene with its history, or its objects as a prep sheet."""
    data = (
        store.export(listing.id)
        if format == "json"
        else scenes.write_sheet(store.scene(listing.id))
    )
    filename = quote(f"{listing.name}.{format}", safe="")
    return Response(
        data,
        media_type="application/json" if format == "json" else "text/csv",
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{filename}"},
    )


@router.post("/scenes/{scene}/import", max_body_size=limits.SHEET_BYTES, openapi_extra=_FILE_BODY)
def import_sheet(
    request: Request,
    scene_id: SceneId,
    data: Upload,
    store: Store,
    filename: str,
    sheet: str | None = None,
    once: RequestId = None,
) -> views.OutcomeView:
    """Add a prep sheet's objects. The file's name gives its format."""
    action = scenes.ImportSheet(data, filename, sheet)
    return _answer(request, store.do(scene_id, action, request=once))


@router.post("/scenes/{scene}/undo")
def undo(
    request: Request, scene_id: SceneId, body: Step, store: Store, once: RequestId = None
) -> views.OutcomeView:
    return _answer(request, store.undo(scene_id, expect=body.revision, request=once))


@router.post("/scenes/{scene}/redo")
def redo(
    request: Request, scene_id: SceneId, body: Step, store: Store, once: RequestId = None
) -> views.OutcomeView:
    return _answer(request, store.redo(scene_id, expect=body.revision, request=once))


def _add_route(name: str, action_type: type[Action]) -> None:
    def act(
        request: Request,
        scene_id: SceneId,
        action: Any,
        store: Store,
        once: RequestId = None,
        seed: int | None = None,
    ) -> views.OutcomeView:
        return _answer(request, store.do(scene_id, action, rng=Random(seed), request=once))

    # The library's own action is the request's body, so the two cannot differ.
    act.__annotations__["action"] = action_type
    router.post(f"/scenes/{{scene}}/{name}", name=name, description=action_type.__doc__)(act)


for _name, _action_type in ACTIONS.items():
    _add_route(_name, _action_type)
