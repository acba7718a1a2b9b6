"""A try's total with more said about it: "9 plus 7", "nat 1, so 8" or "35, crit success"."""

import re
from typing import NamedTuple

from sunderkit.parsing.talk.wording import say
from sunderkit.text import quote

_SUM = re.compile(
    r"(?<![\w+.-])([0-9]{1,3}) ?(\+|plus|-|minus) ?([0-9]{1,3})(?![\w%.])", re.IGNORECASE
)
# What a player may say of a total, which the total alone decides.
_COMMENT = re.compile(
    r"\bnat(?:ural)? ?[0-9]{1,2}\b(?! ?(?:[+-]|plus|minus))"
    r"|\b(?:crit(?:ical)? )?(?:success|succeeds|failure|fails?)\b|\bcrit(?:ical)?\b",
    re.IGNORECASE,
)
_NATURAL_BEFORE_SUM = re.compile(r"\bnat(?:ural)? ?(?=[0-9])", re.IGNORECASE)


class PlainTotal(NamedTuple):
    """A try's text with only its total, and a note on what was added up or set aside."""

    text: str
    note: str


def plain_total(line: str) -> PlainTotal:
    """The line with a sum worked out, and without comments on how well the roll went."""
    comments = _COMMENT.findall(line)
    notes = [str(say.set_aside(said=[*map(quote, comments)]))] if comments else []
    text = _NATURAL_BEFORE_SUM.sub("", _COMMENT.sub("", line))
    if found := _SUM.search(text):
        die, sign, bonus = found.groups()
        total = int(die) + (-int(bonus) if sign.lower() in ("-", "minus") else int(bonus))
        notes.insert(0, str(say.added_up(said=quote(found[0]), total=total)))
        text = f"{text[: found.start()]}{total}{text[found.end() :]}"
    return PlainTotal(text.replace("()", "").strip(" ,;!"), ", ".join(notes))
