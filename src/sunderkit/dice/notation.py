"""Reading dice notation, with the damage types that may be written into it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from sunderkit import limits
from sunderkit.dice.expression import Expression, Step, check_limits, check_value
from sunderkit.dice.tokens import Token, tokenize
from sunderkit.errors import InvalidInputError, LimitError
from sunderkit.text import plain, quote

# Turns the words after a term into a damage type, or raises.
TypeReader = Callable[[list[str]], str]

_CHAT_MARKS = re.compile(r"^(?:/r(?:oll)?\b|hit:)|\.$", re.IGNORECASE)
_INLINE_ROLL = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\]")


def parse(text: str) -> Expression:
    """Read notation that has no damage types."""

    def refuse(words: list[str]) -> str:
        raise InvalidInputError(f"{quote(' '.join(words))} is not part of a dice roll.")

    return parse_typed(plain(text, "dice roll"), refuse)[""]


def parse_typed(text: str, read_type: TypeReader) -> dict[str, Expression]:
    """Each damage type's total, in the order typed. Untyped damage has the type ""."""
    parts = _Parser(tokenize(without_pasted_marks(text)), read_type).whole_text()
    check_limits(*parts.values())
    return parts


def without_pasted_marks(text: str) -> str:
    """Drop what a chat box or a stat block puts around a roll."""
    return _CHAT_MARKS.sub("", _INLINE_ROLL.sub(r" \1 ", text).strip()).strip()


@dataclass(frozen=True)
class _Term:
    value: Expression
    type: str = ""
    by_word: bool = False  # A word reaches back over earlier terms; a [label] reaches forward.


