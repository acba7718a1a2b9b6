"""The application: its routes, its guards, and how it refuses."""

from dataclasses import dataclass
from pathlib import Path
from threading import BoundedSemaphore

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from sunderkit import StaleError, SunderError, __version__
from sunderkit.scenes import SceneStore
from sunderkit.text import printable
from sunderkit.web import api_questions, api_scenes, notice, pages, plan, players
from sunderkit.web.dependencies import render
from sunderkit.web.guard import JSON_PATHS, Access, Guard
from sunderkit.web.lanes import SLOW_LANES, BusyError, Lanes
from sunderkit.web.table import Table

MOST_BODY_BYTES = 64_000  # The upload routes set their own.

_REFUSALS = {
    401: "With --lan: the GM's secret is missing.",
    404: "There is no such scene.",
    409: "The scene has changed since that revision, or the key was used for another change.",
    422: "Bad input. Nothing was changed.",
    503: "Other slow calculations are running.",
}


@dataclass
class Refusal:
    detail: str


def create_app(store: SceneStore, access: Access) -> FastAPI:
    app = FastAPI(
        title="Sunderkit",
        version=__version__,
        description="With `--lan`, send the GM's secret as a bearer token.",
        # The interactive docs would load their scripts from the internet.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        max_body_size=MOST_BODY_BYTES,
        responses={code: {"model": Refusal, "description": why} for code, why in _REFUSALS.items()},
        exception_handlers=dict.fromkeys(
            (SunderError, RequestValidationError, HTTPException), _refuse
        ),
    )
    app.state.store = store
    app.state.table = Table(store)
    app.state.lanes = BoundedSemaphore(SLOW_LANES)
    app.include_router(players.router)
    app.include_router(notice.router)
    # The guard checks the secret; this only declares it in the schema.
    bearer = Depends(HTTPBearer(auto_error=False, description="Needed with --lan."))
    for routes in (api_questions, api_scenes, pages, plan):
        app.include_router(routes.router, dependencies=[bearer])
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.add_middleware(Lanes, lanes=app.state.lanes)
    app.add_middleware(Guard, access=access)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    status, why, headers = 422, str(error), None
    if isinstance(error, HTTPException):
        status, why, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        why = " ".join(
            f"{'.'.join(map(str, each['loc'][1:] or each['loc']))}: {each['msg']}."
            for each in error.errors()
        )
    elif isinstance(error, StaleError):
        status = 409
    elif isinstance(error, BusyError):
        status, headers = 503, {"Retry-After": "3"}
    if request.scope["path"].startswith(JSON_PATHS):
        return JSONResponse({"detail": printable(why)}, status, headers)
    return HTMLResponse(render("refusal.html", why=printable(why)), status, headers)
