"""An object's sections and parts, and what breaking it does, whatever its figures are."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from sunderkit.parsing.catalogue import AnyCatalogue, Row
from sunderkit.parsing.everyday.structures import outcome_of, structure_of
from sunderkit.parsing.parts import ObjectPart, parts_of
from sunderkit.vocabulary.names import Words, words

if TYPE_CHECKING:
    from sunderkit.parsing.everyday.description import Description
    from sunderkit.parsing.everyday.naming import Name


@dataclass(frozen=True)
class Anatomy:
    """An object as it was found, for the questions that no game's rules answer.

    Attributes:
        name: The catalogue's name for it, or else its name as typed.
        row: The row that its figures start from. A custom object has none.
        parsed_name: Its name word by word, unless the name was found outright.
        description: What it was taken to be, if it was read as an everyday thing.
        catalogue: The game's rows.
    """

    name: str
    row: Row | None
    parsed_name: "Name | None"
    description: "Description | None"
    catalogue: AnyCatalogue

    @property
    def is_model(self) -> bool:
        """Whether it has only the noun of a big thing, as a toy castle or a pepper mill does."""
        if not (thing := self.description):
            return False
        return thing.is_miniature or bool(structure_of(self.name).section and not thing.is_section)

    def section(self, name: str) -> str:
        """What the figures are for one section of, if it is a big thing with no printed total.

        `name` is the finished object's, which a game may have changed.
        """
        if not self.description or self.is_model:
            return ""
        row = self.description.row
        has_printed_total = row is not None and row.scales and structure_of(row.name).section
        return "" if has_printed_total else structure_of(name).section

    def when_broken(self, name: str) -> str:
        """What breaking this very thing does, or "" if nothing is known beyond its kind."""
        return "" if self.is_model else outcome_of(name).when_broken

    def when_holed(self, name: str) -> str:
        """What breaking one section of it does."""
        return outcome_of(name).when_holed

    @property
    def parts(self) -> dict[Words, ObjectPart]:
        """Its parts, by the words of their own names. A part has none of its own."""
        row = self.description.row if self.description else self.row
        if (row and row.part_of) or self.is_model:
            return {}
        # A custom name may have any words in it, so only its noun is sure to read again.
        whole = self.parsed_name.noun.lower() if self.parsed_name and not self.row else self.name
        return parts_of(whole, row.name if row else "", self.catalogue)

    def words_beside_noun(self, typed: str) -> str:
        """The words of its typed name that are not its noun's, nor in its row's own name."""
        own = words(self.parsed_name.noun if self.parsed_name else self.name)
        return " ".join(word for word in typed.split() if not {*words(word)} <= {*own})
