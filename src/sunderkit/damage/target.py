"""A target with traits and sections."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from sunderkit import limits
from sunderkit.damage.types import DamageTypes
from sunderkit.errors import InvalidInputError
from sunderkit.model.building import no_carry_over
from sunderkit.model.target import Target
from sunderkit.reading.clauses import Clause, figure
from sunderkit.reading.modifiers import Modifier
from sunderkit.text import listing, whole

TypeNames = str | tuple[str, ...] | list[str]

SECTIONS = figure("sections", "sections?")
SECTIONS_MODIFIER = Modifier("Sections", "{} sections", "broken one after another", example="3")

_TRAIT_WORDS = {
    "vulnerable": "vulnerable to|vulnerability to",
    "resistant": "resistant to|resistance to|resists?",
    "immune": "immune to|immunity to",
}
_TRAIT_MEANINGS = {"vulnerable": "double damage", "resistant": "half damage", "immune": "no damage"}


@dataclass(frozen=True)
class Traits:
    vulnerable: tuple[str, ...] = ()
    resistant: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()

    @staticmethod
    def typed(types: DamageTypes, *, can_stack: bool = False, **given: TypeNames) -> "Traits":
        """The traits in a phrase. With `can_stack`, a type may be resisted and vulnerable."""
        traits = Traits(**{trait: types.each(names) for trait, names in given.items()})
        for type_ in traits.types:
            found = [trait for trait, names in traits.by_trait.items() if type_ in names]
            if len(found) > 1 and (not can_stack or "immune" in found):
                raise InvalidInputError(f"It cannot be {listing(found)} to {type_}. Keep one.")
        return traits

    @property
    def by_trait(self) -> dict[str, tuple[str, ...]]:
        return {"vulnerable": self.vulnerable, "resistant": self.resistant, "immune": self.immune}

    @property
    def types(self) -> tuple[str, ...]:
        return self.vulnerable + self.resistant + self.immune

    @property
    def clauses(self) -> tuple[str, ...]:
        return tuple(
            f"{trait} to {listing(names)}" for trait, names in self.by_trait.items() if names
        )

    def beyond(self, usual: "Traits") -> "Traits":
        """Without the immunities that every object has, which need no mention."""
        return replace(self, immune=tuple(each for each in self.immune if each not in usual.immune))

    def over(self, own: "Traits", *, can_stack: bool = False) -> "Traits":
        """These traits in place of an object's own, type by type."""
        replaced = self.immune if can_stack else self.types

        def merged(
            typed: tuple[str, ...], kept: tuple[str, ...], gone: tuple[str, ...]
        ) -> tuple[str, ...]:
            return tuple(dict.fromkeys((*(name for name in kept if name not in gone), *typed)))

        return Traits(
            merged(self.vulnerable, own.vulnerable, replaced),
            merged(self.resistant, own.resistant, replaced),
            merged(self.immune, own.immune, self.types),
        )


@dataclass(frozen=True, kw_only=True)
class DamageTarget(Target):
    layer_name: ClassVar[str] = "section"

    substance: str = "other"
    traits: Traits = Traits()


def trait_clauses(types: DamageTypes, *traits: str) -> tuple[Clause, ...]:
    """For the traits that a game has; by default all three."""
    return tuple(types.clause(trait, _TRAIT_WORDS[trait]) for trait in traits or _TRAIT_WORDS)


def trait_modifiers(types: DamageTypes, *traits: str) -> tuple[Modifier, ...]:
    return tuple(
        Modifier(f"{trait.title()} to", f"{trait} to {{}}", _TRAIT_MEANINGS[trait], types.names)
        for trait in traits or _TRAIT_WORDS
    )


def in_sections(points: int, sections: int) -> tuple[int, ...]:
    return (points,) * whole(sections, "The number of sections", 1, limits.LAYERS)


def section_rulings(sections: int) -> list[str]:
    return [no_carry_over(DamageTarget.layer_name)] if sections != 1 else []


def titled(name: str, figures: Mapping[str, int | None], sections: int, *clauses: str) -> str:
    """A name, followed by what was typed to change it."""
    typed = [f"{label} {value}" for label, value in figures.items() if value is not None]
    return ", ".join(
        filter(None, [name, *typed, f"{sections} sections" * (sections != 1), *clauses])
    )


def what_gives_way(kind: str, fallen: str, gap: str = "a gap") -> str:
    return {
        "door": "The way through is open.",
        "container": "It gives up its contents.",
        "wall": f"The wall has {gap} for each section that falls.",
    }.get(kind, f"It is {fallen}.")
