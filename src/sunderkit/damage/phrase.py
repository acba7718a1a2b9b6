"""The words that the games with typed damage share."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Self

from sunderkit.damage.types import TRAITS, other_spellings
from sunderkit.damage.wording import say
from sunderkit.dice.parts import PHYSICAL
from sunderkit.parsing.phrase import Phrase
from sunderkit.text import listing
from sunderkit.vocabulary.names import folded
from sunderkit.vocabulary.word_types import Amendment, Choice, Count, Figure, Several, any_of

ALL = "all"
NONMAGICAL = "nonmagical"
_NONMAGICAL = "non ?magic(?:al)?"
_ANY_DAMAGE = "(?:damage|attacks?|weapons?|sources?)"

TypeNames = str | tuple[str, ...] | list[str]

HitPoints = Annotated[
    Amendment, Figure("Hit points", form="hp {}", example="40", spelt="hp|hit points?", said="HP")
]
Hardness = Annotated[Amendment, Figure("Hardness", example="8", said="hardness")]
BreakDC = Annotated[
    Amendment,
    Figure("Break DC", "to force it in one go", example="20", said="break DC"),
]

# What must come before a fitting, as in "door with a good lock". A bare "good lock" is an object.
FITTED = "(?:(?<=with )|(?<=and )|(?<=, )|(?<=,))(?:an? )?"
LOCK = Choice(
    "Lock",
    "its pick DC",
    form="{} lock",
    among=lambda tables: tables.locks,
    spelt=f"{FITTED}{{}} lock",
)


def armor_class(meaning: str = Figure.meaning) -> Figure:
    return Figure("AC", meaning, example="17", spelt="ac|armou?r class")


# Words of a trait. One that is left in a name was not understood, and must not pass in silence.
_TRAIT_IN_NAME = re.compile(
    r"\b(?:immun\w+|resist\w*|(?:in)?vulnerab\w+|impervious|indestructible|unbreakable"
    r"|(?:in)?flammable|(?!water|weather)\w*proof(?:ed)?)\b"
)


class _TypeList(Several):
    """Some damage types. Some games also take "all", and the likes of "nonmagical slashing"."""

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
        more = rf"(?:(?:,? and |,? or |, ?|/| & )(?:{_NONMAGICAL} )?(?:{name}|{_ANY_DAMAGE})\b)*"
        source = rf"(?: damage)?(?: from {_NONMAGICAL} {_ANY_DAMAGE})?"
        return self.spelt.format(
            rf"((?:(?:all )?{_NONMAGICAL} (?=(?:{name}|{_ANY_DAMAGE})\b)|non )?\w+{more}{source})",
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
            type_ = re.sub(rf" ?\b{_ANY_DAMAGE}$", "", each) or (ALL if is_nonmagical else each)
            (name,) = self.check(type_)
            names.append(f"{NONMAGICAL} {name.replace(ALL, 'damage')}" if is_nonmagical else name)
        return self.check(names)

    def check(self, value: Any) -> tuple[str, ...]:
        return _nonmagical_last(super().check(value))

    def both(self, first: Any, second: Any) -> Any:
        return _nonmagical_last(super().both(first, second))


def _nonmagical_last(names: Iterable[str]) -> tuple[str, ...]:
    """Sort nonmagical types last. Written out, "nonmagical" would cover every type after it."""
    return tuple(sorted(names, key=lambda each: NONMAGICAL in each))


def type_list(label: str, meaning: str, spelt: str, **more: Any) -> Several:
    """A word that ends in a list of types, such as "vulnerable to fire and cold"."""
    return _TypeList(label, meaning, spelt=spelt, what="damage type", **more)


def _trait_word(trait: str, meaning: str, before: str, after: str) -> Several:
    """The word for a trait, as in "immune to fire".

    `before` and `after` are patterns for its other spellings, before and after the damage types.
    """
    spelt = f"(?:{trait} to|{before}) {{}}(?: damage)?|{{known}} ?(?:{after})(?! to)"
    return _trait_spelling(trait, spelt, meaning)


def _trait_spelling(trait: str, spelt: str, meaning: str = "") -> Several:
    """A word that gives a trait by one pattern. Without a `meaning`, it is not listed in help."""
    return type_list(
        f"{trait.title()} to",
        meaning,
        spelt,
        among=lambda tables: tables.types.for_trait(trait),
        may_lead=True,
    )


class _AdamantineException(Several):
    """The physical types that an adamantine weapon deals in full. To name none is to name all."""

    def read(self, text: str) -> tuple[str, ...]:
        return super().read(text) if text else PHYSICAL

    def says(self, value: Any, *, as_typed: bool = True) -> str:
        return adamantine_clause(value)


def adamantine_clause(types: tuple[str, ...]) -> str:
    """The clause that excepts those types, such as "except adamantine slashing", or "" if none."""
    named = "" if {*types} == {*PHYSICAL} else f" {listing(types)}"
    return f"except adamantine{named}" if types else ""


_EXCEPT_ADAMANTINE = _AdamantineException(
    "Except adamantine",
    "such a weapon ignores resistance and immunity",
    choices=PHYSICAL,
    what="physical damage type",
    spelt="(?:except(?: for| from| against)?|that (?:aren't|are not|isn't|is not)) adamantine"
    "(?: weapons?| {known})?",
)


@dataclass(frozen=True, kw_only=True)
class AdamantinePhrase(Phrase):
    """An object phrase whose resistances and immunities may not hold against adamantine.

    List it after `DamagePhrase` among a phrase's bases, so that its clause follows the traits.
    """

    except_adamantine: Annotated[TypeNames, _EXCEPT_ADAMANTINE] = ()


@dataclass(frozen=True, kw_only=True)
class DamagePhrase(Phrase):
    """An object phrase that may have sections, and traits against damage types."""

    # The types that pasted words such as "all damage except force" leave as the rules have them.
    types_apart: ClassVar[tuple[str, ...]] = ()

    sections: Annotated[
        int | None,
        Count(
            "Sections",
            "broken one after another",
            form="{} sections",
            example="3",
            spelt="sections?",
        ),
    ] = None
    vulnerable: Annotated[
        TypeNames,
        _trait_word("vulnerable", "double damage", "vulnerability to", "vulnerable"),
    ] = ()
    resistant: Annotated[
        TypeNames,
        _trait_word("resistant", "half damage", "resistance to|resists?", "resistant"),
    ] = ()
    immune: Annotated[
        TypeNames,
        _trait_word("immune", "no damage", "immunity to", "immune"),
        _trait_spelling("immune", "invulnerable to {}(?: damage)?"),
        _trait_spelling("immune", "impervious to {}(?: damage)?"),
        _trait_spelling("immune", "{known} ?proof(?! to)"),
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
