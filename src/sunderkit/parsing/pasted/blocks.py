"""Splitting a pasted text into blocks: headings, paragraphs, list items and stat lines.

A Markdown parser would not serve: much text comes from a PDF, where only the shape of a line shows
that it is a heading, and every figure must keep its place for the GM to check it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Literal, NamedTuple

from sunderkit.parsing.pasted.cleaning import without_emphasis
from sunderkit.parsing.pasted.english import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    FIELDS,
    PREPOSITIONS,
    PRONOUNS,
    SIZES,
)
from sunderkit.parsing.pasted.tables import with_tables_spelt_out
from sunderkit.parsing.pasted.word_classes import sort_of
from sunderkit.vocabulary.names import lowered

# A "subtitle" is a line such as "Large object" straight under a heading. A "field" is a line of a
# stat block, such as "Armor Class 15". All else is "prose".
Kind = Literal["heading", "subtitle", "field", "prose"]

# A callout's title names a thing if the callout begins with a figure: "> [!info] Gate", "> AC 15".
_CALLOUT_TITLE = re.compile(
    rf"(?im)^> ?\[![a-z-]+\][+-]? ?(\S.*\n)(?=> ?[*_]*(?:{FIELDS}|{SIZES})\b)"
)
_QUOTE_MARKS = re.compile(r"(?m)^(?:> ?)+(?:\[![a-zA-Z-]+\][+-]?.*)?")
# Notes that are kept as data have lines such as "name: iron safe" and "pick_dc: 20".
_NAME_FIELD = re.compile(r"(?im)^ *(?:- )?(?:name|object): (?=[^\d,.\n]+$)")
_JOINING_UNDERSCORE = re.compile(r"(?<=[a-z])_(?=[a-zA-Z])")
_HEADING_MARK = re.compile(r"#+ ?")
_ITEM_MARK = re.compile(r"[-*•+] (?![0-9]+ ?(?:ft|feet))|[0-9]{1,2}[.)] (?=.*[.:(,])")
_RULE = re.compile(r"[-_=*]{3,}")
_EMPHASISED = re.compile(r"(\*{1,3}|_{1,3})([^*_\n]{1,80})\1")
_PLAIN_LABEL = re.compile(r"([A-Z][\w'-]*(?: [\w'-]+){0,4}?(?: \([^()]{1,20}\))?)(?:[:.;]| -) ")
_NAMED_FIGURES = re.compile(
    r"(?i)([a-z][a-z'-]*(?: [a-z][a-z'-]*){0,2})(?: x\d+)? [-|] (?=.{0,60}\b(?:hp|hit points)\b)"
)
_FIELD = re.compile(rf"(?i)(?:{FIELDS})(?![a-z'-])(?! (?:{'|'.join(AUXILIARIES)})\b)")
_PART_FIELD = re.compile(r"(?:[A-Z][a-z']+ ){1,3}(?:Hardness|HP|AC) \d")  # "Turret Hardness 10".
# The numbers that a title may have: "Room 4", "B3.", "Hazard 3", "CR 1/2" or anything in brackets.
_TITLE_NUMBERS = re.compile(
    r"(?i)\([^()]*\)|^(?:(?:room|area) ?#?)?[a-z]{0,2}\d+[a-z]?\b[.:)]?"
    r"|(?:, )?\b(?:hazard|creature|level|item|vehicle|cr|low|moderate|severe|extreme|trivial)"
    r" -?[\d/]+"
)
_ALIGNMENT = "[LNC][GNE]? "  # As in "CE Large humanoid".
# What a narrow column may part from its number: "has 40" and "Hit Points, and".
_AFTER_NUMBER = re.compile(r"(?:Hit Points|HP)(?![: ]*\d)|[A-Z][a-z]+(?: \(\w+\))? (?:check|sav)")
_LINKING = AUXILIARIES | CONJUNCTIONS | DETERMINERS | PREPOSITIONS
_SKILL = re.compile(
    r"(?:Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma|Athletics|Thievery"
    r"|Disable Device|Perception)\b(?!:| DC| [+\d])"
)
# After a line that ends so, a "34." is the figure, and no list item's number.
_AWAITS_NUMBER = re.compile(r"(?i)[ (](?:dc|ac|hp|bt|hardness|threshold|at|of|has)$")
_MOST_TITLE_WORDS = 8
_LONGEST_SENTENCE = 600  # In characters.
# Notes begin a sentence with a small letter, but "2 in. thick" and "5 ft. or more" end none.
_SHORT_FORMS = "in ft lb lbs sq vs approx dmg str dex imm res vuln hard max pts etc e.g i.e"
_NOT_SHORT = "".join(rf"(?<!\b{re.escape(each)}\.)" for each in _SHORT_FORMS.split())
_SENTENCE_END = re.compile(
    rf"(?<=[.!?])(?:[\"')]?\s+(?=[A-Z\"(])|(?<=[a-z\d)]\.){_NOT_SHORT}\s+(?=[a-z]|\d+ [a-z]))"
)


class Extent(NamedTuple):
    """A stretch of a document's text."""

    start: int
    end: int

    def holds(self, at: int) -> bool:
        return self.start <= at < self.end


