"""From a name to a game's row: the catalogue's where it has the thing, or else an estimate."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any, Generic, TypeVar

from sunderkit import limits
from sunderkit.parsing.catalogue import Catalogue, Row
from sunderkit.parsing.everyday.description import Description
from sunderkit.parsing.everyday.naming import Name, NameReader, Said
from sunderkit.parsing.everyday.substances import Substance, family_of, substance_named
from sunderkit.parsing.everyday.synonyms import terms
from sunderkit.parsing.everyday.things import Thing, thing_named
from sunderkit.parsing.everyday.words import BUILDS, SIZES

R = TypeVar("R", bound=Row)

_PLAIN_KINDS = ("furniture", "lock", "fetters")  # No game has a rule for these as such.


@dataclass(frozen=True)
class Described(Generic[R]):
    row: R
    description: Description
    is_estimate: bool
    weakened_by: tuple[str, ...]  # The words that halved its points.


@dataclass(frozen=True)
class Estimator(Generic[R]):
    """`by_tables` is the game's function, which knows nothing of the catalogue's own rows."""

    catalogue: Catalogue[R]
    reader: NameReader
    by_tables: Callable[[Description], R]

    def describe(self, name: Name, kind: str | None, feet: Fraction | None) -> Described[R]:
        usual = self._usual(name, kind)
        wanted = self._with_words(usual, name)
        listed = dict(self._listed(usual, name))
        same = next((each for each in listed if self._is_alike(each, wanted)), None)
        if same:
            row, wanted = listed[same], replace(wanted, usual=same.usual, row=listed[same])
        else:
            row = self._fitted(wanted, usual, listed)
        weak = name.saying("damage") or self._untold_weakness(name, wanted, row, usual, listed)
        thick = wanted
        if feet or name.thicker != 1:
            thicker = feet * 12 / wanted.usual.inches if feet else name.thicker
            thick = replace(wanted, thicker=thicker, is_measured=bool(feet))
            row = _scaled(row, self.by_tables(wanted), self.by_tables(thick))
        if weak:
            row = _with_points(row, Fraction(1, 2))
        is_estimate = not same or _figures(row) != _figures(listed[same])
        row = self._as_thing(row, thick) if is_estimate else row
        return Described(row, thick, is_estimate, tuple(each.text for each in weak))

    def _usual(self, name: Name, kind: str | None) -> Description:
        """The thing with no word but its substance, as the catalogue has it if it does."""
        thing = name.thing or Thing(name.noun, substance="wood")
        typed = [self.reader.substance(each.value) for each in name.saying("substance")]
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
        """The row that a game gives the thing in just that substance, or else in its usual one."""
        if name.is_row or not name.thing:
            return None
        lineage = (substance or self.reader.substance(name.thing.substance)).lineage()
        rows = (self.catalogue.unlisted(f"{each} {name.thing.name}") for each in lineage)
        return next(filter(None, rows), None)

    def _substance_of(self, row: R) -> str | None:
        """The row's substance. Where the game's table gives none, its name may, as "mud" does."""
        if own := substance_named(row.substance):
            return own.name
        return next((said.value for said in self.reader.substances_in(row.name)), None)

    def _row_for(self, name: Name, family: str) -> R | None:
        """The row for the noun or for a synonym of it: in that substance, if there is one."""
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
        substances = [self.reader.substance(each.value) for each in name.saying("substance")]
        builds = [each.value for each in name.saying("build")]
        if builds and set(builds) != {"flimsy"}:
            builds.append(usual.build)  # A "sturdy" vault door is no weaker for the word.
        return replace(
            usual,
            substance=max(substances, key=lambda s: len([*s.lineage()]), default=usual.substance),
            size=name.size_from(usual.size),
            build=max(builds, key=BUILDS.index, default=usual.build),
        )

    def _listed(self, usual: Description, name: Name) -> Iterator[tuple[Description, R]]:
        """The catalogue's rows for the same thing, of those that are named by plain words."""
        row: Any = usual.row
        if not row:
            return
        yield usual, row
        for family in () if name.is_row else ("wood", "stone", "metal"):
            other = self._row_for(name, family)
            if other and family_of(other.substance) == family != usual.substance.family:
                yield replace(usual, substance=self.reader.substance(family), row=other), other
        reader = self.reader.without_rows()
        for other in () if name.is_row else self.catalogue.with_noun(name.noun, row):
            for text in other.names:
                own = reader.read(text)
                is_plain = not own.without("substance", "size", "build", "usual").said
                if (
                    _is_same_thing(own.thing, name.thing)
                    and is_plain
                    and family_of(other.substance) == family_of(row.substance)
                ):
                    found = self._with_words(usual, own.without("substance"))
                    thing = replace(usual.usual, inches=other.inches or usual.usual.inches)
                    if (found.size, found.build) != (usual.size, usual.build):
                        yield replace(found, usual=thing), other

    def _is_alike(self, listed: Description, wanted: Description) -> bool:
        in_its_substance = replace(wanted, substance=listed.substance)
        return (
            (listed.size, listed.build) == (wanted.size, wanted.build)
            and listed.substance.family == wanted.substance.family
            and _figures(self.by_tables(in_its_substance)) == _figures(self.by_tables(wanted))
        )

    def _fitted(self, wanted: Description, usual: Description, listed: dict[Description, R]) -> R:
        """By the tables, but in line with the catalogue's rows for the same thing."""
        row = self.by_tables(wanted)
        if listed and row.scales:
            row = _scaled(listed[usual], self.by_tables(usual), row)
            unknown: dict[str, Any] = dict.fromkeys(row.of_its_make)
            row = replace(row, **unknown)
        for weaker in (each for each in listed if self._is_no_tougher(each, wanted)):
            row = row.bounded(max, listed[weaker])
        # Such figures as a break DC are those of the best row that it is as well made as.
        as_large = replace(wanted, size=SIZES[-1])
        alike = [e for e in listed if e.substance.family == wanted.substance.family]
        if alike := [each for each in alike if each.is_no_tougher_than(as_large)]:
            best = listed[max(alike, key=lambda each: BUILDS.index(each.build))]
            known: dict[str, Any] = {key: getattr(best, key) for key in row.of_its_make}
            row = replace(row, **known)
        for tougher in (each for each in listed if self._is_no_tougher(wanted, each)):
            row = row.bounded(min, listed[tougher])
        return row

    def _is_no_tougher(self, thing: Description, other: Description) -> bool:
        """Between substances the game's tables have the last word: adamantine outdoes iron."""
        if not thing.is_no_tougher_than(other):
            return False
        if thing.substance == other.substance:
            return True
        own = _figures(self.by_tables(thing))
        in_other = _figures(self.by_tables(replace(thing, substance=other.substance)))
        return all(mine <= theirs for mine, theirs in zip(own, in_other, strict=True))

    def _untold_weakness(
        self,
        name: Name,
        wanted: Description,
        row: R,
        usual: Description,
        listed: dict[Description, R],
    ) -> list[Said]:
        """Words such as "rotten", where they would otherwise change no figure."""
        weak = [each for each in name.saying("build") if each.value == "flimsy"]
        if not weak or wanted.build != "flimsy":
            return weak
        sound = self._fitted(replace(wanted, build=usual.build), usual, listed)
        return weak if _figures(sound) == _figures(row) else []

    def _as_thing(self, row: R, wanted: Description) -> R:
        own, thing = substance_named(row.substance), wanted.usual
        is_kin = own and own.family == wanted.substance.family
        row = replace(
            row,
            kind="object" if thing.kind in _PLAIN_KINDS else thing.kind,
            substance=row.substance if is_kin else wanted.substance.family,
            has_lock=thing.has_lock or bool(wanted.row and wanted.row.has_lock),
        )
        if getattr(row, row.main[-1]) > limits.POINTS and not wanted.is_measured:
            return _with_points(row, Fraction(limits.POINTS, getattr(row, row.main[-1])))
        return row


def _is_same_thing(first: Thing | None, second: Thing | None) -> bool:
    return terms(first.name) == terms(second.name) if first and second else first == second


def _figures(row: Row) -> list[Any]:
    return [getattr(row, key) for key in (*row.main, "sections")]


def _total(row: Row) -> int:
    return int(getattr(row, row.main[-1])) * row.sections


def _with_points(row: R, times: Fraction) -> R:
    points: dict[str, Any] = {row.main[-1]: math.ceil(getattr(row, row.main[-1]) * times)}
    return replace(row, **points)


def _scaled(row: R, before: R, after: R) -> R:
    """The row, changed as the tables' own figures change: its points in proportion."""
    points = row.main[-1]
    changes = {
        each.name: getattr(after, each.name)
        for each in fields(row)
        if getattr(before, each.name) != getattr(after, each.name) and each.name != points
    }
    if before.sections != row.sections:  # The catalogue has it whole, as it has a ship.
        changes["sections"] = row.sections
    times = (
        Fraction(_total(after), _total(before))
        * row.sections
        / changes.get("sections", row.sections)
    )
    return _with_points(replace(row, **changes), times)
