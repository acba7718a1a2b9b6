"""The players' routes. They are handed a PlayersView and nothing else."""

import asyncio
import time
from collections.abc import AsyncIterator

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from fastapi.sse import EventSourceResponse, ServerSentEvent

from sunderkit.web.dependencies import TheTable, html, render
from sunderkit.web.table import PlayersView

router = APIRouter(tags=["Players"])

_POLL_SECONDS = 0.2
_PING_SECONDS = 15  # The page takes a longer silence for a lost connection.


@router.get("/players", response_class=HTMLResponse)
def players_page(table: TheTable) -> HTMLResponse:
    return html("players.html", view=table.view())


@router.get("/api/players")
def players_json(table: TheTable) -> PlayersView:
    """What the players may know of the scene on the table."""
    return table.view()


@router.get("/players/events", response_class=EventSourceResponse)
async def players_events(table: TheTable) -> AsyncIterator[ServerSentEvent]:
    """The players' view as HTML: at once, and again whenever it differs."""
    sent, pinged = None, time.monotonic()
    while not table.is_closing:
        view = await run_in_threadpool(table.view, _POLL_SECONDS / 2 if sent else 0)
        if view != sent:
            sent = view
            yield ServerSentEvent(raw_data=render("players_board.html", view=view), retry=1000)
        if time.monotonic() - pinged > _PING_SECONDS:
            pinged = time.monotonic()
            yield ServerSentEvent(event="ping", raw_data="ping")
        await asyncio.sleep(_POLL_SECONDS)
