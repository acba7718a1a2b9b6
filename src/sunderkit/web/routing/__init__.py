"""Routes as annotated functions, on Starlette and msgspec.

They are written as FastAPI's are. FastAPI itself would double the static site's start-up.
"""

from sunderkit.web.routing.parameters import Body, Cookie, Depends, Header, Query
from sunderkit.web.routing.router import Router

__all__ = ["Body", "Cookie", "Depends", "Header", "Query", "Router"]
