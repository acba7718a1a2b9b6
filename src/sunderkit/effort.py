"""Counting the work that a calculation does, so that callers can put a bound on it.

Work is counted, never timed: the same question always gets the same answer. A unit is about
a nanosecond on a modest processor. A calculation that runs out is abandoned, never paused, so
it cannot be left waiting with a lock in its hand.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Budget:
    """An allowance of work, which several attempts may share."""

    def __init__(self, units: float) -> None:
        self.used = 0.0
        self._units = units

    @property
    def is_overspent(self) -> bool:
        return self.used > self._units

    def withdraw(self) -> None:
        """Allow no more work. Any thread may call this."""
        self._units = 0

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Charge this budget for the work in the block, and leave the block where it runs out."""
        token = _charged.set((*_charged.get(), self))
        try:
            yield
        except _Overspent as overspent:
            if overspent.budget is not self:
                raise
        finally:
            _charged.reset(token)


class _Overspent(BaseException):
    """Like a cancellation, it is no error, and no `except Exception` may stop it on its way out."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget


_charged: ContextVar[tuple[Budget, ...]] = ContextVar("budgets", default=())


def spend(units: float) -> None:
    """Declare work that is about to be done."""
    for budget in _charged.get():
        budget.used += units
        if budget.is_overspent:
            raise _Overspent(budget)
