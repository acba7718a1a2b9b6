"""Lines of an answer as data: an id and its figures, worded only when they are shown."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Any, NamedTuple

from sunderkit.errors import InvalidInputError, Offer
from sunderkit.text import capitalized, listing, quote

_STYLES: dict[str, Callable[[Any], str]] = {
    "and": listing,
    "or": lambda items: listing(items, "or"),
    "sum": lambda items: " + ".join(map(str, items)).replace("+ -", "- ") or "0",
    "quote": quote,
    "title": str.title,
}
_STYLED = re.compile(f":(?:{'|'.join(_STYLES)})}}")


class _Styled(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        style = _STYLES.get(format_spec)
        return style(value) if style else format(value, format_spec)


def worded(template: str, figures: Mapping[str, object]) -> str:
    """As `str.format`, with the styles above too: "{types:and}"."""
    if _STYLED.search(template):
        return _Styled().vformat(template, (), figures)
    return template.format_map(figures)


class Line(NamedTuple):
    id: str
    template: str
    figures: Mapping[str, object]

    def __str__(self) -> str:
        return worded(self.template, self.figures)

    @property
    def sentence(self) -> str:
        return capitalized(str(self))


@dataclass(frozen=True)
class Step:
    """A line of working once it is worded, as a log keeps it."""

    text: str
    result: str = ""  # What it did to the object's points.
    id: str = ""

    @staticmethod
    def of(line: Line, result: object = "") -> "Step":
        return Step(str(line), str(result), line.id)

    def __str__(self) -> str:
        return f"{self.text}    {self.result}" if self.result else self.text


class Template(NamedTuple):
    id: str
    text: str

    def __call__(self, **figures: object) -> Line:
        return Line(self.id, self.text, figures)

    def refusal(
        self,
        word: str = "",
        offers: Iterable[object] = (),
        span: tuple[int, int] | None = None,
        former_reading: str | None = None,
        **figures: object,
    ) -> InvalidInputError:
        """An error with this line as its cause. `word` is the keyword at fault."""
        texts = (each if isinstance(each, Offer) else str(each) for each in offers)
        return InvalidInputError(
            self(**figures), word=word, span=span, offers=texts, former_reading=former_reading
        )


class Wording:
    """The `wording.toml` beside a module. Each of its `[lines]` is an attribute.

    So rules name a line and give its figures, and hold no English of their own.
    """

    def __init__(self, beside: str) -> None:
        self.tables = tomllib.loads(Path(beside).with_name("wording.toml").read_text("utf-8"))
        vars(self).update((id_, Template(id_, text)) for id_, text in self.tables["lines"].items())

    if TYPE_CHECKING:

        def __getattr__(self, id_: str) -> Template: ...
