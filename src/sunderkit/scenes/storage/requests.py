"""Telling a change that is sent again from another change under the same id."""

from dataclasses import MISSING, Field, fields, is_dataclass
from hashlib import sha256
from typing import Any, NamedTuple

from sunderkit.text import checked

# Format version 1 stored a digest of an action's whole repr, so these fields count even at their
# defaults. No others do, and so a new field alters no stored digest. Never add to this.
_ALWAYS_COUNTED = {
    "Add": ("name", "count", "hidden", "notes"),
    "Deadline": ("label",),
    "Edit": ("object", "new_name", "notes"),
    "Hit": ("attack", "by", "also"),
    "ImportSheet": ("sheet",),
    "Repair": ("points",),
    "SetAttacker": ("attack", "on", "only_new"),
    "Try": ("by",),
    "Work": ("duration", "pace"),
}


class Request(NamedTuple):
    """A caller's id for a change, and a digest of what it asked for."""

    id: str
    asked: str

    @staticmethod
    def of(id_: str | None, change: object) -> "Request | None":
        if id_ is None:
            return None
        return Request(checked(id_, "request id"), sha256(_written(change).encode()).hexdigest())


def _written(change: object) -> str:
    if not is_dataclass(change):
        return repr(change)
    name = type(change).__qualname__
    counted = (
        f"{field.name}={getattr(change, field.name)!r}"
        for field in fields(change)
        if field.name in _ALWAYS_COUNTED.get(name, ())
        or getattr(change, field.name) != _default(field)
    )
    return f"{name}({', '.join(counted)})"


def _default(field: Field[Any]) -> object:
    return field.default if field.default_factory is MISSING else field.default_factory()
