"""A campaign's own page, and the one for keeping an object."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from sunderkit.web.dependencies import Store, html

router = APIRouter(tags=["Pages"], default_response_class=HTMLResponse)


@router.get("/keep")
def keep(rules: str, phrase: Annotated[str, Query(alias="object")], store: Store) -> HTMLResponse:
    game, campaigns = store.campaigns.game(rules), store.campaigns.campaigns()
    target = game.target(phrase)
    return html("keep.html", game=game, phrase=phrase, target=target, campaigns=campaigns)
