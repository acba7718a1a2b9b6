"""Every way that Sunderkit refuses."""

from collections.abc import Iterable


class SunderError(ValueError):
    """Bad input. The message names the cause, and nothing was changed."""


class InvalidInputError(SunderError):
    """Text or a value that cannot be read, or that the game's rules do not allow."""


class UnknownNameError(SunderError):
    """A name that matches nothing."""


class AmbiguousNameError(SunderError):
    """A name that matches several things."""

    def __init__(self, message: str, matches: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.matches = tuple(matches)


class LimitError(SunderError):
    """Input past one of the stated limits."""
