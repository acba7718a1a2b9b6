"""A target with traits and sections."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from sunderkit import limits
from sunderkit.damage.phrase import ALL, NONMAGICAL, DamagePhrase
from sunderkit.damage.wording import say
from sunderkit.model.target import Target
from sunderkit.parsing.working import Working
from sunderkit.text import listing, whole


@dataclass(frozen=True)
class Traits:
    """The damage types that an object is vulnerable, resistant and immune to."""

    vulnerable: tuple[str, ...] = ()
    resistant: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()

    @staticmethod
    def typed(phrase: DamagePhrase, *, can_stack: bool = False) -> "Traits":
        """The traits in a phrase. Refuses a type that has two of them.

        With `can_stack`, a type may be both resisted and vulnerable.
        """
        traits = Traits((*phrase.vulnerable,), (*phrase.resistant,), (*phrase.immune,))
        for type_ in traits.types:
            found = [
                trait
                for trait, names in traits.by_trait.items()
                if type_ in names or (trait == "immune" and ALL in names)
            ]
            if len(found) > 1 and (not can_stack or "immune" in found):
                raise say.two_traits.refusal(found[-1], traits=found, type=type_)
        return traits

    @property
    def by_trait(self) -> dict[str, tuple[str, ...]]:
        return {"vulnerable": self.vulnerable, "resistant": self.resistant, "immune": self.immune}

    @property
    def types(self) -> tuple[str, ...]:
        return self.vulnerable + self.resistant + self.immune

    @property
    def clauses(self) -> tuple[str, ...]:
        """Each trait as it would be typed, such as "immune to fire and cold"."""
        return tuple(
            f"{trait} to {listing(names)}" for trait, names in self.by_trait.items() if names
        )

    def beyond(self, usual: "Traits") -> "Traits":
        """These traits without the `usual` immunities, which every object in the game has."""
        return replace(self, immune=tuple(each for each in self.immune if each not in usual.immune))

    def letting_through(self, types: tuple[str, ...], every_type: tuple[str, ...]) -> "Traits":
        """These traits with no resistance or immunity to `types`.

        A trait against all damage, or all nonmagical damage, stays for the rest of `every_type`.
        """
        groups = {
            ALL: every_type,
            f"{NONMAGICAL} damage": tuple(f"{NONMAGICAL} {each}" for each in every_type),
        }

        def kept(names: tuple[str, ...]) -> tuple[str, ...]:
            singly = (each for name in names for each in groups.get(name, (name,)))
            return tuple(each for each in singly if each.split()[-1] not in types)

        return replace(self, resistant=kept(self.resistant), immune=kept(self.immune))

    def over(self, own: "Traits", *, can_stack: bool = False) -> "Traits":
        """Lay these typed traits over an object's `own`, which are kept only for other types.

        With `can_stack`, a resistance and a vulnerability to one type both stay.
        """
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
    """An object in a game with typed damage."""

    layer_name = "section"
    usual_traits: ClassVar[Traits] = Traits()  # The traits that every object in the game has.
    section_feet: ClassVar[int] = 0  # The gap that one section of wall leaves, if the game says.

    traits: Traits = Traits()

    @classmethod
    def from_working(
        cls, working: Working[Any], traits: Traits, *, sections: int | None = None, **own: Any
    ) -> Self:
        """Build the target from the figures that a game has worked out.

        `sections` overrides the number in the phrase or the table. `own` is the game's own fields.
        """
        kind, name = working.kind, own.pop("name", working.name)
        if sections is None and (sections := working.phrase.sections) is None:
            sections = working.row.sections if working.row else 1
        whole(sections, "The number of sections", 1, limits.LAYERS, word="sections")
        lines = {
            "door": say.door_opens,
            "container": say.container_opens,
            "wall": say.wall_opens,
            "weapon": say.weapon_breaks,
            "shield": say.protection_breaks,
            "armor": say.protection_breaks,
            "magic item": say.magic_ends,
        }
        gap = f"a {cls.section_feet}-foot gap" if cls.section_feet else "a gap"
        return working.target(
            cls,
            name=name,
            title=working.title(name if working.row or working.is_custom else ""),
            kind=kind,
            layers=(working[cls.points_name.lower()],) * sections,
            feet=(float(cls.section_feet),) * sections
            if cls.section_feet and kind == "wall"
            else (),
            when_broken=str(lines.get(kind, say.object_falls)(gap=gap)),
            traits=traits,
            **own,
        )

    @property
    def figures(self) -> tuple[str, ...]:
        return (*super().figures, *self.traits.beyond(self.usual_traits).clauses)
