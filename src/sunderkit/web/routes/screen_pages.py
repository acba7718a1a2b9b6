"""The GM's screen, and the parts that it fetches to stay current.

Before anything is stored, the screen's scene has the id 0 and `rules` gives its game. The object in
the top box's preview has the id 0 too, and the question gives its text.
"""

from functools import partial
from typing import Annotated, Literal

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from sunderkit.errors import UnknownNameError
from sunderkit.games import RULES
from sunderkit.games import game as game_of
from sunderkit.scenes import Scene, TakeTurn
from sunderkit.scenes.state import AnyObject
from sunderkit.scenes.times import moment
from sunderkit.scenes.unsaved import UNSAVED, unsaved_scene
from sunderkit.web.pages import screen
from sunderkit.web.pages.finding import BoxQuestion, found_part
from sunderkit.web.pages.odds import odds_panel
from sunderkit.web.pages.preview import preview_of, top_box_part
from sunderkit.web.pages.question import Question, question_for, stored_phrase, without_campaign
from sunderkit.web.routes.dependencies import Listing, SceneId, Store, html, scene_or_404
from sunderkit.web.routing import Body, Depends, Query, Router

router = Router(tag="Pages")

_IF_ANOTHERS_CAMPAIGN = (
    "If it is another GM's campaign, ask them for its file, or for the link without the campaign."
)

ObjectForm = Literal["edit", "correct", "work", "several", "keep", "working", "share"]


class LongText(Body):
    typed: str


async def _question(request: Request) -> Question:
    return Question.of(request.url.query)


def _scene(store: Store, scene: int = UNSAVED, rules: str = RULES[0]) -> Scene:
    if scene == UNSAVED:
        return unsaved_scene(store.campaigns.game(rules))
    with scene_or_404():
        return store.scene(store.exactly(scene).id)


Asked = Annotated[Question, Depends(_question)]
TheScene = Annotated[Scene, Depends(_scene)]


def _subject(scene: Scene, object_id: int, question: Question) -> tuple[Scene, AnyObject]:
    """A stored object in its scene, or the preview's in a scene that has it only in memory."""
    if object_id == UNSAVED:
        return preview_of(scene, question)[:2]
    return scene, scene.object(object_id)


@router.get("/")
@router.get("/plan")
def front_page(question: Asked, store: Store) -> HTMLResponse:
    """Tonight's scene. With a question or a game, or with no scene in play, a screen with none."""
    last = screen.last_played(store)
    if question.rules or question.object:
        try:
            values = screen.unsaved_screen(store, question.rules or RULES[0])
        except UnknownNameError as error:
            raise UnknownNameError(f"{error} {_IF_ANOTHERS_CAMPAIGN}") from error
    elif last and not screen.is_idle(last):
        values = screen.stored_screen(store, last)
    else:
        values = screen.unsaved_screen(store, screen.rules_after(store, last))
    return html("screen.html", question=question, **values)


@router.get("/scenes/{scene}")
def scene_page(listing: Listing, store: Store) -> HTMLResponse:
    return html("screen.html", question=Question(), **screen.stored_screen(store, listing))


@router.get("/parts/board")
def board(
    store: Store, scene: int = UNSAVED, rules: str = RULES[0], find: str = "", seen: str = ""
) -> Response:
    """The changing part of the screen, or a 204 if the version `seen` is still the latest."""
    if scene == UNSAVED:
        values = screen.unsaved_screen(store, rules)
    else:
        with scene_or_404():
            listing = store.exactly(scene)
        if seen == screen.stored_version(store, listing, find):
            return Response(status_code=204)
        values = screen.stored_screen(store, listing, find)
    if seen == values["version"]:
        return Response(status_code=204)
    return html("board.html", question=Question(), **values)


@router.get("/parts/find")
def find(scene: TheScene, request: Request, attacker: int | None = None) -> HTMLResponse:
    """What to show under a box as it is typed in."""
    return _under_box(scene, BoxQuestion.of(request.url.query), request, attacker)


