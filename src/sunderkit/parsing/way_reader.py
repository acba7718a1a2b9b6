"""Reading ways in, such as "force +5, dc 17", and repairs.

This module is imported only once a text may be one of them, as its patterns are slow to compile.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sunderkit.dice import D100, Expression, parse
from sunderkit.errors import InvalidInputError, Offer
from sunderkit.lexicon import DETERMINERS, REPAIR_WORDS, WAY_OPENERS, either, number_words
from sunderkit.model.acts import RepairWork
from sunderkit.model.aids import Aid
from sunderkit.model.ways import Way
from sunderkit.parsing.swing_text import FoundWord, refuse_negated, take_words
from sunderkit.parsing.wording import say
from sunderkit.scanner import ReadAs, Scan, Tokens, span_of, texts_of, trimmed
from sunderkit.text import did_you_mean, whole
from sunderkit.vocabulary.word_types import Flag
from sunderkit.vocabulary.words import Values, Word

_LOCK_SKILLS = r"lock ?pick(?:s|ing)?|thievery|disable device|thie(?:ves|f)'?s? tools"
# Each goal that an object may have a DC for, and a pattern for the names of ways that aim at it.
_GOALS = {
    "pick": rf"pick(?:s|ing)?(?: it| (?:the |a )?locks?)?(?: open)?|{_LOCK_SKILLS}"
    r"|sleight of hand|open locks?|unlock",
    "force": r"(?:force|pry|pri[sz]e|lever|jimmy)(?: it| (?:the )?(?:door|lid))?(?: open)?"
    r"|athletics|strength|str",
    "lift": r"lift(?: it| (?:the )?(?:portcullis|gate))?",
    "bend": r"bend(?: it| (?:the )?bars)?",
}
_GOAL = re.compile(
    "(?:{})(?: check| roll)?".format("|".join(f"(?P<{g}>{each})" for g, each in _GOALS.items()))
)
# A longer name, such as "pick the rusty lock", that is still about picking a lock.
_ABOUT_A_LOCK = re.compile(rf"^pick(?:s|ing)?\b.*\b(?:with|using)\b|\bpick.* lock|{_LOCK_SKILLS}")
_DC = re.compile(r"(?<![a-z])(?:vs\.? |against )?(?:break )?dc[ :=]*([0-9]+)(?![0-9.]*[.%d])")
# The figure of a way: a chance, a bonus with or without its d20, or a total.
_FIGURE = re.compile(
    r"(?<! -)(?P<percent>[0-9.]+) ?%"
    r"|(?:1?d20 ?)?(?P<bonus>(?:[+-] ?(?:[0-9]*d[0-9]+|[0-9]+) ?)++)(?!%)|(?P<d20>1?d20)"
    r"|(?P<total>[0-9]+)"
)
# The only number that may stand among the words after the figure.
_TAKEN_NUMBER = re.compile(r"tak(?:e|ing) ?[0-9]{2}")
# These change a roll in one game or another, so they cannot pass for a part of its name.
_RULE_WORDS = re.compile(
    r"\b(?:(?:dis)?adv(?:a\w+)?|tak\w+? ?(?:ten|twenty|[12]0)|re-?roll\w*|twice|success\w*"
    r"|tiny|small|large|huge|gargantuan|colossal)\b",
    re.IGNORECASE,
)
# Help that a way's name may mention. Where the game has no rule for it, it adds nothing.
_HELP_WORDS = re.compile(
    r"\b(?:crowbar|ram|guidance|bless|inspiration|help(?:er)?|aid)\b", re.IGNORECASE
)
_COUNTED_HELPERS = re.compile(
    rf"(?<![\w+-])([0-9]+|{either(number_words(1, 4))}) help(?:ers?|ing)\b", re.IGNORECASE
)
_REPAIR_UNIT = re.compile(r"(?:(?:hit )?points?|hp|si|durability)$")


class _Shape(NamedTuple):
    """A way's text without its DC and aids: any name, then one figure, then any more words.

    Each piece is "" if it is absent.
    """

    name: str
    words_after: str
    figure: Tokens
    percent: str
    bonus: str
    d20: str  # A d20 with no bonus.
    total: str


class WayReader:
    """Reads one game's ways in and repairs.

    `pick_is_weapon` is for a game that writes an attack as a weapon and a bonus, where "pick +5"
    is a swing with a pick.
    """

    def __init__(
        self, rules: str, round_seconds: int, aids: Iterable[Aid], *, pick_is_weapon: bool
    ) -> None:
        self.blank = Way(rules=rules, round_seconds=round_seconds, name="")
        self.words = tuple(map(_aid_word, aids))
        self._pick_is_weapon = pick_is_weapon

    def repair(self, scan: Scan) -> RepairWork | None:
        """Read a repair, such as "repair 1d4". None if the text is not one."""
        if not scan.tokens or scan.tokens[0].text not in REPAIR_WORDS:
            return None
        if "%" in texts_of(scan.tokens) or scan.find(_DC):
            raise say.repair_is_no_check.refusal()
        scan.mark(scan.tokens[:1], ReadAs.NAME)
        scan.take(_REPAIR_UNIT, ReadAs.FILLER)
        amount = scan.typed(trimmed(scan.unread, ":"))
        if not amount or amount[0] in "+-":
            raise say.repair_how_much.refusal(offers=[f"repair {amount.lstrip('+- ')}"])
        scan.mark(scan.unread, ReadAs.AMOUNT)
        return RepairWork(
            rules=self.blank.rules, round_seconds=self.blank.round_seconds, dice=parse(amount)
        )

    def way(self, scan: Scan) -> Way | None:
        """Read a way in, or a total that was rolled for one. None if the text is neither."""
        self._take_helper_count(scan)
        dcs = scan.take(_DC, ReadAs.WORD)
        aids = list(take_words(scan.copy(), self.words))
        if len(dcs) > 1 or not (shape := _shape_without(scan, aids)):
            return None
        if dcs and _is_only_tool_and_bonus(shape, aids):
            shape = shape._replace(name="force")
        if not _is_picking_or_forcing(shape):
            aids = _aids_outside_name(shape, aids)
            if not (shape := _shape_without(scan, aids)):
                return None
        chosen = _take_aids(scan, aids)
        if not (way := self._unaided_way(shape, int(dcs[0].match[1]) if dcs else None)):
            return None
        way = replace(way, aids=chosen)
        _check_aids(way)
        scan.mark(shape.figure, ReadAs.AMOUNT)
        scan.mark((token for token in scan.unread if token.kind == "mark"), ReadAs.FILLER)
        scan.mark(scan.unread, ReadAs.NAME)
        return way

    def _take_helper_count(self, scan: Scan) -> None:
        """Pass over the 1 of "1 helper", and refuse more, in a game that has that aid."""
        if not any(word.key == "helper" for word in self.words):
            return
        for match, tokens in scan.find(_COUNTED_HELPERS):
            if match[1] not in ("1", "one"):
                raise InvalidInputError(
                    "The rules count one helper on a ram. Add any more to the bonus.",
                    offers=["helper"],
                    span=span_of(tokens),
                )
            scan.mark(tokens[:1], ReadAs.FILLER)

    def _unaided_way(self, shape: _Shape, dc: int | None) -> Way | None:
        """The way that a name and a figure give, or None if they are more likely an attack."""
        if not shape.name and not shape.percent:  # The name may come last: "22 Athletics".
            shape = shape._replace(name=_without_preposition(shape.words_after), words_after="")
            if not shape.total and shape.name.lower() in ("pick", "force"):
                return None  # In "+5 pick" and "+5 force", the word is a weapon or a damage type.
        if not _says_it_is_a_way(shape, dc) or self._may_be_an_attack(shape, dc):
            return None
        self._refuse_unread_words(shape)
        help_word = _HELP_WORDS.search(shape.name)
        way = replace(
            self.blank,
            name=shape.name,
            goal=_goal(shape.name) or ("pick" if _ABOUT_A_LOCK.search(shape.name.lower()) else ""),
            mark=None if dc is None else whole(dc, "The DC"),
            note=str(say.nothing_added(aid=help_word[0].lower())) if help_word else "",
        )
        return _with_figure(way, shape)

    def _may_be_an_attack(self, shape: _Shape, dc: int | None) -> bool:
        """Whether the text is like "60% to hit", "pick 14 piercing" or a swung pick's "pick +5"."""
        if "to hit" in shape.words_after.lower():
            return True
        could_be_damage = shape.name.lower() in WAY_OPENERS and dc is None and not shape.percent
        if could_be_damage and shape.words_after and not self._is_meant_as_aid(shape):
            return True
        if could_be_damage and shape.bonus.startswith("- "):  # A pause, as in "pick - 2d6+3".
            return "d" in shape.bonus or self._pick_is_weapon
        is_bare_bonus = bool(shape.bonus or shape.d20) and dc is None
        return self._pick_is_weapon and shape.name.lower() == "pick" and is_bare_bonus

    def _is_meant_as_aid(self, shape: _Shape) -> bool:
        """Whether the words after a bonus are a rule for a try, or a slip for one of the aids."""
        after = shape.words_after.lower()
        is_like_aid = _RULE_WORDS.search(after) or _HELP_WORDS.search(after) or self._hint(after)
        return bool(is_like_aid) and not shape.total

    def _hint(self, unknown: str) -> str:
        return did_you_mean(unknown.lower(), [word.sample for word in self.words])

    def _refuse_unread_words(self, shape: _Shape) -> None:
        """Refuse words that sound like a rule or an aid, but are not among this game's aids."""
        after = shape.words_after
        if rule_word := _RULE_WORDS.search(f"{shape.name} {after}") or _HELP_WORDS.search(after):
            raise say.word_not_applied.refusal(said=rule_word[0])
        if after:
            raise say.unknown_way_word.refusal(said=after, hint=self._hint(after))


