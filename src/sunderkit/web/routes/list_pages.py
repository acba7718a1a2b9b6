"""The page that lists the campaigns and the scenes, and Help."""

from starlette.responses import HTMLResponse

from sunderkit.web.pages.guide import guide_html
from sunderkit.web.routes.dependencies import Store, html
from sunderkit.web.routing import Router

router = Router(tag="Pages")


@router.get("/scenes")
def all_scenes(store: Store) -> HTMLResponse:
    scenes = sorted(store.scenes(), key=lambda s: (s.on_table, s.changed_at or "", s.id))
    return html(
        "scenes.html",
        scenes=scenes[::-1],
        campaigns=store.campaigns.campaigns()[::-1],
        deleted_scenes=store.deleted(),
        deleted_campaigns=store.campaigns.deleted(),
    )


@router.get("/help")
def help_page() -> HTMLResponse:
    return html("help.html", guide=guide_html())
