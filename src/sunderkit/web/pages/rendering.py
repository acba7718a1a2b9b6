"""The templates. The static site uses this too, so it needs no server."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sunderkit.model.report import texts_shown
from sunderkit.model.strike import decisive_rulings
from sunderkit.text import capitalized, percent

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent.with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters |= {
    "percent": percent,
    "capitalized": capitalized,
    "commas": "{:,}".format,
    "texts_shown": texts_shown,
    "decisive_rulings": decisive_rulings,
}


def render(template: str, **context: Any) -> str:
    return TEMPLATES.get_template(template).render(context)