def _shape_without(scan: Scan, aids: Iterable[FoundWord]) -> _Shape | None:
    """The pieces of the unread text apart from the aids, or None if it has not a way's shape."""
    rest = scan.copy()
    rest.mark((token for aid in aids for token in aid.tokens), ReadAs.WORD)
    if not (figures := rest.find(_FIGURE)):
        return None
    match, figure = figures[0]
    name = trimmed(rest.unread_before(figure[0]), ",;:-(")
    after = trimmed(rest.unread_after(figure[-1]), ",;)")
    if any(words and words[0].kind != "word" for words in (name, after)):
        return None
    if any(token.is_value or token.text in ("+", "%", ",", ";") for token in name):
        return None
    if re.search("[0-9%]", _TAKEN_NUMBER.sub("", scan.typed(after).lower())):
        return None
    return _Shape(scan.typed(name), scan.typed(after), figure, **match.groupdict(""))


def _is_only_tool_and_bonus(shape: _Shape, aids: Iterable[FoundWord]) -> bool:
    """Whether the text is like "crowbar +3", which with a DC means forcing."""
    has_tool = any(aid.word.key == "tool" for aid in aids)
    return has_tool and bool(shape.bonus) and not (shape.name or shape.words_after)


def _is_picking_or_forcing(shape: _Shape) -> bool:
    """Whether the text is a d20 check to pick or to force, where every aid counts."""
    return not shape.percent and _goal(shape.name or shape.words_after) in ("pick", "force")


