"""Reading an attack, a way in or a repair from a line with no `every`."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Generic, TypeVar

from sunderkit.errors import InvalidInputError, Offer, SunderError
from sunderkit.lexicon import SWING_COUNT
from sunderkit.model.aids import Aid
from sunderkit.model.attack import AnyAttack
from sunderkit.parsing.sequence import has_then, read_in_order, split_at_then
from sunderkit.parsing.wording import say
from sunderkit.vocabulary.words import Word
from sunderkit.wording import Line

if TYPE_CHECKING:  # A command with no way in or repair starts without these.
    from sunderkit.model.acts import Act, RepairWork
    from sunderkit.model.ways import Way
    from sunderkit.parsing.way_reader import WayReader

A = TypeVar("A", bound=AnyAttack, covariant=True)

# "14 x 2", "14x2", "3× 14" and "3×2d10" could each be a product or a number of swings.
_SWINGS_OR_TIMES = re.compile(
    r"([0-9]+)(?:(?: x ?|x)(?=[0-9]+(?![0-9d]))|× | ?× ?(?=[+a-z]|[0-9]+d))", re.IGNORECASE
)
_WEAPON_OR_WAY = ("force", "pick")  # How a way may begin that would also read as damage.


class ActLineParser(Generic[A]):
    """One game's reader of an act's strict line, which has no `every`.

    Args:
        attack_type: The game's class of attacks, which reads a single swing.
        attack_grammar: Every word that an attack takes.
        aids: Gives the words that change a d20 try. It is called only once a way is read.
        read_own_way: Reads a way in that has a form of the game's own, or gives None.
        pick_is_weapon: Whether "pick +30" is an attack with a pick, and no try at a lock.
    """

    def __init__(
        self,
        attack_type: type[A],
        attack_grammar: tuple[Word, ...],
        aids: Callable[[], Iterable[Aid]],
        read_own_way: Callable[[str], "Way | None"],
        *,
        pick_is_weapon: bool,
    ) -> None:
        self.attack_type = attack_type
        self.attack_grammar = attack_grammar
        self.pick_is_weapon = pick_is_weapon
        self._aids = aids
        self._read_own_way = read_own_way

    def read_attack(self, line: str, by: AnyAttack | None) -> A:
        """Read a round's swings, as in "2x claw then bite". `by` is the usual attack."""
        if not has_then(line):
            return self._read_repeated(line, by)
        pieces = split_at_then(line)
        if any(
            self._named_way_or_repair(each) and not self._is_attack(each, by) for each in pieces
        ):
            raise say.then_joins_swings.refusal()
        return read_in_order(pieces, lambda piece: self._read_repeated(piece, by))

    def _is_attack(self, line: str, by: AnyAttack | None) -> bool:
        try:
            self._read_repeated(line, by)
        except SunderError:
            return False
        return True

    def _read_repeated(self, line: str, by: AnyAttack | None) -> A:
        """Read one kind of swing, with any count such as "2x" in front of it."""
        is_counted = line[:1].isdigit()
        if is_counted and (unclear := _SWINGS_OR_TIMES.match(line)):
            count, rest = unclear[1], line[unclear.end() :]
            swings = Offer(f"{count}x {rest}", f"for {count} swings")
            raise say.swings_or_times.refusal(
                offers=[swings, Offer(f"{count}*{rest}", "to multiply")]
            )
        repeat = SWING_COUNT.match(line) if is_counted else None
        start = repeat.end() if repeat else 0
        try:
            attack = self.read_swing(line[start:], by)
        except SunderError as error:
            first, last = error.span or (0, len(line) - start)
            error.span = start + first, start + last
            if other := self._named_way_or_repair(line[start:]):
                error.cause = say.one_try() if repeat else _why_not_attack(other)
            raise
        return attack.repeated(int(repeat[1])) if repeat else attack

    def read_swing(self, line: str, by: AnyAttack | None) -> A:
        """Read a single swing. A campaign overrides this to know its entries by name."""
        if line[:5].lower().startswith(_WEAPON_OR_WAY):
            self._refuse_way(line)
        return self.attack_type.read(line, self.attack_grammar, by)

    def _refuse_way(self, line: str) -> None:
        """Refuse a line that begins "pick" or "force" and is a way in, offering it as damage.

        As damage, "pick 22" is written "22 pick", and "force +5" is "5 force".
        """
        found = re.fullmatch(r"(?i)(force|pick)\W*?\+?([0-9]+)", line)
        damage = [Offer(f"{found[2]} {found[1]}", "for damage")] if found else []
        if other := self._named_way_or_repair(line):
            raise InvalidInputError(_why_not_attack(other), offers=damage)
        if found and "+" not in line and not self.pick_is_weapon:
            raise say.total_not_act.refusal(offers=damage)  # It has a dash: "force - 22".

    @cached_property
    def way_reader(self) -> "WayReader":
        """The reader of ways in and repairs."""
        from sunderkit.parsing.way_reader import WayReader

        rules, seconds = self.attack_type.rules, self.attack_type.round_seconds
        return WayReader(rules, seconds, self._aids(), pick_is_weapon=self.pick_is_weapon)

    def read_way_or_repair(self, line: str) -> "Way | RepairWork | None":
        """Read a way in, a total rolled for one, or a repair. None if it has no such shape."""
        reader = self.way_reader
        if repair := reader.repair(line):
            return repair
        try:
            own = self._read_own_way(line)
        except SunderError:
            if way := reader.way(line):  # "22 Strength" only looks like the game's own form.
                return way
            raise
        return own or reader.way(line)

    def _named_way_or_repair(self, line: str) -> "Way | RepairWork | None":
        """The way in or repair that the line is. None if it is refused, or is a bare number."""
        try:
            other = self.read_way_or_repair(line)
        except SunderError:
            return None
        return other if getattr(other, "name", True) else None


def is_total(act: "Act") -> bool:
    """Whether the act is a total that was already rolled for a way in, as "pick 22" is."""
    return getattr(act, "total", None) is not None


def _why_not_attack(other: "Way | RepairWork") -> Line:
    """The sentence that says that a way in or a repair was given where an attack is wanted."""
    from sunderkit.model.acts import RepairWork

    if isinstance(other, RepairWork):
        return say.repair_not_attack()
    return say.total_not_act() if is_total(other) else say.way_not_attack()
