"""An attack, and the swing that its rule is worked out on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import chain
from types import GenericAlias
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from sunderkit import limits
from sunderkit.dice import ZERO, Amount, Expression
from sunderkit.dice.amount import Branch
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.model.pace import paced
from sunderkit.model.rulings import Option, Ruling, Switches
from sunderkit.model.target import Target
from sunderkit.model.wording import say
from sunderkit.scanner import Scan
from sunderkit.text import quote, whole
from sunderkit.vocabulary.words import Word, bound_words, said_by, words_of
from sunderkit.wording import Line

if TYPE_CHECKING:
    from sunderkit.model.ways import Way

T = TypeVar("T", bound=Target)


class Swing(ABC):
    """Gives a rule its dice and takes down its working.

    A rolled swing hands the rule one total for each roll, and the odds hand it all of them,
    so a rule is written once and the two cannot drift apart.
    """

    def __init__(self, switches: Switches) -> None:
        self.switches = switches
        self.steps: list[Line] = []  # Arithmetic, which only a rolled swing has a use for.
        self.notes: list[Line] = []
        self.rulings: list[str] = []
        self.landed = True

    @abstractmethod
    def roll(self, dice: Expression, label: str = "") -> Amount:
        """Roll dice. Separate rolls in one swing need separate labels."""

    def step(self, line: Line) -> None:
        """Record a line of arithmetic."""
        self.steps.append(line)

    def note(self, line: Line) -> None:
        """Record a remark, which the odds show too."""
        self.notes.append(line)

    def option(self, ruling: Ruling) -> Option:
        """Return the option of a ruling that is in force for this target."""
        return ruling.value(self.switches)

    def follow(self, ruling: Ruling, **figures: object) -> None:
        """Record that the answer depends on a ruling."""
        self.rulings.append(ruling.said(self.switches, **figures))

    def miss(self, why: Line) -> Amount:
        """Record that the swing missed and why, and return no points."""
        self.step(why)
        self.landed = False
        return ZERO

    def naturals(self, d20: Amount, *, usual: Branch, twenty: Branch) -> Amount:
        """Branch on a d20: a natural 1 misses, a 20 takes `twenty`, and the rest `usual`."""
        return d20.split(
            2,
            below=lambda _: self.miss(say.natural_1()),
            reached=lambda higher: higher.split(20, below=usual, reached=twenty),
        )

    def add_up(self, amounts: Sequence[Amount]) -> Amount:
        """Add up some amounts, and record the sum if there is more than one."""
        result = total(amounts)
        if len(amounts) > 1:
            self.step(say.sum(amounts=amounts, total=result))
        return result

    def halve(self, amount: Amount, why: object, *, round_up: bool = False) -> Amount:
        """Halve an amount, and add a step that gives the reason."""
        half = (amount + 1 if round_up else amount) // 2
        self.step(say.halved(amount=amount, why=why, result=half))
        return half

    def double(self, amount: Amount, why: object) -> Amount:
        """Double an amount, and add a step that gives the reason."""
        twice = amount * 2
        self.step(say.doubled(amount=amount, why=why, result=twice))
        return twice


def total(amounts: Iterable[Amount]) -> Amount:
    """The sum of the amounts, which is zero if there are none."""
    start: Amount = ZERO
    return sum(amounts, start)


@dataclass(frozen=True, kw_only=True)
class Attack(ABC, Generic[T]):
    """What one attacker does in a round: one swing or several. Get one from `Game.attack`.

    Printing it gives the attack as it was understood, in the words that the commands use. Each
    game's subclass adds its own dice and qualities. Scenes store these fields as they are, so
    renaming one needs a migration.

    Attributes:
        times: How many times the first swing is made.
        then: The unlike swings that follow it.
        every: The rounds from one attack to the next.
        label: The name of the campaign entry that it came from, if any.
        set_aside: The pieces of its text that changed nothing, such as a character's name.

    Raises:
        InvalidInputError: If `times` or `every` is under 1, or a later swing has its own pace.
        LimitError: If there are too many swings, or the span is too long.
    """

    rules: ClassVar[str]
    round_seconds: ClassVar[int]

    times: int = 1
    then: tuple[Self, ...] = ()  # These have no `then` or `every` of their own.
    every: int = 1  # It makes them all at the end of each span of so many rounds.
    label: str = field(default="", compare=False)  # The entry that it was named by, if any.
    set_aside: tuple[str, ...] = field(default=(), compare=False)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # msgspec, which reads stored attacks, does not know `Self`.
        cls.__annotations__["then"] = GenericAlias(tuple, (cls, ...))

    def __post_init__(self) -> None:
        _check_count(self.times)
        if self.then:
            if any(type(e) is not type(self) or e.then or e.every != 1 for e in self.then):
                raise say.bad_later_swing.refusal()
            _check_count(self.times + sum(each.times for each in self.then))
        if self.every != 1:
            whole(self.every, "A span, in rounds,", 1, limits.ROUNDS)

    @property
    def span(self) -> int:
        """The rounds from one attack to the next."""
        return self.every

    @property
    def swings(self) -> tuple[Self, ...]:
        """Its single swings, in the order of the attacker's round. Each is an attack of its own.

        A single swing gives just itself.
        """
        if self.times == 1 and not self.then:
            return (self,)
        runs = (
            [replace(r, times=1, then=(), every=self.every)] * r.times for r in (self, *self.then)
        )
        return tuple(swing.at_place(place) for place, swing in enumerate(chain(*runs)))

    def at_place(self, place: int) -> Self:
        """Return this swing as it is after `place` earlier swings in the same round."""
        return self

    @property
    def _runs(self) -> tuple[Self, ...]:
        """The attack as runs of like swings, such as "2x claw" and "bite", with no pace."""
        return (replace(self, then=(), every=1), *self.then)

    def followed_by(self, later: Iterable[Self]) -> Self:
        """Return this attack with the swings of the later ones after its own."""
        return replace(self, then=(*self.then, *(run for each in later for run in each._runs)))

    def repeated(self, count: int) -> Self:
        """Return an attack that makes all these swings `count` times in a round."""
        if not self.then:
            return replace(self, times=count * self.times)
        _check_count(count)
        return self.followed_by([self] * (count - 1))

    @classmethod
    def bound_words(cls, tables: Any) -> tuple[Word, ...]:
        """The words that its text may have, in the order that they are looked for."""
        return bound_words(cls, tables)

    @classmethod
    @abstractmethod
    def read(cls, scan: Scan, words: Sequence[Word], by: "AnyAttack | None") -> Self:
        """Read one swing, or several if the game has a way of its own to write them.

        `by` is the usual attack of whoever makes it, if that is known.
        """

    @classmethod
    def in_place_of(cls, way: "Way") -> Self | None:
        """Return the attack that the game makes of a way in, or None if it stays a way."""
        return None

    @classmethod
    def read_pasted(
        cls, text: str, words: Sequence[Word], read: Callable[[str], Self]
    ) -> Self | None:
        """Read a stat block's line, or return None. `read` reads ordinary attack text."""
        return None

    def check_against(self, target: T) -> None:
        """Refuse a hit whose meaning is unclear against this target, before it is dealt."""

    def check_repeatable(self) -> None:
        """Refuse an attack that holds for one swing only, where one for every round is wanted."""

    @abstractmethod
    def points(self, target: T, swing: Swing) -> Amount:
        """The game's rule: the points that one swing takes.

        It never gives fewer points for a higher total, and it uses each amount once.
        """

    @abstractmethod
    def written_dice(self, *, as_typed: bool) -> str:
        """Write the swing's dice without its words, as typed or as an answer says them."""

    def qualities(self, *, as_typed: bool = False) -> tuple[str, ...]:
        """Write each word that the swing has, such as "ranged", in the order declared."""
        keys = [each.name for each in fields(self)]
        words = sorted(words_of(type(self)), key=lambda word: keys.index(word.key))
        return tuple(said_by(self, words, as_typed=as_typed).values())

    @property
    def reading(self) -> str:
        """Its first swing, as it was understood."""
        read = ", ".join([self.written_dice(as_typed=False), *self.qualities()])
        read = paced(read, self.every, self.round_seconds)
        return f"{read} ({self.label})" if self.label else read

    @property
    def phrase(self) -> str:
        """Text that reads back as this attack."""
        swing = ", ".join([self.written_dice(as_typed=True), *self.qualities(as_typed=True)])
        first = f"{self.times}x {swing}" if self.times > 1 else swing
        runs = " then ".join([first, *(each.phrase for each in self.then)])
        return paced(runs, self.every, self.round_seconds)

    @abstractmethod
    def called_out(self, typed: Self, targets: Sequence[T] | None) -> Self:
        """Complete a hit that was typed for the attacker whose usual attack this is.

        The hit gets this weapon's qualities, unless it names another weapon. If `targets` is
        None, the result must be right against any target.
        """

    @abstractmethod
    def weapon_alone(self) -> Self:
        """Return one swing, without the words that decide whether it hits."""

    def left_off(self, called: Self) -> tuple[str, ...]:
        """List the qualities of this attacker's weapon that a called-out hit lacks."""
        weapon = self.weapon_alone()
        lost = (word for word in words_of(type(self)) if getattr(called, word.key) == word.default)
        return tuple(said_by(weapon, lost, as_typed=False).values())

    @property
    @abstractmethod
    def is_total_of_zero(self) -> bool:
        """Whether it has no dice to roll and its amount is 0, which is how a GM records a miss."""

    @property
    def main_type(self) -> str:
        """Its weapon's damage type, in a game that has them."""
        return ""

    def with_type(self, type_: str) -> Self:
        """Return a copy whose weapon has this damage type, in a game that has types."""
        return self

    def given(self) -> dict[str, Any]:
        """Return the fields that differ from their defaults: the words that were typed."""
        values = ((each, getattr(self, each.name)) for each in fields(self))
        return {each.name: value for each, value in values if value != each.default}

    @abstractmethod
    def remedy(self, target: T) -> Sequence[Line]:
        """Say why this attack cannot harm the target, and what would."""

    def why_wrong_tool(self, target: T) -> Line | None:
        """Say why common sense rules out this attack, or None. This changes no figure."""
        return None

    def is_resisted_by(self, target: T) -> bool:
        """Whether all of its damage is of types that the target resists."""
        return False

    def breach(self, target: T) -> str:
        """Say what breaking the target with this attack does."""
        return target.when_broken

    def __str__(self) -> str:
        if self.then:
            return paced(" then ".join(map(str, self._runs)), self.every, self.round_seconds)
        return f"{self.times}x {self.reading}" if self.times > 1 else self.reading


