"""Adding independent rolls: convolution that keeps rare results accurate."""

import numpy as np
from numpy.typing import NDArray

from sunderkit.effort import spend

Weights = NDArray[np.float64]

_CALL = 6_000  # The effort of a small numpy call and the Python around it.
_CHEAP = 1_000_000  # Products below which nothing beats the direct sum.


def convolve(a: Weights, b: Weights, *, direct_up_to: int = _CHEAP) -> Weights:
    """The direct sum is accurate in every term; the FFT, used past it, only in the large ones."""
    products = len(a) * len(b)
    size = len(a) + len(b) - 1
    if products > _CHEAP:
        at_a, at_b = np.flatnonzero(a), np.flatnonzero(b)
        pairs = len(at_a) * len(at_b)
        # Multiplied dice leave mostly gaps.
        if pairs * 20 < min(products, max(direct_up_to, size * 100)):
            spend(_CALL + 10 * (pairs + size))
            sums = np.add.outer(at_a, at_b).ravel()
            weights = np.outer(a[at_a], b[at_b]).ravel()
            return np.bincount(sums, weights, minlength=size).astype(np.float64)
    if products <= direct_up_to:
        spend(_CALL + products * 0.4 + size * 15)
        # The same as np.convolve, whose checks cost as much as a short sum.
        return (
            np.correlate(a, b[::-1], "full")
            if len(a) >= len(b)
            else np.correlate(b, a[::-1], "full")
        )
    spend(_CALL + 70 * size)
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
