"""The words of an Alacrity object."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from sunderkit.damage.phrase import DamagePhrase, TypeNames, type_list
from sunderkit.games.alacrity.tables import WARDS, ObjectRow
from sunderkit.parsing.everyday.words import BUILD, SIZE, substance_word
from sunderkit.parsing.phrase import PICK_DC, kind_word, thickness_word
from sunderkit.vocabulary.names import SUBSTANCES, words
from sunderkit.vocabulary.units import LENGTH_WITH_UNIT, Length
from sunderkit.vocabulary.word_types import Amendment, Figure, Flag, Measure

KINDS = ("door", "container", "wall", "object")

_SOAK = Figure("Soak", example="5", spelt="(?:material )?soak")
_SI = Figure("SI", example="30", spelt="si|structural integrity")
_MADE_OF = substance_word(
    "Made of", "brings its traits", among=lambda t: t.substances, aliases=SUBSTANCES
)
_WARDED = Flag(
    "Warded",
    "force and magic fire, cold and lightning meet Soak",
    spelt="warded(?! against)",
    may_lead=True,
    value=WARDS,
)
_WARDED_AGAINST = type_list(
    "Warded against",
    "that type meets Soak",
    "warded against(?: magic(?:al)?)? {}(?: damage)?",
    choices=WARDS,
    known=lambda tables: tables.types.names,
)


def _extent(label: str, meaning: str, adjective: str, adverbs: str) -> Measure:
    """A measure that may be written "10 ft wide", "10 ft in width" or "width 10 ft"."""
    noun, length = label.lower(), f"({LENGTH_WITH_UNIT})"
    spelt = f"{length} ?(?:{adverbs}|in {noun})|(?:a )?{noun}(?: of |[ :=]*){length}"
    return Measure(
        label, meaning, form=f"{{}} {adjective}", example="10 ft", spelt=spelt, may_lead=True
    )


_WIDTH = _extent("Width", "a section of wall for each 5 feet", "wide", "wide|across|broad")
_LENGTH = _extent("Length", "", "long", "long")


@dataclass(frozen=True, kw_only=True)
class AlacrityPhrase(DamagePhrase):
    required_figures = ("soak", "si")
    magic_phrasings = ("{}, warded",)

    size: Annotated[str | None, SIZE] = None
    build: Annotated[str | None, BUILD] = None
    soak: Annotated[Amendment, _SOAK] = None
    si: Annotated[Amendment, _SI] = None
    made_of: Annotated[str | None, _MADE_OF] = None
    warded: Annotated[TypeNames | bool, _WARDED, _WARDED_AGAINST] = ()
    kind: Annotated[str | None, kind_word(KINDS, "what gives way when it breaks")] = None
    thickness: Annotated[Length | None, thickness_word("scales its SI", "1 ft")] = None
    width: Annotated[Length | None, _WIDTH] = None
    length: Annotated[Length | None, _LENGTH] = None
    # Locks have no DC in this game. "pick dc" is read only so that it gets a clear refusal.
    pick_dc: Annotated[Amendment, replace(PICK_DC, meaning="")] = None

    def fits(self, row: ObjectRow) -> bool:
        """Whether the catalogue row can stand for this phrase, with no need for an estimate.

        If the phrase gives another substance, the row fits only when it is called by its own name.
        The substance then changes the row's traits, and not its figures.
        """
        is_own_name = words(self.name) == words(row.name)
        return super().fits(row) and (is_own_name or self.made_of in (None, row.substance))

    def over(self, under: Self) -> Self:
        """Lay this phrase over a campaign's entry. A typed width, length or number of sections
        replaces whichever of the three the entry has.
        """
        if self.width or self.length or self.sections:
            under = replace(under, width=None, length=None, sections=None)
        return super().over(under)
