"""The word `then`, which joins different swings in one round: "1d8 slashing then 1d4 fire"."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from sunderkit.errors import Offer, SunderError
from sunderkit.model.attack import AnyAttack
from sunderkit.parsing.wording import say
from sunderkit.scanner import Scan, Token, span_of, texts_of, trimmed

A = TypeVar("A", bound=AnyAttack)


def has_then(scan: Scan) -> bool:
    """Whether the scan is of several swings that "then" joins."""
    return any(token.text == "then" for token in scan.tokens)


def split_at_then(scan: Scan) -> list[Scan]:
    """A part of the scan for each swing. Refuses a "then" that has nothing on one side."""
    if not has_then(scan):
        return [scan]
    pieces: list[list[Token]] = [[]]
    for token in scan.tokens:
        if token.text != "then":
            pieces[-1].append(token)
            continue
        if texts_of(pieces[-1][-1:]) == ["and"]:
            pieces[-1].pop()
        pieces.append([])
    parts = [scan.part(trimmed(piece)) for piece in pieces]
    if not all(part.tokens for part in parts):
        without_empty = " then ".join(part.typed() for part in parts if part.tokens)
        raise say.then_alone.refusal(offers=[without_empty])
    return parts


def texts_of_swings(text: str) -> list[str]:
    """The text of each swing of "A then B", as it was typed."""
    return [part.typed() for part in split_at_then(Scan(text))]


def read_in_order(parts: Sequence[Scan], read: Callable[[Scan], A]) -> A:
    """Read each part, and join them into one attack.

    If any is refused, the first refusal is raised, with its offers rewritten to mend every part.
    """
    attacks, errors = [], {}
    for part in parts:
        try:
            attacks.append(read(part))
        except SunderError as error:
            error.widen(part.text, span_of(part.tokens))
            errors[part.typed()] = error
    pieces = [part.typed() for part in parts]
    if errors:
        first = next(iter(errors.values()))
        first.offers = tuple(_offer_for_whole_text(each, pieces, errors) for each in first.offers)
        if first.former_reading is not None:
            former = {piece: error.former_reading or piece for piece, error in errors.items()}
            first.former_reading = " then ".join(former.get(piece, piece) for piece in pieces)
        first.span = parts[0].tokens[0].start, parts[-1].tokens[-1].end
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
