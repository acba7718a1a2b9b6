"""Reading ways in and repairs. Only a text that may be one pays for these patterns."""

import re
from collections.abc import Iterable
from dataclasses import replace

from sunderkit.dice import D100, Expression, parse
from sunderkit.errors import InvalidInputError, Offer
from sunderkit.model.acts import Repair
from sunderkit.model.aids import Aid
from sunderkit.model.ways import Way
from sunderkit.parsing.lifting import found_words, refuse_negative
from sunderkit.parsing.wording import say
from sunderkit.text import did_you_mean, whole
from sunderkit.vocabulary.names import lowered
from sunderkit.vocabulary.word_types import Flag
from sunderkit.vocabulary.words import Values, Word

_LOCK_SKILLS = r"lock ?pick(?:s|ing)?|thievery|disable device|thie(?:ves|f)'?s? tools"
# The whole of a name that says which of an object's DCs it is against.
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
_OF_A_LOCK = re.compile(rf"^pick(?:s|ing)?\b.*\b(?:with|using)\b|\bpick.* lock|{_LOCK_SKILLS}")
_DC = re.compile(r"(?<![a-z])(?:vs\.? |against )?(?:break )?dc[ :=]*([0-9]+)(?![0-9.]*[.%d])")
_SHAPE = re.compile(
    r"(?P<name>[^\W\d_][^\d+%,]*?)?[ ,:]*+"
    r"(?:(?<! -)(?P<percent>[0-9.]+) ?%"
    r"|(?:1?d20 ?)?(?P<bonus>(?:[+-] ?(?:[0-9]*d[0-9]+|[0-9]+) ?)+)|(?P<d20>1?d20)"
    r"|(?P<total>[0-9]+))"
    r"(?:[ ,]+(?P<more>[^\W\d_](?:[^\d%]|(?<=take )\d\d|(?<=take)\d\d|(?<=taking )\d\d)*))?",
    re.IGNORECASE,
)
# These change a roll in one game or another, so they cannot pass for a part of its name.
_RULE_WORDS = re.compile(
    r"\b(?:(?:dis)?adv(?:a\w+)?|tak\w+? ?(?:ten|twenty|[12]0)|re-?roll\w*|twice|success\w*"
    r"|tiny|small|large|huge|gargantuan|colossal)\b",
    re.IGNORECASE,
)
# In a name, what these add is for the GM to work into the bonus.
_HELPS = re.compile(
    r"\b(?:crowbar|ram|guidance|bless|inspiration|help(?:er)?|aid)\b", re.IGNORECASE
)
_HELPERS = re.compile(r"(?<![\w+-])([0-9]+|one|two|three|four) help(?:ers?|ing)\b", re.IGNORECASE)
_REPAIR = re.compile(
    r"(?:repair|mend)(?:s|ing)?\b[ :]*(.*?)(?: ?(?:hit )?points?| ?(?:hp|si|durability))?"
)


