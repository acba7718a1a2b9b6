"""Whether a text calls something secret, and which of a room's objects it says that of."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from sunderkit.parsing.everyday.things import thing_named
from sunderkit.parsing.pasted import english
from sunderkit.parsing.pasted.nouns import subject_of
from sunderkit.vocabulary.names import noun_of, words

_WORDS = ("secret", "hidden", "concealed")
# A false wall is a secret, but a false beard is not.
_FALSE = r"(?:false|illusory)(?=\s(?:\w+\s)?(?:wall|door|panel|floor|ceiling|bottom|back)s?\b)"
_SECRET = re.compile(rf"(?<![^\W_])(?:{'|'.join(_WORDS)}|{_FALSE})(?![^\W_])", re.IGNORECASE)
_WAYS_IN = english.WAYS_IN | {"door"}
_COVERS = ("slab", "panel", "bookcase", "flagstone")  # These may be a secret door by another name.
_KINDS_THAT_CLOSE = ("door", "wall")
_CONCEALS = re.compile(r"\b(?:conceal(?:s|ing)|hid(?:es|ing))\s(?:an?|the)\b", re.IGNORECASE)
_SENTENCE_START = re.compile(r"(?i)(?:^|[.!?]\s|\n)\s*(?:an?|the)\s$")
_HAS_FIGURES = re.compile(r"(?i)[^.!?\n]{0,200}?\b(?:ac|hp|hit points|hardness|soak|si)\b")
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)|\n\n")
_ARE = re.compile(r"\b(?:are|lie)\s(?:(?:both|all|well|\w+ly)\s)*$")
_ARE_LATER = re.compile(r"\b(?:are|lie|stand)\s")
_ALL_OF_THEM = re.compile(r"(?i)\s*(?:both|they|all|these)\b")
_DENIAL = re.compile(
    r"(?:\b(?:not|no|non|never|neither|nor|no longer)|n['\u2019]t)[\s-](?:an?\s)?$", re.IGNORECASE
)
_DENIAL_REACH = 20  # How many characters before a word a "not" may stand.
_SENTENCE_REACH = 200

# Words that cannot be a part of the noun in "a secret iron door".
_AFTER_A_NOUN = re.compile(
    "an?|the|and|or|but|is|are|ha(?:s|ve)|that|which|of|to|in|into|on|at|by|from|with|within"
    "|inside|behind|beneath|below|under|beside|near|among|above|here|there"
)
_HAS = re.compile(r"\b(?:has|have|had)\s(?:\w+ly\s)?$")
_ARTICLE = re.compile(r"(?i)\s(?:an?|the|his|her|their)\b")
# As in "the door is a secret one", but not "there is a secret door".
_IS_A = re.compile(r"(?i)(?<!here )\b(?:is|are)\s(?:\w+ly\s)?(?:an?\s)?$")
_LINKING = re.compile(r"(?:[\s,(-]|\b(?:that|which|is|are|lies|has|been|well|\w+ly)\b)*$")
_LABELLED_LINE = re.compile(r"([A-Z][A-Za-z ]{1,30}): .{0,300}")
_WORD_BEFORE_IS = re.compile(r"\b(?!that|which|and)(\w+)\s(?:is|are|was|were)\s(?:\w+\s)?$")
_CLAUSE_END = re.compile(r"[.!?;:(]\s?|\n")
_PRONOUN_SUBJECT = re.compile(
    r"\b(?:it|they|this|both)(?:'s|'re|\s(?:is|are|was|were|lies?|has))\b"
)
_LATE_SUBJECT = re.compile(r"\b(?:is|are|lies|stands|sits|hangs)\s(?:an?|the)\s")


class Stretch(NamedTuple):
    """An object's part of a room's description."""

    name: str
    start: int
    end: int


def secret_word(text: str) -> str:
    """The first word that calls something secret, hidden or concealed, if there is one."""
    return next((found[0].lower() for found in _mentions(text)), "")


def names_what_is_concealed(name: str) -> bool:
    """Whether an object's name says that it is behind something: "tapestry hides a door"."""
    return bool(_CONCEALS.search(name))


