"""Keeping slow calculations few, without holding up quick ones.

Nobody can tell in advance which request will be slow. So each is first tried with a small
budget of work. One that runs out is abandoned, and starts again in one of the few slow lanes.
Waiting for a lane happens between the two, when the request has no thread, lock or transaction.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from typing import Protocol, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sunderkit.effort import Budget

R = TypeVar("R")
Stored = TypeVar("Stored", contravariant=True)
Answer = TypeVar("Answer", covariant=True)

SLOW_LANES = 2
QUICK_WORK = 1e8

_BUSY = "Other long calculations are running. Try again in a few seconds."
_STOPPING = "The server is stopping. Try again once it has been started."


class UnavailableError(HTTPException):
    """A 503: nothing was changed, and the same request may work later."""

    def __init__(self, why: str) -> None:
        super().__init__(503, why, {"Retry-After": "3"})


class View(Protocol[Stored, Answer]):
    """A function that turns a stored change into its answer, with or without the odds."""

    def __call__(self, stored: Stored, /, *, with_odds: bool = True) -> Answer: ...


class Lanes:
    """Runs jobs, and limits how many slow ones run at once. Use it only from the event loop."""

    def __init__(self) -> None:
        self.stopping = asyncio.Event()
        self._free = asyncio.Semaphore(SLOW_LANES)
        self._running: set[Budget] = set()

    async def run(self, job: Callable[[], Awaitable[R]], *, may_wait: bool = False) -> R:
        """Run a job on the quick budget, and again in a slow lane if that runs out.

        The job may be begun twice, so it must make any change after the last of its work.
        With `may_wait` it queues for a lane. Otherwise it is refused if they are all busy.
        """
        with self._attempt(QUICK_WORK):
            return await job()
        if self._free.locked() and not may_wait and not self.stopping.is_set():
            raise UnavailableError(_BUSY)
        async with self._free:
            with self._attempt(inf):
                return await job()
        raise UnavailableError(_STOPPING)

    async def change(self, store: Callable[[], R], view: View[R, Answer]) -> Answer:
        """Make a change with `store`, then answer with `view`.

        Once the change is stored, the request is never refused. At worst its odds are left out.
        """
        stored = await self.run(partial(run_in_threadpool, store))
        try:
            return await self.run(partial(run_in_threadpool, view, stored), may_wait=True)
        except UnavailableError:
            return await run_in_threadpool(view, stored, with_odds=False)

    async def unless_stopping(self, receive: Receive) -> Message:
        """Receive part of a request, unless the server stops first, as in a stalled upload."""
        message = asyncio.ensure_future(receive())
        stopping = asyncio.ensure_future(self.stopping.wait())
        try:
            await asyncio.wait((message, stopping), return_when=asyncio.FIRST_COMPLETED)
            if not message.done():
                raise UnavailableError(_STOPPING)
            return message.result()
        finally:
            message.cancel()
            stopping.cancel()

    def stop(self) -> None:
        """Abandon every calculation at its next step."""
        self.stopping.set()
        for budget in self._running:
            budget.withdraw()

    @contextmanager
    def _attempt(self, units: float) -> Iterator[None]:
        budget = Budget(0 if self.stopping.is_set() else units)
        self._running.add(budget)
        try:
            with budget.attempt():
                yield
        finally:
            self._running.remove(budget)


class InLanes:
    """Middleware that runs each GET through the lanes.

    Other requests cannot be begun twice, so their routes call `Lanes.change`.
    """

    def __init__(self, app: ASGIApp, lanes: Lanes) -> None:
        self.app = app
        self._lanes = lanes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") in ("GET", "HEAD"):
            await self._lanes.run(lambda: self.app(dict(scope), receive, send))
        else:
            await self.app(scope, partial(self._lanes.unless_stopping, receive), send)
