"""The players' routes. They are handed what the players may know, and nothing else."""

import asyncio
import re
import secrets
import time
from collections.abc import AsyncIterator
from functools import lru_cache
from hashlib import sha256
from typing import Annotated

from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, Response, StreamingResponse

from sunderkit.web.pages.rendering import render
from sunderkit.web.routes.dependencies import TheLanes, TheTable, html
from sunderkit.web.routing import Cookie, Header, Router
from sunderkit.web.table import PageView, PlayersView

router = Router(tag="Players")

_FRESH_SECONDS = 0.05
_HOLD_SECONDS = 3
_PING_SECONDS = 15  # A proxy may close a stream that is silent for long.
_COOKIE = "sunder-browser"

Browser = Annotated[str, Cookie(alias=_COOKIE, include_in_schema=False)]


@router.get("/players")
def players_page(table: TheTable, browser: Browser = "") -> HTMLResponse:
    page = html("players.html", view=table.look().view, struck=())
    if not browser:
        page.set_cookie(_COOKIE, secrets.token_hex(8), path="/players", httponly=True)
    return page


@router.get("/api/players")
def players_json(table: TheTable) -> PlayersView:
    """What the players may know of the scene on the table."""
    view = table.look().view
    return PlayersView(view.round, view.objects)


@router.get("/players/board")
async def players_board(
    table: TheTable,
    lanes: TheLanes,
    if_none_match: Annotated[str, Header(alias="If-None-Match")] = "",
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


class EventStream(StreamingResponse):
    media_type = "text/event-stream"


@router.get("/players/events")
async def players_events(table: TheTable, lanes: TheLanes) -> EventStream:
    """The players' view as HTML: at once, and again whenever it differs."""

    async def events() -> AsyncIterator[str]:
        sent, sent_at = None, time.monotonic()
        while not lanes.stopping.is_set():
            view, _ = await run_in_threadpool(table.look, _FRESH_SECONDS if sent else 0)
            if view != sent:
                sent, sent_at = view, time.monotonic()
                lines = re.split(r"\r\n?|\n", _board(view, frozenset())[0])
                yield "".join(f"data: {line}\n" for line in lines) + "retry: 1000\n\n"
            elif time.monotonic() - sent_at > _PING_SECONDS:
                sent_at = time.monotonic()
                yield ": ping\n\n"
            await asyncio.sleep(2 * _FRESH_SECONDS)

    return EventStream(events(), headers={"X-Accel-Buffering": "no"})


@lru_cache(maxsize=2)
def _board(view: PageView, struck: frozenset[str]) -> tuple[str, str]:
    """Render the players' board and its ETag, which hashes only the HTML and so leaks nothing."""
    board = render("players_board.html", view=view, struck=struck)
    return board, f'"{sha256(board.encode()).hexdigest()[:32]}"'
