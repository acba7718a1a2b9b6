"""The server's application: the GM's routes, those that only a server has, and the guard."""

from functools import cache
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from sunderkit import __version__
from sunderkit.scenes import SceneStore
from sunderkit.web.gm_app import GM_ROUTERS, create_gm_app
from sunderkit.web.pages.guide import GUIDE_FOLDER
from sunderkit.web.routes import api_questions, notice, players
from sunderkit.web.routing import openapi
from sunderkit.web.server import refusals
from sunderkit.web.server.guard import PLAYERS_PATHS, Access, Guard
from sunderkit.web.server.lanes import Lanes
from sunderkit.web.table import PlayersTable

_SERVER_ROUTERS = [players.router, notice.router, api_questions.router]
_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


class _TypedFiles(StaticFiles):
    """Static files with fixed media types.

    Python asks the system for a file's type. Windows often says that a script is plain text, and
    the browser then refuses to run it.
    """

    def file_response(self, full_path: Any, *others: Any, **named: Any) -> Response:
        response = super().file_response(full_path, *others, **named)
        if media_type := _TYPES.get(Path(full_path).suffix):
            response.headers["Content-Type"] = media_type
        return response


def create_app(store: SceneStore, access: Access) -> Starlette:
    routes = [
        *(route for router in _SERVER_ROUTERS for route in router.routes()),
        Route("/openapi.json", _openapi_json),
        Mount("/static/guide", _TypedFiles(directory=GUIDE_FOLDER)),
        Mount("/static", _TypedFiles(directory=Path(__file__).with_name("static"))),
    ]
    app = create_gm_app(store, Lanes(), routes)
    app.add_middleware(Guard, access=access)  # It goes outside all the others.
    app.state.table = PlayersTable(store)
    return app


def _openapi_json(_: Request) -> Response:
    return JSONResponse(_openapi_document())


@cache
def _openapi_document() -> dict[str, Any]:
    routers = [*_SERVER_ROUTERS, *GM_ROUTERS]
    document = openapi.describe(routers, refusals.Refusal, refusals.MEANINGS)
    bearer = {"type": "http", "scheme": "bearer", "description": "Needed with --lan."}
    document["components"]["securitySchemes"] = {"HTTPBearer": bearer}
    for path in document["paths"].keys() - PLAYERS_PATHS:
        for operation in document["paths"][path].values():
            operation["security"] = [{"HTTPBearer": []}]
    description = "With `--lan`, send the GM's secret as a bearer token."
    info = {"title": "Sunderkit", "description": description, "version": __version__}
    return {"openapi": "3.1.0", "info": info} | document
