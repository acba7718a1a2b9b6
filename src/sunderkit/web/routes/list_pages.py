"""The page that lists the campaigns and the scenes."""

from datetime import datetime

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from sunderkit.web.routes.dependencies import Store, html

router = APIRouter(tags=["Pages"], default_response_class=HTMLResponse)


@router.get("/scenes")
def all_scenes(store: Store) -> HTMLResponse:
    scenes = sorted(store.scenes(), key=lambda s: (s.on_table, s.changed_at or "", s.id))
    return html(
        "scenes.html",
        scenes=scenes[::-1],
        campaigns=store.campaigns.campaigns()[::-1],
        deleted_scenes=store.deleted(),
        deleted_campaigns=store.campaigns.deleted(),
        local_time=_local_time,
    )


def _local_time(stamp: str) -> str:
    """Word a UTC time in the server's time zone, since the server is at the GM's table."""
    local = datetime.fromisoformat(stamp).astimezone()
    return f"{local.day} {local:%b %Y, %H:%M}"
