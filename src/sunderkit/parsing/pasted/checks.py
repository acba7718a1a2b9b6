"""What each DC in a text is for. It counts as breaking or picking only if the text says so."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sunderkit.lexicon import HOW_OFTEN, number_words
from sunderkit.parsing.pasted.blocks import Extent
from sunderkit.parsing.pasted.figures import Statement

# "open" is to pick or to force, by the skill. "other" is anything else that a check may do.
Deed = Literal["force", "pick", "open", "other"]

# Notes may leave out "DC" after a skill, as in "Thievery 20". "Str 18" alone may be a score.
_AFTER_SKILL = (
    r"(?<=athletics\s)|(?<=thievery\s)|(?<=disable\sdevice\s)|(?<=\bdd\s)"
    r"|(?:(?<=\bstr\s)|(?<=strength\s)|(?<=tools\s))(?=\d\d\sto\s)"
)
DC = re.compile(
    rf"\b(?:dc(?:\sof|\sis|\s?[:=])?\s?|(?=\d\d\b)(?:{_AFTER_SKILL}))(\d{{1,3}})\b(?![d.]\d)"
)
_REACH = 160  # The characters on each side of a DC that may say what it is for.

_MUSCLE = r"strength|str|athletics"
_LOCK_SKILL = (
    r"disable\sdevice|\bdd\b|thievery|thie(?:ves|f)'?s?\stools|lock\s?picks?"
    r"|(?<!'s\s)(?<!s'\s)tools(?=\sdc)"  # As in "tools DC 13", but not "mason's tools DC 13".
)
_DEFTNESS = rf"dex(?:terity)?|sleight\sof\shand|{_LOCK_SKILL}"
_OTHER_SKILL = (
    r"acrobatics|animal\shandling|appraise|arcana|balance|bluff|caster\slevel|charisma|climb|concentration"
    r"|con(?:stitution)?|counteract|craft(?:ing)?|deception|decipher\swriting|diplomacy"
    r"|dispel\smagic|escape\sartist|fort(?:itude)?|history|insight|intimidat(?:e|ion)"
    r"|int(?:elligence)?|investigation|jump|knowledge|linguistics|listen|lore|medicine|nature|occultism"
    r"|perception|performance|persuasion|profession|ref(?:lex)?|religion|search|sense\smotive"
    r"|society|spellcraft|spot|stealth|survival|swim|tumble|will|wis(?:dom)?|sav(?:e|ing\sthrow)"
)
_ONE_SKILL = rf"(?:{_MUSCLE}|{_DEFTNESS}|{_OTHER_SKILL})(?:\s[(\[][a-z' ]{{1,25}}[)\]])?"
_SKILL = rf"{_ONE_SKILL}(?:(?:\sor\s|/){_ONE_SKILL})?"
_CHECK = r"(?:checks?|rolls?|tests?|saves?|saving\sthrows?)"
_TOOLS = rf"(?:,?\s(?:made\s)?(?:with|using)\s(?:a\sset\sof\s)?(?:{_LOCK_SKILL}))?"
_SKILL_AFTER = re.compile(
    rf"\s(?:for\s(?:an?\s)?)?(?:basic\s)?(?:{_SKILL}(?:\s{_CHECK})?|(?:[a-z']+\s){{0,2}}{_CHECK})\b"
    rf"\)?{_TOOLS}"
)
_SKILL_BEFORE = re.compile(rf"\b{_SKILL}(?:\s{_CHECK})?{_TOOLS}(?:[\s(:,]{{1,2}}|\sat\s)$")

_IT = r"(?:(?:it|them|(?:the|its)(?:\s[\w'-]+){1,2})\s)?"
_VERBS = re.compile(
    r"\b(?:(?P<other>(?:break|broke|tear|burst|pull)\w*\s(?:\w+\s)?(?:free|away)"
    r"|pick\w*\s(?:up|out)|knock\w*\s(?:\w+\s)?(?:over|prone)|escap\w+|climb\w*|scal(?:e|es|ed|ing)"
    r"|lift\w*|rais\w+|disarm\w*|slip\w*|toppl\w+|notic\w+|detect\w*|find|jam(?:s|ming)?|wedg\w+"
    r"|(?:hold|held|slid|prop)\w*|disabl\w+(?!\s(?:device|the\slock)))"
    r"|(?P<pick>pick(?:s|ed|ing)?|unlock(?:s|ing)?|(?<=be\s)unlocked|(?<=or\s)unlocked"
    r"|unlocked(?=\s(?:with|using|by)\b)"
    r"|lock\s?pick(?:ing|(?=:))|open\slocks?|(?:bypass|defeat|disabl|spring)\w*(?=\s(?:the|its)\slock))"
    r"|(?P<force>forc(?:e|es|ed|ing)|break(?:s|ing)?|broken?(?!\sthreshold)|burst(?:s|ing)?"
    r"|(?:bash|smash|wrench|breach|shoulder|kick|batter|shatter|sunder|bust|crack)(?:s|es|ed|ing)?"
    r"|jimm(?:y|ie[sd])|splits?|splinter\w*|pr(?:y|ies|ied|ying)|pri[sz](?:e|es|ed|ing)|(?:snap|rip|ram)(?:s|[pm]ed|[pm]ing)?"
    rf"|tear(?:s|ing)?|torn|(?:knock|pull|bring)\w*(?=\s{_IT}(?:down|in|through|apart|loose)\b)"
    rf"|(?:st[ao]v|cav)\w+(?=\s{_IT}in\b)|(?:pull|yank)\w*(?=\sit\s(?:out\sof|off|from)\b)"
    rf"|(?:ben[dt]|lever|yank)\w*(?=\s{_IT}(?:open|apart)\b)"
    r"|(?:run|crash|charg|barg|punch)\w*(?=\sthrough\b)"
    r"|ben[dt]\w*(?=\s(?:(?:the\s|its\s|two\s)?bars|them\b))"
    r"|(?<=bars\scan\sbe\s)bent|(?<=bars\s)bent)"
    r"|(?P<open>(?:gives?\sway|yields?)(?=\sto)|"
    rf"(?:push|pull|shov|heav|wrestl|get)\w*(?=\s{_IT}open\b)|get\w*(?=\s(?:through|past|into)\b)|open(?:s|ed|ing)?))\b"
)
_NOT_A_VERB_AFTER = re.compile(r"\b(?:an?|the|its|is|are|was|stands?|left|already|once)\s$")
# The words after a check that lead to what it does: "to", "is needed to", "lets a character".
_PURPOSE = re.compile(
    r"(?:\s\([a-z\d ]{1,20}\))?(?:\s\w+\stimes|\stwice)?,?\s?(?:"
    r"(?:(?:is|are)\s(?:needed|required|necessary|enough)\s|(?:in\sorder|as\san\saction|each)\s"
    r"|(?:allows|enables)\s(?:[\w']+\s){1,3}?)?to\s(?:(?:try|attempt)\sto\s)?"
    r"|lets\s(?:an?\s|the\s)?\w+\s|(?:can|will|may)\s|for\s(?=\w+ing)"
    r"|(?:also\s|simply\s)?(?=(?!is\b|as\b|has\b|its\b|unless|plus|times|checks|success)[a-z]+s\b)"
    r")(?:[a-z]+ly\s)?(?=[a-z])"
)
_SAYS_NOTHING = ("succeed", "succeeds", "do", "does", "also", "works", "suffices")
_DONE_TO_IT = re.compile(r"\)\s[a-z]+s\s(?:it|them)\b")  # As in "a shove (DC 15) breaks it".
_NAMED_AS_LOCKS = re.compile(r"\W*lock\W*")  # As in "HP 20, lock DC 14, holds 60 gp".
_NEXT_ITEM = re.compile(r",\s(?:has|holds|contains)\s")  # As in "Thievery 20, holds 60 gp".
_FIGURE = re.compile(r"\b(?:hp|hit points|hardness|ac)\b")
_LOCKED = re.compile(r"\b(?:pad)?lock(?:s|ed)?\b")
_SHUT = re.compile(r"\b(?:stuck|barred|swollen|jammed|locked|nailed|bolted|chained|shut|sealed)\b")
_TRAP = re.compile(r"\b(?:trap(?:s|ped)?|trigger|mechanical|cr\s\d|needle|hazard)\b")
# Between two DCs, the first of these that the text has divides what is said of each.
_DIVIDERS = (
    ";",
    r"\s[|/]\s",
    r"\)",
    r",?\sor\s",
    r",\s(?:and|but|while|though)\s",
    ",",
    r"\sand\s",
)
_NOTHING_SAID = re.compile(r"(?:[\s,:;()/.-]|\b(?:an?|and|or|with|of|successful|requires?)\b)*")
# The signs that a check has some purpose: "turning it takes", "is flipped with" or "to drag".
_HAS_PURPOSE = re.compile(
    r"^\W*(?:(?:and|but|while|so)\s)?\w{2,}ing\b|\b(?:be|is|are)\s\w+(?:ed|en)\b(?<!locked)(?<!barred)"
    r"|\bto\s(?!(?:do|succeed|the|an?)\b)[a-z]|^,\s\w+ing\b"
)
# With one of these words, even a purpose that is not understood may be a way through.
_WAY_THROUGH = re.compile(
    r"\b(?:open\w*|apart|through(?!\s(?:the|an?)\b)|loose|budg\w+|(?<!to\s)lock\w*|(?:un|pad)lock\w*|stuck|snap\w*|break\w*"
    r"|broken|forc\w+|destroy\w*|collaps\w+|splinter\w*|smash\w*|ben[dt]s?|jimm\w+|crowbar"
    r"|(?:it|them)\s(?:down|in)(?!\s(?:the|an?)\b)|(?:knock|heav|push|shov)\w*\s\w+\sover"
    r"|(?:do|does|did)\s(?:it|so|the\s(?:same|job|trick))|as\s(?:does|will)|works|suffices)\b"
)
_ANOTHER_WAY = re.compile(r",\sor\s")  # As in "jammed with a DC 15 check, or destroyed".
_DICE = re.compile(r"\dd\d")
_MOST_IDLE_WORDS = 12  # More words than these around a DC are taken to say what it is for.

_COUNTS = number_words(2, 6) | HOW_OFTEN
_COUNT = rf"(?<!dc\s)\b({'|'.join(_COUNTS)}|[2-9])\b"
_SUCCESSES = re.compile(rf"{_COUNT}\s(?:total\s)?success(?:es|ful)\b")
_SO_MANY_CHECKS = re.compile(rf"(?=[a-z]){_COUNT}(?=\s$)")
_SO_OFTEN = re.compile(rf"\s{_COUNT}(?:(?<=ice)|\stimes)")


@dataclass
class _Check:
    """One DC, with the words that are said of it alone.

    Attributes:
        extent: The DC and its skill.
        before: The words before that, back to the last figure or the divide from another DC.
        after: The words after it, likewise.
        host: If it is in brackets, the words before them.
        deed: What it is said to do, if anything.
        verb: Where that is said.
    """

    dc: int
    extent: Extent
    before: Extent
    after: Extent
    host: Extent
    deed: Deed | None = None
    verb: Extent | None = None


def checks_in(
    line: str, sentence: Extent, figures: Sequence[Statement], keys: set[str]
) -> Iterator[Statement]:
    """A statement for each DC of a lower-case sentence, with the key "" if it is of no use.

    `figures` are the sentence's other figures, and `keys` are those that the game's objects have.
    """
    marks = list(DC.finditer(line, *sentence))
    checks = [_check_at(line, sentence, marks, at, figures) for at in range(len(marks))]
    for check in checks:
        _find_deed(line, check)
    for at, check in enumerate(checks):
        neighbours = (*checks[max(0, at - 1) : at], *checks[at + 1 : at + 2])
        # In "opened with a DC 17 Dexterity check or a DC 24 Strength check", the verb is for both.
        shared = next((each for each in neighbours if each.deed == "open" and each.verb), None)
        if check.deed is None and shared and _is_bare(line, check):
            check.deed = "open"
        if _is_other_way_in(line, sentence, check, neighbours):
            check.deed = "force"
        for key in _keys_for(line, sentence, check, keys):
            statement = _statement(line, check, key if key in keys else "")
            possible = () if key else _possible_keys(line, sentence, check)
            yield statement._replace(may_be=tuple(each for each in possible if each in keys))
            if key == "pick_dc" and (successes := _successes(line, sentence, check)):
                yield successes


def _is_other_way_in(
    line: str, sentence: Extent, check: _Check, neighbours: Sequence[_Check]
) -> bool:
    """Whether a check of strength with no purpose is offered beside one that picks a lock."""
    if check.deed or not _skill_of(line, check).is_muscle or _has_purpose(line, check):
        return False
    return any("pick_dc" in _keys_for(line, sentence, each, set()) for each in neighbours)


def _sides(line: str, check: _Check) -> list[str]:
    return [line[slice(*each)] for each in (check.host, check.before, check.after)]


def _has_purpose(line: str, check: _Check) -> bool:
    """Whether a check is said to do something that is not understood as opening a thing."""
    return check.deed == "other" or any(map(_HAS_PURPOSE.search, _sides(line, check)))


def _check_at(
    line: str,
    sentence: Extent,
    marks: Sequence[re.Match[str]],
    at: int,
    figures: Sequence[Statement],
) -> _Check:
    """The check of one DC, with the words on each side that belong to it."""
    mark = marks[at]
    start, end = max(sentence.start, mark.start() - _REACH), min(sentence.end, mark.end() + _REACH)
    host = Extent(start, start)
    opening = line.rfind("(", start, mark.start())
    if opening > line.rfind(")", start, mark.start()):
        host = Extent(_clause_start(line, start, opening, figures), opening)
        start, end = opening + 1, line.find(")", mark.end(), end) + 1 or end
    if at and marks[at - 1].end() > start:
        start = _divide(line, marks[at - 1], mark).end
    if marks[at + 1 : at + 2] and marks[at + 1].start() < end:
        end = _divide(line, mark, marks[at + 1]).start
    start = max([start, line.rfind(";", start, mark.start()) + 1])
    start = max([start, *(each.end for each in figures if each.end <= mark.start())])
    end = min([end, *(each.start for each in figures if each.start >= mark.end())])
    after = _SKILL_AFTER.match(line, mark.end(), end)
    names_skill = after and re.search(_SKILL, after[0])
    before = None if names_skill else _SKILL_BEFORE.search(line, start, mark.start())
    extent = Extent(before.start() if before else mark.start(), (after or mark).end())
    if line[extent.end - 1] == ")" and "(" not in line[slice(*extent)]:
        extent = extent._replace(end=extent.end - 1)
    end = stop if (stop := line.find(";", extent.end, end)) >= 0 else end
    return _Check(int(mark[1]), extent, Extent(start, extent.start), Extent(extent.end, end), host)


def _clause_start(line: str, start: int, end: int, figures: Sequence[Statement]) -> int:
    """Where the clause begins that ends at an opening bracket."""
    stops = [
        stop.end()
        for stop in re.compile(r"[;)]|,\s(?:or|and(?=\s(?:its?|the)\b))\s").finditer(
            line, start, end - 1
        )
    ]
    return max([start, *stops, *(each.end for each in figures if each.end <= end)])


def _divide(line: str, first: re.Match[str], second: re.Match[str]) -> Extent:
    """The words or marks that part what is said of one DC from what is said of the next."""
    skill = _SKILL_AFTER.match(line, first.end(), second.start())
    start = skill.end() - skill[0].endswith(")") * ("(" not in skill[0]) if skill else first.end()
    for divider in _DIVIDERS:
        for found in re.compile(divider).finditer(line, start, second.start()):
            is_skills = divider == r"\)" and "(" in line[start : found.start()]
            if not is_skills:
                return Extent(*found.span())
    return Extent(start, start)


def _find_deed(line: str, check: _Check) -> None:
    """Find the verb for what a check does: after it, or else the last one before it."""
    is_labelled = _NAMED_AS_LOCKS.fullmatch(line, *check.before)
    purpose = _PURPOSE.match(line, *check.after)
    if purpose and not (is_labelled and purpose[0].startswith(",")):
        verb = _VERBS.match(line, purpose.end(), check.after.end)
        word = re.compile(r"\w+").match(line, purpose.end())
        if verb or (word and word[0] not in _SAYS_NOTHING):
            _set_deed(check, verb)
            return
    verb = _VERBS.match(line, check.after.start + 1, check.after.end)
    if verb and _NOTHING_SAID.fullmatch(line, verb.end(), check.after.end):  # As in "DC 15 pick".
        _set_deed(check, verb)
        return
    if check.host.end > check.host.start and _DONE_TO_IT.match(line, check.after.end - 1):
        _set_deed(check, _VERBS.match(line, check.after.end + 1))
        return
    for extent in (check.before, check.host):
        verbs = [
            verb
            for verb in _VERBS.finditer(line, *extent)
            if not _NOT_A_VERB_AFTER.search(line, max(0, verb.start() - 10), verb.start())
            or verb.end() + 1 == check.extent.start
        ]
        if verbs:
            # In "forced open" and "lifted open", the first word says how.
            is_particle = (
                len(verbs) > 1
                and verbs[-1][0] == "open"
                and verbs[-1].start() - verbs[-2].end() < 25
            )
            _set_deed(check, verbs[-2] if is_particle else verbs[-1])
            return
        if not _NOTHING_SAID.fullmatch(line, *check.before):
            return


def _set_deed(check: _Check, verb: re.Match[str] | None) -> None:
    deeds: tuple[Deed, ...] = ("force", "pick", "open")
    check.deed = next((deed for deed in deeds if verb and verb[deed]), "other")
    check.verb = Extent(*verb.span()) if verb else None


def _is_bare(line: str, check: _Check) -> bool:
    """Whether nothing at all is said of a check but its skill."""
    return all(_NOTHING_SAID.fullmatch(line, *each) for each in (check.before, check.after))


class _Skill(NamedTuple):
    """What a check is made with. It may be none of these, as a Perception check is."""

    is_muscle: bool = False
    is_deft: bool = False
    is_unnamed: bool = False
    is_either: bool = False  # The text allows both skills: "Strength or Dexterity".


def _skill_of(line: str, check: _Check) -> _Skill:
    said = line[slice(*check.extent)]
    hosts = _SKILL_BEFORE.search(line, check.host.start, check.host.end + 1)
    if hosts and DC.fullmatch(said):
        said = hosts[0]  # As in "a Strength check (DC 15)".
    if re.search(r"\bsav|acrobatics|stealth", said):
        return _Skill()
    has_tools = re.search(_LOCK_SKILL, line[check.before.start : check.after.end])
    is_muscle = bool(re.search(rf"\b(?:{_MUSCLE})\b", said))
    is_deft = bool(re.search(rf"\b(?:{_DEFTNESS})", said) or has_tools)
    is_unnamed = bool(re.fullmatch(rf"{DC.pattern}(?:\s(?:sunder\s)?check)?", said))
    is_either = is_muscle and " or " in said and bool(re.search(_DEFTNESS, said))
    return _Skill(is_muscle, is_deft, is_unnamed, is_either)


def _keys_for(line: str, sentence: Extent, check: _Check, keys: set[str]) -> list[str]:
    """The figures that a check gives, or "" if it gives none."""
    skill = _skill_of(line, check)
    if not any(skill):
        return [""]
    deed = check.deed or _deed_by_context(line, sentence, check, is_deft=skill.is_deft)
    is_plain = skill.is_unnamed and not skill.is_deft
    if "dc" in keys and is_plain:  # The game's objects have a DC of their own.
        said = line[check.before.start : check.after.end]
        is_own = deed == "force" or (check.deed is None and not re.search(r"ing\b", said))
        return ["dc" if is_own else "pick_dc" if deed == "pick" else ""]
    if deed == "other" or deed is None:
        return [""]
    if skill.is_either:
        return ["pick_dc", "break_dc"]
    if deed == "open" and is_plain:
        deed = _deed_by_state(line, sentence, check)
    return [_key_where_agreed(deed, skill)]


def _possible_keys(line: str, sentence: Extent, check: _Check) -> tuple[str, ...]:
    """The figures that an unused check might give. One plainly for something else gives none."""
    skill = _skill_of(line, check)
    host, before, after = _sides(line, check)
    sides = [host, before, _ANOTHER_WAY.split(after)[0]]
    if _has_purpose(line, check) and not any(map(_WAY_THROUGH.search, sides)):
        return ()
    if skill.is_muscle:
        return ("break_dc",)
    if _TRAP.search(line, *sentence) and not any(map(_LOCKED.search, sides)):
        return ()
    if skill.is_deft:
        has_lock = re.search(_LOCK_SKILL, line[slice(*sentence)]) or _LOCKED.search(line, *sentence)
        return ("pick_dc",) if has_lock else ()
    said = " ".join(sides)
    is_explained = len(said.split()) > _MOST_IDLE_WORDS or _DICE.search(said)
    is_for_another = is_explained and not (_WAY_THROUGH.search(said) or _SHUT.search(said))
    return ("break_dc", "pick_dc") if skill.is_unnamed and not is_for_another else ()


def _key_where_agreed(deed: Deed | None, skill: _Skill) -> str:
    """The figure for a deed and a skill. Strength picks no lock, and Dexterity forces no door."""
    if skill.is_muscle:
        return "" if deed == "pick" else "break_dc"
    if deed == "force":
        return "break_dc" if skill.is_unnamed else ""
    return "pick_dc" if deed == "pick" or skill.is_deft else ""


def _deed_by_context(line: str, sentence: Extent, check: _Check, *, is_deft: bool) -> Deed | None:
    """What a check with no verb does, as in "locked (DC 15)" or a stat line's "Strength DC 20"."""
    near = line[slice(*check.host)] + line[check.before.start : check.after.end]
    if is_deft and _LOCKED.search(near):
        last = [*re.finditer(f"{_LOCKED.pattern}|{_TRAP.pattern}", near)][-1]
        return "pick" if _LOCKED.match(last[0]) else "other"
    is_labelled = re.fullmatch(
        r"\W*(?:and )?(?:an? )?(?:lock|locked|stuck)\W*", line[slice(*check.before)]
    )
    # In a bracket with a thing's figures, only that bracket can say that a DC is for a trap.
    bracket = Extent(check.host.end, check.after.end)
    is_with_figures = check.host.end > check.host.start and _FIGURE.search(line, *bracket)
    is_for_trap = _TRAP.search(line, *(bracket if is_with_figures else sentence))
    if "tools" in near and is_deft and not (is_for_trap or _has_purpose(line, check)):
        return "pick"
    is_item = _NOTHING_SAID.fullmatch(line, *check.before) and _NEXT_ITEM.match(line, *check.after)
    if not (_is_bare(line, check) or is_labelled or is_item) or is_for_trap:
        return None
    if DC.fullmatch(line, *check.extent) and not is_deft:
        return _deed_by_state(line, sentence, check)
    is_in_stat_line = _FIGURE.search(line, *sentence)
    is_lock_skill = re.search(_LOCK_SKILL, line[slice(*check.extent)])
    is_shut = _SHUT.search(line, max(0, sentence.start - 60), check.extent.start)
    return "open" if (is_in_stat_line or is_shut) and (is_lock_skill or not is_deft) else None


