"""Reading ways in, such as "force +5, dc 17", and repairs.

This module is imported only once a text may be one of them, as its patterns are slow to compile.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sunderkit.dice import D100, Expression, parse
from sunderkit.errors import InvalidInputError, Offer
from sunderkit.lexicon import DETERMINERS, either, number_words
from sunderkit.model.acts import RepairWork
from sunderkit.model.aids import Aid
from sunderkit.model.ways import Way
from sunderkit.parsing.lifting import FoundWord, found_words, refuse_negative
from sunderkit.parsing.wording import say
from sunderkit.text import did_you_mean, whole
from sunderkit.vocabulary.names import lowered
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
# A way without its DC and aids: any name, then a chance, a bonus or a total, then any more words.
_SHAPE = re.compile(
    r"(?P<name>[^\W\d_][^\d+%,]*?)?[ ,:]*+"
    r"(?:(?<! -)(?P<percent>[0-9.]+) ?%"
    r"|(?:1?d20 ?)?(?P<bonus>(?:[+-] ?(?:[0-9]*d[0-9]+|[0-9]+) ?)+)|(?P<d20>1?d20)"
    r"|(?P<total>[0-9]+))"
    r"(?:[ ,]+(?P<words_after>[^\W\d_](?:[^\d%]|(?<=take )\d\d|(?<=take)\d\d|(?<=taking )\d\d)*))?",
    re.IGNORECASE,
)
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
_REPAIR = re.compile(
    r"(?:repair|mend)(?:s|ing)?\b[ :]*(.*?)(?: ?(?:hit )?points?| ?(?:hp|si|durability))?"
)


class _Shape(NamedTuple):
    """The pieces of a way's text, each "" if it is absent. It has exactly one of the figures."""

    text: str
    name: str
    percent: str
    bonus: str
    d20: str  # A d20 with no bonus.
    total: str
    words_after: str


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

    def repair(self, line: str) -> RepairWork | None:
        """Read a repair, such as "repair 1d4". None if the text is not one."""
        found = _REPAIR.fullmatch(lowered(line))
        if not found:
            return None
        if "%" in line or _DC.search(found[1]):
            raise say.repair_is_no_check.refusal()
        if not found[1] or found[1][0] in "+-":
            raise say.repair_how_much.refusal(offers=[f"repair {found[1].lstrip('+- ')}"])
        return RepairWork(
            rules=self.blank.rules, round_seconds=self.blank.round_seconds, dice=parse(found[1])
        )

    def way(self, line: str) -> Way | None:
        """Read a way in, or a total that was rolled for one. None if the text is neither."""
        line = self._with_one_helper(line)
        if dc := _DC.search(lowered(line)):
            line = _without(line, [dc.span()])
        aids = list(found_words(line, self.words))
        if not (shape := _shape_without(line, aids)):
            return None
        if dc and _is_only_tool_and_bonus(shape, aids):
            return self.way(f"force {line}, {dc[0]}")
        if not _is_picking_or_forcing(shape):
            aids = _aids_outside_name(line, shape, aids)
            if not (shape := _shape_without(line, aids)):
                return None
        chosen = _read_aids(line, aids)
        if not (way := self._unaided_way(shape, int(dc[1]) if dc else None)):
            return None
        way = replace(way, aids=chosen)
        _check_aids(way)
        return way

    def _with_one_helper(self, line: str) -> str:
        """Rewrite "1 helper" as "helper", and refuse more, in a game that has that aid."""
        counted = _COUNTED_HELPERS.search(line)
        if not counted or not any(word.key == "helper" for word in self.words):
            return line
        with_one = f"{line[: counted.start()]}helper{line[counted.end() :]}"
        if counted[1].lower() not in ("1", "one"):
            raise InvalidInputError(
                "The rules count one helper on a ram. Add any more to the bonus.", offers=[with_one]
            )
        return with_one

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
        """Whether the text is "60% to hit", or a bonus for a pick that is swung as a weapon."""
        if "to hit" in shape.words_after.lower():
            return True
        is_bare_bonus = bool(shape.bonus or shape.d20) and dc is None
        return self._pick_is_weapon and shape.name.lower() == "pick" and is_bare_bonus

    def _refuse_unread_words(self, shape: _Shape) -> None:
        """Refuse words that sound like a rule or an aid, but are not among this game's aids."""
        after = shape.words_after
        if rule_word := _RULE_WORDS.search(f"{shape.name} {after}") or _HELP_WORDS.search(after):
            raise say.word_not_applied.refusal(said=rule_word[0])
        if after:
            hint = did_you_mean(after.lower(), [word.sample for word in self.words])
            raise say.unknown_way_word.refusal(said=after, hint=hint)


