"""The characters that table talk names, as "Bron hits with his axe for 14" names Bron."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from sunderkit.lexicon import TARGETS
from sunderkit.model.attack import AnyAttack
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.reading import ReadAttempt
from sunderkit.scanner import tokenize

A = TypeVar("A", bound=AnyAttack)


def names_in(text: str, names: Iterable[str], game: AnyGame) -> list[str]:
    """Those of the names that the text has, whole or by a first name with its capital.

    A word that has a meaning in the game's attacks, such as "Catapult", is never taken as a name.
    """
    said, capitals = _words(text), _words(" ".join(filter(str.istitle, text.split())))
    spellings = {name: own for name in names if (own := _words(name))}
    found = {name: own for name, own in spellings.items() if _has_name(said, own)}
    used = {word for own in found.values() for word in own}
    for name, (first, *rest) in spellings.items():
        is_first_name = first in capitals and all(map(str.isalpha, rest))
        if is_first_name and first not in used and _has_name(said, [first]):
            found[name] = [first]
    return [name for name, own in found.items() if _is_free_of_meaning(" ".join(own), game)]


def without_name(attack: A, name: str) -> A:
    """The attack without its maker's name among the pieces that it set aside."""
    own = _words(name)
    kept = (piece for piece in attack.set_aside if _words(piece) not in (own, own[:1]))
    return replace(attack, set_aside=tuple(kept))


def text_without_name(text: str, name: str) -> str:
    """The text without the name that it begins with, if it does."""
    own = _words(name)
    length = next((len(each) for each in (own, own[:1]) if _words(text)[: len(each)] == each), 0)
    rest = text[tokenize(text)[length - 1].end :].lstrip(" ,:") if length else ""
    return rest or text


def _words(text: str) -> list[str]:
    return [token.text.removesuffix("'s") for token in tokenize(text)]


def _has_name(said: list[str], name: list[str]) -> bool:
    """Whether the words have the name. In "the stone door", a Stone is not named."""
    ends = (at + len(name) for at in range(len(said)) if said[at : at + len(name)] == name)
    return any(TARGETS.isdisjoint(said[end : end + 1]) for end in ends)


def _is_free_of_meaning(name: str, game: AnyGame) -> bool:
    """Whether the game sets the whole name aside in an attack."""
    reading = ReadAttempt.of(game.read_act, f"{name.title()} hits for 20").reading
    return reading is not None and _words(" ".join(reading.set_aside)) == _words(name)
