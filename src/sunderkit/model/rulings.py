"""Rulings: our decisions where a game is silent. A campaign may switch some of them."""

from collections.abc import Mapping
from typing import Any

from sunderkit.errors import InvalidInputError
from sunderkit.text import capitalized, listing, one_of, quote
from sunderkit.wording import Wording, worded

Option = bool | str | tuple[str, ...]
Switches = tuple[tuple[str, Option], ...]  # The id and option of each switched ruling.


class Ruling:
    """Our decision on a point where a game is silent, with a sentence for each option.

    The first option is the default. `general` fills in the sentences for a list of rulings,
    where there is no object to supply the figures.
    """

    def __init__(
        self, id_: str, sentences: Mapping[Option, str], general: dict[str, object]
    ) -> None:
        self.id = id_
        self.options = tuple(sentences)
        self.default = self.options[0]
        self._sentences = sentences
        self._general = general

    def value(self, switches: Switches) -> Option:
        """Return the option in force: the campaign's choice, or else the default."""
        return dict(switches).get(self.id, self.default)

    def said(self, switches: Switches = (), **figures: object) -> str:
        """Word the option in force, marked as a house ruling if it is not the default."""
        value = self.value(switches)
        text = self.sentence_for(value, **figures)
        return text if value == self.default else f"{text.removesuffix('.')} (house ruling)."

    def sentence_for(self, value: Option, **figures: object) -> str:
        """Word one of the options, whether or not it is in force."""
        figures = self._general | {"value": value} | figures
        return capitalized(worded(self._sentence(value), figures))

    def _sentence(self, value: Option) -> str:
        return self._sentences[value]

    def read(self, given: object) -> Option:
        """The option that a file or a command gives, in any spelling."""
        spelt = {written_option(option): option for option in self.options}
        typed = str(given).strip().lower()
        typed = {"yes": "true", "on": "true", "no": "false", "off": "false"}.get(typed, typed)
        if typed not in spelt:
            can = f"is {listing(spelt, 'or')}" if len(spelt) > 1 else "cannot be switched"
            raise InvalidInputError(f"The ruling {self.id} {can}, so it cannot be {quote(given)}.")
        return spelt[typed]


class ListRuling(Ruling):
    """A ruling whose value is a list, which a campaign chooses from among its options."""

    def __init__(self, id_: str, entry: dict[str, Any], general: dict[str, object]) -> None:
        super().__init__(id_, {"default": entry["default"]}, general)
        self.options = tuple(entry["among"])
        self._listed: str = entry["listed"]

    def _sentence(self, value: Option) -> str:
        if value == self.default:
            return super()._sentence(value)
        return self._listed if value else self._listed.replace("{value:and}", "none")

    def read(self, given: object) -> Option:
        many = given if isinstance(given, list | tuple) else [given]
        typed = " ".join(map(str, many)).lower().translate(str.maketrans("[],\"'", "     ")).split()
        choices = [*map(str, self.options)]
        if typed == [self.default]:
            return self.default
        named = {one_of(each, choices, "type") for each in typed if each not in ("and", "none")}
        return tuple(each for each in choices if each in named)


def rulings_in(wording: Wording) -> dict[str, Ruling]:
    """Read the `[rulings]` of a wording file. Each is a sentence, or one for each option."""

    def ruling(id_: str, entry: str | dict[str, Any]) -> Ruling:
        general = wording.tables.get("in-general", {}).get(id_, {})
        if isinstance(entry, str):
            return Ruling(id_, {True: entry}, general)
        if "among" in entry:
            return ListRuling(id_, entry, general)
        flags: dict[str, Option] = {"true": True, "false": False}
        return Ruling(id_, {flags.get(key, key): text for key, text in entry.items()}, general)

    return {id_: ruling(id_, entry) for id_, entry in wording.tables["rulings"].items()}


def written_option(option: Option) -> str:
    """Write an option as it would be typed in a command."""
    if isinstance(option, tuple):
        return ", ".join(option) or "none"
    return str(option).lower()
