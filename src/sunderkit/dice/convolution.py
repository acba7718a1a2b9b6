"""Adding independent rolls: convolution that keeps rare results accurate."""

import numpy as np
from numpy.typing import NDArray

from sunderkit.effort import spend

Weights = NDArray[np.float64]

_CALL_EFFORT = 6_000  # The effort of a small numpy call and the Python around it.
_CHEAP_PRODUCTS = 1_000_000  # With fewer multiplications than this, the direct sum is fastest.


def convolve(a: Weights, b: Weights, *, direct_up_to: int = _CHEAP_PRODUCTS) -> Weights:
    """The chances of each sum of two independent rolls.

    The direct sum is used for up to `direct_up_to` multiplications, because it is accurate even
    in the smallest chances. Past that the FFT is used, which is accurate only in the large ones.
    """
    products = len(a) * len(b)
    size = len(a) + len(b) - 1
    if products > _CHEAP_PRODUCTS:
        at_a, at_b = np.flatnonzero(a), np.flatnonzero(b)
        pairs = len(at_a) * len(at_b)
        # Dice such as 10d6*100 cannot roll most totals, so pair up only those that can occur.
        if pairs * 20 < min(products, max(direct_up_to, size * 100)):
            spend(_CALL_EFFORT + 10 * (pairs + size))
            sums = np.add.outer(at_a, at_b).ravel()
            weights = np.outer(a[at_a], b[at_b]).ravel()
            return np.bincount(sums, weights, minlength=size).astype(np.float64)
    if products <= direct_up_to:
        spend(_CALL_EFFORT + products * 0.4 + size * 15)
        # The same as np.convolve, whose checks cost as much as a short sum.
        return (
            np.correlate(a, b[::-1], "full")
            if len(a) >= len(b)
            else np.correlate(b, a[::-1], "full")
        )
    spend(_CALL_EFFORT + 70 * size)
    return _by_fft(a.copy(), b.copy(), size)


def _by_fft(a: Weights, b: Weights, size: int) -> Weights:
    # Rounding noise grows with the largest term, so each side's largest is added directly.
    total = np.zeros(size)
    for one, other in ((a, b), (b, a)):
        peak = int(one.argmax())
        total[peak : peak + len(other)] += one[peak] * other
        one[peak] = 0
    length = fast_length(size)
    rest = np.fft.irfft(np.fft.rfft(a, length) * np.fft.rfft(b, length), length)[:size]
    rest[rest < 2e-16 * np.sqrt(np.square(a).sum() * np.square(b).sum())] = 0
    return total + rest


def fast_length(size: int) -> int:
    """A length of at least `size` that the FFT is quick at."""
    unit = 1 << max(0, size.bit_length() - 3)
    return next(unit * factor for factor in (4, 5, 6, 8) if unit * factor >= size)
