"""Reading an attack, a way in or a repair from the tokens of a line with no `every`."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Generic, TypeVar

from sunderkit.errors import InvalidInputError, Offer, SunderError
from sunderkit.lexicon import FILLER, REPAIR_WORDS, SWING_COUNT, WAY_OPENERS, WAY_WORDS
from sunderkit.model.aids import Aid
from sunderkit.model.attack import AnyAttack
from sunderkit.parsing.sequence import has_then, read_in_order, split_at_then
from sunderkit.parsing.talk.spelling import respell_miss
from sunderkit.parsing.wording import say
from sunderkit.scanner import ReadAs, Scan, span_of, texts_of
from sunderkit.vocabulary.words import Word
from sunderkit.wording import Line

if TYPE_CHECKING:  # A command with no way in or repair starts without these.
    from sunderkit.model.acts import Act, RepairWork
    from sunderkit.model.ways import Way
    from sunderkit.parsing.way_reader import WayReader

A = TypeVar("A", bound=AnyAttack, covariant=True)

# "14 x 2", "14x2", "3× 14" and "3×2d10" could each be a product or a number of swings.
_SWINGS_OR_TIMES = re.compile(
    r"^([0-9]+)(?:(?: x ?|x)(?=[0-9]+(?![0-9d]))|× | ?× ?(?=[+a-z]|[0-9]+d))"
)
_CHANCE_OF_A_WAY = re.compile(r"[0-9] ?%(?! (?:chance )?to (?:hit|land|connect))")
# "force 22" and "pick +5" are ways in. As damage, they are written "22 force" and "5 pick".
_OPENER_AND_NUMBER = re.compile(r"(force|pick)\W*?\+?([0-9]+)")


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
        read_own_way: Callable[[Scan], "Way | None"],
        *,
        pick_is_weapon: bool,
    ) -> None:
        self.attack_type = attack_type
        self.attack_grammar = attack_grammar
        self.pick_is_weapon = pick_is_weapon
        self._aids = aids
        self._read_own_way = read_own_way

    def read_act(self, scan: Scan, by: AnyAttack | None) -> "Act":
        """Read a way in or a repair if the words say that it is one, and otherwise an attack."""
        if self.speaks_of_way_or_repair(scan) and not has_then(scan):
            other = self.read_way_or_repair(scan)
            if attack := self._attack_in_place_of(other):
                return attack
            if other and is_total(other):
                raise self._not_an_attack(other, scan)
            if other:
                return other
        return self.read_attack(scan, by)

    def read_attack(self, scan: Scan, by: AnyAttack | None) -> A:
        """Read a round's swings, as in "2x claw then bite". `by` is the usual attack."""
        if not has_then(scan):
            return self._read_repeated(scan, by)
        parts = split_at_then(scan)
        if any(map(self._way_or_repair_in, parts)):
            raise say.then_joins_swings.refusal()
        return read_in_order(parts, lambda part: self._read_repeated(part, by))

    def _read_repeated(self, scan: Scan, by: AnyAttack | None) -> A:
        """Read one kind of swing, with any count such as "2x" in front of it."""
        count = _take_count(scan)
        swing = scan.part([each for each in scan.tokens if scan.role(each) is not ReadAs.COUNT])
        try:
            other = self._way_or_repair_in(swing)
            if attack := self._attack_in_place_of(other):
                self.read_way_or_repair(swing)  # This marks the tokens as read.
            elif other:
                raise self._not_an_attack(other, swing) if count is None else say.one_try.refusal()
            else:
                attack = self.read_swing(swing, by)
        except SunderError as error:
            error.span = error.span or span_of(swing.tokens or scan.tokens)
            raise
        return attack if count is None else attack.repeated(count)

    def read_swing(self, scan: Scan, by: AnyAttack | None) -> A:
        """Read a single swing. A campaign overrides this to know its entries by name."""
        # In "pick - 22" the dash may be a pause before a way's total, so it is no sure attack.
        if not self.pick_is_weapon and "-" in texts_of(scan.tokens) and _as_damage(scan):
            raise say.total_not_act.refusal(offers=_as_damage(scan))
        respell_miss(scan)
        attack = self.attack_type.read(scan, self.attack_grammar, by)
        scan.mark((token for token in scan.unread if token.text in FILLER), ReadAs.FILLER)
        scan.mark(scan.unread, ReadAs.AMOUNT)
        return attack

    def speaks_of_way_or_repair(self, scan: Scan) -> bool:
        """Whether the tokens have a word or a chance that only a way in or a repair has."""
        texts = texts_of(scan.unread)
        if texts and (texts[0] in REPAIR_WORDS or texts[0] in WAY_OPENERS):
            return True
        has_chance = "%" in texts and bool(_CHANCE_OF_A_WAY.search(scan.spelling.line))
        return has_chance or not WAY_WORDS.isdisjoint(texts)

    @cached_property
    def way_reader(self) -> "WayReader":
        """The reader of ways in and repairs."""
        from sunderkit.parsing.way_reader import WayReader

        rules, seconds = self.attack_type.rules, self.attack_type.round_seconds
        return WayReader(rules, seconds, self._aids(), pick_is_weapon=self.pick_is_weapon)

    def read_way_or_repair(self, scan: Scan) -> "Way | RepairWork | None":
        """Read a way in, a total rolled for one, or a repair.

        If the tokens have no such shape, the result is None, and they are left unread.
        """
        for read in (self.way_reader.repair, self.way_reader.way, self._read_own_way):
            attempt = scan.copy()
            if other := read(attempt):
                scan.adopt(attempt)
                return other
        return None

    def _way_or_repair_in(self, scan: Scan) -> "Way | RepairWork | None":
        """The way in or repair that the tokens clearly are, if any. They are left unread."""
        if not self.speaks_of_way_or_repair(scan):
            return None
        try:
            return self.read_way_or_repair(scan.copy())
        except SunderError:
            return None

    def _attack_in_place_of(self, other: "Way | RepairWork | None") -> A | None:
        """The attack that the game makes of a way in, if it makes one."""
        if other is None:
            return None
        from sunderkit.model.ways import Way

        return self.attack_type.in_place_of(other) if isinstance(other, Way) else None

    def _not_an_attack(self, other: "Way | RepairWork", scan: Scan) -> InvalidInputError:
        """The refusal of a way in or a repair that was given where an attack is wanted."""
        cause, command = _why_not_attack(other)
        refusal = InvalidInputError(cause, offers=_as_damage(scan))
        return refusal.with_command_advice(f'In a scene, use "{command}".')