def secret_words(text: str, blocks: list[Stretch]) -> dict[Stretch, str]:
    """The word for each block whose object is called secret.

    A word counts for the block that it is in, unless it is plainly said of something else.
    """
    by_noun: dict[str, list[Stretch]] = {}
    for block in blocks:
        if block.name:
            by_noun.setdefault(noun_of(block.name), []).append(block)
    said: dict[Stretch, str] = {}
    for found in _mentions(text):
        meant = _blocks_meant(text, found, blocks, by_noun)
        for block in (*meant, *_blocks_of_a_plural_subject(text, found, blocks)):
            said.setdefault(block, found[0].lower())
    for found in _CONCEALS.finditer(text):  # As in "a tapestry hides an iron door".
        for noun in map(noun_of, _noun_after(text, found.end())):
            said = dict.fromkeys(by_noun.get(noun, ()), "concealed") | said
    return said


def _blocks_meant(
    text: str, found: re.Match[str], blocks: list[Stretch], by_noun: dict[str, list[Stretch]]
) -> list[Stretch]:
    """The blocks whose objects one word such as "secret" is said of."""
    here = [block for block in blocks if block.start <= found.start() < block.end]
    following = _noun_after(text, found.end())
    if own := [block for block in here if _is_named_with(block, following)]:
        return own
    nouns = (noun_of(each) for each in _possible_subjects(text, found) if each)
    named = next((by_noun[noun] for noun in nouns if noun in by_noun), [])
    lead = text[max(0, found.start() - _DENIAL_REACH) : found.start()]
    is_in_a_name = following and not _IS_A.search(lead)
    namesakes = _blocks_named_secret(text, found, here, named) if is_in_a_name else []
    if meant := namesakes or [each for each in named if each in here] or named:
        return meant
    return _blocks_meant_unnamed(text, found, blocks, here, following if is_in_a_name else [])


def _blocks_named_secret(
    text: str, found: re.Match[str], here: list[Stretch], named: list[Stretch]
) -> list[Stretch]:
    """The blocks that a name such as "the secret door" means. `named` are those with its noun."""
    if _opens_sentence_with_figures(text, found):
        return here  # Whatever name its block was given, those figures are its own.
    return [block for block in named if secret_word(block.name) == found[0].lower()]


def _blocks_meant_unnamed(
    text: str, found: re.Match[str], blocks: list[Stretch], here: list[Stretch], nouns: list[str]
) -> list[Stretch]:
    """The blocks that a word such as "secret" is said of, if no noun beside it is an object's.

    `here` are the blocks that hold the word, and `nouns` are any that it stands before.
    """
    line_start = text.rfind("\n", max(0, found.start() - _SENTENCE_REACH), found.start()) + 1
    if label := _LABELLED_LINE.match(text, line_start):
        line = label[0].lower()
        in_line = [block for block in blocks if block.name and block.name.lower() in line]
        if found.start() < label.end(1):  # As in "Hidden treasure: an iron chest".
            return in_line
        if not _PRONOUN_SUBJECT.search(line):
            here = [block for block in here if block in in_line]
    subjects = nouns or _nouns_called_secret(text, found)
    return [block for block in here if _may_be_called(block, subjects)]


def _nouns_called_secret(text: str, found: re.Match[str]) -> list[str]:
    """The noun of "a key is hidden" or "hidden inside is a key". "It is hidden" has none."""
    before = text[max(0, found.start() - _SENTENCE_REACH) : found.start()]
    lead = _CLAUSE_END.split(before)[-1].lower()
    if _PRONOUN_SUBJECT.search(lead):
        return []
    if subject := subject_of(lead):
        return [subject.text]
    if word := _WORD_BEFORE_IS.search(lead):
        return [word[1]]
    rest = re.split(r"[.!?;]", text[found.end() : found.end() + _SENTENCE_REACH])[0]
    late = _LATE_SUBJECT.search(rest)
    return _noun_after(rest, late.end()) if late else []


