"""The words of an Epic Path object."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from sunderkit.errors import Offer
from sunderkit.games.epic_path.bearers import word_for_bearer
from sunderkit.games.epic_path.tables import ObjectRow, Tables, say
from sunderkit.parsing.everyday.words import BUILD, substance_word
from sunderkit.parsing.phrase import Phrase, kind_word, thickness_word
from sunderkit.vocabulary.units import Length
from sunderkit.vocabulary.word_types import Amendment, Choice, Count, Figure, Flag, Several
from sunderkit.vocabulary.words import Word


def _inlays_in_front(tables: Tables) -> dict[str, str]:
    """The inlay that each spelling before a name means: "gold inlaid" means gold.

    A material that exists only as an inlay means one even without "inlaid".
    """
    bare = {name: name for name in tables.inlays if name not in tables.solids}
    return bare | {f"{name} inlaid": name for name in tables.materials}


def _wall_work(name: str, meaning: str, spelt: str) -> Flag:
    """The word for buttresses or ramparts. It counts only after "with", "and" or a comma."""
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
    adjective="reinforced",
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
_BUTTRESSES = _wall_work("buttresses", "+5 DC, +5 Durability", "buttress(?:es)?")
_RAMPARTS = _wall_work("ramparts", "+10 DC, +20 Durability", "ramparts?")
_THICKNESS = thickness_word("walls and ground: a layer for each 5 ft", "10 ft")
_DEFENSE = Count(
    "Bearer's defense",
    "attended: that DC, Durability 1",
    form="defense {}",
    example="27",
    spelt="(?:man(?:euver|oeuvre) )?defen[sc]e|md",
)
_BEARER = Word(
    "Bearer",
    form="{}",
    spelt=r"((?:held|wielded|carried|worn|attended)(?: by [a-z' ]+?)?)(?=[,;.]|$)",
    needs_comma=True,
)
_UNATTENDED = Flag("Unattended", "nobody wears or wields it", may_lead=True)
_INTERIOR = Flag("Interior", spelt="(?:interior|internal|indoor)", needs_comma=True)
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
    required_figures = ("dc", "durability")
    substance_key = "material"
    magic_phrasings = ("{}, magic item",)
    size_is_of_users = True

    size: Annotated[str | None, _SIZE] = None
    build: Annotated[str | None, BUILD] = None
    material: Annotated[str | None, _MATERIAL] = None
    buttresses: Annotated[bool, _BUTTRESSES] = False
    ramparts: Annotated[bool, _RAMPARTS] = False
    reinforced_with: Annotated[str | None, _REINFORCED] = None
    inlaid_with: Annotated[str | tuple[str, ...], _INLAID] = ()
    thickness: Annotated[Length | None, _THICKNESS] = None
    interior: Annotated[bool, _INTERIOR] = False
    bearer: Annotated[str | None, _BEARER] = None
    defense: Annotated[int | None, _DEFENSE] = None
    unattended: Annotated[bool, _UNATTENDED] = False
    dc: Annotated[Amendment, _DC] = None
    durability: Annotated[Amendment, _DURABILITY] = None
    kind: Annotated[str | None, kind_word(tuple(say.tables["broken"]), "what Broken means")] = None
    shutters: Annotated[bool, _SHUTTERS] = False
    needs_sunder: Annotated[bool, _NEEDS_SUNDER] = False

    @property
    def has_required_figures(self) -> bool:
        return self.defense is not None or self.is_attended_at_dc or super().has_required_figures

    @property
    def wall_works(self) -> list[str]:
        """Which of "buttresses" and "ramparts" it has."""
        return [work for work in ("buttresses", "ramparts") if getattr(self, work)]

    @property
    def bearer_word(self) -> str | None:
        """The text, such as "held" or "worn", that shows that a creature has the object.

        It is the clause that was typed, or else a word of the name. None if nothing shows a
        bearer, or if the phrase says "unattended".
        """
        return (
            None if self.unattended else self.bearer or word_for_bearer(self.full_name, self.kind)
        )

    @property
    def is_attended_at_dc(self) -> bool:
        """Whether it has a bearer, and a typed `dc` stands for their Maneuver Defense."""
        return isinstance(self.dc, int) and self.bearer_word is not None

    def check_complete(self, text: str, *, is_listed: bool) -> None:
        """Ask for the bearer's defense if the object has a bearer and nothing gives its DC."""
        if not self.bearer_word or self.has_required_figures or (is_listed and not self.bearer):
            return
        # No defense is offered, since an offer is applied with one tap and only the GM knows it.
        offers = [Offer(", unattended", str(say.if_unattended()))]
        at_end = len(text.rstrip(" .,;")), len(text)
        raise say.whose_defense.refusal("defense", offers, at_end, ", unattended")

    def over(self, under: Self) -> Self:
        """Lay this over a campaign's entry. `unattended` and `defense` replace each other."""
        if self.unattended:
            under = replace(under, defense=None)
        if self.defense is not None:
            under = replace(under, unattended=False)
        return super().over(under)

    def fits(self, row: ObjectRow) -> bool:
        """Whether the row can stand for this phrase. A typed build calls for an estimate."""
        return not self.build
