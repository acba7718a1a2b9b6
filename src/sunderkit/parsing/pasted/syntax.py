"""A sentence as a row of nouns and other terms, and what its word order shows."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from sunderkit.lexicon import word_set
from sunderkit.parsing.pasted import english
from sunderkit.parsing.pasted.blocks import Extent
from sunderkit.parsing.pasted.figures import Statement
from sunderkit.parsing.pasted.nouns import FIGURE, Noun, Term, nouns_and_terms, terms_of
from sunderkit.parsing.pasted.word_classes import is_only_adjective, may_be_verb, plain_forms

_LIKENESSES = word_set("size shape form likeness image guise")
# One of these may stand between a noun and its bracket: "bash the grate in (AC 18, 25 hp)".
_AFTER_NOUN = english.ADVERBS | word_set("below above beyond inside in down open off itself first")
_PARTICLES = word_set(
    "open up down in through apart off into one of"
)  # As in "force open the door".
_BEFORE_CLAUSE = english.CONJUNCTIONS | {"(", ".", "as", "since"}
_BEFORE_SUBJECT = word_set("each of both one otherwise alternatively instead however")
_ENDS_PHRASE = english.CONJUNCTIONS | english.AUXILIARIES | {"to", "with", "by"}
_LONGEST_PHRASE = 4  # The words in one such as "on top of one".
_LONGEST_CLAUSE = 14  # The items between a subject and its verb.


class Sentence:
    """The items of one sentence. Each is known by its place, and a place outside it is empty.

    Attributes:
        items: Its nouns, each with its describing words, and its other terms.
    """

    def __init__(self, text: str, extent: Extent, statements: Sequence[Statement]) -> None:
        self.items = list(nouns_and_terms(text, terms_of(text, *extent, statements)))

    def _item(self, at: int) -> Noun | Term | None:
        return self.items[at] if 0 <= at < len(self.items) else None

    def noun(self, at: int) -> Noun | None:
        item = self._item(at)
        return item if isinstance(item, Noun) else None

    def word(self, at: int) -> str:
        """The text of the term at that place, or "" if a noun is there."""
        item = self._item(at)
        return item.text if isinstance(item, Term) else ""

    def determiner(self, at: int) -> str:
        noun = self.noun(at)
        return noun.determiner if noun else ""

    def statement(self, at: int) -> Statement | None:
        item = self._item(at)
        return item.statement if isinstance(item, Term) else None

    def is_verb(self, at: int) -> bool:
        item = self._item(at)
        return isinstance(item, Term) and item.is_verb

    @property
    def lacks_subject(self) -> bool:
        """Whether it begins with a verb such as "holds"."""
        first = 1 if self.word(0) in (":", "-") else 0
        return self.word(first).endswith("s") and may_be_verb(self.word(first))

    def has_it_after(self, at: int) -> bool:
        """Whether a later verb acts on an "it"."""
        later = range(at + 1, len(self.items))
        return any(self.word(each) == "it" and self.is_verb(each - 1) for each in later)

    def place_of(self, statement: Statement) -> int:
        return self.place_after(statement.start)

    def place_after(self, position: int) -> int:
        """The place of the first item that ends after a position in the text."""
        places = (at for at, item in enumerate(self.items) if item.end > position)
        return next(places, len(self.items))

    def leads_to_figures(self, at: int) -> bool:
        """Whether the term is the "with", colon or "which has" between a noun and its figures."""
        word = self.word(at)
        if word in ("which", "who", "that", "as", "each"):
            return self.word(at + 1) in english.AUXILIARIES | {"with"}
        statement = self.statement(at + 2 if self.word(at + 1) in ("a", "an") else at + 1)
        # The "with" of "force the door with a DC 15 check" leads to no figure of the door's own.
        return word in ("with", ":", "-", ";") and statement is not None and not statement.is_check

    def opens_clause(self, at: int) -> bool:
        """Whether the noun or pronoun at that place is the subject of a new clause."""
        noun, before = self.noun(at), at - 1
        if noun and (noun.determiner == "whose" or self.word(before) == "."):
            return True
        while self.word(before) in _BEFORE_SUBJECT or self.is_portion(before):
            before -= 1
        if before >= 0 and self.word(before) not in _BEFORE_CLAUSE:
            return False
        if self.word(before) == ";" and self.statement(at + 1):
            return True  # As in "the safe cannot be forced", whose verb is in the statement.
        for later in range(at + 1, at + _LONGEST_CLAUSE):
            if self.is_verb(later):
                return True
            if self.word(later) in (",", ";", ")", "and", "or", FIGURE):
                break
        return False

    def is_portion(self, at: int) -> bool:
        """Whether the noun is like the first in "each section of the wall"."""
        noun = self.noun(at)
        return noun is not None and noun.head in english.PORTIONS and self.word(at + 1) == "of"

    def is_struck(self, at: int) -> bool:
        """Whether the noun is like that in "wreck the shaft" or "wrecking the shaft"."""
        verb = self.word(at - 1)
        stem = verb.removesuffix("ing")
        return not english.STRIKING.isdisjoint({*plain_forms(verb), stem, stem[:-1]})

    def is_enclosure(self, at: int) -> bool:
        """Whether the noun is like the last in "the sword is frozen inside a pillar"."""
        is_around = self.word(at - 1) in ("inside", "within") and self.determiner(at) in ("a", "an")
        return is_around and self.determiner(0) == "the"

    def is_comparison(self, at: int) -> bool:
        """Whether the noun only says what a thing is like, as in "as big as a cart"."""
        noun, link = self.noun(at), self.word(at - 1)
        if not noun or noun.determiner not in ("a", "an"):
            return link == "than"
        if link == "of" and at > 1:
            return self.items[at - 2].text.rpartition(" ")[2] in _LIKENESSES
        return link in ("like", "than") or (link == "as" and self.word(at - 3) == "as")

    def place_of_noun_before(self, at: int) -> int | None:
        """Where the noun is that comes just before that place, but for a comma or an adverb."""
        if (self.word(at - 2), self.word(at - 1)) == ("each", "of"):
            at -= 2  # As in "a pane, each of which has".
        before = at - 2 if self.word(at - 1) == "," else at - 1
        word = self.word(before)
        if word in ("it", "them") and self.word(before - 1) in english.PREPOSITIONS:
            before -= 2  # As in "the ladder beneath it (".
        elif word in _PARTICLES and self.word(before - 1).endswith("ed"):
            before -= 2  # As in "a skiff tied up (".
        elif word in _AFTER_NOUN or word.endswith("ly") or is_only_adjective(word):
            before -= 1
        return before if self.noun(before) else self._place_before_phrase(at)

    def _place_before_phrase(self, end: int) -> int | None:
        """Where the noun is in "the hull from below", whose last phrase has no noun of its own."""
        for at in range(end - 1, end - _LONGEST_PHRASE - 1, -1):
            word = self.word(at)
            if not word.isalpha() or word in _ENDS_PHRASE:
                break
            if word in english.PREPOSITIONS and self.noun(at - 1):
                return at - 1
        return None

    def is_denied(self, at: int) -> bool:
        """Whether the noun is for a thing that is not there, as in "it has no handle"."""
        return self.determiner(at) in ("no", "neither") or self.word(at - 1) == "nor"

    def has_statement_after(self, start: int, keys: Collection[str]) -> bool:
        """Whether a statement with one of those keys comes after a place, before a bracket ends."""
        places = takewhile(lambda at: self.word(at) != ")", range(start, len(self.items)))
        return any(each and each.key in keys for each in map(self.statement, places))

    def place_of_object(self, verb_end: int) -> int:
        """Where the thing would be that a verb acts on, as the door is in "force open the door"."""
        at = self.place_after(verb_end)
        while self.word(at) in _PARTICLES:
            at += 1
        if self.word(at) == "the" and self.word(at + 1) == FIGURE:
            at += 2
        while self.is_portion(at):
            at += 2
        return at
