"""Who in a party does what against an object."""

from collections.abc import Mapping
from typing import NamedTuple

from sunderkit.campaigns.game import CampaignGame
from sunderkit.errors import InvalidInputError
from sunderkit.model.acts import Repair
from sunderkit.model.attack import AnyAttack, Attack
from sunderkit.model.target import Target
from sunderkit.model.ways import Way
from sunderkit.parsing.game import AnyGame
from sunderkit.text import quote


class Role(NamedTuple):
    member: str
    entry: str | None  # None if they have none that can be used.
    attack: AnyAttack | Way | None
    lacking: tuple[str, ...] = ()  # Each pick of theirs that only wants a DC, and how to give one.

    def __str__(self) -> str:
        return f"{self.member} uses {self.entry}" if self.entry else f"{self.member} cannot help"


def first_entry(game: AnyGame, entries: Mapping[str, str]) -> str:
    """The entry that a member starts with in hand: their first attack, or else their first."""
    attacks = (name for name in entries if isinstance(game.act(name), Attack))
    return next(attacks, next(iter(entries)))


def roles(game: AnyGame, target: Target) -> list[Role]:
    """Each member, with whichever entry is quickest alone, of those that can be used on the target.

    The wrong tool is a last resort, and a tie goes to the first.
    """
    # Imported here to keep numpy out of start-up.
    from sunderkit.odds.alternatives import alternative
    from sunderkit.odds.timing import time_to_break

    if not isinstance(game, CampaignGame) or not game.party:
        raise InvalidInputError(
            f"There is no attack, and {quote(game.name)} has no party to ask. "
            f"Give one, such as {quote(game.examples.attacks[0])}."
        )

    def slowness(role: Role) -> tuple[bool, float]:
        """Whether it is hopeless, and its mean rounds."""
        if isinstance(role.attack, Way):
            return alternative(role.attack, target, None).slowness
        mean = time_to_break(target, [role.attack]).mean if role.attack else None
        return mean is None, float("inf") if mean is None else mean

    def rank(role: Role) -> tuple[bool, bool, float]:
        swings = role.attack.swings if isinstance(role.attack, Attack) else ()
        is_hopeless, mean = slowness(role)
        return is_hopeless, bool(swings) and all(map(target.wrong_tool, swings)), mean

    chosen = []
    for member, entries in game.party.items():
        own = game.with_entries(entries)
        usable, lacking = [], []
        for name in entries:
            act = own.act(name)
            if isinstance(act, Way):  # An entry's DC was not typed for this object.
                act = act.with_dc(act.dc, yields=True)
            if isinstance(act, Way) and act.why_not(target, target.points):
                if act.picks and target.can_be_picked:
                    lacking.append(
                        f"{member}'s {name} is not counted: the lock has no DC. "
                        f'Add "{target.lock_clause}", or your own figure, to the object.'
                    )
            elif not isinstance(act, Repair):
                usable.append(Role(member, name, act))
        role = min(usable, key=rank, default=Role(member, None, None))
        chosen.append(role._replace(lacking=tuple(lacking)))
    return chosen
