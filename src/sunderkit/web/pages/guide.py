"""The guide for GMs as HTML, which the page shows as Help."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path

_WEB = Path(__file__).parents[1]
# A built wheel has a copy of the guide. In a checkout it is among the docs.
GUIDE_FOLDER = _WEB / "guide" if (_WEB / "guide").is_dir() else _WEB.parents[2] / "docs" / "guide"


@cache
def guide_html() -> str:
    """Render the guide, with the ids that its own links go to and the paths of its pictures."""
    from markdown_it import MarkdownIt  # Imported late, since most visits never open Help.

    markdown = MarkdownIt("js-default")
    tokens = markdown.parse((GUIDE_FOLDER / "README.md").read_text("utf-8"))
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrs["id"] = re.sub(r"[^\w -]", "", following.content.lower()).replace(" ", "-")
        for child in token.children or ():
            if child.type == "image":
                child.attrs["src"] = f"/static/guide/{child.attrs['src']}"
    # The page has the title in its masthead.
    html: str = markdown.renderer.render(tokens[3:], markdown.options, {})
    return html
