"""The route that a box of text asks as it is typed in."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, Request
from fastapi.responses import HTMLResponse

from sunderkit.parsing.game import AnyGame
from sunderkit.web.pages.finding import BoxQuestion, found_part
from sunderkit.web.routes.dependencies import Store, scene_or_404

router = APIRouter(tags=["Pages"], default_response_class=HTMLResponse)


def _game(
    store: Store, rules: str, scene: int | None = None, attacker: int | None = None
) -> AnyGame:
    """Return the game to read a box in. A scene's comes first, as it keeps its own rulings."""
    if scene is None:
        return store.campaigns.game(rules)
    with scene_or_404():
        found = store.scene(store.exactly(scene).id)
    return found.game_for(next((each for each in found.attackers if each.id == attacker), None))


TheGame = Annotated[AnyGame, Depends(_game)]


@router.get("/parts/find")
def find(game: TheGame, request: Request) -> str:
    return found_part(game, BoxQuestion.of(request.url.query))


@router.post("/parts/find")
def find_in_long_text(
    game: TheGame, request: Request, typed: Annotated[str, Body(embed=True)]
) -> str:
    """The same, for a text that is too long for an address."""
    asked = BoxQuestion.of(request.url.query)
    asked.typed = typed
    return found_part(game, asked)
