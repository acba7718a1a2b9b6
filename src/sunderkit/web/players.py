"""The players' routes. They are handed what the players may know, and nothing else."""

import asyncio
from collections.abc import AsyncIterator
from functools import lru_cache
from hashlib import sha256
from typing import Annotated

from fastapi import APIRouter, Header, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from fastapi.sse import EventSourceResponse, ServerSentEvent

from sunderkit.web.dependencies import TheLanes, TheTable, html, render
from sunderkit.web.table import PlayersView

router = APIRouter(tags=["Players"])

_FRESH_SECONDS = 0.1


@router.get("/players", response_class=HTMLResponse)
def players_page(table: TheTable) -> HTMLResponse:
    return html("players.html", view=table.look().view, struck=())


@router.get("/api/players")
def players_json(table: TheTable) -> PlayersView:
    """What the players may know of the scene on the table."""
    return table.look().view


@router.get("/players/board", response_class=HTMLResponse)
def players_board(table: TheTable, if_none_match: Annotated[str, Header()] = "") -> Response:
    """The changing part of the players' page, or a 304 if it is as the `ETag` had it."""
    board, tag = _board(*table.look(_FRESH_SECONDS))
    if tag == if_none_match:
        return Response(status_code=304, headers={"ETag": tag})
    return HTMLResponse(board, headers={"ETag": tag})


@router.get("/players/events", response_class=EventSourceResponse)
async def players_events(table: TheTable, lanes: TheLanes) -> AsyncIterator[ServerSentEvent]:
    """The players' view as HTML: at once, and again whenever it differs."""
    sent = None
    while not lanes.stopping.is_set():
        view, _ = await run_in_threadpool(table.look, _FRESH_SECONDS if sent else 0)
        if view != sent:
            sent = view
            yield ServerSentEvent(raw_data=_board(view, frozenset())[0], retry=1000)
        await asyncio.sleep(2 * _FRESH_SECONDS)


@lru_cache(maxsize=2)
def _board(view: PlayersView, struck: frozenset[str]) -> tuple[str, str]:
    """With its tag, which is made from the text alone and so tells no more than the text."""
    board = render("players_board.html", view=view, struck=struck)
    return board, f'"{sha256(board.encode()).hexdigest()[:32]}"'
