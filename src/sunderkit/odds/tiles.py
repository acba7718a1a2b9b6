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

    No row may be all zeros. Thin strips suit a narrow band, and square tiles a full matrix.
    """

    def __init__(self, matrix: Weights, height: int) -> None:
        self._tiles = []
        for top in range(0, len(matrix), height):
            rows = slice(top, top + height)
            used = np.flatnonzero(matrix[rows].any(axis=0))
            for left in range(used[0], used[-1] + 1, SIDE):
                columns = slice(left, min(left + SIDE, used[-1] + 1))
                self._tiles.append((rows, columns, matrix[rows, columns].copy(), left == used[0]))
        self._cells = sum(tile.size for _, _, tile, _ in self._tiles)

    def times(self, other: Weights) -> Weights:
        spend(3_000 * len(self._tiles) + other.size + MULTIPLYING * self._cells * other.shape[1])
        product = np.empty_like(other)
        for rows, columns, tile, is_first in self._tiles:
            width = _ONE_THREAD // tile.size
            for left in range(0, other.shape[1], width):
                part = slice(left, left + width)
                if is_first:
                    np.matmul(tile, other[columns, part], out=product[rows, part])
                else:
                    product[rows, part] += tile @ other[columns, part]
        return product