class _Parser:
    def __init__(self, tokens: list[Token], read_type: TypeReader) -> None:
        # A comma is only a pause: before a word, or at either end.
        kinds = [token.kind for token in tokens[1:]] + ["end"]
        kept = [
            token
            for token, following in zip(tokens, kinds, strict=False)
            if token.kind != "," or following not in ("word", ",", "end")
        ]
        self.tokens = [Token("end", ""), *reversed(kept)]
        self.read_type = read_type

    def take(self, *kinds: str) -> Token | None:
        return self.tokens.pop() if self.tokens[-1].kind in kinds else None

    def whole_text(self) -> dict[str, Expression]:
        self.take(",")
        if self.tokens[-1].text == "miss":
            raise InvalidInputError("Record a miss as 0.")
        leading = self.type_words()
        self.take(",")
        parts = self.sum(0)
        if (extra := self.tokens[-1]).kind == ")":
            raise InvalidInputError("A closing bracket has no opening one.")
        if extra.kind != "end":
            after = self.tokens[-2] if extra.kind == "," else extra
            raise InvalidInputError(
                f"Put a + or - before {quote(after.text)} if it is part of the same hit."
            )
        if leading and set(parts) != {""}:
            raise InvalidInputError("Put each damage type after its own dice: 2d6 fire + 3 cold.")
        return {leading: parts[""]} if leading else parts

    def sum(self, depth: int) -> dict[str, Expression]:
        terms = self.product(depth)
        while sign := self.take("+", "-") or (terms[-1].type and self.implied_plus()):
            more = self.product(depth)
            terms += _negated(more) if sign.kind == "-" else more
        parts: dict[str, Expression] = {}
        for index, term in enumerate(terms):
            type_ = term.type or _borrowed_type(terms[:index], terms[index:])
            parts[type_] = parts.get(type_, Expression()) + term.value
        return parts

    def implied_plus(self) -> Token | None:
        """After a type, as in "8 slashing, 4 fire", more typed dice belong to the same hit."""
        ahead = [token.kind for token in reversed(self.tokens)]
        ahead = ahead[1:] if ahead[0] == "," else ahead
        if ahead[0] != "value" or ahead[-2] not in ("word", "label"):
            return None
        self.take(",")
        return Token("+", "+")

    def product(self, depth: int) -> list[_Term]:
        terms = self.typed(self.factor(depth))
        while operator := self.take("*", "/"):
            by = self.factor(depth)
            if operator.kind == "*" and not _is_number(by) and _is_number(terms):
                terms, by = by, terms
            if not _is_number(by):
                raise InvalidInputError("Multiply or divide by a plain number, not by dice.")
            if operator.kind == "/" and len(terms) > 1:
                raise InvalidInputError("Divide each damage type on its own: each rounds down.")
            step: Step = ("*" if operator.kind == "*" else "/", by[0].value.constant)
            terms = self.typed([replace(term, value=term.value.scaled(step)) for term in terms])
            check_value(*(term.value.constant for term in terms))
        return terms

    def factor(self, depth: int) -> list[_Term]:
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign.kind == "-"
        if self.take("("):
            terms = self.bracketed(depth)
        elif token := self.take("value"):
            terms = [_Term(token.value)]
            if not token.value.terms and not self.at_bracketed_word() and self.take("("):
                terms = _check_average(token.value.constant, self.bracketed(depth))
        else:
            self.type_words()
            raise InvalidInputError("A number or dice is missing. A roll looks like 14 or 2d6+3.")
        return _negated(terms) if negative else terms

    def bracketed(self, depth: int) -> list[_Term]:
        if depth >= limits.BRACKET_DEPTH:
            raise LimitError(f"Brackets may go {limits.BRACKET_DEPTH} deep at most.")
        parts = self.sum(depth + 1)
        if not self.take(")"):
            raise InvalidInputError("A bracket is not closed, or a + or - is missing inside it.")
        return [_Term(value, type_) for type_, value in parts.items()]

    def at_bracketed_word(self) -> bool:
        """Many people write a type as in "14 (slashing)"."""
        return [token.kind for token in self.tokens[:-3:-1]] == ["(", "word"]

    def type_words(self) -> str:
        bracketed = self.at_bracketed_word() and self.take("(")
        words = []
        while word := self.take("word"):
            words.append(word.text)
        type_ = self.read_type(words) if words else ""
        if bracketed and not self.take(")"):
            raise InvalidInputError("The bracket around the damage type is not closed.")
        return type_

    def typed(self, terms: list[_Term]) -> list[_Term]:
        label = self.take("label")
        if label and not label.text:
            raise InvalidInputError("The square brackets hold no damage type.")
        type_ = self.read_type(label.text.split()) if label else self.type_words()
        if not type_:
            return terms
        if any(term.type not in ("", type_) for term in terms):
            raise InvalidInputError(f"One term has two damage types; {type_} is the second.")
        return [_Term(term.value, type_, by_word=not label) for term in terms]


def _negated(terms: list[_Term]) -> list[_Term]:
    return [replace(term, value=-term.value) for term in terms]


def _is_number(terms: list[_Term]) -> bool:
    return len(terms) == 1 and not terms[0].value.terms and not terms[0].type


def _borrowed_type(earlier: list[_Term], later: list[_Term]) -> str:
    """The type of a term that has none written on it."""
    before = next((term for term in reversed(earlier) if term.type), None)
    after = next((term for term in later if term.type), None)
    if not before or not after:
        return next((term.type for term in (before, after) if term), "")
    if before.by_word != after.by_word and before.type != after.type:
        raise InvalidInputError(
            f"A term could be {before.type} or {after.type}. "
            "Write the types all as words or all in square brackets."
        )
    return after.type if after.by_word else before.type


def _check_average(average: int, terms: list[_Term]) -> list[_Term]:
    """A stat block's "10 (2d6 + 3)" is the dice; any other number there may mean "times"."""
    total = sum((term.value for term in terms), Expression())
    if not total.terms or abs(2 * average - sum(total.bounds(tail=False))) > 1:
        raise InvalidInputError(
            f"{average} is not the average of {total}, so this is no stat block's damage. "
            f"Write {total} alone, or {average}*({total}) to multiply."
        )
    return terms
