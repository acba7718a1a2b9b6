"""Text as it comes out of a PDF, a wiki or a web page, made plain."""

import re
import unicodedata

from sunderkit import limits
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.lexicon import SPELT_NUMBER, read_number
from sunderkit.text import TYPOGRAPHY, checked

_MOST_SHOWN = 60
_MOST_GROWTH = 3  # An ellipsis or "ffi" is the longest sign that English text has.
_TIDYING = (
    (r"(?i)<h[1-6]>", "\n\n# "),  # The HTML of a virtual tabletop's journal.
    (r"(?i)</?(?:p|div|ul|ol)>|</h[1-6]>", "\n\n"),
    (r"(?i)<li>", "\n- "),
    (r"(?i)</li>|<br ?/?>", "\n"),
    (r"(?i)</?(?:b|strong)>", "**"),
    (r"(?i)</?(?:i|em)>", "*"),
    (r"(?m)^(?:\{\|.*|\|[-}]-*)$\n?", ""),  # A wiki's table: its frame, and then its cells.
    (r"(?m)^!(?=.*!!)| !! | \|\| ", " | "),
    (r"(?<=\w) ?\.{4,80} ?(?=\w)", ": "),  # Dots that lead from a name to its figures.
    (r"(?m)^[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f? ?", "- "),  # A picture as a bullet.
    # A virtual tabletop's link for a check.
    (r"(?i)@check\[(?:type:)?([a-z-]{1,20})\|dc:(\d+)[^\[\]\n]{0,60}\]", r"DC \2 \1 check"),
    (r"(?<=\w):: ", ": "),  # A field in a wiki's notes.
    (r"\b[a-z]+ty(?:-[a-z]+)? \((\d+)\)", r"\1"),  # As in "sixty (60) hit points".
    (r"\[([^\[\]\n]*)\]\([^()\s]*\)", r"\1"),  # A Markdown link.
    (r"\[\[(?:[^\[\]|\n]*\|)?([^\W\d][^\[\]|\n]*)\]\](?<!\d\]\])", r"\1"),  # A wiki link.
    (r"(?i)\[([^\[\]\n]*\b(?:ac|hp|dc|hardness) \d[^\[\]\n]*)\]", r"(\1)"),  # Figures in brackets.
    (r"(?m)^={2,6} ?([^=\n]+?) ?={2,6}$", r"# \1"),  # A wiki's heading.
    (r"'''([^'\n]+)'''", r"**\1**"),  # A wiki's bold, and then its italics.
    (r"''([^'\n]+)''", r"*\1*"),
    (r"(?<=[a-z])- ?\n ?(?=[a-z])", ""),  # A word that was broken at the end of a line.
    (r"(?<=\d)- ?\n ?(?=[a-z\d])", "-"),
    (r"(?<![\d,.])(\d{1,3}),(\d{3})(?![\d/d+-]|,\d)", r"\1\2"),
    (r" ?\n ?", "\n"),
)
# As in "twenty hit points". The end of a number past ninety-nine is not one.
_SPELT_POINTS = re.compile(
    r"(?i)(?<![\w-])(?<!(?:dred|sand) )(?<!(?:dred|sand) and )(?<!ty )"
    rf"{SPELT_NUMBER}(?= hit points| points of damage)"
)
_LINE_MARKS = r"(?m)^ ?(?:#+|>+|[-•] (?=[^\d])) ?"  # Those of a heading, a quotation or a list.
_EMPHASIS = r"[*`]+|(?<![a-zA-Z0-9])_+|_+(?![a-zA-Z0-9])"


def normalised(text: str, what: str, most: int = limits.PASTED) -> str:
    """The text with plain letters, dashes and spaces, and a link's words in place of the link.

    Line breaks, tabs and the rest of its Markdown are kept. An empty text, or one longer than
    `most`, is refused with a message that calls it `what`.
    """
    if isinstance(text, str):  # A PDF has these between pages, and in a broken word.
        text = re.sub(r"[\u00ad\u0002] ?\r?\n? ?", "", re.sub(r"[\f\v\u2028\u2029]", "\n", text))
    text = re.sub(r"[^\S\n]?\u2014[^\S\n]?(?=[^\W\d])", "; ", checked(text, what, most))
    text = unicodedata.normalize("NFKC", text.translate(TYPOGRAPHY))
    if len(text) > _MOST_GROWTH * most:  # One sign may be spelt out as many as 18 characters.
        raise LimitError(f"The {what} is too long once its signs are spelt out. Shorten it.")
    text = re.sub(r"[^\S\n\t]+", " ", text)
    for pattern, plain in _TIDYING:
        text = re.sub(pattern, plain, text)
    if "points" in text:
        text = _SPELT_POINTS.sub(lambda number: str(read_number(number[0])), text)
    if not without_markup(text):
        raise InvalidInputError(f"The {what} is empty. Type one.")
    return text.strip()


def without_emphasis(text: str) -> str:
    """The text without Markdown's marks for bold, italics and code."""
    return re.sub(" {2,}", " ", re.sub(_EMPHASIS, "", text)).strip(" ")


def without_markup(text: str) -> str:
    """Normalised text without any Markdown."""
    return re.sub(" ?\n ?", "\n", without_emphasis(re.sub(_LINE_MARKS, "", text))).strip()


def cleaned(text: str, what: str, most: int = limits.PASTED) -> str:
    """The text `normalised`, and with no markup."""
    return without_markup(normalised(text, what, most))


def shortened(piece: str) -> str:
    """A piece of text on one line and cut short, for showing that it was set aside."""
    line = " ".join(piece.split()).strip(" ,;:.")
    if len(line) <= _MOST_SHOWN:
        return line
    return line[:_MOST_SHOWN].rpartition(" ")[0].rstrip(",;:") + "..."
