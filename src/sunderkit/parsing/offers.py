"""Making a refusal's offers whole texts that work."""

from collections.abc import Callable

from sunderkit.errors import AmbiguousNameError, Offer, SunderError, UnknownNameError
from sunderkit.text import checked, quote


def complete_refusal(
    error: SunderError, text: str, line: str, read: Callable[[str], object]
) -> None:
    """Make a reader's refusal quote the user's `text`, and offer only whole texts that work.

    A reader's offers are for the span at fault in `line`. Each is put in that span's place, and is
    kept if `read` accepts the result.
    """
    error.correct(line, lambda offered: works(read, offered))
    if not isinstance(error, UnknownNameError | AmbiguousNameError):  # Those quote the name.
        error.subject = quote(text)


def leaving_out(said: str) -> Offer:
    """The guess that a text was meant without the words at fault."""
    return Offer("", f"without {quote(said)}")


def works(read: Callable[[str], object], text: str) -> bool:
    """Whether the text is within the limits, and `read` accepts it."""
    try:
        read(checked(text, "offer"))
    except SunderError:
        return False
    return True
