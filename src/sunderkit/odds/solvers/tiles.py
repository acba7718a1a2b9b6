"""Products with a matrix that is largely empty."""

import numpy as np

from sunderkit.dice.convolution import Weights
from sunderkit.effort import spend

SIDE = 64
MULTIPLYING = 0.08  # The effort of one multiplication.

# OpenBLAS shares a larger product among threads. On a busy machine, waiting for them took
# ten times as long as the work.
_ONE_THREAD = SIDE**3


class Tiled:
    """A matrix in strips of rows, without the empty columns at their two ends, cut into tiles.

    Thin strips suit a narrow band, and square tiles a full matrix.
    """

    def __init__(self, matrix: Weights, height: int) -> None:
        self._tiles = []
        for top in range(0, len(matrix), height):
            rows = slice(top, top + height)
            used = np.flatnonzero(matrix[rows].any(axis=0))
            for left in range(used[0], used[-1] + 1, SIDE) if len(used) else ():
                columns = slice(left, min(left + SIDE, used[-1] + 1))
                self._tiles.append((rows, columns, matrix[rows, columns].copy()))

    def times(self, other: Weights, *, is_sparse: bool = False) -> Weights:
        """Multiply by a matrix. With `is_sparse`, skip the zeros at the ends of its rows."""
        spans = self._spans(other) if is_sparse else [(0, other.shape[1])] * len(self._tiles)
        products = sum(
            tile.size * (end - start)
            for (_, _, tile), (start, end) in zip(self._tiles, spans, strict=True)
        )
        spend(3_000 * len(self._tiles) + other.size + MULTIPLYING * products)
        product = np.zeros(other.shape)
        for (rows, columns, tile), (start, end) in zip(self._tiles, spans, strict=True):
            width = _ONE_THREAD // tile.size
            for left in range(start, end, width):
                part = slice(left, min(left + width, end))
                product[rows, part] += tile @ other[columns, part]
        return product

    def _spans(self, other: Weights) -> list[tuple[int, int]]:
        """For each tile, find the range of nonzero columns in the rows of `other` that it meets."""
        used = other != 0
        starts, ends = used.argmax(axis=1), used.shape[1] - used[:, ::-1].argmax(axis=1)
        return [(int(starts[met].min()), int(ends[met].max())) for _, met, _ in self._tiles]
