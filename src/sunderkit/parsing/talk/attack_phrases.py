"""The phrases of a spoken attack that are read before its declared words."""

import re
from itertools import groupby, pairwise

from sunderkit.lexicon import DETERMINERS, MISSES, TARGETS, either
from sunderkit.parsing.talk.wording import say
from sunderkit.scanner import ReadAs, Scan, Token, Tokens, span_of, texts_of

_DISTANCE = r"[0-9]+(?:/[0-9]+)? ?(?:ft|feet|foot|')"
# Numbers whose role is known, and which change nothing against an object.
_KNOWN_NUMBERS = re.compile(
    rf"\b(?:(?:with|has|at) )?(?:reach|range)(?: increment| of)?:? "
    rf"(?:{_DISTANCE}|[0-9]+(?:/[0-9]+)?)"
    rf"|(?<![\w+-]){_DISTANCE} (?:reach|range|away|radius|cone|line|cube)"
    rf"|\b(?:from|at) {_DISTANCE}(?: away)?"
    r"|\bdc [0-9]+ (?:[a-z]+ )?sav(?:e|ing throw)|\b[a-z]+ save,? dc [0-9]+"
    r"|\b(?:1st|2nd|3rd|4th) (?:attack|swing|strike|hit|try)\b|\b1 (?:target|creature)\b"
    r"|\b(?:with |including )?(?:map|multiple attack penalty)\b(?!:? ?[+-]?[0-9])"
)
_CRITICAL_RANGE = re.compile(
    r"(?:\bcrit(?:ical)?(?: range| on)?:? |(?<=[a-z,(] )|(?<=\())1[5-9]-20\b(?: ?/? ?[x×][2-5])?"
)
# The object itself, with any words that describe it: "the adamantine door", "the wall of force".
_TARGET = re.compile(
    rf"\b(?:the|that|this) (?:(?!(?:{either(DETERMINERS)}|with|at|on|to|into|against|hits?) )"
    rf"[a-z]+ ){{1,2}}{either(TARGETS)}\b(?! (?:breaker|crusher))"
    r"|\bwall of [a-z]+"
)
# Phrases of words that matter elsewhere, but that together change nothing.
_IDLE = re.compile(
    r"\b(?:each|per|a|this|that) (?:round|turn)\b|\bhit points?\b(?= of| damage)"
    r"|\b(?:i|we|they|to|opens?) fire\b|^fire(?= (?:my|his|her|their|the|an?|at) )"
    r"|\bif (?:so|(?:it|that|he|she|i) (?:hits?|lands|connects|does))\b|\bfull(?= attack| swing)"
    r"|\b(?:incl|including|includes)(?= [a-z][^0-9]*$)|\bonce more\b|\b(?:off|main) hand\b"
    r"|(?<=[0-9] )hp\b|(?<=times )over\b"
)
# Phrases that make a number something other than more damage: "take 10", "6 of that is fire",
# and beside a bonus to hit, "2d6 on a crit".
_WEIGHTY = re.compile(
    r"\b(?:take|taking) [12]0\b(?! (?:damage|dmg|points))"
    r"|(?<=[0-9] )(?:of (?:that|it|those)|being)\b|\bof which\b"
)
_ON_A_CRITICAL = re.compile(r"\b(?:on|for) (?:an? )?crit(?:ical)?(?: hit)?\b(?! on| range| 1[5-9])")
_AFTER_CRITICAL_DICE = re.compile(r"\b(?:deadly|fatal) \w+ $")
# "an extra d4" and "six extra damage", with a group for the amount.
_EXTRA = re.compile(
    r"(?:\b(?:and|with|plus) )?(?:\ban )?(?:\b(?:extra|additional) (?P<after>[0-9]*d?[0-9]+)\b"
    r"|(?<![\w+-])(?P<before>[0-9]*d?[0-9]+) (?:extra|additional|bonus)"
    r"(?= (?!attack|swing|hit|strike|to)[a-z]))"
)

