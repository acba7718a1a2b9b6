"""Plan's routes, and what only a server adds to it: scenes and stat cards."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import HTMLResponse

from sunderkit import SunderError
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.stored_figures import edited_phrase, has_same_figures, phrase_with_figures
from sunderkit.scenes import Scene, SceneStore
from sunderkit.scenes.crews import able_crew, job_of
from sunderkit.scenes.state import AnyObject
from sunderkit.scenes.storage.listings import SceneListing
from sunderkit.web.pages.plan.answer import answer_part
from sunderkit.web.pages.plan.form import form_context, form_part
from sunderkit.web.pages.plan.question import Question
from sunderkit.web.pages.plan.tally import next_hit, tally_part
from sunderkit.web.routes.dependencies import Store, html

router = APIRouter(tags=["Pages"])


async def _question(request: Request) -> Question:
    return Question.of(request.url.query)


Asked = Annotated[Question, Depends(_question)]


def _game(question: Asked, store: Store) -> AnyGame:
    """Return the question's game. From a scene, it has the rulings that the scene has kept."""
    listing = _scene_for(question, store, store.campaigns.game(question.rules))
    if listing and listing.campaign and str(listing.id) == question.scene:
        return store.scene(listing.id).game
    return store.campaigns.game(question.rules)


TheGame = Annotated[AnyGame, Depends(_game)]


@router.get("/", response_class=HTMLResponse)
@router.get("/plan", response_class=HTMLResponse)
def plan(game: TheGame, question: Asked, store: Store) -> HTMLResponse:
    scene = _likeliest_scene(question, store.scenes())
    campaigns = [each.name for each in store.campaigns.campaigns()]
    return html("plan.html", campaigns=campaigns, scene=scene, **form_context(game, question))


@router.get("/parts/form")
def form(game: TheGame, question: Asked) -> dict[str, str]:
    return form_part(game, question)


@router.get("/parts/hit")
def hit(game: TheGame, question: Asked) -> dict[str, str]:
    return next_hit(game, question)


@router.get("/parts/tally")
def tally(game: TheGame, question: Asked, store: Store) -> dict[str, str]:
    scene, card, moved_on = _scene_for(question, store, game), None, None
    if scene and question.card and str(scene.id) == question.scene:
        with suppress(SunderError):  # A card that has been removed can only be added again.
            now = store.scene(scene.id)
            card = now.object(question.number("card"))
            # The card may have changed since Plan was opened, as after Back from the scene.
            # Saving Plan's hits would then wipe out the card's later ones.
            is_other = _would_save_other_figures(game, card, question.object)
            if is_other or card.damage != question.number("damage"):
                moved_on = question_for(now, card)
    phrases = [question.object]
    for route in question.route:
        with suppress(SunderError):  # A bad route is explained beside its own box.
            phrases += [route] if game.target(route) else []
    objects = [("object", each) for each in phrases]
    return tally_part(game, question, scene=scene, card=card, moved_on=moved_on, objects=objects)


def _would_save_other_figures(game: AnyGame, card: AnyObject, typed: str) -> bool:
    """Whether Plan shows figures that the card would not take, as after a house entry changes."""
    text = edited_phrase(game, card.phrase, card.target, typed)
    saved = card.target if text is None else game.target(text)
    return not has_same_figures(saved, game.target(typed))


@router.get("/parts/plan")
def answer(game: TheGame, question: Asked) -> dict[str, Any]:
    return answer_part(game, question)


@router.get("/cards", response_class=HTMLResponse)
def stat_cards(
    rules: str, phrases: Annotated[list[str], Query(alias="object")], store: Store, back: str = ""
) -> HTMLResponse:
    game = store.campaigns.game(rules)
    cards = [(target.name, target, "") for target in map(game.target, phrases)]
    question = back or Question(game.name, phrases[0])
    return html("stat_cards.html", title=game.title, cards=cards, back=f"/?{question}")


def _scene_for(question: Question, store: SceneStore, game: AnyGame) -> SceneListing | None:
    scenes = (each for each in store.scenes() if (each.campaign or each.rules) == game.name)
    return _likeliest_scene(question, scenes)


def _likeliest_scene(question: Question, scenes: Iterable[SceneListing]) -> SceneListing | None:
    """Choose the scene that Plan was opened from, or the one on the table, or the latest."""
    return max(
        scenes,
        key=lambda s: (str(s.id) == question.scene, s.on_table, s.changed_at or "", s.id),
        default=None,
    )


def question_for(scene: Scene, thing: AnyObject) -> Question:
    """Make the Plan question for an object as it stands, with its crew and the deadline."""
    crew = able_crew(scene, thing)
    job = job_of(thing, crew, scene.clock.round)
    return Question(
        rules=scene.game.name,
        object=phrase_with_figures(scene.game, thing.phrase, thing.target) or thing.phrase,
        # Plan cannot read the names of a member's entries, so those are spelt out.
        attack=[each.act.phrase if scene.entries_of(each) else each.text for each in crew],
        within=str(scene.clock.rounds_left or ""),
        damage=str(thing.damage or ""),
        successes=str(job.progress.successes or ""),
        jammed="true" if job.progress.jammed else "",
        scene=str(scene.id),
        card=str(thing.id),
        since=str(scene.revision),
    )
