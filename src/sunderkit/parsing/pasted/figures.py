"""Finding the figures in a text, whatever their order and wording."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sunderkit.lexicon import HOW_OFTEN, number_words
from sunderkit.parsing.pasted.wording import say
from sunderkit.text import likely_meant
from sunderkit.vocabulary.word_types import Figure

# A whole number that is no part of dice, a fraction, a length or a percentage.
_NUMBER = r"\d{1,7}(?![\d%]|[d./]\d|[ -]?(?:f(?:ee|oo)?t\b|inch|['\"]))"
_FORMULA = re.compile(r" ?(?:[+×*]|x |plus |times ) ?(?:\d|your|its|the|half|twice)|(?:-| to )\d")
# Words such as "regains" and "below". After one, "10 hit points" is not what the thing has.
_CHANGE = re.compile(
    r"\b(?:(?:re)?gain|restor|heal|los|tak|deal|repair|recover|add|cost)(?:e|s|es|ed|ing)?\s$"
    r"|\b(?:to|at|than|below|under|above|least|only|by|every|each|last|another|extra)\s$"
)
_DC = re.compile(r"\bdc(?:\sof|\sis|:)?\s?(\d{1,3})\b")
_FORCE = r"forc|break|brok|burst|bash|smash|shoulder|kick|batter|pr(?:y|ie)|knock|wrench|snap|open"
_NOT_FORCE = r"escap|climb|scal|lift|rais|push|mov|swim|jump|bend|pull|toppl|free|hold|shov|slip"
_VERB = re.compile(rf"\b(?:(?P<force>{_FORCE})|{_NOT_FORCE})")
_STRENGTH = re.compile(r"\b(?:strength|str|athletics|forcing|breaking)\b(?! sav)")
_LOCK_SKILL = r"disable\sdevice|open\slocks?|thievery|lock\s?pick\w*|pick\w*(?:\slock)?"
_DEXTERITY = re.compile(rf"\b(?:dex|dexterity|sleight|thie(?:ves|f)|{_LOCK_SKILL})\b(?! sav)")
_PICKING = re.compile(r"\bpick|\bunlock|\block|\bthie(?:ves|f)'?s?\stools")
_TRAP = re.compile(r"\b(?:disarm|trap(?:s|ped)?\b|disabl(?:e|ed|es|ing)\s(?!device))")
_SKILL_BEFORE = re.compile(
    r"\b(?:strength|str|athletics|dexterity|climb|(?:escape\s)?artist|escape|escaping|perception|search|stealth"
    rf"|concentration|spellcraft|reflex|fortitude|will|save|spot|acrobatics|{_LOCK_SKILL})"
    r"(?:\scheck)?[\s(:]{1,2}$|\b(?!sunder)[a-z]+ing\s(?:\w+\s){0,2}?(?:is|takes|needs)\s(?:an?\s)?$"
)
_SKILL_AFTER = re.compile(
    r"\s(?:for\s(?:an?\s)?)?(?!sunder)(?:(?:[a-z']+\s){1,3}?(?:\([a-z\s]{1,20}\)\s)?(?:check|sav)"
    r"|(?:str(?:ength)?|dex(?:terity)?|athletics|thievery|disable|thieves|to)\b)"
)
_COUNTS = number_words(2, 6) | HOW_OFTEN
_COUNT = rf"(?<!dc\s)\b({'|'.join(_COUNTS)}|[2-9])\b"
_SUCCESSES = re.compile(rf"{_COUNT}\s(?:total\s)?success(?:es|ful)\b")
_SO_MANY_CHECKS = re.compile(rf"(?=[a-z]){_COUNT}(?=\s$)")
_SO_OFTEN = re.compile(rf"\s{_COUNT}(?:(?<=ice)|\stimes)")
_NAME_FOLLOWS = re.compile(r"\s?(?:ac|hp|hit|hardness|soak|si)\b(?![\s:]*\d)")
_OPEN_BRACKET = re.compile(r"([^().;]{0,40})\([^()]*$")
_BREAKS = re.compile(r"[;.)]\s|,\s(?:or|and|but)\s|\sor\s")


class Statement(NamedTuple):
    """Something that a text says of an object, and where it says it.

    The key is the phrase's field for the value, or "" if the game cannot use it.
    """

    key: str
    value: object
    start: int
    end: int


def figures_in(line: str, figures: Sequence[Figure], points: str) -> list[Statement]:
    """Find every figure in a lower-case text, in order. `points` is the key for its points."""
    keys = {figure.key for figure in figures}
    found = [m if m.key in keys else m._replace(key="") for m in _checks(line)]
    found += _successes(line, [each for each in found if each.key == "pick_dc"])
    for each in found:
        line = line[: each.start] + "\0" * (each.end - each.start) + line[each.end :]
    found += _named_figures(line, figures, points)
    return sorted(found, key=lambda each: each.start)


def _named_figures(line: str, figures: Sequence[Figure], points: str) -> Iterator[Statement]:
    """Each number that stands before or after a figure's name, as in "20 hp" and "AC 15"."""
    names = "|".join(
        f"(?P<{each.key}>{(each.spelt or each.name).replace(' ', chr(92) + 's')})"
        for each in figures
    )
    link = r"(?:\s(?:\([a-z]{2,3}\)|score|rating))?(?:\s(?:of|is|are)|\s?[:=]|\s-(?=\s))?\s?"
    after = re.compile(rf"{link}(?P<sign>[+-])?(?P<number>{_NUMBER})")
    before = re.compile(
        rf"(?<![\w+/.-])(?P<number>{_NUMBER})(?:\s\([\dd+ ]+\))?[\s-]?(?:points?\sof\s)?$"
    )
    end = 0
    for name in re.finditer(rf"(?<![a-z])(?:{names})(?![a-z])", line):
        key, earliest = name.lastgroup or "", max(end, name.start() - 30)
        earlier = before.search(line, earliest, name.start())
        later = after.match(line, name.end())
        if (
            earlier
            and (not later or later[0][:1] not in ":=")
            and not _owns_next_number(line, later)
        ):
            start, end, number = earlier.start(), name.end(), int(earlier["number"])
            if key == points and (not number or _CHANGE.search(line, max(0, start - 12), start)):
                continue
        elif later:
            start, end, number = name.start(), later.end(), int(later["number"])
            if formula := _FORMULA.match(line, end):
                raise say.formula.refusal(said=line[start : _word_end(line, formula.end())])
            key = "" if later["sign"] else key
        else:
            continue
        yield Statement(key, number, start, end)


