"""Bringing the typed texts in a scene from an earlier release up to date.

The stored figures of its objects and attackers stay as they are. Only the texts change, so that
they still read when the GM edits or exports them. The scene's next change stores the new texts
among its own edits, which keeps the history whole.
"""

from dataclasses import replace
from functools import lru_cache

from sunderkit.database.schema import FORMAT_VERSION
from sunderkit.games import game
from sunderkit.parsing.migrating import migrate_text
from sunderkit.scenes.state import Scene, TextFormat

# An old scene is migrated each time that it is read, until a change stores its new texts. The key
# holds the reader, which is a method of the game, so a changed campaign gets fresh answers.
_migrate_text = lru_cache(maxsize=1024)(migrate_text)


def migrate_scene(stored: Scene) -> Scene:
    """The scene, with each text that is now asked about replaced by its former reading."""
    if stored.texts.version == FORMAT_VERSION:
        return stored
    read_object, read_act = stored.game.target, game(stored.rules).act
    notices: list[str] = []

    def current_act(text: str, subject: str) -> str:
        if change := _migrate_text(text, read_act):
            notices.append(change.notice(subject))
        return change.new if change else text

    objects = []
    for thing in stored.objects:
        if change := _migrate_text(thing.phrase, read_object):
            notices.append(change.notice(thing.name))
        objects.append(replace(thing, phrase=change.new) if change else thing)
    attackers = [
        replace(
            each,
            text=current_act(each.text, each.name),
            entries=tuple(
                (name, current_act(text, f"{each.name}'s {name}")) for name, text in each.entries
            ),
        )
        for each in stored.attackers
    ]
    return replace(
        stored,
        objects=tuple(objects),
        attackers=tuple(attackers),
        texts=TextFormat(FORMAT_VERSION),
        migrated=tuple(notices),
        as_stored=stored.as_stored or stored,
    )
