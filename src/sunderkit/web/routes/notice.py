"""The credits, which the players may read too."""

from importlib.resources import files

from starlette.responses import HTMLResponse

from sunderkit.web.routes.dependencies import html
from sunderkit.web.routing import Router

router = Router(tag="Pages")


def text() -> str:
    return files("sunderkit").joinpath("NOTICE.txt").read_text("utf-8")


@router.get("/notice")
def notice_page() -> HTMLResponse:
    """The games' authors and licences. It needs no secret."""
    return html("notice.html", notice=text())
