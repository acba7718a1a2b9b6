"""Who in a party does what against an object."""

from collections.abc import Mapping
from typing import NamedTuple

from sunderkit.campaigns.game import CampaignGame
from sunderkit.errors import InvalidInputError
from sunderkit.model.acts import RepairWork
from sunderkit.model.attack import AnyAttack, Attack
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.parsing.game import AnyGame
from sunderkit.text import quote


class Role(NamedTuple):
    """What one party member does against an object.

    Attributes:
        member: Their name.
        entry: The name of the entry that they use, or None if none can be used.
        attack: That entry's attack or way in, or None.
        lacking: A sentence for each of their picks that only lacks a DC, and how to give one.
    """

    member: str
    entry: str | None
    attack: AnyAttack | Way | None
    lacking: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.member} uses {self.entry}" if self.entry else f"{self.member} cannot help"


def first_entry(game: AnyGame, entries: Mapping[str, str]) -> str:
    """The entry that a member starts with in hand: their first attack, or else their first."""
    attacks = (name for name in entries if isinstance(game.act(name), Attack))
    return next(attacks, next(iter(entries)))


def roles(game: AnyGame, target: Target) -> list[Role]:
    """Choose for each party member the entry that is quickest alone against an object.

    The wrong tool is a last resort, and a tie goes to the entry that is listed first.

    Args:
        game: A campaign's game.
        target: The object.

    Returns:
        A role for each member, in the party's order.

    Raises:
        InvalidInputError: If the game has no party.
    """
    if not isinstance(game, CampaignGame) or not game.party:
        raise InvalidInputError(
            f"There is no attack, and {quote(game.name)} has no party to ask. "
            f"Give one, such as {quote(game.examples.attacks[0])}."
        )
    return [
        _best_role(game.with_entries(entries), member, target)
        for member, entries in game.party.items()
    ]


def _best_role(own: CampaignGame, member: str, target: Target) -> Role:
    """One member's best entry against the target. `own` is the game with their entries."""
    usable, lacking = [], []
    for name in own.own_entries:
        act = own.act(name)
        if isinstance(act, Way):  # An entry's DC was not typed for this object, whose own wins.
            act = act.with_dc(act.dc, yields=True)
        if isinstance(act, Way) and act.why_not(target, target.points):
            if act.picks and target.can_be_picked:
                lacking.append(
                    f"{member}'s {name} is not counted: the lock has no DC. "
                    f'Add "{target.lock_clause}", or your own figure, to the object.'
                )
        elif not isinstance(act, RepairWork):
            usable.append(Role(member, name, act))
    role = min(usable, key=lambda each: _rank(each, target), default=Role(member, None, None))
    return role._replace(lacking=tuple(lacking))


def _rank(role: Role, target: Target) -> tuple[bool, bool, float]:
    """A sort key, best first: whether it is hopeless, whether the wrong tool, and mean rounds."""
    swings = role.attack.swings if isinstance(role.attack, Attack) else ()
    is_hopeless, mean = _slowness(role, target)
    is_wrong_tool = bool(swings) and all(swing.why_wrong_tool(target) for swing in swings)
    return is_hopeless, is_wrong_tool, mean


def _slowness(role: Role, target: Target) -> tuple[bool, float]:
    """Whether the role alone is hopeless against the target, and its mean rounds."""
    # Imported here to keep numpy out of start-up.
    from sunderkit.odds.alternatives import alternative
    from sunderkit.odds.timing import time_to_break

    if isinstance(role.attack, Way):
        return alternative(role.attack, target, None).slowness
    mean = time_to_break(target, [role.attack]).mean if role.attack else None
    return mean is None, float("inf") if mean is None else mean
