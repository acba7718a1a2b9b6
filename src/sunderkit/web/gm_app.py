"""The GM's pages and the routes that they ask. The server and the static site both run this."""

from collections.abc import Sequence

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.routing import BaseRoute

from sunderkit import SunderError
from sunderkit.scenes import SceneStore
from sunderkit.web.routes import (
    api_backup,
    api_campaigns,
    api_scenes,
    campaign_pages,
    list_pages,
    screen_pages,
)
from sunderkit.web.server import refusals
from sunderkit.web.server.lanes import InLanes, Lanes
from sunderkit.web.server.table_revision import TableRevision

_APIS = (api_scenes, api_campaigns, api_backup)
_PAGES = (campaign_pages, list_pages, screen_pages)
GM_ROUTERS = [each.router for each in (*_APIS, *_PAGES)]


def create_gm_app(
    store: SceneStore, lanes: Lanes, more_routes: Sequence[BaseRoute] = ()
) -> Starlette:
    """Build the application. Its middleware is listed from the outermost in."""
    app = Starlette(
        routes=[*more_routes, *(route for router in GM_ROUTERS for route in router.routes())],
        exception_handlers=dict.fromkeys((SunderError, HTTPException), refusals.refuse),
        middleware=[
            Middleware(refusals.Refusals),
            Middleware(RequestBodyLimitMiddleware, max_body_size=refusals.MOST_BODY_BYTES),
            Middleware(TableRevision, store=store),
            Middleware(InLanes, lanes=lanes),
        ],
    )
    app.state.store = store
    app.state.lanes = lanes
    return app
