"""The damage of a stat line: its first term, and those after it that always apply."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sunderkit.dice.parts import PHYSICAL
from sunderkit.parsing.pasted.cleaning import shortened
from sunderkit.parsing.pasted.wording import say
from sunderkit.wording import Line

_DICE_OR_NUMBER = r"(?:\d{0,3}d\d{1,3}|\d{1,6})"
_DICE = rf"{_DICE_OR_NUMBER}(?: ?[+-] ?{_DICE_OR_NUMBER}){{0,6}}"
_AMOUNT = re.compile(
    rf"(?:\d{{1,4}} ?)?\( ?(?P<inside>{_DICE}) ?\)|(?P<bare>{_DICE})(?![\w%])", re.IGNORECASE
)
_KIND = re.compile(
    r"(?: (?:extra|additional|(?:points? )?of|(?P<magic>magical)|nonmagical))*+"
    r"(?: ?(?P<type>(?!cold iron)[a-z]+)"
    r"(?P<others>(?:, [a-z]+){0,8},? (?:or|and) (?P<last>[a-z]+))?)?",
    re.IGNORECASE,
)
_DAMAGE = re.compile(r" damage\b", re.IGNORECASE)
_TAKES = r"(?:(?:the target|it) (?:also )?takes )?(?:an? )?(?:extra |additional )?"
_LEAD = re.compile(rf" ?{_TAKES}", re.IGNORECASE)
_JOIN = re.compile(
    rf"(?:[,;]? ?(?:\b(plus|and|or)\b|\+)|,|\.(?= the target also takes)) ?{_TAKES}", re.IGNORECASE
)
_END_OF_TERM = re.compile(
    r" ?(?:$|[.;+]|(?:plus|and|or)\b|,(?! ?(?:but )?(?:only|if|when|while|unless|provided|on)\b))",
    re.IGNORECASE,
)
# A clause such as "if used with two hands" may follow the first term. The term still counts,
# unless the clause has a word of _DOUBT, which suggests that the damage is only for some targets.
_FORM = re.compile(r",? ?(?:\([a-z]|(?:if|when|while|in|with|at range|of|each)\b)", re.IGNORECASE)
_DOUBT = re.compile(r"\b(?:creatures?|sav(?:e|ing)|turns?|living|undead)\b", re.IGNORECASE)
_CLAUSE = re.compile(r"(?:\([^()]{0,80}\)|vs\.|(?! (?:plus|or \d|and \d))[^,.;])*+", re.IGNORECASE)
_LAST_DICE = re.compile(r"(.*d.*)\+(\d*d\d+)")
_TWO_HANDS = re.compile(r"\b(?:two|both)[ -]hand", re.IGNORECASE)
_LOOSE_TERM = re.compile(
    r"(?:\b\d{1,4} ?\( ?)?\b\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,4})?\)?(?:(?: [a-z]+){0,2} damage)?"
    r"|\b\d{1,4}(?: [a-z]+){1,2} damage",
    re.IGNORECASE,
)


class PrintedTerm(NamedTuple):
    """One term of printed damage, such as "2d6+3 fire". Its `str` is strict text."""

    dice: str
    type: str  # "" if none is printed.

    def __str__(self) -> str:
        is_sum = self.type and self.type not in PHYSICAL and not self.dice.isalnum()
        return f"({self.dice}) {self.type}" if is_sum else f"{self.dice} {self.type or 'damage'}"


class _FoundTerm(NamedTuple):
    """A term that was read, with the place where it ends."""

    term: PrintedTerm
    end: int
    is_magical: bool
    types_said: str  # The printed types, such as "slashing or piercing", if there are several.


@dataclass
class PrintedDamage:
    """The damage of one weapon in a stat line, with the text about it that was not counted."""

    terms: list[PrintedTerm]
    end: int  # Where the damage stops in the text.
    is_magical: bool = False
    two_handed: PrintedTerm | None = None  # It replaces the first term when two hands are used.
    set_aside: list[str] = field(default_factory=list)
    remarks: list[Line] = field(default_factory=list)

    def leave_out(self, piece: str) -> None:
        """Set a piece of the text aside, with a remark that it was not counted."""
        self.set_aside.append(piece)
        self.remarks.append(say.not_counted(said=shortened(piece)))


def loose_terms(prose: str) -> list[Line]:
    """A "not counted" remark for each term of damage in prose that is set aside."""
    return [say.not_counted(said=found[0]) for found in _LOOSE_TERM.finditer(prose)]


def read_damage(
    text: str, types: Mapping[str, str], *, is_list: bool = False
) -> PrintedDamage | None:
    """Read the damage at the start of the text, or return None unless some surely applies.

    `types` has the damage type for each word that names one. Reading stops where prose begins, but
    with `is_list` a text such as "1d6 plus grab and 1d4 acid" is read to its end.
    """
    first = _read_term(text, _end(_LEAD, text, 0), types)
    if not first:
        return None
    damage = PrintedDamage([], first.end)
    _add_term(damage, first)
    if not _END_OF_TERM.match(text, first.end) or re.match(r" ?\+ ?(?![ \d(])", text[first.end :]):
        damage.end = _end(_CLAUSE, text, first.end + 1)
        form = text[first.end : damage.end]
        if not _FORM.match(form) or _DOUBT.search(form) or re.match(r" ?\(\w*d\d", form):
            return None
        damage.set_aside.append(form)
    _read_later_terms(text, damage, types, is_list=is_list)
    return damage


def _read_later_terms(
    text: str, damage: PrintedDamage, types: Mapping[str, str], *, is_list: bool
) -> None:
    """Add the terms after the first to `damage`, and set aside those that do not always apply."""
    is_other_form = False  # Between an "or" and the end of its condition.
    doubtful_types = {""} if is_list else set()  # A bare "plus 2d6" is against some creatures only.
    while join := _JOIN.match(text, damage.end):
        word, found = (join[1] or "").lower(), _read_term(text, join.end(), types)
        if not found and not is_list:
            return
        start, end = damage.end, found.end if found else join.end()
        is_sure = found is not None and _END_OF_TERM.match(text, end) is not None
        damage.end = end if is_sure else _end(_CLAUSE, text, end + 1)
        piece = text[start : damage.end].strip(", ")
        if word == "or":
            is_other_form = True
            # The form after "or" may repeat these types, and a repeat must not be added on.
            doubtful_types |= {term.type for term in damage.terms}
            if found and _TWO_HANDS.search(piece):
                damage.two_handed = found.term
        if is_other_form:
            damage.set_aside.append(piece)
            is_other_form = is_sure or is_list
        elif found and is_sure and found.term.type not in doubtful_types:
            _add_term(damage, found)
        elif re.search(r"\d", piece):
            damage.leave_out(piece)
        else:
            damage.set_aside.append(piece)


def _add_term(damage: PrintedDamage, found: _FoundTerm) -> None:
    """Add a term to the damage, with a remark if only the first of its types is used."""
    damage.terms.append(found.term)
    damage.is_magical |= found.is_magical
    if found.types_said:
        damage.remarks.append(say.first_type(said=found.types_said))


def _read_term(text: str, at: int, types: Mapping[str, str]) -> _FoundTerm | None:
    """Read the dice and the type at that place, or return None if no clear term is there."""
    if not (amount := _AMOUNT.match(text, at)):
        return None
    dice = (amount["inside"] or amount["bare"]).replace(" ", "").lower()
    kind = _KIND.match(text, amount.end())
    assert kind
    type_, last = (types.get((kind[key] or "").lower(), "") for key in ("type", "last"))
    if not type_:
        return _FoundTerm(PrintedTerm(dice, ""), _end(_DAMAGE, text, amount.end()), False, "")
    if amount["bare"] and type_ not in PHYSICAL and (two := _LAST_DICE.fullmatch(dice)):
        # In "1d8+4+1d6 fire", only the last dice are fire.
        return _FoundTerm(PrintedTerm(two[1], ""), text.rindex("+", at, amount.end()), False, "")
    if last and " and " in kind["others"].lower() and not {type_, last} <= {*PHYSICAL}:
        return None  # The line does not say how much is of each type.
    end = kind.end() if last else kind.end("type")
    said = text[kind.start("type") : end] if last else ""
    return _FoundTerm(PrintedTerm(dice, type_), _end(_DAMAGE, text, end), bool(kind["magic"]), said)


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    """The place after the pattern if it matches at `at`, or else `at`."""
    found = pattern.match(text, at)
    return found.end() if found else min(at, len(text))
