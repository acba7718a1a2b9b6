"""The scanner, which splits the text of an attack, a way in or a roll into tokens, once.

Each reader then takes the tokens that it understands and gives them a role. The next reader sees
only those that are still unread. Every token keeps its span, so a refusal can point at its cause,
and an answer can say which words were used and which were set aside.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from typing import Literal, NamedTuple, cast

Kind = Literal["dice", "number", "word", "mark"]

DICE_MODIFIER = r"(kh|kl|dh|dl|ro|rr|r|min|mi)(?![a-z])(<=|>=|<|>|=)?([0-9]*)|!"
DICE = rf"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?P<modifiers>(?:{DICE_MODIFIER})*)"
_TOKEN = re.compile(
    rf"""(?P<dice>{DICE})
       | (?P<number>[0-9]+(?:\.[0-9]+)?)
       | (?P<word>
            x(?=d[0-9%])                     # The x of "3xd6".
            | w/(?:o\b)?                     # Short for "with" and "without".
            | [^\W\d_]+(?:'[^\W\d_]+|(?<=s)')?
         )
       | (?P<mark>\[\[|\]\](?!\])|\S)""",
    re.VERBOSE | re.IGNORECASE,
)
# A chat box writes an inline roll as [[2d6+3]], which counts as one term, as brackets do.
_INLINE_ROLL_MARKS = {"[[": "(", "]]": ")"}


class ReadAs(StrEnum):
    """The role that a token was read in."""

    AMOUNT = "amount"  # Dice, a total, a bonus or a chance, with any damage type.
    NAME = "name"  # A weapon, a spell, a way in or a campaign's entry.
    WORD = "word"  # A word with a rule, such as "ranged", "+7 to hit" or "level 3".
    COUNT = "count"  # The number of swings.
    PACE = "pace"  # How often the act is made.
    FILLER = "filler"  # Punctuation, or a word with no meaning of its own, such as "the".
    TALK = "talk"  # A word of table talk that never changes anything, such as "hits".
    WORKING = "working"  # The dice and faces of a roll whose result is given.
    SET_ASIDE = "set aside"  # It means something, but changes nothing here.


@dataclass(frozen=True, eq=False, slots=True)
class Token:
    """Dice, a number, a word, or one mark of punctuation or arithmetic.

    Attributes:
        kind: Which of those it is.
        text: Its spelling, in lower case.
        start: Where it starts in the scanned text.
        end: Where it ends there.
        after_space: Whether a space comes before it.
    """

    kind: Kind
    text: str
    start: int
    end: int
    after_space: bool

    @property
    def is_value(self) -> bool:
        """Whether it is dice or a number."""
        return self.kind in ("dice", "number")


Tokens = Sequence[Token]


class Span(NamedTuple):
    """A stretch of text whose tokens were all read in one role."""

    start: int
    end: int
    role: ReadAs


class Found(NamedTuple):
    """A pattern's match, with the tokens that it covers."""

    match: re.Match[str]
    tokens: Tokens


def tokenize(text: str) -> list[Token]:
    """Split a line into tokens. Every character but a space is in exactly one of them."""
    return [
        Token(
            cast(Kind, found.lastgroup),
            _INLINE_ROLL_MARKS.get(found[0]) or found[0].lower(),
            *found.span(),
            after_space=text[found.start() - 1 : found.start()].isspace(),
        )
        for found in _TOKEN.finditer(text)
    ]


def span_of(tokens: Tokens) -> tuple[int, int]:
    """The start of the first token, and the end of the last. No tokens have an empty span."""
    return (tokens[0].start, tokens[-1].end) if tokens else (0, 0)


def texts_of(tokens: Iterable[Token]) -> list[str]:
    """The spelling of each token."""
    return [token.text for token in tokens]


def trimmed(tokens: Tokens, marks: str = ",;:") -> Tokens:
    """The tokens without any of those marks at either end."""
    kept = [at for at, token in enumerate(tokens) if token.text not in tuple(marks)]
    return tokens[kept[0] : kept[-1] + 1] if kept else ()


class Spelling:
    """Tokens spelt out as one line, so that a pattern can look for a phrase among them.

    The line is in lower case, and has a space for a hyphen: "two-handed" is "two handed".
    """

    def __init__(self, tokens: Tokens) -> None:
        self.line = ""
        self._places: list[tuple[int, int, Token]] = []
        for at, token in enumerate(tokens):
            if at and (token.after_space or tokens[at - 1].end < token.start):
                self.line += " "
            start = len(self.line)
            self.line += " " if _is_hyphen(tokens, at) else token.text
            self._places.append((start, len(self.line), token))

    def tokens_in(self, start: int, end: int) -> Tokens:
        """The tokens of a stretch of the line. A stretch that cuts a token in two has none."""
        places = [place for place in self._places if place[0] < end and place[1] > start]
        is_whole = places and places[0][0] >= start and places[-1][1] <= end
        return [token for _, _, token in places] if is_whole else ()

    def find(self, pattern: re.Pattern[str]) -> Iterator[Found]:
        """Each match of the pattern that is made of whole tokens."""
        for match in pattern.finditer(self.line):
            if tokens := self.tokens_in(*match.span()):
                yield Found(match, tokens)


def _is_hyphen(tokens: Tokens, at: int) -> bool:
    """Whether the token is a dash that joins a word to what it touches, and so is no minus."""
    if tokens[at].text != "-" or not 0 < at < len(tokens) - 1:
        return False
    left, dash, right = tokens[at - 1 : at + 2]
    touches = left.end == dash.start and dash.end == right.start
    kinds = (left.kind, right.kind)
    return touches and "word" in kinds and "mark" not in kinds