class WayReader:
    """One game's ways in. `pick_is_weapon` if it writes an attack as a weapon and a bonus."""

    def __init__(
        self, rules: str, round_seconds: int, aids: Iterable[Aid], *, pick_is_weapon: bool
    ) -> None:
        self.blank = Way(rules=rules, round_seconds=round_seconds, name="")
        self.words = tuple(map(_word, aids))
        self._pick_is_weapon = pick_is_weapon

    def repair(self, line: str) -> Repair | None:
        found = _REPAIR.fullmatch(lowered(line))
        if not found:
            return None
        if "%" in line or _DC.search(found[1]):
            raise say.repair_is_no_check.refusal()
        if not found[1] or found[1][0] in "+-":
            raise say.repair_how_much.refusal(offers=[f"repair {found[1].lstrip('+- ')}"])
        return Repair(
            rules=self.blank.rules, round_seconds=self.blank.round_seconds, dice=parse(found[1])
        )

    def way(self, line: str) -> Way | None:
        """Any total included. None if the text has not the shape of a way."""
        if (crew := _HELPERS.search(line)) and any(word.key == "helper" for word in self.words):
            one = f"{line[: crew.start()]}helper{line[crew.end() :]}"
            if crew[1].lower() not in ("1", "one"):
                raise InvalidInputError(
                    "The rules count one helper on a ram. Add any more to the bonus.", offers=[one]
                )
            line = one
        dc = _DC.search(lowered(line))
        line = _without(line, [dc.span()]) if dc else line
        aids = list(found_words(line, self.words))
        bare = _without(line, (span for *_, span in aids))
        shape = _SHAPE.fullmatch(_tidied(bare))
        has_tool = any(word.key == "tool" for word, *_ in aids)
        if dc and has_tool and shape and shape["bonus"] and not (shape["name"] or shape["more"]):
            return self.way(f"force {line}, {dc[0]}")  # As in "crowbar +3, dc 17".
        goal = shape and not shape["percent"] and _goal(shape["name"] or shape["more"] or "")
        if shape and goal not in ("pick", "force"):
            # In a name of the GM's own, such as "climb the large tree", a word may only describe.
            # A tool counts all the same, unless the figure is a chance or a total that has it.
            roll = next(re.finditer(r"\d", bare)).start()
            counted: tuple[str, ...] = ("advantage", "disadvantage")
            if shape["name"] and (shape["bonus"] or shape["d20"]):
                counted += ("tool",)
            aids = [each for each in aids if each[2][0] > roll or each[0].key in counted]
            shape = _SHAPE.fullmatch(_tidied(_without(line, (span for *_, span in aids))))
        if not shape:
            return None
        values = Values()
        for word, found, (start, _) in aids:
            refuse_negative(lowered(line), start, found[0])
            values.record(word, found)
        if not (way := self._rolled(shape, int(dc[1]) if dc else None)):
            return None
        way = replace(way, aids=tuple(values.values()))
        _check_aids(way)
        return way

    def _rolled(self, shape: re.Match[str], dc: int | None) -> Way | None:
        name, more = (shape["name"] or "").rstrip(" -"), shape["more"] or ""
        if not name and not shape["percent"]:  # "22 Athletics".
            name, more = re.sub(r"(?i)^(?:to|on|for) ", "", more), ""
            if not shape["total"] and name.lower() in ("pick", "force"):
                return None  # A bonus before a weapon or a damage type.
        goal = _goal(name)
        is_bare_total = shape["total"] and not name
        has_mark = shape["percent"] or dc is not None
        if not is_bare_total and not (goal or (name and has_mark and not more)):
            return None
        if (shape["percent"] and dc is not None) or "to hit" in more.lower():
            return None
        if self._pick_is_weapon and name.lower() == "pick" and not (has_mark or shape["total"]):
            return None
        if rule_word := _RULE_WORDS.search(f"{name} {more}") or _HELPS.search(more):
            raise say.word_not_applied.refusal(said=rule_word[0])
        if more:
            hint = did_you_mean(more.lower(), [word.sample for word in self.words])
            raise say.unknown_way_word.refusal(said=more, hint=hint)
        helps = _HELPS.findall(name)[:1]
        way = replace(
            self.blank,
            name=name,
            goal=goal or ("pick" if _OF_A_LOCK.search(name.lower()) else ""),
            mark=None if dc is None else whole(dc, "The DC"),
            note="".join(str(say.nothing_added(aid=each.lower())) for each in helps),
        )
        if shape["percent"]:
            return replace(way, under=D100, mark=_percent(shape["percent"]))
        if shape["total"]:
            return replace(way, total=whole(int(shape["total"]), "A total"))
        bonus = shape["bonus"] or "+0"
        if dc is None and bonus.startswith("- ") and "d20" not in shape[0].lower():
            raise say.dash_in_way.refusal(
                offers=[
                    Offer(f"{name} {bonus[2:]}", "for a total"),
                    Offer(f"{name} -{bonus[2:]}", "for a minus"),
                ]
            )
        return replace(way, bonus=_bonus(bonus))


def _word(aid: Aid) -> Word:
    spelt = f"(?:(?:with|using|and) )?(?:(?:an?|the|my|his|her|their) )?(?:{aid.spelt or aid.name})"
    return Flag(aid.name, aid.meaning, spelt=spelt, key=aid.group or aid.name, value=aid)


def _check_aids(way: Way) -> None:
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


def _goal(name: str) -> str:
    found = _GOAL.fullmatch(re.sub(r"^(?:to|on|for) ", "", name.lower().rstrip(" -")))
    return (found and found.lastgroup) or ""


def _without(line: str, spans: Iterable[tuple[int, int]]) -> str:
    for start, end in spans:
        line = line[:start] + " " * (end - start) + line[end:]
    return line


def _tidied(line: str) -> str:
    return re.sub(r" ?[,;][ ,;]*", ", ", " ".join(line.replace("( ", " ").split())).strip(" ,)")


def _bonus(text: str) -> Expression:
    return parse(f"0{text.replace(' ', '')}")


def _percent(text: str) -> int:
    if not text.isdecimal():
        raise InvalidInputError(f"{text}% is not a d100 roll. Give a whole number from 0 to 100.")
    return whole(int(text), "A percentage", 0, 100)
