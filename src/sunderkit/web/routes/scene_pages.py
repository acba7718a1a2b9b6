"""The GM's pages for play, and the parts that they fetch to stay current."""

from functools import partial
from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, JSONResponse

from sunderkit.games import game as game_of
from sunderkit.scenes.actions.speaker import named_attackers
from sunderkit.scenes.swing_order import next_to_swing
from sunderkit.scenes.times import moment
from sunderkit.web.pages.board import version
from sunderkit.web.pages.party import campaign_board, rolls, stamp_of
from sunderkit.web.routes.dependencies import Listing, SceneId, Store, html
from sunderkit.web.routes.plan_pages import question_for

router = APIRouter(tags=["Pages"], default_response_class=HTMLResponse)


@router.get("/scenes/{scene}")
def play(scene_id: SceneId, store: Store) -> HTMLResponse:
    return html("scene.html", **campaign_board(store, scene_id, ""))


@router.get("/parts/scenes/{scene}")
def changing_part(listing: Listing, store: Store, find: str = "", seen: str = "") -> Response:
    """The changing part of a scene's page, or a 204 if the version `seen` is still the latest."""
    if seen == version(listing, store.table(), find) + stamp_of(store, listing):
        return Response(status_code=204)
    return html("board.html", **campaign_board(store, listing.id, find))


@router.get("/parts/scenes/{scene}/objects/{object_id}/next-up", response_class=JSONResponse)
def whose_hit(
    scene_id: SceneId, object_id: int, store: Store, round: int | None = None, attack: str = ""
) -> dict[str, int | None]:
    """Whose hit it is when the GM has chosen nobody: the one whom it names, or else the next up."""
    scene = store.scene(scene_id)
    if named := named_attackers(scene, attack):
        return {"by": named[0].id}
    return {"by": next_to_swing(scene, scene.object(object_id), round)}


@router.get("/parts/scenes/{scene}/objects/{object_id}")
def object_options(scene_id: SceneId, object_id: int, store: Store) -> HTMLResponse:
    scene = store.scene(scene_id)
    thing = scene.object(object_id)
    return html(
        "object_options.html",
        scene=scene,
        game=scene.game,
        thing=thing,
        question=question_for(scene, thing),
        rolls={each.id: rolls(scene, each) for each in scene.attackers},
        campaigns=store.campaigns.campaigns(),
        next_up=next_to_swing(scene, thing),
    )


@router.get("/parts/scenes/{scene}/attackers/{attacker_id}")
def attacker_options(
    scene_id: SceneId, attacker_id: int | Literal["new"], store: Store
) -> HTMLResponse:
    scene = store.scene(scene_id)
    attacker = None if attacker_id == "new" else scene.attacker(attacker_id)
    usual = next((each.id for each in scene.objects if not each.breached), None)
    return html(
        "attacker_options.html", scene=scene, game=scene.game, attacker=attacker, usual=usual
    )


@router.get("/scenes/{scene}/log")
def whole_log(listing: Listing, store: Store) -> HTMLResponse:
    when = partial(moment, round_seconds=game_of(listing.rules).target_type.round_seconds)
    return html("log.html", scene=listing, log=store.log(listing.id)[::-1], moment=when)


@router.get("/scenes/{scene}/cards")
def scene_cards(scene_id: SceneId, store: Store) -> HTMLResponse:
    scene = store.scene(scene_id)
    cards = [(each.name, each.target, each.notes) for each in scene.objects]
    return html("stat_cards.html", title=scene.name, cards=cards, back=f"/scenes/{scene_id}")