def _aids_outside_name(shape: _Shape, aids: Sequence[FoundWord]) -> list[FoundWord]:
    """The aids that count in a way that the GM has named.

    Before the figure, a word may only describe, as "large" does in "climb the large tree +3".
    Advantage counts even there. So does a tool, unless the figure is a chance or a total, which
    would include it already.
    """
    figure_start = shape.figure[0].start
    count_anywhere = {"advantage", "disadvantage"}
    if shape.name and (shape.bonus or shape.d20):
        count_anywhere.add("tool")
    return [
        aid for aid in aids if aid.tokens[0].start > figure_start or aid.word.key in count_anywhere
    ]


def _take_aids(scan: Scan, aids: Iterable[FoundWord]) -> tuple[Aid, ...]:
    """The aids that the words give. Refuse "no crowbar", and two aids of one group."""
    values = Values()
    for word, match, tokens in aids:
        refuse_negated(scan, tokens)
        values.record(word, match)
        scan.mark(tokens, ReadAs.WORD)
    return tuple(values.values())


def _says_it_is_a_way(shape: _Shape, dc: int | None) -> bool:
    """Whether the text is a bare total, names a known goal, or has a name and a DC or a chance."""
    if shape.percent and dc is not None:
        return False  # A d100 roll under a chance has no DC.
    if (shape.total and not shape.name) or _goal(shape.name):
        return True
    has_number_to_beat = bool(shape.percent) or dc is not None
    return bool(shape.name) and has_number_to_beat and not shape.words_after