def _shape_without(line: str, aids: Iterable[FoundWord]) -> _Shape | None:
    """The pieces of the line once the aids are taken out, or None if it has not a way's shape."""
    found = _SHAPE.fullmatch(_tidied(_without(line, (aid.span for aid in aids))))
    if not found:
        return None
    pieces = found.groupdict("")
    pieces["name"] = pieces["name"].rstrip(" -")
    return _Shape(text=found[0], **pieces)


def _is_only_tool_and_bonus(shape: _Shape, aids: Iterable[FoundWord]) -> bool:
    """Whether the text is like "crowbar +3", which with a DC means forcing."""
    has_tool = any(aid.word.key == "tool" for aid in aids)
    return has_tool and bool(shape.bonus) and not (shape.name or shape.words_after)


def _is_picking_or_forcing(shape: _Shape) -> bool:
    """Whether the text is a d20 check to pick or to force, where every aid counts."""
    return not shape.percent and _goal(shape.name or shape.words_after) in ("pick", "force")


def _aids_outside_name(line: str, shape: _Shape, aids: Sequence[FoundWord]) -> list[FoundWord]:
    """The aids that count in a way that the GM has named.

    Before the figure, a word may only describe, as "large" does in "climb the large tree +3".
    Advantage counts even there. So does a tool, unless the figure is a chance or a total, which
    would include it already.
    """
    figure_start = next(re.finditer(r"\d", _without(line, (aid.span for aid in aids)))).start()
    count_anywhere = {"advantage", "disadvantage"}
    if shape.name and (shape.bonus or shape.d20):
        count_anywhere.add("tool")
    return [aid for aid in aids if aid.span[0] > figure_start or aid.word.key in count_anywhere]


def _read_aids(line: str, aids: Iterable[FoundWord]) -> tuple[Aid, ...]:
    """The aids that the words give. Refuse "no crowbar", and two aids of one group."""
    values = Values()
    for word, match, (start, _) in aids:
        refuse_negative(lowered(line), start, match[0])
        values.record(word, match)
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
    if way.mark is None and bonus.startswith("- ") and "d20" not in shape.text.lower():
        raise say.dash_in_way.refusal(
            offers=[
                Offer(f"{way.name} {bonus[2:]}", "for a total"),
                Offer(f"{way.name} -{bonus[2:]}", "for a minus"),
            ]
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


def _without(line: str, spans: Iterable[tuple[int, int]]) -> str:
    """The line with spaces over the spans, so that the rest keeps its place."""
    for start, end in spans:
        line = line[:start] + " " * (end - start) + line[end:]
    return line


def _tidied(line: str) -> str:
    """The line without the spare spaces, commas and brackets that lifted words leave behind."""
    return re.sub(r" ?[,;][ ,;]*", ", ", " ".join(line.replace("( ", " ").split())).strip(" ,)")


def _bonus(text: str) -> Expression:
    return parse(f"0{text.replace(' ', '')}")


def _percent(text: str) -> int:
    if not text.isdecimal():
        raise InvalidInputError(f"{text}% is not a d100 roll. Give a whole number from 0 to 100.")
    return whole(int(text), "A percentage", 0, 100)
