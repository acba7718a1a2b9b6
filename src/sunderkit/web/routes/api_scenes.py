"""Scenes as JSON. The GM's page makes every change through these routes too."""

import sys
from inspect import getdoc
from random import Random
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from starlette.responses import Response

from sunderkit import limits, scenes
from sunderkit.database.deleted import DeletedExport
from sunderkit.games import game
from sunderkit.scenes import Action
from sunderkit.scenes.actions.party import PartyHit
from sunderkit.scenes.storage.archive import DELETED_SCENES
from sunderkit.views import scenes as views
from sunderkit.views.files import ExportView
from sunderkit.web.routes.dependencies import (
    FILE_BODY,
    ExportUpload,
    Listing,
    RequestId,
    SceneId,
    Store,
    TheLanes,
    Upload,
    attachment,
    scene_or_404,
)
from sunderkit.web.routes.sample import sample_actions
from sunderkit.web.routing import Body, Header, Query, Router

router = Router(prefix="/api", tag="Scenes")

ACTIONS: dict[str, type[Action]] = {
    "add": scenes.Add,
    "paste": scenes.Paste,
    "remove": scenes.Remove,
    "hide": scenes.Hide,
    "reveal": scenes.Reveal,
    "edit": scenes.Edit,
    "attacker": scenes.SetAttacker,
    "gather": scenes.Gather,
    "dismiss": scenes.Dismiss,
    "hit": scenes.Hit,
    "try": scenes.Try,
    "turn": scenes.TakeTurn,
    "set-up": scenes.SetUp,
    "open": scenes.Open,
    "close": scenes.Close,
    "set": scenes.SetRemaining,
    "repair": scenes.Repair,
    "next": scenes.NextRound,
    "next-shot": scenes.NextShot,
    "adopt": scenes.AdoptRulings,
    "deadline": scenes.Deadline,
    "work": scenes.Work,
    "wait": scenes.Wait,
}


class NewScene(Body):
    rules: Annotated[str, Meta(description="A game's name, or a campaign's.")]
    name: Annotated[str | None, Meta(description="By default, after the game or campaign.")] = None
    number_if_taken: Annotated[
        bool, Meta(description="Put a number after a name that is taken.")
    ] = False
    sample: Annotated[bool, Meta(description="Fill it with a jailbreak to try things on.")] = False
    object: Annotated[str | None, Meta(description="An object to begin with.")] = None
    damage: Annotated[int, Meta(description="What that object has taken.")] = 0


class UndoOrRedo(Body):
    revision: Annotated[
        int, Meta(description="The scene's, as last seen. If it has moved, this is a 409.")
    ]
    own: Annotated[
        bool, Meta(description="Reverse this device's own step even if it has moved.")
    ] = False


class OnTable(Body):
    scene: Annotated[int | None, Meta(description="A scene's id, or null to clear the table.")]


class NewName(Body):
    name: str


class Undelete(Body):
    file: Annotated[str, Meta(description="As `GET /api/deleted` lists it.")]
    name: Annotated[str | None, Meta(description="By default, the name that it had.")] = None


class Cancelled(Struct):
    applied: Annotated[bool, Meta(description="If false, it never will be.")]


Device = Annotated[
    str | None,
    Header(alias="Sunder-Device", description="A device's own changes never make it stale."),
]
Since = Annotated[
    int | None,
    Query(
        description="The scene's revision as last seen. `next`, `set`, `edit` and `reveal` are a "
        "409 if another device has since changed that round or object."
    ),
]


@router.get("/scenes")
def list_scenes(store: Store) -> list[views.ListingView]:
    return [views.listing_view(each) for each in store.scenes()]


@router.post("/scenes", status_code=201)
async def new_scene(
    lanes: TheLanes, body: NewScene, store: Store, once: RequestId = None
) -> views.SceneView:
    """Start a scene. The players do not see it until it is put on the table."""

    def create() -> scenes.Scene:
        game = store.campaigns.game(body.rules)
        title = game.title if game.name == game.rules else game.name
        usual = f"Sample jailbreak ({title})" if body.sample else f"{title} night"
        first = [] if body.object is None else [scenes.Add(body.object, damage=body.damage)]
        return store.new(
            usual if body.name is None else body.name,
            game.name,
            actions=[*sample_actions(game), *first] if body.sample else first,
            number_if_taken=body.number_if_taken or body.name is None,
            request=once,
        )

    return await lanes.change(create, views.scene_view)


# An export has no limit on its size. None here would mean the application's own small one.
@router.post("/restore", status_code=201, max_body_size=sys.maxsize, openapi_extra=FILE_BODY)
async def restore(
    lanes: TheLanes,
    data: ExportUpload,
    store: Store,
    name: str | None = None,
    once: RequestId = None,
) -> views.SceneView:
    """Make a new scene from a JSON export."""
    return await lanes.change(lambda: store.restore(data, name, request=once), views.scene_view)


@router.get("/deleted")
def list_deleted(store: Store) -> list[DeletedExport]:
    """The scenes that can be brought back, the latest first."""
    return store.deleted()


