"""The templates, with their filters and globals."""

import re
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension

from sunderkit.games import RULES, game
from sunderkit.model.report import texts_shown
from sunderkit.text import capitalized, listing, percent

if TYPE_CHECKING:
    from sunderkit.scenes.state import AnyObject


class _Unindented(Extension):
    """Drops the templates' indentation, which a page would repeat for every card."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


def _local_time(stamp: str) -> str:
    """Word a UTC time in this machine's time zone, since it is at the GM's table."""
    local = datetime.fromisoformat(stamp).astimezone()
    return f"{local.day} {local:%b %Y, %H:%M}"


def game_titles() -> list[dict[str, str]]:
    """Each game's `rules` and `title`. This imports every game."""
    return [{"rules": rules, "title": game(rules).title} for rules in RULES]


def _heading(thing: "AnyObject") -> str:
    """An object's name with the words that it was typed with: "Iron door 2" for "door 2"."""
    plain = thing.target.name
    if thing.named or not thing.name.startswith(plain):
        return capitalized(thing.name)
    described = thing.target.title.partition(",")[0]
    return capitalized((described if plain in described else plain) + thing.name[len(plain) :])


TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent.with_name("templates")),
    autoescape=True,
    extensions=[_Unindented],
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters |= {
    "percent": percent,
    "capitalized": capitalized,
    "commas": "{:,}".format,
    "heading": _heading,
    "listing": listing,
    "local_time": _local_time,
    "texts_shown": texts_shown,
}
TEMPLATES.globals["game_titles"] = game_titles
TEMPLATES.globals["has_server"] = True  # The static site, which has none, sets this to False.


def render(template: str, **context: Any) -> str:
    return TEMPLATES.get_template(template).render(context)
