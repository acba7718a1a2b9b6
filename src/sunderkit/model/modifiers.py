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
    def sample(self) -> str:
        return self.form.format(self.values[0])

    def write(self, phrase: str, value: str = "") -> str:
        words = self.form.format(value)
        return f"{words} {phrase}" if self.leads else f"{phrase}, {words}"


def forms(modifiers: Iterable[Modifier]) -> str:
    """The modifiers in brief, to follow "It takes" in a message."""
    every = list(modifiers)
    after = "; ".join(modifier.sample for modifier in every if not modifier.leads)
    before = "; ".join(modifier.sample for modifier in every if modifier.leads)
    return f"words such as: {after}." + (f" Before the name go: {before}." if before else "")