_BONUS = r"[+-] ?[0-9]+(?: ?[+-] ?[0-9]*d[0-9]+)?"
_ATTACK_ROLL = r"(?:the |my |his |her )?attack(?: roll| bonus| mod(?:ifier)?)?"
# Other ways to write "+7 to hit". Each has one group, for the bonus.
_BONUS_TO_HIT = re.compile(
    rf"(?<![0-9])({_BONUS}) (?:to |on |for )?{_ATTACK_ROLL}\b(?! ?[+-][0-9])"
    rf"|(?<![0-9%] )\bto hit(?: is| of)?:? ?({_BONUS})(?! to hit)"
    rf"|(?<!sneak )(?<!power )\b{_ATTACK_ROLL}s?(?: is| of| at)?:? ?"
    rf"(?:1?d20 ?)?({_BONUS})(?![0-9/]| to hit)"
    rf"|\bat ({_BONUS})(?![0-9/]| to hit)"
)
# Other ways to write a called attack roll. Each has one group, for the total.
_CALLED_ROLL = re.compile(
    r"(?<![\w+-])(?<![+-] )([0-9]+) (?:(?:to|on|for) (?:the |my )?attack(?: roll)?|attack(?: roll)?"
    r"|(?:vs|against|to beat) (?:its |the )?ac(?! ?[0-9]))\b"
    r"|(?<![0-9%] )\b(?:to hit(?: roll)?|attack roll|(?:hits?|vs|against) ac)(?: is| of)?"
    r"[:, ]+(?:nat [0-9]+, )?([0-9]+)\b(?! to hit)"
    r"|\b(?:does|did|will|would|is) (?:an? )?([0-9]+) (?:an? |enough to |going to |gonna )?hit\b"
    r"|(?<![\w+-])(?<![+-] )([0-9]+),? (?:does|did|will|is) (?:that|it) (?:an? )?hit\b"
    r"|(?<![\w+-])([1-9][0-9]) hits\b(?! of|.*\beach)"
    r"|\battack:? ([0-9]+)(?=,? (?:damage|dmg))|^attack:? ([0-9]+)$"
    r"|\b(?:dirty|unnatural) ([0-9]+)\b(?: to hit)?"
)
# A called roll with the AC that the player takes it to meet: "22 hits AC 15".
_ROLL_AND_AC = re.compile(
    r"(?<![\w+-])(?<![+-] )([0-9]+) (?:to hit )?(?:hits|beats|meets|vs\.?|against) "
    r"(?:its |the |an )?ac (?:of )?[0-9]+\b"
)
_NATURAL = re.compile(r"\bnat(?:ural)? ?(20|1)\b")
_ANY_ROLL_TO_HIT = re.compile(r"[+-]?[0-9]+ to hit")
_ROLL_OR_NATURAL = re.compile(f"{_ANY_ROLL_TO_HIT.pattern}|{_NATURAL.pattern}")
_LEADING_JOINS = re.compile(r"^(?:[ ,;.!?]|and\b)+", re.IGNORECASE)
_LABEL_OF_ROLL = re.compile(r"\bto hit\b")


def set_aside_context(scan: Scan) -> list[Tokens]:
    """Set aside what describes the object or the scene, and give the tokens of each such piece."""
    scan.take(_IDLE, ReadAs.TALK)
    _respell_extra_amounts(scan)
    known_numbers = scan.take(_KNOWN_NUMBERS, ReadAs.SET_ASIDE)
    pieces = [found.tokens for found in known_numbers]
    return pieces + _set_aside_called_ac(scan) + set_aside_target(scan)


def _set_aside_called_ac(scan: Scan) -> list[Tokens]:
    """Read "22 hits AC 15" as a roll of 22, and set the AC aside, since the object has its own."""
    pieces = []
    for match, tokens in scan.find(_ROLL_AND_AC):
        at = texts_of(tokens).index("ac")
        scan.mark(tokens[at:], ReadAs.SET_ASIDE)
        scan.respell(tokens[:at], f", {match[1]} to hit,")
        pieces.append(tokens[at:])
    return pieces


def set_aside_target(scan: Scan) -> list[Tokens]:
    """Set aside a description of the object, such as "the large door", and give its tokens."""
    return [found.tokens for found in scan.take(_TARGET, ReadAs.SET_ASIDE)]


def set_aside_critical_range(scan: Scan) -> list[Tokens]:
    """Set aside a "19-20", in a game that has no rule for it, and give its tokens."""
    return [found.tokens for found in scan.take(_CRITICAL_RANGE, ReadAs.SET_ASIDE)]


def respell_attack_rolls(scan: Scan) -> None:
    """Respell a bonus to hit as "+7 to hit", and a total that was rolled as "18 to hit".

    For a bonus, the text must have another amount, since the +7 of "axe at +7" may be damage.
    """
    _respell_rolled_d20(scan)
    for pattern in (_BONUS_TO_HIT, _CALLED_ROLL):
        for match, tokens in scan.find(pattern):
            has_amount = any(each.is_value and each not in tokens for each in scan.unread)
            if has_amount or pattern is _CALLED_ROLL:
                natural = re.search("nat [0-9]+, ", match[0])
                roll = match[match.lastindex or 0]
                scan.respell(tokens, f", {natural[0] if natural else ''}{roll} to hit,")
    _refuse_weighty_phrases(scan)
    _refuse_several_attacks(scan)


