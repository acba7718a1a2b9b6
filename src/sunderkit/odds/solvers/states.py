"""The chance of each state of a job, and what one act does to it.

`StateTable` is the quicker for a few states, and `StateWindow` for many. Neither subtracts one
chance from another, so the smallest stay accurate.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sunderkit.dice.convolution import Weights, convolve
from sunderkit.effort import spend
from sunderkit.odds.solvers.job import Harming, Job, Move, Trying
from sunderkit.odds.solvers.series import VANISHING

_NEGLIGIBLE = 1e-40


def outcomes(move: Move) -> int:
    """Count the different results that a move can have."""
    if isinstance(move, Trying):
        return 2 + bool(move.twice) + bool(move.jams)
    return int(np.count_nonzero(move.points.weights))


class StateTable:
    """Every state of a job in one vector: "through", then the points left for each tally.

    A tally is a count of successes. If the job can jam, the tallies come twice: jammed, then not.
    """

    def __init__(self, job: Job) -> None:
        self.size = 1 + job.rows * job.points
        spend(20 * self.size * sum(map(outcomes, job.moves)))
        self._job = job
        # By outcome and state: the state that it leads to, and its chance.
        self._transitions = {move: self._transitions_of(move) for move in job.moves}
        self.start = np.zeros(self.size)
        self.start[self.size - 1 - job.points + job.remaining] = 1

    @staticmethod
    def effort(job: Job, move: Move, rounds: float) -> float:
        """Estimate the work of stepping through one act."""
        return 3_000 + 3 * job.rows * job.points * outcomes(move)

    def _transitions_of(self, move: Move) -> tuple[NDArray[np.intp], Weights]:
        """Return, by outcome and state, the state that a move leads to and its chance."""
        job = self._job
        row, left = np.divmod(np.arange(self.size - 1), job.points)
        left += 1
        base = row * job.points
        if isinstance(move, Trying):
            states, chances = self._tried(move, row, left)
        else:
            held = np.flatnonzero(move.points.weights)
            points = move.points.totals[held, None]
            if isinstance(move, Harming):
                floors = np.take(job.floors, np.searchsorted(job.floors, left) - 1)
                after = np.maximum(left - points, floors)
            else:
                tops = np.take(job.tops, np.searchsorted(job.tops, left))
                after = np.minimum(left + points, tops)
            states = np.where(after, base + after, 0)
            chances = np.broadcast_to(move.points.weights[held, None], states.shape)
        stays = np.eye(len(states), 1)
        return np.insert(states, 0, 0, axis=1).ravel(), np.hstack((stays, chances))

    def _tried(
        self, way: Trying, row: NDArray[np.intp], left: NDArray[np.intp]
    ) -> tuple[NDArray[np.intp], Weights]:
        """Return the states and chances that a try leads to, by outcome and state."""
        job = self._job
        here, at = row * job.points + left, np.searchsorted(way.marks, left)
        is_jammed = job.can_jam & (row < job.tallies)
        so_far = job.successes + job.tallies - 1 - row % job.tallies

        def won(successes: int) -> NDArray[np.intp]:
            return np.where(so_far + successes >= way.needed, 0, here - successes * job.points)

        chance = np.take(way.chances, at)
        if way.jammed:
            chance = np.where(is_jammed, np.take(way.jammed, at), chance)
        states, chances = [here, won(1)], [1 - chance, chance]
        if way.twice:
            states.append(won(2))
            chances.append(np.take(way.twice, at))
            chances[1] = chance - chances[-1]
        if way.jams:
            states.append(np.where(row < job.tallies, here, here - job.tallies * job.points))
            chances.append(np.take(way.jams, at) * ~is_jammed)
            chances[0] = (chances[0] - chances[-1]).clip(0)
        return np.array(states), np.array(chances)

    def matrix(self, move: Move) -> Weights:
        """The chance of going from each state (the row) to each other."""
        states, chances = self._transitions[move]
        cells = np.tile(np.arange(self.size) * self.size, len(chances)) + states
        flat = np.bincount(cells, chances.ravel(), self.size**2)
        return flat.astype(np.float64, copy=False).reshape(self.size, self.size)

    def after(self, vector: Weights, moves: Sequence[Move]) -> tuple[Weights, list[float]]:
        """The chances after the acts, and the chance that it is through after each."""
        transitions = [self._transitions[move] for move in moves]
        spend(sum(3_000 + 3 * chances.size for _, chances in transitions))
        through = []
        for states, chances in transitions:
            flows = (chances * vector).ravel()
            vector = np.bincount(states, flows, self.size)  # type: ignore[assignment]
            through.append(vector.item(0))
        return np.where(vector < VANISHING, 0, vector), through

    @staticmethod
    def standing(vector: Weights) -> float:
        """Return the chance that the job is not yet through."""
        return float(vector[1:].sum())


class StateStretch(NamedTuple):
    """The chances of a job's states, over a run of totals of points left."""

    through: float
    least: int  # The points left in the first column.
    chances: Weights  # By successes since the start (and again, if jammed), then by points left.


