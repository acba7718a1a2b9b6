"""Keeping text in a CSV file from running as a formula."""

import re

# Wherever a cell could start, even in a spreadsheet that splits the file at semicolons.
_FORMULA = re.compile(r"""(^|[;\t\n])(?=['"\s]*[=+\-@])""")
_DEFUSED = re.compile(r"""(^|[;\t\n])'(?=['"\s]*[=+\-@])""")


def defused(text: str) -> str:
    """The text with an apostrophe before anything that a spreadsheet would run as a formula."""
    return _FORMULA.sub(r"\1'", text)


def restored(text: str) -> str:
    """The text as it was before it was defused."""
    return _DEFUSED.sub(r"\1", text)
