"""Who may ask what: the checks that every request passes first."""

import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sunderkit.web.pages.rendering import render
from sunderkit.web.server.refusals import is_for_a_script, refusal

LOOPBACK_HOSTS = frozenset({"localhost", "127.0.0.1", "::1"})
PLAYERS_PATHS = frozenset(
    {
        *("/players", "/players/", "/players/board", "/players/events", "/api/players", "/notice"),
        *("/static/styles/base.css", "/static/styles/players.css"),
        *("/static/players/players.js", "/static/icon.svg"),
    }
)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_COOKIE_SECONDS = 7 * 86400


@dataclass(frozen=True)
class Access:
    """The host names that the server answers to, and the GM's secret if it has one."""

    hosts: frozenset[str] = LOOPBACK_HOSTS
    secret: str | None = None  # If there is one, every route but the players' needs it.

    def admits(self, offered: str | None) -> bool:
        return secrets.compare_digest((offered or "").encode(), (self.secret or "").encode())


class Guard:
    """Middleware that checks the host, the origin and the secret, and sets security headers."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app = app
        self.access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = self._own_response(Request(scope)) if scope["type"] == "http" else None
        await (answer or self.app)(scope, receive, send_with_headers)

    def _own_response(self, request: Request) -> Response | None:
        """Return a refusal or the sign-in redirect, or None to let the request through."""
        host, path = request.headers.get("host", "").lower(), request.scope["path"]
        name, _, port = host.rpartition(":")
        name, port = (name, port) if port.isdecimal() else (host, "")
        # An unknown host name may be DNS rebinding: a hostile site posing as this one.
        if name.strip("[]").removesuffix(".") not in self.access.hosts:
            return _plain_refusal(path, 400, "Unknown host. Use a link that sunder serve printed.")
        if _is_from_another_site(request, host) and not _opens_a_page(request, path):
            return _plain_refusal(path, 403, "Requests from other sites are refused.")
        if self.access.secret is None or path in PLAYERS_PATHS:
            return None

        # Browsers share cookies between a host's ports, so the cookie's name has the port.
        cookie = f"sunder-gm-{port}"
        if path == "/" and self.access.admits(request.query_params.get("key")):
            response = RedirectResponse("/", 303)
            response.set_cookie(cookie, self.access.secret, _COOKIE_SECONDS, httponly=True)
            return response
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if self.access.admits(token if scheme.lower() == "bearer" else request.cookies.get(cookie)):
            return None
        return _needs_secret(
            path, expired="key" in request.query_params or cookie in request.cookies
        )


def _is_from_another_site(request: Request, host: str) -> bool:
    headers = request.headers
    if headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
        return True
    # Browsers send no Sec-Fetch headers over plain HTTP, except to loopback.
    source = headers.get("origin") or headers.get("referer")
    try:
        return source is not None and urlsplit(source).netloc.lower() != host
    except ValueError:
        return True


def _opens_a_page(request: Request, path: str) -> bool:
    """Whether a request only follows a link to a page, which is safe from any site."""
    return (
        request.method == "GET"
        and not is_for_a_script(path)
        and not path.startswith("/players/")
        and "origin" not in request.headers
        and request.headers.get("sec-fetch-dest", "document") == "document"
    )


def _plain_refusal(path: str, status: int, why: str) -> Response:
    """Refuse in JSON or plain text. A page's request for its styles would be refused too."""
    return refusal(path, status, why) if is_for_a_script(path) else PlainTextResponse(why, status)


def _needs_secret(path: str, *, expired: bool) -> Response:
    challenge = {"WWW-Authenticate": "Bearer"}
    if not is_for_a_script(path):
        return HTMLResponse(render("locked.html", expired=expired), 401, challenge)
    why = "The GM's link has expired." if expired else "This needs the GM's secret."
    advice = "It is new at each start: use the link that sunder serve printed last."
    return refusal(path, 401, f"{why} {advice}", challenge)