def _with_figure(way: Way, shape: _Shape) -> Way:
    """The way with the chance, the total or the bonus that the text gives."""
    if shape.percent:
        return replace(way, under=D100, mark=_percent(shape.percent))
    if shape.total:
        return replace(way, total=whole(int(shape.total), "A total"))
    bonus = shape.bonus or "+0"
    # In "force - 3", with no DC or d20, the dash may only be a pause before a total.
    if way.mark is None and bonus.startswith("- ") and shape.figure[0].text == "-":
        raise say.dash_in_way.refusal(
            offers=[Offer("", "for a pause"), Offer("-", "for a minus")],
            span=(shape.figure[0].start, shape.figure[1].start),
            former_reading="-" if "d20" in bonus else None,
        )
    return replace(way, bonus=_bonus(bonus))


def _aid_word(aid: Aid) -> Word:
    """The word that gives an aid, with any lead-in, as in "with my crowbar"."""
    spelt = f"(?:(?:with|using|and) )?(?:{either(DETERMINERS)} )?(?:{aid.spelt or aid.name})"
    return Flag(aid.name, aid.meaning, spelt=spelt, key=aid.group or aid.name, value=aid)


def _check_aids(way: Way) -> None:
    """Refuse an aid that could do nothing for this way."""
    names = [aid.name for aid in way.aids]
    for aid in way.aids:
        if way.under:
            raise say.word_not_applied.refusal(said=aid.name)
        if way.total is not None:
            raise say.total_has_it.refusal(offers=[replace(way, aids=()).phrase], said=aid.name)
        others = replace(way, aids=tuple(each for each in way.aids if each != aid))
        if aid.needs_muscle and way.picks:
            raise say.no_help_picking.refusal(offers=[others.phrase], said=aid.name)
        if aid.needs and aid.needs not in names:
            raise say.aid_needs.refusal(said=aid.name, needs=aid.needs)


def _without_preposition(name: str) -> str:
    return re.sub(r"(?i)^(?:to|on|for) ", "", name)


def _goal(name: str) -> str:
    """The key in `_GOALS` that a way's name stands for, or "" for a name of the GM's own."""
    found = _GOAL.fullmatch(_without_preposition(name.lower().rstrip(" -")))
    return (found and found.lastgroup) or ""


def _bonus(text: str) -> Expression:
    return parse(f"0{text.replace(' ', '')}")


def _percent(text: str) -> int:
    if not text.isdecimal():
        raise InvalidInputError(f"{text}% is not a d100 roll. Give a whole number from 0 to 100.")
    return whole(int(text), "A percentage", 0, 100)
