"""From a name to a game's row: the catalogue's where it has the thing, or else an estimate."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any, Generic, TypeVar

from sunderkit import limits
from sunderkit.parsing.catalogue import Catalogue, Row
from sunderkit.parsing.everyday.description import Description
from sunderkit.parsing.everyday.naming import Name, NamePart, NameReader
from sunderkit.parsing.everyday.substances import Substance, family_of, substance_named
from sunderkit.parsing.everyday.synonyms import terms
from sunderkit.parsing.everyday.things import Thing, thing_named
from sunderkit.parsing.everyday.words import BUILDS, SIZES

R = TypeVar("R", bound=Row)

_PLAIN_KINDS = ("furniture", "lock", "fetters")  # No game has these kinds, so they are "object".


@dataclass(frozen=True)
class Described(Generic[R]):
    """The row that a name comes to, with the description that it was chosen or estimated for."""

    row: R
    description: Description
    is_estimate: bool
    weakened_by: tuple[str, ...]  # The words that halved its points.


@dataclass(frozen=True)
class Estimator(Generic[R]):
    """Turns a name into a row for one game.

    `by_tables` is the game's function that works out a row from a description, by its tables of
    substances and sizes alone. The estimator keeps the result in line with the catalogue's rows.
    """

    catalogue: Catalogue[R]
    reader: NameReader
    by_tables: Callable[[Description], R]

    def describe(self, name: Name, kind: str | None, feet: Fraction | None) -> Described[R]:
        """Find the catalogue's row for a name, or estimate one.

        `kind` and `feet` are the kind and the thickness that were typed as clauses, if any were.
        """
        usual = self._usual(name, kind)
        wanted = self._with_words(usual, name)
        listed = dict(self._listed_forms(usual, name))
        same = next((each for each in listed if self._is_alike(each, wanted)), None)
        if same:
            row = listed[same]
            wanted = replace(wanted, usual=same.usual, row=row)
        else:
            row = self._estimate(wanted, usual, listed)
        weakening = name.parts_about("damage") or self._weak_words_without_effect(
            name, wanted, row, usual, listed
        )
        final = wanted
        if feet or name.thicker != 1:
            thicker = feet * 12 / wanted.usual.inches if feet else name.thicker
            final = replace(wanted, thicker=thicker, is_measured=bool(feet))
            row = _scaled(row, self.by_tables(wanted), self.by_tables(final))
        if weakening:
            row = _with_points_times(row, Fraction(1, 2))
        is_estimate = not same or _main_figures(row) != _main_figures(listed[same])
        if is_estimate:
            row = self._finish_estimate(row, final)
        return Described(row, final, is_estimate, tuple(each.text for each in weakening))

    def _usual(self, name: Name, kind: str | None) -> Description:
        """Describe the thing in its usual size and build, with its catalogue row if it has one.

        Of the name's other words only the substance counts here, since it helps to choose that row.
        """
        thing = name.thing or Thing(name.noun, substance="wood")
        typed = [self.reader.substance(each.value) for each in name.parts_about("substance")]
        row = self._unlisted_in(typed[-1] if typed else None, name)
        row = row or self._row_for(name, typed[-1].family if typed else "")
        if row:
            thing = replace(
                thing,
                kind=row.kind if name.is_row else thing.kind,
                substance=self._substance_of(row) or thing.substance,
                inches=row.inches or thing.inches,
            )
        thing = replace(thing, kind=kind or thing.kind)
        substance = self.reader.substance(thing.substance)
        return Description(thing, substance, thing.size, thing.build, row=row)

    def _unlisted_in(self, substance: Substance | None, name: Name) -> R | None:
        """The game's unlisted row for the thing in that substance, or with None its usual one."""
        if name.is_row or not name.thing:
            return None
        lineage = (substance or self.reader.substance(name.thing.substance)).lineage()
        rows = (self.catalogue.unlisted(f"{each} {name.thing.name}") for each in lineage)
        return next(filter(None, rows), None)

    def _substance_of(self, row: R) -> str | None:
        """The row's substance. Where the game's table gives none, its name may, as "mud" does."""
        if own := substance_named(row.substance):
            return own.name
        return next((part.value for part in self.reader.substances_in(row.name)), None)

    def _row_for(self, name: Name, family: str) -> R | None:
        """The row for the noun or a synonym of it, in that family of substances if there is one."""
        thing = name.thing
        if name.is_row or not thing:
            return self.catalogue.exact(name.noun) if name.is_row else None
        row = self._row_for_own_noun(name, thing, family)
        if row and (not family or family_of(row.substance) == family):
            return row
        return (
            self._row_for_synonym(thing, family)
            or row
            or self._row_for_synonym(thing, family_of(thing.substance))
        )

    def _row_for_synonym(self, thing: Thing, family: str) -> R | None:
        """The row in that substance under the thing's other name, as a door's is for a gate."""
        synonym = thing_named(terms(thing.name))
        if not family or not synonym or synonym == thing:
            return None
        # A row called just "door" is for a door of the usual size, which a gate is not.
        if self.catalogue.has(synonym.name) and synonym.size != thing.size:
            return None
        row = self.catalogue.plainest(f"{family} {synonym.name}")
        return row if row and family_of(row.substance) == family else None

    def _row_for_own_noun(self, name: Name, thing: Thing, family: str) -> R | None:
        """The plainest row for the typed noun or the thing's main name, in that family if any."""
        for noun in (name.noun, thing.name):
            if row := self.catalogue.unlisted(noun):
                return row
            row = self.catalogue.plainest(f"{family} {noun}") if family else None
            if not row or family_of(row.substance) != family:
                row = self.catalogue.plainest(noun)
            if row and (row.kind == thing.kind or row.is_called(noun)):
                return row
        return None

    def _with_words(self, usual: Description, name: Name) -> Description:
        """The usual description, changed by the name's words for substance, size and build.

        Of several substances the most specific counts, and of several builds the strongest.
        """
        substances = [self.reader.substance(each.value) for each in name.parts_about("substance")]
        builds = [each.value for each in name.parts_about("build")]
        if builds and set(builds) != {"flimsy"}:
            builds.append(usual.build)  # A "sturdy" vault door is no weaker for the word.
        return replace(
            usual,
            substance=max(substances, key=lambda s: len([*s.lineage()]), default=usual.substance),
            size=name.size_from(usual.size),
            build=max(builds, key=BUILDS.index, default=usual.build),
        )

    def _listed_forms(self, usual: Description, name: Name) -> Iterator[tuple[Description, R]]:
        """Each catalogue row for some form of the same thing, with a description of that form."""
        row: Any = usual.row
        if not row:
            return
        yield usual, row
        if not name.is_row:
            yield from self._in_other_substances(usual, name)
            yield from self._in_other_sizes_and_builds(usual, name, row)

    def _in_other_substances(
        self, usual: Description, name: Name
    ) -> Iterator[tuple[Description, R]]:
        """The rows for the thing in another family of substances, such as the door of stone."""
        for family in ("wood", "stone", "metal"):
            other = self._row_for(name, family)
            if other and family_of(other.substance) == family != usual.substance.family:
                yield replace(usual, substance=self.reader.substance(family), row=other), other

    def _in_other_sizes_and_builds(
        self, usual: Description, name: Name, row: R
    ) -> Iterator[tuple[Description, R]]:
        """The rows that differ from the usual `row` only in size or build: "strong wooden door"."""
        reader = self.reader.without_rows()
        for other in self.catalogue.with_noun(name.noun, row):
            if family_of(other.substance) != family_of(row.substance):
                continue
            for other_name in map(reader.read, other.names):
                has_other_words = other_name.without("substance", "size", "build", "usual").parts
                if has_other_words or not _is_same_thing(other_name.thing, name.thing):
                    continue
                found = self._with_words(usual, other_name.without("substance"))
                thing = replace(usual.usual, inches=other.inches or usual.usual.inches)
                if (found.size, found.build) != (usual.size, usual.build):
                    yield replace(found, usual=thing), other

    def _is_alike(self, listed: Description, wanted: Description) -> bool:
        """Whether a listed form can stand for the wanted one.

        It must have the same size and build, and a substance that gives the same figures.
        """
        in_its_substance = replace(wanted, substance=listed.substance)
        return (
            (listed.size, listed.build) == (wanted.size, wanted.build)
            and listed.substance.family == wanted.substance.family
            and _main_figures(self.by_tables(in_its_substance))
            == _main_figures(self.by_tables(wanted))
        )

    def _estimate(self, wanted: Description, usual: Description, listed: dict[Description, R]) -> R:
        """Estimate a row by the game's tables, in line with the `listed` rows for the thing.

        The estimate is scaled from the usual form's row. It is then kept no weaker than any weaker
        form, and no tougher than any tougher one.
        """
        row = self.by_tables(wanted)
        if listed and row.scales:
            row = _scaled(listed[usual], self.by_tables(usual), row)
            unknown: dict[str, Any] = dict.fromkeys(row.build_dependent_figures)
            row = replace(row, **unknown)
        for weaker in (each for each in listed if self._is_no_tougher(each, wanted)):
            row = row.bounded(max, listed[weaker])
        # A figure such as a break DC comes from the best-built row, in the same family of
        # substances, that is built no better than this thing. Size does not count.
        as_large = replace(wanted, size=SIZES[-1])
        alike = [each for each in listed if each.substance.family == wanted.substance.family]
        if alike := [each for each in alike if each.is_no_tougher_than(as_large)]:
            best = listed[max(alike, key=lambda each: BUILDS.index(each.build))]
            known: dict[str, Any] = {key: getattr(best, key) for key in row.build_dependent_figures}
            row = replace(row, **known)
        for tougher in (each for each in listed if self._is_no_tougher(wanted, each)):
            row = row.bounded(min, listed[tougher])
        return row

    def _is_no_tougher(self, thing: Description, other: Description) -> bool:
        """Whether `thing` is no tougher than `other` in size, build and substance.

        Two substances of one family are compared by the game's figures, so adamantine outdoes iron.
        """
        if not thing.is_no_tougher_than(other):
            return False
        if thing.substance == other.substance:
            return True
        own = _main_figures(self.by_tables(thing))
        in_other = _main_figures(self.by_tables(replace(thing, substance=other.substance)))
        return all(mine <= theirs for mine, theirs in zip(own, in_other, strict=True))

    def _weak_words_without_effect(
        self,
        name: Name,
        wanted: Description,
        row: R,
        usual: Description,
        listed: dict[Description, R],
    ) -> list[NamePart]:
        """The words such as "flimsy" that have changed no figure of `row`, and so must halve it."""
        weak = [each for each in name.parts_about("build") if each.value == "flimsy"]
        if not weak or wanted.build != "flimsy":
            return weak
        sound = self._estimate(replace(wanted, build=usual.build), usual, listed)
        return weak if _main_figures(sound) == _main_figures(row) else []

    def _finish_estimate(self, row: R, wanted: Description) -> R:
        """The estimated row with the thing's own kind, substance and lock.

        Its points are cut to the limit, unless they come from a thickness that was typed.
        """
        own, thing = substance_named(row.substance), wanted.usual
        is_same_family = own and own.family == wanted.substance.family
        row = replace(
            row,
            kind="object" if thing.kind in _PLAIN_KINDS else thing.kind,
            substance=row.substance if is_same_family else wanted.substance.family,
            has_lock=thing.has_lock or bool(wanted.row and wanted.row.has_lock),
        )
        if getattr(row, row.main_figures[-1]) > limits.POINTS and not wanted.is_measured:
            return _with_points_times(
                row, Fraction(limits.POINTS, getattr(row, row.main_figures[-1]))
            )
        return row


