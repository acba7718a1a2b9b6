"""The credits, which the players may read too."""

from importlib.resources import files

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from sunderkit.web.routes.dependencies import html

router = APIRouter(tags=["Pages"])


def text() -> str:
    return files("sunderkit").joinpath("NOTICE.txt").read_text("utf-8")


@router.get("/notice", response_class=HTMLResponse)
def notice_page() -> HTMLResponse:
    """The games' authors and licences. It needs no secret."""
    return html("notice.html", notice=text())
