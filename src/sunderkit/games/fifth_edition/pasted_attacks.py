"""How fifth edition's books print an attack: with a roll to hit, or with a saving throw."""

import re
from typing import NamedTuple

from sunderkit.games.fifth_edition.tables import say
from sunderkit.parsing.pasted.attack_damage import PrintedDamage, loose_terms, read_damage
from sunderkit.parsing.pasted.attack_line import PrintedAttack, StatLine, Style, Vocabulary
from sunderkit.parsing.pasted.wording import say as shared
from sunderkit.wording import Line

_KIND = r"\b(?:(?:melee|ranged|weapon|spell|or)[\s/]){1,5}attack(?:\sroll)?|\battack\sroll"
_BONUS = r"(?:[+-] ?\d{1,3}(?:d\d{1,3})? ?){1,4}+"
_ROLL = (
    rf"(?P<kind>{_KIND})\s?[:.]?\s?(?P<bonus>{_BONUS})(?:\s?to\shit)?"
    rf"|(?<![\w)])(?P<bare>{_BONUS})to\shit(?=[^:]{{0,120}}\bhit ?:)"
)
_SAVE = r"\bdc\s?\d+\s(?:[a-z]+\s)?sav(?:e|ing)\b|\b(?:[a-z]+\s)?sav(?:e|ing\sthrow):?\s\(?dc\s?\d"
_ROLLS = re.compile(_ROLL, re.IGNORECASE)
_HIT = re.compile(r"\b(?:hit|damage) ?:|(?<=\. )hit\b\.?|, (?=\d+ ?\(\d*d\d)", re.IGNORECASE)
_FAILURE = re.compile(r"\b(?:failure ?:|tak(?:es?|ing)|deal(?:s|ing)?) (?=\(?\d)", re.IGNORECASE)
_ON_FAILURE = re.compile(r" on a fail(?:ure|ed (?:save|saving throw|one))", re.IGNORECASE)
_LIMIT = re.compile(r"recharge[^()]*|\d ?/ ?day|costs \d actions|requires load[^()]*", re.I)
_SIEGE = re.compile(r"double damage (?:to|against) (?:objects|structures)", re.IGNORECASE)
_MAGICAL = re.compile(r"\b(?:this attack is|weapon attacks are) magical", re.IGNORECASE)
_MISS = re.compile(r"(?<!or )\bMiss ?:[^.]{0,60}")
_OBJECTS = re.compile(r"\b(?:objects?|structures?)\b", re.IGNORECASE)
_MORE = re.compile(r"\b(?:extra|additional|doubled?|tripled?|maximum|instead|critical)\b", re.I)


class _Opening(NamedTuple):
    """What a printed attack says before its damage."""

    name: str
    bonuses: list[str]  # To hit. An attack with a saving throw has none.
    words: list[str]  # The attack's words, such as "magical".
    rest: str  # The text from its damage on.


def _read(text: str, vocabulary: Vocabulary) -> StatLine:
    """Read the first attack in the text, whether it has a roll to hit or a saving throw."""
    flat, line = text.replace("\n", " "), StatLine()
    if roll := _ROLLS.search(flat):
        name, bonuses, words, rest = _read_attack_roll(text, roll, line, vocabulary)
    else:
        name, bonuses, words, rest = _read_saving_throw(flat, line)
    damage = _damage(rest, vocabulary)
    line.after = rest[damage.end :]
    if _SIEGE.search(flat):
        words.append("siege")
    if damage.is_magical or _MAGICAL.search(flat):
        words.append("magical")
    if limit := _LIMIT.search(name):
        line.remarks.append(say.limited(said=limit[0]))
    if _ROLLS.search(line.after) or "multiattack" in line.before.lower():
        line.remarks.append(say.first_attack())
    line.entries.append(PrintedAttack(name, bonuses, damage, words=words))
    return line


