"""Who in a party does what against an object."""

from typing import NamedTuple

from sunderkit.campaigns.game import CampaignGame
from sunderkit.errors import InvalidInputError
from sunderkit.model.attack import AnyAttack
from sunderkit.model.game import AnyGame
from sunderkit.model.target import Target
from sunderkit.text import quote


class Role(NamedTuple):
    member: str
    entry: str | None  # None if they have none that can be used.
    attack: AnyAttack | None

    def __str__(self) -> str:
        return f"{self.member} uses {self.entry}" if self.entry else f"{self.member} has no attack"


def roles(game: AnyGame, target: Target) -> list[Role]:
    """Each member, with whichever of their entries is quickest alone. A tie goes to the first."""
    from sunderkit.odds.timing import time_to_break  # Keeps numpy out of start-up.

    if not isinstance(game, CampaignGame) or not game.party:
        raise InvalidInputError(
            f"There is no attack, and {quote(game.name)} has no party to ask. "
            f"Give one, such as {quote(game.examples.attacks[0])}."
        )

    def rounds(role: Role) -> float:
        mean = time_to_break(target, [role.attack]).mean if role.attack else None
        return float("inf") if mean is None else mean

    chosen = []
    for member, entries in game.party.items():
        own = game.with_entries(entries)
        usable = (Role(member, name, own.attack(name)) for name in entries if not own.is_way(name))
        chosen.append(min(usable, key=rounds, default=Role(member, None, None)))
    return chosen
