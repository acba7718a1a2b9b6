"""Reading dice notation, with the damage types that may be written into it."""

import re
from collections.abc import Callable, Collection

from sunderkit import limits
from sunderkit.dice.doubts import bonus_or_damage, list_or_division
from sunderkit.dice.expression import Expression, Step, check_limits, check_value
from sunderkit.dice.parts import Term, has_modifier, parts_of
from sunderkit.dice.symbols import Symbol, symbols_of
from sunderkit.errors import InvalidInputError, LimitError, Offer
from sunderkit.scanner import ReadAs, Scan, Token
from sunderkit.text import plain, quote

# Turns the words after a term into a damage type, or raises. It is given no words where a weapon's
# name alone follows the term.
TypeReader = Callable[[list[str]], str]

_CHAT_MARKS = re.compile(r"^(?:/r(?:oll)?\b|hit:)|\.$")
_TYPE_AFTER = "Put each damage type after its own dice, and join them with +: 2d6 fire + 3 cold."


def parse(text: str) -> Expression:
    """Read dice notation that has no damage types.

    Args:
        text: A roll such as "2d6+3" or "4d6kh3".

    Returns:
        The expression, ready to roll or to work out odds for.

    Raises:
        InvalidInputError: If the text is not dice notation.
        LimitError: If it has too many dice, or too large a value.
    """

    def refuse(words: list[str]) -> str:
        raise InvalidInputError(f"{quote(' '.join(words))} is not part of a dice roll.")

    symbols = symbols_of(without_chat_marks(Scan(plain(text, "dice roll"))))
    dice = _Parser(symbols, refuse, ()).whole_text()[""]
    check_limits(dice)
    return dice


def parse_typed(
    scan: Scan,
    read_type: TypeReader,
    riders: Collection[str] = (),
    *,
    has_attack_roll: bool = False,
    weapon: Token | None = None,
) -> dict[str, Expression]:
    """Read dice notation with damage types in it.

    Args:
        scan: A scan whose unread tokens are damage, such as "2d6+3 slashing + 1d6 fire".
        read_type: Gives the damage type for the words after a term, or raises.
        riders: Types that are known to be extra damage on top of a weapon's own. With fire among
            them, only the 4 of "20 + 4 fire" is fire.
        has_attack_roll: Whether the attack has its bonus to hit already, so that the 7 of
            "1d8+4 +7" can only be damage.
        weapon: The first token of a weapon's name, if it stands for the type of the dice before it.

    Returns:
        The dice of each damage type, in the order typed. Untyped damage has the type "".

    Raises:
        InvalidInputError: If the text has no reading, or more than one.
        LimitError: If it has too many dice, or too large a value.
    """
    symbols = symbols_of(scan, weapon)
    parser = _Parser(symbols, read_type, riders)
    parts = parser.whole_text()
    check_limits(*parts.values())
    if question := list_or_division(scan, symbols):
        raise question
    if not has_attack_roll and (question := bonus_or_damage(scan.text, parser.outer_terms)):
        raise question
    return parts


def without_chat_marks(scan: Scan) -> Scan:
    """The scan without what a chat box or a stat block puts around a roll, such as "/r"."""
    return scan.part(scan.unread) if scan.take(_CHAT_MARKS, ReadAs.FILLER) else scan


def _without_pauses(symbols: list[Symbol]) -> list[Symbol]:
    """Drop each comma that comes before a word, before more typed damage, or at the end."""
    last_type = max((at for at, t in enumerate(symbols) if t.kind in ("word", "label")), default=0)
    kept: list[Symbol] = []
    for at, symbol in enumerate(symbols):
        is_rider = symbol.kind == "+" and (symbol.text != "+" or at < last_type)
        if kept and kept[-1].kind == "," and (symbol.kind in ("word", ",", "end") or is_rider):
            comma = kept.pop()
            symbol = symbol._replace(closer=comma.closer or symbol.closer)
            if symbol.text == "+":  # In "1d8+4, +1 sword" it adds nothing, so it joins as a comma.
                symbol = symbol._replace(text=",", start=comma.start)
        kept.append(symbol)
    return kept


