"""What a column's heading means, and the answers that can stand under it."""

import re
import unicodedata
from collections.abc import Collection

from sunderkit.errors import InvalidInputError
from sunderkit.text import close_matches, quote

COLUMNS = ("name", "object", "count", "hidden", "notes")
SECRET_NAME = "secret name"
# Three ways to ask one question. A yes hides under the first, and shows under the second.
SECRECY = ("hidden", "visible", "visibility")

_YES = {"yes", "y", "true", "x", "1", "1.0", "✓", "✔", "☑", "✅"}
_NO = {"no", "n", "false", "", "-", "0", "0.0", "☐"}
_BLANK = {"", "-", "☐"}

# These patterns match text with only its letters and digits, as `_squeezed` gives it.
_GM = "(?:gm|dm)"
_PLAYERS = "(?:the)?(?:players?|party|pcs?)"
_HIDDEN = f"(?:hidden|hide|secret|concealed|private|unrevealed|{_GM}only|only{_GM})"
_VISIBLE = "(?:visible|revealed|reveal|shown|show|public)"
_STARTS = "(?:is|starts?)?"
_HEADINGS = {
    **{column: re.compile(f"{column.rstrip('s')}s?") for column in COLUMNS},
    SECRET_NAME: re.compile("(?:secret|hidden|hide)names?"),
    "hidden": re.compile(f"{_STARTS}{_HIDDEN}s?(?:(?:from|to){_PLAYERS})?(?:yn|yesno)?"),
    "visible": re.compile(f"{_STARTS}(?:player)?{_VISIBLE}(?:(?:to)?{_PLAYERS})?(?:yn|yesno)?"),
    "visibility": re.compile("visibility"),
}
_SECRECY_WORD = re.compile(
    rf"hidden|\b(?:un)?hid(?:e|es|ing)?\b|secre[ct]|conceal|visib|reveal|\bshow|private|public"
    rf"|spoiler|\b(?:un)?(?:seen|known|discovered)\b|\b{_GM} ?(?:only|eyes)|\bonly {_GM}"
)
_PROSE = re.compile(r"\b(?:notes?|description)\W*$")
# Headings that are about who sees an object only when yes or no stands under them.
_AUDIENCE = re.compile(rf"\b(?:{_GM}|{_PLAYERS}|sees?|found|spotted|display(?:ed)?|vis)\b")


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()


def _squeezed(text: str) -> str:
    """The text in folded case, with only its letters and digits."""
    return re.sub(r"[\W_]", "", _folded(text))


def column_of(heading: str) -> str | None:
    """The known column that a heading stands for, if any."""
    squeezed = _squeezed(heading)
    return next((name for name, form in _HEADINGS.items() if form.fullmatch(squeezed)), None)


def header_score(cells: list[str]) -> float:
    """How much a row looks like the header: 0 with no "object" column, else its known columns.

    The exact heading "object" scores a half more, so that it beats a title such as "Objects".
    """
    columns = {column_of(cell) for cell in set(cells)} - {None}
    if "object" not in columns:
        return 0
    is_exact = any(_folded(cell) == "object" for cell in cells)
    return len(columns) + (0.5 if is_exact else 0)


def resembles(heading: str, *words: str) -> bool:
    """Whether a heading may be a misspelling of one of the words."""
    return bool(close_matches(_squeezed(heading), words, 0.8))


def may_hide(heading: str, cells: Collection[str]) -> bool:
    """Whether an unknown column, with these filled cells, may say who sees its objects."""
    words = _folded(heading).replace("_", " ")
    answers = {_answer(cell) for cell in cells}
    if not answers or _PROSE.search(words):
        return False
    if any(re.fullmatch(f"{_HIDDEN}|invisible|{_VISIBLE}", _squeezed(each)) for each in answers):
        return True
    if _SECRECY_WORD.search(words) or resembles(heading, "hidden", "secret", "visible", "revealed"):
        return True
    are_ticks = answers <= _YES | _NO
    if not words:  # Bare digits are more likely row numbers.
        return are_ticks and not all(map(str.isdigit, answers))
    names_the_gm = any(re.search(rf"\b(?:{_GM}|me|nobody|no one)\b", each) for each in answers)
    return (are_ticks or names_the_gm) and _AUDIENCE.search(words) is not None


def _answer(text: str) -> str:
    """A cell's text in the form in which it is compared with the marks for yes and no."""
    return _folded(text).removesuffix("\ufe0f")  # This code point only colours an emoji.


def is_only_hidden(text: str) -> bool:
    """Whether a cell says "hidden", or the like, and nothing else."""
    return re.fullmatch(_HIDDEN, _squeezed(text)) is not None


def is_no(text: str) -> bool:
    return _answer(text) in _NO


def is_blank(text: str) -> bool:
    """Whether a cell is empty, or has only a mark that stands for that."""
    return _answer(text) in _BLANK


def yes_or_no(text: str, heading: str) -> bool:
    if _answer(text) not in _YES | _NO:
        raise InvalidInputError(f"{quote(text)} under {quote(heading)} is not yes or no.")
    return _answer(text) in _YES


def says_hidden(text: str, heading: str) -> bool:
    """Whether a cell under one of the SECRECY headings hides its object. In doubt, it does."""
    column = column_of(heading)
    if is_only_hidden(text):
        return True
    if re.fullmatch(_VISIBLE, _squeezed(text)):
        return False
    if column == "hidden":
        return yes_or_no(text, heading)
    # A cross is a tick to some GMs, and a no to others.
    if text and (column == "visibility" or _answer(text) == "x"):
        raise InvalidInputError(
            f'{quote(text)} under {quote(heading)} is unclear. Write "hidden" or "visible".'
        )
    return not yes_or_no(text, heading)
