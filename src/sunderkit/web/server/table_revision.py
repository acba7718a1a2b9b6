"""Telling the GM's page which revision of the table it shows.

A scene may be shown and taken off again between two polls, which leaves the page as it was. So
the revision travels in a header, which even a 204 has. A page's first HTML holds it too.
"""

import re
from contextvars import ContextVar

from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sunderkit.scenes import SceneStore
from sunderkit.web.pages.rendering import TEMPLATES

_SHOWS_THE_TABLE = re.compile(r"/api/table|(/parts)?/scenes/\d+")
_revision: ContextVar[int] = ContextVar("table_revision", default=0)
TEMPLATES.globals["table_revision"] = _revision.get


class TableRevision:
    def __init__(self, app: ASGIApp, store: SceneStore) -> None:
        self.app = app
        self._store = store

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or not _SHOWS_THE_TABLE.fullmatch(scope["path"]):
            await self.app(scope, receive, send)
            return
        # Read before the answer is made, so that it is never newer than what the answer shows.
        revision = await run_in_threadpool(self._store.table_revision)

        async def send_with_revision(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Sunder-Table-Revision"] = str(revision)
            await send(message)

        token = _revision.set(revision)
        try:
            await self.app(scope, receive, send_with_revision)
        finally:
            _revision.reset(token)
