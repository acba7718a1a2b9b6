"""Someone who works on an object, and when they next act. Renaming a field needs a migration."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from sunderkit import limits
from sunderkit.errors import InvalidInputError
from sunderkit.games import game
from sunderkit.lexicon import DC_CLAUSE
from sunderkit.model.acts import Act, RepairWork
from sunderkit.model.attack import AnyAttack, Attack
from sunderkit.model.ways import Way
from sunderkit.text import one_line, whole

A = TypeVar("A", bound=AnyAttack)


def names_a_dc(text: str) -> bool:
    """Whether the text of a way gives a DC itself, as against naming an entry that has one."""
    return bool(DC_CLAUSE.search(text))


@dataclass(frozen=True)
class OwnTerms:
    """An attacker's usual text, pace and DC, kept while one object's pace or DC replaces them.

    Attributes:
        text: Their act as it was typed, without a DC that was for one object.
        every: The rounds from one act to the next.
        dc: A DC that is for no one object: a party entry's, or one typed while on no object.
    """

    text: str
    every: int
    dc: int | None

    def __post_init__(self) -> None:
        whole(self.every, "A span, in rounds,", 1, limits.ROUNDS)


@dataclass(frozen=True)
class ObjectDC:
    """A DC that was typed with an attacker's way while they were on an object."""

    object_id: int
    aim: str  # The `aim` of the way that the DC is for.
    dc: int


