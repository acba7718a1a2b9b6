"""Other words for a damage type: another game's, a short form, or a verb such as "stabs"."""

from collections.abc import Mapping

from sunderkit.lexicon import DAMAGE_TYPES, DAMAGE_WORDS
from sunderkit.parsing.swing_text import SwingText
from sunderkit.parsing.talk.wording import say
from sunderkit.scanner import ReadAs, Scan, Token

_NAMES = {name: each.names.split() for each in DAMAGE_TYPES for name in each.names.split()}
_AFTER_AMOUNT = {
    word: each.names.split()[0] for each in DAMAGE_TYPES for word in each.after_amount.split()
}
_VERBS = {word: each.names.split()[0] for each in DAMAGE_TYPES for word in each.verbs.split()}
_BETWEEN_AMOUNT_AND_TYPE = DAMAGE_WORDS | {"of", "pts", "(", "[", "magic", "magical"}


def own_type(name: str, types: Mapping[str, str]) -> str:
    """A game's word for the type of that name, or "" if it lacks the type.

    `types` has the game's words for damage types, each with its type.
    """
    return next((types[each] for each in _NAMES.get(name, ()) if each in types), "")


def respell_types(text: SwingText, types: Mapping[str, str], *, has_weapon: bool) -> None:
    """Put the game's own word in place of each other word for a type."""
    scan = text.scan
    for token in scan.unread:
        if token.text in types:
            continue
        if type_ := own_type(token.text, types):
            text.remarks.append(say.read_as_type(said=token.text, type=type_))
            scan.respell([token], type_)
        elif token.text in _AFTER_AMOUNT and _is_type_of_amount(scan, token):
            name = _AFTER_AMOUNT[token.text]
            scan.respell([token], own_type(name, types) or name)
    for token in scan.unread:
        if token.text in _VERBS:
            type_ = own_type(_VERBS[token.text], types)
            if not type_ or has_weapon or any(each.text in types for each in scan.unread):
                scan.mark([token], ReadAs.TALK)
            else:
                scan.respell([token], type_)


def _is_type_of_amount(scan: Scan, word: Token) -> bool:
    """Whether the word follows an amount, and describes no weapon, as "14 frost axe" would."""
    after = scan.next(word)
    if after and scan.role(after) is ReadAs.NAME and len(word.text) > 1:
        return False
    before = scan.previous(word)
    while before and (before.text in _BETWEEN_AMOUNT_AND_TYPE or scan.role(before) is ReadAs.NAME):
        before = scan.previous(before)
    return before is not None and (before.is_value or before.text == ")")
