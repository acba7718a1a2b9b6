"""The players' routes. They are handed what the players may know, and nothing else."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from functools import lru_cache
from hashlib import sha256
from typing import Annotated

from fastapi import APIRouter, Cookie, Header, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from fastapi.sse import EventSourceResponse, ServerSentEvent

from sunderkit.web.pages.rendering import render
from sunderkit.web.routes.dependencies import TheLanes, TheTable, html
from sunderkit.web.table import PlayersView

router = APIRouter(tags=["Players"])

_FRESH_SECONDS = 0.05
_HOLD_SECONDS = 3
_COOKIE = "sunder-browser"

Browser = Annotated[str, Cookie(alias=_COOKIE, include_in_schema=False)]


@router.get("/players", response_class=HTMLResponse)
def players_page(table: TheTable, browser: Browser = "") -> HTMLResponse:
    page = html("players.html", view=table.look().view, struck=())
    if not browser:
        page.set_cookie(_COOKIE, secrets.token_hex(8), path="/players", httponly=True)
    return page


@router.get("/api/players")
def players_json(table: TheTable) -> PlayersView:
    """What the players may know of the scene on the table."""
    return table.look().view


@router.get("/players/board", response_class=HTMLResponse)
async def players_board(
    table: TheTable,
    lanes: TheLanes,
    if_none_match: Annotated[str, Header()] = "",
    browser: Browser = "",
) -> Response:
    """The changing part of the players' page, or a 304 if it is as the `ETag` had it.

    One request from each browser waits a few seconds for a change. More would use up the
    connections that a GM's tab beside them needs.
    """

    def look() -> tuple[str, str]:
        return _board(*table.look(_FRESH_SECONDS))

    board, tag = await run_in_threadpool(look)
    if browser and browser not in table.waiting:
        table.waiting.add(browser)
        until = time.monotonic() + _HOLD_SECONDS
        try:
            while tag == if_none_match and time.monotonic() < until and not lanes.stopping.is_set():
                await asyncio.sleep(2 * _FRESH_SECONDS)
                board, tag = await run_in_threadpool(look)
        finally:
            table.waiting.remove(browser)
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
    """Render the players' board and its ETag, which hashes only the HTML and so leaks nothing."""
    board = render("players_board.html", view=view, struck=struck)
    return board, f'"{sha256(board.encode()).hexdigest()[:32]}"'
