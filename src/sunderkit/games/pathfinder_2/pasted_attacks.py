"""How second edition prints a Strike: "Melee claw +12 (agile), Damage 1d8+4 slashing"."""

import re

from sunderkit.games.pathfinder_2.attack_words import NO_OTHER_TRAITS
from sunderkit.parsing.pasted.attack_damage import read_damage
from sunderkit.parsing.pasted.attack_line import PrintedAttack, StatLine, Style, Vocabulary
from sunderkit.parsing.pasted.wording import say as shared

# A Strike's bonus, with any for later Strikes: "+12 [+8/+4]".
_BONUS = r"(?P<bonus>[+-]\d{1,3})(?: ?[\[(]?[+/ -]*\d{1,2}/[+-]\d{1,2}[\])]?)?"
_ROLL = rf"{_BONUS} ?(?:\((?P<traits>[^()]{{0,300}})\))?[,;]? ?Damage:? "
# Before the name, an action is a symbol, a word in brackets, or whatever its font's glyph became.
_ACTION = r"(?:\[[^\]]{1,20}\]|(?:single|one|two|three)[ -]actions?|\W|[aA123] )*+"
_STRIKE = re.compile(
    rf"(?i)(?:\b(?P<label>melee|ranged)\b|^){_ACTION}(?P<name>[^+()]{{0,60}}?) ?{_ROLL}"
)
_APPLIES = re.compile(r"agile|razing|nonlethal|adamantine|(?:deadly|fatal) \d?d\d+")
_NEXT_LINE = re.compile(r"$| (?=(?:Melee|Ranged)\b)|\n(?=[A-Z][a-z]+ )")


def _read(text: str, vocabulary: Vocabulary) -> StatLine:
    """Read the first melee Strike in the text, or else the first ranged one."""
    strikes = [*_STRIKE.finditer(text.replace("\n", " "))]
    if not strikes:
        raise shared.unclear.refusal(said=text)
    found = min(strikes, key=lambda each: (each["label"] or "").lower() == "ranged")
    end = next(_NEXT_LINE.finditer(text, found.end())).start()
    printed = text[found.end() : end].replace("\n", " ")
    if not (damage := read_damage(printed, vocabulary.types, is_list=True)):
        raise shared.no_damage.refusal(said=printed)
    traits = [each.strip().lower() for each in re.split("[,;]", found["traits"] or "")]
    words = [each for each in traits if _APPLIES.fullmatch(each)]
    entry = PrintedAttack(
        found["name"], [found["bonus"]], damage, words=[*words, NO_OTHER_TRAITS.form]
    )
    before, after = text[: found.start()], text[found.end() + damage.end :]
    return StatLine([entry], before, after, [", ".join(t for t in traits if t not in words)])


STYLE = Style(re.compile(_ROLL, re.IGNORECASE), _read, {r"\badamantine\b": "adamantine"})
