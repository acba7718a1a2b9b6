"""The list of scenes."""

import sqlite3
from dataclasses import dataclass

import msgspec

from sunderkit.errors import InvalidInputError
from sunderkit.naming import Ref, name_key, pick
from sunderkit.text import quote

# A version 1 scene has its date only in its last entry, which may be damaged.
_CHANGED_AT = """coalesce(changed_at, (
    SELECT CASE WHEN json_valid(entry) THEN CAST(json_extract(entry, '$.at') AS TEXT) END
    FROM history WHERE scene = scenes.id AND history.revision = scenes.revision))"""

_CAMPAIGN = """coalesce(
    nullif(CASE WHEN json_valid(renames) THEN json_extract(renames, '$.campaign') END, ''), (
    SELECT CASE WHEN json_valid(data) THEN CAST(json_extract(data, '$.campaign') AS TEXT) END
    FROM slots WHERE scene = scenes.id AND slot = 'house'), '')"""


@dataclass(frozen=True)
class SceneListing:
    """What a list of scenes shows of one, which needs none of its objects to be read.

    Attributes:
        id: The scene's id.
        name: The scene's name.
        rules: The id of its game.
        revision: A number that rises with every change, undo and redo.
        is_current: Whether the command line acts on it by default.
        on_table: Whether the players see it.
        changed_at: When it last changed, as ISO 8601 in UTC. An old scene may have no date.
        campaign: The name of its campaign, or "".
    """

    id: int
    name: str
    rules: str
    revision: int
    is_current: bool
    on_table: bool
    changed_at: str | None
    campaign: str


def listings(
    connection: sqlite3.Connection, where: str = "1", *values: object
) -> list[SceneListing]:
    """The scenes that meet an SQL condition, oldest first. `values` fill its placeholders."""
    columns = list(SceneListing.__annotations__)
    selected = ", ".join(
        {"changed_at": _CHANGED_AT, "campaign": _CAMPAIGN}.get(c, c) for c in columns
    )
    rows = connection.execute(f"SELECT {selected} FROM scenes WHERE {where} ORDER BY id", values)
    return msgspec.convert(
        [dict(zip(columns, row, strict=True)) for row in rows], list[SceneListing], strict=False
    )


def find(connection: sqlite3.Connection, scene: Ref) -> SceneListing:
    """The listing of one scene. A search by id reads only that scene's row."""
    if not isinstance(scene, int):
        return pick(scene, listings(connection), "scene")
    fits_sqlite = scene.bit_length() < 64
    return pick(scene, listings(connection, "id = ?", scene) if fits_sqlite else [], "scene")


def check_free(connection: sqlite3.Connection, name: str, *, but_for: int = 0) -> None:
    """Refuse a name that a scene has, other than the one whose id is `but_for`."""
    others = listings(connection, "id != ?", but_for)
    if name_key(name) in (name_key(each.name) for each in others):
        raise InvalidInputError(
            f"There is already a scene named {quote(name)}. Choose another name."
        )


def clear_table(connection: sqlite3.Connection) -> None:
    """Take any scene off the table, so that the players see none."""
    connection.execute("UPDATE scenes SET on_table = 0 WHERE on_table = 1")
