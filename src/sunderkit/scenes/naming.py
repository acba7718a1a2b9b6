"""Finding a scene, an object or an attacker by the beginning of its name."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from sunderkit.errors import AmbiguousNameError, UnknownNameError
from sunderkit.text import close_matches, listing, offer, plain, quote

Ref = str | int  # A name, any unique beginning of one, or an id.

_MOST_LISTED = 8


class Named(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def name_key(name: str) -> str:
    """Names with the same key are the same name."""
    return plain(name, "name").casefold()


def pick(ref: Ref, among: Sequence[N], what: str) -> N:
    if isinstance(ref, int):
        if found := next((each for each in among if each.id == ref), None):
            return found
        raise UnknownNameError(f"There is no {what} with the id {ref}. It may have been removed.")
    typed = name_key(ref)
    by_key = {name_key(each.name): each for each in among}
    if typed in by_key:
        return by_key[typed]
    matches = [each for key, each in by_key.items() if key.startswith(typed)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise AmbiguousNameError(
            f"{quote(ref)} could be {_some(matches, 'or')}. Type more of the name.",
            (each.name for each in matches),
        )
    close = [key for key in by_key if typed in key][:3] or close_matches(typed, by_key, 0.6)
    hint = offer([by_key[key].name for key in close]) or (
        f" Choose from {_some(among, 'and')}." if among else " There are none yet."
    )
    raise UnknownNameError(f"There is no {what} {quote(ref)}.{hint}")


def _some(named: Sequence[Named], last: str) -> str:
    more = [f"{len(named) - _MOST_LISTED:,} more"] if len(named) > _MOST_LISTED else []
    return listing([*(quote(each.name) for each in named[:_MOST_LISTED]), *more], last)
