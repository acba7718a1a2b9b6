"""Finding a scene, a campaign, an object or an attacker by the beginning of its name, or a word."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import Generic, NoReturn, Protocol, TypeVar

from sunderkit.errors import AmbiguousNameError, InvalidInputError, UnknownNameError
from sunderkit.text import close_matches, offer, plain, quote, short_listing

Ref = str | int  # A name, any unique beginning or words of one, or an id.

_WORD = re.compile(r"[^\W_]+")


class Named(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def name_key(name: str) -> str:
    """Names with the same key are the same name."""
    return plain(name, "name").casefold()


def free_name(wanted: str, among: Iterable[Named]) -> str:
    """The name, with a number after it if it is taken."""
    taken = {name_key(each.name) for each in among}
    names = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if name_key(name) not in taken)


def pick_whole(ref: Ref, among: Sequence[N], what: str) -> N:
    """Pick an item by its id or its whole name. The beginning of a name is not enough."""
    found = pick(ref, among, what)
    if isinstance(ref, str) and name_key(ref) != name_key(found.name):
        raise InvalidInputError(f"{quote(ref)} is not enough. Type all of {quote(found.name)}.")
    return found


def pick(ref: Ref, among: Sequence[N], what: str) -> N:
    return NameIndex(among, what).pick(ref)


class NameIndex(Generic[N]):
    """An index of a list's names, so that picking many items goes through the list only once."""

    def __init__(self, among: Sequence[N], what: str) -> None:
        self._among = among
        self._what = what

    @cached_property
    def _by_id(self) -> dict[int, N]:
        return {each.id: each for each in self._among}

    @cached_property
    def _by_key(self) -> dict[str, N]:
        return {name_key(each.name): each for each in self._among}

    @cached_property
    def _sorted_keys(self) -> list[str]:
        return sorted(self._by_key)

    @cached_property
    def _keys_by_word(self) -> dict[str, set[str]]:
        keys: dict[str, set[str]] = {}
        for key in self._by_key:
            for word in _WORD.findall(key):
                keys.setdefault(word, set()).add(key)
        return keys

    def _keys_with_words(self, typed: str) -> set[str]:
        """The names that have every typed word. A bare number is more likely a misplaced total."""
        words = _WORD.findall(typed)
        if all(map(str.isdecimal, words)):
            return set()
        rarest, *others = sorted((self._keys_by_word.get(word, set()) for word in words), key=len)
        return rarest.intersection(*others)

    def pick(self, ref: Ref) -> N:
        """An exact name wins, then a unique beginning, then words that only one name has."""
        if isinstance(ref, bool):
            raise InvalidInputError(f"{ref} is neither the name nor the id of any {self._what}.")
        if isinstance(ref, int):
            if ref in self._by_id:
                return self._by_id[ref]
            # A page sends ids that its user never sees, so the message does not quote one.
            raise UnknownNameError(f"There is no such {self._what}. It may have been removed.")
        typed = name_key(ref)
        if typed in self._by_key:
            return self._by_key[typed]
        at = bisect_left(self._sorted_keys, typed)
        keys = [key for key in self._sorted_keys[at : at + 2] if key.startswith(typed)]
        if len(keys) != 1:
            keys = list(self._keys_with_words(typed))
        if len(keys) != 1:
            self._refuse(ref, typed)
        return self._by_key[keys[0]]

    def _refuse(self, ref: str, typed: str) -> NoReturn:
        by_key, with_words = self._by_key, self._keys_with_words(typed)
        matches = [e for key, e in by_key.items() if key.startswith(typed) or key in with_words]
        if matches:
            raise AmbiguousNameError(
                f"{quote(ref, 45)} could be {_listed(matches, 'or')}. Type more of the name.",
                (each.name for each in matches),
            )
        close = [key for key in by_key if typed in key][:3] or close_matches(typed, by_key, 0.6)
        hint = offer([by_key[key].name for key in close]) or (
            f" Choose from {_listed(self._among, 'and')}." if by_key else " There are none yet."
        )
        raise UnknownNameError(f"There is no {self._what} {quote(ref, 50)}.{hint}")


def _listed(named: Sequence[Named], last: str) -> str:
    return short_listing((quote(each.name) for each in named), last, room=100)
