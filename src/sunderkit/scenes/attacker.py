"""Someone who works on an object, and when they next act. Renaming a field needs a migration."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from sunderkit import limits
from sunderkit.errors import InvalidInputError
from sunderkit.games import game
from sunderkit.model.acts import Act, Repair
from sunderkit.model.attack import AnyAttack, Attack
from sunderkit.model.ways import Way
from sunderkit.text import one_line, whole

A = TypeVar("A", bound=AnyAttack)

_DC_CLAUSE = re.compile(
    r"[,; ]*(?<![a-z])(?:vs\.? |against )?(?:break )?dc[ :=]*[0-9]+", re.IGNORECASE
)


def names_a_dc(text: str) -> bool:
    """Whether the DC of a way was typed with it, and did not come with an entry that it names."""
    return bool(_DC_CLAUSE.search(text))


@dataclass(frozen=True)
class OwnTerms:
    """The parts of an attacker's own act that something else may replace on one object."""

    text: str
    every: int
    dc: int | None  # A way's DC for no one object: a party entry's, or one typed while on none.

    def __post_init__(self) -> None:
        whole(self.every, "A span, in rounds,", 1, limits.ROUNDS)


@dataclass(frozen=True)
class ObjectDC:
    """A DC that was typed with an attacker's way while they were on an object."""

    object_id: int
    aim: str
    dc: int


@dataclass(frozen=True, kw_only=True)
class Attacker(Generic[A]):
    """Someone with one act: an attack, a way in or a repair. The other two fields are None.

    That is the act in hand, as they make it on the object that they are on. Move them with
    `moved_to`, which leaves behind the pace and the DC that were given for that object.
    """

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
    own: OwnTerms | None = None  # None while `text` and the act in hand are as they were typed.
    dcs: tuple[ObjectDC, ...] = ()  # Those that were left behind, for when they go back.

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
        own = self._own
        act = replace(self.act, every=own.every)
        return act.with_dc(own.dc) if isinstance(act, Way) else act

    @property
    def own_text(self) -> str:
        """The text of `own_act`."""
        return self._own.text

    @property
    def is_paced_here(self) -> bool:
        """Whether work on their object has set a pace in place of their own."""
        return self.act.every != self._own.every

    @property
    def dc_here(self) -> int | None:
        """The DC of their way, if it was typed for the object that they are on."""
        if self.way is None or self.on is None or self.way.dc_yields:
            return None
        is_an_entrys = self.way.label and not names_a_dc(self.text)
        return None if is_an_entrys else self.way.dc

    @property
    def _own(self) -> OwnTerms:
        if self.own:
            return self.own
        if self.way and self.dc_here is not None:
            return OwnTerms(_text_without_dc(self.way, self.text), self.way.every, None)
        return OwnTerms(self.text, self.act.every, self.way.dc if self.way else None)

    @property
    def _all_dcs(self) -> tuple[ObjectDC, ...]:
        if self.way is None or self.on is None or self.dc_here is None:
            return self.dcs
        return (*self.dcs, ObjectDC(self.on, self.way.aim, self.dc_here))

    def dc_for(self, object_id: int | None, way: Way) -> int | None:
        """The DC that was typed for them to make such a try on that object, if any."""
        dcs = {(each.object_id, each.aim): each.dc for each in self._all_dcs}
        return None if object_id is None or way.under else dcs.get((object_id, way.aim))

    def way_on(self, object_id: int) -> Way | None:
        """Their way as they would try it on that object, whether or not they are on it."""
        return self.way and self.moved_to(object_id).way

    def moved_to(self, object_id: int | None) -> Self:
        """On another object, or on none, with their own pace and any DC that was typed for it."""
        if object_id == self.on:
            return self
        act = self.own_act
        if isinstance(act, Way):
            act = act.with_dc(act.dc, yields=True)
        moved = self._holding(self.own_text, act, object_id)
        dc = self.dc_for(object_id, act) if isinstance(act, Way) else None
        return moved if dc is None else moved.with_dc_here(dc)

    def armed(self, text: str, act: Act, object_id: int | None) -> Self:
        """With a newly typed act, on that object. It has no DC or pace from before."""
        if isinstance(act, Way):
            act = act.with_dc(act.dc, yields=object_id is None or not names_a_dc(text))
        return self._holding(text, act, object_id)

    def with_dc_here(self, dc: int) -> Self:
        """With that DC for their way, on the object that they are on."""
        assert self.way
        way = self.way.with_dc(dc)
        return replace(self, way=way, text=way.phrase, own=self._own)

    def _holding(self, text: str, act: Act, object_id: int | None) -> Self:
        """The DC for that act on that object leaves `dcs`, as only the act in hand may hold it."""
        held = (object_id, act.aim) if isinstance(act, Way) else None
        dcs = tuple(each for each in self._all_dcs if (each.object_id, each.aim) != held)
        return replace(self, on=object_id, text=text, own=None, dcs=dcs, **self.fields_for(act))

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
        """At that pace until they leave their object."""
        act = replace(self.act, every=every)
        if isinstance(act, Way) and self.dc_here is None:
            act = act.with_dc(
                act.dc, yields=True
            )  # The new text names it, but not for this object.
        paced = replace(self, text=act.phrase, own=self._own, **self.fields_for(act))
        return paced.starting(round_)

    def _ending_span_in(self, round_: int) -> Self:
        return replace(self, acts_in=round_ if self.span > 1 else 0)


def _text_without_dc(way: Way, text: str) -> str:
    if way.label:
        return _DC_CLAUSE.sub("", text)
    bare = way.with_dc(None)
    if way.picks and not game(way.rules).is_way(bare.phrase):
        bare = replace(bare, name="lockpick")  # With no DC, "pick +9" is a weapon in some games.
    return bare.phrase


AnyAttacker = Attacker[Any]
