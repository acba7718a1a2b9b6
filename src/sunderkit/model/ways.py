"""Other ways in: tries that open an object without damage."""

from dataclasses import dataclass, field, replace
from math import prod
from random import Random
from typing import NamedTuple

from sunderkit import limits
from sunderkit.dice import D20, D100, Expression, check_limits, roll
from sunderkit.errors import SunderError
from sunderkit.model.aids import Aid, d20
from sunderkit.model.degrees import JAMMED, Chances, Degree, chance_of, degree
from sunderkit.model.pace import paced
from sunderkit.model.target import EstimatedDC, Target
from sunderkit.model.wording import say
from sunderkit.text import whole


class Check(NamedTuple):
    """One try at one target as it stands: a roll against a mark."""

    label: str
    dice: Expression
    mark: int
    roll_under: bool = False
    note: str = ""
    needed: int = 1  # The successes that it takes to get through.
    parts: tuple[Expression, Expression] | None = None  # With degrees: its d20, and the rest.
    can_jam: bool = False  # A critical failure makes later tries harder.
    is_estimate: bool = False  # Its mark is our estimate of a DC.

    @property
    def reading(self) -> str:
        under = f"at or under {self.mark}" if self.dice.terms else f"against {self.mark} or under"
        against = under if self.roll_under else f"against DC {self.mark}"
        needed = str(say.successes_needed(count=self.needed)) if self.needed > 1 else ""
        return f"{self.label} ({_joined(f'{self.dice} {against}', self.note, needed)})"

    @property
    def chance(self) -> float:
        """The chance that the try succeeds."""
        from sunderkit.dice.distribution import distribution  # Keeps numpy out of start-up.

        if self.parts:
            return chance_of(Degree.SUCCESS, *self.parts, self.mark)
        dice, mark = (-self.dice, -self.mark) if self.roll_under else (self.dice, self.mark)
        return round(distribution(dice).chance_of_at_least(mark), 12)

    @property
    def chances(self) -> Chances:
        """The chances that the try succeeds, counts twice, or jams the object."""
        twice = jams = 0.0
        if self.parts and self.needed > 1:
            twice = chance_of(Degree.CRITICAL_SUCCESS, *self.parts, self.mark)
        if self.parts and self.can_jam:
            jams = round(1 - chance_of(Degree.FAILURE, *self.parts, self.mark), 12)
        return Chances(self.chance, twice, jams)

    def attempt(self, rng: Random, natural: int | None = None) -> tuple[Degree, str]:
        """Roll the try, for its degree and working. `natural` is a called total's d20."""
        if self.parts:
            die, rest = self.parts
            first, added = roll(die, rng), roll(rest, rng)
            natural = first.total if die.terms else natural
            total = first.total + added.total
            more = (
                f" - {added.shown[1:].lstrip()}" if added.shown[0] == "-" else f" + {added.shown}"
            )
            working = f"{first.shown}{'' if rest == Expression() else more} = {total}"
            counts = say.natural_counts(natural=natural) if natural in (1, 20) else ""
            result = degree(total, self.mark, natural)
            return result, f"{working if self.dice.terms else total}{counts}: {result!s}"
        rolled = roll(self.dice, rng)
        success = rolled.total <= self.mark if self.roll_under else rolled.total >= self.mark
        shown = f"{rolled.shown} = {rolled.total}" if self.dice.terms else rolled.total
        result = Degree.SUCCESS if success else Degree.FAILURE
        return result, f"{shown}: {result!s}"


