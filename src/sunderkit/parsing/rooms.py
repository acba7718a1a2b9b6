"""Telling a room's description, with several objects in it, from a text about one."""

from contextlib import suppress

from sunderkit import limits
from sunderkit.errors import AmbiguousNameError, SunderError
from sunderkit.model.target import Target
from sunderkit.parsing.found import FoundObjects
from sunderkit.parsing.game import AnyGame


def several_objects(game: AnyGame, text: str) -> FoundObjects[Target] | None:
    """The objects in a room's description. None if the text is about one object, or is at fault."""
    if _is_too_long_for_one_object(text):
        return game.objects_in(text)
    refusal = game.object_parser.attempt(text).refusal
    return objects_in_refused(game, text, refusal) if refusal else None


def objects_in_refused(
    game: AnyGame, text: str, refusal: SunderError
) -> FoundObjects[Target] | None:
    """The objects in a text that was refused as one object. None if the refusal should stand."""
    if _is_too_long_for_one_object(text):
        return game.objects_in(text)
    with suppress(SunderError):
        room = game.objects_in(text)
        if room.found and (room.skipped or isinstance(refusal, AmbiguousNameError)):
            return room
    return None


def _is_too_long_for_one_object(text: object) -> bool:
    return isinstance(text, str) and len(text) > limits.PASTED


def nothing_found(skipped: tuple[str, ...]) -> tuple[str, ...]:
    """The sentences for a room in which no object could be used."""
    return ("No object in the text has all its figures.", *skipped)
