"""Features such as "sneak attack" and "flaming", which add damage only if it is given."""

import re
from collections.abc import Mapping

from sunderkit.dice import parse
from sunderkit.lexicon import FEATURES, TYPE_NAMES, Feature, either
from sunderkit.parsing.swing_text import SwingText, take_denial
from sunderkit.parsing.talk.type_words import own_type
from sunderkit.parsing.talk.wording import say
from sunderkit.scanner import ReadAs, Scan, Token, Tokens, span_of, texts_of

_FEATURE = re.compile(rf"\b{either(FEATURES)}(?![\w'])")
_JOINS = ("+", "plus", "and")
# What may stand between a feature and its amount, on either side of it.
_BEFORE_AMOUNT = ("for", "of", "is", "adds", ":", "(", "damage", "+")
_AFTER_AMOUNT = ("damage", "dmg", "from", "for", "of", "my", "his", "her", "(", "[")


def take_features(
    text: SwingText, types: Mapping[str, str], *, has_weapon: bool, adds: bool
) -> None:
    """Read each feature. One with an amount adds that, and one without gets a remark.

    `types` has the game's words for damage types, each with its type. Without `adds`, the attack is
    a check, to which no feature's damage is added.
    """
    scan = text.scan
    for match, tokens in scan.find(_FEATURE):
        feature, said = FEATURES[match[0]] if adds else Feature(), scan.typed(tokens)
        if denial := take_denial(scan, tokens):
            text.set_aside.append(denial)
            continue
        type_ = own_type(feature.type, types)
        amount = _amount_of(scan, feature, tokens, types, has_weapon=has_weapon)
        if not amount and not has_weapon:
            _check_not_whole_damage(text, feature, tokens, types)
        if amount:
            typed = next((types[each.text] for each in amount if each.text in types), type_)
            value = next(each for each in amount if each.is_value)
            text.extras.append((typed, parse(value.text)))
            scan.mark(amount, ReadAs.AMOUNT)
            scan.mark(tokens, ReadAs.WORD)
        elif _names_a_type(scan, tokens, type_):
            scan.respell(tokens, type_)
        else:
            scan.mark(scan.with_brackets(tokens), ReadAs.SET_ASIDE)
            _remark_on(text, said, feature, type_, tokens)


def _check_not_whole_damage(
    text: SwingText, feature: Feature, tokens: Tokens, types: Mapping[str, str]
) -> None:
    """Refuse "18 to hit, sneak attack 3d6", whose only dice are the feature's and no weapon's."""
    scan = text.scan
    is_weapon_hit = feature.type == "precision" or text.values.keys() & {"attack_roll", "critical"}
    amount = _amount_after(scan, tokens[-1], types) or _amount_before(scan, tokens[0], types)
    dice = [token for token in amount if token.kind == "dice"]
    if dice and is_weapon_hit and "d" in feature.adds:
        raise say.feature_alone.refusal(said=scan.typed(tokens), dice=dice[0].text)


def _names_a_type(scan: Scan, tokens: Tokens, type_: str) -> bool:
    """Whether the feature stands for its type, as in "12 frost" and "smite 2d8" alone."""
    values = [token for token in scan.unread if token.is_value]
    if not type_ or type_ == "precision" or len(values) != 1 or scan.has_read(ReadAs.NAME):
        return False
    is_alone = TYPE_NAMES.isdisjoint(texts_of(scan.unread))
    return is_alone and (values[0].kind == "dice" or values[0] is scan.previous(tokens[0]))


def _amount_of(
    scan: Scan, feature: Feature, tokens: Tokens, types: Mapping[str, str], *, has_weapon: bool
) -> Tokens:
    """The tokens of the feature's own amount, with its type and join. Empty if it has none."""
    before, after = _amount_before(scan, tokens[0], types), _amount_after(scan, tokens[-1], types)
    is_joined = bool(before) and before[0].text in _JOINS
    if not feature.adds:
        # The 1d4 of "1d8+4 + 1d4 bless" belongs to the feature, and yet is no damage.
        if is_joined and any(each.is_value for each in scan.unread_before(before[0])):
            raise say.loose_bonus.refusal(bonus=scan.typed(before), span=span_of(before))
        return ()
    for amount in (before, after) if is_joined else (after, before):
        if amount and _is_extra(scan, feature, amount, tokens, has_weapon=has_weapon):
            join = scan.previous(tokens[0]) if amount is after else None
            return [join, *amount] if join and join.text in _JOINS else amount
    return ()


def _amount_after(scan: Scan, last: Token, types: Mapping[str, str]) -> Tokens:
    """The tokens of "for 3d6 piercing" after a feature, unless more is added to that amount."""
    later = scan.tokens[scan.tokens.index(last) + 1 :]
    at = next((at for at, each in enumerate(later) if each.text not in _BEFORE_AMOUNT), None)
    if at is None or not later[at].is_value or scan.role(later[at]):
        return ()
    end = at + 1
    if later[end:] and later[end].text in "+-*/" and not later[end].after_space:
        return ()
    for allowed in (types, (")",) if "(" in texts_of(later[:at]) else ()):
        end += bool(later[end:]) and later[end].text in allowed
    return later[:end]


def _amount_before(scan: Scan, first: Token, types: Mapping[str, str]) -> Tokens:
    """The tokens of "+ 3d6 from" before a feature, unless that is the modifier of other dice."""
    earlier = scan.tokens[: scan.tokens.index(first)]
    at = len(earlier) - 1
    while at >= 0 and (earlier[at].text in _AFTER_AMOUNT or earlier[at].text in types):
        at -= 1
    if at < 0 or not earlier[at].is_value or scan.role(earlier[at]) or earlier[-1].text in "([":
        return ()
    join = earlier[at - 1] if at else None
    if join and join.text in ("-", "*", "/"):
        return ()
    if join and join.text == "+" and earlier[at].kind == "number" and not join.after_space:
        return ()
    return earlier[at - 1 :] if join and join.text in _JOINS else earlier[at:]


def _is_extra(
    scan: Scan, feature: Feature, amount: Tokens, name: Tokens, *, has_weapon: bool
) -> bool:
    """Whether the amount is the feature's own, on top of other damage, and not the whole hit."""
    value = next(token for token in amount if token.is_value)
    has_other = any(token.is_value and token is not value for token in scan.unread)
    if value.kind == "dice":
        return "d" in feature.adds and (has_other or has_weapon)
    join = scan.previous(name[0])
    is_joined = any(token.text in _JOINS for token in (*amount, *filter(None, [join])))
    is_other_type = feature.type not in ("", "precision")
    return has_other and (is_joined or is_other_type)


def _remark_on(text: SwingText, said: str, feature: Feature, type_: str, tokens: Tokens) -> None:
    """Say what to add for a feature with no amount, unless the text shows that it is counted."""
    words = texts_of(text.scan.tokens)
    before = text.scan.previous(tokens[0])
    # A flat bonus may be named straight after its number, as in "1d8 + 3 str".
    labels_amount = feature.adds.isdecimal() and before is not None and before.kind == "number"
    is_included = not {"including", "included", "includes", "already"}.isdisjoint(words)
    is_counted = type_ in words or is_included or labels_amount
    if is_counted:
        text.set_aside.append(tokens)
    elif feature.adds:
        example = f"+ {feature.adds} {type_}".rstrip()
        text.remarks.append(say.feature_adds_nothing(said=said, example=example))
    else:
        text.remarks.append(say.feature_not_applied(said=said))
