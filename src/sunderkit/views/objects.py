"""The JSON of `show`, `list` and `hit`."""

from collections.abc import Sequence
from dataclasses import dataclass

from sunderkit.model.strike import Strike
from sunderkit.model.target import Target
from sunderkit.parsing.everyday.substances import family_of


@dataclass
class ObjectView:
    """The JSON of `sunder show`, and of the object in any other answer."""

    rules: str
    name: str
    title: str
    kind: str
    custom: bool
    house: bool
    estimated: bool
    origin: str
    substance: str
    assumed: str
    others: list[str]
    set_aside: list[str]
    stats: dict[str, bool | int | None]
    layers: list[int]
    when_broken: str
    parts: list[str]
    working: list[str]
    rulings: list[str]


@dataclass
class StrikeView:
    """The JSON of one swing."""

    attack: str
    points: int
    remaining: int
    breached: bool
    condition: str
    working: list[str]
    rulings: list[str]
    set_aside: list[str]


@dataclass
class HitView:
    """The JSON of `sunder hit`."""

    object: ObjectView
    hits: list[StrikeView]
    remaining: int
    breached: bool


def object_view(target: Target) -> ObjectView:
    """Turn a target into the data behind `sunder show --json`.

    Args:
        target: Any game's object.

    Returns:
        Its figures, working and rulings.
    """
    return ObjectView(
        rules=target.rules,
        name=target.name,
        title=target.title,
        kind=target.kind,
        custom=target.custom,
        house=target.house,
        estimated=target.estimated,
        origin="house" if target.house else target.origin,
        substance=family_of(target.substance),
        assumed=target.assumed,
        others=list(target.others),
        set_aside=list(target.set_aside),
        stats=dict(target.stats),
        layers=list(target.layers),
        when_broken=target.when_broken,
        parts=list(target.parts),
        working=list(target.working),
        rulings=list(target.rulings),
    )


def strike_view(strike: Strike) -> StrikeView:
    """Turn a strike into the data of one swing in `sunder hit --json`.

    Args:
        strike: One of the results of `hit`.

    Returns:
        What the swing did, with its working.
    """
    return StrikeView(
        attack=strike.attack,
        points=strike.points,
        remaining=strike.remaining,
        breached=strike.breached,
        condition=strike.condition,
        working=list(strike.working),
        rulings=list(strike.rulings),
        set_aside=list(strike.set_aside),
    )


def hit_view(target: Target, strikes: Sequence[Strike]) -> HitView:
    """Turn some strikes into the data behind `sunder hit --json`.

    Args:
        target: The object that was struck.
        strikes: The results of `hit`, of which there must be at least one.

    Returns:
        Each swing, and what is left after the last.
    """
    last = strikes[-1]
    return HitView(object_view(target), [*map(strike_view, strikes)], last.remaining, last.breached)
