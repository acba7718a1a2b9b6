"""The words that the games with typed damage share."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

from sunderkit.damage.types import TRAITS, other_spellings
from sunderkit.damage.wording import say
from sunderkit.parsing.phrase import Phrase
from sunderkit.vocabulary.names import folded
from sunderkit.vocabulary.word_types import Amendment, Choice, Count, Figure, Several, any_of

ALL = "all"
NONMAGICAL = "nonmagical"
_NONMAGICAL = "non ?magic(?:al)?"
_ANY = "(?:damage|attacks?|weapons?|sources?)"

TypeNames = str | tuple[str, ...] | list[str]

HitPoints = Annotated[
    Amendment, Figure("Hit points", form="hp {}", example="40", spelt="hp|hit points?", said="HP")
]
Hardness = Annotated[Amendment, Figure("Hardness", example="8", said="hardness")]
BreakDC = Annotated[
    Amendment,
    Figure("Break DC", "to force it in one go", example="20", said="break DC"),
]

FITTED = "(?:(?<=with )|(?<=and )|(?<=, )|(?<=,))(?:an? )?"  # So that it is no part of a name.
LOCK = Choice(
    "Lock",
    "its pick DC",
    form="{} lock",
    among=lambda tables: tables.locks,
    spelt=f"{FITTED}{{}} lock",
    cue="lock",
)


def armor_class(meaning: str = Figure.meaning) -> Figure:
    return Figure("AC", meaning, example="17", spelt="ac|armou?r class")


_TRAIT_IN_NAME = re.compile(
    r"\b(?:immun\w+|resist\w*|(?:in)?vulnerab\w+|impervious|indestructible|unbreakable"
    r"|(?:in)?flammable|(?!water|weather)\w*proof(?:ed)?)\b"
)


class _TypeList(Several):
    """Some damage types. With `has_nonmagical`, "all" and "nonmagical slashing" are among them."""

    def bound(self, tables: Any, materials: Iterable[str]) -> Self | None:
        if not (word := super().bound(tables, materials)):
            return None
        aliases = other_spellings(word.names) | dict(tables.types.aliases)
        if not tables.types.has_nonmagical:
            return replace(word, aliases=aliases)
        some = [f"{NONMAGICAL} {each}" for each in ("damage", *word.names)]
        return replace(
            word,
            choices=(*word.choices, ALL, some[0]),
            names=(*word.names, ALL, *some),
            aliases=aliases | {"everything": ALL},
        )

    @property
    def spellings(self) -> str:
        if ALL not in self.names:
            return super().spellings
        name = any_of([*(each for each in self.names if " " not in each), *(self.aliases or ())])
        more = rf"(?:(?:,? and |,? or |, ?|/| & )(?:{_NONMAGICAL} )?(?:{name}|{_ANY})\b)*"
        source = rf"(?: damage)?(?: from {_NONMAGICAL} {_ANY})?"
        return self.spelt.format(
            rf"((?:(?:all )?{_NONMAGICAL} (?=(?:{name}|{_ANY})\b)|non )?\w+{more}{source})",
            known=f"((?:{_NONMAGICAL} )?(?:{name}){more})",
        )

    def read(self, text: str) -> tuple[str, ...]:
        """The word "nonmagical" covers each type after it, and "from nonmagical attacks" all."""
        if ALL not in self.names:
            return super().read(text)
        listed, is_nonmagical = re.subn(rf" from {_NONMAGICAL} \w+$", "", text)
        names: list[str] = []
        for each in re.split(",? (?:and|or|&) |, ?|/", listed):
            each, has_word = re.subn(rf"^(?:all )?{_NONMAGICAL} ?", "", each)
            is_nonmagical = is_nonmagical or has_word
            type_ = re.sub(rf" ?\b{_ANY}$", "", each) or (ALL if is_nonmagical else each)
            (name,) = self.check(type_)
            names.append(f"{NONMAGICAL} {name.replace(ALL, 'damage')}" if is_nonmagical else name)
        return self.check(names)

    def check(self, value: Any) -> tuple[str, ...]:
        return _nonmagical_last(super().check(value))

    def both(self, first: Any, second: Any) -> Any:
        return _nonmagical_last(super().both(first, second))


def _nonmagical_last(names: Iterable[str]) -> tuple[str, ...]:
    """When they are written out, that word must not cover the others."""
    return tuple(sorted(names, key=lambda each: NONMAGICAL in each))


def type_list(label: str, meaning: str, spelt: str, **more: Any) -> Several:
    """A word that ends in a list of types, such as "vulnerable to fire and cold"."""
    return _TypeList(label, meaning, spelt=spelt, what="damage type", **more)


def _trait(trait: str, meaning: str, before: str, after: str, cue: str) -> Several:
    spelt = f"(?:{trait} to|{before}) {{}}(?: damage)?|{{known}} ?(?:{after})(?! to)"
    return _spelling(trait, spelt, cue, meaning)


def _spelling(trait: str, spelt: str, cue: str, meaning: str = "") -> Several:
    return type_list(
        f"{trait.title()} to",
        meaning,
        spelt,
        among=lambda tables: tables.types.for_trait(trait),
        may_lead=True,
        cue=cue,
    )


@dataclass(frozen=True, kw_only=True)
class DamagePhrase(Phrase):
    sections: Annotated[
        int | None,
        Count(
            "Sections",
            "broken one after another",
            form="{} sections",
            example="3",
            spelt="sections?",
            cue="section",
        ),
    ] = None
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
        _trait("immune", "no damage", "immunity to", "immune", "immun"),
        # Each has a cue of its own, so that a plain phrase compiles none of these patterns.
        _spelling("immune", "invulnerable to {}(?: damage)?", "invulnerable"),
        _spelling("immune", "impervious to {}(?: damage)?", "impervious"),
        _spelling("immune", "{known} ?proof(?! to)", "proof"),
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