def _successes(line: str, locks: Sequence[Statement]) -> list[Statement]:
    """The successes that each lock takes: "three DC 25 checks" or "a DC 25 check twice"."""
    near = (
        _SUCCESSES.search(line, max(0, lock.start - 30), lock.end + 40)
        or _SO_MANY_CHECKS.search(line, max(0, lock.start - 10), lock.start)
        or _SO_OFTEN.match(line, lock.end)
        for lock in locks
    )
    return [
        Statement("successes", _COUNTS.get(found[1]) or int(found[1]), *found.span())
        for found in filter(None, near)
    ]


def _owns_next_number(line: str, later: re.Match[str] | None) -> bool:
    """Whether the number after a figure's name is its own: in "door 2 AC 15", not "20 hp 15 AC"."""
    return bool(later and not _NAME_FOLLOWS.match(line, later.end()))


def _checks(line: str) -> Iterator[Statement]:
    """Each DC that is of a check or a save, under the key for what the check does."""
    marks = list(_DC.finditer(line))
    for at, dc in enumerate(marks):
        least = max(marks[at - 1].end() if at else 0, dc.start() - 120)
        most = min(marks[at + 1].start() if marks[at + 1 :][:1] else len(line), dc.end() + 120)
        skill_before = _SKILL_BEFORE.search(line, max(least, dc.start() - 30), dc.start())
        skill_after = _SKILL_AFTER.match(line, dc.end(), most)
        if skill_before and skill_after:  # The one that names a skill counts.
            names_an_action = re.search(r"\b(?:is|takes|needs)\b", skill_before[0])
            skill_before, skill_after = (
                (None, skill_after) if names_an_action else (skill_before, None)
            )
        if not (skill_before or skill_after) or line.endswith(("break ", "sunder "), 0, dc.start()):
            continue
        start = skill_before.start() if skill_before else dc.start()
        end = skill_after.end() if skill_after else dc.end()
        # In a bracket, it is for what the words before the bracket say.
        bracket = _OPEN_BRACKET.search(line, max(0, start - 120), start)
        lead = bracket[1] if bracket else _BREAKS.split(line[least:start])[-1]
        trail = _BREAKS.split(line[end:most])[0]
        skill, span = line[start:end], (start, _word_end(line, end))
        if _STRENGTH.search(skill) and _DEXTERITY.search(skill):  # One DC for either way.
            lead = line[least:start].rpartition(". ")[2]
            yield Statement(_key_for_check(lead, "dexterity", trail), int(dc[1]), *span)
        yield Statement(_key_for_check(lead, skill, trail), int(dc[1]), *span)


def _word_end(line: str, at: int) -> int:
    """The end of the word that `at` is in. "Saving throw" counts as one word."""
    rest = re.match(r"(?:ing\sthrow|\w*)", line[at : at + 12])
    return at + (rest.end() if rest else 0)


def _key_for_check(lead: str, skill: str, trail: str) -> str:
    """The key for what a check does: "break_dc", "pick_dc", or "" for anything else.

    `lead` and `trail` are the words before and after the skill.
    """
    clause = f"{lead} {skill} {trail}"
    if "sav" in skill:
        return ""
    if _STRENGTH.search(skill) or (skill.endswith(" to") and not _PICKING.search(trail)):
        verb = _VERB.search(trail[:30]) or [None, *_VERB.finditer(lead)][-1] or _VERB.search(trail)
        is_forcing = verb["force"] if verb else not skill.endswith(" to")
        return "break_dc" if is_forcing else ""
    if _DEXTERITY.search(skill) or skill.endswith(" to"):
        is_named = re.search(_LOCK_SKILL, skill) and not _TRAP.search(clause)
        return (
            "pick_dc" if is_named or (_PICKING.search(clause) and not _TRAP.search(clause)) else ""
        )
    return ""


def check_spelling(line: str, figures: Sequence[Figure]) -> None:
    """Refuse a misspelt name of a figure beside a number, since that figure would be lost."""
    names = {word for each in figures for word in re.findall("[a-z]{4,}", each.spelt or each.name)}
    names = names & {"threshold", "hardness", "durability", "integrity", "soak", "break", "class"}
    names |= {"points"} if any(each.key == "hp" for each in figures) else set()
    beside = r"\b([a-z]{4,})(?=(?:\sof|\sdc|:)?\s?\d)|(?<=\d\s)(?:hit\s)?([a-z]{4,})"
    for word in {found[1] or found[2] for found in re.finditer(beside, line)}:
        if word.removesuffix("s") + "s" not in {name.removesuffix("s") + "s" for name in names}:
            for meant in likely_meant(word, names)[:1] if word not in _REAL_WORDS else ():
                raise say.near_miss.refusal(said=word, meant=meant)


# Real words that are close to a figure's name, and so must not be taken for misspellings.
_REAL_WORDS = ("pints", "bread", "soap", "soar", "clasp", "claws", "clash", "bleak", "beak", "sock")