def _may_be_called(block: Stretch, nouns: list[str]) -> bool:
    """Whether nouns that name no object may yet mean this one, as "entrance" may mean a slab."""
    if not (nouns and block.name):
        return True
    thing = thing_named(words(noun_of(block.name)))
    may_close_a_way = (thing and thing.kind in _KINDS_THAT_CLOSE) or noun_of(block.name) in _COVERS
    return bool(may_close_a_way) and any(noun_of(each) in _WAYS_IN for each in nouns)


def _is_named_with(block: Stretch, following: list[str]) -> bool:
    """Whether an object's name is a word such as "secret" and one of the words that follow that."""
    return bool(secret_word(block.name)) and noun_of(block.name) in map(noun_of, following)


def _blocks_of_a_plural_subject(
    text: str, found: re.Match[str], blocks: list[Stretch]
) -> list[Stretch]:
    """Every block in a sentence such as "A door (...) and a chest (...) are both hidden".

    "Both are hidden" and "They are hidden" speak of the paragraph's earlier objects.
    """
    earliest = max(0, found.start() - _SENTENCE_REACH)
    lead = _SENTENCE_END.split(text[earliest : found.start()])[-1]
    rest = _SENTENCE_END.split(text[found.end() : found.end() + _SENTENCE_REACH])[0]
    is_plural = _ARE.search(lead) or (not lead.strip() and _ARE_LATER.search(rest))
    if not is_plural:
        return []
    start, end = found.start() - len(lead), found.end() + len(rest)
    if _ALL_OF_THEM.match(lead):
        start = text.rfind("\n\n", 0, start) + 1
    within = [block for block in blocks if block.start < end and block.end > start]
    return within if len(within) > 1 else []


def _opens_sentence_with_figures(text: str, found: re.Match[str]) -> bool:
    """Whether the word opens a sentence such as "A secret door is stone (hardness 8, hp 90)"."""
    starts = _SENTENCE_START.search(text, max(0, found.start() - _DENIAL_REACH), found.start())
    return bool(starts and _HAS_FIGURES.match(text, found.end()))


def _mentions(text: str) -> Iterator[re.Match[str]]:
    """Each word such as "secret" that is not denied, as it is in "not hidden"."""
    for found in _SECRET.finditer(text):
        if not _DENIAL.search(text, max(0, found.start() - _DENIAL_REACH), found.start()):
            yield found


def _possible_subjects(text: str, found: re.Match[str]) -> Iterator[str]:
    """The words for what a word such as "secret" may be said of, likeliest first."""
    before = text[max(0, found.start() - _SENTENCE_REACH) : found.start()]
    lead = re.split(r"[.!?;]\s|\n\n", before)[-1].lower()
    if _HAS.search(lead) and (article := _ARTICLE.match(text, found.end())):
        yield from _noun_after(text, article.end())  # "the cultists have hidden a chest"
    following = _noun_after(text, found.end())
    if following and not _IS_A.search(lead):
        yield from following  # "a secret door"
        return
    yield from _LINKING.sub("", lead, count=1).split()[-1:]  # "a door, concealed by ivy"
    if subject := subject_of(lead):
        yield subject.text  # "the door in the north wall is hidden"
    rest = re.split(r"[.!?;]", text[found.end() : found.end() + _SENTENCE_REACH])[0]
    if late := _LATE_SUBJECT.search(rest):
        yield from _noun_after(rest, late.end())  # "hidden behind it is a door"


def _noun_after(text: str, at: int) -> list[str]:
    """The few words from that place that may be a noun, or describe one."""
    run = re.compile(r"(?:[\s-]*[^\W\d_]+){0,3}").match(text, at)
    tokens = re.findall(r"\w+", run[0].lower()) if run else []
    return list(takewhile(lambda token: not _AFTER_A_NOUN.fullmatch(token), tokens))