@dataclass(frozen=True, kw_only=True)
class Way:
    """A way in without damage, such as "pick +5". Scenes store these fields as they are."""

    rules: str = ""
    round_seconds: int = 6
    name: str  # As it was typed: "pick", "Athletics". A bare total has none.
    goal: str = ""  # Which of an object's DCs it is against: "pick", "force", "lift" or "bend".
    bonus: Expression = Expression()  # What is added to the d20.
    under: Expression | None = None  # Dice to roll at or under the mark, in place of a d20.
    total: int | None = None  # What a player rolled, in place of any dice.
    mark: int | None = None  # A DC or chance of its own, in place of the object's DC.
    dc_yields: bool = False  # Its DC was given for no one object, so an object's own DC wins.
    terms: str = ""  # A game's own words for its roll, if it has any.
    aids: tuple[Aid, ...] = ()
    successes: int | None = None  # Those that its lock takes, in place of the object's own.
    note: str = ""
    every: int = 1  # In rounds.
    label: str = field(default="", compare=False)  # The entry that it was named by, if any.

    def __post_init__(self) -> None:
        check_limits(D20, self.bonus)
        if self.successes is not None:
            whole(self.successes, "The number of successes", 1, limits.SUCCESSES)
        whole(self.every, "A span, in rounds,", 1, limits.ROUNDS)
        whole(self.span, "A try's span, in rounds,", 1, limits.ROUNDS)

    @property
    def picks(self) -> bool:
        return self.goal == "pick"

    @property
    def forces(self) -> bool:
        return self.goal in ("force", "lift", "bend")

    @property
    def aim(self) -> str:
        """What it tries to do. Ways with the same aim are against the same DC of an object."""
        return self.goal or self.name.lower()

    @property
    def dc(self) -> int | None:
        """The DC that was typed with it. A chance to roll under is the character's, not a DC."""
        return None if self.under else self.mark

    def with_dc(self, dc: int | None, *, yields: bool = False) -> "Way":
        """Return a copy with another DC. If that `yields`, an object's own DC wins over it."""
        if self.under:
            return self
        return replace(self, mark=dc, dc_yields=yields and dc is not None)

    @property
    def span(self) -> int:
        """The rounds that one try takes."""
        return self.every * prod(aid.tries for aid in self.aids)

    @property
    def phrase(self) -> str:
        """Text that reads back as this way."""
        dc = "" if self.mark is None or self.under else f"dc {self.mark}"
        if self.total is not None:
            rolled = f"{self.name} {self.total}".lstrip()
        elif self.terms:
            rolled = f"{self.name}, {self.terms}"
        else:
            rolled = f"{self.name} {f'{self.mark}%' if self.under else self.bonus.signed}"
        successes = "" if self.successes is None else _counted_successes(self.successes)
        text = _joined(rolled, dc, successes, *(aid.name for aid in self.aids))
        return paced(text, self.every, self.round_seconds)

    @property
    def reading(self) -> str:
        """The way as it was understood, without reference to any target."""
        aside = _joined("" if self.terms else self.note, self.label)
        return f"{self.phrase} ({aside})" if aside else self.phrase

    def __str__(self) -> str:
        return self.reading

    def called_out(self, typed: "Way") -> "Way":
        """Complete a try that was typed for someone whose usual way this is.

        A total is rolled against this way's mark, and already includes all their bonuses.
        """
        is_this = not typed.name or (typed.goal or typed.name) == (self.goal or self.name)
        if typed.total is None or not is_this or (typed.name and typed.mark is not None):
            return typed
        mark = self.mark if typed.mark is None else typed.mark
        total = typed.total
        if self.under:
            total = 100 if self.under == D100 and total == 0 else total  # The dice show 00.
            least, most = self.under.bounds()
            if not least <= total <= most:
                raise say.not_rolled.refusal(dice=self.under, total=total)
        called = replace(self, total=total, mark=mark, bonus=Expression(), aids=(), every=1)
        called = replace(called, successes=typed.successes or self.successes)
        return called if typed.mark is None else replace(called, dc_yields=False)

    def check(
        self, target: Target, remaining: int, *, on_trust: bool = False, jammed: bool = False
    ) -> Check:
        """Work out what must be rolled against a target as it stands.

        Args:
            target: The object that is tried.
            remaining: The points that it has left.
            on_trust: Whether a pick with a mark of its own shows that the object has a lock.
            jammed: Whether a critical failure has made forcing it harder.

        Raises:
            InvalidInputError: If this way cannot be tried on it, or there is no DC.
        """
        if not self.name:
            raise say.total_of_what.refusal(total=self.total)
        if self.forces and target.cannot_be_forced:
            raise say.cannot_be_forced.refusal(name=target.name)
        lock_note = self._check_lock(target, on_trust=on_trust)
        mark, mark_note = self._mark_on(target, remaining)
        rest, aid_notes = self._bonus_with_aids(target)
        notes = [self.note, lock_note, mark_note, *self._forcing_notes(target, remaining)]
        notes += aid_notes
        has_degrees = target.has_degrees and not self.under
        can_jam = has_degrees and self.forces
        die = self._d20
        if self.total is not None:
            die, rest = Expression(constant=self.total), Expression()
        elif can_jam and jammed:
            rest += Expression(constant=JAMMED)
            notes.append(str(say.jammed(penalty=JAMMED)))
        return Check(
            self.name,
            self.under if self.under and self.total is None else die + rest,
            mark,
            roll_under=bool(self.under),
            note=_joined(*notes),
            needed=self.successes_needed(target),
            parts=(die, rest) if has_degrees else None,
            can_jam=can_jam and not jammed,
            is_estimate=self.estimate_on(target, remaining) is not None,
        )

    def successes_needed(self, target: Target) -> int:
        """Return how many successes it takes to get through the target this way."""
        if not self.picks:
            return 1
        estimate = self.estimate_on(target, target.points) if target.successes == 1 else None
        return self.successes or (estimate or target).successes

    def estimate_on(self, target: Target, remaining: int) -> EstimatedDC | None:
        """Return the estimate that it is rolled against, if neither it nor the target has a DC."""
        if self.mark is not None or target.dc_to(self.goal, remaining)[0] is not None:
            return None
        return target.estimated_dc(self.goal, remaining)

    def _check_lock(self, target: Target, *, on_trust: bool) -> str:
        """Refuse a pick where there is no lock to pick. Return a note if a lock is assumed."""
        if self.picks and target.is_sealed:
            raise say.sealed.refusal(name=target.name)
        if self.picks and target.cannot_be_picked:
            raise say.cannot_be_picked.refusal(name=target.name)
        if not self.picks or target.can_be_picked:
            return ""
        if not on_trust or self.mark is None:
            raise say.no_lock.refusal(name=target.name, clause=target.lock_clause)
        return str(say.lock_assumed())

    def _forcing_notes(self, target: Target, remaining: int) -> list[str]:
        """Return the remarks on a try at forcing: on several layers, and on having no tool."""
        notes = []
        if self.goal == "force" and len(target.standing(remaining)) > 1:
            notes.append(str(say.every_layer(layer=target.layer_name)))
        if self.goal == "force" and self.total is None and not self.aids:
            notes.append(target.without_crowbar)
        return notes

    def _bonus_with_aids(self, target: Target) -> tuple[Expression, list[str]]:
        """Return all that is added to the d20 against this target, and a note on each aid."""
        bonus, notes = self.bonus, []
        for aid in self.aids:
            if aid.doors_only and target.kind != "door":
                notes.append(str(say.doors_only()))
            elif aid.bonus:
                bonus += Expression(constant=aid.bonus)
                notes.append(str(say.aid_adds(bonus=aid.bonus, aid=aid.name)))
            else:
                notes.append(aid.name)
        return bonus, notes

    def overruled_dc(self, target: Target, remaining: int) -> int | None:
        """Return the target's own DC if this way has a different one, or else None."""
        if self.dc is None or (self.picks and target.pick_dc is None):
            return None
        listed, _ = target.dc_to(self.goal, remaining)
        return None if listed == self.dc else listed

    def _mark_on(self, target: Target, remaining: int) -> tuple[int, str]:
        """The mark to roll against, and a note on it. Of two DCs, the note names the unused one."""
        listed = self.overruled_dc(target, remaining)
        if listed is not None and self.dc_yields:
            return listed, str(say.dc_set_aside(dc=self.dc))
        if self.mark is not None:
            return self.mark, "" if listed is None else str(say.dc_in_place(dc=listed))
        mark, why = target.dc_to(self.goal, remaining)
        if estimate := self.estimate_on(target, remaining):
            return estimate.dc, _joined(str(say.dc_estimated()), estimate.note, why)
        if mark is None:
            raise target.no_dc(self.goal, replace(self, mark=20).phrase)
        return mark, why

    def why_not(self, target: Target, remaining: int) -> str:
        """Say why it cannot be tried on this target as it stands, or return "" if it can."""
        try:
            self.check(target, remaining)
        except SunderError as error:
            return str(error)
        return ""

    @property
    def _d20(self) -> Expression:
        """The dice for the d20 after any aids, or the number that is taken in its place."""
        if taken := sum(aid.takes for aid in self.aids):
            return Expression(constant=taken)
        edges = {aid.edge for aid in self.aids}
        return d20(advantage=1 in edges, disadvantage=-1 in edges)


def _counted_successes(count: int) -> str:
    return "1 success" if count == 1 else f"{count} successes"


def _joined(*texts: str) -> str:
    return ", ".join(filter(None, texts))