AnyAttack = Attack[Any]


def _check_count(swings: int) -> None:
    whole(swings, "The number of swings in a round", 1, limits.SWINGS)


def check_is_target(target: object) -> None:
    """Refuse anything else that a caller passes for a target, such as its phrase."""
    if not isinstance(target, Target):
        raise InvalidInputError(f"{quote(target)} is not a target. Read it with game.target().")


def each_swing(target: Target, attacks: Iterable[AnyAttack]) -> tuple[AnyAttack, ...]:
    """Split attacks into single swings. Refuse any that are not of the target's game."""
    check_is_target(target)
    if isinstance(attacks, str) or not isinstance(attacks, Iterable):
        raise InvalidInputError("Give the attacks as a list.")
    swings: list[AnyAttack] = []
    for attack in attacks:
        if not isinstance(attack, Attack):
            why = "It deals no damage" if hasattr(attack, "span") else "Read it with game.attack()"
            raise InvalidInputError(f"{quote(attack)} is not an attack. {why}.")
        if attack.rules != target.rules:
            raise InvalidInputError(
                f"{quote(attack)} is an attack of {attack.rules}, and {quote(target.name)} an "
                f"object of {target.rules}. Read both with one game."
            )
        swings += attack.swings
    if not swings:
        raise InvalidInputError("There is no attack. Give at least one.")
    return tuple(swings)


def one_round(target: Target, attacks: Iterable[AnyAttack]) -> tuple[AnyAttack, ...]:
    """Split attacks into single swings, and refuse more than one round may have."""
    swings = each_swing(target, attacks)
    if len(swings) > limits.SWINGS:
        raise LimitError(f"That is {len(swings)} swings a round; the limit is {limits.SWINGS}.")
    return swings