@router.post("/deleted/restore", status_code=201)
async def restore_deleted(
    lanes: TheLanes, body: Undelete, store: Store, once: RequestId = None
) -> views.SceneView:
    return await lanes.change(
        lambda: store.restore_deleted(body.file, body.name, request=once), views.scene_view
    )


@router.post("/requests/{key:path}/cancel")
def cancel(key: str, store: Store) -> Cancelled:
    """Stop the change with that Idempotency-Key from ever being applied, unless it has been."""
    return Cancelled(applied=store.cancel(key))


@router.get("/table")
def on_table(store: Store) -> OnTable:
    """Which scene do the players see?"""
    return OnTable(scene=views.table_view(store.table()).scene)


@router.post("/table")
def put_on_table(
    body: OnTable,
    store: Store,
    once: RequestId = None,
    device: Device = None,
    since: Annotated[
        int | None, Query(description="The `Sunder-Table-Revision` header, as last seen.")
    ] = None,
) -> OnTable:
    """Choose the scene that the players see."""
    with scene_or_404():
        store.set_table(body.scene, request=once, since=since, device=device)
    return body


@router.get("/scenes/{scene}")
def show_scene(scene_id: SceneId, store: Store) -> views.SceneView:
    return views.scene_view(store.scene(scene_id))


@router.delete("/scenes/{scene}")
def delete_scene(scene: int, store: Store, once: RequestId = None) -> ExportView:
    """Delete a scene, leaving its export in the data folder."""
    # The scene is not looked up first, as a request that is sent again would find it gone.
    with scene_or_404():
        path = store.delete(scene, request=once)
    return ExportView(DELETED_SCENES.name_in(path), str(path))


@router.post("/scenes/{scene}/rename")
async def rename(
    lanes: TheLanes, scene_id: SceneId, body: NewName, store: Store, once: RequestId = None
) -> views.SceneView:
    return await lanes.change(
        lambda: store.rename(scene_id, body.name, request=once), views.scene_view
    )


@router.get("/scenes/{scene}/log")
def log(
    listing: Listing, store: Store, last: Annotated[int, Meta(ge=1, le=10**9)] | None = None
) -> list[views.EntryView]:
    """The changes in force, oldest first."""
    seconds = game(listing.rules).target_type.round_seconds
    return [views.entry_view(entry, seconds) for entry in store.log(listing.id, last)]


@router.get("/scenes/{scene}/export.{format}")
def export(listing: Listing, format: Literal["json", "csv"], store: Store) -> Response:
    """The whole scene with its history, or its objects as a prep sheet."""
    data = (
        store.export(listing.id)
        if format == "json"
        else scenes.write_sheet(store.scene(listing.id))
    )
    media_type = "application/json" if format == "json" else "text/csv"
    return attachment(data, f"{listing.name}.{format}", media_type)


@router.post("/scenes/{scene}/import", max_body_size=limits.SHEET_BYTES, openapi_extra=FILE_BODY)
async def import_sheet(
    lanes: TheLanes,
    scene_id: SceneId,
    data: Upload,
    store: Store,
    filename: str,
    sheet: str | None = None,
    once: RequestId = None,
    device: Device = None,
) -> views.OutcomeView:
    """Add a prep sheet's objects. The file's name gives its format."""
    action = scenes.ImportSheet(data, filename, sheet)
    return await lanes.change(
        lambda: store.do(scene_id, action, request=once, device=device), views.outcome_view
    )


@router.post("/scenes/{scene}/undo")
async def undo(
    lanes: TheLanes,
    scene_id: SceneId,
    body: UndoOrRedo,
    store: Store,
    once: RequestId = None,
    device: Device = None,
) -> views.OutcomeView:
    return await lanes.change(
        lambda: store.undo(
            scene_id, expect=body.revision, request=once, device=device, own=body.own
        ),
        views.outcome_view,
    )


@router.post("/scenes/{scene}/redo")
async def redo(
    lanes: TheLanes,
    scene_id: SceneId,
    body: UndoOrRedo,
    store: Store,
    once: RequestId = None,
    device: Device = None,
) -> views.OutcomeView:
    return await lanes.change(
        lambda: store.redo(
            scene_id, expect=body.revision, request=once, device=device, own=body.own
        ),
        views.outcome_view,
    )


def _add_route(name: str, action_type: type[Action]) -> None:
    async def act(
        lanes: TheLanes,
        scene_id: SceneId,
        action: Any,
        store: Store,
        once: RequestId = None,
        device: Device = None,
        since: Since = None,
        seed: int | None = None,
        party: Annotated[
            bool, Query(description=getdoc(PartyHit), include_in_schema=action_type is scenes.Hit)
        ] = False,
    ) -> views.OutcomeView:
        if party and isinstance(action, scenes.Hit):
            action = PartyHit(**vars(action))
        return await lanes.change(
            lambda: store.do(
                scene_id, action, rng=Random(seed), request=once, since=since, device=device
            ),
            views.outcome_view,
        )

    # The library's own action is the request's body, so the two cannot differ.
    act.__annotations__["action"] = action_type
    act.__name__, act.__doc__ = name, getdoc(action_type)
    router.post(f"/scenes/{{scene}}/{name}")(act)


for _name, _action_type in ACTIONS.items():
    _add_route(_name, _action_type)
