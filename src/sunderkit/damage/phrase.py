"""The words that the games with typed damage share."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

from sunderkit.damage.types import SHORT_TYPES, TRAITS
from sunderkit.damage.wording import say
from sunderkit.reading.names import folded
from sunderkit.reading.phrase import Phrase
from sunderkit.reading.word_types import Amendment, Count, Figure, Several

TypeNames = str | tuple[str, ...] | list[str]

HitPoints = Annotated[
    Amendment, Figure("Hit points", form="hp {}", example="40", spelt="hp|hit points?", said="HP")
]
BreakDC = Annotated[
    Amendment,
    Figure("Break DC", "to force it in one go", example="20", said="break DC"),
]

_TRAIT_IN_NAME = re.compile(
    r"\b(?:immun\w+|resist\w*|(?:in)?vulnerab\w+|impervious|indestructible|unbreakable"
    r"|(?:in)?flammable|(?!water|weather)\w*proof(?:ed)?)\b"
)


def type_list(label: str, meaning: str, spelt: str, **more: Any) -> Several:
    """A word that ends in a list of types, such as "vulnerable to fire and cold"."""
    return Several(label, meaning, spelt=spelt, aliases=SHORT_TYPES, what="damage type", **more)


def _trait(trait: str, meaning: str, before: str, after: str, cue: str = "") -> Several:
    return type_list(
        f"{trait.title()} to",
        meaning,
        f"(?:{trait} to|{before}) {{}}(?: damage)?|{{known}} ?(?:{after})(?! to)",
        among=lambda tables: tables.types.for_trait(trait),
        may_lead=True,
        cue=cue,
    )


@dataclass(frozen=True, kw_only=True)
class DamagePhrase(Phrase):
    sections: Annotated[
        int,
        Count(
            "Sections",
            "broken one after another",
            form="{} sections",
            example="3",
            spelt="sections?",
            cue="section",
        ),
    ] = 1
    vulnerable: Annotated[
        TypeNames,
        _trait("vulnerable", "double damage", "vulnerability to", "vulnerable", "vulnerab"),
    ] = ()
    resistant: Annotated[
        TypeNames,
        _trait("resistant", "half damage", "resistance to|resists?", "resistant", "resist"),
    ] = ()
    immune: Annotated[
        TypeNames,
        _trait("immune", "no damage", "immunity to|invulnerable to|impervious to", "immune|proof"),
    ] = ()

    def check_name(self) -> None:
        if found := _TRAIT_IN_NAME.search(folded(self.name)):
            raise say.trait_in_name.refusal(said=found[0])

    def over(self, under: Self) -> Self:
        """A trait that is typed takes the place of the entry's own for that type."""
        typed = {type_ for trait in TRAITS for type_ in getattr(self, trait)}
        kept: dict[str, Any] = {
            trait: tuple(type_ for type_ in getattr(under, trait) if type_ not in typed)
            for trait in TRAITS
        }
        return super().over(replace(under, **kept))
