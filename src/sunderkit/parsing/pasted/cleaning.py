"""Text as it comes out of a PDF or a web page, made plain."""

import re
import unicodedata

from sunderkit import limits
from sunderkit.errors import InvalidInputError
from sunderkit.text import TYPOGRAPHY, checked

_MOST_SHOWN = 60
_STEPS = (
    (r"\[([^\[\]\n]*)\]\([^()\s]*\)", r"\1"),  # A Markdown link.
    (r"(?m)^ ?(?:#+|>+|[-•] (?=[^\d])) ?", ""),  # A heading, a quotation or a list.
    (r"[*`]+|(?<![a-zA-Z0-9])_+|_+(?![a-zA-Z0-9])", ""),
    (r"(?<=[a-z])- ?\n ?(?=[a-z])", ""),  # A word that was broken at the end of a line.
    (r"(?<=\d)- ?\n ?(?=[a-z\d])", "-"),
    (r"(?<![\d,.])(\d{1,3}),(\d{3})(?![\d/d+-]|,\d)", r"\1\2"),
    (r" {2,}", " "),
    (r" ?\n ?", "\n"),
)


def cleaned(text: str, what: str, most: int = limits.PASTED) -> str:
    """The text with plain letters, dashes and spaces, and no markup.

    Line breaks and tabs are kept. An empty text, or one longer than `most`, is refused with a
    message that calls it `what`.
    """
    if isinstance(text, str):  # A PDF has these between pages, and in a broken word.
        text = re.sub(r"[\u00ad\u0002] ?\r?\n? ?", "", re.sub(r"[\f\v\u2028\u2029]", "\n", text))
    text = re.sub(r"\s?\u2014\s?(?=[^\W\d])", "; ", checked(text, what, most))
    text = unicodedata.normalize("NFKC", text.translate(TYPOGRAPHY))
    text = re.sub(r"[^\S\n\t]+", " ", text)
    for pattern, plain in _STEPS:
        text = re.sub(pattern, plain, text)
    if not text.strip():
        raise InvalidInputError(f"The {what} is empty. Type one.")
    return text.strip()


def shortened(piece: str) -> str:
    """A piece of text on one line and cut short, for showing that it was set aside."""
    line = " ".join(piece.split()).strip(" ,;:.")
    if len(line) <= _MOST_SHOWN:
        return line
    return line[:_MOST_SHOWN].rpartition(" ")[0].rstrip(",;:") + "..."
