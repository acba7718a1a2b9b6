"""The application: its routes, and what a request passes through to reach them."""

from pathlib import Path
from typing import Any

from fastapi import Depends, FastAPI, Response
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from sunderkit import SunderError, __version__
from sunderkit.scenes import SceneStore
from sunderkit.web.pages.guide import GUIDE_FOLDER
from sunderkit.web.routes import (
    api_backup,
    api_campaigns,
    api_questions,
    api_scenes,
    campaign_pages,
    list_pages,
    notice,
    players,
    screen_pages,
)
from sunderkit.web.server import refusals
from sunderkit.web.server.guard import Access, Guard
from sunderkit.web.server.lanes import InLanes, Lanes
from sunderkit.web.server.table_revision import TableRevision
from sunderkit.web.table import PlayersTable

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


def create_app(store: SceneStore, access: Access) -> FastAPI:
    """Build the application. Its middleware is listed from the outermost in."""
    lanes = Lanes()
    app = FastAPI(
        title="Sunderkit",
        version=__version__,
        description="With `--lan`, send the GM's secret as a bearer token.",
        # The interactive docs would load their scripts from the internet.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        responses=refusals.DOCUMENTED,
        exception_handlers=dict.fromkeys(
            (SunderError, RequestValidationError, HTTPException), refusals.refuse
        ),
        middleware=[
            Middleware(Guard, access=access),
            Middleware(refusals.Refusals),
            Middleware(RequestBodyLimitMiddleware, max_body_size=refusals.MOST_BODY_BYTES),
            Middleware(TableRevision, store=store),
            Middleware(InLanes, lanes=lanes),
        ],
    )
    app.state.store = store
    app.state.table = PlayersTable(store)
    app.state.lanes = lanes
    app.include_router(players.router)
    app.include_router(notice.router)
    # The guard checks the secret; this only declares it in the schema.
    bearer = Depends(HTTPBearer(auto_error=False, description="Needed with --lan."))
    apis = (api_questions, api_scenes, api_campaigns, api_backup)
    for routes in (*apis, campaign_pages, list_pages, screen_pages):
        app.include_router(routes.router, dependencies=[bearer])
    app.mount("/static/guide", _TypedFiles(directory=GUIDE_FOLDER))
    app.mount("/static", _TypedFiles(directory=Path(__file__).with_name("static")))
    return app
