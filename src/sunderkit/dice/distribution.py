"""Every total that an expression can roll, with its chance."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from math import comb

import numpy as np

from sunderkit import limits
from sunderkit.dice.amount import Amount, Arithmetic, Branch, Known
from sunderkit.dice.convolution import Weights, convolve
from sunderkit.dice.expression import Dice, Expression
from sunderkit.effort import spend

# Far below the rarest hit that counts (1e-12), so dropping such tails changes no answer.
_NEGLIGIBLE = 1e-30
# Enough for any sum of unmultiplied dice, whose far tails decide what can pass a high Soak.
_DIRECT_PRODUCTS = 60_000_000


@dataclass(frozen=True, eq=False)
class Distribution(Amount):
    """`weights[i]` is the chance of `start + i`.

    `least` and `most` are exact, even where their chance is too small to be held.
    """

    start: int
    weights: Weights
    least: int
    most: int

    @staticmethod
    def of(amount: Amount) -> Distribution:
        """Any amount as a distribution. A known amount has one total, which is certain."""
        if isinstance(amount, Known):
            return Distribution(amount.value, np.ones(1), amount.value, amount.value)
        assert isinstance(amount, Distribution)
        return amount

    @property
    def totals(self) -> np.typing.NDArray[np.int64]:
        return np.arange(self.start, self.start + len(self.weights), dtype=np.int64)

    @property
    def mean(self) -> float:
        return float(self.totals @ self.weights)

    def chance_of_at_least(self, mark: int) -> float:
        """The chance to reach the mark. It is exactly 1 only if no roll can fall short."""
        if mark <= self.least:
            return 1.0
        return min(float(self.weights[max(0, mark - self.start) :].sum()), 1 - 2**-53)

    def __add__(self, other: Amount | int) -> Distribution:
        if isinstance(other, Distribution):
            weights = convolve(self.weights, other.weights, direct_up_to=_DIRECT_PRODUCTS)
            least, most = self.least + other.least, self.most + other.most
            return _trimmed(self.start + other.start, weights, least, most)
        shift = other.value if isinstance(other, Known) else other
        assert isinstance(shift, int)
        return Distribution(self.start + shift, self.weights, self.least + shift, self.most + shift)

    def map(self, step: Arithmetic) -> Distribution:
        spend(10 * len(self.weights))
        totals = step(self.totals)
        start = int(min(totals[0], totals[-1]))
        weights = np.bincount(totals - start, self.weights).astype(np.float64, copy=False)
        least, most = sorted((step(self.least), step(self.most)))
        return Distribution(start, weights, least, most)

    def split(self, mark: int, *, below: Branch, reached: Branch) -> Amount:
        if self.most < mark:
            return below(self)
        if self.least >= mark:
            return reached(self)
        spend(10 * len(self.weights))
        cut = max(0, mark - self.start)
        sides = (
            (below, self.start, self.weights[:cut], self.least, mark - 1),
            (reached, self.start + cut, self.weights[cut:], mark, self.most),
        )
        outcomes = []
        for branch, start, weights, least, most in sides:
            chance = float(weights.sum())
            if least == most:
                given: Amount = Known(least)
            elif chance:
                given = Distribution(start, weights / chance, least, most)
            else:
                given = Distribution(least, np.ones(1), least, most)
            outcomes.append((chance, Distribution.of(branch(given))))
        return _mixed(outcomes)

    def can(self, test: Arithmetic) -> bool:
        return bool(self.weights[test(self.totals)].any())

    def __str__(self) -> str:
        return f"{self.least} to {self.most}"


def _trimmed(start: int, weights: Weights, least: int, most: int) -> Distribution:
    """A distribution without the negligible chances at either end of the weights."""
    if weights[0] <= _NEGLIGIBLE or weights[-1] <= _NEGLIGIBLE:
        held = np.flatnonzero(weights > _NEGLIGIBLE)
        start, weights = start + int(held[0]), weights[held[0] : held[-1] + 1]
    return Distribution(start, weights, least, most)


def _mixed(outcomes: list[tuple[float, Distribution]]) -> Distribution:
    """The distribution of a roll that follows one of several others, each with its chance."""
    start = min(each.start for _, each in outcomes)
    weights = np.zeros(max(each.start + len(each.weights) for _, each in outcomes) - start)
    for chance, each in outcomes:
        weights[each.start - start :][: len(each.weights)] += chance * each.weights
    least = min(each.least for _, each in outcomes)
    return _trimmed(start, weights, least, max(each.most for _, each in outcomes))


# Room for the parts of a full round's attacks, which `compare` meets again for each object.
@lru_cache(maxsize=64)
def distribution(expression: Expression) -> Distribution:
    """The chance of every total that the expression can roll."""
    return _of_expression(expression)


def _of_expression(expression: Expression) -> Distribution:
    terms = [_of_dice(dice) for dice in expression.dice]
    terms += [_of_expression(group.inner).map(group.scale) for group in expression.groups]
    return Distribution.of(_total(terms) + expression.constant)


def _total(terms: Iterable[Distribution]) -> Amount:
    """The sum of the terms. It adds the narrowest two each time, which keeps the work small."""
    left: list[Distribution] = list(terms)
    while len(left) > 1:
        left.sort(key=lambda term: -len(term.weights))
        left.append(left.pop() + left.pop())
    return left[0] if left else Known(0)


def _of_dice(dice: Dice) -> Distribution:
    if dice.sign < 0:
        return _of_dice(replace(dice, sign=1)).map(lambda total: -total)
    faces = _faces(dice)
    if dice.kept < dice.count:
        order = -1 if dice.keep_lowest else 1
        weights = _keep_highest(faces[::order], dice.count, dice.kept)[::order]
        return _trimmed(dice.kept, weights, *dice.bounds())
    least, most = dice.bounds()
    total = die = _trimmed(1, faces, least // dice.count, most // dice.count)
    # Add up `count` dice by repeated doubling, which takes few convolutions.
    for bit in f"{dice.count:b}"[1:]:
        total += total
        if bit == "1":
            total += die
    return total


def _faces(dice: Dice) -> Weights:
    """The chances of 1, 2, 3... on one die."""
    faces = np.full(dice.sides, 1 / dice.sides)
    if dice.reroll:
        low, high = dice.reroll
        faces[low - 1 : high] = 0
        again = (high - low + 1) / dice.sides
        faces = faces + again / dice.sides if dice.reroll_once else faces / faces.sum()
    if dice.minimum > 1:
        faces[dice.minimum - 1] = faces[: dice.minimum].sum()
        faces[: dice.minimum - 1] = 0
    if dice.explode:
        chains = np.outer(faces[-1] ** np.arange(limits.EXPLOSIONS + 1), faces)
        chains[:-1, -1] = 0
        return chains.ravel()
    return faces


def _keep_highest(faces: Weights, count: int, keep: int) -> Weights:
    """The chances of each sum of the highest `keep` of `count` dice, from the least sum up.

    It goes through the faces from the highest down, and considers each number of dice that could
    show that face. Once `keep` dice have a face, the sum is settled.
    """
    width = keep * (len(faces) - 1) + 1
    spend(len(faces) * keep * (keep * width + 20_000))
    total = np.zeros(width)
    dealt = np.zeros((keep, width))  # By the number of dice dealt, then by their sum.
    dealt[0, 0] = 1
    ways = np.array([[comb(count - done, n) for n in range(count + 1)] for done in range(keep)])
    for face in reversed(range(len(faces))):
        here = ways * faces[face] ** np.arange(count + 1)
        lower = faces[:face].sum() ** np.arange(count, -1, -1)
        before = dealt.copy()
        for done in range(keep):
            wanted = keep - done
            enough = here[done, wanted : count - done + 1] @ lower[keep:]
            total[wanted * face :] += enough * before[done, : width - wanted * face]
        for n in range(1, keep):
            dealt[n:, n * face :] += here[:-n, n, None] * before[:-n, : width - n * face]
    return total