def _refuse_several_attacks(scan: Scan) -> None:
    """Refuse several attack rolls that each have their own damage, and offer them with "then"."""
    rolls = scan.find(_ROLL_OR_NATURAL)
    in_rolls = {token for each in rolls for token in each.tokens}
    values = (token for token in scan.unread if token.is_value)
    runs = [list(run) for _, run in groupby(values, in_rolls.__contains__)]
    if len(runs) < 4 or len(runs) % 2:  # Each attack has one run for its roll, and one for damage.
        return
    start, end = span_of(scan.tokens)
    cuts = [_start_of_clause(scan, runs[at - 1][-1], runs[at][0]) for at in range(2, len(runs), 2)]
    pieces = (scan.text[left:right] for left, right in pairwise([start, *cuts, end]))
    joined = " then ".join(_LEADING_JOINS.sub("", each).rstrip(" ,;.") for each in pieces)
    is_one_bonus = len({each.match[0] for each in rolls}) == 1 and rolls[0].match[0][0] in "+-"
    former = scan.rewritten(rolls[-1].tokens) if is_one_bonus else None
    raise say.several_attacks.refusal(offers=[joined], span=(start, end), former_reading=former)


def _start_of_clause(scan: Scan, last: Token, first: Token) -> int:
    """Where a new clause begins, between the `last` value of one and the `first` of the next."""
    between = [token for token in scan.tokens if last.end <= token.start < first.start]
    for marks in (("and",), (",", ";"), ("+", "-", "nat", "natural")):
        if found := [token for token in between if token.text in marks]:
            return found[-1].start
    return first.start


def _respell_rolled_d20(scan: Scan) -> None:
    """Take the result of a dice bot's d20 for an attack roll, whatever the line calls it."""
    rolled = (each for each in scan.tokens if scan.role(each) is ReadAs.WORKING)
    if d20 := next((each for each in rolled if each.kind == "dice" and "d20" in each.text), None):
        later = scan.unread_after(d20)
        numbers = [each for each in later if each.kind == "number"]
        result = (
            numbers[1] if "nat" in texts_of(scan.unread_before(numbers[0])[-1:]) else numbers[0]
        )
        scan.take(_LABEL_OF_ROLL, ReadAs.TALK)
        scan.respell([result], f"{result.text} to hit,")


def _refuse_weighty_phrases(scan: Scan) -> None:
    weighty = scan.find(_WEIGHTY)
    line = scan.spelling.line
    for found in scan.find(_ON_A_CRITICAL):
        if _AFTER_CRITICAL_DICE.search(line, 0, found.match.start()):
            scan.mark(found.tokens, ReadAs.TALK)
        elif re.search("[+-][0-9]+ to hit", line):
            weighty.append(found)
    for _, tokens in weighty:
        raise say.weighty_word.refusal(said=scan.typed(tokens), span=span_of(tokens))


def _respell_extra_amounts(scan: Scan) -> None:
    """Put a plus sign before an amount that is called extra."""
    for match, tokens in scan.find(_EXTRA):
        before = scan.previous(tokens[0])
        sign = "" if before and before.text == "+" else "+ "
        scan.respell(tokens, f"{sign}{match['after'] or match['before']}")


def take_natural_1(scan: Scan) -> list[Tokens]:
    """Read a "nat 1" that has no damage as a miss, and give any roll's total that is set aside."""
    ones = [found for found in scan.find(_NATURAL) if found.match[1] == "1"]
    in_rolls = {token for found in scan.find(_ROLL_OR_NATURAL) for token in found.tokens}
    if not ones or any(token.is_value and token not in in_rolls for token in scan.unread):
        return []
    totals = [found.tokens for found in scan.take(_ANY_ROLL_TO_HIT, ReadAs.SET_ASIDE)]
    scan.mark((token for token in scan.unread if token.text in MISSES), ReadAs.TALK)
    scan.respell(ones[0].tokens, "0")
    return totals


def take_natural_20(scan: Scan, *, is_critical: bool) -> list[Tokens]:
    """Read a "nat 20", which hits whatever the roll's total, and give the pieces set aside.

    With `is_critical` the game has a word for a critical hit, which takes its place.
    """
    set_aside = []
    for match, tokens in scan.find(_NATURAL):
        if match[1] == "1":
            raise say.natural_1.refusal()
        set_aside += [each.tokens for each in scan.take(_ANY_ROLL_TO_HIT, ReadAs.SET_ASIDE)]
        if is_critical:
            scan.respell(tokens, ", critical hit,")
        else:
            scan.mark(tokens, ReadAs.SET_ASIDE)
            set_aside.append(tokens)
    return set_aside