@dataclass(frozen=True, kw_only=True)
class Attacker(Generic[A]):
    """Someone in a scene who attacks an object, tries a way into it, or repairs it.

    They have one act, so just one of `attack`, `way` and `repair` is set. It is the act as they
    make it on their present object, with any pace or DC that was given for that object. Move
    them with `moved_to`, which leaves those behind.

    A span is the rounds from one of their acts to the next, and they act in its last round.
    A swing's place is its position among the swings of their attack, counted from 0.

    Attributes:
        id: Their id, which no other attacker or object in the scene ever has.
        name: Their name.
        text: Their act as it was typed, or as a pasted one was read.
        attack: Their attack, if that is their act.
        way: Their way in, if that is their act.
        repair: Their repair, if that is their act.
        on: The id of the object that they are working on, if any.
        swung_in: The last round in which they acted, or 0.
        swings_used: The number of swings that they made in that round.
        swung_early: The places of any of those swings that were made out of order.
        entries: A party member's entries, as names and texts, from when they were last armed.
        acts_in: A round in which they act, if their span is several rounds, and otherwise 0.
            They act again every `span` rounds after it.
        own: Their usual terms, while a pace or a DC for their object replaces those.
        dcs: The DCs that were typed for other objects, kept for when they go back.
    """

    id: int
    name: str
    text: str
    attack: A | None = None
    way: Way | None = None
    repair: RepairWork | None = None
    on: int | None = None
    swung_in: int = 0
    swings_used: int = 0
    swung_early: tuple[int, ...] = ()
    entries: tuple[tuple[str, str], ...] = ()
    acts_in: int = 0
    own: OwnTerms | None = None
    dcs: tuple[ObjectDC, ...] = ()

    def __post_init__(self) -> None:
        one_line(self.name, "name")
        if [self.attack, self.way, self.repair].count(None) != 2:
            raise InvalidInputError("An attacker has one attack, way in or repair.")
        whole(self.acts_in, "The round that they act in", 0, limits.COUNTER)
        whole(self.swings_used, "The swings used", 0, limits.COUNTER)

    @staticmethod
    def fields_for(act: Act) -> dict[str, Any]:
        """The `attack`, `way` and `repair` fields of an attacker who has that act."""
        sorts = {"attack": Attack, "way": Way, "repair": RepairWork}
        return {name: act if isinstance(act, sort) else None for name, sort in sorts.items()}

    @property
    def act(self) -> Act:
        """Their attack, way in or repair, whichever they have."""
        act = self.attack or self.way or self.repair
        assert act
        return act

    @property
    def own_act(self) -> Act:
        """Their act without a pace or a DC that holds only on the object that they are on."""
        own = self._usual_terms
        act = replace(self.act, every=own.every)
        return act.with_dc(own.dc) if isinstance(act, Way) else act

    @property
    def own_text(self) -> str:
        """The text of `own_act`."""
        return self._usual_terms.text

    @property
    def is_paced_here(self) -> bool:
        """Whether work on their object has set a pace in place of their own."""
        return self.act.every != self._usual_terms.every

    @property
    def dc_here(self) -> int | None:
        """The DC of their way, if it was typed for the object that they are on."""
        if self.way is None or self.on is None or self.way.dc_yields:
            return None
        came_with_entry = self.way.label and not names_a_dc(self.text)
        return None if came_with_entry else self.way.dc

    @property
    def _usual_terms(self) -> OwnTerms:
        """Their usual text, pace and DC, whether or not their object has replaced any."""
        if self.own:
            return self.own
        if self.way and self.dc_here is not None:
            return OwnTerms(_text_without_dc(self.way, self.text), self.way.every, None)
        return OwnTerms(self.text, self.act.every, self.way.dc if self.way else None)

    @property
    def _all_dcs(self) -> tuple[ObjectDC, ...]:
        """Every DC that was typed for an object, including the one that they are on."""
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
        """A copy on another object, or on none, at their usual pace and with any DC for it."""
        if object_id == self.on:
            return self
        act = self.own_act
        if isinstance(act, Way):
            act = act.with_dc(act.dc, yields=True)
        moved = self._with_act(self.own_text, act, object_id)
        dc = self.dc_for(object_id, act) if isinstance(act, Way) else None
        return moved if dc is None else moved.with_dc_here(dc)

    def with_typed_act(self, text: str, act: Act, object_id: int | None) -> Self:
        """A copy with a newly typed act, on that object. The act has no DC or pace from before.

        A way's DC holds against the object only if it was typed for it. Any other DC, such as that
        of a party member's entry, `yields` to the object's own.
        """
        if isinstance(act, Way):
            act = act.with_dc(act.dc, yields=object_id is None or not names_a_dc(text))
        return self._with_act(text, act, object_id)

    def with_dc_here(self, dc: int) -> Self:
        """A copy whose way has that DC, for as long as they are on their present object."""
        assert self.way
        way = self.way.with_dc(dc)
        return replace(self, way=way, text=way.phrase, own=self._usual_terms)

    def _with_act(self, text: str, act: Act, object_id: int | None) -> Self:
        """A copy with that act, on that object.

        The DC of the act that they had is kept in `dcs`. Any DC there for the new act and object
        is dropped, so that it is never held both there and in `way`.
        """
        held = (object_id, act.aim) if isinstance(act, Way) else None
        dcs = tuple(each for each in self._all_dcs if (each.object_id, each.aim) != held)
        return replace(self, on=object_id, text=text, own=None, dcs=dcs, **self.fields_for(act))

    @property
    def span(self) -> int:
        """The rounds from one of their acts to the next."""
        return self.act.span

    @cached_property
    def swings(self) -> tuple[A, ...]:
        """The single swings of their attack, in order. There are none for another act."""
        return self.attack.swings if self.attack else ()

    @property
    def times(self) -> int:
        """The number of swings in their act. A try or a repair counts as one."""
        return len(self.swings) or 1

    @property
    def in_hand(self) -> list[str]:
        """The names of the party entries or house attacks that their act uses."""
        acts: Sequence[Act] = self.swings or [self.act]
        return list(dict.fromkeys(each.label for each in acts if each.label))

    def swings_left(self, round_: int) -> int:
        """The number of swings that they still have in that round. It is 0 if they are not due."""
        if self._first_due_from(round_) != round_:
            return 0
        return max(0, self.times - (self.swings_used if self.swung_in == round_ else 0))

    def places_left(self, round_: int) -> list[int]:
        """The places, from 0, of the swings that they still have in that round."""
        early = self.swung_early if self.swung_in == round_ else ()
        places = [place for place in range(self.times) if place not in early]
        return places[-left:] if (left := self.swings_left(round_)) else []

    def swings_to_come(self, round_: int) -> dict[int, A]:
        """The swings that they still have in that round, by place, as each will be made.

        A multiple attack penalty goes by the number of swings made before, not by the place.
        """
        made = self.swings_used if self.swung_in == round_ else 0
        left = self.places_left(round_) if self.attack else []
        return {place: self.swings[place].at_place(n) for n, place in enumerate(left, made)}

    def next_places(self, round_: int) -> list[int]:
        """The places of the swings that they make if they are told to attack in that round.

        Those are the ones that are left. With none left, they make a whole attack more, carrying
        on from the place that they have got to.
        """
        made = self.swings_used if self.swung_in == round_ else 0
        return self.places_left(round_) or [(made + n) % self.times for n in range(self.times)]

    def due_in(self, round_: int) -> int:
        """Count the rounds until they next act.

        Args:
            round_: The present round, which is `scene.clock.round`.

        Returns:
            1 if they can still act in that round, 2 if they act in the next, and so on.
        """
        return 1 if self.swings_left(round_) else self._first_due_from(round_ + 1) - round_ + 1

    def _first_due_from(self, round_: int) -> int:
        """The first round, from that one on, in which they are due to act."""
        return max(self.acts_in, round_ + (self.acts_in - round_) % self.span)

    def having_swung(self, round_: int, swings: int, places: Sequence[int] = ()) -> Self:
        """A copy that has made so many more swings in that round.

        Acting ends their span, even if they were not yet due. `places` says which swings were
        made, if that is known.
        """
        earlier, early = (
            (self.swings_used, self.swung_early) if self.swung_in == round_ else (0, ())
        )
        left = self.places_left(round_)
        if list(places) != left[: len(places)]:
            early += tuple(place for place in left if place in places)
        swung = replace(self, swung_in=round_, swings_used=earlier + swings, swung_early=early)
        return swung._ending_span_in(round_)

    def having_waited(self, round_: int, rounds: int) -> Self:
        """A copy that has rested for so many rounds from that one, and is no nearer to acting."""
        to_go = self.span if self.swung_in == round_ else self.due_in(round_)
        return self._ending_span_in(round_ + rounds + to_go - 1)

    def starting(self, round_: int) -> Self:
        """A copy that begins a new span in that round, or in the next if they have acted in it."""
        return self._ending_span_in(round_ + self.span - (self.swung_in != round_))

    def paced(self, every: int, round_: int) -> Self:
        """A copy that acts every so many rounds, from that round until they leave their object."""
        act = replace(self.act, every=every)
        if isinstance(act, Way) and self.dc_here is None:
            # The new text will name any DC, which must not pass for one typed for this object.
            act = act.with_dc(act.dc, yields=True)
        paced = replace(self, text=act.phrase, own=self._usual_terms, **self.fields_for(act))
        return paced.starting(round_)

    def _ending_span_in(self, round_: int) -> Self:
        """A copy that is due to act in that round."""
        return replace(self, acts_in=round_ if self.span > 1 else 0)


def _text_without_dc(way: Way, text: str) -> str:
    """The text of a way without its DC, such that it still reads as the same way."""
    if way.label:
        return DC_CLAUSE.sub("", text)
    bare = way.with_dc(None)
    if way.picks and not game(way.rules).is_way(bare.phrase):
        bare = replace(bare, name="lockpick")  # With no DC, "pick +9" is a weapon in some games.
    return bare.phrase


AnyAttacker = Attacker[Any]
