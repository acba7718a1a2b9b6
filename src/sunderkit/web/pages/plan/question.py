"""The whole question, as the page's address holds it."""

from dataclasses import asdict, dataclass, field
from urllib.parse import urlencode

from sunderkit.errors import InvalidInputError
from sunderkit.games import RULES
from sunderkit.text import quote
from sunderkit.web.pages.queries import Query


@dataclass
class Question(Query):
    """The Plan page's form as text. `str()` gives the query string of its address."""

    rules: str = RULES[0]
    object: str = ""
    hit: list[str] = field(default_factory=list)
    attack: list[str] = field(default_factory=list)
    within: str = ""
    pace: str = ""
    stake: list[str] = field(default_factory=list)
    way: list[str] = field(default_factory=list)
    route: list[str] = field(default_factory=list)
    catalogue: str = ""
    chance: str = ""
    total: str = ""  # A total that has been called out, and is not yet among the hits.

    # These are set when the page is opened from an object's card in a scene.
    damage: str = ""
    successes: str = ""
    jammed: str = ""
    scene: str = ""
    card: str = ""
    since: str = ""

    def __str__(self) -> str:
        return urlencode({key: value for key, value in asdict(self).items() if value}, doseq=True)

    def number(self, key: str) -> int:
        """Read a field that holds a whole number. A blank one is 0."""
        text: str = getattr(self, key) or "0"
        if not text.isdecimal() or len(text) > 9:
            raise InvalidInputError(f"The address has {quote(text)} for {key}, which is no number.")
        return int(text)
