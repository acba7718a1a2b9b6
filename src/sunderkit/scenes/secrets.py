"""What is called secret, and so stays out of the players' view until the GM shows it."""

from sunderkit.campaigns import CampaignGame
from sunderkit.model.target import Target
from sunderkit.parsing.game import AnyGame
from sunderkit.parsing.pasted.secrecy import names_what_is_concealed, secret_word


def called_secret(game: AnyGame, target: Target, *texts: str) -> str:
    """The word that calls an object secret in those texts, its name or its house entry, or ""."""
    entries = (
        game.entry_texts(target.name) if target.house and isinstance(game, CampaignGame) else []
    )
    said = (*texts, target.name, *entries)
    otherwise = "concealed" if names_what_is_concealed(target.name) else ""
    return next(filter(None, map(secret_word, said)), otherwise)
