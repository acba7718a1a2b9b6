"""A worker has one thread, and answers one request at a time."""

from collections.abc import Callable
from typing import TypeVar

R = TypeVar("R")


async def run_sync(function: Callable[..., R], *arguments: object) -> R:
    return function(*arguments)