class StateWindow:
    """The states of a job, kept only for the stretch of points that it may have reached."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self.start = StateStretch(0.0, job.remaining, np.eye(job.rows, 1))

    @staticmethod
    def effort(job: Job, move: Move, rounds: float) -> float:
        """Estimate the mean work of one act over some rounds, as the stretch grows."""
        layer = job.points / (len(job.floors) - 1)
        width = min(15 * math.sqrt(job.damage_variance * rounds), job.points)
        if job.repairs_keep_up:
            width = min(width, layer)
        per_column = 20 + min(0.4 * outcomes(move), 50)
        return 20_000 + job.rows * (6_000 * (1 + width / layer) + per_column * width)

    def after(
        self, stretch: StateStretch, moves: Sequence[Move]
    ) -> tuple[StateStretch, list[float]]:
        """The chances after the acts, and the chance that it is through after each."""
        through = []
        for move in moves:
            if stretch.chances.size:
                spend(20_000 + 5 * stretch.chances.size)
                stretch = self._after(stretch, move)
            through.append(stretch.through)
        return stretch, through

    def _after(self, stretch: StateStretch, move: Move) -> StateStretch:
        through, least, chances = stretch
        if isinstance(move, Trying):
            return self._tried(stretch, move)

        weights, shift, edges = move.points.weights, move.points.start, self._job.tops
        if isinstance(move, Harming):
            weights, shift, edges = weights[::-1], 1 - shift - len(weights), self._job.floors
        pieces = []
        for floor, top, columns in _parts(edges, stretch):
            moved = np.array([convolve(row, weights) for row in chances[:, columns]])
            pieces.append(_held_between(floor, top, least + columns.start + shift, moved))
        least = pieces[0][0]
        after = np.zeros((len(chances), pieces[-1][0] + pieces[-1][1].shape[1] - least))
        for first, moved in pieces:
            after[:, first - least : first - least + moved.shape[1]] += moved
        if least == 0:
            through += float(after[:, 0].sum())
            after[:, 0] = 0
        alive = np.flatnonzero(after.max(axis=0) > _NEGLIGIBLE)
        low, high = (int(alive[0]), int(alive[-1]) + 1) if len(alive) else (0, 0)
        return StateStretch(through, least + low, after[:, low:high])

    def _tried(self, stretch: StateStretch, way: Trying) -> StateStretch:
        through, least, chances = stretch
        before = chances.reshape(-1, self._job.tallies, chances.shape[1])
        after = np.zeros(before.shape)
        for _, top, columns in _parts((0, *way.marks), stretch):
            for jammed, tallies in enumerate(before[:, :, columns]):
                success, twice, jams = way.at(top, jammed=bool(jammed))
                after[jammed, :, columns] += tallies * max(0, 1 - success - jams)
                if jams:
                    after[1, :, columns] += tallies * jams
                for won, chance in ((1, success - twice), (2, twice)):
                    if chance:
                        short = max(0, way.needed - won - self._job.successes)
                        after[jammed, won : won + short, columns] += tallies[:short] * chance
                        through += float(tallies[short:].sum()) * chance
        return StateStretch(through, least, after.reshape(chances.shape))

    @staticmethod
    def standing(stretch: StateStretch) -> float:
        """Return the chance that the job is not yet through."""
        return float(stretch.chances.sum())


def _parts(edges: Sequence[int], stretch: StateStretch) -> Iterator[tuple[int, int, slice]]:
    """Split a stretch at the edges, and yield each part's floor, top and columns."""
    least, width = stretch.least, stretch.chances.shape[1]
    for at in range(bisect_left(edges, least), bisect_left(edges, least + width - 1) + 1):
        floor, top = edges[at - 1], edges[at]
        yield floor, top, slice(max(0, floor + 1 - least), top + 1 - least)


def _held_between(floor: int, top: int, least: int, chances: Weights) -> tuple[int, Weights]:
    """Move the chances that are past the floor or the top onto that edge."""
    if least < floor:
        at = min(floor - least, chances.shape[1] - 1)
        chances[:, at] = chances[:, : at + 1].sum(axis=1)
        least, chances = floor, chances[:, at:]
    if least + chances.shape[1] - 1 > top:
        at = max(top - least, 0)
        chances[:, at] = chances[:, at:].sum(axis=1)
        least, chances = min(least, top), chances[:, : at + 1]
    return least, chances
