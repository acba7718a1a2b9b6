"""Counting the work that a calculation does, so that callers can put a bound on it.

Work is counted, never timed: the same question always gets the same answer. A unit is about
a nanosecond on a modest processor.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Budget:
    """An allowance of work. `when_spent` is called for all work past it, and may raise."""

    def __init__(self, units: float, when_spent: Callable[[], None]) -> None:
        self.left = units
        self.when_spent = when_spent

    @contextmanager
    def charged(self) -> Iterator[None]:
        """Charge this budget for the work done inside the block."""
        token = _charged.set((*_charged.get(), self))
        try:
            yield
        finally:
            _charged.reset(token)


_charged: ContextVar[tuple[Budget, ...]] = ContextVar("budgets", default=())


def spend(units: float) -> None:
    """Declare work that is about to be done."""
    for budget in _charged.get():
        budget.left -= units
        if budget.left < 0:
            budget.when_spent()
