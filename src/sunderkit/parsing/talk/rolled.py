"""A roll that comes with its result, as in "2d6 (3, 5) + 4 = 12". The result is what counts."""

from collections.abc import Iterator
from itertools import takewhile

from sunderkit.dice import Expression, parse
from sunderkit.dice.parts import PHYSICAL
from sunderkit.errors import SunderError
from sunderkit.lexicon import FEATURES, TYPE_NAMES
from sunderkit.parsing.talk.wording import say
from sunderkit.scanner import ReadAs, Scan, Token, Tokens, span_of, texts_of

# What may stand just before a result. After one of the others, a number may also be something else.
_SURE_LEADS = ("=", "→", "total", "result", "equals", "totalling", "totaling")
_OTHER_LEADS = (":", "for", "got", "gets", "rolled", "gives", "is", "makes")
_SKIPPED_BEFORE_RESULT = (":", ">", "a", "an", "of", "is")
# A number beside one of these words is no part of a roll's working.
_OTHER_FIGURES = frozenset({"ac", "dc", "level", "cl", "every", "then"})
_IN_A_SUM = ("+", "-", "*", "plus", "(", "[")
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


def take_working(scan: Scan) -> None:
    """Read the working of each roll that has a result, which leaves the result as the amount.

    Raises:
        InvalidInputError: If a result is not one that its dice can give, or mixes damage types.
    """
    earlier: list[Token] = []
    for token in scan.unread:
        lead = _lead_of(earlier) if token.kind == "number" else ()
        if lead and not _is_more_working(scan, token):
            working = _working_in(earlier[: -len(lead)])
            if working and _take_result(scan, working, lead, token):
                earlier = []
                continue
        earlier.append(token)


def _lead_of(earlier: Tokens) -> Tokens:
    """The last tokens, if they lead up to a result: "=", "->", "Total:" or "got a"."""
    for length in (3, 2, 1):
        first, *rest = texts_of(earlier[-length:]) or [""]
        is_lead = first in (*_SURE_LEADS, *_OTHER_LEADS) or [first, *rest] == ["-", ">"]
        if is_lead and all(each in _SKIPPED_BEFORE_RESULT for each in rest):
            return earlier[-length:]
    return ()


def _is_more_working(scan: Scan, number: Token) -> bool:
    """Whether the number leads on to a later result, as the 3 of "2d6 = 3 + 5 = 8" does."""
    for token in scan.unread_after(number):
        if token.kind == "dice" or token.text in TYPE_NAMES:
            return False
        if token.text in _SURE_LEADS:
            return any(each.kind == "number" for each in scan.unread_after(token)[:2])
    return False


def _working_in(earlier: Tokens) -> Tokens:
    """The tokens from the first dice on. With no dice, it is any sum that they end with."""
    start = next((at for at, token in enumerate(earlier) if token.kind == "dice"), len(earlier))
    while start and (earlier[start - 1].kind == "number" or earlier[start - 1].text in _IN_A_SUM):
        start -= 1
    while earlier[start:] and earlier[start].text in ("+", "-", "*", "plus"):
        start += 1  # This sign joins the roll to what came before it.
    working = earlier[start:]
    return working if _OTHER_FIGURES.isdisjoint(texts_of(working)) else ()


def _take_result(scan: Scan, working: Tokens, lead: Tokens, result: Token) -> bool:
    """Read the working and the lead, if the number is their result. Say whether it was."""
    roll = _expression_of(working)
    if roll is None or not result.text.isdecimal() or _has_own_bonus_to_hit(working):
        return False
    is_sure = lead[0].text not in _OTHER_LEADS
    least, most = roll.bounds()
    is_possible = least <= int(result.text) <= most
    is_roll = roll.terms or sum(token.is_value for token in working) > 1
    if not is_sure and not (is_roll and is_possible and _is_one_clause(working, lead)):
        return False
    if not is_possible:
        if not roll.terms and lead[0].text != "=":
            return False
        raise say.impossible_result.refusal(
            roll=roll, result=result.text, span=span_of([*working, result]), offers=[result.text]
        )
    _refuse_mixed_types(working)
    scan.mark((each for each in working if each.kind != "word"), ReadAs.WORKING)
    scan.mark((each for each in working if each.text in ("plus", "minus")), ReadAs.WORKING)
    scan.mark(lead, ReadAs.WORKING)
    if (natural := _natural_roll(roll, int(result.text))) in (1, 20):
        scan.respell([result], f"nat {natural}, {result.text}")
    return True


def _has_own_bonus_to_hit(working: Tokens) -> bool:
    """Whether damage dice are followed by a bonus to hit, which is no part of their result."""
    return "hit" in texts_of(working) and not any("d20" in each.text for each in working)


def _is_one_clause(working: Tokens, lead: Tokens) -> bool:
    """Whether no second amount is brought in before the lead, as in "1d8 and smite for 9"."""
    last = max(at for at, token in enumerate(working) if token.is_value)
    between = texts_of(working[last + 1 :])
    joins = (
        ("plus", "+") if lead[0].text in ("got", "gets", "rolled") else ("plus", "+", "and", ",")
    )
    said = f" {' '.join(between)} "
    return not any(f" {each} " in said for each in (*joins, *FEATURES))


def _expression_of(working: Tokens) -> Expression | None:
    """The roll that a working begins with, without its words or the faces that its dice showed."""
    kept: list[Token] = []
    tokens = iter(token for token in working if token.kind != "word" or token.text == "plus")
    for token in tokens:
        follows_value = bool(kept) and (kept[-1].is_value or kept[-1].text == ")")
        if follows_value and token.text in _BRACKETS:
            inside = _until(_BRACKETS[token.text], tokens)
            if kept[-1].kind != "dice" and any(each.is_value for each in inside):
                break  # The sum begins again here, with faces in place of its dice.
        elif follows_value and token.text not in ("+", "plus", "-", "*", "/", ")"):
            break
        elif token.text != "[":
            kept.append(token)
    try:
        return parse(" ".join(texts_of(kept)))
    except SunderError:
        return None


def _until(closing: str, tokens: Iterator[Token]) -> list[Token]:
    return list(takewhile(lambda token: token.text != closing, tokens))


def _refuse_mixed_types(working: Tokens) -> None:
    """Refuse one result for several rolls, unless it is plain that they are all of one type."""
    types = {token.text for token in working} & TYPE_NAMES
    rolls = sum(token.kind == "dice" for token in working)
    if len(types) > 1 or (rolls > 1 and not types <= {*PHYSICAL}):
        raise say.one_total_of_types.refusal()


def _natural_roll(roll: Expression, result: int) -> int | None:
    """What the d20 showed, if the roll is one d20 and a fixed bonus."""
    is_check = len(roll.terms) == len(roll.dice) == 1 and roll.dice[0].sides == 20
    return result - roll.constant if is_check and roll.dice[0].kept == 1 else None
