"""The word `then`, which joins different swings in one round: "1d8 slashing then 1d4 fire"."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from sunderkit.errors import Offer, SunderError
from sunderkit.model.attack import AnyAttack
from sunderkit.parsing.wording import say

A = TypeVar("A", bound=AnyAttack)

_THEN = re.compile(r"\b(?:and )?then\b", re.IGNORECASE)


def has_then(line: str) -> bool:
    return "then" in line.lower() and _THEN.search(line) is not None


def split_at_then(line: str) -> list[str]:
    """The text of each swing. Refuses a "then" that has nothing on one side."""
    pieces = [each.strip(" ,;:") for each in _THEN.split(line)]
    if not all(pieces):
        raise say.then_alone.refusal(offers=[" then ".join(filter(None, pieces))])
    return pieces


def read_in_order(pieces: Sequence[str], read: Callable[[str], A]) -> A:
    """Read each piece, and join them into one attack.

    If any is refused, the first refusal is raised, with its offers rewritten as the whole text.
    """
    attacks, errors = [], {}
    for piece in pieces:
        try:
            attacks.append(read(piece))
        except SunderError as error:
            error.offer_whole(piece, lambda _: True)
            errors[piece] = error
    if errors:
        first = next(iter(errors.values()))
        first.offers = tuple(_offer_for_whole_text(each, pieces, errors) for each in first.offers)
        if first.former_reading is not None:
            former = {piece: error.former_reading or piece for piece, error in errors.items()}
            first.former_reading = " then ".join(former.get(piece, piece) for piece in pieces)
        first.span = None
        raise first
    return joined(attacks)


def joined(attacks: Sequence[A]) -> A:
    """One attack that makes these in order. They must all have the same "every"."""
    if len({each.every for each in attacks}) > 1:
        raise say.then_two_spans.refusal()
    return attacks[0].followed_by(attacks[1:])


def _offer_for_whole_text(
    offer: Offer, pieces: Sequence[str], errors: dict[str, SunderError]
) -> Offer:
    """Extend an offer for one piece to the whole text.

    Each other refused piece is replaced by an offer of its own, of the same meaning if it has one.
    """

    def mended(piece: str) -> str:
        offers = errors[piece].offers if piece in errors else ()
        if offer in offers:
            return offer.text
        alike = [each for each in offers if each.meaning == offer.meaning] or offers
        return alike[0].text if alike else piece

    texts = [mended(piece) for piece in pieces]
    return Offer(" then ".join(texts), offer.meaning)
