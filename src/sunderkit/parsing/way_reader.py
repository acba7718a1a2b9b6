"""Reading ways in, such as "force +5, dc 17", and repairs.

This module is imported only once a text may be one of them, as its patterns are slow to compile.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sunderkit.dice import D100, Expression, parse
from sunderkit.errors import InvalidInputError, Offer
from sunderkit.lexicon import (
    BLOWS,
    DETERMINERS,
    HELPING,
    REPAIR_WORDS,
    TARGETS,
    WAY_OPENERS,
    either,
    number_words,
)
from sunderkit.model.acts import RepairWork
from sunderkit.model.aids import Aid
from sunderkit.model.ways import Way
from sunderkit.parsing.swing_text import FoundWord, refuse_negated, take_denial, take_words
from sunderkit.parsing.talk import ways as spoken
from sunderkit.parsing.talk.attack_phrases import set_aside_target
from sunderkit.parsing.talk.ways import LOCK_SKILLS
from sunderkit.parsing.wording import say
from sunderkit.scanner import ReadAs, Scan, Spelling, Tokens, span_of, texts_of, trimmed
from sunderkit.text import whole
from sunderkit.vocabulary.word_types import Flag
from sunderkit.vocabulary.words import Values, Word

# Each goal that an object may have a DC for, and a pattern for the names of ways that aim at it.
_GOALS = {
    "pick": rf"pick(?:s|ing)?(?: it| (?:the |a )?locks?)?(?: open)?|{LOCK_SKILLS}"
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
_ABOUT_A_LOCK = re.compile(rf"^pick(?:s|ing)?\b.*\b(?:with|using)\b|\bpick.* lock|{LOCK_SKILLS}")
_DC = re.compile(
    r"(?<![a-z])(?:vs\.? |against )?(?:break )?dc(?: of| is)?[ :=]*([0-9]+)(?![0-9.]*[.%d])"
)
# The figure of a way: a chance, a bonus with or without its d20, or a total.
_FIGURE = re.compile(
    r"(?<! -)(?P<percent>[0-9.]+) ?%"
    r"|(?:1?d20 ?)?(?P<bonus>(?:[+-] ?(?:[0-9]*d[0-9]+|[0-9]+) ?)++)(?!%)|(?P<d20>1?d20)"
    r"|(?P<total>[0-9]+)"
)
_SUCCESSES = re.compile(
    r"(?:\b(?:needs?|needing|takes) )?(?<![\w+-])([0-9]+) success(?:es)?\b(?: needed)?"
)
# Dice that a spell or a song adds to a check: "with guidance 1d4", or "+ 1d6 inspiration".
_BOONS = r"guidance|bless|(?:bardic )?inspiration|bardic"
_ADDED_DICE = re.compile(
    rf"\b(?:{_BOONS})(?: for| of|:)? \(?\+? ?([0-9]*d[0-9]+)\)?"
    rf"|(?:\+ ?|\b)([0-9]*d[0-9]+) (?:from |for |of )?\(?(?:{_BOONS})\b\)?"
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
    rf"\b(?:crowbar|ram|guidance|bless|inspiration|aid|{either(HELPING)})\b", re.IGNORECASE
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
        aids = tuple(aids)
        self.words = tuple(map(_aid_word, aids))
        self._helper = next((aid for aid in aids if aid.name == "helper"), None)
        self._pick_is_weapon = pick_is_weapon

    def repair(self, scan: Scan) -> RepairWork | None:
        """Read a repair, such as "repair 1d4". None if the text is not one."""
        if not scan.tokens or scan.tokens[0].text not in REPAIR_WORDS:
            return None
        if "%" in texts_of(scan.tokens) or scan.find(_DC):
            raise say.repair_is_no_check.refusal()
        scan.mark(scan.tokens[:1], ReadAs.NAME)
        scan.take(_REPAIR_UNIT, ReadAs.FILLER)
        amount = Spelling(trimmed(scan.unread, ":")).line
        if not amount or amount[0] in "+-":
            raise say.repair_how_much.refusal(offers=[f"repair {amount.lstrip('+- ')}"])
        scan.mark(scan.unread, ReadAs.AMOUNT)
        return RepairWork(
            rules=self.blank.rules, round_seconds=self.blank.round_seconds, dice=parse(amount)
        )

    def way(self, scan: Scan) -> Way | None:
        """Read a way in, or a total that was rolled for one. None if the text is neither."""
        self._take_helper_count(scan)
        dcs, successes = scan.take(_DC, ReadAs.WORD), scan.take(_SUCCESSES, ReadAs.WORD)
        if len(dcs) > 1 or len(successes) > 1:
            return None
        dc = int(dcs[0].match[1]) if dcs else None
        for read in (self._named_way, self._spoken_way):
            attempt = scan.copy()
            if way := read(attempt, dc):
                scan.adopt(attempt)
                break
        else:
            return None
        _check_aids(way)
        if successes and not way.picks:
            raise say.only_locks_count.refusal()
        return replace(way, successes=int(successes[0].match[1])) if successes else way

    def spoken_total(self, scan: Scan) -> Way | None:
        """Read the one total among talk, as in "I got a 14", in a text known to be about a try."""
        dcs = scan.take(_DC, ReadAs.WORD)
        set_aside = set_aside_target(scan)
        said = spoken.take_goal(scan)
        totals = [token for token in scan.unread if token.text.isdecimal()]
        if len(totals) != 1 or len(dcs) > 1 or spoken.speaks_of_damage(scan):
            return None
        if spoken.has_more_arithmetic(scan.part([e for e in scan.tokens if e not in totals])):
            return None
        _refuse_unapplied_words("", scan.typed(scan.unread))
        goal = said.goal if said else ""
        note = spoken.set_aside_rest(scan, (word.sample for word in self.words), set_aside)
        scan.mark(totals, ReadAs.AMOUNT)
        way = replace(self.blank, name=self._name_for(goal), goal=goal, note=note)
        shape = _Shape("", "", totals, percent="", bonus="", d20="", total=totals[0].text)
        return _with_figure(way, shape, int(dcs[0].match[1]) if dcs else None)

    def _name_for(self, goal: str) -> str:
        """The name that reads back as a way with that goal."""
        return "lockpick" if goal == "pick" and self._pick_is_weapon else goal

    def _named_way(self, scan: Scan, dc: int | None) -> Way | None:
        """Read a name and a figure, as in "force +5" or the GM's own "climb the wall +3"."""
        aids = self._find_aids(scan)
        if not (shape := _shape_without(scan, aids)):
            return None
        if dc is not None and _is_only_tool_and_bonus(shape, aids):
            shape = shape._replace(name="force")
        if not _is_picking_or_forcing(shape):
            aids = _aids_outside_name(shape, aids)
            if not (shape := _shape_without(scan, aids)):
                return None
        if not (shape := self._with_name_first(shape, dc)) or shape.words_after:
            return None
        if any(take_denial(scan.copy(), aid.tokens) for aid in aids):
            return None
        _refuse_unapplied_words(shape.name, "")
        chosen = _take_aids(scan, aids)
        scan.mark(shape.figure, ReadAs.AMOUNT)
        help_word = _HELP_WORDS.search(shape.name)
        way = replace(
            self.blank,
            name=shape.name,
            goal=_goal(shape.name) or _goal_of_own_name(scan, shape.name),
            aids=chosen,
            note=str(say.nothing_added(aid=help_word[0].lower())) if help_word else "",
        )
        scan.mark((token for token in scan.unread if token.kind == "mark"), ReadAs.FILLER)
        scan.mark(scan.unread, ReadAs.NAME)
        return _with_figure(way, shape, dc)

    def _spoken_way(self, scan: Scan, dc: int | None) -> Way | None:
        """Read a known goal and one figure among any other words: "shoulder it, +4 str"."""
        added = [
            found.match[1] or found.match[2] for found in scan.take(_ADDED_DICE, ReadAs.AMOUNT)
        ]
        said = spoken.take_goal(scan)
        aids = self._find_aids(scan)
        scan.mark((token for aid in aids for token in aid.tokens), ReadAs.WORD)
        if not said or spoken.speaks_of_damage(scan) or not (figures := scan.find(_FIGURE)):
            return None
        shape = _Shape("", "", figures[0].tokens, **figures[0].match.groupdict(""))
        if not self._is_surely_a_way(scan, said, shape, dc) or (added and not shape.bonus):
            return None
        if any(token.kind == "dice" for token in scan.unread_before(shape.figure[0])):
            return None  # The figure is the modifier of damage dice, as in "pick 1d8+3".
        scan.mark(shape.figure, ReadAs.AMOUNT)
        denials = [take_denial(scan, aid.tokens) for aid in aids]
        set_aside = [*filter(None, denials), *set_aside_target(scan)]
        _refuse_unapplied_words("", scan.typed(scan.unread))
        if spoken.has_more_arithmetic(scan):
            if shape.total:  # It may be a check of the game's own, which has two figures.
                return None
            raise say.one_figure.refusal()
        note = spoken.set_aside_rest(scan, (word.sample for word in self.words), set_aside)
        name = self._name_for(said.goal)
        chosen = _take_aids(
            scan, (aid for aid, denial in zip(aids, denials, strict=True) if not denial)
        )
        way = replace(self.blank, name=name, goal=said.goal, aids=chosen, note=note)
        return _with_figure(way, shape._replace(bonus="+".join([shape.bonus, *added])), dc)

    def _is_surely_a_way(
        self, scan: Scan, said: spoken.SpokenGoal, shape: _Shape, dc: int | None
    ) -> bool:
        """Whether a goal's words and a figure cannot be an attack."""
        if shape.percent or dc is not None:
            return not (shape.percent and dc is not None)
        names = [token.text for token in scan.tokens if scan.role(token) is ReadAs.NAME]
        if len(names) == 1 and names[0] in WAY_OPENERS and (shape.total or self._pick_is_weapon):
            return False  # That word alone is as likely a weapon or a damage type.
        if self._pick_is_weapon:  # Every check that uses strength is then an attack.
            return said.is_sure and said.goal == "pick"
        is_damage_dice = re.match(r"- |\+ ?[0-9]*d", shape.bonus)
        # "at the lock, 22" has no word for a blow or a weapon, so its total may well be a pick's.
        has_blow = not BLOWS.isdisjoint(texts_of(scan.tokens))
        is_bare = not has_blow and spoken.is_only_talk(scan, scan.unread)
        is_sure = said.is_sure or (said.goal == "pick" and is_bare)
        return (is_sure or not shape.total) and not is_damage_dice

    def _find_aids(self, scan: Scan) -> list[FoundWord]:
        """Each aid that the unread words give. In "the large door", the size is no aid."""
        found = take_words(scan.copy(), self.words)
        return [aid for aid in found if not _describes_target(scan, aid)]

    def _take_helper_count(self, scan: Scan) -> None:
        """Pass over the count of "1 helper". Refuse a higher one, if each might add a bonus."""
        if not self._helper:
            return
        for match, tokens in scan.find(_COUNTED_HELPERS):
            if match[1] == "0" or (self._helper.bonus and match[1] not in ("1", "one")):
                raise InvalidInputError(
                    "The rules count one helper. Add any more to the bonus.",
                    offers=["helper"],
                    span=span_of(tokens),
                )
            scan.mark(tokens[:1], ReadAs.FILLER)

    def _with_name_first(self, shape: _Shape, dc: int | None) -> _Shape | None:
        """The shape with its name in front, or None if it is more likely an attack's."""
        if not shape.name and not shape.percent:  # The name may come last: "22 Athletics".
            shape = shape._replace(name=_without_preposition(shape.words_after), words_after="")
            if not shape.total and shape.name.lower() in ("pick", "force"):
                return None  # In "+5 pick" and "+5 force", the word is a weapon or a damage type.
        return shape if _says_it_is_a_way(shape, dc) and not self._is_attack(shape, dc) else None

    def _is_attack(self, shape: _Shape, dc: int | None) -> bool:
        """Whether the text is like "60% to hit", "pick - 2d6+3" or a swung pick's "pick +5"."""
        if "to hit" in shape.words_after.lower():
            return True
        if shape.name.lower() not in WAY_OPENERS or dc is not None or shape.percent:
            return False
        if shape.bonus.startswith("- "):
            return "d" in shape.bonus or self._pick_is_weapon
        is_swung = self._pick_is_weapon and shape.name.lower() == "pick"
        return is_swung and bool(shape.bonus or shape.d20)


