"""The words of an Epic Path object."""

from dataclasses import dataclass
from typing import Annotated

from sunderkit.everyday.words import BUILD, substance_word
from sunderkit.games.epic_path.tables import ObjectRow, Tables, say
from sunderkit.reading.phrase import Phrase, kind_word, thickness_word
from sunderkit.reading.units import Length
from sunderkit.reading.word_types import Amendment, Choice, Count, Figure, Flag, Several


def _inlays_in_front(tables: Tables) -> dict[str, str]:
    """A material that exists only as an inlay is one, however it was written."""
    bare = {name: name for name in tables.inlays if name not in tables.solids}
    return bare | {f"{name} inlaid": name for name in tables.materials}


def _work(name: str, meaning: str, spelt: str) -> Flag:
    spelt = f"(?:(?<=with )|(?<=and )|(?<=, )){spelt}"
    return Flag(name.title(), f"curtain walls: {meaning}", form=f"with {name}", spelt=spelt)


_SIZE = Choice("Size", "of the creatures it was built for", among=lambda t: t.sizes, leads=True)
_MATERIAL = substance_word(
    "Material",
    "on its own substance only",
    among=lambda tables: tables.special,
    known=lambda tables: tables.materials,
    leads=True,
)
_REINFORCED = Choice(
    "Reinforced with",
    "half the bonuses",
    among=lambda tables: tables.hard,
    known=lambda tables: tables.materials,
    what="material",
    takes_material=True,
)
_INLAID = Several(
    "Inlaid with",
    "changes nothing",
    among=lambda tables: tables.inlays,
    known=lambda tables: tables.materials,
    leading=_inlays_in_front,
    what="material",
    takes_material=True,
)
_BUTTRESSES = _work("buttresses", "+5 DC, +5 Durability", "buttress(?:es)?")
_RAMPARTS = _work("ramparts", "+10 DC, +20 Durability", "ramparts?")
_THICKNESS = thickness_word("walls and ground: a layer for each 5 ft", "10 ft")
_DEFENSE = Count(
    "Bearer's defense",
    "attended: that DC, Durability 1",
    form="defense {}",
    example="27",
    spelt="(?:maneuver )?defen[sc]e",
)
_DC = Figure("DC", example="30", spelt="(?:sunder )?dc")
_DURABILITY = Figure("Durability", example="12")
_SHUTTERS = Flag(
    "Shutters", "a door with 2 less Durability", spelt="shutters?", needs_comma=True, in_title=False
)
_NEEDS_SUNDER = Flag(
    "Needs Sunder",
    "only a Sunder weapon harms it",
    spelt="needs (?:a )?sunder(?: weapon)?",
    in_title=False,
)


@dataclass(frozen=True, kw_only=True)
class EpicPathPhrase(Phrase):
    every_figure = ("dc", "durability")
    substance_key = "material"
    with_magic = ("{}, magic item",)

    size: Annotated[str | None, _SIZE] = None
    build: Annotated[str | None, BUILD] = None
    material: Annotated[str | None, _MATERIAL] = None
    buttresses: Annotated[bool, _BUTTRESSES] = False
    ramparts: Annotated[bool, _RAMPARTS] = False
    reinforced_with: Annotated[str | None, _REINFORCED] = None
    inlaid_with: Annotated[str | tuple[str, ...], _INLAID] = ()
    thickness: Annotated[Length | None, _THICKNESS] = None
    defense: Annotated[int | None, _DEFENSE] = None
    dc: Annotated[Amendment, _DC] = None
    durability: Annotated[Amendment, _DURABILITY] = None
    kind: Annotated[str | None, kind_word(tuple(say.tables["broken"]), "what Broken means")] = None
    shutters: Annotated[bool, _SHUTTERS] = False
    needs_sunder: Annotated[bool, _NEEDS_SUNDER] = False

    @property
    def has_every_figure(self) -> bool:
        return self.defense is not None or super().has_every_figure

    def fits(self, row: ObjectRow) -> bool:
        return not self.build
