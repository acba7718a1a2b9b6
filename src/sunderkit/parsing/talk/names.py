"""The characters that table talk names, as "Bron hits with his axe for 14" names Bron."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from sunderkit.lexicon import (
    ARTICLES,
    FEATURES,
    FILLER,
    FIRST_PERSON,
    MISSES,
    SUBJECTS,
    TALK,
    TARGETS,
    WAY_WORDS,
    WEIGHTY,
    either,
)
from sunderkit.model.attack import AnyAttack
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.reading import ReadAttempt
from sunderkit.scanner import Scan, Token, Tokens, texts_of, tokenize

A = TypeVar("A", bound=AnyAttack)

_EVERYDAY_WORDS = TALK | FILLER | WEIGHTY
# The verbs that show the word before them to be their subject: "hits", "rolled" and "got".
_VERBS_WITH_SUBJECT = {
    word for word in TALK | MISSES | WAY_WORDS if re.fullmatch("[a-z]+(?:s|ed)", word)
} - {"this", "as", "its", "us"} | {"got", "swung", "struck", "threw", "took", "made", "dealt"}
# What follows the "will" of a question, as in "Will a 19 hit?" and "Will that do?".
_REST_OF_QUESTION = re.compile(rf"{either([*ARTICLES, *SUBJECTS, 'it', 'that', 'my'])} |\d+ hit ")
_FEATURE_OF_SEVERAL_WORDS = re.compile(either(each for each in FEATURES if " " in each))


class _Mention(NamedTuple):
    """A place where a text has a character's name."""

    name: str
    tokens: Tokens

    @property
    def is_possessive(self) -> bool:
        return self.tokens[-1].text.endswith("'s") and not self.name.lower().endswith("'s")


def names_in(text: str, names: Iterable[str], game: AnyGame) -> list[str]:
    """Those of the names that the text has, whole or by a first name with its capital.

    A word that has a meaning in the game's attacks, such as "Catapult", is never taken as a name.
    An everyday word, such as "Will", is one only where it stands as a name would.
    """
    return list(dict.fromkeys(each.name for each in _mentions(Scan(text), names, game)))


def actors_in(text: str, names: Iterable[str], game: AnyGame) -> list[str]:
    """Those of the names that the text says act. In "I swing Brom's maul", Brom does not."""
    scan = Scan(text)
    mentions = _mentions(scan, names, game)
    actors = [each for each in mentions if not each.is_possessive] or [
        each for each in mentions if not _has_other_subject(scan, each.tokens[0])
    ]
    return list(dict.fromkeys(each.name for each in actors))


def is_weighty_name(name: str) -> bool:
    """Whether a name, such as Max, would be refused in an attack as a word that changes the sum."""
    return not WEIGHTY.isdisjoint(_words(name)[:1])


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


def _mentions(scan: Scan, names: Iterable[str], game: AnyGame) -> list[_Mention]:
    """Each place where the text uses one of the names as a name."""
    found = _possible_mentions(scan, names)
    in_features = {token for each in scan.find(_FEATURE_OF_SEVERAL_WORDS) for token in each.tokens}
    name_ends = {each.tokens[-1] for each in found if not each.is_possessive}
    return [
        each
        for each in found
        if not in_features.issuperset(each.tokens)
        and not _is_verb(scan, each.tokens[0], name_ends)
        and _stands_as_name(scan, each, game)
    ]


def _possible_mentions(scan: Scan, names: Iterable[str]) -> list[_Mention]:
    """Each place where the text has a whole name, or a first name with its capital."""
    spellings = {name: own for name in names if (own := _words(name))}
    found = [_Mention(name, at) for name, own in spellings.items() for at in _places(scan, own)]
    used = {token for each in found for token in each.tokens}
    for name, (first, *rest) in spellings.items():
        if rest and all(map(str.isalpha, rest)):
            places = (at for at in _places(scan, [first]) if at[0] not in used)
            found += (_Mention(name, at) for at in places if scan.typed(at)[0].isupper())
    return found


def _places(scan: Scan, name: list[str]) -> Iterator[Tokens]:
    """The tokens of each use of the name's words. In "the stone door", a Stone is not named."""
    said = [token.text.removesuffix("'s") for token in scan.tokens]
    for at in range(len(said)):
        end = at + len(name)
        if said[at:end] == name and TARGETS.isdisjoint(said[end : end + 1]):
            yield scan.tokens[at:end]


def _is_verb(scan: Scan, word: Token, name_ends: set[Token]) -> bool:
    """Whether the word comes straight after a subject, as in "I may hit" and "Brom rose"."""
    before = scan.previous(word)
    if before is None:
        return False
    return before.text in SUBJECTS or (before in name_ends and scan.typed([word]).islower())


def _stands_as_name(scan: Scan, mention: _Mention, game: AnyGame) -> bool:
    """Whether the words can only be a name, or else are placed as one."""
    typed = scan.typed(mention.tokens)
    words = _words(typed)
    if not _EVERYDAY_WORDS.issuperset(words):
        return _is_free_of_meaning(" ".join(words), game)
    later = texts_of(scan.unread_after(mention.tokens[-1]))
    if mention.is_possessive or not {":", *_VERBS_WITH_SUBJECT}.isdisjoint(later[:1]):
        return TARGETS.isdisjoint(words)
    if not (WEIGHTY | TARGETS).isdisjoint(words) or _REST_OF_QUESTION.match(" ".join([*later, ""])):
        return False
    return typed[0].isupper() or mention.tokens[0] is scan.tokens[0]


def _has_other_subject(scan: Scan, owner: Token) -> bool:
    """Whether someone other than an owner acts: an "I" anywhere, or a "she" or a name before."""
    earlier = scan.unread_before(owner)
    names = (each for each in earlier if scan.typed([each]).istitle() and each.kind == "word")
    return (
        not FIRST_PERSON.isdisjoint(texts_of(scan.tokens))
        or not SUBJECTS.isdisjoint(texts_of(earlier))
        or not _EVERYDAY_WORDS.issuperset(texts_of(names))
    )


def _is_free_of_meaning(name: str, game: AnyGame) -> bool:
    """Whether the game sets the name aside in an attack, but for any everyday words in it."""
    own = [word for word in _words(name) if word not in _EVERYDAY_WORDS]
    reading = ReadAttempt.of(game.read_act, f"{' '.join(own).title()} hits for 20").reading
    return reading is not None and _words(" ".join(reading.set_aside)) == own
