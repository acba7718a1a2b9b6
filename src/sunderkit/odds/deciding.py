"""Which of the rulings that some swings followed made a difference to their odds."""

from collections.abc import Sequence

import numpy as np

from sunderkit.dice import Amount
from sunderkit.dice.distribution import Distribution
from sunderkit.model.deciding import CitingSwing, idle_rulings
from sunderkit.model.target import Target
from sunderkit.odds.harm import EveryRollSwing, Harm, one_per_attack


class _CitingEveryRollSwing(CitingSwing, EveryRollSwing):
    """A swing that works on distributions, and remembers the rulings that it cites."""


def decisive_rulings(target: Target, harms: Sequence[Harm]) -> set[str]:
    """Find the rulings without which one of these swings would have other chances of harm."""
    citing = (harm for harm in one_per_attack(harms) if harm.rulings)
    return {ruling for harm in citing for ruling in _decisive_in(harm, target)}


def _decisive_in(harm: Harm, target: Target) -> set[str]:
    # Compare the chances only up to `most` points. Points beyond a whole layer are lost anyway, and
    # one point more than the swing's best is enough to show a difference.
    most = min(max(target.barriers(target.layers)), harm.points.most + 1)
    chances = _chances(harm.points, most)

    def has_same_chances(other: Target) -> bool:
        points = harm.attack.points(other, _CitingEveryRollSwing(other.switches, is_trial=True))
        return bool(np.allclose(_chances(points, most), chances, rtol=1e-6, atol=1e-14))

    swing = _CitingEveryRollSwing(target.switches)
    harm.attack.points(target, swing)
    return {*harm.rulings} - {*idle_rulings(swing, target, has_same_chances)}


def _chances(amount: Amount, most: int) -> np.typing.NDArray[np.float64]:
    """The chance of each number of points from 0 to `most`, where any excess is lost."""
    points = Distribution.of(amount)
    taken = np.minimum(points.totals, most)
    return np.bincount(taken, points.weights, minlength=most + 1).astype(np.float64)