def _refuse_unapplied_words(name: str, others: str) -> None:
    """Refuse words that sound like a rule or an aid, but are not among this game's aids.

    A way's `name` may mention help, as "climb with a rope's aid" does, but its other words may not.
    """
    if word := _RULE_WORDS.search(f"{name} {others}") or _HELP_WORDS.search(others):
        raise say.word_not_applied.refusal(said=word[0])


def _describes_target(scan: Scan, aid: FoundWord) -> bool:
    after = scan.next(aid.tokens[-1])
    return aid.word.key == "size" and after is not None and after.text in TARGETS


def _goal_of_own_name(scan: Scan, name: str) -> str:
    """The goal of a name that the GM gave, if it plainly has one, as "kick it in" does."""
    if _ABOUT_A_LOCK.search(name.lower()):
        return "pick"
    rest = scan.copy()
    said = spoken.take_goal(rest)
    return said.goal if said and spoken.is_only_talk(rest, rest.unread) else ""


def _shape_without(scan: Scan, aids: Iterable[FoundWord]) -> _Shape | None:
    """The pieces of the unread text apart from the aids, or None if it has not a way's shape."""
    rest = scan.copy()
    rest.mark((token for aid in aids for token in aid.tokens), ReadAs.WORD)
    if not (figures := rest.find(_FIGURE)):
        return None
    # A name may have a number in words, as "climb one wall +3" does.
    match, figure = next((each for each in figures if not _is_spelt(scan, each.tokens)), figures[0])
    name = trimmed(rest.unread_before(figure[0]), ",;:-(")
    after = trimmed(rest.unread_after(figure[-1]), ",;)")
    if any(words and not scan.typed(words)[0].isalpha() for words in (name, after)):
        return None
    if any(mark in scan.typed(name) for mark in "0123456789+%,;"):
        return None
    if re.search("[0-9%]", _TAKEN_NUMBER.sub("", scan.typed(after).lower())):
        return None
    return _Shape(scan.typed(name), scan.typed(after), figure, **match.groupdict(""))


def _is_spelt(scan: Scan, number: Tokens) -> bool:
    return len(number) == 1 and scan.typed(number).isalpha()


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


def _with_figure(way: Way, shape: _Shape, dc: int | None) -> Way:
    """The way with its DC, and the chance, the total or the bonus that the text gives."""
    way = replace(way, mark=None if dc is None else whole(dc, "The DC"))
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