@dataclass(frozen=True)
class Block:
    """One heading, paragraph, list item or line of a stat block.

    Attributes:
        label_end: Where its run-in label ends, as "East Door." does. With none, it is `start`.
        after_gap: Whether a blank line comes before it.
    """

    kind: Kind
    start: int
    end: int
    label_end: int
    after_gap: bool


@dataclass(frozen=True)
class Document:
    """A pasted text without its markup, and its blocks in order."""

    text: str
    blocks: tuple[Block, ...]

    @cached_property
    def line(self) -> str:
        """The text in lower case, with every character in its place."""
        return lowered(self.text)

    def sentences(self, block: Block) -> Iterator[Extent]:
        """Each sentence of a block. Its label is part of the first, and no bracket is split."""
        start, depth, counted_to = block.start, 0, block.start
        for stop in _SENTENCE_END.finditer(self.text, block.label_end + 2, block.end):
            passed = self.text[counted_to : stop.end()]
            depth, counted_to = max(0, depth + passed.count("(") - passed.count(")")), stop.end()
            if not depth or self.text[start] == "(":
                yield from self._pieces(start, stop.end())
                start = stop.end()
        yield from self._pieces(start, block.end)

    def _pieces(self, start: int, end: int) -> Iterator[Extent]:
        """A sentence, cut up if it is endless: the work on one grows faster than its length."""
        while end - start > _LONGEST_SENTENCE:
            limit = start + _LONGEST_SENTENCE
            cuts = (
                self.text.rfind(mark, start + 1, limit) for mark in ("\n", ") ", "; ", ", ", " ")
            )
            cut = next((at + 1 for at in cuts if at > 0), limit)
            yield Extent(start, cut)
            start = cut
        yield Extent(start, end)


class _Line(NamedTuple):
    text: str  # Without markup.
    label: str  # The words that it begins with, if they are emphasised or lead to figures.
    is_heading: bool  # Its markup makes it a heading.
    is_item: bool
    after_gap: bool


def read_document(text: str) -> Document:
    """Find the blocks of a text that is `normalised`."""
    unquoted = _QUOTE_MARKS.sub("", _CALLOUT_TITLE.sub(r"# \1", text))
    unquoted = _NAME_FIELD.sub("# ", _JOINING_UNDERSCORE.sub(" ", unquoted))
    lines = list(_lines(with_tables_spelt_out(unquoted)))
    is_notes = not any(line.text.endswith(".") for line in lines)
    blocks: list[Block] = []
    pieces, length = [], 0
    for at, line in enumerate(lines):
        gap = ("\n\n" if line.after_gap else "\n") if at else ""
        start, length = length + len(gap), length + len(gap) + len(line.text)
        pieces.append(gap + line.text)
        before = blocks[-1] if blocks and not line.after_gap else None
        is_own_note = is_notes and _begins_note(lines[at - 1], line)
        if before and not is_own_note and _runs_on(lines[at - 1], before, line):
            blocks[-1] = replace(before, end=length)
            continue
        following = lines[at + 1] if lines[at + 1 : at + 2] else None
        kind = _kind_of(line, following, blocks[-1] if blocks else None, lines[at - 1])
        label = _label_of(line) if kind == "prose" else ""
        blocks.append(Block(kind, start, length, start + len(label), line.after_gap))
    return Document("".join(pieces), tuple(blocks))


def _lines(text: str) -> Iterator[_Line]:
    """Each line that has words, with what its markup says of it."""
    after_gap = is_cut_short = False
    for raw in map(str.strip, text.split("\n")):
        heading = _HEADING_MARK.match(raw)
        item = None if is_cut_short and raw[:1].isdigit() else _ITEM_MARK.match(raw)
        is_cut_short = raw.rfind("(") > raw.rfind(")") or bool(_AWAITS_NUMBER.search(raw))
        rest = raw[mark.end() :] if (mark := heading or item) else raw
        plain = "" if _RULE.fullmatch(raw) else without_emphasis(rest)
        if plain:
            emphasised = _EMPHASISED.match(rest)
            label = emphasised[2].strip() if emphasised else _name_before_figures(plain)
            yield _Line(plain, label, bool(heading), bool(item), after_gap)
        after_gap = not plain