@router.post("/parts/find")
def find_in_long_text(
    scene: TheScene, request: Request, body: LongText, attacker: int | None = None
) -> HTMLResponse:
    """The same, for a text that is too long for an address."""
    asked = BoxQuestion.of(request.url.query)
    asked.typed = body.typed
    return _under_box(scene, asked, request, attacker)


def _under_box(
    scene: Scene, asked: BoxQuestion, request: Request, attacker_id: int | None
) -> HTMLResponse:
    if asked.box == "top":
        return HTMLResponse(top_box_part(scene, asked, Question.of(request.url.query)))
    attacker = next((each for each in scene.attackers if each.id == attacker_id), None)
    return HTMLResponse(found_part(scene.game_for(attacker), asked))


@router.get("/parts/objects/{object_id}/intent")
def intent(
    scene: TheScene,
    object_id: int,
    question: Asked,
    text: str,
    by: int | None = None,
    otherwise: int | None = None,
    using: str | None = None,
) -> dict[str, str | int | None]:
    """What the text in a card's box would do, and for whom, so that its button can say so."""
    scene, thing = _subject(scene, object_id, question)
    kind, who, _ = TakeTurn(thing.id, text, by, otherwise, using).intent(scene)
    return {"kind": kind, "id": who.id, "name": who.name} if who else {"kind": kind}


@router.get("/parts/objects/{object_id}/odds")
def odds(scene: TheScene, object_id: int, question: Asked) -> HTMLResponse:
    scene, thing = _subject(scene, object_id, question)
    return html("odds.html", card_id=object_id, **odds_panel(scene, thing, question))


@router.get("/parts/objects/{object_id}/{form}")
def object_form(
    scene: TheScene, object_id: int, form: ObjectForm, question: Asked, store: Store
) -> HTMLResponse:
    """One of the dialogs that a card opens."""
    scene, thing = _subject(scene, object_id, question)
    return html(
        "object_dialog.html",
        form=form,
        scene=scene,
        game=scene.game,
        thing=thing,
        is_preview=object_id == UNSAVED,
        phrase=partial(stored_phrase, scene, thing),
        link=partial(question_for, scene, thing, question),
        plain_link=partial(without_campaign, scene, thing, question),
        campaigns=store.campaigns.campaigns(),
    )


@router.get("/parts/attackers/{attacker_id}")
def attacker_form(
    scene: TheScene, attacker_id: int | Literal["new"], on: int | None = None
) -> HTMLResponse:
    """The dialog that changes an attacker, or adds one to work `on` an object."""
    attacker = None if attacker_id == "new" else scene.attacker(attacker_id)
    return html("attacker_dialog.html", scene=scene, game=scene.game, attacker=attacker, on=on)


@router.get("/scenes/{scene}/log")
def whole_log(listing: Listing, store: Store) -> HTMLResponse:
    when = partial(moment, round_seconds=game_of(listing.rules).target_type.round_seconds)
    return html("log.html", scene=listing, log=store.log(listing.id)[::-1], moment=when)


@router.get("/scenes/{scene}/cards")
def scene_stat_cards(scene_id: SceneId, store: Store) -> HTMLResponse:
    scene = store.scene(scene_id)
    cards = [(each.name, each.target, each.notes) for each in scene.objects]
    return html("stat_cards.html", title=scene.name, cards=cards, back=f"/scenes/{scene_id}")


@router.get("/cards")
def stat_cards(
    rules: str, phrases: Annotated[list[str], Query(alias="object")], store: Store, back: str = ""
) -> HTMLResponse:
    """Stat cards for objects that are in no scene."""
    game = store.campaigns.game(rules)
    cards = [(target.name, target, "") for target in map(game.target, phrases)]
    question = back or Question(game.name, phrases[0])
    return html("stat_cards.html", title=game.title, cards=cards, back=f"/?{question}")
