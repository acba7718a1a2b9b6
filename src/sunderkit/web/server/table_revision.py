"""Telling the GM's page which revision of the table it shows.

A scene may be shown and taken off again between two polls, which leaves the page as it was. So
the revision travels in a header, which even a 204 has. A page's first HTML holds it too.
"""

import re

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sunderkit.scenes import SceneStore
from sunderkit.web.pages.screen import TABLE_REVISION

_SHOWS_THE_TABLE = re.compile(r"/api/table|/parts/board|/scenes/\d+|/|/plan")


class TableRevision:
    """Middleware that adds the `Sunder-Table-Revision` header to answers that show the table."""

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

        token = TABLE_REVISION.set(revision)
        try:
            await self.app(scope, receive, send_with_revision)
        finally:
            TABLE_REVISION.reset(token)
