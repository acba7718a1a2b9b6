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


class StorageError(SunderError):
    """A file that cannot be read or written, is damaged, or is from a newer release."""


class StaleError(SunderError):
    """The scene has changed since the revision that the caller expected."""


class SheetError(SunderError):
    """A prep sheet with bad rows, none of which was imported."""

    def __init__(self, problems: Iterable[tuple[int, str]]) -> None:
        self.problems = tuple(problems)  # Row numbers, each with its cause.
        rows = (f"Row {row}: {cause}".replace("\n", "\n  ") for row, cause in self.problems)
        super().__init__("\n  ".join(["Nothing was imported. Mend these rows:", *rows]))
