"""The part of a game that reads the whole text of an act: its `every`, and a pasted line."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from sunderkit import limits
from sunderkit.dice.notation import without_pasted_marks
from sunderkit.errors import (
    Offer,
    SunderError,
)
from sunderkit.model.attack import AnyAttack
from sunderkit.parsing.act_reader import ActReader, is_total
from sunderkit.parsing.offers import read_whole, works
from sunderkit.parsing.pace import read_paced
from sunderkit.parsing.sequence import has_then
from sunderkit.parsing.wording import say
from sunderkit.text import plain, quote
from sunderkit.wording import Wording

if TYPE_CHECKING:  # A command with no way in or repair starts without these.
    from sunderkit.model.acts import Act, Repair
    from sunderkit.model.ways import Way

A = TypeVar("A", bound=AnyAttack, covariant=True)
D = TypeVar("D", bound="Act")

_MAY_BE_STAT_LINE = r"(?i)[:;(\[\n]|[a-z]\. |\b(?:reach|range|one|then|sav(?:e|ing))\b"


@dataclass(frozen=True)
class Examples:
    """Phrases that work in the game, for help, placeholders and the sample scene."""

    objects: list[str]  # A door, restraints, a wall and a container.
    attacks: list[str]  # Two. Together they have a fair chance at the door in four rounds.
    total: str  # A hit as a player would call it out.
    ways: list[str]


@dataclass(frozen=True, kw_only=True, eq=False)
class ActTexts(ActReader[A]):
    wording: Wording

    @cached_property
    def examples(self) -> Examples:
        return Examples(**self.wording.tables["examples"])

    def act(self, text: str, by: AnyAttack | None = None) -> "Act":
        """An attack, a way in or a repair, whichever the text is."""

        def read(line: str) -> "Act":
            try:
                return self.read_attack(line, by)
            except SunderError as not_attack:
                if has_then(line):
                    raise
                try:
                    other = self.read_other(line)
                except SunderError:
                    if line[0].isalpha() and not_attack.former_reading is None:
                        raise
                    other = None
                if other is None or is_total(other):
                    raise not_attack from None
                if name := self._attack_word(other):
                    raise say.attack_or_way.refusal(
                        name=name, attack=self.examples.attacks[0]
                    ) from None
                return other

        try:
            return self._read_act(text, "attack", read)
        except SunderError as refusal:
            return self._read_pasted(text, by, refusal)

    def _attack_word(self, other: "Way | Repair") -> str:
        """The name of "axe 60%" or "hit 60%", which must not open an object in place of a swing."""
        name = "" if getattr(other, "goal", True) else getattr(other, "name", "")
        if re.fullmatch(r"(?i)kick|(?:crow|pry) ?bar|shovel|spade", name):
            return ""  # It is a weapon only with dice.
        is_swing = re.fullmatch(r"(?i)(?:to )?(?:hit|attack|swing|strike)s?", name)
        return name if is_swing or (name and works(self.attack, f"10 {name}")) else ""

    def attack(self, text: str, *, by: AnyAttack | None = None) -> A:
        """`by` is the usual attack of whoever makes it, whose riders settle "20 + 4 fire"."""
        try:
            return self._read_act(text, "attack", lambda line: self.read_attack(line, by))
        except SunderError as refusal:
            return self._read_pasted(text, by, refusal)

    def _read_pasted(self, text: str, by: AnyAttack | None, refusal: SunderError) -> A:
        """Text that the strict reader refused may be a stat block's line."""
        if not isinstance(text, str) or not re.search(_MAY_BE_STAT_LINE, text[: limits.PASTED]):
            raise refusal

        def read(line: str) -> A:
            seconds = self.attack_type.round_seconds
            return read_paced(line, seconds, lambda rest: self.read_attack(rest, by))

        try:
            attack = self.attack_type.read_pasted(
                text, self.attack_grammar, lambda line: read_whole(text, line, read)
            )
        except SunderError as error:
            error.span = None  # It is of the strict text, which nobody typed.
            raise error from None
        if attack is None and re.search(r"[a-z]\.\s[A-Z]", text) and len(text) <= limits.PASTED:
            raise say.no_stat_line.refusal(example=self.examples.attacks[0]) from None
        if attack is None:
            raise refusal
        return attack

    def way(self, text: str, *, called: bool = False) -> "Way":
        """A way in without damage, such as "pick 60%". If `called`, it may be a rolled total."""
        from sunderkit.model.ways import Way

        def read(line: str) -> Way:
            if has_then(line):
                raise say.then_joins_swings.refusal()
            way = self.read_other(line)
            if not isinstance(way, Way):
                if self.pick_is_weapon and line.lower().startswith("pick +"):
                    raise say.pick_is_weapon.refusal(offers=[Offer(f"lock{line}", "for the lock")])
                raise say.not_a_way.refusal(ways=[*map(quote, self.examples.ways)])
            if way.total is not None and not called:
                raise say.total_not_act.refusal()
            return way

        return self._read_act(text, "way in", read)

    def is_way(self, text: str) -> bool:
        return works(self.way, text)

    def _read_act(self, text: str, what: str, read: Callable[[str], D]) -> D:
        line, seconds = without_pasted_marks(plain(text, what)), self.attack_type.round_seconds
        return read_whole(text, line, lambda line: read_paced(line, seconds, read))