def _deed_by_state(line: str, sentence: Extent, check: _Check) -> Deed | None:
    """What a check with no skill does, going by whether the thing is locked or stuck."""
    lead = line[max(sentence.start, check.extent.start - 40) : check.extent.start]
    states = re.findall(r"\b(?:(?:pad)?lock(?:ed)?|stuck|barred|swollen|jammed)\b", lead)
    if not states:
        return None
    return "pick" if "lock" in states[-1] else "force"


def _statement(line: str, check: _Check, key: str) -> Statement:
    """The statement for a check. It takes in a verb that is only the DC's label: "break DC 20"."""
    start, end = check.extent
    verb = check.verb
    if verb and verb.end + 1 == start:
        start, verb = verb.start, None
    return Statement(key, check.dc, start, end, acts_on=verb.end if verb else None, is_check=True)


def _successes(line: str, sentence: Extent, check: _Check) -> Statement | None:
    """The successes that a lock takes: "three DC 25 checks" or "a DC 25 check twice"."""
    start, end = check.extent
    found = (
        _SUCCESSES.search(line, max(sentence.start, start - 30), min(sentence.end, end + 40))
        or _SO_MANY_CHECKS.search(line, max(sentence.start, start - 10), start)
        or _SO_OFTEN.match(line, end)
    )
    if not found:
        return None
    count = _COUNTS.get(found[1]) or int(found[1])
    acts_on = check.verb.end if check.verb else None
    return Statement("successes", count, *found.span(), acts_on=acts_on, is_check=True)
