"""Reading the whole text of an act: its `every`, and a pasted line."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from sunderkit import limits
from sunderkit.dice.notation import without_chat_marks
from sunderkit.errors import Offer, SunderError
from sunderkit.model.attack import AnyAttack, Attack
from sunderkit.parsing.act_line_parser import ActLineParser
from sunderkit.parsing.offers import complete_refusal
from sunderkit.parsing.pace import read_paced
from sunderkit.parsing.reading import ReadAttempt, Reading
from sunderkit.parsing.sequence import has_then
from sunderkit.parsing.talk.rolled import take_working
from sunderkit.parsing.talk.spelling import respell
from sunderkit.parsing.wording import say
from sunderkit.scanner import ReadAs, Scan, Span, texts_of
from sunderkit.text import plain, quote

if TYPE_CHECKING:  # A command with no way in or repair starts without these.
    from sunderkit.model.acts import Act
    from sunderkit.model.ways import Way

A = TypeVar("A", bound=AnyAttack, covariant=True)
D = TypeVar("D", bound="Act")
P = TypeVar("P", bound=AnyAttack)

# Marks of a stat block. Refused text with none of them is not tried as a paste.
_MAY_BE_STAT_LINE = r"(?i)[:;(\[\n]|[a-z]\. |\b(?:reach|range|one|then|sav(?:e|ing))\b"


@dataclass(frozen=True)
class Examples:
    """Phrases that work in the game, for help, placeholders and the sample scene."""

    objects: list[str]  # A door, restraints, a wall and a container.
    attacks: list[str]  # Two. Together they have a fair chance at the door in four rounds.
    total: str  # A hit as a player would call it out.
    ways: list[str]


class ActTextParser(Generic[A]):
    """One game's reader of the whole text of an attack, a way in or a repair.

    Args:
        lines: Reads a strict line, once its `every` has been taken off.
        examples: Texts that work in the game, for refusals to point to.
    """

    def __init__(self, lines: ActLineParser[A], examples: Examples) -> None:
        self._lines = lines
        self._examples = examples

    def act(self, text: str, by: AnyAttack | None = None) -> "Reading[Act]":
        """Read an attack, a way in or a repair. `by` is the attacker's usual attack."""
        return self._typed_or_pasted(text, by, lambda scan: self._read_any_act(scan, by))

    def attack(self, text: str, by: AnyAttack | None = None) -> Reading[A]:
        """Read an attack. `by` is the attacker's usual attack."""
        return self._typed_or_pasted(text, by, lambda scan: self._lines.read_attack(scan, by))

    def way(self, text: str, *, called: bool = False) -> "Way":
        """Read a way in, such as "pick 60%". If `called`, it may be a total already rolled."""
        scan = Scan(plain(text, "way in"))
        return self._read_typed(text, scan, lambda rest: self._read_way(rest, called=called))

    def _typed_or_pasted(
        self, text: str, by: AnyAttack | None, read: Callable[[Scan], D]
    ) -> Reading[D | A]:
        """Read the text with `read`, or as a stat block's line if it is one.

        This is the one place that decides whether an act's text counts as pasted. A stat line
        is looked for if `read` refuses the text, or has to pass over some of its words.
        """
        try:
            scan = Scan(plain(text, "attack"))
            act = self._read_typed(text, scan, read)
        except SunderError as refusal:
            if pasted := self._read_pasted(text, by):
                return _pasted_reading(text, pasted)
            is_prose = isinstance(text, str) and re.search(r"[a-z]\.\s[A-Z]", text)
            if is_prose and len(text) <= limits.PASTED and not refusal.offers:
                raise say.no_stat_line.refusal(example=self._examples.attacks[0]) from None
            raise
        spans = scan.spans()
        reading = Reading(
            scan.text, value=act, source=text, spans=spans, set_aside=_set_aside(scan.text, spans)
        )
        is_rolled = any(span.role is ReadAs.WORKING for span in spans)
        may_be_stat_line = isinstance(act, Attack) and reading.is_spoken and not is_rolled
        with suppress(SunderError):  # Then it only looks like a stat line.
            if may_be_stat_line and (pasted := self._read_pasted(text, by)):
                return _pasted_reading(text, pasted)
        return reading

    def _read_typed(self, text: str, scan: Scan, read: Callable[[Scan], D]) -> D:
        """Read a scan's `every`, and the rest with `read`. A refusal quotes the user's `text`."""

        def read_line(line: Scan) -> D:
            line = without_chat_marks(line)
            respell(line)
            take_working(line)
            return read_paced(line, self._lines.attack_type.round_seconds, read)

        try:
            return read_line(scan)
        except SunderError as error:
            complete_refusal(error, text, scan.text, lambda offer: read_line(Scan(offer)))
            raise

    def _read_any_act(self, scan: Scan, by: AnyAttack | None) -> "Act":
        act = self._lines.read_act(scan, by)
        if name := self._attack_word(act):
            raise say.attack_or_way.refusal(name=name, attack=self._examples.attacks[0])
        return act

    def _attack_word(self, act: "Act") -> str:
        """A way's name if it is a weapon or a word for a swing, and otherwise "".

        "axe 60%" and "hit 60%" have the shape of a way in, but were surely meant as attacks.
        """
        name = "" if getattr(act, "goal", True) else getattr(act, "name", "")
        if re.fullmatch(r"(?i)kick|(?:crow|pry) ?bar|shovel|spade", name):
            return ""  # It is a weapon only with dice.
        is_swing = re.fullmatch(r"(?i)(?:to )?(?:hit|attack|swing|strike)s?", name)
        attempt = ReadAttempt.of(self.attack, f"10 {name}") if name else None
        is_weapon = attempt and attempt.reading and not attempt.reading.is_spoken
        return name if is_swing or is_weapon else ""

    def _read_way(self, scan: Scan, *, called: bool) -> "Way":
        from sunderkit.model.ways import Way

        if has_then(scan):
            raise say.then_joins_swings.refusal()
        way = self._lines.read_way_or_repair(scan)
        if way is None and called:
            way = self._lines.way_reader.spoken_total(scan)
        if not isinstance(way, Way):
            if self._lines.pick_is_weapon and texts_of(scan.tokens[:2]) == ["pick", "+"]:
                offer = Offer(f"lock{scan.typed()}", "for the lock")
                raise say.pick_is_weapon.refusal(offers=[offer])
            raise say.not_a_way.refusal(ways=[*map(quote, self._examples.ways)])
        if way.total is not None and not called:
            raise say.total_not_act.refusal()
        return way

    def _read_pasted(self, text: str, by: AnyAttack | None) -> A | None:
        """Read a stat block's line. None if the text is none."""
        if not isinstance(text, str) or not re.search(_MAY_BE_STAT_LINE, text[: limits.PASTED]):
            return None

        def read_strict(line: str) -> A:
            return self._read_typed(
                text, Scan(line), lambda rest: self._lines.read_attack(rest, by)
            )

        try:
            return self._lines.attack_type.read_pasted(
                text, self._lines.attack_grammar, read_strict
            )
        except SunderError as error:
            error.span = None  # The span is in the strict text, which nobody typed.
            raise error from None


def _set_aside(text: str, spans: tuple[Span, ...]) -> tuple[str, ...]:
    return tuple(text[start:end] for start, end, role in spans if role is ReadAs.SET_ASIDE)


def _pasted_reading(text: str, attack: P) -> Reading[P]:
    """The reading of a stat line, with remarks on what was assumed and set aside."""
    remarks = tuple(getattr(attack, "remarks", ()))
    if attack.set_aside:
        remarks += (f"Set aside: {', '.join(map(quote, attack.set_aside))}.",)
    phrase = attack.phrase
    return Reading(
        phrase,
        is_pasted=phrase != text,
        remarks=remarks,
        value=attack,
        source=text,
        set_aside=attack.set_aside,
    )