class Scan:
    """A line's tokens, and the role of each one that has been read.

    Attributes:
        text: The whole line, which every token's span refers to.
        tokens: The tokens of this scan. For a `part`, they are only some of the line's.
    """

    def __init__(self, text: str, tokens: Tokens | None = None) -> None:
        self.text = text
        self.tokens: Tokens = tokenize(text) if tokens is None else tokens
        self._roles: dict[Token, ReadAs] = {}
        self._last_spelling: tuple[int, Spelling] | None = None

    def part(self, tokens: Tokens) -> "Scan":
        """A scan of some of these tokens. What is read in it is also read here."""
        part = Scan(self.text, tokens)
        part._roles = self._roles
        return part

    def copy(self) -> "Scan":
        """A scan of the same tokens, in which reading leaves this one as it is."""
        copy = Scan(self.text, self.tokens)
        copy._roles = dict(self._roles)
        return copy

    def adopt(self, copy: "Scan") -> None:
        """Take over the roles that were given in a copy, once its reading has proved right."""
        self._roles.update(copy._roles)

    def respell(self, tokens: Tokens, text: str) -> Tokens:
        """Put the tokens of a text in place of some unread ones, and give the new tokens.

        They all have the span of the old ones, so `typed` still gives what the user wrote.
        """
        start, end = span_of(tokens)
        new = [
            Token(
                each.kind, each.text, start, end, each.after_space if at else tokens[0].after_space
            )
            for at, each in enumerate(tokenize(text))
        ]
        first = self.tokens.index(tokens[0])
        later = (each for each in self.tokens[first:] if each not in tokens)
        self.tokens = [*self.tokens[:first], *new, *later]
        self._last_spelling = None
        return new

    def has_read(self, role: ReadAs) -> bool:
        """Whether any of this scan's tokens was read in that role."""
        return any(self._roles.get(token) is role for token in self.tokens)

    def role(self, token: Token) -> ReadAs | None:
        """What the token was read as, or None if it is unread."""
        return self._roles.get(token)

    def mark(self, tokens: Iterable[Token], role: ReadAs, *, again: bool = False) -> None:
        """Give a role to those of the tokens that are still unread, or with `again` to them all."""
        for token in tokens:
            if again or token not in self._roles:
                self._roles[token] = role

    @property
    def unread(self) -> list[Token]:
        """The tokens that have no role yet."""
        return [token for token in self.tokens if token not in self._roles]

    def unread_before(self, token: Token) -> list[Token]:
        """The unread tokens that come before this one."""
        earlier = self.tokens[: self.tokens.index(token)]
        return [each for each in earlier if each not in self._roles]

    def unread_after(self, token: Token) -> list[Token]:
        """The unread tokens that come after this one."""
        later = self.tokens[self.tokens.index(token) + 1 :]
        return [each for each in later if each not in self._roles]

    def previous(self, token: Token) -> Token | None:
        """The token just before this one, read or not."""
        at = self.tokens.index(token)
        return self.tokens[at - 1] if at else None

    def next(self, token: Token) -> Token | None:
        """The token just after this one, read or not."""
        at = self.tokens.index(token) + 1
        return self.tokens[at] if at < len(self.tokens) else None

    @property
    def spelling(self) -> Spelling:
        """The unread tokens as one line. It is spelt again only once more have been read."""
        if self._last_spelling is None or self._last_spelling[0] != len(self._roles):
            self._last_spelling = len(self._roles), Spelling(self.unread)
        return self._last_spelling[1]

    def find(self, pattern: re.Pattern[str]) -> list[Found]:
        """Each match of a pattern in the `spelling` of the unread tokens."""
        spelling = self.spelling
        return list(spelling.find(pattern)) if pattern.search(spelling.line) else []

    def take(self, pattern: re.Pattern[str], role: ReadAs) -> list[Found]:
        """Find each match of a pattern, and give its tokens a role."""
        matches = self.find(pattern)
        for found in matches:
            self.mark(self.with_brackets(found.tokens), role)
        return matches

    def with_brackets(self, tokens: Tokens) -> Tokens:
        """The tokens, and any brackets that enclose just them, as in "(ranged)"."""
        before, after = self.previous(tokens[0]), self.next(tokens[-1])
        if before and after and before.text + after.text in ("()", "[]"):
            return [before, *tokens, after]
        return tokens

    def typed(self, tokens: Tokens | None = None) -> str:
        """Some tokens, or all of this scan's, as they were typed. A gap becomes one space."""
        typed, end = "", 0
        for token in self.tokens if tokens is None else tokens:
            if token.end > end:  # Tokens that were respelt together share one span.
                typed += (" " if token.start > end else "") + self.text[token.start : token.end]
                end = token.end
        return typed.lstrip()

    def rewritten(self, tokens: Tokens, replacement: str = "") -> str:
        """This scan's text as it was typed, with the replacement in place of those tokens."""
        start, end = span_of(self.tokens)
        return f"{self.text[start : tokens[0].start]}{replacement}{self.text[tokens[-1].end : end]}"

    def spans(self) -> tuple[Span, ...]:
        """Each stretch of tokens that were read in one role, in the order of the text."""
        # A part may have respelt some tokens, so only the roles know them all.
        in_order = sorted(self._roles, key=lambda token: token.start)
        runs = groupby(in_order, self._roles.__getitem__)
        return tuple(Span(*span_of(list(tokens)), role) for role, tokens in runs)
