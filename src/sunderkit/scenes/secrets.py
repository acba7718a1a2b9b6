"""What is called secret, and so stays out of the players' view until the GM shows it."""

from collections.abc import Iterator

from sunderkit.campaigns import CampaignGame
from sunderkit.model.target import Target
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.pasted.secrecy import names_what_is_concealed, secret_word
from sunderkit.text import plain


def called_secret(game: AnyGame, target: Target, *texts: str) -> str:
    """The word that calls an object secret in those texts, its name or its house entry, or ""."""
    said = (*texts, target.name, *_entry_texts(game, target))
    otherwise = "concealed" if names_what_is_concealed(target.name) else ""
    return next(filter(None, map(secret_word, said)), otherwise)


def _entry_texts(game: AnyGame, target: Target) -> Iterator[str]:
    """The text of the object's house entry, and of each entry that it builds on."""
    if not (target.house and isinstance(game, CampaignGame)):
        return
    unread, name = dict(game.campaign.objects), target.name
    while True:
        words = name.split()  # Describing words may come before the entry's name.
        rows = (game.catalogue_rows.exact(" ".join(words[start:])) for start in range(len(words)))
        row = next(filter(None, rows), None)
        if row is None or row.name not in unread:
            return
        text = unread.pop(row.name)
        yield text
        name = game.grammar.read_partial(plain(text, "entry")).name
