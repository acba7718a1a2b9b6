"""Finding where a text says that a thing cannot be picked or cannot be forced."""

import re
from collections.abc import Iterator

from sunderkit.parsing.pasted.figures import Statement

_DONE = r"(?:picked(?!\s(?:up|out))|forced(?:\sopen)?)"
_TO_DO = r"(?:pick(?!\s(?:up|out))|force(?:\sopen)?)"
_RULED_OUT = re.compile(
    rf"\b(?:(?:can't|cannot|can\snot|can(?=\s(?:be\s)?neither))\s(?:neither\s)?be\s(?:neither\s)?"
    rf"{_DONE}(?:,?\sn?or\s(?:be\s)?{_DONE})?"
    rf"|impossible\sto\s{_TO_DO}(?:\sor\s{_TO_DO})?|unpickable"
    r"|(?:has|have|with|there\sis)\sno\s(?:lock|keyhole)(?:\sto\spick)?)\b"
)
# After "cannot be picked", these words make it true only at times, which the GM must judge.
_CONDITION = re.compile(r"\s?,?\s?(?:without|unless|until|except|while|if|by|from|with|save)\b")


def ways_ruled_out(sentence: str) -> Iterator[Statement]:
    """A statement for each way in that a lower-case sentence rules out with no condition."""
    for found in _RULED_OUT.finditer(sentence):
        if _CONDITION.match(sentence, found.end()):
            continue
        if re.search("pick|lock|keyhole", found[0]):
            yield Statement("cannot_be_picked", True, *found.span(), is_check=True)
        if "force" in found[0]:
            yield Statement("cannot_be_forced", True, *found.span(), is_check=True)
