"""A game's words, described as data for help, error messages and pickers."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Modifier:
    """One thing that can be written into an object phrase or an attack."""

    label: str
    form: str  # With {} where a value goes, if it takes one.
    meaning: str
    choices: tuple[str, ...] = ()
    example: str = ""  # A value, for those that take any.
    leads: bool = False  # It goes before the name, not after a comma.

    @property
    def values(self) -> tuple[str, ...]:
        """Every choice, or else the example."""
        return self.choices or (self.example,)

    @property
    def written(self) -> tuple[str, ...]:
        """Each of those as it would be typed."""
        return tuple(map(self.form.format, self.values))

    @property
    def sample(self) -> str:
        return self.written[0]

    @property
    def pattern(self) -> str:
        """How it is typed, for a list: "soak 5", "made of ...", or "SIZE" for a bare choice."""
        if not self.choices:
            return self.sample
        return self.label.upper() if self.form == "{}" else self.form.format("...")

    def write(self, phrase: str, value: str = "") -> str:
        words = self.form.format(value)
        return f"{words} {phrase}" if self.leads else f"{phrase}, {words}"


def forms(modifiers: Iterable[Modifier]) -> str:
    """The modifiers in brief, to follow "It takes" in a message."""
    every = list(modifiers)
    after = "; ".join(modifier.pattern for modifier in every if not modifier.leads)
    before = "; ".join(modifier.pattern for modifier in every if modifier.leads)
    return f"these words: {after}." + (f" Before the name go: {before}." if before else "")