def _read_attack_roll(
    text: str, roll: re.Match[str], line: StatLine, vocabulary: Vocabulary
) -> _Opening:
    """Read an attack as far as its "Hit:". Its reach and target are set aside in `line`."""
    flat = text.replace("\n", " ")
    line.before, name = _name_at_end(text[: roll.start()])
    hit = _HIT.search(flat, roll.end())
    between = flat[roll.end() : hit.start() if hit else None]
    if not hit or _ROLLS.search(between) or re.match(r" ?(?:[+-]|plus\b)", between):
        raise shared.no_damage.refusal(said=flat[roll.start() :])
    bonus = (roll["bonus"] or roll["bare"]).replace(" ", "")
    clauses = between.strip(" .,").split(", ")
    words = [each.strip(" .") for each in clauses if vocabulary.is_word(each.strip(" ."))]
    line.set_aside.append(", ".join(each for each in clauses if each.strip(" .") not in words))
    if "spell" in (roll["kind"] or "").lower():
        words.append("magical")
    return _Opening(name, [bonus], words, flat[hit.end() :])


def _read_saving_throw(text: str, line: StatLine) -> _Opening:
    """Read an attack as far as the damage for a failed save, since an object fails every save."""
    if not (failure := _FAILURE.search(text)):
        raise shared.no_damage.refusal(said=text)
    name, full_stop, lead = text[: failure.start()].partition(". ")
    if not full_stop or not _is_name(name):
        name, lead = "", text[: failure.start()]
    line.set_aside.append(lead)
    line.remarks.append(say.fails_save())
    return _Opening(name, [], [], _ON_FAILURE.sub("", text[failure.end() :]))


def _damage(text: str, vocabulary: Vocabulary) -> PrintedDamage:
    """Read the damage. Text that gives objects other damage is refused, and not set aside."""
    damage = read_damage(text, vocabulary.types)
    if not damage or re.match(r" ?\+", text[damage.end :]):
        raise shared.no_damage.refusal(said=text.strip() or "Hit:")
    for sentence in _ROLLS.split(text, maxsplit=1)[0].split(". "):
        if _OBJECTS.search(sentence) and not _SIEGE.search(sentence):
            is_at_once = "damage" in sentence and not re.search(r"\bturns?\b", sentence)
            is_in_damage = any(_OBJECTS.search(each) for each in damage.set_aside)
            if is_in_damage or (_MORE.search(sentence) and is_at_once):
                raise shared.unclear.refusal(said=sentence)
    return damage


def _is_name(text: str) -> bool:
    """Whether the text is short enough to be an attack's name, not counting its brackets."""
    return len(re.sub(r"\([^()]*\)", "", text).split()) <= 6


def _name_at_end(text: str) -> tuple[str, str]:
    """Split text into what comes before an attack's name, and the name. That may be empty."""
    text = text.rstrip(" \n.:!,;-")
    masked = re.sub(r"\([^()]*\)", lambda found: "x" * len(found[0]), text)
    start = max(masked.rfind(each) for each in ".!?\n") + 1
    name = text[start:].replace("\n", " ")
    return (text[:start], name) if _is_name(name) else (text, "")


def _left_out(prose: str) -> list[Line]:
    """Remarks on damage in the attack's prose that was not counted, such as that for a miss."""
    own = _ROLLS.split(prose, maxsplit=1)[0]
    misses = (shared.not_counted(said=each) for each in _MISS.findall(own))
    return [*loose_terms(_MISS.sub("", own)), *misses]


STYLE = Style(
    mark=re.compile(f"{_ROLL}|{_SAVE}", re.IGNORECASE),
    read=_read,
    name_words={
        r"\badamantine\b": "adamantine",
        r"\+[1-3]\b|^\s*magic(?:al)? (?!missile)": "magical",
    },
    left_out=_left_out,
    idle=re.compile(
        r"^(?:[a-z ]+\. )?(?:melee|ranged)[a-z ]* attack:|\b(?:reach|range) [0-9/]+ ft\b\.?"
        r"|\bone (?:target|creature)\b\.?|\bhit:",
        re.IGNORECASE,
    ),
)
