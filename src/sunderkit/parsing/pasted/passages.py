"""Splitting a text into a passage for each set of figures, with its name and what is said of it."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from sunderkit.parsing.pasted.figures import Statement
from sunderkit.parsing.pasted.subject import fuller_name, heading, subject_of
from sunderkit.vocabulary.names import lowered, noun_of, words

# A sentence starts after a full stop, a blank line, or a line of a stat block. The stops in
# "2 in. thick" and "ft. or" end none.
_NEW_SENTENCE = re.compile(
    r"(?<=[.!?])[\"')]?\s+(?=[A-Z\"(]|\d+[.)]\s)|\n{2,}|(?<=[^\s,;])(?<!\s[a-z]{2})(?<!\s[a-z]{3})(?<!\sa)\n(?=[A-Z])"
)
_NEXT_THING = re.compile(
    r"(?:[;,]|\band|\bwhile|\bbut|\))\s(?=(?:the|its|an?|each|their)\s(?!break|hard|dam|dc))"
)
# Between two figures, the start of another object's bracket: "... hp 5) and a chest (".
_OTHER_BRACKET = re.compile(r"\)[^()]*[a-z] \(|\b(?:an?|the) [a-z -]+\($")
_SUBTITLE = re.compile(
    r"(?i)\b(?:object|vehicle|trap|mechanical)\b"
    r"|^(?:tiny|small|medium|large|huge|gargantuan|colossal) \w+$"
)
_PART = re.compile(r"(?:(?P<mid_line>[;,)]\s)|^|\n|(?<=[\d.])\s)(?P<name>(?:[A-Z][a-z']+\s){1,3})$")
_HAZARD = re.compile(r"(?im)^([a-z][a-z' -]{1,50}?)\s+hazard\s-?\d{1,2}$")
_ABOUT_IT = re.compile(r"(?:it|its|they|their|this|these|each|both)\b")
_MOST_BACK = 3  # How many sentences before its figures a name is looked for.
_LONGEST_LEAD = 300
_LONGEST_GAP = 40  # The characters between two figures of one object, across a blank line.


@dataclass
class Passage:
    """The stretch of a text that is about one object."""

    main: list[Statement]  # The figures that every object has.
    start: int = 0
    end: int = 0
    name: str = ""
    name_span: tuple[int, int] = (0, 0)
    is_part: bool = False  # It is one part of a hazard, whose parts share some figures.
    others: list[Statement] = field(default_factory=list)  # All else that is said of it.
    strays: list[Statement] = field(default_factory=list)  # They seem to be about something else.
    lent: list[Statement] = field(default_factory=list)  # They are about another of the things.


class Passages:
    """A text split into passages, which are in `found`.

    `statements` is all that the text states, in order, and `main` has the keys of the figures that
    every object needs.
    """

    def __init__(self, text: str, statements: Sequence[Statement], main: Sequence[str]) -> None:
        self.text, self.line = text, lowered(text)
        self._statements = statements
        self._starts = [each.start for each in statements]
        self._sentences = [0, *(each.end() for each in _NEW_SENTENCE.finditer(text)), len(text) + 1]
        self.found = list(
            self._group_figures([each for each in statements if each.key in main], main)
        )
        ends = [*(self._boundary(*pair) for pair in pairwise(self.found)), len(text)]
        for passage, (start, end) in zip(self.found, pairwise([0, *ends]), strict=False):
            passage.start, passage.end = start, end
            self._find_name(passage)
            for each in (m for m in self._between(start, end) if m.key not in main):
                (passage.others if self._is_about(each, passage) else passage.strays).append(each)
        self._share_among_parts()
        self._return_strays()

    def _group_figures(
        self, statements: Sequence[Statement], main: Sequence[str]
    ) -> Iterator[Passage]:
        """Group the main figures by object.

        A group ends where a figure comes again, or where the text turns to something else.
        """
        run: list[Statement] = []
        for each in statements:
            if run and (each.key in (e.key for e in run) or self._is_apart(run[-1], each)):
                yield Passage(run)
                run = []
            run.append(each)
        if run:
            yield Passage(run)

    def _is_apart(self, one: Statement, other: Statement) -> bool:
        """Whether two figures, one after the other, are of different objects."""
        first, second = self._sentence_at(one.start), self._sentence_at(other.start)
        if first == second:
            return bool(_OTHER_BRACKET.search(self.text, one.end, other.start))
        if "\n\n" in self.text[one.end : other.start] and other.start - one.end > _LONGEST_GAP:
            return True
        leads = (
            self._text_of(at)[: m.start - self._sentences[at]]
            for at, m in ((first, one), (second, other))
        )
        before, after = (noun and words(noun.text)[-1] for noun in map(subject_of, leads))
        return not (self._continues_previous(second) or (after and after == before))

    def _between(self, start: int, end: int) -> Sequence[Statement]:
        """The statements that start in that stretch of the text."""
        return self._statements[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def _sentence_at(self, at: int) -> int:
        """The index of the sentence that has that place in it."""
        return bisect_right(self._sentences, at) - 1

    def _text_of(self, sentence: int) -> str:
        start = self._sentences[sentence]
        return self.text[start : min(self._sentences[sentence + 1], start + _LONGEST_LEAD)]

    def _boundary(self, one: Passage, other: Passage) -> int:
        """The place where one passage ends and the next begins."""
        after, before = one.main[-1].end, other.main[0].start
        first, last = self._sentence_at(after - 1) + 1, self._sentence_at(before)
        if first > last:
            thing = _NEXT_THING.search(self.line, after, before)
            part = _PART.search(self.text, max(after, before - 60), before)
            closed = (
                self.text.find("\n", after, before) + 1 or self.text.find(")", after, before) + 1
            )
            return thing.end() if thing else part.start("name") if part else closed or before
        gap = self.text.rfind("\n\n", after, self._sentences[last])
        for at in range(last, max(first, last - 2 * _MOST_BACK) - 1, -1):
            start = self._sentences[at]
            is_heading = heading(self._text_of(at)) and not self._between(
                start, self._sentences[at + 1]
            )
            if start <= gap + 2 or (not self._continues_previous(at) and not is_heading):
                return start
            if is_heading and (at == first or not heading(self._text_of(at - 1))):
                return start
        return self._sentences[max(first, last - 2 * _MOST_BACK)]

    def _continues_previous(self, sentence: int) -> bool:
        """Whether a sentence continues the one before: it begins with "it" or a figure's name."""
        start = self._sentences[sentence]
        return bool(_ABOUT_IT.match(self.line, start) and not self._has_noun(sentence)) or bool(
            self._between(start, start + 1)
        )

    def _has_noun(self, sentence: int) -> bool:
        """Whether a sentence opens with a noun of its own, as in "This door" but not "This has"."""
        return bool(
            re.match(
                r"(?i)(?:this|these|each|both)\s(?!has|have|is|are|one|can)",
                self._text_of(sentence),
            )
        )

    def _find_name(self, passage: Passage) -> None:
        """Set a passage's name from a hazard's part or title, a heading, or a subject."""
        first = passage.main[0].start
        part = _PART.search(self.text, max(0, first - 60), first)
        # With no stop before it, only its name said again tells a part from a thing in a list.
        if part and (part["mid_line"] or part["name"] in self.text[first : passage.main[-1].start]):
            passage.name, passage.name_span = part["name"].strip(), part.span("name")
            passage.is_part = True
            return
        # A hazard's block has lines on finding and disabling it between its title and its figures.
        if titles := [*_HAZARD.finditer(self.text, passage.start, first)]:
            passage.name, passage.name_span = titles[-1][1], titles[-1].span()
            return
        own = self._sentence_at(first)
        for at in range(own, max(self._sentence_at(passage.start), own - _MOST_BACK) - 1, -1):
            start = max(self._sentences[at], passage.start)
            stop = min(
                [self._sentences[at + 1], *(m.start for m in self._between(start, first + 1)[:1])]
            )
            start = max(start, stop - _LONGEST_LEAD)
            lead = self.text[start:stop]
            label = re.split(r"[:.]\s(?![^()]*\))", lead)[0]
            if (name := heading(label)) and (
                at < own or not re.search(r"(?i)\b(?:has|have)\b|: (?:an?|the) .*\($", lead)
            ):
                is_subtitle = at > self._sentence_at(passage.start) and _SUBTITLE.search(name)
                if not passage.name or not is_subtitle:
                    passage.name, passage.name_span = name, (start, start + len(label))
                if not is_subtitle:
                    return
            elif (noun := subject_of(lead)) and not (at < own and passage.name):
                passage.name_span = start + noun.start, start + noun.end
                earlier = self.text[max(passage.start, start - _LONGEST_LEAD) : start]
                owner = lead[: noun.start] == "Its "
                whole = subject_of(self._text_of(at - 1)) if owner and at else None
                passage.name = (
                    f"{whole.text} {noun.text}" if whole else fuller_name(noun.text, earlier)
                )
                return

    def _is_about(self, statement: Statement, passage: Passage) -> bool:
        """Whether a statement in a passage is about that passage's object."""
        at = self._sentence_at(statement.start)
        first, last = (self._sentence_at(passage.main[end].start) for end in (0, -1))
        if first <= at <= last or self._continues_previous(at):
            return True
        said, noun = words(self._text_of(at)), words(passage.name)[-1:]
        if statement.key in ("break_dc", "pick_dc", "successes"):
            return not {*noun, "it", "lock", "them"}.isdisjoint(said)
        return bool(noun) and noun[0] in said[:5]

    def _return_strays(self) -> None:
        """Give a stray statement to another object, if its sentence has that one's noun."""
        nouns = Counter(noun_of(each.name) for each in self.found)
        by_noun = {noun_of(e.name): e for e in self.found if e.name and nouns[noun_of(e.name)] == 1}
        for passage in self.found:
            for each in [m for m in passage.strays if m.key]:
                start = self._sentences[self._sentence_at(each.start)]
                subject = subject_of(self.text[start : min(each.start, start + _LONGEST_LEAD)])
                if owner := subject and by_noun.get(noun_of(subject.text)):
                    passage.strays.remove(each)
                    passage.lent.append(each)
                    owner.others.append(each)

    def _share_among_parts(self) -> None:
        """Give each part of a hazard what the stat line says before or after all the parts."""
        hazards: list[list[Passage]] = []
        last = -2
        for part in (each for each in self.found if each.is_part):
            sentence = self._sentence_at(part.main[0].start)
            if sentence > last + 1:
                hazards.append([])
            hazards[-1].append(part)
            last = sentence
        for together in hazards:
            before = [m for m in together[0].others if m.start < together[0].name_span[0]]
            # Only lists, such as immunities, are stated once after the last part.
            after = [m for m in together[-1].others if isinstance(m.value, tuple)]
            for each in together:
                own = {statement.key for statement in each.others}
                each.others += [m for m in (*before, *after) if m.key and m.key not in own]
