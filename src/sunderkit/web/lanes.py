"""Keeping slow calculations few, without holding up quick ones.

Nobody can tell in advance which request will be slow. So each starts with a small allowance
of work, and one that uses it up must take one of the few slow lanes to go on.
"""

from threading import BoundedSemaphore

from starlette.types import ASGIApp, Receive, Scope, Send

from sunderkit.effort import Budget
from sunderkit.errors import SunderError

SLOW_LANES = 2

_QUICK_WORK = 1e8


class BusyError(SunderError):
    """Every slow lane is taken."""


class Ticket:
    """One request's claim to a slow lane."""

    def __init__(self, lanes: BoundedSemaphore) -> None:
        self.must_finish = False  # Once a change is stored, its answer waits and is not refused.
        self._lanes = lanes
        self._has_lane = False

    def claim(self) -> None:
        if not self._has_lane and not self._lanes.acquire(blocking=self.must_finish):
            raise BusyError("Other long calculations are running. Try again in a few seconds.")
        self._has_lane = True

    def give_back(self) -> None:
        if self._has_lane:
            self._lanes.release()


class Lanes:
    def __init__(self, app: ASGIApp, lanes: BoundedSemaphore) -> None:
        self.app = app
        self._lanes = lanes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        ticket = scope["sunderkit.ticket"] = Ticket(self._lanes)
        try:
            with Budget(_QUICK_WORK, ticket.claim).charged():
                await self.app(scope, receive, send)
        finally:
            ticket.give_back()