def _name_before_figures(line: str) -> str:
    """The name in a line of notes such as "side gate - hardness 5, hp 20", or ""."""
    named = _NAMED_FIGURES.match(line)
    if not named or _FIELD.match(line):
        return ""
    said = named[1].lower().split()
    return named[1] if (AUXILIARIES | PRONOUNS | DETERMINERS).isdisjoint(said) else ""


def _begins_note(previous: _Line, line: _Line) -> bool:
    """Whether a line of notes with no full stops turns to a new thing: "side gate AC 15, 9 hp"."""
    last = previous.text.rpartition(" ")[2].lower()
    is_in_bracket = previous.text.rfind("(") > previous.text.rfind(")")
    if is_in_bracket or last in _LINKING or last[-1] in ",;:-" or _FIELD.match(line.text):
        return False
    first = re.match(r"(?:[A-Za-z]+\b ?){0,3}", line.text)
    assert first
    said = takewhile(lambda word: word not in _LINKING, first[0].lower().split())
    return any(sort_of(word) in ("thing", "either", "beast", "person") for word in said)


def _runs_on(previous: _Line, block: Block, line: _Line) -> bool:
    """Whether a line only goes on with the block before it, as in a PDF's narrow column."""
    if line.is_heading or line.is_item or block.kind in ("heading", "subtitle"):
        return False
    is_unfinished = re.search(
        r"(?:[,;(-]|\b(?:and|or|an?|the|of|to|with|has|have)|; [A-Z][a-z]+)$", previous.text
    )
    if is_unfinished and not previous.text.endswith(";"):
        return True
    if block.kind == "prose" and _is_cut_in_figure(previous, line):
        return True
    has_label = line.label or _starts_with_label(line)
    if has_label or (block.kind == "field" and _FIELD.match(line.text)):
        return False
    if block.kind == "field":
        return not line.text[0].isupper()
    return not (line.text[0].isupper() and re.search(r"[.!?:)\d]$|\b(?:hp|HP)$", previous.text))


def _is_cut_in_figure(previous: _Line, line: _Line) -> bool:
    """Whether a line break parts a number from its figure's name, or a DC from its skill."""
    if not previous.text[-1].isdigit():
        return False
    is_in_bracket = previous.text.rfind("(") > previous.text.rfind(")")
    has_skill = re.search(r"DC \d+$", previous.text) and _SKILL.match(line.text)
    return bool(is_in_bracket or has_skill or _AFTER_NUMBER.match(line.text))


def _starts_with_label(line: _Line) -> bool:
    """Whether a line begins as "East Door:" does. A label in lower case must name a thing."""
    if re.match(r"(?:[a-z]|[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}): ", line.text):
        return True
    label = re.match(r"([a-z]+(?: [a-z]+)?): ", line.text)
    return label is not None and sort_of(label[1]) in ("thing", "either", "beast", "person")


def _kind_of(line: _Line, following: _Line | None, before: Block | None, previous: _Line) -> Kind:
    if _is_field(line):
        return "field"
    if line.is_heading:
        return "heading"
    is_under_title = before is not None and before.kind in ("heading", "subtitle")
    follows_field = before is not None and before.kind == "field"
    is_in_stat_block = follows_field and not line.after_gap
    may_be_subtitle = is_under_title or (is_in_stat_block and not _names_next(line, following))
    if may_be_subtitle and is_subtitle(line.text):
        return "subtitle"
    if line.is_item or not _is_title(line, following):
        is_part = follows_field and _PART_FIELD.match(line.text)
        return "field" if is_part or (is_in_stat_block and _is_bare(line)) else "prose"
    # Under a room's number, the next title is a thing in the room. Under a name, it describes that.
    is_under_name = is_under_title and not line.after_gap and not re.search(r"\d", previous.text)
    return "subtitle" if is_under_name and not line.label else "heading"


def _is_field(line: _Line) -> bool:
    """Whether the line begins with a stat block's label. A heading must be only that."""
    if line.is_heading:
        return bool(_FIELD.fullmatch(line.text))
    return bool(_FIELD.match(line.text)) and not _is_name_like_a_field(line)