class _Parser:
    """A recursive descent parser: a sum is made of products, and a product of factors.

    `symbols` holds those not yet read, in reverse, so that the next one is the last in the list.
    """

    def __init__(
        self, symbols: list[Symbol], read_type: TypeReader, riders: Collection[str]
    ) -> None:
        self.symbols = _without_pauses(symbols)[::-1]
        self.read_type = read_type
        self.riders = riders
        self.taken_to = 0  # Where in the text the last symbol that was read ends.
        self.outer_terms: list[Term] = []  # The terms of the outermost sum, once it is read.

    @property
    def next(self) -> Symbol:
        return self.symbols[-1]

    def take(self, *kinds: str) -> Symbol | None:
        """Consume and return the next symbol, if it is of one of these kinds."""
        if self.next.kind not in kinds:
            return None
        self.taken_to = self.next.end
        return self.symbols.pop()

    def whole_text(self) -> dict[str, Expression]:
        """Read all the symbols, into the dice of each type. One type may come first: "fire 2d6"."""
        self.take(",")
        if self.next.text == "miss":
            raise InvalidInputError("Record a miss as 0.")
        leading = self.type_words()
        self.take(",")
        if leading and self.next.kind in ("+", "-"):
            raise self.bonus_after(leading)
        parts = self.sum(0)
        if self.next.kind == ")":
            raise InvalidInputError("A closing bracket has no opening one.")
        if self.next.kind != "end" and not leading:
            raise self.missing_sign()
        if leading and (set(parts) != {""} or self.next.kind != "end"):
            raise InvalidInputError(_TYPE_AFTER)
        return {leading: parts[""]} if leading else parts

    def missing_sign(self) -> InvalidInputError:
        """The refusal for text that goes on after a whole sum, as in "14 9" or "1,000"."""
        start = self.next.start
        is_thousands = self.take(",") and re.fullmatch("[0-9]{3}", self.next.text)
        return InvalidInputError(
            "After a comma, a sign may begin a bonus to a roll."
            if self.next.kind in "+-"
            else f"A + or - is missing before {quote(self.next.text)}. "
            "If it is another hit, give it on its own.",
            span=(start, self.next.end if self.next.kind == "+" else self.next.start),
            offers=[Offer("" if is_thousands else " + ", "if it is part of the same hit")],
        )

    def bonus_after(self, type_: str) -> InvalidInputError:
        """The refusal for a signed number after a name, as in "force +5" or "axe +9 (2d6+6)"."""
        sign = self.symbols.pop()
        number = self.take("value")
        cause = "A signed number after a name is a bonus to a roll, not damage."
        if number and self.next.kind != "end":
            offer = Offer("", "for the damage alone")
            return InvalidInputError(cause, span=(sign.start, number.end), offers=[offer])
        offers = [Offer(f"{number.text} {type_}", "for damage")] if number else []
        return InvalidInputError(cause, offers=offers)

    def sum(self, depth: int) -> dict[str, Expression]:
        """Read terms joined by plus and minus, inside `depth` brackets, and total each type."""
        terms = self.product(depth)
        while True:
            terms[-1] = terms[-1]._replace(closer=self.next.closer)
            if not (join := self.take("+", "-") or self.implied_plus(terms[-1])):
                self.outer_terms = terms  # The outermost sum is the last to end.
                return parts_of(terms, self.riders)
            self.check_modifier(terms[-1], join)
            first, *rest = _signed(self.product(depth), is_negative=join.kind == "-")
            terms += [first._replace(join=join), *rest]

    def check_modifier(self, last: Term, join: Symbol) -> None:
        """Refuse "1d8+3 (1d6 fire)", where the 3 would be misread as the average of the 1d6."""
        kinds = [symbol.kind for symbol in self.symbols[:-4:-1]]
        is_bare = last.has_dice and not (last.type or last.closer or last.has_modifier)
        if (
            is_bare
            and join.text in ("+", "-")
            and kinds == ["value", "(", "value"]
            and not last.is_average
        ):
            raise InvalidInputError(
                "A + or - is missing before the bracket.",
                span=(self.next.end, self.symbols[-2].start),
                offers=[Offer(" + ", "if it is part of the same hit")],
            )

    def implied_plus(self, last: Term) -> Symbol | None:
        """A symbol for the plus that is left unsaid in "8 slashing, 4 fire", or else None."""
        ahead = [symbol.kind for symbol in reversed(self.symbols)]
        ahead = ahead[1:] if ahead[0] == "," else ahead
        is_finished = last.type or last.closer == "damage"
        if not is_finished or ahead[0] != "value" or ahead[-2] not in ("word", "label"):
            return None
        return self.take(",") or Symbol("+", "", self.next.start, self.next.start)

    def product(self, depth: int) -> list[Term]:
        """Read factors joined by * and /. Brackets with several types give a term for each."""
        terms = self.typed(self.factor(depth))
        start = terms[0].start
        while operator := self.take("*", "/"):
            by = self.factor(depth)
            if operator.kind == "*" and not _is_number(by) and _is_number(terms):
                terms, by = by, terms
            if not _is_number(by):
                raise InvalidInputError("Multiply or divide by a plain number, not by dice.")
            if operator.kind == "/" and len(terms) > 1:
                raise InvalidInputError("Divide each damage type on its own: each rounds down.")
            step: Step = ("*" if operator.kind == "*" else "/", by[0].value.constant)
            scaled = [
                term._replace(value=term.value.scaled(step), start=start, end=self.taken_to)
                for term in terms
            ]
            terms = self.typed(scaled)
            check_value(*(term.value.constant for term in terms))
        return terms

    def factor(self, depth: int) -> list[Term]:
        """Read dice, a number, brackets or a stat block's "10 (2d6 + 3)", with any signs."""
        start, is_negative = self.next.start, False
        while sign := self.take("+", "-"):
            is_negative ^= sign.kind == "-"
        if self.take("("):
            terms = self.bracketed(start, depth)
        elif symbol := self.take("value"):
            terms = [Term(symbol.value, start, symbol.end)]
            if not symbol.value.terms and not self.at_bracketed_word() and self.take("("):
                terms = _check_average(symbol, self.bracketed(start, depth))
        else:
            if self.type_words() and self.next.kind == "value":
                raise InvalidInputError(_TYPE_AFTER)
            raise InvalidInputError("A number or dice is missing. A roll looks like 14 or 2d6+3.")
        return _signed(terms, is_negative=is_negative)

    def bracketed(self, start: int, depth: int) -> list[Term]:
        """Read on from an opening bracket to its close. Gives a term for each damage type."""
        if depth >= limits.BRACKET_DEPTH:
            raise LimitError(f"Brackets may go {limits.BRACKET_DEPTH} deep at most.")
        parts = self.sum(depth + 1)
        if not self.take(")"):
            raise InvalidInputError("A bracket is not closed, or a + or - is missing inside it.")
        return [
            Term(
                value,
                start,
                self.taken_to,
                type_,
                "brackets" if any(parts) else "",
                has_modifier=has_modifier(value),
            )
            for type_, value in parts.items()
        ]

    def at_bracketed_word(self) -> bool:
        """Whether a bracket and a word come next, as they do after the 14 of "14 (slashing)"."""
        return [symbol.kind for symbol in self.symbols[:-3:-1]] == ["(", "word"]

    def type_words(self) -> str:
        """Read any words that come next as one damage type. With none, the type is ""."""
        bracketed = self.at_bracketed_word() and self.take("(")
        words = []
        while word := self.take("word"):
            words.append(word)
        type_ = self.read_type([each.text for each in words if not each.is_weapon]) if words else ""
        if bracketed and not self.take(")"):
            raise InvalidInputError("The bracket around the damage type is not closed.")
        return type_

    def typed(self, terms: list[Term]) -> list[Term]:
        """Give the terms the damage type that comes next, if one does."""
        by_weapon = self.next.is_weapon and not self.next.closer
        label = self.take("label")
        if label and not label.text:
            raise InvalidInputError("The square brackets hold no damage type.")
        type_ = self.read_type(label.text.split()) if label else self.type_words()
        if not type_:
            return terms
        if any(term.type not in ("", type_) for term in terms):
            raise InvalidInputError(f"One term has two damage types; {type_} is the second.")
        return [
            term._replace(type=type_, typed_by="label" if label else "word", by_weapon=by_weapon)
            for term in terms
        ]


