"""Whose hit or try a text is, and at which object, when it names them."""

from collections.abc import Sequence
from dataclasses import replace

from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.lexicon import HELPING
from sunderkit.naming import Ref
from sunderkit.parsing.reading import ReadAttempt
from sunderkit.parsing.talk.names import actors_in
from sunderkit.parsing.talk.objects import mention_of
from sunderkit.scanner import Scan, texts_of, tokenize
from sunderkit.scenes.actions.change import Change
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.state import AnyObject, Scene
from sunderkit.text import first_few, listing, plain, quote


def named_attackers(scene: Scene, text: str | None) -> list[AnyAttacker]:
    """The attackers that a text names as acting.

    There are none in a pasted stat line, or in talk of help, where a name may be the helper's.
    """
    line = _line(text)
    if not HELPING.isdisjoint(texts_of(tokenize(line))):
        return []
    names = actors_in(line, (each.name for each in scene.attackers), scene.game)
    if not names or _is_pasted(scene, line):
        return []
    return [each for each in scene.attackers if each.name in names]


def check_objects_named(scene: Scene, text: str | None, chosen: Sequence[AnyObject]) -> None:
    """Refuse a text that aims at another of the scene's objects, and at none of the chosen ones."""
    line = _line(text)
    if not any(map(str.isalpha, line)):
        return
    scan = Scan(line)
    own_words = [{*texts_of(tokenize(f"{each.name} {each.target.name}"))} for each in chosen]
    mentions = [(each, found) for each in scene.objects if (found := mention_of(scan, each.name))]
    # "the south door" is not a mention of the North door, though it has that one's last word.
    fullest = [
        (thing, found)
        for thing, found in mentions
        if not any(found.words < other.words for _, other in mentions)
    ]
    is_own = any(found.words <= own for _, found in fullest for own in own_words)
    if not fullest or is_own or _is_pasted(scene, line):
        return
    other, found = fullest[0]
    start, end = found.span
    unnamed = f"{line[:start]}it{line[end:]}"
    raise InvalidInputError(
        f"That names {quote(other.name)}, but {quote(chosen[0].name)} is chosen. "
        "Choose the object that is meant, or leave the name out.",
        former_reading=unnamed,
    )


def _line(text: str | None) -> str:
    """The text as one line. It is empty if its own reader will refuse it, or take it as a paste."""
    try:
        return plain(text or "", "attack")
    except SunderError:
        return ""


def _is_pasted(scene: Scene, line: str) -> bool:
    reading = ReadAttempt.of(scene.game.read_act, line).reading
    return reading is not None and reading.is_pasted


def speaker_of(scene: Scene, text: str | None, chosen: Ref | None) -> AnyAttacker | None:
    """The attacker whom a typed text names, if no one was chosen for it.

    Raises:
        InvalidInputError: If it names several attackers, or one who is not the chosen one.
    """
    named = named_attackers(scene, text)
    if len(named) > 1:
        names = listing(first_few([each.name for each in named], 3))
        raise InvalidInputError(f"That names {names}. Name only the one who acts.")
    if not named or chosen is None:
        return named[0] if named else None
    if (who := scene.attacker(chosen)).id != named[0].id:
        raise InvalidInputError(
            f"That names {named[0].name}, but {who.name} is chosen. "
            "Choose the one who acts, or leave the name out."
        )
    return None


def credited(change: Change, speaker: AnyAttacker) -> Change:
    """The change, with a line that says that it was counted for the attacker whom it names."""
    if change.after is None:
        return change
    return replace(change, lines=(*change.lines, f"Counted for {speaker.name}, whom it names."))
