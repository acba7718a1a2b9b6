"""Someone who works on an object, and when they next act. Renaming a field needs a migration."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from sunderkit import limits
from sunderkit.errors import InvalidInputError
from sunderkit.model.acts import Act, Repair
from sunderkit.model.attack import AnyAttack, Attack
from sunderkit.model.ways import Way
from sunderkit.text import one_line, whole

A = TypeVar("A", bound=AnyAttack)


@dataclass(frozen=True, kw_only=True)
class Attacker(Generic[A]):
    """Someone with one act: an attack, a way in or a repair. The other two fields are None."""

    id: int
    name: str
    text: str  # The act as it was typed, or as a pasted one was read.
    attack: A | None = None
    way: Way | None = None
    repair: Repair | None = None
    on: int | None = None  # The id of the object that they are working on.
    swung_in: int = 0  # The last round in which they swung.
    swings_used: int = 0  # In that round.
    swung_early: tuple[int, ...] = ()  # The places of any of those that were made out of order.
    entries: tuple[tuple[str, str], ...] = ()  # A party member's, as they were when last armed.
    acts_in: int = 0  # With a span of several rounds: a round that ends one. So does each span on.

    def __post_init__(self) -> None:
        one_line(self.name, "name")
        if [self.attack, self.way, self.repair].count(None) != 2:
            raise InvalidInputError("An attacker has one attack, way in or repair.")
        whole(self.acts_in, "The round that they act in", 0, limits.COUNTER)
        whole(self.swings_used, "The swings used", 0, limits.COUNTER)

    @staticmethod
    def fields_for(act: Act) -> dict[str, Any]:
        sorts = {"attack": Attack, "way": Way, "repair": Repair}
        return {name: act if isinstance(act, sort) else None for name, sort in sorts.items()}

    @property
    def act(self) -> Act:
        act = self.attack or self.way or self.repair
        assert act
        return act

    @property
    def own_act(self) -> Act:
        """Their act without a pace or a DC that holds only on the object that they are on."""
        return self.act

    @property
    def own_text(self) -> str:
        """The text that reads as `own_act`."""
        return self.text

    @property
    def span(self) -> int:
        """The rounds from one of their acts to the next."""
        return self.act.span

    @cached_property
    def swings(self) -> tuple[A, ...]:
        """Those of their attack, each at its place in their round."""
        return self.attack.swings if self.attack else ()

    @property
    def times(self) -> int:
        """The swings in their act. A try or a repair is one."""
        return len(self.swings) or 1

    @property
    def in_hand(self) -> list[str]:
        """The entries that their act was named by."""
        acts: Sequence[Act] = self.swings or [self.act]
        return list(dict.fromkeys(each.label for each in acts if each.label))

    def swings_left(self, round_: int) -> int:
        """None, unless their span ends in that round."""
        if self._span_ends(round_) != round_:
            return 0
        return max(0, self.times - (self.swings_used if self.swung_in == round_ else 0))

    def places_left(self, round_: int) -> list[int]:
        """The places, from 0, of the swings that they still have in that round."""
        early = self.swung_early if self.swung_in == round_ else ()
        places = [place for place in range(self.times) if place not in early]
        return places[-left:] if (left := self.swings_left(round_)) else []

    def swings_to_come(self, round_: int) -> dict[int, A]:
        """By place, those that are left of their attack in that round, as they will be made.

        A multiple attack penalty goes by the swings made before, whatever the order listed.
        """
        made = self.swings_used if self.swung_in == round_ else 0
        left = self.places_left(round_) if self.attack else []
        return {place: self.swings[place].at_place(n) for n, place in enumerate(left, made)}

    def next_places(self, round_: int) -> list[int]:
        """The same, or with none left, a whole round more from where they have got to."""
        made = self.swings_used if self.swung_in == round_ else 0
        return self.places_left(round_) or [(made + n) % self.times for n in range(self.times)]

    def due_in(self, round_: int) -> int:
        """The rounds until they next act, counting that one as 1."""
        return 1 if self.swings_left(round_) else self._span_ends(round_ + 1) - round_ + 1

    def _span_ends(self, round_: int) -> int:
        return max(self.acts_in, round_ + (self.acts_in - round_) % self.span)

    def having_swung(self, round_: int, swings: int, places: Sequence[int] = ()) -> Self:
        """Acting ends their span, even if it was not yet due. `places` may say which were made."""
        earlier, early = (
            (self.swings_used, self.swung_early) if self.swung_in == round_ else (0, ())
        )
        left = self.places_left(round_)
        if list(places) != left[: len(places)]:
            early += tuple(place for place in left if place in places)
        swung = replace(self, swung_in=round_, swings_used=earlier + swings, swung_early=early)
        return swung._ending_span_in(round_)

    def having_waited(self, round_: int, rounds: int) -> Self:
        to_go = self.span if self.swung_in == round_ else self.due_in(round_)
        return self._ending_span_in(round_ + rounds + to_go - 1)

    def starting(self, round_: int) -> Self:
        """At the start of a span: in that round, or in the next if they have acted in it."""
        return self._ending_span_in(round_ + self.span - (self.swung_in != round_))

    def paced(self, every: int, round_: int) -> Self:
        act = replace(self.act, every=every)
        return replace(self, text=act.phrase, **self.fields_for(act)).starting(round_)

    def _ending_span_in(self, round_: int) -> Self:
        return replace(self, acts_in=round_ if self.span > 1 else 0)


AnyAttacker = Attacker[Any]
