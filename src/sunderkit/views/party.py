"""Who acts when a question about the odds names nobody. The command, API and page all ask here."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import sunderkit
from sunderkit.model.acts import Act
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.parsing.game import AnyGame

if TYPE_CHECKING:
    from sunderkit.campaigns import Role


def who_acts(
    game: AnyGame, target: Target, typed: Sequence[Act], ways: Sequence[Way]
) -> tuple[list[Act], list["Role"]]:
    """Choose the acts to assess: those that were typed, or else the campaign party's best.

    Args:
        game: The game, which has a party if it is a campaign's.
        target: The object to get through.
        typed: The attacks, ways in and repairs that were given.
        ways: The other ways in. With no party, these alone are a whole question.

    Returns:
        The acts, and each member's role if the party was called on.

    Raises:
        InvalidInputError: If nothing was given and there is no party.
    """
    if typed or (ways and not game.party):
        return list(typed), []
    roles = sunderkit.roles(game, target)
    return [role.attack for role in roles if role.attack], roles
