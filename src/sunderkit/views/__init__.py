"""The JSON that the command line and the web API both give. Scripts rely on these keys."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sunderkit.views import scenes

    __all__ = ["scenes"]
else:

    def __getattr__(name: str) -> object:
        """Import `views.scenes` on first use. It is slow to import, and only --json needs it."""
        if name != "scenes":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f"{__name__}.{name}")