def _take_count(scan: Scan) -> int | None:
    """Read the "2x" in front of a swing. None if there is no count."""
    if not scan.tokens or scan.tokens[0].kind != "number":
        return None
    if unclear := scan.find(_SWINGS_OR_TIMES):
        count, rest = unclear[0].match[1], scan.typed(scan.tokens[len(unclear[0].tokens) :])
        offers = [
            Offer(f"{count}x {rest}", f"for {count} swings"),
            Offer(f"{count}*{rest}", "to multiply"),
        ]
        raise say.swings_or_times.refusal(offers=offers, span=span_of(scan.tokens))
    counts = scan.take(SWING_COUNT, ReadAs.COUNT)
    return int(counts[0].match[1]) if counts else None


def _as_damage(scan: Scan) -> list[Offer]:
    """For "force 22" or "pick +5", the offer of the same number as damage."""
    found = _OPENER_AND_NUMBER.fullmatch(scan.typed().lower())
    return [Offer(f"{found[2]} {found[1]}", "for damage")] if found else []


def is_total(act: "Act") -> bool:
    """Whether the act is a total that was already rolled for a way in, as "pick 22" is."""
    return getattr(act, "total", None) is not None


def _why_not_attack(other: "Way | RepairWork") -> tuple[Line, str]:
    """The sentence that says that a way in or a repair is no attack, and the command for it."""
    from sunderkit.model.acts import RepairWork

    if isinstance(other, RepairWork):
        return say.repair_not_attack(), "scene repair"
    return say.total_not_act() if is_total(other) else say.way_not_attack(), "scene try"
