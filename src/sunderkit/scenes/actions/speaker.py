"""Whose hit or try a text is, when it names someone."""

from dataclasses import replace

from sunderkit.errors import InvalidInputError, SunderError
from sunderkit.lexicon import HELPING
from sunderkit.naming import Ref
from sunderkit.parsing.reading import ReadAttempt
from sunderkit.parsing.talk.names import names_in
from sunderkit.scanner import texts_of, tokenize
from sunderkit.scenes.actions.change import Change
from sunderkit.scenes.attacker import AnyAttacker
from sunderkit.scenes.state import Scene
from sunderkit.text import first_few, listing, plain


def named_attackers(scene: Scene, text: str | None) -> list[AnyAttacker]:
    """The attackers that a text names as acting.

    There are none in a pasted stat line, or in talk of help, where a name may be the helper's.
    """
    try:
        line = plain(text or "", "attack")
    except SunderError:  # The text's own reader refuses it, or takes it as a paste.
        return []
    if not HELPING.isdisjoint(texts_of(tokenize(line))):
        return []
    names = names_in(line, (each.name for each in scene.attackers), scene.game)
    reading = ReadAttempt.of(scene.game.read_act, line).reading if names else None
    if reading and reading.is_pasted:
        return []
    return [each for each in scene.attackers if each.name in names]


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
