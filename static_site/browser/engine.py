"""Runs the GM's application in the browser's worker, with no server in front of it."""

import json
from collections.abc import Awaitable, Callable
from math import inf
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from jinja2 import ModuleLoader
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message, Receive

from sunderkit import InvalidInputError
from sunderkit.scenes import SceneStore
from sunderkit.web.gm_app import create_gm_app
from sunderkit.web.pages.rendering import TEMPLATES
from sunderkit.web.server.lanes import QUICK_WORK, Answer, Lanes, R, View
from sunderkit.web.server.refusals import refuse

# The statuses that tell engine.js to ask again: with numpy installed, or in its slow lane.
NEEDS_NUMPY, TOO_SLOW = 428, 421

_NO_WORKBOOKS = "A workbook can be read only by sunder serve. Save the sheet as CSV, and use that."

TEMPLATES.loader = ModuleLoader(Path(__file__).with_name("templates"))
TEMPLATES.globals["has_server"] = False
# The build lists the titles, so that the first figures wait only for their own game.
_GAME_TITLES = json.loads(Path(__file__).with_name("game_titles.json").read_bytes())
TEMPLATES.globals["game_titles"] = lambda: _GAME_TITLES


class WorkerLane(Lanes):
    """Stands in for the server's lanes. Here each lane is a worker, and engine.js picks one."""

    def __init__(self, *, is_quick: bool) -> None:
        super().__init__()
        self._units = QUICK_WORK if is_quick else inf

    async def run(self, job: Callable[[], Awaitable[R]], *, may_wait: bool = False) -> R:
        with self._attempt(self._units):
            return await job()
        raise HTTPException(TOO_SLOW)

    async def change(self, store: Callable[[], R], view: View[R, Answer]) -> Answer:
        """Make a change, and answer without the odds. The page fetches those for itself."""
        return view(await self.run(lambda: run_in_threadpool(store)), with_odds=False)

    async def unless_stopping(self, receive: Receive) -> Message:
        return await receive()


async def _explain_missing_module(request: Request, error: Exception) -> Response:
    """Answer a request that needs a module which the site has not yet fetched, or leaves out."""
    assert isinstance(error, ModuleNotFoundError)
    if error.name == "numpy":
        return Response(status_code=NEEDS_NUMPY)
    if str(error.name).startswith("sunderkit.scenes.sheets."):
        return await refuse(request, InvalidInputError(_NO_WORKBOOKS))
    raise error


class Engine:
    """The application on the data folder `home`, as worker.js calls it."""

    def __init__(self, home: str, is_quick: bool) -> None:
        self._app = create_gm_app(SceneStore(home), WorkerLane(is_quick=is_quick))
        self._app.add_exception_handler(ModuleNotFoundError, _explain_missing_module)

    def respond(self, request: Any) -> dict[str, Any]:
        """Answer a JavaScript object that has a `method`, `url`, `headers` and `body`."""
        path, _, query = request.url.partition("?")
        scope = {
            "type": "http",
            "method": request.method,
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(name.encode(), text.encode("latin-1")) for name, text in request.headers],
        }
        sent: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": request.body.to_bytes()}

        async def send(message: Message) -> None:
            sent.append(message)

        # Nothing here waits for anything, so one step runs the request to its end.
        for awaited in self._app(scope, receive, send).__await__():
            raise RuntimeError(f"{path} waits for {awaited}, and the site has no event loop.")
        start, *parts = sent
        return {
            "status": start["status"],
            "headers": [[name.decode(), text.decode("latin-1")] for name, text in start["headers"]],
            "body": b"".join(part["body"] for part in parts),
        }
