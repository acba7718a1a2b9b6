"""The templates. The static site uses this too, so it needs no server."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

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
}


def render(template: str, **context: Any) -> str:
    return TEMPLATES.get_template(template).render(context)
