"""The words of an Alacrity object."""

from dataclasses import dataclass, replace
from typing import Annotated

from sunderkit.damage.phrase import DamagePhrase, TypeNames, type_list
from sunderkit.everyday.words import BUILD, SIZE, substance_word
from sunderkit.games.alacrity.tables import WARDS
from sunderkit.reading.names import SUBSTANCES
from sunderkit.reading.phrase import PICK_DC, kind_word, thickness_word
from sunderkit.reading.units import Length
from sunderkit.reading.word_types import Amendment, Figure, Flag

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


@dataclass(frozen=True, kw_only=True)
class AlacrityPhrase(DamagePhrase):
    every_figure = ("soak", "si")
    with_magic = ("{}, warded",)

    size: Annotated[str | None, SIZE] = None
    build: Annotated[str | None, BUILD] = None
    soak: Annotated[Amendment, _SOAK] = None
    si: Annotated[Amendment, _SI] = None
    made_of: Annotated[str | None, _MADE_OF] = None
    warded: Annotated[TypeNames | bool, _WARDED, _WARDED_AGAINST] = ()
    kind: Annotated[str | None, kind_word(KINDS, "what gives way when it breaks")] = None
    thickness: Annotated[Length | None, thickness_word("scales its SI", "1 ft")] = None
    pick_dc: Annotated[Amendment, replace(PICK_DC, meaning="")] = None  # Read only to be refused.
