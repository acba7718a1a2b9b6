"""Stored text that an earlier release accepted, and that is now asked about.

Such a refusal carries the text's former reading. Putting that in its place keeps what the GM
stored playable, with the meaning that it had.
"""

from collections.abc import Callable
from typing import NamedTuple

from sunderkit import limits
from sunderkit.errors import Offer, SunderError, written_offers


class MigratedText(NamedTuple):
    """A stored text, the text that now has its meaning, and texts for its other meanings."""

    old: str
    new: str
    others: tuple[Offer, ...]

    def notice(self, subject: str) -> str:
        """Tell the GM what became of the text of `subject`, such as an entry or an attacker."""
        others = written_offers(self.others)
        return (
            f'{subject}: "{self.old}" can be read in more than one way, so it is now '
            f'"{self.new}", which means what it did before.'
            + (f" Otherwise write {others}." if others else "")
        )


def migrate_text(text: str, read: Callable[[str], object]) -> MigratedText | None:
    """What to put in place of a text that `read` now asks about.

    None if the text reads as it is, or is refused for any other reason.
    """
    current = text
    offers: tuple[Offer, ...] = ()
    for _ in range(limits.SWINGS):  # Each refusal settles one doubt, and a text may have several.
        try:
            read(current)
        except SunderError as refusal:
            if refusal.former_reading is None:
                return None
            current, offers = refusal.former_reading, offers or refusal.offers
        else:
            others = tuple(offer for offer in offers if offer.text != current)
            return None if current == text else MigratedText(text, current, others)
    return None
