"""The text to store for what was typed or pasted.

A paste is kept as the phrase that it was read as: that fits on a line, is easy to edit, and means
the same however the forgiving readers change.
"""

from contextlib import suppress
from typing import NamedTuple

from sunderkit import limits
from sunderkit.dice.notation import without_pasted_marks
from sunderkit.errors import AmbiguousNameError, SunderError
from sunderkit.model.attack import Attack
from sunderkit.model.target import Target
from sunderkit.parsing.game import AnyGame, FoundObjects
from sunderkit.parsing.pace import read_paced
from sunderkit.text import one_line, plain, quote


class StrictText(NamedTuple):
    text: str
    is_pasted: bool = False
    remarks: tuple[str, ...] = ()  # What reading a paste assumed, and set aside.

    @property
    def read_as(self) -> tuple[str, ...]:
        return (f"Read as: {self.text}.",) if self.is_pasted else ()

    @property
    def lines(self) -> tuple[str, ...]:
        return (*self.read_as, *self.remarks)


def strict_object(game: AnyGame, text: str) -> StrictText:
    try:
        phrase = game.read_phrase(text)
    except SunderError:
        game.target(text)  # Its refusal names the text, and has whole offers.
        raise
    with suppress(SunderError):
        if not phrase.remarks and game.grammar.read_partial(plain(text, "object")) == phrase:
            return StrictText(one_line(text, "object"))
    return StrictText(str(phrase), True, phrase.remarks)


def strict_act(game: AnyGame, text: str) -> StrictText:
    with suppress(SunderError):
        line = without_pasted_marks(plain(text, "attack"))
        read_paced(line, game.target_type.round_seconds, lambda rest: game.read_attack(rest, None))
        return StrictText(one_line(text, "attack"))
    act = game.act(text)
    if not isinstance(act, Attack):
        return StrictText(one_line(text, "attack"))
    aside = [f"Set aside: {', '.join(map(quote, act.set_aside))}."] if act.set_aside else []
    return StrictText(act.phrase, act.phrase != text, (*getattr(act, "remarks", ()), *aside))


def several_objects(game: AnyGame, text: str) -> FoundObjects[Target] | None:
    """Those in a room's description. None for a text that is about one object, or is at fault."""
    if isinstance(text, str) and len(text) > limits.PASTED:
        return game.objects_in(text)
    try:
        game.target(text)
    except SunderError as refusal:
        with suppress(SunderError):
            room = game.objects_in(text)
            if room.found and (room.skipped or isinstance(refusal, AmbiguousNameError)):
                return room
    return None


def nothing_found(skipped: tuple[str, ...]) -> tuple[str, ...]:
    return ("No object in the text has all its figures.", *skipped)