def _is_bare(line: _Line) -> bool:
    """Whether a line is no sentence, list item or labelled paragraph, so may be a stat line."""
    is_sentence = line.text.endswith(".") or not AUXILIARIES.isdisjoint(line.text.split())
    return not (is_sentence or line.is_item or _label_of(line) or "(" in line.text[:40])


def _names_next(line: _Line, following: _Line | None) -> bool:
    """Whether a line in a stat block is the name of the next, as its figures come after it."""
    first_figure = r"(?i)armou?r class|ac\b|hardness|hit points|hp\b"
    has_figures_after = following is not None and re.match(first_figure, following.text)
    return bool(has_figures_after) and not re.match(_ALIGNMENT, line.text)


def _is_name_like_a_field(line: _Line) -> bool:
    """Whether a line is like "Will the Bold" or "Size matters here", and has no figure or label."""
    is_labelled = line.label or _FIELD.fullmatch(line.text.rstrip(":")) or ":" in line.text[:25]
    return not is_labelled and not re.search(r"\d|DEX|(?i:immun|resist|vulner|weak)", line.text)


def is_subtitle(text: str) -> bool:
    """Whether a line under a heading gives a size and a sort, as "Medium undead, evil" does."""
    sized = rf"(?i)(?:{_ALIGNMENT}|unique, |rare, )?(?:{SIZES})\b"
    traits = r"(?i)(?:(?:mechanical|magical|trap|haunt|environmental|complex|unique|rare)[,| ]*)+"
    traits += r"(?:(?<=[,|] )\w+(?:(?:,| \|) \w+)*)?"
    is_sized = re.match(sized, text) and not re.search(r"[.:]$|\d (?i:hp|hit)|(?i:ac|hp) \d", text)
    return bool(re.fullmatch(traits, text) or (is_sized and len(text.split()) <= 12))


def _is_title(line: _Line, following: _Line | None) -> bool:
    """Whether a line with no mark of a heading is one all the same: short, and no sentence."""
    if re.search(r"\([^()]*(?i:hp|hit|ac|dc|hard\w*|soak)\b[^()]*\d|\d (?i:hp)", line.text):
        return False
    words = _TITLE_NUMBERS.sub("", line.text).rstrip(":; ").split()
    if re.search(r"[\d!?]|[.,;]$", " ".join(words)) or len(words) > _MOST_TITLE_WORDS:
        return False
    if not AUXILIARIES.isdisjoint(words) or (words and words[0].lower() in PRONOUNS):
        return False
    if line.label == line.text:
        return True
    runs_on = following and not following.after_gap and not _may_begin_a_block(following)
    is_capitalised = all(word[0].isupper() for word in words if len(word) > 4)
    stands_over_fields = following is not None and bool(_FIELD.match(following.text))
    return not line.text[0].islower() and not runs_on and (is_capitalised or stands_over_fields)


def _may_begin_a_block(line: _Line) -> bool:
    return not line.text[0].islower() or bool(line.label or _FIELD.match(line.text))


def _label_of(line: _Line) -> str:
    """The run-in label that a paragraph begins with, as "East Door." or "Treasure:" is."""
    if line.label and line.text.startswith(line.label):
        rest = line.text[len(line.label) :]
        is_set_off = line.label[-1] in ".:" or re.match(r"[.:;]| -| x\d| ?\(|$| [A-Z0-9\W]", rest)
        is_label = is_set_off and not re.search(r"\d", _TITLE_NUMBERS.sub("", line.label))
        return line.label if is_label and len(line.label.split()) <= _MOST_TITLE_WORDS else ""
    plain = _PLAIN_LABEL.match(line.text)
    words = plain[1].split() if plain else []
    if not plain or re.search(r"\d", _TITLE_NUMBERS.sub("", plain[1])):
        return ""
    is_sentence = not AUXILIARIES.isdisjoint(words) or words[0].lower() in PRONOUNS
    is_capitalised = all(word[0].isupper() for word in words if len(word) > 3 and word[0] != "(")
    has_stop = line.text[plain.end(1)] == "."
    return "" if is_sentence or (has_stop and not is_capitalised) else plain[1]


def name_in_title(title: str) -> str:
    """A heading or a label without its number, rank or category: "Helm" for "2. Control: Helm"."""
    bare = re.sub(rf"(?i), (?:{SIZES})$", "", _TITLE_NUMBERS.sub("", title.replace("#", "")))
    pieces = re.split(r"[:;]| - ", bare)
    names = [name for piece in pieces if (name := piece.strip(" .,-|\t"))]
    return re.sub(r"(?i)^(?:the|an?) ", "", " ".join(names[-1].split())) if names else ""