def _is_same_thing(first: Thing | None, second: Thing | None) -> bool:
    """Whether two things are one, or are synonyms as a gate and a door are."""
    return terms(first.name) == terms(second.name) if first and second else first == second


def _main_figures(row: Row) -> list[Any]:
    """The figures by which two rows are compared: the two main ones, and the sections."""
    return [getattr(row, key) for key in (*row.main_figures, "sections")]


def _total_points(row: Row) -> int:
    """The row's points over all its sections."""
    return int(getattr(row, row.main_figures[-1])) * row.sections


def _with_points_times(row: R, times: Fraction) -> R:
    """The row with its points multiplied, and rounded up."""
    points: dict[str, Any] = {
        row.main_figures[-1]: math.ceil(getattr(row, row.main_figures[-1]) * times)
    }
    return replace(row, **points)


def _scaled(row: R, before: R, after: R) -> R:
    """Change a row in the way that the game's tables change from `before` to `after`.

    Its points change in proportion. Any other figure that differs takes its value from `after`.
    """
    points = row.main_figures[-1]
    changes = {
        each.name: getattr(after, each.name)
        for each in fields(row)
        if getattr(before, each.name) != getattr(after, each.name) and each.name != points
    }
    if before.sections != row.sections:  # The catalogue has it whole, as it has a ship.
        changes["sections"] = row.sections
    times = (
        Fraction(_total_points(after), _total_points(before))
        * row.sections
        / changes.get("sections", row.sections)
    )
    return _with_points_times(replace(row, **changes), times)
