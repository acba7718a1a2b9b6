"""Entries of unlike swings, such as "claw then bite". Each piece may name another entry."""

import re
from dataclasses import replace

from sunderkit.campaigns.attacks import AttackEntries, _name_and_more
from sunderkit.campaigns.materials import check_chain
from sunderkit.errors import SunderError
from sunderkit.model.acts import Repair
from sunderkit.model.attack import AnyAttack
from sunderkit.model.pace import read_paced
from sunderkit.model.sequence import has_then, joined, split_at_then
from sunderkit.model.ways import Way
from sunderkit.reading.names import words
from sunderkit.text import plain

_COUNTED = re.compile(r"(?:([0-9]+) ?x )?(.*)", re.IGNORECASE)

Chain = tuple[tuple[str, bool], ...]  # Entries, each with whether it is a member's own.


class SequenceEntries(AttackEntries):
    def attack_by(self, line: str, by: AnyAttack | None) -> AnyAttack | None:
        """Words after the name are for every swing. A total is for `by`, or else the first."""
        if not (use := self._use(line)):
            return None
        label, chain = self._label(use.name), ((use.name, use.name in self._own),)
        try:
            attack = self._read(chain, "" if use.total else use.more)
            if attack.then and use.total:
                swing = by if by and by.label == label else attack.swings[0]
                attack = swing.called_out(self._game.attack(use.total + use.more, by=swing), None)
            elif use.total:
                return self.attack(line)
        except SunderError as error:
            error.span = None  # Its offers are whole texts already.
            raise
        later = tuple(replace(each, label=label) for each in attack.then)
        return replace(attack, label=label, then=later)

    def other(self, line: str) -> Way | Repair | None:
        use = self._use(line)
        is_sequence = use and has_then(self._text(use.name, is_own=use.name in self._own))
        return None if is_sequence else super().other(line)

    def spelt_out(self, line: str) -> str:
        text = super().spelt_out(line)
        attack = self.attack_by(line, None) if has_then(text) and not has_then(line) else None
        return attack.phrase if attack else text

    def _read(self, chain: Chain, more: str) -> AnyAttack:
        """The last entry of the chain."""
        name, is_own = chain[-1]
        if not has_then(text := self._text(name, is_own=is_own)):
            return self._game.attack(text + more)
        return read_paced(
            plain((self._own if is_own else self._house)[name], "entry"),
            self._game.target_type.round_seconds,
            lambda line: joined([self._piece(each, chain, more) for each in split_at_then(line)]),
        )

    def _piece(self, text: str, chain: Chain, more: str) -> AnyAttack:
        count, rest = _COUNTED.findall(text)[0]
        first, own_more = _name_and_more(rest)
        if not (entry := self._entry_under(first, chain)):
            return self._game.attack(text + more)
        check_chain(entry[0], tuple(name for name, is_own in chain if is_own == entry[1]))
        return self._read((*chain, entry), own_more + more).repeated(int(count or 1))

    def _entry_under(self, name: str, chain: Chain) -> tuple[str, bool] | None:
        """A member's entry may name their others. No entry's own name means itself."""
        _, is_own = chain[-1]
        known = self._names.get(words(name))
        if is_own and known and known in self._own and (known, True) != chain[-1]:
            return known, True
        known = self._house_names.get(words(name))
        return (known, False) if known and (known, False) != chain[-1] else None
