"""How Pathfinder's books print a full attack: "Melee 2 claws +7 (1d6+4), bite +7 (1d8+4)"."""

import re

from sunderkit.lexicon import either, number_words, read_number
from sunderkit.parsing.pasted.attack_damage import read_damage
from sunderkit.parsing.pasted.attack_line import PrintedAttack, StatLine, Style, Vocabulary
from sunderkit.parsing.pasted.attack_names import usual_type
from sunderkit.parsing.pasted.wording import say as shared

_ROLL = (
    r"(?<![\d/])(?P<bonuses>[+-]\d{1,3}(?: ?/ ?[+-]?\d{1,3}){0,19}+)"
    r"(?P<how>(?:\s(?:melee|ranged|incorporeal|touch)){0,3})\s?\("
)
_ENTRY = re.compile(
    rf"(?:(?P<count>\d{{1,3}}|{either(number_words(2, 8))}) )?"
    r"(?P<name>(?:[^\W\d]|[ '/-](?!\d)|\+\d(?= )|\([^()]{0,40}\)){1,100}?) ?"
    rf"{_ROLL}(?P<damage>(?:[^()]|\([^()]*\))*+)\)",
    re.IGNORECASE,
)
_JOIN = re.compile(r" ?[,;]? ?(?:(?P<or>or)\b|and\b|plus\b)? ?", re.IGNORECASE)
_NEXT_LABEL = re.compile(r"(?i)(?:melee|ranged|space|reach|special|spell-like|speed|statistics)\b")
_CRITICAL = re.compile(
    r"(?:[/,;] ?| )(?:crit(?:ical)? )?(?:1\d ?- ?20|[x×] ?[2-6])\b|/20\b|(?<=\d)[x×][2-6]\b",
    re.IGNORECASE,
)
_FOR_THE_LIVING = re.compile(
    r"(?!d\d)[a-z]|[\dd+-]+ (?:points? of )?(?:str|dex|con|int|wis|cha|negative|positive|bleed)",
    re.IGNORECASE,
)


def _read(text: str, vocabulary: Vocabulary) -> StatLine:
    """Read the swings of the first full attack. Forms of attack after an "or" are set aside."""
    flat = text.replace("\n", " ")
    label, start, at = _first_label(flat)
    line, first, skipped = StatLine(before=flat[:start]), at, []
    alternatives_at = None  # Where the forms after an "or" begin.
    while found := _ENTRY.match(flat, at):
        end = found.end()
        if alternatives_at is None and (entry := _entry(found, label, line, vocabulary)):
            line.entries.append(entry)
        elif alternatives_at is None:
            skipped.append(found[0])
        join = _JOIN.match(flat, end)
        assert join
        at = join.end()
        if join["or"] and alternatives_at is None:
            alternatives_at = end
        if _NEXT_LABEL.match(flat, at):
            break
    if not line.entries:
        raise shared.no_damage.refusal(said=flat[first:])
    line.after = text[end:]
    if alternatives_at is not None:
        line.set_aside.append(flat[alternatives_at:end])
    elif re.match(r"(?i) ?(?:,|and\b|plus\b)[^\n]*\d\)?", line.after) and "(" in line.after:
        raise shared.unclear.refusal(said=line.after.strip(" ,"))  # A swing would be lost.
    line.set_aside += skipped
    line.remarks += (shared.not_counted(said=each) for each in skipped)
    return line


def _first_label(text: str) -> tuple[str, int, int]:
    """The "Melee" label, or else "Ranged", with where it starts and where its entries start."""
    for label in ("melee", "ranged"):
        for found in re.finditer(rf"(?i)(?<!\d )\b{label}\b:? ?(?!\()", text):
            is_own = not _NEXT_LABEL.match(text[found.end() :].lstrip("-;, "))
            if is_own and (found[0][0].isupper() or _ENTRY.match(text, found.end())):
                return label, *found.span()
    return "", 0, 0


def _entry(
    found: re.Match[str], label: str, line: StatLine, known: Vocabulary
) -> PrintedAttack | None:
    """One swing, such as "bite +7 (1d8+4)", or None if it cannot damage an object."""
    name, how, printed = found["name"].strip(), found["how"].lower(), found["damage"].strip()
    text = _CRITICAL.sub("", printed)
    if not (damage := read_damage(text, known.types, is_list=True)):
        if _FOR_THE_LIVING.match(text):
            return None
        raise shared.unclear.refusal(said=found[0])
    has_type = damage.terms[0].type or usual_type(name.lower()) or known.weapon_in(name.lower())
    if not has_type and "touch" in f"{name.lower()}{how}":
        return None  # A touch attack with no damage type harms only creatures.
    if rest := text[damage.end :].strip(" .;"):
        damage.leave_out(rest)
    line.set_aside += ["".join(_CRITICAL.findall(printed)).strip("/ "), how]
    is_ranged = label == "ranged" or "ranged" in how
    return PrintedAttack(
        name,
        [f"{int(each):+}" for each in found["bonuses"].replace(" ", "").split("/")],
        damage,
        count=read_number(found["count"] or "1"),
        words=["ranged"] if is_ranged else [],
        is_melee=label == "melee" and not is_ranged,
    )


STYLE = Style(
    mark=re.compile(
        rf"(?<=[a-z)]\s){_ROLL}|(?-i:\b(?:Melee|Ranged)\b)[^()]{{1,60}}\(", re.IGNORECASE
    ),
    read=_read,
    name_words={r"\badamantine\b": "adamantine"},
)