def _signed(terms: list[Term], *, is_negative: bool) -> list[Term]:
    return [term._replace(value=-term.value) for term in terms] if is_negative else terms


def _is_number(terms: list[Term]) -> bool:
    return len(terms) == 1 and not terms[0].value.terms and not terms[0].type


def _check_average(number: Symbol, terms: list[Term]) -> list[Term]:
    """Accept "10 (2d6 + 3)" as its dice, if the number is their average. Refuse any other."""
    total = sum((term.value for term in terms), Expression())
    if total.terms and abs(2 * number.value.constant - sum(total.bounds(tail=False))) <= 1:
        return [term._replace(is_average=True) for term in terms]
    if any(term.type for term in terms):
        raise InvalidInputError(
            f"The brackets may add to the {number.text}, or say what it is made of.",
            span=(terms[0].start, number.end),
            offers=[Offer(f"{number.text} +", "if they add"), Offer("", "if not")],
        )
    if not total.terms:
        raise InvalidInputError(
            "Only dice may follow a number in brackets, as in 10 (2d6 + 3).",
            span=(number.end, terms[-1].end),
            offers=[Offer("", "to leave the brackets out")],
        )
    # A number with a sign is a bonus, which nobody multiplies by.
    is_signed = terms[0].start < number.start
    times = [] if is_signed else [Offer(f"{number.text}*", "to multiply")]
    raise InvalidInputError(
        f"{number.text} is not the average of {total}, so this is no stat block's damage.",
        span=(terms[0].start, number.end),
        offers=[Offer("", "for the dice alone"), *times],
    )
