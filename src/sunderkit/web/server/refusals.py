"""How the server says no: `{"detail": ...}` to a script, and a page to a person."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sunderkit import StaleError, SunderError, limits
from sunderkit.text import printable
from sunderkit.web.pages.rendering import render

# A room's description fits, however its JSON is escaped. The upload routes set their own.
MOST_BODY_BYTES = 256_000

_TOO_LARGE = (
    f"That is too large. A request's body may be {MOST_BODY_BYTES // 1000} kB, "
    f"and a prep sheet {limits.SHEET_BYTES // 10**6} MB."
)
_FAILED = (
    "Sunderkit failed, through a fault of its own. "
    "The details are in the server's terminal, or on the static site in the browser's console."
)
MEANINGS = {
    400: "The Host header is not one of this machine's names.",
    401: "With --lan: the GM's secret is missing, or is from an earlier start.",
    403: "The request came from another site.",
    404: "There is no such scene or route.",
    405: "The route does not take that method.",
    409: "The scene has changed since that revision, or the key was used for another change.",
    413: "The body is too large.",
    422: "Bad input. Nothing was changed.",
    500: "A fault in Sunderkit.",
    503: "Other slow calculations are running, or the server is stopping. Nothing was changed.",
}


@dataclass
class Refusal:
    detail: str


def is_for_a_script(path: str) -> bool:
    """Whether a path is one that programs ask for, and so is refused in JSON."""
    return path.split("/")[1:2] in (["api"], ["parts"], ["openapi.json"])


def refusal(path: str, status: int, why: str, headers: Mapping[str, str] | None = None) -> Response:
    if is_for_a_script(path):
        return JSONResponse({"detail": printable(why)}, status, headers)
    return HTMLResponse(render("refusal.html", why=printable(why)), status, headers)


async def refuse(request: Request, error: Exception) -> Response:
    """Handle an exception from a route, by answering with its refusal."""
    return _refusal_of(request.scope["path"], error)


def _refusal_of(path: str, error: Exception) -> Response:
    match error:
        case HTTPException():
            return refusal(path, error.status_code, error.detail, error.headers)
        case StaleError():
            return refusal(path, 409, str(error))
        case SunderError() if error.corrections and is_for_a_script(path):
            offers = [each._asdict() for each in error.corrections]
            cause = printable(error.without_offers)
            return JSONResponse(
                {"detail": printable(str(error)), "cause": cause, "offers": offers}, 422
            )
        case SunderError():
            return refusal(path, 422, str(error))
    logging.getLogger("uvicorn.error").error("A request failed.", exc_info=error)
    return refusal(path, 500, _FAILED)


class Refusals:
    """Middleware that turns an uncaught error or too large a body into the usual refusal."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        status = None

        async def send_unless_too_large(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
            if status != 413:  # Starlette's plain-text 413 is replaced below.
                await send(message)

        try:
            await self.app(scope, receive, send_unless_too_large)
        except ClientDisconnect:
            return
        except Exception as error:
            if status is not None:
                raise
            await _refusal_of(scope["path"], error)(scope, receive, send)
        if status == 413:
            await refusal(scope["path"], 413, _TOO_LARGE)(scope, receive, send)
